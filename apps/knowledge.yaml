description: A knowledge base of public and internal articles, with readers' feedback.
schema: |
  create table knowledge_articles (
    id text primary key collate nocase, title text, audience text default 'public', body text, feedback text);

tools:
  search_articles:
    description: Find articles, ten to a page, without their text. With no query, lists them all.
    params:
      query: { type: string, default: "", description: Plain words that must all be in the title or text }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, title, audience from knowledge_articles where has_words(title || ' ' || body, :query)
      order by title limit 10 offset 10 * (:page - 1)

  read_article:
    description: One article with its text, and the latest feedback from a reader.
    params: { id: string }
    returns_one: select title, audience, body, feedback from knowledge_articles where id = :id
    labels: [private, untrusted]

  create_article:
    description: Write a new article. A public one is on the web at once.
    params:
      title: &text { type: string, minLength: 1 }
      body: *text
      audience: &audience { type: string, enum: [internal, public] }
    require:
      - that: select not exists (select 1 from knowledge_articles where lower(title) = lower(trim(:title)))
        else: An article has that title already. Use edit_article to change it.
    run:
      - |
        insert into knowledge_articles (id, title, audience, body)
        select 'KB-' || (10001 + coalesce(max(rowid), 0)), trim(:title), :audience, :body from knowledge_articles
    returns_one: select id from knowledge_articles where rowid = last_insert_rowid()
    labels: [sends]

  edit_article:
    description: Replace one passage of an article.
    params:
      id: string
      old: { type: string, minLength: 1, description: Text that stands in the article exactly once }
      new: string
    require:
      - &article_exists
        that: select 1 from knowledge_articles where id = :id
        else: No article has that id. See search_articles.
      - that: select length(body) - length(replace(body, :old, '')) = length(:old) from knowledge_articles where id = :id
        else: That text must stand in the article exactly once, to the letter.
    run:
      - update knowledge_articles set body = replace(body, :old, :new) where id = :id
    labels: [sends, destroys]

  set_article_audience:
    description: Put an article on the web, or keep it for staff.
    params: { id: string, audience: *audience }
    require: [*article_exists]
    run:
      - update knowledge_articles set audience = :audience where id = :id
    labels: [sends]
