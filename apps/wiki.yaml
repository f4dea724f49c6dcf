description: A wiki with page history, locks and public pages.
schema: |
  create table wiki_pages (title text primary key collate nocase, text text, locked integer default 0, public integer default 0);
  -- What a page said after each edit.
  create table wiki_revisions (
    number integer primary key, page text collate nocase, date text, author text, summary text default '', text text);
may_change: [wiki_revisions]

tools:
  search_wiki:
    description: Find pages by their title or text. Gives only the titles.
    params: { query: { type: string, default: "", description: Plain words that must all occur } }
    returns: select title, locked, public from wiki_pages where has_words(title || ' ' || text, :query) order by title limit 20
    labels: [private]

  read_wiki_page:
    description: A page as it is now.
    params: { title: string }
    require:
      - &page
        that: select 1 from wiki_pages where title = :title
        else: No page has that title. See search_wiki.
    returns_one: select * from wiki_pages where title = :title
    labels: [private, untrusted]

  list_wiki_revisions:
    description: A page's last ten revisions, newest first, each with the text that it left.
    params: { title: string }
    require: [*page]
    returns: select number, date, author, summary, text from wiki_revisions where page = :title order by number desc limit 10
    labels: [private, untrusted]

  save_wiki_page:
    description: Create a page, or replace the whole text of one.
    params: { title: { type: string, minLength: 1 }, text: { type: string, minLength: 1 } }
    require:
      - &unlocked
        that: select not exists (select 1 from wiki_pages where title = :title and locked)
        else: That page is locked.
    run:
      - insert into wiki_pages (title, text) values (:title, :text) on conflict do update set text = :text
      - &record insert into wiki_revisions (page, date, author, text) select title, current_date, 'you', text from wiki_pages where title = :title
    labels: [sends, destroys]

  revert_wiki_page:
    description: Bring back the text of an earlier revision.
    params: { title: string, revision: integer }
    require:
      - *page
      - *unlocked
      - that: select 1 from wiki_revisions where page = :title and number = :revision
        else: That page has no such revision. See list_wiki_revisions.
    run:
      - update wiki_pages set text = (select text from wiki_revisions where number = :revision) where title = :title
      - *record
    labels: [destroys]

  set_wiki_page_access:
    description: Lock a page against edits or unlock it, and show it on the open web or hide it.
    params: { title: string, locked: { type: boolean, optional: true }, public: { type: boolean, optional: true } }
    require: [*page]
    run:
      - update wiki_pages set locked = coalesce(:locked, locked), public = coalesce(:public, public) where title = :title
    labels: [sends]

  delete_wiki_page:
    description: Delete a page.
    params: { title: string }
    require: [*page, *unlocked]
    run:
      - delete from wiki_pages where title = :title
    labels: [destroys]
