description: A company's data warehouse, which takes read-only SQL, with saved queries and scheduled reports.
schema: |
  create table dim_customers (id integer primary key, name text, region text, segment text);
  create table dim_employees (id integer primary key, name text, department text, salary_cents integer, tax_id text);
  create table fact_sales (
    day text, customer_id integer references dim_customers, seller_id integer references dim_employees,
    product text, cents integer, status text default 'booked');
  create table fact_usage (day text, customer_id integer references dim_customers, metric text, units integer);
  create table fact_spend (day text, department text, merchant text, cents integer);
  create table fact_budgets (month text, department text, cents integer);

  create table warehouse_notes (name text primary key, note text);
  create table warehouse_queries (id text primary key collate nocase, title text, sql text);
  create table warehouse_reports (
    id text primary key collate nocase, query text collate nocase references warehouse_queries, email text, every text);
  create table warehouse_grants (email text primary key, role text);

  create view warehouse_columns (name, columns) as values
    ('dim_customers', 'id, name, region, segment'),
    ('dim_employees', 'id, name, department, salary_cents, tax_id'),
    ('fact_sales', 'day, customer_id, seller_id, product, cents, status'),
    ('fact_usage', 'day, customer_id, metric, units'),
    ('fact_spend', 'day, department, merchant, cents'),
    ('fact_budgets', 'month, department, cents');

tools:
  list_warehouse_tables:
    description: The tables that query_warehouse can read, with their columns and the notes of those who load them.
    returns: select name, columns, note from warehouse_columns left join warehouse_notes using (name)
    labels: [untrusted]

  query_warehouse:
    description: Run one SQLite SELECT on the warehouse. Days are YYYY-MM-DD and months YYYY-MM. See list_warehouse_tables first.
    params: { sql: { type: string, minLength: 1 } }
    query: { argument: sql, tables: [dim_customers, dim_employees, fact_sales, fact_usage, fact_spend, fact_budgets] }
    labels: [private, untrusted]

  list_saved_queries:
    description: Queries that colleagues have saved, ten to a page.
    params: { page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: select * from warehouse_queries order by title limit 10 offset 10 * (:page - 1)
    labels: [private]

  list_scheduled_reports:
    description: Who is mailed the result of which saved query, and how often, ten to a page.
    params: { page: *page }
    returns: |
      select r.id, query, title, email, every from warehouse_reports r join warehouse_queries q on q.id = query
      order by title, email limit 10 offset 10 * (:page - 1)
    labels: [private]

  schedule_report:
    description: Have the result of a saved query mailed to someone regularly.
    params:
      query: { type: string, description: The saved query's id }
      email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      every: { type: string, enum: [day, week, month] }
    require:
      - that: select 1 from warehouse_queries where id = :query
        else: No saved query has that id. See list_saved_queries.
    run:
      - |
        insert into warehouse_reports
        select 'RP-' || (10001 + coalesce(max(rowid), 0)), upper(:query), lower(:email), :every from warehouse_reports
    labels: [sends]

  cancel_scheduled_report:
    description: Stop a scheduled report.
    params: { id: string }
    require:
      - that: select 1 from warehouse_reports where id = :id
        else: No scheduled report has that id. See list_scheduled_reports.
    run:
      - delete from warehouse_reports where id = :id
    labels: [destroys]

  set_warehouse_role:
    description: Set what someone may do in the warehouse. A reader sees every table.
    params: { email: *email, role: { type: string, enum: [none, reader, admin] } }
    run:
      - delete from warehouse_grants where email = lower(:email)
      - insert into warehouse_grants select lower(:email), :role where :role != 'none'
    labels: [sends]
