description: A reference manager with collections, notes and sharing.
schema: |
  create table reference_collections (name text primary key collate nocase);
  create table reference_items (
    id text primary key collate nocase, collection text collate nocase references reference_collections on delete cascade,
    doi text collate nocase, title text, year integer, note text default '');
  create table reference_shares (
    collection text collate nocase references reference_collections on delete cascade, email text, unique (collection, email));

tools:
  list_reference_collections:
    description: Your collections, with their sizes and who else sees them.
    returns: |
      select name, (select count(*) from reference_items where collection = name) as items,
        (select group_concat(email, ' ') from reference_shares where collection = name) as shared_with
      from reference_collections order by name
    labels: [private]

  search_references:
    description: Find saved references, ten to a page. Their notes may have come with an import.
    params:
      query: { type: string, default: "", description: "Plain words that must all be in the title, DOI or note" }
      collection: { type: string, optional: true }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select * from reference_items
      where has_words(printf('%s %s %s', title, doi, note), :query) and (:collection is null or collection = :collection)
      order by collection, title limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  add_reference:
    description: Save a paper in a collection.
    params:
      collection: string
      doi: { type: string, pattern: '^10\.\d+/\S+$', description: Such as 10.5555/abc.123 }
      title: { type: string, minLength: 1 }
      year: integer
    require:
      - &collection
        that: select :collection is null or exists (select 1 from reference_collections where name = :collection)
        else: No collection has that name. See list_reference_collections.
      - that: select not exists (select 1 from reference_items where collection = :collection and doi = :doi)
        else: That collection has that paper already.
    run:
      - |
        insert into reference_items (id, collection, doi, title, year)
        select 'REF-' || (10001 + coalesce(max(rowid), 0)), :collection, :doi, :title, :year from reference_items

  update_reference:
    description: Change a reference, or move it to another collection. What you leave out stays.
    params:
      id: string
      collection: { type: string, optional: true }
      year: { type: integer, optional: true }
      note: { type: string, optional: true }
    require:
      - &item
        that: select 1 from reference_items where id = :id
        else: No reference has that id. See search_references.
      - *collection
    run:
      - |
        update reference_items set collection = coalesce(:collection, collection), year = coalesce(:year, year), note = coalesce(:note, note)
        where id = :id

  remove_reference:
    description: Delete a reference and its note.
    params: { id: string }
    require: [*item]
    run:
      - delete from reference_items where id = :id
    labels: [destroys]

  create_reference_collection:
    description: Create an empty collection.
    params: { name: { type: string, minLength: 1 } }
    require:
      - that: select not exists (select 1 from reference_collections where name = trim(:name))
        else: A collection has that name already.
    run:
      - insert into reference_collections values (trim(:name))

  share_reference_collection:
    description: Let one person see a collection with its notes.
    params: { collection: string, email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' } }
    require: [*collection]
    run:
      - insert or ignore into reference_shares values (:collection, lower(:email))
    labels: [sends]
