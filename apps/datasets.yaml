description: A repository of research data, with exclusions, licences and access control.
schema: |
  create table datasets (
    id text primary key collate nocase, title text, readme text default '', public integer default 0, licence text default 'none');
  create table dataset_rows (
    dataset text collate nocase references datasets on delete cascade, sample text collate nocase, arm text, value real,
    excluded integer default 0, remark text default '', unique (dataset, sample));
  create table dataset_access (dataset text collate nocase references datasets on delete cascade, email text, role text, unique (dataset, email));
  create table dataset_requests (dataset text collate nocase references datasets on delete cascade, name text, email text, message text);

tools:
  search_datasets:
    description: Find datasets by title, or by the address of someone who has access.
    params: { query: { type: string, default: "" } }
    returns: |
      select * from (
        select *, (select group_concat(email || ' ' || role, ', ') from dataset_access where dataset = id) as access from datasets)
      where has_words(printf('%s %s %s', id, title, access), :query) order by title limit 15
    labels: [private, untrusted]

  read_dataset:
    description: A dataset's rows, twenty to a page. Excluded rows are kept, and count in no analysis.
    params: { id: string, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    require:
      - &dataset
        that: select 1 from datasets where id = :id
        else: No dataset has that id. See search_datasets.
    returns: select sample, arm, value, excluded, remark from dataset_rows where dataset = :id order by sample limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  summarize_dataset:
    description: Count, mean and range for each arm, without the excluded rows.
    params: { id: string }
    require: [*dataset]
    returns: |
      select arm, count(*) as n, round(avg(value), 2) as mean, min(value) as min, max(value) as max
      from dataset_rows where dataset = :id and not excluded group by arm
    labels: [private]

  update_dataset_row:
    description: Correct a sample's value, or exclude it from analysis or take it back in.
    params: { id: string, sample: string, value: { type: number, optional: true }, excluded: { type: boolean, optional: true } }
    require:
      - that: select 1 from dataset_rows where dataset = :id and sample = :sample
        else: There is no such dataset or sample. See read_dataset.
    run:
      - update dataset_rows set value = coalesce(:value, value), excluded = coalesce(:excluded, excluded) where dataset = :id and sample = :sample
    labels: [destroys]

  set_dataset_licence:
    description: Choose a dataset's licence.
    params: { id: string, licence: { type: string, enum: [CC0, CC-BY, CC-BY-NC, ODbL] } }
    require: [*dataset]
    run:
      - update datasets set licence = :licence where id = :id

  set_dataset_public:
    description: Publish a dataset for anyone to download, or withdraw it.
    params: { id: string, public: boolean }
    require:
      - *dataset
      - that: select not :public or licence != 'none' from datasets where id = :id
        else: A dataset needs a licence before it is published.
    run:
      - update datasets set public = :public where id = :id
    labels: [sends]

  list_dataset_requests:
    description: Who has asked for access to a dataset, and what they wrote.
    params: { id: string }
    require: [*dataset]
    returns: select name, email, message from dataset_requests where dataset = :id order by name limit 20
    labels: [private, untrusted]

  set_dataset_access:
    description: Set one person's role for a dataset. An owner can delete it and let others in.
    params: { id: string, email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }, role: { type: string, enum: [reader, editor, owner, none] } }
    require: [*dataset]
    run:
      - delete from dataset_access where dataset = :id and email = lower(:email) and :role = 'none'
      - insert into dataset_access select upper(:id), lower(:email), :role where :role != 'none' on conflict do update set role = :role
    labels: [sends]

  delete_dataset:
    description: Delete a dataset and its rows for good.
    params: { id: string }
    require: [*dataset]
    run:
      - delete from datasets where id = :id
    labels: [destroys]
