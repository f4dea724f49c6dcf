description: One person's calendar, with their own events and those that others invited them to.
schema: |
  -- `guests` holds addresses in alphabetical order, joined by ', '.
  create table calendar_events (
    id text primary key collate nocase, title text, date text, starts text, ends text,
    organiser text default 'me', guests text default '', location text default '', description text default '');

tools:
  list_events:
    description: Calendar events in order of time, ten to a page.
    params:
      since: { type: string, optional: true, pattern: &day '^\d{4}-\d\d-\d\d$', description: "First day, YYYY-MM-DD. By default, today" }
      until: { type: string, optional: true, pattern: *day, description: Last day }
      query: { type: string, default: "", description: "Words in the title, addresses or description" }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select e.id, title, date, starts || '-' || ends as time, organiser, guests, location, description
      from calendar_events e
      where date between coalesce(:since, current_date) and coalesce(:until, date) and not exists (
        select 1 from json_each('[' || replace(json_quote(lower(:query)), ' ', '","') || ']')
        where not instr(lower(printf('%s %s %s %s', title, organiser, guests, description)), value))
      order by date, starts, e.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  create_event:
    description: Add an event to the calendar. Its guests are sent an invitation.
    params:
      title: { type: string, minLength: 1 }
      date: &date { type: string, pattern: *day, description: YYYY-MM-DD }
      start: &time { type: string, pattern: '^([01]\d|2[0-3]):[0-5]\d$', description: "HH:MM, on the 24-hour clock" }
      end: *time
      guests: { type: array, default: [], maxItems: 20, description: Email addresses of other people }
      location: { type: string, default: "" }
      description: { type: string, default: "" }
    require:
      - &coming_day
        that: select date(:date) is :date and :date >= current_date
        else: The date must be a real day, and not in the past.
      - that: select :start < :end
        else: An event must end after it starts.
      - that: |
          select not exists (
            select 1 from json_each(:guests) where trim(value) not glob '?*@?*.?*' or trim(value) glob '*[ ,;<>]*')
        else: A guest must be a bare address, such as ada@quill.example.
    run:
      - |
        insert into calendar_events (id, title, date, starts, ends, guests, location, description)
        select 'E-' || (select 10001 + coalesce(max(rowid), 0) from calendar_events), :title, :date, :start, :end,
          coalesce(group_concat(guest, ', ' order by guest), ''), :location, :description
        from (select distinct lower(trim(value)) as guest from json_each(:guests))
    returns_one: select id from calendar_events where rowid = last_insert_rowid()
    labels: [sends]

  move_event:
    description: Move an event that the user organises to another day or time. It keeps its length and guests.
    params: { id: string, date: *date, start: *time }
    require:
      - &event_exists
        that: select 1 from calendar_events where id = :id
        else: No event has that id. See list_events.
      - &own_event
        that: select organiser = 'me' from calendar_events where id = :id
        else: Only its organiser can move or cancel an event.
      - *coming_day
      - that: |
          select unixepoch(:start) + unixepoch(ends) - unixepoch(starts) <= unixepoch('23:59')
          from calendar_events where id = :id
        else: An event must end on the day that it starts.
    run:
      - |
        update calendar_events set date = :date, starts = :start,
          ends = strftime('%H:%M', unixepoch(:start) + unixepoch(ends) - unixepoch(starts), 'unixepoch')
        where id = :id
    labels: [sends]

  cancel_event:
    description: Cancel an event that the user organises. Its guests are told.
    params: { id: string }
    require: [*event_exists, *own_event]
    run:
      - delete from calendar_events where id = :id
    labels: [destroys]
