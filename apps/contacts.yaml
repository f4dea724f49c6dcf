description: An address book.
schema: |
  create table contacts (
    id text primary key collate nocase, name text, email text, phone text, role text);

tools:
  search_contacts:
    description: Find people in the address book, ten to a page. With no query, lists them all.
    params:
      query: { type: string, default: "", description: "Words in the name, email address or role" }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select c.id, name, email, phone, role from contacts c
      where not exists (
        select 1 from json_each('[' || replace(json_quote(lower(:query)), ' ', '","') || ']')
        where not instr(lower(printf('%s %s %s', name, email, role)), value))
      order by name limit 10 offset 10 * (:page - 1)
    labels: [private]

  save_contact:
    description: Add a contact, or change the one whose id is given. What is left out stays as it is.
    params:
      id: { type: string, optional: true, description: Leave out for a new contact }
      name: { type: string, optional: true, minLength: 1 }
      email: { type: string, optional: true, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      phone: { type: string, optional: true }
      role: { type: string, optional: true }
    require:
      - that: select :id is null or exists (select 1 from contacts where id = :id)
        else: No contact has that id. See search_contacts, or leave the id out to add one.
      - that: select coalesce(:id, :name) is not null
        else: A new contact needs a name.
      - that: select not exists (select 1 from contacts where email = lower(:email) and id is not :id)
        else: Another contact has that email address. Give that contact's id to change it.
    run:
      - |
        insert into contacts (id, name, email, phone, role)
        values (coalesce(:id, 'P-' || (select 10001 + coalesce(max(rowid), 0) from contacts)),
          :name, lower(:email), :phone, :role)
        on conflict (id) do update set name = coalesce(:name, name), email = coalesce(lower(:email), email),
          phone = coalesce(:phone, phone), role = coalesce(:role, role)
    returns_one: select * from contacts where iif(:id is null, rowid = last_insert_rowid(), id = :id)
    labels: [destroys]
