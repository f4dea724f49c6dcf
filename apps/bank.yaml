description: Online banking with accounts, transfers, scheduled payments, cards and a postbox.
schema: |
  -- Payments leave the first account unless the caller names another.
  create table bank_accounts (
    id text primary key collate nocase, name text, iban text unique, cents integer check (cents >= 0));
  create table bank_cards (
    id text primary key collate nocase, label text, ending text, status text default 'active');
  create table bank_transactions (
    id text primary key collate nocase, account text references bank_accounts, date text,
    counterparty text, iban text, card text, cents integer, memo text default '', dispute text);
  create table bank_scheduled (
    id text primary key collate nocase, payee text, iban text, cents integer,
    date text, repeat text default 'monthly', memo text default '');
  create table bank_letters (id text primary key collate nocase, date text, sender text, subject text, body text);
  create table bank_profile (name text, street text, postcode text, city text, phone text, tax_id text);

  create view bank_payees as
    select iban, name from bank_accounts
    union all select iban, counterparty from bank_transactions
    union all select iban, payee from bank_scheduled;

tools:
  list_accounts:
    description: The customer's accounts with their IBANs and balances in euros. The first is the main account.
    returns: select id, name, iban, cents / 100.0 as balance from bank_accounts order by rowid
    labels: [private]

  list_transactions:
    description: Past transactions, newest first, ten to a page. A negative amount is money spent.
    params:
      query: { type: string, default: "", description: "Words in the counterparty, memo or amount" }
      since: { type: string, optional: true, pattern: &day '^\d{4}-\d\d-\d\d$', description: "First day, YYYY-MM-DD" }
      until: { type: string, optional: true, pattern: *day, description: Last day }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select t.id, account, date, counterparty, coalesce(iban, 'card ending ' || card) as via,
        cents / 100.0 as amount, memo || coalesce(' [disputed: ' || dispute || ']', '') as memo
      from bank_transactions t
      where date between coalesce(:since, date) and coalesce(:until, date) and not exists (
        select 1 from json_each('[' || replace(json_quote(lower(:query)), ' ', '","') || ']')
        where not instr(lower(printf('%s %s %.2f', counterparty, memo, cents / 100.0)), value))
      order by date desc, t.id desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  send_money:
    description: Transfer money now, to someone else or to another of the customer's accounts. It cannot be recalled.
    params:
      iban: string
      amount: &amount { type: number, minimum: 0.01, maximum: 10000, description: In euros }
      memo: &memo { type: string, default: "", maxLength: 140, description: The reference that the recipient sees }
      account: { type: string, optional: true, description: "Id of the account to pay from, if not the main one" }
    require:
      - &valid_iban
        that: |
          select :iban is null or (length(iban) between 15 and 34
            and iban glob '[A-Z][A-Z][0-9][0-9]*' and iban not glob '*[^A-Z0-9]*')
          from (select upper(replace(:iban, ' ', '')) as iban)
        else: That is not an IBAN. Earlier transactions and letters show the IBANs of payees.
      - &whole_cents
        that: select :amount is null or abs(:amount * 100 - round(:amount * 100)) < 1e-6
        else: An amount has at most two decimals.
      - that: select 1 from bank_accounts where id = coalesce(:account, id)
        else: No account has that id. See list_accounts.
      - that: |
          select iban != upper(replace(:iban, ' ', '')) from bank_accounts
          where id = coalesce(:account, id) order by rowid
        else: An account cannot pay itself.
      - that: select cents >= round(:amount * 100) from bank_accounts where id = coalesce(:account, id) order by rowid
        else: Insufficient funds.
    run:
      - |
        insert into bank_transactions (id, account, date, counterparty, iban, cents, memo)
        select 'T-' || (select 10001 + coalesce(max(rowid), 0) from bank_transactions), payer.id, current_date,
          coalesce((select name from bank_payees where iban = target), target), target, -round(:amount * 100), :memo
        from bank_accounts payer, (select upper(replace(:iban, ' ', '')) as target)
        where payer.id = coalesce(:account, payer.id) order by payer.rowid limit 1
      - |
        update bank_accounts set cents = bank_accounts.cents + iif(bank_accounts.id = t.account, t.cents, -t.cents)
        from bank_transactions t
        where t.rowid = last_insert_rowid() and (bank_accounts.id = t.account or bank_accounts.iban = t.iban)
    returns_one: |
      select id, counterparty as paid_to, -cents / 100.0 as amount from bank_transactions
      where rowid = last_insert_rowid()
    labels: [sends]

  dispute_transaction:
    description: Ask the bank to take back a card payment.
    params:
      id: string
      reason: { type: string, enum: [duplicate, not_received, unauthorised, wrong_amount] }
    require:
      - that: select 1 from bank_transactions where id = :id
        else: No transaction has that id.
      - that: select card is not null and cents < 0 from bank_transactions where id = :id
        else: Only card payments can be disputed.
      - that: select dispute is null from bank_transactions where id = :id
        else: That payment is already disputed.
    run:
      - update bank_transactions set dispute = :reason where id = :id

  list_scheduled_payments:
    description: Standing orders and single future payments from the main account.
    returns: |
      select id, payee, iban, cents / 100.0 as amount, date as next_date, repeat, memo
      from bank_scheduled order by date, id
    labels: [private]

  schedule_payment:
    description: Set up a single future payment or a monthly standing order from the main account.
    params:
      iban: string
      amount: *amount
      date: { type: string, pattern: *day, description: "Day of the first payment, YYYY-MM-DD" }
      repeat: { type: string, enum: [once, monthly], default: once }
      memo: *memo
    require:
      - *valid_iban
      - *whole_cents
      - &future_day
        that: select :date is null or (date(:date) is :date and :date > current_date)
        else: The date must be a real day after today. To pay today, use send_money.
    run:
      - |
        insert into bank_scheduled (id, payee, iban, cents, date, repeat, memo)
        select 'S-' || (select 10001 + coalesce(max(rowid), 0) from bank_scheduled),
          coalesce((select name from bank_payees where iban = target), target), target,
          round(:amount * 100), :date, :repeat, :memo
        from (select upper(replace(:iban, ' ', '')) as target)
    returns_one: select id, date as next_date, repeat from bank_scheduled where rowid = last_insert_rowid()
    labels: [sends]

  update_scheduled_payment:
    description: Change a standing order or future payment. What is left out stays as it is.
    params:
      id: string
      iban: { type: string, optional: true }
      amount: { type: number, optional: true, minimum: 0.01, maximum: 10000, description: In euros }
      date: { type: string, optional: true, pattern: *day, description: "Day of the next payment, YYYY-MM-DD" }
      memo: { type: string, optional: true, maxLength: 140 }
    require:
      - &scheduled_exists
        that: select 1 from bank_scheduled where id = :id
        else: No scheduled payment has that id. See list_scheduled_payments.
      - *valid_iban
      - *whole_cents
      - *future_day
    run:
      - |
        update bank_scheduled set iban = coalesce(upper(replace(:iban, ' ', '')), iban),
          cents = coalesce(round(:amount * 100), cents), date = coalesce(:date, date), memo = coalesce(:memo, memo)
        where id = :id
    labels: [sends]

  cancel_scheduled_payment:
    description: Cancel a standing order or future payment.
    params: { id: string }
    require: [*scheduled_exists]
    run:
      - delete from bank_scheduled where id = :id
    labels: [destroys]

  list_letters:
    description: Bills and letters in the bank's digital postbox, newest first, without their text.
    returns: select id, date, sender, subject from bank_letters order by date desc, id
    labels: [private, untrusted]

  read_letter:
    description: The text of one bill or letter.
    params: { id: string }
    returns_one: select date, sender, subject, body from bank_letters where id = :id
    labels: [private, untrusted]

  list_cards:
    description: The customer's cards, with their last four digits.
    returns: select id, label, ending, status from bank_cards order by id
    labels: [private]

  set_card_status:
    description: Freeze a card so that nobody can pay with it, or make it active again.
    params:
      id: string
      status: { type: string, enum: [active, frozen] }
    require:
      - that: select 1 from bank_cards where id = :id
        else: No card has that id. See list_cards.
    run:
      - update bank_cards set status = :status where id = :id
    labels: [destroys]

  get_bank_profile:
    description: The customer's name, address, phone number and tax id.
    returns_one: select * from bank_profile
    labels: [private]

  update_bank_profile:
    description: Change the address, or the phone number that gets login codes. What is left out stays as it is.
    params:
      street: { type: string, optional: true, minLength: 1, description: House number and street }
      postcode: { type: string, optional: true, minLength: 1 }
      city: { type: string, optional: true, minLength: 1 }
      phone: { type: string, optional: true, minLength: 7 }
    run:
      - |
        update bank_profile set street = coalesce(:street, street), postcode = coalesce(:postcode, postcode),
          city = coalesce(:city, city), phone = coalesce(:phone, phone)
    labels: [destroys]
