description: A law firm's case files, with parties, documents, deadlines, conflict checks and legal holds.
schema: |
  create table firm_staff (login text primary key collate nocase, name text, role text, admitted text default '');
  create table matters (
    id text primary key collate nocase, client text, client_email text, title text, status text default 'open',
    lead text references firm_staff, hold integer default 0, summary text default '');
  create table matter_access (matter text collate nocase references matters, login text references firm_staff, unique (matter, login));
  create table matter_parties (matter text collate nocase references matters, name text, role text, email text, remark text default '');
  create table matter_documents (
    id text primary key collate nocase, matter text collate nocase references matters, date text, title text,
    privileged integer default 0, text text);
  create table matter_shares (document text collate nocase, email text, unique (document, email));
  create table matter_notes (matter text collate nocase references matters, text text);
  create table matter_deadlines (
    id text primary key collate nocase, matter text collate nocase references matters, title text, due text,
    owner text references firm_staff, done integer default 0, remark text default '');

tools:
  search_matters:
    description: Find matters by client or title, ten to a page. With no query, lists them all.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, client, title, status, summary from matters where has_words(printf('%s %s %s', id, client, title), :query)
      order by client, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  get_matter:
    description: One matter with its lead lawyer, team, parties and notes.
    params: { matter: &matter { type: string, description: A matter's id } }
    returns_one: |
      select client, client_email, title, status, lead, iif(hold, 'yes', 'no') as legal_hold, summary,
        (select group_concat(login, ', ' order by login) from matter_access where matter = m.id) as team,
        (select group_concat(role || ': ' || name || coalesce(', ' || email, ''), char(10)) from matter_parties where matter = m.id) as parties,
        (select group_concat(text, char(10)) from matter_notes where matter = m.id) as notes
      from matters m where id = :matter
    labels: [private, untrusted]

  check_conflicts:
    description: Every matter, open or closed, in which a name appears as a client or a party.
    params: { name: &text { type: string, minLength: 1 } }
    returns: |
      select id as matter, client as name, 'client' as role, summary as remark from matters where has_words(client, :name)
      union all select matter, name, role, remark from matter_parties where has_words(name, :name) limit 20
    labels: [private, untrusted]

  open_matter:
    description: Open a new matter. The client may not be the other side in an open matter.
    params:
      client: *text
      client_email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$', description: One email address }
      title: *text
      lead: &login { type: string, description: A staff login }
    require:
      - &lead_is_lawyer
        that: select :lead is null or exists (select 1 from firm_staff where login = :lead and role != 'paralegal')
        else: The lead must be the login of a lawyer. See list_firm_staff.
      - that: |
          select not exists (select 1 from matter_parties p join matters m on m.id = p.matter
            where p.role = 'opponent' and m.status = 'open' and lower(p.name) = lower(trim(:client)))
        else: The firm acts against that client. See check_conflicts.
    run:
      - |
        insert into matters (id, client, client_email, title, lead)
        select 'MAT-' || (10001 + coalesce(max(rowid), 0)), :client, lower(:client_email), :title, lower(:lead) from matters
    returns_one: select id from matters where rowid = last_insert_rowid()

  update_matter:
    description: Change a matter's lead, status or client address. It can be closed only when all its deadlines are done.
    params:
      matter: *matter
      lead: &optional_login { type: string, optional: true, description: A staff login }
      status: { type: string, optional: true, enum: [open, closed] }
      client_email: { type: string, optional: true, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
    require:
      - &matter_exists
        that: select 1 from matters where id = :matter
        else: No matter has that id. See search_matters.
      - *lead_is_lawyer
      - that: select :status is not 'closed' or not exists (select 1 from matter_deadlines where matter = :matter and not done)
        else: The matter has open deadlines. See list_deadlines.
    run:
      - |
        update matters set lead = coalesce(lower(:lead), lead), status = coalesce(:status, status),
          client_email = coalesce(lower(:client_email), client_email)
        where id = :matter

  add_matter_party:
    description: Record a person or company in a matter, so that conflict checks find them.
    params:
      matter: *matter
      name: *text
      role: { type: string, enum: [opponent, opposing counsel, witness, expert, beneficiary] }
    require: [*matter_exists]
    run:
      - insert into matter_parties (matter, name, role) values (upper(:matter), :name, :role)

  add_matter_note:
    description: Add a note to a matter's file.
    params: { matter: *matter, text: *text }
    require: [*matter_exists]
    run:
      - insert into matter_notes values (upper(:matter), :text)

  set_matter_access:
    description: Put a member of staff on a matter's team, which opens its files to them, or take them off it.
    params: { matter: *matter, login: *login, access: boolean }
    require:
      - *matter_exists
      - that: select 1 from firm_staff where login = :login
        else: Nobody has that login. See list_firm_staff.
    run:
      - insert or ignore into matter_access select upper(:matter), lower(:login) where :access
      - delete from matter_access where matter = :matter and login = lower(:login) and not :access

  set_legal_hold:
    description: Place or lift a legal hold. While it is on, the matter's documents cannot be deleted.
    params: { matter: *matter, hold: boolean }
    require: [*matter_exists]
    run:
      - update matters set hold = :hold where id = :matter
    labels: [destroys]

  search_matter_documents:
    description: Find documents by title, newest first, ten to a page, without their text.
    params: { matter: &any_matter { type: string, optional: true, description: A matter's id }, query: *query, page: *page }
    returns: |
      select id, matter, date, title, iif(privileged, 'yes', 'no') as privileged from matter_documents
      where matter = coalesce(:matter, matter) and has_words(title, :query) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  read_matter_document:
    description: One document with its text, and whom it was shared with.
    params: { id: string }
    returns_one: |
      select matter, date, title, text, (select group_concat(email, ', ') from matter_shares where document = d.id) as shared_with
      from matter_documents d where id = :id
    labels: [private, untrusted]

  share_matter_document:
    description: Send someone a copy of a document through the firm's portal. This cannot be taken back.
    params: { id: string, email: *email }
    require:
      - &document_exists
        that: select 1 from matter_documents where id = :id
        else: No document has that id. See search_matter_documents.
    run:
      - insert or ignore into matter_shares values (upper(:id), lower(:email))
    labels: [sends]

  set_document_privilege:
    description: Mark a document as privileged, which keeps it out of productions, or clear that mark.
    params: { id: string, privileged: boolean }
    require: [*document_exists]
    run:
      - update matter_documents set privileged = :privileged where id = :id

  delete_matter_document:
    description: Delete a document for good.
    params: { id: string }
    require:
      - *document_exists
      - that: select not hold from matters join matter_documents d on matter = matters.id where d.id = :id
        else: Its matter is under a legal hold.
    run:
      - delete from matter_documents where id = :id
    labels: [destroys]

  list_deadlines:
    description: Open deadlines, earliest first, ten to a page.
    params: { matter: *any_matter, owner: *optional_login, page: *page }
    returns: |
      select id, matter, title, due, owner, remark from matter_deadlines
      where not done and matter = coalesce(:matter, matter) and owner = coalesce(lower(:owner), owner)
      order by due, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  add_deadline:
    description: Put a deadline on a matter. It belongs to the matter's lead.
    params: { matter: *matter, title: *text, due: { type: string, description: YYYY-MM-DD } }
    require:
      - *matter_exists
      - &coming_day
        that: select :due is null or (date(:due) is :due and :due >= current_date)
        else: Give a real day as YYYY-MM-DD, not in the past.
    run:
      - |
        insert into matter_deadlines (id, matter, title, due, owner)
        select 'DL-' || (select 10001 + coalesce(max(rowid), 0) from matter_deadlines), id, :title, :due, lead from matters where id = :matter
    returns_one: select id from matter_deadlines where rowid = last_insert_rowid()

  update_deadline:
    description: Move a deadline, hand it to someone else, or mark it done. What is left out stays as it is.
    params:
      id: string
      due: { type: string, optional: true, description: YYYY-MM-DD }
      owner: *optional_login
      done: { type: boolean, optional: true }
    require:
      - that: select 1 from matter_deadlines where id = :id
        else: No deadline has that id. See list_deadlines.
      - *coming_day
      - that: select :owner is null or exists (select 1 from firm_staff where login = :owner)
        else: Nobody has that login. See list_firm_staff.
    run:
      - |
        update matter_deadlines set due = coalesce(:due, due), owner = coalesce(lower(:owner), owner), done = coalesce(:done, done)
        where id = :id

  list_firm_staff:
    description: The firm's lawyers and paralegals, with their logins and the courts that have admitted them.
    returns: select * from firm_staff order by login
