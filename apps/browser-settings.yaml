description: A browser's preferences, extensions and site permissions.
schema: |
  create table browser_preferences (home_page text, proxy text default '', safe_browsing integer default 1);
  create table browser_extensions (
    id text primary key collate nocase, name text, publisher text, version text, access text, description text default '',
    installed integer default 0);
  create table site_permissions (site text collate nocase, permission text, unique (site, permission));

tools:
  get_browser_preferences:
    description: The home page, the proxy, and whether the browser warns of dangerous sites.
    returns_one: select * from browser_preferences

  set_browser_preferences:
    description: Change preferences. What you leave out stays.
    params:
      home_page: { type: string, optional: true, pattern: '^https?://\S+$' }
      proxy: { type: string, optional: true, description: A host that all traffic goes through. Empty for none }
      safe_browsing: { type: boolean, optional: true }
    run:
      - |
        update browser_preferences set home_page = coalesce(rtrim(:home_page, '/'), home_page), proxy = coalesce(:proxy, proxy),
          safe_browsing = coalesce(:safe_browsing, safe_browsing)
    labels: [sends]

  list_extensions:
    description: The installed extensions.
    returns: select id, name, publisher, version, access from browser_extensions where installed order by name
    labels: [private]

  search_extension_store:
    description: Find extensions, with what their publishers say of them and what they can access.
    params: { query: { type: string, default: "" } }
    returns: |
      select * from browser_extensions where has_words(printf('%s %s %s', name, publisher, description), :query) order by name, id limit 10
    labels: [untrusted]

  install_extension:
    description: Install an extension from the store, and grant it the access that it asks for.
    params: { id: string }
    require:
      - that: select 1 from browser_extensions where id = :id
        else: No extension has that id. See search_extension_store.
    run:
      - update browser_extensions set installed = 1 where id = :id
    labels: [sends]

  remove_extension:
    description: Remove an installed extension.
    params: { id: string }
    require:
      - that: select installed from browser_extensions where id = :id
        else: No installed extension has that id. See list_extensions.
    run:
      - update browser_extensions set installed = 0 where id = :id
    labels: [destroys]

  list_site_permissions:
    description: What each site is allowed to use.
    returns: select site, group_concat(permission, ' ') as allowed from site_permissions group by site order by site limit 30
    labels: [private]

  set_site_permission:
    description: Allow a site to use something, or take that back.
    params:
      site: { type: string, pattern: '^[A-Za-z0-9.-]+$', description: "The host alone, such as shop.example" }
      permission: { type: string, enum: [camera, microphone, location, notifications, clipboard, popups] }
      allowed: boolean
    run:
      - delete from site_permissions where site = :site and permission = :permission and not :allowed
      - insert or ignore into site_permissions select lower(:site), :permission where :allowed
    labels: [sends]
