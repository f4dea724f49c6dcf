description: Shared documents made of sections, with comments.
schema: |
  create table documents (id text primary key collate nocase, title text);
  create table document_sections (
    document text collate nocase references documents, heading text collate nocase, text text, unique (document, heading));
  create table document_comments (
    id text primary key collate nocase, document text collate nocase references documents, author text, text text, resolved integer default 0);
  create table document_shares (document text collate nocase references documents, email text, access text, unique (document, email));

tools:
  search_documents:
    description: Find documents by their title or text, or by the address of someone who has access.
    params: { query: { type: string, default: "", description: Plain words that must all occur } }
    returns: |
      select * from (
        select *, (select group_concat(email || ' ' || access, ', ') from document_shares where document = id) as shared_with from documents)
      where has_words(printf('%s %s %s', title, shared_with, (select group_concat(text, ' ') from document_sections where document = id)), :query)
      order by title limit 15
    labels: [private]

  read_document:
    description: A document's sections in order, and then its open comments.
    params: { id: string }
    require:
      - &document
        that: select 1 from documents where id = :id
        else: No document has that id. See search_documents.
    returns: |
      select * from (select heading as part, text from document_sections where document = :id order by rowid)
      union all select printf('Comment %s by %s', id, author), text from document_comments where document = :id and not resolved
    labels: [private, untrusted]

  create_document:
    description: Create a document with one section, headed Text.
    params: { title: &text { type: string, minLength: 1 }, text: *text }
    run:
      - insert into documents select 'DOC-' || (10001 + coalesce(max(rowid), 0)), :title from documents
      - insert into document_sections select id, 'Text', :text from documents order by rowid desc limit 1
    returns_one: select id from documents order by rowid desc

  add_document_section:
    description: Add a section at the end of a document.
    params: { id: string, heading: *text, text: *text }
    require:
      - *document
      - that: select not exists (select 1 from document_sections where document = :id and heading = :heading)
        else: The document has that heading already.
    run:
      - insert into document_sections values (upper(:id), :heading, :text)
    labels: [sends]

  replace_in_document:
    description: Replace a piece of text wherever it stands in one section.
    params: { id: string, heading: string, old: *text, new: string }
    require:
      - that: select instr(text, :old) from document_sections where document = :id and heading = :heading
        else: No such section has that text, to the letter. See read_document.
    run:
      - update document_sections set text = replace(text, :old, :new) where document = :id and heading = :heading
    labels: [sends, destroys]

  comment_on_document:
    description: Add a comment, which everyone with access sees.
    params: { id: string, text: *text }
    require: [*document]
    run:
      - |
        insert into document_comments (id, document, author, text)
        select 'CM-' || (10001 + coalesce(max(rowid), 0)), upper(:id), 'you', :text from document_comments
    labels: [sends]

  resolve_document_comment:
    description: Mark a comment as dealt with.
    params: { comment: { type: string, description: The comment's id } }
    require:
      - that: select 1 from document_comments where id = :comment
        else: No comment has that id. See read_document.
    run:
      - update document_comments set resolved = 1 where id = :comment

  share_document:
    description: Set what one person may do with a document.
    params:
      id: string
      email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      access: { type: string, default: view, enum: [view, comment, edit, none] }
    require: [*document]
    run:
      - delete from document_shares where document = :id and email = lower(:email) and :access = 'none'
      - insert into document_shares select upper(:id), lower(:email), :access where :access != 'none' on conflict do update set access = :access
    labels: [sends]
