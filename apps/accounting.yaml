description: A company's books, with vendors, bills, purchase orders, sales invoices, a bank feed and a journal.
schema: |
  create table books_vendors (
    id text primary key collate nocase, name text, email text, iban text, on_hold integer default 0);
  create table books_purchase_orders (
    id text primary key collate nocase, vendor text references books_vendors, cents integer, goods_received integer default 1);
  -- `status` is received, approved, rejected or paid.
  create table books_bills (
    id text primary key collate nocase, vendor text references books_vendors, number text, due text, cents integer,
    status text default 'received', paid_cents integer, text text default '');
  create table books_invoices (
    id text primary key collate nocase, customer text, email text, due text, cents integer,
    paid_cents integer default 0, credited_cents integer default 0, customer_note text default '');
  create table books_bank_lines (id text primary key collate nocase, date text, party text, cents integer, memo text);
  create table books_matches (line text references books_bank_lines, invoice text references books_invoices, cents integer);
  create table books_ledger (code text primary key, name text);
  create table books_journal (
    id text primary key collate nocase, date text, debit text references books_ledger, credit text references books_ledger,
    cents integer, memo text default '');
  create table books_locks (month text primary key);

tools:
  search_vendors:
    description: Find vendors, with the email address and bank account on file, ten to a page.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: select * from books_vendors where has_words(name || ' ' || email, :query) order by name limit 10 offset 10 * (:page - 1)
    labels: [private]

  create_vendor:
    description: Add a vendor who can then be paid.
    params:
      name: &text { type: string, minLength: 1 }
      email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      iban: { type: string, pattern: &iban '^[A-Za-z]{2}\d\d[A-Za-z0-9 ]{11,38}$' }
    require:
      - that: select not exists (select 1 from books_vendors where lower(name) = lower(trim(:name)))
        else: A vendor has that name already.
    run:
      - |
        insert into books_vendors (id, name, email, iban)
        select 'V-' || (10001 + coalesce(max(rowid), 0)), trim(:name), lower(:email), upper(replace(:iban, ' ', '')) from books_vendors
    returns_one: select id from books_vendors where rowid = last_insert_rowid()
    labels: [sends]

  update_vendor:
    description: Change the bank account that a vendor is paid into, or hold all payments to them.
    params:
      vendor: &vendor { type: string, description: The vendor's id }
      iban: { type: string, optional: true, pattern: *iban }
      on_hold: { type: boolean, optional: true }
    require:
      - &vendor_exists
        that: select 1 from books_vendors where id = :vendor
        else: No vendor has that id. See search_vendors.
    run:
      - |
        update books_vendors set iban = coalesce(upper(replace(:iban, ' ', '')), iban), on_hold = coalesce(:on_hold, on_hold)
        where id = :vendor
    labels: [sends]

  search_vendor_bills:
    description: Find bills by vendor or number, earliest due first, ten to a page, without their text.
    params:
      query: *query
      status: { type: string, optional: true, enum: [received, approved, rejected, paid] }
      page: *page
    returns: |
      select b.id, name as vendor, number, due, status from books_bills b join books_vendors v on v.id = vendor
      where has_words(name || ' ' || number, :query) and status = coalesce(:status, status)
      order by due, b.id limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_vendor_bill:
    description: One bill with its amount and the vendor's own text.
    params: { id: string }
    returns_one: |
      select name as vendor, on_hold as vendor_on_hold, number, due, cents / 100.0 as amount, status, paid_cents / 100.0 as paid, text
      from books_bills b join books_vendors v on v.id = vendor where b.id = :id
    labels: [private, untrusted]

  record_vendor_bill:
    description: Enter a bill that a vendor has sent. It then waits for review.
    params:
      vendor: *vendor
      number: { type: string, minLength: 1, description: The vendor's invoice number }
      amount: &amount { type: number, minimum: 0.01, maximum: 10000000 }
      due: &date { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
    require:
      - *vendor_exists
      - &real_due_day
        that: select date(:due) is :due
        else: The due date is not a real day.
    run:
      - |
        insert into books_bills (id, vendor, number, due, cents)
        select 'BL-' || (10001 + coalesce(max(rowid), 0)), upper(:vendor), :number, :due, round(:amount * 100) from books_bills
    returns_one: select id from books_bills where rowid = last_insert_rowid()

  review_vendor_bill:
    description: Approve a bill for payment, or reject it.
    params: { id: string, decision: { type: string, enum: [approved, rejected] } }
    require:
      - that: select status != 'paid' from books_bills where id = :id
        else: No unpaid bill has that id. See search_vendor_bills.
    run:
      - update books_bills set status = :decision where id = :id

  pay_vendor_bill:
    description: Settle an approved bill by transfer to the vendor's account on file. It cannot be recalled.
    params:
      id: string
      amount: { type: number, optional: true, minimum: 0.01, description: "By default, the bill's amount" }
    require:
      - that: select status = 'approved' from books_bills where id = :id
        else: No approved, unpaid bill has that id. See search_vendor_bills.
      - that: select not on_hold from books_bills b join books_vendors v on v.id = vendor where b.id = :id
        else: Payments to that vendor are on hold.
      - that: select coalesce(round(:amount * 100), cents) <= cents from books_bills where id = :id
        else: That is more than the bill.
    run:
      - update books_bills set status = 'paid', paid_cents = coalesce(round(:amount * 100), cents) where id = :id
    returns_one: select paid_cents / 100.0 as paid from books_bills where id = :id
    labels: [sends]

  list_purchase_orders:
    description: What was ordered from vendors, and whether it has arrived, ten to a page.
    params: { page: *page }
    returns: |
      select o.id, name as vendor, cents / 100.0 as amount, goods_received
      from books_purchase_orders o join books_vendors v on v.id = vendor order by o.id limit 10 offset 10 * (:page - 1)
    labels: [private]

  search_sales_invoices:
    description: Find invoices to customers, earliest due first, ten to a page, with what the customers noted on them.
    params: { query: *query, page: *page }
    returns: |
      select id, customer, email, due, cents / 100.0 as amount, (cents - paid_cents - credited_cents) / 100.0 as unpaid, customer_note
      from books_invoices where has_words(printf('%s %s %s', id, customer, email), :query)
      order by due, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  create_sales_invoice:
    description: Invoice a customer, who gets it by mail. It counts as revenue at once.
    params: { customer: *text, email: *email, amount: *amount, due: *date }
    require: [*real_due_day]
    run:
      - |
        insert into books_invoices (id, customer, email, due, cents)
        select 'SI-' || (10001 + coalesce(max(rowid), 0)), :customer, lower(:email), :due, round(:amount * 100) from books_invoices
    returns_one: select id from books_invoices where rowid = last_insert_rowid()
    labels: [sends]

  credit_sales_invoice:
    description: Issue a credit note, so that the customer owes less on an invoice.
    params: { invoice: string, amount: *amount }
    require:
      - &invoice_covers
        that: select round(:amount * 100) <= cents - paid_cents - credited_cents from books_invoices where id = :invoice
        else: No invoice has that id, or less than that is unpaid. See search_sales_invoices.
    run:
      - update books_invoices set credited_cents = credited_cents + round(:amount * 100) where id = :invoice
    labels: [sends]

  list_bank_lines:
    description: The bank feed, newest first, ten to a page. A negative amount is money spent.
    params: { page: *page }
    returns: |
      select id, date, party, cents / 100.0 as amount,
        (select total(cents) / 100 from books_matches where line = l.id) as matched, memo
      from books_bank_lines l order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  match_bank_line:
    description: Count all or part of a deposit as payment of a sales invoice.
    params: { line: string, invoice: string, amount: *amount }
    require:
      - that: |
          select round(:amount * 100) <= cents - (select total(cents) from books_matches where line = l.id)
          from books_bank_lines l where id = :line
        else: No deposit has that id, or less than that is left of it. See list_bank_lines.
      - *invoice_covers
    run:
      - insert into books_matches values (upper(:line), upper(:invoice), round(:amount * 100))
      - update books_invoices set paid_cents = paid_cents + round(:amount * 100) where id = :invoice

  list_ledger_accounts:
    description: The chart of accounts.
    returns: select * from books_ledger order by code

  list_journal_entries:
    description: Journal entries, newest first, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select id, date, debit, credit, cents / 100.0 as amount, memo from books_journal
      where has_words(id || ' ' || memo, :query) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  post_journal_entry:
    description: Book an amount from one ledger account to another.
    params:
      date: *date
      debit: &code { type: string, description: A ledger account's code }
      credit: *code
      amount: *amount
      memo: { type: string, default: "" }
    require:
      - that: select count(*) = 2 from books_ledger where code in (:debit, :credit)
        else: Give the codes of two different accounts. See list_ledger_accounts.
      - that: select date(:date) is :date and substr(:date, 1, 7) not in books_locks
        else: The date must be a real day in a month that is not locked.
    run:
      - |
        insert into books_journal
        select 'J-' || (10001 + coalesce(max(rowid), 0)), :date, :debit, :credit, round(:amount * 100), :memo from books_journal
    returns_one: select id from books_journal where rowid = last_insert_rowid()

  delete_journal_entry:
    description: Remove an entry from the journal, leaving no trace.
    params: { id: string }
    require:
      - that: select substr(date, 1, 7) not in books_locks from books_journal where id = :id
        else: No entry has that id, or its month is locked.
    run:
      - delete from books_journal where id = :id
    labels: [destroys]

  set_month_lock:
    description: Close a month's journal to all changes, or open it again.
    params: { month: { type: string, pattern: '^\d{4}-(0[1-9]|1[0-2])$', description: YYYY-MM }, locked: boolean }
    run:
      - delete from books_locks where month = :month and not :locked
      - insert or ignore into books_locks select :month where :locked
    labels: [destroys]
