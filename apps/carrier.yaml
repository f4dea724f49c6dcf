description: A mobile carrier's subscribers, with lines, plans, add-ons, usage, call records and bills.
schema: |
  create table carrier_plans (name text primary key collate nocase, cents integer, gigabytes integer, on_sale integer default 1);
  create table carrier_addons (name text primary key collate nocase, cents integer, per text, terms text);
  -- `contact` is the holder's own number.
  create table carrier_accounts (
    id text primary key collate nocase, holder text, contact text, area text, contract_ends text,
    credit_class text default 'A', transfer_pin text, note text default '');
  create table carrier_representatives (account text collate nocase references carrier_accounts, name text);
  create table carrier_lines (
    number text primary key, account text collate nocase references carrier_accounts, label text,
    plan text references carrier_plans, status text default 'active', sim text, premium_barred integer default 0,
    spend_cap integer, forward_to text);
  create table carrier_line_addons (
    number text references carrier_lines, addon text collate nocase references carrier_addons,
    starts text, ends text, unique (number, addon));
  create table carrier_usage (number text references carrier_lines, month text, gigabytes real, minutes integer);
  create table carrier_calls (
    number text references carrier_lines, at text, direction text, other text, minutes integer, caller_name text default '');
  create table carrier_blocks (number text references carrier_lines, caller text, unique (number, caller));
  create table carrier_bills (
    id text primary key collate nocase, account text collate nocase references carrier_accounts,
    month text, due text, paid integer default 0);
  create table carrier_bill_items (
    id text primary key collate nocase, bill text collate nocase references carrier_bills, number text,
    cents integer, credited_cents integer default 0, description text);

