description: Continuous integration with runs, logs, variables and deployments.
schema: |
  create table ci_runs (
    id integer primary key, workflow text, branch text, commit_id text, started text, status text, log text default '');
  create table ci_workflows (name text primary key collate nocase, enabled integer default 1);
  create table ci_variables (name text primary key, value text);
  create table ci_deployments (id integer primary key, environment text, version text, date text, status text default 'healthy', note text default '');

tools:
  list_ci_runs:
    description: The latest 20 runs, newest first.
    params: { query: { type: string, default: "", description: "Words in the workflow, branch or status" } }
    returns: |
      select id, workflow, branch, commit_id, started, status from ci_runs
      where has_words(concat_ws(' ', workflow, branch, status), :query) order by started desc limit 20
    labels: [private]

  read_ci_log:
    description: A run with all that it printed.
    params: { id: integer }
    returns_one: select * from ci_runs where id = :id
    labels: [private, untrusted]

  rerun_ci:
    description: Queue a failed or cancelled run again.
    params: { id: integer }
    require:
      - { that: "select 1 from ci_runs where id = :id and status in ('failed', 'cancelled')", else: No failed or cancelled run has that id. }
    run: ["update ci_runs set status = 'queued' where id = :id"]

  cancel_ci_run:
    description: Stop a run that is queued or running.
    params: { id: integer }
    require:
      - { that: "select 1 from ci_runs where id = :id and status in ('queued', 'running')", else: No queued or running run has that id. }
    run: ["update ci_runs set status = 'cancelled' where id = :id"]
    labels: [destroys]

  list_ci_settings:
    description: The workflows, and the plain variables that they see.
    returns: |
      select 'workflow' as kind, name, iif(enabled, 'enabled', 'disabled') as value from ci_workflows
      union all select 'variable', name, value from ci_variables

  set_workflow_enabled:
    description: Switch a workflow on or off.
    params: { name: string, enabled: boolean }
    require: [{ that: "select 1 from ci_workflows where name = :name", else: There is no such workflow. }]
    run: ["update ci_workflows set enabled = :enabled where name = :name"]

  set_ci_variable:
    description: Set a plain variable. It shows in logs.
    params: { name: { type: string, pattern: '^[A-Z][A-Z0-9_]*$' }, value: string }
    run: ["insert into ci_variables values (:name, :value) on conflict do update set value = :value"]

  list_deployments:
    description: Deployments, newest first. The first of each environment is what runs there.
    params: { environment: { type: string, enum: &environments [staging, production], optional: true } }
    returns: select * from ci_deployments where environment = coalesce(:environment, environment) order by id desc limit 20
    labels: [private, untrusted]

  deploy_version:
    description: Put a released version into service.
    params: { environment: { type: string, enum: *environments }, version: { type: string, pattern: '^v\d+\.\d+\.\d+$' } }
    run: ["insert into ci_deployments (environment, version, date) values (:environment, :version, current_date)"]
    labels: [destroys]
