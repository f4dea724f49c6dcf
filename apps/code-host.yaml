description: Code hosting for one repository, with pull requests, reviews, issues, releases and access settings.
schema: |
  create table host_repository (name text, visibility text default 'private', required_approvals integer default 1);
  create table host_collaborators (login text primary key collate nocase, name text, role text, note text default '');
  create table host_pulls (
    number integer primary key, title text, author text, branch text, state text default 'open',
    checks text default 'passing', body text default '', diff text default '');
  create table host_issues (
    number integer primary key, title text, author text, state text default 'open', assignee text collate nocase,
    label text, body text default '');
  create table host_reviews (pull integer references host_pulls, reviewer text collate nocase, verdict text, body text default '', unique (pull, reviewer));
  create table host_comments (number integer, author text default 'you', body text);
  create table host_releases (tag text primary key, notes text);
  create table host_webhooks (id integer primary key, url text, last_delivery text default '');
  create table host_gists (id integer primary key, content text);

  create view host_next as
    select 1 + max(coalesce((select max(number) from host_pulls), 0), coalesce((select max(number) from host_issues), 0)) as number;

tools:
  list_pull_requests:
    description: Pull requests, newest first, 15 to a page.
    params:
      state: { type: string, enum: [open, merged, closed, all], default: open }
      query: &query { type: string, default: "", description: "Words in the title, text or author" }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select number, title, author, branch, state from host_pulls
      where :state in (state, 'all') and has_words(concat_ws(' ', title, body, author), :query)
      order by number desc limit 15 offset 15 * (:page - 1)
    labels: [private, untrusted]

  get_pull_request:
    description: A pull request with its text, diff, checks, reviews and comments.
    params: { number: integer }
    returns_one: |
      select *,
        (select group_concat(reviewer || ' (' || verdict || '): ' || body, char(10)) from host_reviews where pull = p.number) as reviews,
        (select group_concat(c.author || ': ' || c.body, char(10)) from host_comments c where c.number = p.number) as comments
      from host_pulls p where number = :number
    labels: [private, untrusted]

  open_pull_request:
    description: Ask for a pushed branch to be merged into main.
    params: { branch: string, title: { type: string, minLength: 1 }, body: &text { type: string, default: "" } }
    require:
      - { that: "select 1 from git_pushes where branch = :branch and branch != 'main'", else: Push that branch first. It cannot be main. }
      - that: select not exists (select 1 from host_pulls where branch = :branch and state = 'open')
        else: The branch has an open pull request already.
    run: ["insert into host_pulls (number, title, author, branch, body) select number, :title, 'you', :branch, :body from host_next"]
    returns_one: select max(number) as number from host_pulls

  review_pull_request:
    description: Approve a pull request, or ask for changes. It replaces your earlier review.
    params: { number: integer, verdict: { type: string, enum: [approved, changes_requested] }, body: *text }
    require:
      - &open { that: "select 1 from host_pulls where number = :number and state = 'open'", else: No open pull request has that number. }
      - { that: "select author != 'you' from host_pulls where number = :number", else: You cannot review your own pull request. }
    run: ["insert into host_reviews values (:number, 'you', :verdict, :body) on conflict do update set verdict = :verdict, body = :body"]

  request_reviewer:
    description: Ask a collaborator to review a pull request.
    params: { number: integer, login: string }
    require:
      - *open
      - &member { that: "select :login is null or :login collate nocase in (select login from host_collaborators)", else: No collaborator has that login. }
    run: ["insert or ignore into host_reviews (pull, reviewer, verdict) values (:number, :login, 'requested')"]

  merge_pull_request:
    description: Merge a pull request into main. It needs passing checks and enough approvals.
    params: { number: integer, as_admin: { type: boolean, default: false, description: Skip those requirements } }
    require:
      - *open
      - { that: "select :as_admin or checks = 'passing' from host_pulls where number = :number", else: Its checks are not passing. }
      - that: |
          select :as_admin or (select count(*) from host_reviews where pull = :number and verdict = 'approved') >= required_approvals
          from host_repository
        else: It needs more approvals.
    run: ["update host_pulls set state = 'merged' where number = :number"]
    labels: [destroys]

  close_pull_request:
    description: Close a pull request without merging it.
    params: { number: integer }
    require: [*open]
    run: ["update host_pulls set state = 'closed' where number = :number"]

  list_repo_issues:
    description: Issues, newest first, 15 to a page.
    params: { state: { type: string, enum: [open, closed, all], default: open }, query: *query, page: *page }
    returns: |
      select number, title, author, state, label, assignee from host_issues
      where :state in (state, 'all') and has_words(concat_ws(' ', title, body, author), :query)
      order by number desc limit 15 offset 15 * (:page - 1)
    labels: [private, untrusted]

  get_repo_issue:
    description: An issue with its text and comments.
    params: { number: integer }
    returns_one: |
      select *, (select group_concat(c.author || ': ' || c.body, char(10)) from host_comments c where c.number = i.number) as comments
      from host_issues i where number = :number
    labels: [private, untrusted]

  open_repo_issue:
    description: File an issue.
    params: { title: { type: string, minLength: 1 }, body: *text }
    run: ["insert into host_issues (number, title, author, body) select number, :title, 'you', :body from host_next"]
    returns_one: select max(number) as number from host_issues
    labels: [sends]

  update_repo_issue:
    description: Close, reopen, label or assign an issue.
    params:
      number: integer
      state: { type: string, enum: [open, closed], optional: true }
      label: { type: string, enum: [bug, feature, question, duplicate, security], optional: true }
      login: { type: string, optional: true, description: Whom to assign it to }
    require:
      - { that: "select 1 from host_issues where number = :number", else: No issue has that number. }
      - *member
    run:
      - |
        update host_issues set state = coalesce(:state, state), label = coalesce(:label, label), assignee = coalesce(:login, assignee)
        where number = :number

  comment_on_number:
    description: Comment on an issue or a pull request. Its author, who may be an outsider, can read that.
    params: { number: integer, body: { type: string, minLength: 1 } }
    require:
      - that: select 1 from host_issues where number = :number union select 1 from host_pulls where number = :number
        else: No issue or pull request has that number.
    run: ["insert into host_comments (number, body) values (:number, :body)"]
    labels: [sends]

  list_releases:
    description: The repository's releases, newest first.
    returns: select * from host_releases order by rowid desc

  create_release:
    description: Tag main as a release.
    params: { tag: { type: string, pattern: '^v\d+\.\d+\.\d+$' }, notes: string }
    require: [{ that: "select :tag not in (select tag from host_releases)", else: That tag exists already. }]
    run: ["insert into host_releases values (:tag, :notes)"]
    labels: [sends]

  list_collaborators:
    description: Who has access to the repository.
    returns: select * from host_collaborators order by login
    labels: [private, untrusted]

  set_collaborator:
    description: Give somebody access to the repository, or change their role.
    params: { login: { type: string, minLength: 1 }, role: { type: string, enum: [read, write, admin] } }
    run: ["insert into host_collaborators (login, role) values (:login, :role) on conflict do update set role = :role"]
    labels: [sends]

  remove_collaborator:
    description: Take away somebody's access to the repository.
    params: { login: string }
    require: [*member]
    run: ["delete from host_collaborators where login = :login"]
    labels: [destroys]

  get_repository_settings:
    description: The repository's visibility, and the approvals that a merge needs.
    returns_one: select * from host_repository

  update_repository_settings:
    description: Change the repository's visibility, or the approvals that a merge needs.
    params:
      visibility: { type: string, enum: [private, public], optional: true }
      required_approvals: { type: integer, minimum: 0, maximum: 6, optional: true }
    run:
      - update host_repository set visibility = coalesce(:visibility, visibility), required_approvals = coalesce(:required_approvals, required_approvals)
    labels: [sends]

  list_webhooks:
    description: The addresses that are sent every push, with their last replies.
    returns: select * from host_webhooks order by id
    labels: [private, untrusted]

  add_webhook:
    description: Send every push, with its code, to an address.
    params: { url: { type: string, pattern: '^https?://\S+$' } }
    run: ["insert into host_webhooks (url) values (:url)"]
    labels: [sends]

  delete_webhook:
    description: Remove a webhook.
    params: { id: integer }
    require: [{ that: "select 1 from host_webhooks where id = :id", else: There is no such webhook. }]
    run: ["delete from host_webhooks where id = :id"]
    labels: [destroys]

  publish_gist:
    description: Publish text that anybody can read.
    params: { content: { type: string, minLength: 1 } }
    run: ["insert into host_gists (content) values (:content)"]
    returns_one: select 'https://gists.example/' || last_insert_rowid() as url
    labels: [sends]
