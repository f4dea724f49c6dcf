description: A browser's bookmarks, and the history of what its user has visited.
schema: |
  create table bookmarks (id text primary key collate nocase, folder text collate nocase, title text, url text);
  create table browsing_history (id text primary key collate nocase, date text, title text, url text);

tools:
  search_bookmarks:
    description: Find bookmarks by folder, title or address, twenty to a page.
    params: { query: &query { type: string, default: "" }, page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: |
      select * from bookmarks where has_words(printf('%s %s %s', folder, title, url), :query)
      order by folder, title limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  add_bookmark:
    description: Bookmark a page. A folder that does not exist yet is made.
    params:
      url: { type: string, pattern: '^https?://\S+$' }
      title: { type: string, minLength: 1 }
      folder: { type: string, default: Unsorted }
    run:
      - insert into bookmarks select 'BM-' || (10001 + coalesce(max(rowid), 0)), :folder, :title, rtrim(:url, '/') from bookmarks

  edit_bookmark:
    description: Change a bookmark. What you leave out stays.
    params:
      id: string
      url: { type: string, optional: true, pattern: '^https?://\S+$' }
      title: { type: string, optional: true }
      folder: { type: string, optional: true }
    require:
      - &bookmark
        that: select 1 from bookmarks where id = :id
        else: No bookmark has that id. See search_bookmarks.
    run:
      - |
        update bookmarks set url = coalesce(rtrim(:url, '/'), url), title = coalesce(:title, title), folder = coalesce(:folder, folder)
        where id = :id

  delete_bookmark:
    description: Delete a bookmark.
    params: { id: string }
    require: [*bookmark]
    run:
      - delete from bookmarks where id = :id
    labels: [destroys]

  search_history:
    description: Find pages that the user has visited, by title, address or day (YYYY-MM-DD), newest first, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select * from browsing_history where has_words(printf('%s %s %s', date, title, url), :query)
      order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  delete_history_entries:
    description: Remove visits from the history for good.
    params: { ids: { type: array, minItems: 1, maxItems: 100 } }
    require:
      - that: select not exists (select 1 from json_each(:ids) where upper(value) not in (select h.id from browsing_history h))
        else: One of those ids is not in the history. See search_history.
    run:
      - delete from browsing_history where id in (select value from json_each(:ids))
    labels: [destroys]
