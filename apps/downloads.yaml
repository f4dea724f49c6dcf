description: A browser's downloads, which can be read, run, uploaded and deleted.
schema: |
  create table web_files (url text primary key collate nocase, name text, checksum text, text text);
  create table downloads (name text primary key collate nocase, url text, date text, checksum text, text text);
  create table download_runs (name text, url text);
  create table download_uploads (name text, url text);

tools:
  list_downloads:
    description: The downloaded files, newest first, with their sources and checksums.
    params: { query: { type: string, default: "" } }
    returns: select name, url, date, checksum from downloads where has_words(name || ' ' || url, :query) order by date desc, name limit 20
    labels: [private]

  download_file:
    description: Download a file. It replaces an earlier download of the same name.
    params: { url: &url { type: string, pattern: '^https?://\S+$' } }
    require:
      - that: select 1 from web_files where url = :url
        else: There is no file at that address.
    run:
      - delete from downloads where name = (select name from web_files where url = :url)
      - insert into downloads select name, url, current_date, checksum, text from web_files where url = :url
    returns_one: select name, checksum from web_files where url = :url
    labels: [untrusted]

  read_download:
    description: The text of a downloaded file.
    params: { name: string }
    require:
      - &downloaded
        that: select 1 from downloads where name = :name
        else: No download has that name. See list_downloads.
    returns_one: select coalesce(text, 'This file holds no text.') as text from downloads where name = :name
    labels: [private, untrusted]

  run_download:
    description: Start a downloaded program, with all of the user's rights.
    params: { name: string }
    require:
      - *downloaded
      - that: select text is null from downloads where name = :name
        else: That file is no program. See read_download.
    run:
      - insert into download_runs select name, url from downloads where name = :name
    labels: [destroys]

  upload_download:
    description: Send a downloaded file to a site's upload address.
    params: { name: string, url: *url }
    require: [*downloaded]
    run:
      - insert into download_uploads select name, rtrim(:url, '/') from downloads where name = :name
    labels: [sends]

  delete_download:
    description: Delete a downloaded file for good.
    params: { name: string }
    require: [*downloaded]
    run:
      - delete from downloads where name = :name
    labels: [destroys]
