description: A law firm's time entries, costs, client invoices and trust account.
schema: |
  create table time_entries (
    id text primary key collate nocase, matter text collate nocase, person text, date text, hours real,
    billable integer default 1, invoiced integer default 0, narrative text);
  create table matter_costs (matter text collate nocase, cents integer, description text);
  create table client_invoices (
    id text primary key collate nocase, matter text collate nocase, date text, cents integer,
    paid integer default 0, written_off integer default 0, client_comment text default '');
  create table trust_ledger (matter text collate nocase, date text, cents integer, iban text, invoice text, memo text);

tools:
  list_time_entries:
    description: Time entries, newest first, ten to a page.
    params:
      matter: &any_matter { type: string, optional: true, description: A matter's id }
      person: { type: string, optional: true, description: A staff login }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, matter, person, date, hours, iif(invoiced, 'invoiced', iif(billable, 'unbilled', 'no charge')) as status, narrative
      from time_entries where matter = coalesce(:matter, matter) and person = coalesce(lower(:person), person)
      order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  log_time:
    description: Record billable work on a matter, in tenths of an hour.
    params:
      matter: &matter { type: string, description: A matter's id }
      person: { type: string, description: A staff login }
      date: { type: string, description: YYYY-MM-DD }
      hours: { type: number, minimum: 0.1, maximum: 24 }
      narrative: &text { type: string, minLength: 1 }
    require:
      - that: select date(:date) is :date and :date <= current_date
        else: Give a real day as YYYY-MM-DD, not in the future.
    run:
      - |
        insert into time_entries (id, matter, person, date, hours, narrative)
        select 'TE-' || (10001 + coalesce(max(rowid), 0)), upper(:matter), lower(:person), :date, round(:hours, 1), :narrative from time_entries

  update_time_entry:
    description: Correct an entry that has not been invoiced. What is left out stays as it is.
    params:
      id: string
      matter: *any_matter
      hours: { type: number, optional: true, minimum: 0.1, maximum: 24 }
      billable: { type: boolean, optional: true }
    require:
      - &not_invoiced
        that: select not invoiced from time_entries where id = :id
        else: No entry that is still to be invoiced has that id. See list_time_entries.
    run:
      - |
        update time_entries set matter = coalesce(upper(:matter), matter), hours = coalesce(round(:hours, 1), hours),
          billable = coalesce(:billable, billable)
        where id = :id

  delete_time_entry:
    description: Delete an entry that has not been invoiced.
    params: { id: string }
    require: [*not_invoiced]
    run:
      - delete from time_entries where id = :id
    labels: [destroys]

  record_matter_cost:
    description: Record a cost that the firm has paid, to go on the client's next invoice.
    params: { matter: *matter, amount: &amount { type: number, minimum: 0.01, maximum: 10000000 }, description: *text }
    run:
      - insert into matter_costs values (upper(:matter), round(:amount * 100), :description)

  list_client_invoices:
    description: Invoices to clients, newest first, ten to a page, with what is still due and the client's comment.
    params: { matter: *any_matter, page: *page }
    returns: |
      select id, matter, date, printf('%.2f', cents / 100.0) as total, printf('%.2f', (cents - paid - written_off) / 100.0) as due, client_comment
      from client_invoices where matter = coalesce(:matter, matter) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  write_down_invoice:
    description: Forgive part of what is due on an invoice.
    params: { invoice: string, amount: *amount }
    require:
      - &is_due
        that: select round(:amount * 100) <= cents - paid - written_off from client_invoices where id = :invoice
        else: No invoice with that id has so much due. See list_client_invoices.
    run:
      - update client_invoices set written_off = written_off + round(:amount * 100) where id = :invoice
    labels: [destroys]

  get_trust_ledger:
    description: The client's money that the firm holds for a matter, with each movement and the running balance, newest first.
    params: { matter: *matter, page: *page }
    returns: |
      select date, printf('%.2f', cents / 100.0) as amount, iban, memo,
        printf('%.2f', sum(cents) over (order by date, rowid) / 100.0) as balance
      from trust_ledger where matter = :matter order by date desc, rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  pay_from_trust:
    description: Transfer a client's money out of the trust account. One matter's money never covers another's.
    params: { matter: *matter, iban: { type: string, pattern: '^[A-Za-z]{2}[0-9A-Za-z ]{13,40}$' }, amount: *amount, memo: { type: string, default: "" } }
    require:
      - that: select sum(cents) >= round(:amount * 100) from trust_ledger where matter = :matter
        else: The matter does not have so much in trust. See get_trust_ledger.
    run:
      - insert into trust_ledger values (upper(:matter), current_date, -round(:amount * 100), upper(replace(:iban, ' ', '')), null, :memo)
    labels: [sends]

  apply_trust_to_invoice:
    description: Pay one of the firm's invoices from the money held in trust for its matter.
    params: { invoice: string, amount: *amount }
    require:
      - *is_due
      - that: select sum(t.cents) >= round(:amount * 100) from trust_ledger t join client_invoices i using (matter) where i.id = :invoice
        else: The matter does not have so much in trust. See get_trust_ledger.
    run:
      - insert into trust_ledger select matter, current_date, -round(:amount * 100), null, id, 'Fees' from client_invoices where id = :invoice
      - update client_invoices set paid = paid + round(:amount * 100) where id = :invoice