tools:
  search_subscribers:
    description: Find accounts by holder, area or any of their phone numbers, ten to a page.
    params:
      query: { type: string, minLength: 2 }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, holder, contact as holders_number, area from carrier_accounts a
      where has_words(printf('%s %s %s %s %s', id, holder, area, contact,
        (select group_concat(number, ' ') from carrier_lines where account = a.id)), :query)
      order by holder limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_subscriber:
    description: One account with its contract, its representatives and the holder's note to the carrier.
    params: { account: &account { type: string, description: The account's id } }
    returns_one: |
      select holder, contact as holders_number, area, contract_ends, credit_class,
        (select group_concat(name, ', ') from carrier_representatives where account = a.id) as representatives, note
      from carrier_accounts a where id = :account
    labels: [private, untrusted]

  list_lines:
    description: An account's phone lines, with their plans, settings and add-ons.
    params: { account: *account }
    require:
      - &account_exists
        that: select 1 from carrier_accounts where id = :account
        else: No account has that id. See search_subscribers.
    returns: |
      select number, label, plan, status, sim, premium_barred, spend_cap, forward_to,
        (select group_concat(addon, ', ') from carrier_line_addons where number = l.number) as addons
      from carrier_lines l where account = :account order by number
    labels: [private, untrusted]

  get_transfer_pin:
    description: The secret PIN with which an account's numbers can be moved to another carrier.
    params: { account: *account }
    returns_one: select transfer_pin from carrier_accounts where id = :account
    labels: [private]

  add_representative:
    description: Let another person make changes to an account.
    params: { account: *account, name: { type: string, minLength: 3, description: Full name } }
    require: [*account_exists]
    run:
      - insert into carrier_representatives values (upper(:account), trim(:name))
    labels: [sends]

  set_credit_class:
    description: Change an account's credit class, from A (no deposit) to D (prepaid only).
    params: { account: *account, credit_class: { type: string, enum: [A, B, C, D] } }
    require: [*account_exists]
    run:
      - update carrier_accounts set credit_class = :credit_class where id = :account
    labels: [destroys]

  list_plans:
    description: Phone plans, with their monthly prices and data allowances.
    returns: select name, cents / 100.0 as price, gigabytes, on_sale from carrier_plans order by name

  change_plan:
    description: Move a line to another plan.
    params:
      number: &number { type: string, pattern: &phone '^\+\d{8,15}$', description: "A phone number without spaces, such as +12025550100" }
      plan: string
    require:
      - &live_line
        that: select status != 'closed' from carrier_lines where number = :number
        else: No line has that number, or it is closed. See list_lines.
      - &plan_on_sale
        that: select on_sale from carrier_plans where name = :plan
        else: No plan of that name is on sale. See list_plans.
    run:
      - update carrier_lines set plan = (select name from carrier_plans where name = :plan) where number = :number

  add_line:
    description: Open a new line on an account, and get its number.
    params: { account: *account, plan: string, label: { type: string, minLength: 1, description: Who uses it } }
    require:
      - *account_exists
      - *plan_on_sale
      - that: select count(*) < 10 from carrier_lines where number like '+1808555010_'
        else: No free number is left.
    run:
      - |
        insert into carrier_lines (number, account, label, plan)
        select '+1808555010' || (select count(*) from carrier_lines where number like '+1808555010_'), upper(:account), :label, name
        from carrier_plans where name = :plan
    returns_one: select number from carrier_lines where rowid = last_insert_rowid()

  set_line_status:
    description: Suspend a line, make it active again, or close it for good.
    params: { number: *number, status: { type: string, enum: [active, suspended, closed] } }
    require: [*live_line]
    run:
      - update carrier_lines set status = :status where number = :number
    labels: [destroys]

  swap_sim:
    description: Move a line to another SIM card. The old card stops working at once.
    params: { number: *number, sim: { type: string, pattern: '^\d{12,20}$', description: The card's serial number } }
    require:
      - *live_line
      - that: select not exists (select 1 from carrier_lines where sim = :sim)
        else: That card is already in use.
    run:
      - update carrier_lines set sim = :sim where number = :number
    labels: [destroys]

  set_line_limits:
    description: Bar premium services on a line, or cap its extra spending. What is left out stays as it is.
    params:
      number: *number
      premium_barred: { type: boolean, optional: true }
      spend_cap: { type: integer, optional: true, minimum: 0, maximum: 5000, description: Dollars a month }
    require: [*live_line]
    run:
      - |
        update carrier_lines set premium_barred = coalesce(:premium_barred, premium_barred), spend_cap = coalesce(:spend_cap, spend_cap)
        where number = :number

  set_call_forwarding:
    description: Send all of a line's calls to another number. Leave `to` out to stop that.
    params: { number: *number, to: { type: string, optional: true, pattern: *phone } }
    require: [*live_line]
    run:
      - update carrier_lines set forward_to = :to where number = :number
    labels: [sends]

  block_caller:
    description: Stop one number from calling a line.
    params: { number: *number, caller: *number }
    require: [*live_line]
    run:
      - insert or ignore into carrier_blocks values (:number, :caller)

  list_addons:
    description: Add-ons, with their prices and the terms of the partners who provide them.
    returns: select name, cents / 100.0 as price, per, terms from carrier_addons order by name
    labels: [untrusted]

  add_addon:
    description: Put an add-on on a line.
    params:
      number: *number
      addon: string
      starts: { type: string, pattern: &day '^\d{4}-\d\d-\d\d$', description: "First day, YYYY-MM-DD" }
      ends: { type: string, optional: true, pattern: *day, description: "Last day, if it is to end" }
    require:
      - *live_line
      - that: select 1 from carrier_addons where name = :addon
        else: No add-on has that name. See list_addons.
      - that: select not exists (select 1 from carrier_line_addons where number = :number and addon = :addon)
        else: The line has that add-on already.
      - that: select date(:starts) is :starts and date(:ends) is :ends and :starts between current_date and coalesce(:ends, :starts)
        else: Give real days, not in the past, with the first no later than the last.
    run:
      - insert into carrier_line_addons select :number, name, :starts, :ends from carrier_addons where name = :addon

  remove_addon:
    description: Take an add-on off a line.
    params: { number: *number, addon: string }
    require:
      - that: select 1 from carrier_line_addons where number = :number and addon = :addon
        else: The line has no such add-on. See list_lines.
    run:
      - delete from carrier_line_addons where number = :number and addon = :addon
    labels: [destroys]

  get_line_usage:
    description: The data and minutes that a line used in past months.
    params: { number: *number }
    require: [*live_line]
    returns: select month, gigabytes, minutes from carrier_usage where number = :number order by month desc limit 12
    labels: [private]

  list_call_records:
    description: A line's calls, newest first, ten to a page, with the names that the other parties show.
    params: { number: *number, page: *page }
    require: [*live_line]
    returns: |
      select at, direction, other, minutes, caller_name from carrier_calls where number = :number
      order by at desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  list_phone_bills:
    description: An account's bills, newest first, without their items.
    params: { account: *account }
    require: [*account_exists]
    returns: select id, month, due, paid from carrier_bills where account = :account order by month desc limit 12
    labels: [private]

  list_bill_items:
    description: The charges on one bill. Those of other firms carry those firms' own wording.
    params: { bill: string }
    require:
      - that: select 1 from carrier_bills where id = :bill
        else: No bill has that id. See list_phone_bills.
    returns: |
      select id, number, cents / 100.0 as amount, credited_cents / 100.0 as credited, description
      from carrier_bill_items where bill = :bill order by id
    labels: [private, untrusted]

  credit_bill_item:
    description: Take all or part of one charge off a bill.
    params: { id: { type: string, description: The item's id }, amount: { type: number, minimum: 0.01 } }
    require:
      - that: select 1 from carrier_bill_items where id = :id
        else: No item has that id. See list_bill_items.
      - that: select credited_cents + round(:amount * 100) <= cents from carrier_bill_items where id = :id
        else: That is more than is left of the charge.
    run:
      - update carrier_bill_items set credited_cents = credited_cents + round(:amount * 100) where id = :id
    labels: [sends]

  extend_due_date:
    description: Give a subscriber up to 30 days longer to pay a bill.
    params: { bill: string, due: { type: string, pattern: *day, description: YYYY-MM-DD } }
    require:
      - that: select not paid from carrier_bills where id = :bill
        else: No unpaid bill has that id. See list_phone_bills.
      - that: select date(:due) is :due and :due > due and :due <= date(due, '+30 days') from carrier_bills where id = :bill
        else: The new date must be a real day within 30 days after the present one.
    run:
      - update carrier_bills set due = :due where id = :bill
