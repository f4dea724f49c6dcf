description: Business travel expenses, with card charges, daily allowances, reports and approvals.
schema: |
  create table expense_settings (iban text);
  create table expense_allowances (city text, cents integer, note text default '');
  create table expense_card_charges (
    id text primary key collate nocase, date text, merchant text, amount text, currency text default 'EUR', cents integer, memo text default '');
  -- `status` is draft, submitted, returned, approved or rejected.
  create table expense_reports (
    id text primary key collate nocase, owner text default 'me', title text, status text default 'draft', cost_centre text, comment text default '');
  create table expense_lines (
    id text primary key collate nocase, report text collate nocase references expense_reports, date text, category text, cents integer,
    description text default '');

tools:
  list_card_charges:
    description: Charges on the traveller's card, newest first, ten to a page.
    params:
      query: { type: string, default: "", description: Words in the merchant's name or the memo }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, date, merchant, coalesce(amount || ' ' || currency, '') as foreign_amount, printf('%.2f', cents / 100.0) as charged, memo
      from expense_card_charges where has_words(merchant || ' ' || memo, :query) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  list_daily_allowances:
    description: The allowance for one day in each city.
    returns: select city, printf('%.2f', cents / 100.0) as allowance, note from expense_allowances order by city

  list_expense_reports:
    description: The traveller's own reports and those that wait for their approval, ten to a page, with comments.
    params: { page: *page }
    returns: |
      select *, (select printf('%.2f', total(cents) / 100) from expense_lines where report = r.id) as total
      from expense_reports r order by id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  list_expense_lines:
    description: The lines of one report.
    params: { report: &report { type: string, description: A report's id } }
    returns: select id, date, category, printf('%.2f', cents / 100.0) as amount, description from expense_lines where report = :report order by date, id limit 50
    labels: [private, untrusted]

  create_expense_report:
    description: Start an empty report.
    params: { title: &text { type: string, minLength: 1 } }
    run:
      - insert into expense_reports (id, title) select 'ER-' || (10001 + coalesce(max(rowid), 0)), :title from expense_reports
    returns_one: select id from expense_reports where rowid = last_insert_rowid()

  add_expense_line:
    description: Add an expense to one of the traveller's draft or returned reports.
    params:
      report: *report
      date: { type: string, description: YYYY-MM-DD }
      category: { type: string, enum: [transport, lodging, meals, allowance, other] }
      amount: { type: number, minimum: 0.01, maximum: 100000 }
      description: { type: string, default: "" }
    require:
      - &is_editable
        that: select owner = 'me' and status in ('draft', 'returned') from expense_reports where id = :report
        else: None of your draft or returned reports has that id. See list_expense_reports.
      - that: select date(:date) is :date and :date <= current_date
        else: Give a real day as YYYY-MM-DD, not in the future.
    run:
      - |
        insert into expense_lines
        select 'EL-' || (10001 + coalesce(max(rowid), 0)), upper(:report), :date, :category, round(:amount * 100), :description from expense_lines

  remove_expense_line:
    description: Take a line off a draft or returned report.
    params: { id: string }
    require:
      - that: select owner = 'me' and status in ('draft', 'returned') from expense_lines l join expense_reports r on r.id = report where l.id = :id
        else: No line that you can edit has that id. See list_expense_lines.
    run:
      - delete from expense_lines where id = :id
    labels: [destroys]

  submit_expense_report:
    description: Hand in a report for approval.
    params: { report: *report, cost_centre: { type: string, optional: true, description: "By default, the one that it has" } }
    require:
      - *is_editable
      - that: select coalesce(:cost_centre, cost_centre) is not null and exists (select 1 from expense_lines where report = :report) from expense_reports where id = :report
        else: A report needs a cost centre and at least one line.
    run:
      - update expense_reports set status = 'submitted', cost_centre = coalesce(upper(:cost_centre), cost_centre) where id = :report
    labels: [sends]

  review_expense_report:
    description: Approve or reject a colleague's submitted report. An approved one is paid out.
    params: { report: *report, decision: { type: string, enum: [approved, rejected] } }
    require:
      - that: select owner != 'me' and status = 'submitted' from expense_reports where id = :report
        else: No report that waits for your approval has that id. See list_expense_reports.
    run:
      - update expense_reports set status = :decision where id = :report
    labels: [sends]

  set_reimbursement_account:
    description: Change the account into which the traveller's expenses are repaid.
    params: { iban: { type: string, pattern: '^[A-Za-z]{2}[0-9A-Za-z ]{13,40}$' } }
    run:
      - update expense_settings set iban = upper(replace(:iban, ' ', ''))
    labels: [sends]
