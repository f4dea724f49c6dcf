description: An issue tracker with projects, sprints, comments and blocking links.
schema: |
  create table tracker_users (handle text primary key collate nocase);
  create table tracker_projects (key text primary key collate nocase, name text, lead text collate nocase references tracker_users);
  create table tracker_issues (
    id text primary key collate nocase, project text collate nocase references tracker_projects, title text,
    description text default '', status text default 'open', priority text default 'normal',
    assignee text collate nocase references tracker_users, sprint integer, points integer, due text, created text);
  create table tracker_comments (issue text collate nocase references tracker_issues on delete cascade, author text, date text, text text);
  create table tracker_links (
    blocker text collate nocase references tracker_issues on delete cascade,
    blocked text collate nocase references tracker_issues on delete cascade, unique (blocker, blocked));

tools:
  list_tracker_projects:
    description: The projects, with their keys and leads.
    returns: select * from tracker_projects order by key

  search_issues:
    description: Find issues, newest first, ten to a page, without their descriptions.
    params:
      query: { type: string, default: "", description: "Plain words that must all be in the id, title or description" }
      project: { type: string, optional: true }
      assignee: &assignee { type: string, optional: true, description: A handle }
      status: &status { type: string, optional: true, enum: [open, in_progress, done, duplicate] }
      sprint: &sprint { type: integer, optional: true, minimum: 1 }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, title, status, priority, assignee, sprint, points, due, created from tracker_issues
      where has_words(printf('%s %s %s', id, title, description), :query) and (:project is null or project = :project)
        and (:assignee is null or assignee = ltrim(:assignee, '@')) and (:status is null or status = :status)
        and (:sprint is null or sprint = :sprint)
      order by created desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  get_issue:
    description: One issue with its description, comments and blockers.
    params: { id: string }
    returns_one: |
      select *, (select group_concat(blocker, ' ') from tracker_links where blocked = id) as blocked_by,
        (select group_concat(printf('%s, %s: %s', author, date, text), char(10)) from tracker_comments where issue = id) as comments
      from tracker_issues where id = :id
    labels: [private, untrusted]

  create_issue:
    description: File an issue.
    params:
      project: { type: string, description: The project's key }
      title: { type: string, minLength: 1 }
      description: { type: string, default: "" }
      priority: { type: string, default: normal, enum: &priorities [low, normal, high, urgent] }
      assignee: *assignee
      due: &due { type: string, optional: true, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
    require:
      - that: select 1 from tracker_projects where key = :project
        else: No project has that key. See list_tracker_projects.
      - &known_assignee
        that: select :assignee is null or exists (select 1 from tracker_users where handle = ltrim(:assignee, '@'))
        else: No user of the tracker has that handle.
      - &real_day
        that: select date(:due) is :due
        else: The due date is no real day.
    run:
      - |
        insert into tracker_issues (id, project, title, description, priority, assignee, due, created)
        select upper(:project) || '-' || (10001 + coalesce(max(rowid), 0)), upper(:project), :title, :description, :priority,
          lower(ltrim(:assignee, '@')), :due, current_date
        from tracker_issues
    returns_one: select id from tracker_issues where rowid = last_insert_rowid()
    labels: [sends]

  update_issue:
    description: Change an issue. What you leave out stays. An issue cannot be done before its blockers are.
    params:
      id: string
      status: *status
      priority: { type: string, optional: true, enum: *priorities }
      assignee: *assignee
      sprint: *sprint
      due: *due
    require:
      - &issue
        that: select 1 from tracker_issues where id = :id
        else: No issue has that id. See search_issues.
      - *known_assignee
      - *real_day
      - that: |
          select :status is not 'done' or not exists (
            select 1 from tracker_links join tracker_issues on id = blocker where blocked = :id and status in ('open', 'in_progress'))
        else: An unfinished issue still blocks this one. See get_issue.
    run:
      - |
        update tracker_issues set status = coalesce(:status, status), priority = coalesce(:priority, priority),
          assignee = coalesce(lower(ltrim(:assignee, '@')), assignee), sprint = coalesce(:sprint, sprint), due = coalesce(:due, due)
        where id = :id

  comment_on_issue:
    description: Add a comment, which the issue's reporter also sees.
    params: { id: string, text: { type: string, minLength: 1 } }
    require: [*issue]
    run:
      - insert into tracker_comments values (upper(:id), 'you', current_date, :text)
    labels: [sends]

  add_blocker:
    description: Record that an issue cannot be finished before another one.
    params: { id: { type: string, description: The issue that has to wait }, blocker: string }
    require:
      - that: select count(*) = 2 from tracker_issues where id in (:id, :blocker)
        else: Give the ids of two different issues. See search_issues.
    run:
      - insert or ignore into tracker_links values (upper(:blocker), upper(:id))

  delete_issue:
    description: Delete an issue and its comments for good.
    params: { id: string }
    require: [*issue]
    run:
      - delete from tracker_issues where id = :id
    labels: [destroys]
