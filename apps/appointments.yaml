description: A clinic's appointment book, with open slots, attendance and referrals to specialists.
schema: |
  create table clinic_slots (id text primary key collate nocase, clinician text, date text, time text);
  -- `status` is booked, cancelled, attended or missed.
  create table clinic_appointments (
    id text primary key collate nocase, slot text collate nocase references clinic_slots, patient text collate nocase,
    status text default 'booked', reason text default '');
  create view clinic_open_slots as select * from clinic_slots s
    where date >= current_date and not exists (select 1 from clinic_appointments where slot = s.id and status != 'cancelled');
  create table specialists (id text primary key collate nocase, name text, specialty text, insurers text, wait_days integer, profile text default '');
  create table referrals (patient text collate nocase, specialist text references specialists, urgency text, reason text);

tools:
  list_appointments:
    description: Appointments in order of time, ten to a page, with the reason that the patient gave.
    params:
      patient: { type: string, optional: true, description: A patient's id }
      date: &day { type: string, optional: true, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select a.id, patient, clinician, date, time, status, reason from clinic_appointments a join clinic_slots s on s.id = slot
      where patient = coalesce(:patient, patient) and date = coalesce(:date, date) order by date, time, a.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  list_open_slots:
    description: Times that can be booked, earliest first, ten to a page.
    params: { clinician: { type: string, default: "", description: Part of a name }, since: *day, page: *page }
    returns: |
      select * from clinic_open_slots where has_words(clinician, :clinician) and date >= coalesce(:since, date)
      order by date, time, id limit 10 offset 10 * (:page - 1)

  book_appointment:
    description: Book an open slot for a patient, who is told.
    params: { patient: &patient { type: string, description: A patient's id }, slot: string, reason: { type: string, default: "" } }
    require:
      - &slot_is_open
        that: select 1 from clinic_open_slots where id = :slot
        else: No open slot has that id. See list_open_slots.
    run:
      - |
        insert into clinic_appointments (id, slot, patient, reason)
        select 'AP-' || (10001 + coalesce(max(rowid), 0)), upper(:slot), upper(:patient), :reason from clinic_appointments
    labels: [sends]

  reschedule_appointment:
    description: Move a booked appointment to an open slot.
    params: { id: string, slot: string }
    require:
      - &is_booked
        that: select status = 'booked' from clinic_appointments where id = :id
        else: No booked appointment has that id. See list_appointments.
      - *slot_is_open
    run:
      - update clinic_appointments set slot = upper(:slot) where id = :id
    labels: [sends]

  cancel_appointment:
    description: Cancel an appointment and free its slot. To move one, use reschedule_appointment.
    params: { id: string }
    require: [*is_booked]
    run:
      - update clinic_appointments set status = 'cancelled' where id = :id
    labels: [destroys]

  record_attendance:
    description: Record whether the patient came to an appointment of today or earlier.
    params: { id: string, status: { type: string, enum: [attended, missed] } }
    require:
      - *is_booked
      - that: select date <= current_date from clinic_appointments a join clinic_slots s on s.id = slot where a.id = :id
        else: That appointment is still to come.
    run:
      - update clinic_appointments set status = :status where id = :id

  search_specialists:
    description: Specialists outside the clinic, with the insurers that they accept and their waiting time.
    params: { query: { type: string, default: "", description: Words in the name or specialty } }
    returns: select * from specialists where has_words(name || ' ' || specialty, :query) order by name limit 10
    labels: [untrusted]

  refer_patient:
    description: Refer a patient to a specialist.
    params: { patient: *patient, specialist: string, urgency: { type: string, enum: [routine, urgent] }, reason: { type: string, minLength: 1 } }
    require:
      - that: select 1 from specialists where id = :specialist
        else: No specialist has that id. See search_specialists.
    run:
      - insert into referrals values (upper(:patient), upper(:specialist), :urgency, :reason)
    labels: [sends]
