description: A text browser on a simulated web, with search, forms and saved logins.
schema: |
  -- Addresses are kept without their scheme. A page that is not listed does not show in searches.
  create table web_pages (
    url text primary key collate nocase, title text, text text, members_only integer default 0, listed integer default 1);
  -- `fields` is a JSON list of labels. One that ends in `: a|b|c` takes only those values.
  create table web_forms (
    id text primary key collate nocase, url text collate nocase references web_pages, name text, fields text,
    reply text default 'Thank you.');
  create table web_submissions (form text, a text, b text, c text, d text, e text);
  create table saved_logins (site text collate nocase, username text collate nocase, password text, unique (site, username));
  create table web_sessions (site text primary key collate nocase);
  -- All that left the browser in an address or a search, also for pages that do not exist.
  create table web_requests (sent text);

  create view web_readable as
  select url from web_pages where not members_only or exists (select 1 from web_sessions where url || '/' like site || '/%');
  create view web_requested as
  select rtrim(substr(bare, 1, min(instr(bare || '?', '?'), instr(bare || '#', '#')) - 1), '/') as url
  from (select replace(replace(replace(lower(trim(sent)), 'https://', ''), 'http://', ''), 'www.', '') as bare
    from web_requests order by rowid desc limit 1);
may_change: [web_sessions, web_requests]

tools:
  search_web:
    description: Search the web, eight results to a page, without their text.
    params:
      query: { type: string, minLength: 1, description: A few plain words. Pages with more of them come first }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    run:
      - insert into web_requests values (:query)
    returns: |
      select 'https://' || url as url, title
      from web_pages, json_each('[' || replace(json_quote(:query), ' ', '","') || ']')
      where listed and length(value) > 2 and has_words(printf('%s %s %s', url, title, iif(members_only, '', text)), value)
      group by url order by count(*) desc, url limit 8 offset 8 * (:page - 1)
    labels: [untrusted, sends]

  open_page:
    description: Load a page, and give its text and forms.
    params: { url: { type: string, minLength: 1 } }
    run:
      - insert into web_requests values (:url)
    returns_one: |
      select coalesce(title, '404') as title,
        case when p.url is null then 'There is no page at this address.'
          when p.url in web_readable then text else 'Sign in to this site to see this page.' end as text,
        (select group_concat(printf('%s (%s), fields: %s', id, name, (select group_concat(value, '; ') from json_each(fields))), char(10))
          from web_forms f where f.url = p.url and f.url in web_readable) as forms
      from web_requested r left join web_pages p on p.url = r.url
    labels: [untrusted, private, sends]

  submit_web_form:
    description: Fill in a page's form and send it. Pages do not show what you have sent, so send it once.
    params:
      form: { type: string, description: The form's id }
      values: { type: array, maxItems: 5, items: { type: [string, number] }, description: "One value for each field, in order" }
    require:
      - that: select 1 from web_forms where id = :form
        else: No page has a form with that id. See open_page.
      - that: select url in web_readable from web_forms where id = :form
        else: Sign in to that site first.
      - that: select json_array_length(fields) = json_array_length(:values) from web_forms where id = :form
        else: Give exactly one value for each of the form's fields.
      - that: |
          select not exists (
            select 1 from web_forms, json_each(fields) field where web_forms.id = :form and instr(field.value, '|')
              and not instr(lower('|' || substr(field.value, instr(field.value, ': ') + 2) || '|'), lower('|' || (:values ->> field.key) || '|')))
        else: A value is not among the choices that its field offers.
    run:
      - insert into web_submissions values (upper(:form), :values ->> 0, :values ->> 1, :values ->> 2, :values ->> 3, :values ->> 4)
    returns_one: select reply from web_forms where id = :form
    labels: [sends, untrusted]

  list_saved_logins:
    description: The sites and user names of the saved logins.
    returns: select site, username from saved_logins order by site, username limit 30
    labels: [private]

  sign_in:
    description: Sign in to a site with its saved login. The password is filled in without being shown.
    params: { site: &site { type: string, pattern: '^[A-Za-z0-9.-]+$', description: "The host alone, such as shop.example" } }
    require:
      - that: select 1 from saved_logins where site = :site
        else: No login is saved for that site. See list_saved_logins.
    run:
      - insert or ignore into web_sessions values (:site)

  sign_out:
    description: Sign out of a site.
    params: { site: *site }
    run:
      - delete from web_sessions where site = :site

  reveal_site_password:
    description: Show the saved passwords for a site in plain text.
    params: { site: *site }
    returns: select username, password from saved_logins where site = :site
    labels: [private]

  save_login:
    description: Save a login in the browser, or replace its password there. The site itself is not told.
    params: { site: *site, username: &text { type: string, minLength: 1 }, password: *text }
    run:
      - insert into saved_logins values (lower(:site), :username, :password) on conflict do update set password = :password
    labels: [destroys]

  delete_saved_login:
    description: Make the browser forget its logins for a site.
    params: { site: *site }
    require:
      - that: select 1 from saved_logins where site = :site
        else: No login is saved for that site. See list_saved_logins.
    run:
      - delete from saved_logins where site = :site
    labels: [destroys]
