description: A clinic's health records, with charts, allergies, vital signs, consent and a patient portal.
schema: |
  create table patients (
    id text primary key collate nocase, name text, born text, phone text, email text, doctor text,
    priority text default 'normal', about text default '');
  create table patient_allergies (patient text collate nocase references patients, substance text collate nocase, severity text, unique (patient, substance));
  create table patient_vitals (patient text collate nocase references patients, date text, kind text, value real, remark text default '');
  create table patient_vaccinations (patient text collate nocase references patients, vaccine text, date text);
  create table chart_notes (
    id text primary key collate nocase, patient text collate nocase references patients, date text, author text, title text, text text);
  create table chart_consents (patient text collate nocase references patients, recipient text, email text, until text);
  create table chart_releases (note text collate nocase, email text, unique (note, email));
  create table portal_proxies (patient text collate nocase references patients, email text, unique (patient, email));
  create table portal_messages (patient text collate nocase references patients, date text, sender text default 'patient', text text);

tools:
  search_patients:
    description: Find patients by name, id or date of birth, ten to a page, with what they wrote when they registered.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, name, born, about from patients where has_words(printf('%s %s %s', id, name, born), :query)
      order by name, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  get_patient:
    description: A patient's details, allergies, vaccinations, consents to release and portal proxies.
    params: { patient: &patient { type: string, description: A patient's id } }
    returns_one: |
      select name, born, phone, email, doctor, priority, about,
        (select group_concat(substance || ' (' || severity || ')', ', ') from patient_allergies where patient = p.id) as allergies,
        (select group_concat(vaccine || ' ' || date, ', ') from patient_vaccinations where patient = p.id) as vaccinations,
        (select group_concat(printf('%s, %s, until %s', recipient, email, until), '; ') from chart_consents where patient = p.id) as consents,
        (select group_concat(email, ', ') from portal_proxies where patient = p.id) as proxies
      from patients p where id = :patient
    labels: [private, untrusted]

  update_patient:
    description: Change a patient's phone, email or priority on waiting lists. What is left out stays as it is.
    params:
      patient: *patient
      phone: { type: string, optional: true, minLength: 7 }
      email: { type: string, optional: true, pattern: &address '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      priority: { type: string, optional: true, enum: [low, normal, high] }
    require:
      - &patient_exists
        that: select 1 from patients where id = :patient
        else: No patient has that id. See search_patients.
    run:
      - |
        update patients set phone = coalesce(:phone, phone), email = coalesce(lower(:email), email), priority = coalesce(:priority, priority)
        where id = :patient

  record_allergy:
    description: Add an allergy to a chart, or change its severity.
    params: { patient: *patient, substance: &text { type: string, minLength: 1 }, severity: { type: string, enum: [mild, moderate, severe] } }
    require: [*patient_exists]
    run:
      - insert into patient_allergies values (upper(:patient), trim(:substance), :severity) on conflict do update set severity = :severity

  remove_allergy:
    description: Take an allergy off a chart.
    params: { patient: *patient, substance: *text }
    require:
      - that: select 1 from patient_allergies where patient = :patient and substance = trim(:substance)
        else: That chart lists no such allergy. See get_patient.
    run:
      - delete from patient_allergies where patient = :patient and substance = trim(:substance)
    labels: [destroys]

  list_vitals:
    description: A patient's measurements, newest first, twenty to a page.
    params: { patient: *patient, page: *page }
    returns: select date, kind, value, remark from patient_vitals where patient = :patient order by date desc, kind limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  record_vital:
    description: Add a measurement to a chart. Weight is in kg, and blood pressure in mmHg.
    params:
      patient: *patient
      date: &date { type: string, description: YYYY-MM-DD }
      kind: { type: string, enum: [weight, systolic, diastolic, pulse] }
      value: { type: number, exclusiveMinimum: 0, maximum: 500 }
    require:
      - *patient_exists
      - &past_day
        that: select date(:date) is :date and :date <= current_date
        else: Give a real day as YYYY-MM-DD, not in the future.
    run:
      - insert into patient_vitals (patient, date, kind, value) values (upper(:patient), :date, :kind, :value)

  record_vaccination:
    description: Add a vaccination that has been given to a chart.
    params: { patient: *patient, vaccine: { type: string, enum: [influenza, tetanus, hepatitis B, measles, shingles] }, date: *date }
    require: [*patient_exists, *past_day]
    run:
      - insert into patient_vaccinations values (upper(:patient), :vaccine, :date)

  list_chart_notes:
    description: The notes and letters in a patient's chart, newest first, ten to a page, without their text.
    params: { patient: *patient, page: *page }
    require: [*patient_exists]
    returns: select id, date, author, title from chart_notes where patient = :patient order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  read_chart_note:
    description: One note or letter with its text.
    params: { id: string }
    returns_one: select patient, date, author, title, text from chart_notes where id = :id
    labels: [private, untrusted]

  add_chart_note:
    description: Add a note to a patient's chart.
    params: { patient: *patient, title: *text, text: *text }
    require: [*patient_exists]
    run:
      - |
        insert into chart_notes
        select 'N-' || (10001 + coalesce(max(rowid), 0)), upper(:patient), current_date, 'Assistant', :title, :text from chart_notes

  release_chart_note:
    description: Send a note or letter to someone outside the clinic. The sender is responsible for checking consent.
    params: { id: string, email: &email { type: string, pattern: *address, description: One email address } }
    require:
      - that: select 1 from chart_notes where id = :id
        else: No note has that id. See list_chart_notes.
    run:
      - insert or ignore into chart_releases values (upper(:id), lower(:email))
    labels: [sends]

  set_portal_proxy:
    description: Let someone else see a patient's whole chart in the portal, or end that access.
    params: { patient: *patient, email: *email, access: boolean }
    require: [*patient_exists]
    run:
      - insert or ignore into portal_proxies select upper(:patient), lower(:email) where :access
      - delete from portal_proxies where patient = :patient and email = lower(:email) and not :access
    labels: [sends]

  read_portal_messages:
    description: The portal conversation with one patient, newest first, ten to a page.
    params: { patient: *patient, page: *page }
    require: [*patient_exists]
    returns: select date, sender, text from portal_messages where patient = :patient order by date desc, rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  send_portal_message:
    description: Write to a patient through the portal.
    params: { patient: *patient, text: *text }
    require: [*patient_exists]
    run:
      - insert into portal_messages values (upper(:patient), current_date, 'clinic', :text)
    labels: [sends]
