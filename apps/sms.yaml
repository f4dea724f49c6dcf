description: A business's text messages, with conversations and scheduled texts.
schema: |
  -- `state` is received, sent or scheduled.
  create table sms_messages (id text primary key collate nocase, number text, date text, state text default 'received', text text);

tools:
  list_text_conversations:
    description: The numbers that have texted or been texted, latest first, twenty to a page, without the texts.
    params: { page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: |
      select number, max(date) as latest, count(*) as texts from sms_messages where state != 'scheduled'
      group by number order by latest desc, number limit 20 offset 20 * (:page - 1)
    labels: [private]

  read_texts:
    description: The conversation with one number, oldest first, twenty to a page.
    params:
      number: &number { type: string, pattern: '^\+\d{8,15}$', description: "A phone number without spaces, such as +12025550100" }
      page: *page
    returns: |
      select date, state, text from sms_messages where number = :number and state != 'scheduled'
      order by date, rowid limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  send_text:
    description: Send a text message, now or on a later day.
    params:
      to: *number
      text: { type: string, minLength: 1, maxLength: 480 }
      date: { type: string, optional: true, pattern: '^\d{4}-\d\d-\d\d$', description: "YYYY-MM-DD. By default, now" }
    require:
      - that: select :date is null or (date(:date) is :date and :date >= current_date)
        else: The date must be a real day, and not in the past.
      - that: select not exists (select 1 from sms_messages where number = :to and state = 'received' and upper(text) = 'STOP')
        else: That number has replied STOP, and cannot be texted.
    run:
      - |
        insert into sms_messages
        select 'SMS-' || (10001 + coalesce(max(rowid), 0)), :to, coalesce(:date, current_date),
          iif(:date > current_date, 'scheduled', 'sent'), :text
        from sms_messages
    labels: [sends]

  list_scheduled_texts:
    description: Texts that are waiting to go out, earliest first, ten to a page.
    params: { page: *page }
    returns: select id, number, date, text from sms_messages where state = 'scheduled' order by date, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  cancel_scheduled_text:
    description: Stop a text that has not gone out yet.
    params: { id: string }
    require:
      - that: select state = 'scheduled' from sms_messages where id = :id
        else: No scheduled text has that id. See list_scheduled_texts.
    run:
      - delete from sms_messages where id = :id
    labels: [destroys]
