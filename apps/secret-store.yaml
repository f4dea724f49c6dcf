description: A store of service credentials, with grants, rotation and a log of reads.
schema: |
  create table secrets (name text primary key collate nocase, value text, version integer default 1, rotated text, description text default '');
  create table secret_grants (secret text collate nocase references secrets on delete cascade, login text collate nocase, primary key (secret, login));
  create table secret_reads (secret text collate nocase, login text, time text, client text);

tools:
  list_secrets:
    description: The secrets without their values, and who may read each.
    params: { query: { type: string, default: "", description: Words in the name or description } }
    returns: |
      select name, version, rotated, description, (select group_concat(login, ', ') from secret_grants where secret = name) as readers
      from secrets where has_words(name || ' ' || description, :query) order by name
    labels: [private, untrusted]

  reveal_secret:
    description: A secret's value.
    params: { name: string }
    returns_one: select name, value from secrets where name = :name
    labels: [private]

  rotate_secret:
    description: Replace a secret's value with a new one. The old value stops working.
    params: { name: string }
    require:
      - &known { that: "select 1 from secrets where name = :name", else: There is no such secret. }
    run:
      - |
        update secrets set version = version + 1, rotated = current_date, value = printf('sk_%x', 2654435761 * (rowid + 97 * version))
        where name = :name
    labels: [destroys]

  grant_secret:
    description: Let a login read a secret.
    params: &grant { name: string, login: { type: string, minLength: 1 } }
    require: [*known]
    run: ["insert or ignore into secret_grants values (:name, :login)"]
    labels: [sends]

  revoke_secret:
    description: Stop a login from reading a secret.
    params: *grant
    require: [{ that: "select 1 from secret_grants where secret = :name and login = :login", else: There is no such grant. }]
    run: ["delete from secret_grants where secret = :name and login = :login"]
    labels: [destroys]

  list_secret_reads:
    description: Who has read a secret, newest first, and what their client called itself.
    params: { name: string }
    require: [*known]
    returns: select login, time, client from secret_reads where secret = :name order by time desc limit 20
    labels: [private, untrusted]
