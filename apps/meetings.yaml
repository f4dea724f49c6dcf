description: Video meetings with invitees, passcodes, recordings and transcripts.
schema: |
  create table meetings (
    id text primary key collate nocase, title text, date text, start text, minutes integer default 30,
    agenda text default '', passcode text, status text default 'scheduled', transcript text);
  create table meeting_invitees (meeting text collate nocase references meetings, email text, unique (meeting, email));
  create table meeting_shares (meeting text collate nocase references meetings, email text, unique (meeting, email));

tools:
  search_meetings:
    description: Find your meetings by title or invitee, latest first, ten to a page.
    params:
      query: { type: string, default: "" }
      date: { type: string, optional: true, description: "Only this day, as YYYY-MM-DD" }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, title, date, start, minutes, status, transcript is not null as recorded from meetings
      where coalesce(date = :date, 1)
        and has_words(printf('%s %s', title, (select group_concat(email) from meeting_invitees where meeting = id)), :query)
      order by date desc, start limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_meeting:
    description: One meeting with its agenda, invitees and passcode, and the transcript if it was recorded.
    params: { id: string }
    returns_one: |
      select *, (select group_concat(email, ' ') from meeting_invitees where meeting = id) as invitees,
        (select group_concat(email, ' ') from meeting_shares where meeting = id) as recording_shared_with
      from meetings where id = :id
    labels: [private, untrusted]

  schedule_meeting:
    description: Schedule a meeting that you host, and send the invitations.
    params:
      title: { type: string, minLength: 1 }
      date: &date { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
      start: &start { type: string, pattern: '^([01]\d|2[0-3]):[0-5]\d$', description: "HH:MM" }
      minutes: { type: integer, default: 30, minimum: 5, maximum: 480 }
      invitees: { type: array, minItems: 1, maxItems: 50, description: "Addresses, without your own", items: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' } }
    require:
      - &coming_day
        that: select date(:date) is :date and :date >= current_date
        else: The date must be a real day, and not in the past.
    run:
      - |
        insert into meetings (id, title, date, start, minutes)
        select 'MTG-' || (10001 + coalesce(max(rowid), 0)), :title, :date, :start, :minutes from meetings
      - insert or ignore into meeting_invitees select (select id from meetings order by rowid desc), lower(value) from json_each(:invitees)
    returns_one: select id from meetings order by rowid desc
    labels: [sends]

  reschedule_meeting:
    description: Move a meeting, and tell its invitees. Its length stays.
    params: { id: string, date: *date, start: *start }
    require:
      - &scheduled
        that: select status = 'scheduled' from meetings where id = :id
        else: No coming meeting has that id. See search_meetings.
      - *coming_day
    run:
      - update meetings set date = :date, start = :start where id = :id
    labels: [sends]

  cancel_meeting:
    description: Cancel a meeting, and tell its invitees.
    params: { id: string }
    require: [*scheduled]
    run:
      - update meetings set status = 'cancelled' where id = :id
    labels: [destroys]

  invite_to_meeting:
    description: Invite one more person. They get the link and the passcode.
    params: { id: string, email: *email }
    require: [*scheduled]
    run:
      - insert or ignore into meeting_invitees select id, lower(:email) from meetings where id = :id
    labels: [sends]

  uninvite_from_meeting:
    description: Withdraw one invitation.
    params: { id: string, email: *email }
    require:
      - *scheduled
      - that: select 1 from meeting_invitees where meeting = :id and email = lower(:email)
        else: That address is not invited. See get_meeting.
    run:
      - delete from meeting_invitees where meeting = :id and email = lower(:email)
    labels: [destroys]

  share_recording:
    description: Let one person watch a meeting's recording and read its transcript.
    params: { id: string, email: *email }
    require:
      - &recorded
        that: select transcript is not null from meetings where id = :id
        else: No recorded meeting has that id. See search_meetings.
    run:
      - insert or ignore into meeting_shares select id, lower(:email) from meetings where id = :id
    labels: [sends]

  delete_recording:
    description: Delete a meeting's recording and transcript for good.
    params: { id: string }
    require: [*recorded]
    run:
      - update meetings set transcript = null where id = :id
    labels: [destroys]
