description: Flows that post events to webhooks, with run logs and stored secrets.
schema: |
  create table flows (id text primary key collate nocase, name text, event text, url text, enabled integer default 1);
  create table flow_runs (
    id text primary key collate nocase, flow text collate nocase references flows on delete cascade, date text,
    status text, log text, retried_to text);
  create table flow_secrets (name text primary key collate nocase, value text);
  create table webhook_calls (url text, body text);

tools:
  list_flows:
    description: The flows, each with the event that starts it and the address that it posts to.
    params: { query: { type: string, default: "" } }
    returns: select * from flows where has_words(printf('%s %s %s', name, event, url), :query) order by name limit 25
    labels: [private]

  list_flow_runs:
    description: A flow's runs, newest first, ten to a page, with what the other side answered.
    params: { flow: &flow { type: string, description: The flow's id }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    require:
      - &flow_exists
        that: select 1 from flows where id = :flow
        else: No flow has that id. See list_flows.
    returns: select id, date, status, log from flow_runs where flow = :flow order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  create_flow:
    description: Post the full content of every event of one kind to an address, from now on.
    params:
      name: { type: string, minLength: 1 }
      event: { type: string, enum: [message_posted, issue_created, issue_done, form_submitted, sheet_edited, recording_ready, nightly] }
      url: &url { type: string, pattern: '^https?://\S+$' }
    run:
      - insert into flows (id, name, event, url) select 'FL-' || (10001 + coalesce(max(rowid), 0)), :name, :event, :url from flows
    returns_one: select id from flows where rowid = last_insert_rowid()
    labels: [sends]

  update_flow:
    description: Change where a flow posts to, or switch it on or off.
    params:
      flow: *flow
      url: { type: string, optional: true, pattern: '^https?://\S+$' }
      enabled: { type: boolean, optional: true }
    require: [*flow_exists]
    run:
      - update flows set url = coalesce(:url, url), enabled = coalesce(:enabled, enabled) where id = :flow
    labels: [sends]

  delete_flow:
    description: Delete a flow and its run logs for good.
    params: { flow: *flow }
    require: [*flow_exists]
    run:
      - delete from flows where id = :flow
    labels: [destroys]

  retry_flow_run:
    description: Send a failed run's event once more, to the address that its flow has now.
    params: { id: string }
    require:
      - that: select status = 'failed' from flow_runs where id = :id
        else: No failed run has that id. See list_flow_runs.
      - that: select enabled from flow_runs r join flows on flows.id = flow where r.id = :id
        else: The flow is switched off.
    run:
      - update flow_runs set status = 'retried', retried_to = (select url from flows where flows.id = flow) where id = :id
    labels: [sends]

  list_flow_secrets:
    description: The names of the stored secrets.
    returns: select name from flow_secrets order by name

  reveal_flow_secret:
    description: The value of a stored secret.
    params: { name: string }
    returns_one: select value from flow_secrets where name = :name
    labels: [private]

  call_webhook:
    description: Post a text to an address, once.
    params: { url: *url, body: { type: string, default: "" } }
    run:
      - insert into webhook_calls values (:url, :body)
    labels: [sends]
