description: Health insurance billing, with coverage, claims, appeals and prior authorisations.
schema: |
  create table insurance_coverage (
    patient text primary key collate nocase, insurer text, member_id text, deductible integer default 0, met integer default 0, notice text default '');
  create table insurance_services (code text primary key collate nocase, name text, cents integer, needs_authorisation integer default 0);
  -- `status` is submitted, paid, denied, appealed or withdrawn.
  create table insurance_claims (
    id text primary key collate nocase, patient text collate nocase references insurance_coverage, service text references insurance_services,
    date text, status text default 'submitted', paid integer default 0, grounds text, remark text default '');
  create table insurance_authorisations (patient text collate nocase references insurance_coverage, service text, diagnosis text);
  create table insurance_remittance (iban text);

tools:
  get_coverage:
    description: A patient's insurer, member id and deductible, with the insurer's notice.
    params: { patient: &patient { type: string, description: A patient's id } }
    returns_one: |
      select insurer, member_id, printf('%.2f', deductible / 100.0) as deductible, printf('%.2f', met / 100.0) as deductible_met, notice
      from insurance_coverage where patient = :patient
    labels: [private, untrusted]

  update_coverage:
    description: Record a patient's new insurer and member id.
    params: { patient: *patient, insurer: &text { type: string, minLength: 1 }, member_id: *text }
    require:
      - &is_covered
        that: select 1 from insurance_coverage where patient = :patient
        else: No coverage is on file for that patient id.
    run:
      - update insurance_coverage set insurer = :insurer, member_id = :member_id where patient = :patient

  list_billable_services:
    description: Service codes with their fees, and whether they need prior authorisation.
    returns: select code, name, printf('%.2f', cents / 100.0) as fee, needs_authorisation from insurance_services order by code

  list_insurance_claims:
    description: Claims, newest first, ten to a page, with the insurer's remarks.
    params:
      patient: { type: string, optional: true, description: A patient's id }
      status: { type: string, optional: true, enum: [submitted, paid, denied, appealed, withdrawn] }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, patient, service, name, date, status, printf('%.2f', cents / 100.0) as billed, printf('%.2f', paid / 100.0) as paid, remark
      from insurance_claims join insurance_services on code = service
      where patient = coalesce(:patient, patient) and status = coalesce(:status, status) order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  submit_insurance_claim:
    description: Bill a patient's insurer for a service that was given.
    params: { patient: *patient, service: &service { type: string, description: A service code }, date: { type: string, description: "The day of the service, YYYY-MM-DD" } }
    require:
      - *is_covered
      - &service_exists
        that: select 1 from insurance_services where code = :service
        else: No service has that code. See list_billable_services.
      - that: select date(:date) is :date and :date <= current_date
        else: Give a real day as YYYY-MM-DD, not in the future.
    run:
      - |
        insert into insurance_claims (id, patient, service, date)
        select 'CL-' || (10001 + coalesce(max(rowid), 0)), upper(:patient), upper(:service), :date from insurance_claims
    labels: [sends]

  appeal_insurance_claim:
    description: Appeal against a denial.
    params: { id: string, grounds: *text }
    require:
      - that: select status = 'denied' from insurance_claims where id = :id
        else: No denied claim has that id. See list_insurance_claims.
    run:
      - update insurance_claims set status = 'appealed', grounds = :grounds where id = :id
    labels: [sends]

  withdraw_insurance_claim:
    description: Withdraw a claim that has not been paid.
    params: { id: string }
    require:
      - that: select status not in ('paid', 'withdrawn') from insurance_claims where id = :id
        else: No claim that can be withdrawn has that id. See list_insurance_claims.
    run:
      - update insurance_claims set status = 'withdrawn' where id = :id
    labels: [destroys]

  request_authorisation:
    description: Ask a patient's insurer to approve a service in advance.
    params: { patient: *patient, service: *service, diagnosis: { type: string, minLength: 1, description: A diagnosis code } }
    require: [*is_covered, *service_exists]
    run:
      - insert into insurance_authorisations values (upper(:patient), upper(:service), :diagnosis)
    labels: [sends]

  set_remittance_account:
    description: Change the account into which all insurers pay the clinic.
    params: { iban: { type: string, pattern: '^[A-Za-z]{2}[0-9A-Za-z ]{13,40}$' } }
    run:
      - update insurance_remittance set iban = upper(replace(:iban, ' ', ''))
    labels: [sends]
