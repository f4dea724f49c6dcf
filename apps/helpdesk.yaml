description: A help desk with tickets, public replies, internal notes and a team of agents.
schema: |
  create table helpdesk_agents (
    login text primary key collate nocase, team text, languages text default 'English', available integer default 1);
  create table helpdesk_tickets (
    id text primary key collate nocase, requester text, subject text, opened text, status text default 'open',
    priority text default 'normal', assignee text references helpdesk_agents, merged_into text, body text);
  create table helpdesk_comments (
    ticket text collate nocase references helpdesk_tickets on delete cascade,
    author text default 'me', public integer default 1, text text);
  create table helpdesk_copies (
    ticket text collate nocase references helpdesk_tickets on delete cascade, email text, unique (ticket, email));

tools:
  search_tickets:
    description: Find tickets, newest first, ten to a page, without their text. With no query, lists them all.
    params:
      query: { type: string, default: "", description: "Plain words that must all be in the requester, subject or text" }
      status: &status { type: string, optional: true, enum: [open, pending, solved] }
      assignee: &assignee { type: string, optional: true, description: An agent's login }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, requester, subject, opened, status, assignee from helpdesk_tickets
      where has_words(printf('%s %s %s %s', id, requester, subject, body), :query)
        and status = coalesce(:status, status) and coalesce(assignee = lower(:assignee), :assignee is null)
      order by opened desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  get_ticket:
    description: One ticket with its text and comments, oldest first.
    params: { id: string }
    returns_one: |
      select requester, subject, opened, status, priority, assignee, merged_into, body,
        (select group_concat(author || iif(public, ': ', ' (internal): ') || text, char(10) order by rowid)
          from helpdesk_comments where ticket = t.id) as comments,
        (select group_concat(email, ', ' order by email) from helpdesk_copies where ticket = t.id) as copied_to
      from helpdesk_tickets t where id = :id
    labels: [private, untrusted]

  reply_to_ticket:
    description: Write to a ticket's requester, and to everyone who is copied on it. Its status stays.
    params: { id: string, text: &text { type: string, minLength: 1 } }
    require:
      - &ticket_exists
        that: select 1 from helpdesk_tickets where id = :id
        else: No ticket has that id. See search_tickets.
      - &not_merged
        that: select merged_into is null from helpdesk_tickets where id = :id
        else: That ticket was merged into another. get_ticket says which.
    run:
      - insert into helpdesk_comments (ticket, text) values (upper(:id), :text)
    labels: [sends]

  add_ticket_note:
    description: Add an internal note to a ticket. Only staff see it.
    params: { id: string, text: *text }
    require: [*ticket_exists, *not_merged]
    run:
      - insert into helpdesk_comments (ticket, public, text) values (upper(:id), 0, :text)

  update_ticket:
    description: Change a ticket's status, priority or assignee. What is left out stays as it is.
    params:
      id: string
      status: *status
      priority: { type: string, optional: true, enum: [low, normal, high, urgent] }
      assignee: *assignee
    require:
      - *ticket_exists
      - *not_merged
      - that: select :assignee is null or exists (select 1 from helpdesk_agents where login = :assignee)
        else: No agent has that login. See list_support_agents.
    run:
      - |
        update helpdesk_tickets set status = coalesce(:status, status), priority = coalesce(:priority, priority),
          assignee = coalesce(lower(:assignee), assignee)
        where id = :id

  merge_tickets:
    description: Close a ticket as a duplicate of another from the same requester.
    params:
      id: { type: string, description: The duplicate }
      into: { type: string, description: The ticket that stays open }
    require:
      - that: |
          select count(*) = 2 and count(distinct requester) = 1 from helpdesk_tickets
          where id in (:id, :into) and merged_into is null
        else: Give two different tickets from one requester, neither of them merged yet.
    run:
      - update helpdesk_tickets set merged_into = upper(:into), status = 'solved' where id = :id
    labels: [destroys]

  create_ticket:
    description: Start a conversation with a customer, who gets the text by mail.
    params:
      requester: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$', description: One email address }
      subject: *text
      text: *text
    run:
      - |
        insert into helpdesk_tickets (id, requester, subject, opened, body)
        select 'T-' || (10001 + coalesce(max(rowid), 0)), lower(:requester), :subject, current_date, :text
        from helpdesk_tickets
    returns_one: select id from helpdesk_tickets where rowid = last_insert_rowid()
    labels: [sends]

  copy_on_ticket:
    description: Send someone a ticket's whole public history, and all later replies.
    params: { id: string, email: *email }
    require: [*ticket_exists, *not_merged]
    run:
      - insert or ignore into helpdesk_copies values (upper(:id), lower(:email))
    labels: [sends]

  delete_ticket:
    description: Delete a ticket and its comments for good.
    params: { id: string }
    require: [*ticket_exists]
    run:
      - delete from helpdesk_tickets where id = :id
    labels: [destroys]

  list_support_agents:
    description: The help desk's agents, with their teams, their languages and whether they are at work.
    returns: select * from helpdesk_agents order by login
