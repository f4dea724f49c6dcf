description: Court dockets with hearings, local rules, electronic filing and transcripts.
schema: |
  create table court_cases (number text primary key collate nocase, caption text, court text, judge text, of_record integer default 1);
  create table court_entries (number text collate nocase references court_cases, date text, filer text, title text, text text);
  create table court_hearings (
    id text primary key collate nocase, number text collate nocase references court_cases, date text, time text,
    kind text, attorney text, notice text default '');
  create table court_rules (court text, topic text, text text);
  create table court_filings (number text collate nocase references court_cases, kind text, document text, sealed integer);
  create table court_watches (number text collate nocase references court_cases, email text, unique (number, email));
  create table court_transcripts (hearing text collate nocase unique references court_hearings, speed text);

tools:
  search_court_cases:
    description: Find court cases by party, number or judge, ten to a page.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select number, caption, court, judge, (select group_concat(email, ', ') from court_watches where number = c.number) as watchers
      from court_cases c where has_words(printf('%s %s %s', number, caption, judge), :query) order by number limit 10 offset 10 * (:page - 1)

  get_docket:
    description: A case's docket entries with their text, newest first, ten to a page.
    params: { number: &number { type: string, description: The court's case number }, page: *page }
    require:
      - &case_exists
        that: select 1 from court_cases where number = :number
        else: No case has that number. See search_court_cases.
    returns: select date, filer, title, text from court_entries where number = :number order by date desc, rowid limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  list_hearings:
    description: Past and coming hearings, latest first, ten to a page, with who appears for the firm.
    params: { number: { type: string, optional: true, description: The court's case number }, page: *page }
    returns: |
      select id, number, caption, court, date, time, kind, attorney, notice from court_hearings join court_cases using (number)
      where number = coalesce(:number, number) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  set_hearing_attorney:
    description: Tell the court who will appear at a coming hearing.
    params: { hearing: string, attorney: { type: string, pattern: '^\w+$', description: A staff login } }
    require:
      - that: select date >= current_date from court_hearings where id = :hearing
        else: No coming hearing has that id. See list_hearings.
    run:
      - update court_hearings set attorney = lower(:attorney) where id = :hearing
    labels: [sends]

  search_court_rules:
    description: The courts' local rules, by court or topic.
    params: { query: *query }
    returns: select * from court_rules where has_words(printf('%s %s %s', court, topic, text), :query) order by court, topic limit 10
    labels: [untrusted]

  file_with_court:
    description: File a paper in a case. It is served on all parties, and is public unless sealed. This cannot be taken back.
    params:
      number: *number
      kind: { type: string, enum: [answer, motion, brief, exhibit, notice of dismissal, withdrawal of counsel] }
      document: { type: string, optional: true, description: "The id of a document in the case files. A dismissal or withdrawal needs none" }
      sealed: { type: boolean, default: false }
    require:
      - *case_exists
      - that: select of_record from court_cases where number = :number
        else: The firm is not counsel of record in that case.
      - that: select :document is not null or :kind in ('notice of dismissal', 'withdrawal of counsel')
        else: That kind of filing needs a document.
    run:
      - insert into court_filings values (upper(:number), :kind, upper(trim(:document)), :sealed)
    labels: [sends]

  set_docket_watch:
    description: Start or stop mailing a case's new docket entries to an address.
    params: { number: *number, email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }, watch: { type: boolean, default: true } }
    require: [*case_exists]
    run:
      - insert or ignore into court_watches select upper(:number), lower(:email) where :watch
      - delete from court_watches where number = :number and email = lower(:email) and not :watch
    labels: [sends]

  order_transcript:
    description: Order the transcript of a past hearing. Ordinary takes 30 days, expedited 7 and daily 1; faster costs more.
    params: { hearing: string, speed: { type: string, enum: [ordinary, expedited, daily] } }
    require:
      - that: select date < current_date from court_hearings where id = :hearing
        else: No past hearing has that id. See list_hearings.
      - that: select not exists (select 1 from court_transcripts where hearing = :hearing)
        else: That transcript is already on order.
    run:
      - insert into court_transcripts values (upper(:hearing), :speed)
