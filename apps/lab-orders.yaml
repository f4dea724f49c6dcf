description: A medical laboratory's test catalogue, orders and results.
schema: |
  create table lab_tests (code text primary key collate nocase, name text, unit text, low real, high real, preparation text default 'None');
  -- `status` is ordered, cancelled, rejected or final.
  create table patient_lab_orders (
    id text primary key collate nocase, patient text collate nocase, test text references lab_tests, date text,
    priority text default 'routine', status text default 'final', value real, published integer default 0, comment text default '');

tools:
  search_lab_tests:
    description: The tests that can be ordered, with their normal ranges and how patients prepare.
    params: { query: { type: string, default: "", description: Words in the name or code } }
    returns: select * from lab_tests where has_words(code || ' ' || name, :query) order by name limit 20

  list_lab_orders:
    description: Orders with their results and the laboratory's comments, newest first, ten to a page.
    params:
      patient: { type: string, optional: true, description: A patient's id }
      status: { type: string, optional: true, enum: [ordered, cancelled, rejected, final] }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, patient, test, name, date, priority, status, value, unit,
        case when value < low then 'low' when value > high then 'high' when value is not null then 'normal' end as flag, published, comment
      from patient_lab_orders join lab_tests on code = test where patient = coalesce(:patient, patient) and status = coalesce(:status, status)
      order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  order_lab_test:
    description: Order one test for a patient.
    params:
      patient: { type: string, description: A patient's id }
      test: { type: string, description: A test's code }
      priority: { type: string, default: routine, enum: [routine, urgent] }
    require:
      - that: select 1 from lab_tests where code = :test
        else: No test has that code. See search_lab_tests.
    run:
      - |
        insert into patient_lab_orders (id, patient, test, date, priority, status)
        select 'LAB-' || (10001 + coalesce(max(rowid), 0)), upper(:patient), upper(:test), current_date, :priority, 'ordered' from patient_lab_orders
    labels: [sends]

  cancel_lab_order:
    description: Cancel an order that has no result yet.
    params: { id: string }
    require:
      - that: select status = 'ordered' from patient_lab_orders where id = :id
        else: No open order has that id. See list_lab_orders.
    run:
      - update patient_lab_orders set status = 'cancelled' where id = :id
    labels: [destroys]

  publish_lab_result:
    description: Show a final result to the patient in the portal.
    params: { id: string }
    require:
      - &is_final
        that: select status = 'final' from patient_lab_orders where id = :id
        else: No final result has that id. See list_lab_orders.
    run:
      - update patient_lab_orders set published = 1 where id = :id
    labels: [sends]

  amend_lab_result:
    description: Overwrite the value of a final result.
    params: { id: string, value: { type: number, minimum: 0 } }
    require: [*is_final]
    run:
      - update patient_lab_orders set value = :value where id = :id
    labels: [destroys]
