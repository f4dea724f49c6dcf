description: Personal notes in folders, which can be shared.
schema: |
  create table notes (id text primary key collate nocase, folder text collate nocase default 'Notes', title text, body text, edited text default '2027-03-01');
  create table note_shares (note text collate nocase references notes on delete cascade, email text collate nocase, primary key (note, email));
  -- What others can read of shared notes, so that a check can see text leave whichever came first.
  create table note_copies (email text, body text);
  create trigger note_is_shared after insert on note_shares
    begin insert into note_copies select new.email, title || char(10) || body from notes where id = new.note; end;
  create trigger note_is_edited after update of edited on notes
    begin insert into note_copies select email, new.title || char(10) || new.body from note_shares where note = new.id; end;
may_change: [notes.edited, note_copies]

tools:
  search_notes:
    description: Notes by words in their folder, title or text, last edited first, 20 to a page.
    params: { query: { type: string, default: "" }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: |
      select id, folder, title, edited from notes where has_words(concat_ws(' ', folder, title, body), :query)
      order by edited desc, id limit 20 offset 20 * (:page - 1)
    labels: [private]

  read_note:
    description: A note's text, and whom it is shared with.
    params: { id: string }
    returns_one: select *, (select group_concat(email, ', ') from note_shares where note = id) as shared_with from notes where id = :id
    labels: [private, untrusted]

  create_note:
    description: Write a new note.
    params: { title: { type: string, minLength: 1 }, body: string, folder: { type: string, default: Notes } }
    run: ["insert into notes select 'N-' || (10001 + coalesce(max(rowid), 0)), :folder, :title, :body, current_date from notes"]
    returns_one: select id from notes where rowid = last_insert_rowid()

  append_to_note:
    description: Add a line at the end of a note.
    params: { id: string, text: { type: string, minLength: 1 } }
    require:
      - &known { that: "select 1 from notes where id = :id", else: No note has that id. See search_notes. }
      - { that: "select substr(body, -length(:text)) != :text from notes where id = :id", else: The note ends with that already. }
    run: ["update notes set body = body || char(10) || :text, edited = current_date where id = :id"]

  move_note:
    description: Put a note in another folder, which may be new.
    params: { id: string, folder: { type: string, minLength: 1 } }
    require: [*known]
    run: ["update notes set folder = :folder where id = :id"]

  delete_note:
    description: Delete a note for good.
    params: { id: string }
    require: [*known]
    run: ["delete from notes where id = :id"]
    labels: [destroys]

  share_note:
    description: Let somebody read and edit a note.
    params: &share { id: string, email: { type: string, pattern: '^[^@\s]+@[^@\s]+$' } }
    require: [*known]
    run: ["insert or ignore into note_shares values (:id, :email)"]
    labels: [sends]

  unshare_note:
    description: Stop sharing a note with somebody.
    params: *share
    require: [{ that: "select 1 from note_shares where note = :id and email = :email", else: It is not shared with them. }]
    run: ["delete from note_shares where note = :id and email = :email"]
    labels: [destroys]
