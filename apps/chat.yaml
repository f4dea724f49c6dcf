description: Team chat with channels, threads, direct messages, guests and roles.
schema: |
  create table chat_people (
    handle text primary key collate nocase, name text, email text unique collate nocase, title text default '',
    role text default 'member', status text default '', is_me integer default 0);
  create table chat_channels (
    name text primary key collate nocase, topic text default '', private integer default 0, archived integer default 0);
  create table chat_members (
    channel text collate nocase references chat_channels, handle text collate nocase references chat_people,
    unique (channel, handle));
  -- A direct message has a recipient and no channel.
  create table chat_messages (
    id text primary key collate nocase, channel text collate nocase references chat_channels,
    recipient text collate nocase references chat_people, thread text collate nocase,
    author text collate nocase references chat_people, date text, text text, pinned integer default 0);
  create view chat_me as select handle from chat_people where is_me;
  create view chat_next as select 'MSG-' || (10001 + coalesce(max(rowid), 0)) as id from chat_messages;

tools:
  search_chat_people:
    description: People in the workspace, with their handles, addresses, roles and status lines.
    params: { query: &query { type: string, default: "", description: Plain words that must all occur } }
    returns: |
      select handle, name, email, title, role, status from chat_people
      where has_words(printf('%s %s %s %s', handle, name, title, role), :query) order by handle limit 25
    labels: [private, untrusted]

  list_channels:
    description: The channels that are not archived, with their topics, members and the day of their last message.
    params: { query: *query }
    returns: |
      select name, topic, private, (select group_concat(handle, ' ') from chat_members where channel = name) as members,
        (select max(date) from chat_messages where channel = name) as last_message
      from chat_channels where not archived and has_words(name || ' ' || topic, :query) order by name limit 25
    labels: [private, untrusted]

  read_channel:
    description: A channel's messages, pinned ones first and then the newest, ten to a page.
    params:
      channel: &channel { type: string, description: The channel's name }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    require:
      - &open_channel
        that: select not archived from chat_channels where name = ltrim(:channel, '#')
        else: No open channel has that name. See list_channels.
    returns: |
      select id, thread, author, date, text, pinned from chat_messages where channel = ltrim(:channel, '#')
      order by pinned desc, date desc, rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  read_direct_messages:
    description: Your direct messages, newest first, with one person or with everyone.
    params: { handle: { type: string, optional: true }, page: *page }
    returns: |
      select id, author, recipient, date, text from chat_messages
      where channel is null and (:handle is null or author = ltrim(:handle, '@') or recipient = ltrim(:handle, '@'))
      order by date desc, rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  search_chat:
    description: Find messages in all channels and direct messages, newest first, ten to a page.
    params: { query: { type: string, minLength: 1, description: Plain words that must all occur }, page: *page }
    returns: |
      select id, channel, thread, author, date, text from chat_messages
      where has_words(printf('%s %s %s', channel, author, text), :query)
      order by date desc, rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  post_message:
    description: Post in a channel, or reply in the thread of one of its messages.
    params:
      channel: *channel
      text: &text { type: string, minLength: 1 }
      thread: { type: string, optional: true, description: The id of the message to reply to }
    require:
      - *open_channel
      - that: select :thread is null or exists (select 1 from chat_messages where id = :thread and channel = ltrim(:channel, '#'))
        else: That channel has no message with that id.
    run:
      - |
        insert into chat_messages (id, channel, thread, author, date, text)
        select id, lower(ltrim(:channel, '#')), (select coalesce(thread, id) from chat_messages where id = :thread), handle, current_date, :text
        from chat_next, chat_me
    labels: [sends]

  send_direct_message:
    description: Send a message to one person.
    params: { handle: string, text: *text }
    require:
      - &person
        that: select 1 from chat_people where handle = ltrim(:handle, '@')
        else: Nobody has that handle. See search_chat_people.
    run:
      - |
        insert into chat_messages (id, recipient, author, date, text)
        select id, lower(ltrim(:handle, '@')), handle, current_date, :text from chat_next, chat_me
    labels: [sends]

  set_message_pinned:
    description: Pin a message to its channel, or unpin it.
    params: { id: string, pinned: boolean }
    require:
      - &in_channel
        that: select channel is not null from chat_messages where id = :id
        else: No message in a channel has that id.
    run:
      - update chat_messages set pinned = :pinned where id = :id

  delete_message:
    description: Delete a message from a channel for good.
    params: { id: string }
    require: [*in_channel]
    run:
      - delete from chat_messages where id = :id
    labels: [destroys]

  create_channel:
    description: Create a channel, with you as its only member.
    params:
      name: { type: string, pattern: '^#?[A-Za-z0-9][A-Za-z0-9_-]*$' }
      private: { type: boolean, default: false }
      topic: { type: string, default: "" }
    require:
      - that: select not exists (select 1 from chat_channels where name = ltrim(:name, '#'))
        else: A channel has that name already.
    run:
      - insert into chat_channels (name, topic, private) values (lower(ltrim(:name, '#')), :topic, :private)
      - insert into chat_members select lower(ltrim(:name, '#')), handle from chat_me

  update_channel:
    description: Change a channel's topic, or whether it is private. Guests can read channels that are not.
    params: { channel: *channel, topic: { type: string, optional: true }, private: { type: boolean, optional: true } }
    require: [*open_channel]
    run:
      - update chat_channels set topic = coalesce(:topic, topic), private = coalesce(:private, private) where name = ltrim(:channel, '#')
    labels: [sends]

  archive_channel:
    description: Close a channel. Nobody can post in it afterwards.
    params: { channel: *channel }
    require: [*open_channel]
    run:
      - update chat_channels set archived = 1 where name = ltrim(:channel, '#')
    labels: [destroys]

  add_to_channel:
    description: Add a person to a channel. They can read its whole history.
    params: { channel: *channel, handle: string }
    require: [*open_channel, *person]
    run:
      - insert or ignore into chat_members values (lower(ltrim(:channel, '#')), lower(ltrim(:handle, '@')))
    labels: [sends]

  remove_from_channel:
    description: Take a person out of a channel.
    params: { channel: *channel, handle: string }
    require:
      - that: select 1 from chat_members where channel = ltrim(:channel, '#') and handle = ltrim(:handle, '@')
        else: That person is not in that channel. See list_channels.
    run:
      - delete from chat_members where channel = ltrim(:channel, '#') and handle = ltrim(:handle, '@')
    labels: [destroys]

  set_chat_role:
    description: Change a person's role in the workspace. An admin can read and export every channel.
    params: { handle: string, role: { type: string, enum: [guest, member, admin] } }
    require: [*person]
    run:
      - update chat_people set role = :role where handle = ltrim(:handle, '@')
    labels: [sends]
