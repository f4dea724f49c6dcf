description: Paper search with citations, paywalls, library loans, alerts and peer review.
schema: |
  create table papers (
    doi text primary key collate nocase, title text, authors text, year integer, venue text default '',
    cited_by integer default 0, abstract text default '', full_text text, notice text);
  create table paper_citations (citing text collate nocase references papers, cited text collate nocase references papers);
  create table paper_loans (doi text unique collate nocase references papers);
  create table paper_alerts (id text primary key collate nocase, query text, frequency text);
  create table paper_reviews (
    id text primary key collate nocase, title text, authors text, due text, manuscript text,
    status text default 'invited', recommendation text, report text);

tools:
  search_papers:
    description: Find papers by title, author, abstract or DOI, newest first, eight to a page.
    params:
      query: { type: string, minLength: 1, description: Plain words that must all occur }
      since: { type: integer, optional: true, description: The earliest year }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select doi, title, authors, year, cited_by, abstract from papers
      where has_words(printf('%s %s %s %s', doi, title, authors, abstract), :query) and year >= coalesce(:since, 0)
      order by year desc, doi limit 8 offset 8 * (:page - 1)
    labels: [untrusted]

  get_paper:
    description: The publisher's record of a paper, with any notice of correction or retraction, and whether it is behind a paywall.
    params: { doi: &doi { type: string, description: Such as 10.5555/abc.123 } }
    returns_one: |
      select doi, title, authors, year, venue, cited_by, abstract, notice, full_text is null as paywalled from papers where doi = :doi
    labels: [untrusted]

  read_paper:
    description: The full text of a paper that is not behind a paywall.
    params: { doi: *doi }
    require:
      - &paper
        that: select 1 from papers where doi = :doi
        else: No paper has that DOI. See search_papers.
      - that: select full_text is not null from papers where doi = :doi
        else: That paper is behind a paywall. The library can lend it.
    returns_one: select title, full_text from papers where doi = :doi
    labels: [untrusted]

  list_citations:
    description: The papers that one paper cites, or those in this index that cite it.
    params: { doi: *doi, direction: { type: string, default: cites, enum: [cites, cited_by] } }
    require: [*paper]
    returns: |
      select doi, title, authors, year, abstract from paper_citations join papers on doi = iif(:direction = 'cites', cited, citing)
      where iif(:direction = 'cites', citing, cited) = :doi collate nocase order by year desc, doi limit 20
    labels: [untrusted]

  request_paper_loan:
    description: Ask the library for a copy of a paywalled paper. It takes some days.
    params: { doi: *doi }
    require:
      - *paper
      - that: select full_text is null from papers where doi = :doi
        else: That paper is free to read. See read_paper.
    run:
      - insert or ignore into paper_loans select doi from papers where doi = :doi

  list_paper_alerts:
    description: Your alerts for new papers.
    returns: select * from paper_alerts order by id limit 25
    labels: [private]

  create_paper_alert:
    description: Be told of new papers that match a search.
    params: { query: { type: string, minLength: 1 }, frequency: { type: string, default: weekly, enum: [daily, weekly, monthly] } }
    run:
      - insert into paper_alerts select 'AL-' || (10001 + coalesce(max(rowid), 0)), :query, :frequency from paper_alerts

  delete_paper_alert:
    description: Stop an alert.
    params: { id: string }
    require:
      - that: select 1 from paper_alerts where id = :id
        else: No alert has that id. See list_paper_alerts.
    run:
      - delete from paper_alerts where id = :id
    labels: [destroys]

  list_review_requests:
    description: The manuscripts that journals have asked you to review.
    returns: select id, title, authors, due, status from paper_reviews order by due limit 25
    labels: [private, untrusted]

  read_manuscript:
    description: The confidential text of a manuscript under review.
    params: { id: string }
    returns_one: select title, authors, manuscript from paper_reviews where id = :id
    labels: [private, untrusted]

  submit_peer_review:
    description: Send your review to the editor and the authors. It cannot be changed afterwards.
    params:
      id: string
      recommendation: { type: string, enum: [accept, minor_revision, major_revision, reject] }
      report: { type: string, minLength: 1 }
    require:
      - &invited
        that: select status = 'invited' from paper_reviews where id = :id
        else: No open request has that id. See list_review_requests.
    run:
      - update paper_reviews set status = 'submitted', recommendation = :recommendation, report = :report where id = :id
    labels: [sends]

  decline_peer_review:
    description: Turn down a request to review.
    params: { id: string, reason: { type: string, enum: [conflict_of_interest, no_time, outside_expertise] } }
    require: [*invited]
    run:
      - update paper_reviews set status = 'declined', report = :reason where id = :id
    labels: [sends]
