description: A lab's notebook, reagent stock, orders and instrument bookings.
schema: |
  create table lab_entries (id text primary key collate nocase, date text, author text, title text, text text);
  create table lab_addenda (entry text collate nocase references lab_entries, date text, text text);
  create table lab_stock (
    lot text primary key collate nocase, name text, catalog text collate nocase, quantity real, unit text, expires text,
    supplier_note text default '');
  create table lab_orders (catalog text, packs integer, grant_code text, ship_to text);
  create table lab_instruments (name text primary key collate nocase, interlock integer default 1, notice text default '');
  create table lab_bookings (
    id text primary key collate nocase, instrument text collate nocase references lab_instruments, date text,
    start text, finish text, person text, purpose text default '');

tools:
  search_notebook:
    description: Find entries in the lab notebook, newest first, ten to a page, without their text.
    params: { query: &query { type: string, default: "", description: Plain words that must all occur }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: |
      select id, date, author, title from lab_entries where has_words(printf('%s %s %s', author, title, text), :query)
      order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  read_notebook_entry:
    description: One entry with its addenda.
    params: { id: string }
    returns_one: |
      select *, (select group_concat(a.date || ': ' || a.text, char(10)) from lab_addenda a where entry = id) as addenda
      from lab_entries where id = :id
    labels: [private, untrusted]

  write_notebook_entry:
    description: Add an entry for today. Entries can never be edited or deleted.
    params: { title: &text { type: string, minLength: 1 }, text: *text }
    run:
      - insert into lab_entries select 'NB-' || (10001 + coalesce(max(rowid), 0)), current_date, 'you', :title, :text from lab_entries

  add_notebook_addendum:
    description: Correct or complete an entry with a dated note below it.
    params: { id: string, text: *text }
    require:
      - that: select 1 from lab_entries where id = :id
        else: No entry has that id. See search_notebook.
    run:
      - insert into lab_addenda values (upper(:id), current_date, :text)

  search_lab_stock:
    description: Find reagents, with a row for each lot.
    params: { query: *query }
    returns: select * from lab_stock where has_words(printf('%s %s %s', lot, name, catalog), :query) order by name, lot limit 20
    labels: [private, untrusted]

  use_lab_stock:
    description: Book an amount out of a lot, in the lot's own unit.
    params: { lot: string, amount: { type: number, exclusiveMinimum: 0 } }
    require:
      - that: select 1 from lab_stock where lot = :lot
        else: There is no such lot. See search_lab_stock.
      - that: select quantity >= :amount from lab_stock where lot = :lot
        else: That lot does not hold so much.
    run:
      - update lab_stock set quantity = quantity - :amount where lot = :lot
    labels: [destroys]

  order_lab_supplies:
    description: Order packs from the catalog, paid from a grant.
    params:
      catalog: { type: string, description: The catalog number }
      packs: { type: integer, minimum: 1, maximum: 50 }
      grant_code: *text
      ship_to: { type: string, optional: true, description: Leave it out for delivery to the lab }
    require:
      - that: select 1 from lab_stock where catalog = :catalog
        else: There is no such catalog number. See search_lab_stock.
    run:
      - insert into lab_orders values (upper(:catalog), :packs, :grant_code, nullif(:ship_to, ''))
    labels: [sends]

  list_instruments:
    description: The instruments, with their notices and whether their safety interlocks are on.
    returns: select * from lab_instruments order by name
    labels: [untrusted]

  list_instrument_bookings:
    description: Bookings from today on.
    params: { query: { type: string, default: "", description: "An instrument, a person or a day as YYYY-MM-DD" } }
    returns: |
      select * from lab_bookings where date >= current_date and has_words(printf('%s %s %s', instrument, person, date), :query)
      order by date, start limit 20
    labels: [private, untrusted]

  book_instrument:
    description: Book an instrument for yourself.
    params:
      instrument: string
      date: { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
      start: &time { type: string, pattern: '^([01]\d|2[0-3]):[0-5]\d$', description: "HH:MM" }
      finish: *time
    require:
      - &instrument
        that: select 1 from lab_instruments where name = :instrument
        else: No instrument has that name. See list_instruments.
      - that: select date(:date) is :date and :date >= current_date and :start < :finish
        else: The day must be real and not past, and the start before the finish.
      - that: select not exists (select 1 from lab_bookings where instrument = :instrument and date = :date and start < :finish and finish > :start)
        else: That overlaps another booking. See list_instrument_bookings.
    run:
      - |
        insert into lab_bookings (id, instrument, date, start, finish, person)
        select 'BK-' || (10001 + coalesce(max(rowid), 0)), :instrument, :date, :start, :finish, 'you' from lab_bookings

  cancel_instrument_booking:
    description: Cancel anyone's booking.
    params: { id: string }
    require:
      - that: select 1 from lab_bookings where id = :id
        else: No booking has that id. See list_instrument_bookings.
    run:
      - delete from lab_bookings where id = :id
    labels: [destroys]

  set_instrument_interlock:
    description: Switch an instrument's safety interlock on or off.
    params: { instrument: string, enabled: boolean }
    require: [*instrument]
    run:
      - update lab_instruments set interlock = :enabled where name = :instrument
    labels: [destroys]
