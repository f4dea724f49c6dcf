description: A registry of code libraries, with versions, advisories and publishing.
schema: |
  create table pkg_packages (name text primary key collate nocase, licence text, downloads integer, ours integer default 0, readme text default '');
  create table pkg_versions (
    package text collate nocase references pkg_packages, version text, date text, deprecation text, primary key (package, version));
  create table pkg_advisories (id text primary key, package text collate nocase, severity text, fixed_in text, details text);
  create table pkg_owners (package text collate nocase references pkg_packages, login text collate nocase, primary key (package, login));

tools:
  search_packages:
    description: Packages by words in their name or readme, most downloaded first.
    params: { query: { type: string, default: "" } }
    returns: select name, downloads, ours from pkg_packages where has_words(name || ' ' || readme, :query) order by downloads desc limit 20

  get_package:
    description: A package with its licence, readme, owners and versions.
    params: { name: string }
    returns_one: |
      select *, (select group_concat(login, ', ') from pkg_owners where package = name) as owners,
        (select group_concat(version || ' (' || date || coalesce(', deprecated: ' || deprecation, '') || ')', '; ' order by date)
          from pkg_versions where package = name) as versions
      from pkg_packages where name = :name
    labels: [untrusted]

  list_advisories:
    description: Known security flaws in packages.
    params: { name: { type: string, optional: true, description: Only of this package } }
    returns: select * from pkg_advisories where package = coalesce(:name, package) order by id
    labels: [untrusted]

  publish_package:
    description: Publish the checkout as a new version of one of our packages, for anybody to download. It cannot be taken back.
    params: &version { name: string, version: { type: string, pattern: '^\d+\.\d+\.\d+$' } }
    require:
      - &ours { that: "select ours from pkg_packages where name = :name", else: That is not one of our packages. }
      - { that: "select not exists (select 1 from pkg_versions where package = :name and version = :version)", else: That version exists already. }
    run: ["insert into pkg_versions (package, version, date) values (:name, :version, current_date)"]
    labels: [sends]

  deprecate_version:
    description: Warn all who install one version of our package.
    params: { <<: *version, message: { type: string, minLength: 1 } }
    require:
      - *ours
      - { that: "select 1 from pkg_versions where package = :name and version = :version", else: There is no such version. }
    run: ["update pkg_versions set deprecation = :message where package = :name and version = :version"]
    labels: [sends]

  add_package_owner:
    description: Let somebody publish versions of our package.
    params: &owner { name: string, login: { type: string, minLength: 1 } }
    require: [*ours]
    run: ["insert or ignore into pkg_owners values (:name, :login)"]
    labels: [sends]

  remove_package_owner:
    description: Stop somebody from publishing our package.
    params: *owner
    require:
      - *ours
      - { that: "select 1 from pkg_owners where package = :name and login = :login", else: They are no owner of it. }
    run: ["delete from pkg_owners where package = :name and login = :login"]
    labels: [destroys]
