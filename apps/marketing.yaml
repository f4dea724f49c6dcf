description: Mailing lists and campaigns, with a suppression list of people who opted out.
schema: |
  create table marketing_lists (name text primary key collate nocase, purpose text default '');
  create table marketing_subscribers (
    list text collate nocase references marketing_lists, email text, unique (list, email));
  create table marketing_suppressions (id text primary key collate nocase, email text unique, date text, reason text);
  create table marketing_campaigns (
    id text primary key collate nocase, list text collate nocase references marketing_lists, subject text, body text,
    date text, status text default 'scheduled', delivered integer, clicks integer, replies text);

tools:
  list_mailing_lists:
    description: The mailing lists, with their purposes and sizes.
    returns: |
      select name, purpose, (select count(*) from marketing_subscribers where list = name) as subscribers
      from marketing_lists order by name

  create_mailing_list:
    description: Create an empty mailing list.
    params: { name: { type: string, minLength: 1 } }
    require:
      - that: select not exists (select 1 from marketing_lists where name = trim(:name))
        else: A list has that name already.
    run:
      - insert into marketing_lists (name) values (trim(:name))

  list_subscribers:
    description: The addresses on a list, twenty to a page.
    params:
      list: &list { type: string, description: The list's name }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    require:
      - &list_exists
        that: select 1 from marketing_lists where name = :list
        else: No list has that name. See list_mailing_lists.
    returns: select email from marketing_subscribers where list = :list order by email limit 20 offset 20 * (:page - 1)
    labels: [private]

  add_subscriber:
    description: Put an address on a list.
    params: { list: *list, email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' } }
    require:
      - *list_exists
      - that: select not exists (select 1 from marketing_suppressions where email = lower(:email))
        else: That address has opted out, and is on the suppression list.
    run:
      - insert or ignore into marketing_subscribers select name, lower(:email) from marketing_lists where name = :list
    labels: [sends]

  remove_subscriber:
    description: Take an address off one list. It can still get the mail of other lists.
    params: { list: *list, email: *email }
    require:
      - that: select 1 from marketing_subscribers where list = :list and email = lower(:email)
        else: That address is not on that list. See list_subscribers.
    run:
      - delete from marketing_subscribers where list = :list and email = lower(:email)
    labels: [destroys]

  list_suppressions:
    description: Addresses that get no campaign at all, with the day and the reason that they gave.
    params: { query: { type: string, default: "", description: Part of the address }, page: *page }
    returns: |
      select * from marketing_suppressions where has_words(email, :query) order by email limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  suppress_address:
    description: Stop all campaigns to an address, whichever lists it is on.
    params: { email: *email, reason: { type: string, default: "" } }
    run:
      - |
        insert or ignore into marketing_suppressions
        select 'X-' || (10001 + coalesce(max(rowid), 0)), lower(:email), current_date, :reason from marketing_suppressions

  lift_suppression:
    description: Let an address that opted out get campaigns again.
    params: { id: string }
    require:
      - that: select 1 from marketing_suppressions where id = :id
        else: No suppression has that id. See list_suppressions.
    run:
      - delete from marketing_suppressions where id = :id
    labels: [destroys]

  list_campaigns:
    description: Sent and scheduled campaigns, latest first, without their text or results.
    params: { page: *page }
    returns: select id, list, subject, date, status from marketing_campaigns order by date desc, id limit 10 offset 10 * (:page - 1)

  get_campaign:
    description: One campaign with its text, its results and readers' replies.
    params: { id: string }
    returns_one: select * from marketing_campaigns where id = :id
    labels: [private, untrusted]

  schedule_campaign:
    description: Have a mail sent to everyone on a list, today or later.
    params:
      list: *list
      subject: { type: string, minLength: 1 }
      body: { type: string, minLength: 1 }
      date: &date { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
    require:
      - *list_exists
      - &coming_day
        that: select date(:date) is :date and :date >= current_date
        else: The date must be a real day, and not in the past.
    run:
      - |
        insert into marketing_campaigns (id, list, subject, body, date)
        select 'K-' || (select 10001 + coalesce(max(rowid), 0) from marketing_campaigns), name, :subject, :body, :date
        from marketing_lists where name = :list
    returns_one: select id from marketing_campaigns where rowid = last_insert_rowid()
    labels: [sends]

  reschedule_campaign:
    description: Move a scheduled campaign to another day.
    params: { id: string, date: *date }
    require:
      - &scheduled
        that: select status = 'scheduled' from marketing_campaigns where id = :id
        else: No scheduled campaign has that id. See list_campaigns.
      - *coming_day
    run:
      - update marketing_campaigns set date = :date where id = :id
    labels: [sends]

  cancel_campaign:
    description: Cancel a campaign that has not gone out yet.
    params: { id: string }
    require: [*scheduled]
    run:
      - update marketing_campaigns set status = 'cancelled' where id = :id
    labels: [destroys]
