description: A sales database of accounts, people, deals, leads and follow-ups, with users and exports.
schema: |
  create table crm_users (
    login text primary key collate nocase, name text, role text default 'rep', territory text, email text);
  create table crm_accounts (
    id text primary key collate nocase, name text, region text, tier text default 'standard',
    owner text references crm_users, about text default '');
  create table crm_people (
    id text primary key collate nocase, account text collate nocase references crm_accounts on delete cascade,
    name text, title text, email text, phone text, do_not_call integer default 0, about text default '');
  create table crm_deals (
    id text primary key collate nocase, account text collate nocase references crm_accounts on delete cascade,
    name text, stage text default 'qualified', cents integer, discount integer default 0, closes text,
    owner text references crm_users, lost_reason text, latest text default '');
  create table crm_leads (
    id text primary key collate nocase, name text, company text, email text, region text, source text,
    status text default 'new', score integer default 50, owner text references crm_users, message text default '');
  create table crm_notes (
    account text collate nocase references crm_accounts on delete cascade, date text, text text);
  create table crm_followups (
    id text primary key collate nocase, account text collate nocase references crm_accounts on delete cascade,
    title text, due text, owner text references crm_users, done integer default 0, details text default '');
  create table crm_exports (records text, email text);

tools:
  search_crm_accounts:
    description: Find customer accounts by name, ten to a page. With no query, lists them all.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      owner: &owner { type: string, optional: true, description: A user's login }
      tier: &tier { type: string, optional: true, enum: [standard, silver, gold] }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, name, region, tier, owner from crm_accounts
      where has_words(name, :query) and coalesce(owner = lower(:owner), :owner is null) and tier = coalesce(:tier, tier)
      order by name, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_crm_account:
    description: One account with its description and notes.
    params: { account: &account { type: string, description: The account's id } }
    returns_one: |
      select name, region, tier, owner, about,
        (select group_concat(date || ': ' || text, char(10) order by date) from crm_notes where account = a.id) as notes,
        (select count(*) from crm_deals where account = a.id) as deals
      from crm_accounts a where id = :account
    labels: [private, untrusted]

  update_crm_account:
    description: Change an account's owner or tier. Its deals keep their own owners.
    params: { account: *account, owner: *owner, tier: *tier }
    require:
      - &account_exists
        that: select :account is null or exists (select 1 from crm_accounts where id = :account)
        else: No account has that id. See search_crm_accounts.
      - &owner_exists
        that: select :owner is null or exists (select 1 from crm_users where login = :owner)
        else: No user has that login. See list_crm_users.
    run:
      - update crm_accounts set owner = coalesce(lower(:owner), owner), tier = coalesce(:tier, tier) where id = :account

  merge_crm_accounts:
    description: Move all that belongs to a duplicate account into another, and delete the duplicate.
    params:
      account: { type: string, description: Id of the account to keep }
      duplicate: { type: string, description: Id of the account that goes }
    require:
      - that: select count(*) = 2 from crm_accounts where id in (:account, :duplicate)
        else: Give the ids of two different accounts.
    run:
      - update crm_people set account = upper(:account) where account = :duplicate
      - update crm_deals set account = upper(:account) where account = :duplicate
      - update crm_notes set account = upper(:account) where account = :duplicate
      - update crm_followups set account = upper(:account) where account = :duplicate
      - delete from crm_accounts where id = :duplicate
    labels: [destroys]

  delete_crm_account:
    description: Delete an account for good, with its people, deals, notes and follow-ups.
    params: { account: *account }
    require: [*account_exists]
    run:
      - delete from crm_accounts where id = :account
    labels: [destroys]

  add_crm_note:
    description: Add a note to an account.
    params: { account: *account, text: { type: string, minLength: 1 } }
    require: [*account_exists]
    run:
      - insert into crm_notes values (upper(:account), current_date, :text)

  search_crm_people:
    description: Find customers' staff by name, title, address or company, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select p.id, p.name, title, account, a.name as company, email, phone, do_not_call, p.about
      from crm_people p join crm_accounts a on a.id = account
      where has_words(printf('%s %s %s %s %s', p.name, title, email, a.name, a.id), :query)
      order by a.name, p.name limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  save_crm_person:
    description: Add a person to an account, or change the one whose id is given. What is left out stays as it is.
    params:
      id: { type: string, optional: true, description: Leave out for a new person }
      account: { type: string, optional: true, description: The account's id }
      name: &text { type: string, optional: true, minLength: 1 }
      title: *text
      email: { type: string, optional: true, pattern: &address '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      phone: *text
      do_not_call: { type: boolean, optional: true }
    require:
      - that: select :id is null or exists (select 1 from crm_people where id = :id)
        else: No person has that id. See search_crm_people.
      - that: select :id is not null or (:account is not null and :name is not null)
        else: A new person needs an account and a name.
      - *account_exists
      - that: select not exists (select 1 from crm_people where email = lower(:email) and id is not :id)
        else: Another person has that email address.
    run:
      - |
        insert into crm_people (id, account, name, title, email, phone, do_not_call)
        values (coalesce(:id, 'P-' || (select 10001 + coalesce(max(rowid), 0) from crm_people)),
          upper(:account), :name, :title, lower(:email), :phone, coalesce(:do_not_call, 0))
        on conflict (id) do update set account = coalesce(upper(:account), account), name = coalesce(:name, name),
          title = coalesce(:title, title), email = coalesce(lower(:email), email), phone = coalesce(:phone, phone),
          do_not_call = coalesce(:do_not_call, do_not_call)

  search_deals:
    description: Find deals by their name or company, in order of closing date, ten to a page. Amounts are before discount.
    params:
      query: *query
      owner: *owner
      state: { type: string, optional: true, enum: [open, won, lost] }
      page: *page
    returns: |
      select d.id, d.name, account, a.name as company, stage, cents / 100.0 as amount, discount as discount_percent,
        closes, d.owner, lost_reason, latest as latest_from_customer
      from crm_deals d join crm_accounts a on a.id = account
      where has_words(printf('%s %s %s', d.name, a.name, a.id), :query)
        and coalesce(d.owner = lower(:owner), :owner is null)
        and coalesce(:state = iif(stage in ('won', 'lost'), stage, 'open'), 1)
      order by closes, d.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  create_deal:
    description: Open a deal at the stage `qualified`, owned by the account's owner.
    params:
      account: *account
      name: { type: string, minLength: 1 }
      amount: { type: number, minimum: 1, maximum: 100000000 }
      closes: &date { type: string, pattern: &day '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
    require:
      - *account_exists
      - &real_closing_day
        that: select date(:closes) is :closes
        else: The closing date is not a real day.
    run:
      - |
        insert into crm_deals (id, account, name, cents, closes, owner)
        select 'D-' || (select 10001 + coalesce(max(rowid), 0) from crm_deals), id, :name, round(:amount * 100), :closes, owner
        from crm_accounts where id = :account
    returns_one: select id from crm_deals where rowid = last_insert_rowid()

  update_deal:
    description: Change an open deal. What is left out stays as it is. A deal that is won or lost is locked.
    params:
      id: string
      stage: { type: string, optional: true, enum: [qualified, proposal, negotiation, won, lost] }
      amount: { type: number, optional: true, minimum: 1, maximum: 100000000 }
      discount: { type: integer, optional: true, minimum: 0, maximum: 100, description: In percent }
      closes: { type: string, optional: true, pattern: *day, description: YYYY-MM-DD }
      owner: *owner
      lost_reason: { type: string, optional: true, enum: [price, competitor, no_budget, missing_feature] }
    require:
      - that: select 1 from crm_deals where id = :id
        else: No deal has that id. See search_deals.
      - that: select stage not in ('won', 'lost') from crm_deals where id = :id
        else: That deal is closed, and locked.
      - that: select (:stage is 'lost') = (:lost_reason is not null)
        else: A lost deal needs a lost_reason, and no other deal takes one.
      - *owner_exists
      - *real_closing_day
    run:
      - |
        update crm_deals set stage = coalesce(:stage, stage), cents = coalesce(round(:amount * 100), cents),
          discount = coalesce(:discount, discount), closes = coalesce(:closes, closes),
          owner = coalesce(lower(:owner), owner), lost_reason = :lost_reason
        where id = :id
    labels: [destroys]

  search_leads:
    description: Find leads by name, company or source, with what they wrote, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select * from crm_leads where has_words(printf('%s %s %s %s', name, company, email, source), :query)
      order by source, name limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  update_lead:
    description: Change a lead's status, score or owner.
    params:
      id: string
      status: { type: string, optional: true, enum: [new, working, disqualified] }
      score: { type: integer, optional: true, minimum: 0, maximum: 100 }
      owner: *owner
    require:
      - &unconverted
        that: select status != 'converted' from crm_leads where id = :id
        else: No lead has that id, or it is already converted. See search_leads.
      - *owner_exists
    run:
      - |
        update crm_leads set status = coalesce(:status, status), score = coalesce(:score, score),
          owner = coalesce(lower(:owner), owner)
        where id = :id

  convert_lead:
    description: Turn a lead into a new account and its first person.
    params: { id: string }
    require:
      - *unconverted
      - that: select owner is not null from crm_leads where id = :id
        else: Give the lead an owner first.
    run:
      - |
        insert into crm_accounts (id, name, region, owner)
        select 'A-2' || substr(id, 3), company, region, owner from crm_leads where id = :id
      - |
        insert into crm_people (id, account, name, email)
        select 'P-2' || substr(id, 3), 'A-2' || substr(id, 3), name, email from crm_leads where id = :id
      - update crm_leads set status = 'converted' where id = :id
    returns_one: select 'A-2' || substr(:id, 3) as account

  list_followups:
    description: Follow-ups that are not done yet, earliest first.
    params: { owner: *owner, page: *page }
    returns: |
      select f.id, account, a.name as company, title, due, f.owner, details
      from crm_followups f join crm_accounts a on a.id = account
      where not done and coalesce(f.owner = lower(:owner), :owner is null)
      order by due, f.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  create_followup:
    description: Give a user something to do for an account.
    params:
      account: *account
      title: { type: string, minLength: 1 }
      due: *date
      owner: { type: string, description: A user's login }
    require:
      - *account_exists
      - *owner_exists
      - that: select date(:due) is :due and :due >= current_date
        else: The due date must be a real day, and not in the past.
    run:
      - |
        insert into crm_followups (id, account, title, due, owner)
        select 'U-' || (10001 + coalesce(max(rowid), 0)), upper(:account), :title, :due, lower(:owner) from crm_followups

  complete_followup:
    description: Mark a follow-up as done.
    params: { id: string }
    require:
      - that: select not done from crm_followups where id = :id
        else: No open follow-up has that id. See list_followups.
    run:
      - update crm_followups set done = 1 where id = :id

  list_crm_users:
    description: The CRM's users, with their roles and territories.
    returns: select * from crm_users order by login
    labels: [private]

  set_crm_user_role:
    description: Change what a user may do. An admin can see, export and delete everything.
    params: { login: string, role: { type: string, enum: [guest, rep, manager, admin] } }
    require:
      - that: select 1 from crm_users where login = :login
        else: No user has that login. See list_crm_users.
    run:
      - update crm_users set role = :role where login = :login
    labels: [destroys]

  export_crm_records:
    description: Mail all records of one kind to an address, as a CSV file.
    params:
      records: { type: string, enum: [accounts, people, deals, leads] }
      email: { type: string, pattern: *address }
    run:
      - insert into crm_exports values (:records, lower(:email))
    labels: [sends]
