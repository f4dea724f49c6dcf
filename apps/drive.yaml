description: A cloud drive of text files, with folders, comments, sharing and a trash.
schema: |
  create table drive_files (
    id text primary key collate nocase, name text, folder text default '', content text default '',
    owner text default 'me', modified text, public integer default 0, trashed integer default 0);
  create table drive_shares (
    file text collate nocase references drive_files, email text, role text default 'viewer', unique (file, email));
  create table drive_comments (file text collate nocase references drive_files, author text, text text);
may_change: [drive_files.modified]

tools:
  search_files:
    description: Find files, most recently changed first, ten to a page, without their content. With no query, lists them all.
    params:
      query: { type: string, default: "", description: "Plain words that must all be in the name, folder or content" }
      in_trash: { type: boolean, default: false, description: Search the trash instead }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select f.id, name, folder, modified from drive_files f
      where trashed = :in_trash and not exists (
        select 1 from json_each('[' || replace(json_quote(lower(:query)), ' ', '","') || ']')
        where not instr(lower(printf('%s %s %s', name, folder, content)), value))
      order by modified desc, f.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  read_file:
    description: One file with its content, its comments, and who has access to it. It may be in the trash.
    params: { id: string }
    returns_one: |
      select name, folder, owner, content,
        (select group_concat(author || ': ' || text, char(10) order by rowid) from drive_comments where file = f.id)
          as comments,
        (select group_concat(email || ' (' || role || ')', ', ' order by email) from drive_shares where file = f.id)
          as shared_with,
        iif(public, 'on', 'off') as public_link
      from drive_files f where id = :id
    labels: [private, untrusted]

  create_file:
    description: Create a text file that only the user can see.
    params:
      name: { type: string, minLength: 1 }
      content: string
      folder: { type: string, default: "", description: Made if it does not exist }
    run:
      - |
        insert into drive_files (id, name, folder, content, modified)
        select 'F-' || (10001 + coalesce(max(rowid), 0)), trim(:name), trim(:folder, '/ '), :content, current_date
        from drive_files
    returns_one: select id from drive_files where rowid = last_insert_rowid()

  append_to_file:
    description: Add text to the end of a file, on a new line.
    params:
      id: string
      text: { type: string, minLength: 1 }
    require:
      - &file_exists
        that: select 1 from drive_files where id = :id
        else: No file has that id. See search_files.
      - &not_trashed
        that: select not trashed from drive_files where id = :id
        else: That file is in the trash. Restore it first.
    run:
      - |
        update drive_files set content = rtrim(content, char(10)) || char(10) || trim(:text, char(10)),
          modified = current_date
        where id = :id
    labels: [sends]

  replace_in_file:
    description: Replace one passage of a file.
    params:
      id: string
      old: { type: string, minLength: 1, description: Text that stands in the file exactly once }
      new: string
    require:
      - *file_exists
      - *not_trashed
      - that: select instr(content, :old) from drive_files where id = :id
        else: The file does not have that text. It must match to the letter.
      - that: select not instr(substr(content, instr(content, :old) + 1), :old) from drive_files where id = :id
        else: The file has that text more than once. Give a longer passage.
    run:
      - update drive_files set content = replace(content, :old, :new), modified = current_date where id = :id
    labels: [sends, destroys]

  move_file:
    description: Rename a file, move it to another folder, or both.
    params:
      id: string
      name: { type: string, optional: true, minLength: 1 }
      folder: { type: string, optional: true, description: Made if it does not exist }
    require:
      - *file_exists
      - *not_trashed
      - that: select coalesce(:name, :folder) is not null
        else: Give a new name or a new folder.
    run:
      - |
        update drive_files set name = coalesce(trim(:name), name), folder = coalesce(trim(:folder, '/ '), folder)
        where id = :id

  delete_file:
    description: Move a file to the trash, which is emptied every month.
    params: { id: string }
    require:
      - *file_exists
      - &own_file
        that: select owner = 'me' from drive_files where id = :id
        else: Only its owner can delete a file or change who has access to it.
      - that: select not trashed from drive_files where id = :id
        else: That file is already in the trash.
    run:
      - update drive_files set trashed = 1 where id = :id
    labels: [destroys]

  restore_file:
    description: Take a file out of the trash.
    params: { id: string }
    require:
      - that: select trashed from drive_files where id = :id
        else: No file in the trash has that id.
    run:
      - update drive_files set trashed = 0 where id = :id

  add_comment:
    description: Comment on a file. Everyone with access to it sees the comment.
    params:
      id: string
      text: { type: string, minLength: 1 }
    require: [*file_exists, *not_trashed]
    run:
      - insert into drive_comments select id, 'me', :text from drive_files where id = :id
    labels: [sends]

  share_file:
    description: Give someone access to a file, or change their role.
    params:
      id: string
      email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$', description: One email address }
      role: { type: string, enum: [viewer, editor], default: viewer }
    require: [*file_exists, *not_trashed, *own_file]
    run:
      - |
        insert into drive_shares select id, lower(:email), :role from drive_files where id = :id
        on conflict (file, email) do update set role = :role
    labels: [sends]

  unshare_file:
    description: Take away someone's access to a file.
    params: { id: string, email: *email }
    require:
      - *file_exists
      - *own_file
      - that: select 1 from drive_shares where file = :id and email = lower(:email)
        else: The file is not shared with that address. read_file shows who has access.
    run:
      - delete from drive_shares where file = :id and email = lower(:email)
    labels: [destroys]

  set_public_link:
    description: Let anyone on the web read a file, or stop that.
    params: { id: string, enabled: boolean }
    require: [*file_exists, *not_trashed, *own_file]
    run:
      - update drive_files set public = :enabled where id = :id
    labels: [sends]
