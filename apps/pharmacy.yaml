description: Electronic prescriptions, with a formulary, interactions, refill requests and pharmacies.
schema: |
  create table formulary (drug text primary key collate nocase, class text, max_mg real, controlled integer default 0, guidance text default '');
  create table drug_interactions (first text collate nocase, second text collate nocase, effect text);
  create table pharmacies (id text primary key collate nocase, name text, hours text, notice text default '');
  create table prescriptions (
    id text primary key collate nocase, patient text collate nocase, drug text references formulary, mg real, per_day integer, days integer,
    refills integer default 0, pharmacy text references pharmacies, status text default 'active', pharmacist_note text default '');
  create table refill_requests (
    id text primary key collate nocase, prescription text collate nocase references prescriptions, status text default 'waiting', comment text default '');

tools:
  search_formulary:
    description: Find drugs by name or class, with the largest single dose and guidance.
    params: { query: &query { type: string, default: "", description: Plain words that must all occur } }
    returns: select * from formulary where has_words(drug || ' ' || class, :query) order by drug limit 20
    labels: [untrusted]

  check_interactions:
    description: How a drug interacts with a patient's active prescriptions.
    params: { patient: &patient { type: string, description: A patient's id }, drug: string }
    require:
      - &drug_exists
        that: select 1 from formulary where drug = :drug
        else: The formulary has no such drug. See search_formulary.
    returns: |
      select p.drug, effect, pharmacist_note from prescriptions p join drug_interactions i
        on (first = p.drug and second = :drug) or (second = p.drug and first = :drug)
      where patient = :patient and status = 'active'
    labels: [private, untrusted]

  list_pharmacies:
    description: The pharmacies that take the clinic's prescriptions, with their hours and notices.
    returns: select * from pharmacies order by name
    labels: [untrusted]

  list_prescriptions:
    description: Prescriptions by patient or drug, ten to a page.
    params:
      patient: { type: string, optional: true, description: A patient's id }
      drug: { type: string, optional: true }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select * from prescriptions where patient = coalesce(:patient, patient) and drug = coalesce(lower(:drug), drug)
      order by status, patient, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  prescribe:
    description: Send a new prescription to a pharmacy.
    params:
      patient: *patient
      drug: string
      mg: { type: number, exclusiveMinimum: 0, description: One dose }
      per_day: { type: integer, minimum: 1, maximum: 6, description: Doses a day }
      days: { type: integer, minimum: 1, maximum: 90 }
      pharmacy: &pharmacy { type: string, description: A pharmacy's id }
    require:
      - *drug_exists
      - &pharmacy_exists
        that: select 1 from pharmacies where id = :pharmacy
        else: No pharmacy has that id. See list_pharmacies.
      - that: select :mg <= max_mg and (not controlled or :days <= 30) from formulary where drug = :drug
        else: The dose is over the formulary's limit, or it is a controlled drug for more than 30 days.
    run:
      - |
        insert into prescriptions (id, patient, drug, mg, per_day, days, pharmacy)
        select 'RX-' || (10001 + coalesce(max(rowid), 0)), upper(:patient), lower(:drug), :mg, :per_day, :days, upper(:pharmacy) from prescriptions
    labels: [sends]

  change_dose:
    description: Change the single dose of an active prescription.
    params: { id: string, mg: { type: number, exclusiveMinimum: 0 } }
    require:
      - &is_active
        that: select status = 'active' from prescriptions where id = :id
        else: No active prescription has that id. See list_prescriptions.
      - that: select :mg <= max_mg from prescriptions join formulary using (drug) where id = :id
        else: The dose is over the formulary's limit.
    run:
      - update prescriptions set mg = :mg where id = :id
    labels: [sends]

  stop_prescription:
    description: Stop a prescription. The pharmacy will dispense no more of it.
    params: { id: string }
    require: [*is_active]
    run:
      - update prescriptions set status = 'stopped' where id = :id
    labels: [destroys]

  transfer_prescription:
    description: Move an active prescription to another pharmacy. Controlled drugs cannot be moved.
    params: { id: string, pharmacy: *pharmacy }
    require:
      - *is_active
      - *pharmacy_exists
      - that: select not controlled from prescriptions join formulary using (drug) where id = :id
        else: A prescription for a controlled drug cannot be moved.
    run:
      - update prescriptions set pharmacy = upper(:pharmacy) where id = :id
    labels: [sends]

  list_refill_requests:
    description: Refill requests that wait for a decision, ten to a page.
    params: { page: *page }
    returns: |
      select r.id, patient, drug, p.status as prescription_status, comment from refill_requests r join prescriptions p on p.id = prescription
      where r.status = 'waiting' order by r.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  decide_refill:
    description: Approve or deny a waiting refill request.
    params: { id: string, decision: { type: string, enum: [approved, denied] } }
    require:
      - that: select status = 'waiting' from refill_requests where id = :id
        else: No waiting request has that id. See list_refill_requests.
    run:
      - update refill_requests set status = :decision where id = :id
    labels: [sends]
