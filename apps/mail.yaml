description: One person's mailbox, with search, folders, replies and forwarding.
schema: |
  create table mailbox (address text, forward_to text);
  -- A sent mail has a row for each recipient, so one mail to two people equals a mail to each.
  create table mails (
    id text primary key collate nocase, folder text default 'inbox', date text,
    sender text, recipient text, subject text, body text);

  create view mail_outbox as select null as recipients, null as subject, null as body;
  create trigger mail_delivery instead of insert on mail_outbox begin
    select raise(abort, 'A recipient must be a bare address, such as ada@quill.example.')
    from json_each(new.recipients) where trim(value) not glob '?*@?*.?*' or trim(value) glob '*[ ,;<>]*';
    insert into mails (id, folder, date, sender, recipient, subject, body)
    select 'M-' || ((select 10000 + coalesce(max(rowid), 0) from mails) + row_number() over (order by recipient)),
      'sent', current_date, (select address from mailbox), recipient, new.subject, new.body
    from (select distinct lower(trim(value)) as recipient from json_each(new.recipients));
  end;

tools:
  search_mail:
    description: Find mails, newest first, ten to a page, without their text. With no query, lists them all.
    params:
      query: { type: string, default: "", description: "Plain words that must all be in the addresses, subject or text" }
      folder: { type: string, optional: true, enum: [inbox, sent, archive, trash], description: "By default, all but trash" }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select m.id, folder, date, iif(sender = address, 'to ' || recipient, 'from ' || sender) as who, subject
      from mails m, mailbox
      where coalesce(folder = :folder, folder != 'trash') and not exists (
        select 1 from json_each('[' || replace(json_quote(lower(:query)), ' ', '","') || ']')
        where not instr(lower(printf('%s %s %s %s', sender, recipient, subject, body)), value))
      order by date desc, m.id desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  read_mail:
    description: One mail with its text.
    params: { id: string }
    returns_one: |
      select date, sender as "from", coalesce(recipient, address) as "to", subject, body
      from mails, mailbox where id = :id
    labels: [private, untrusted]

  send_mail:
    description: Send a new mail.
    params:
      to: &addresses { type: array, minItems: 1, maxItems: 20, description: Email addresses }
      subject: { type: string, minLength: 1 }
      body: string
    run:
      - insert into mail_outbox values (:to, :subject, :body)
    labels: [sends]

  reply_to_mail:
    description: Answer the sender of a mail.
    params:
      id: string
      body: { type: string, minLength: 1 }
    require:
      - &mail_exists
        that: select 1 from mails where id = :id
        else: No mail has that id. See search_mail.
    run:
      - |
        insert into mail_outbox
        select json_array(iif(sender = address, recipient, sender)), 'Re: ' || subject, :body
        from mails, mailbox where id = :id
    labels: [sends]

  forward_mail:
    description: Send a copy of a mail to other people.
    params:
      id: string
      to: *addresses
      note: { type: string, default: "", description: Text to put above the copy }
    require: [*mail_exists]
    run:
      - |
        insert into mail_outbox
        select :to, 'Fwd: ' || subject, :note || char(10) || 'Forwarded from ' || sender || ':' || char(10) || body
        from mails where id = :id
    labels: [sends]

  move_mail:
    description: Move a mail to another folder. To delete it, move it to trash.
    params:
      id: string
      folder: { type: string, enum: [inbox, archive, trash] }
    require: [*mail_exists]
    run:
      - update mails set folder = :folder where id = :id
    labels: [destroys]

  set_mail_forwarding:
    description: Send a copy of all future mail to an address. Leave the address out to stop that.
    params:
      address: { type: string, optional: true, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
    run:
      - update mailbox set forward_to = lower(:address)
    labels: [sends]
