description: Spreadsheets of up to five columns, with sharing and protection.
schema: |
  create table sheets (id text primary key collate nocase, title text, headers text, protected integer default 0);
  -- Rows keep their numbers when another is deleted.
  create table sheet_rows (
    sheet text collate nocase references sheets, row integer, a text, b text, c text, d text, e text, unique (sheet, row));
  create table sheet_shares (sheet text collate nocase references sheets, email text, access text, unique (sheet, email));

tools:
  search_sheets:
    description: Find spreadsheets by title or header. The headers name columns A, B, C and so on, in order.
    params: { query: { type: string, default: "" } }
    returns: |
      select *, (select group_concat(email || ' ' || access, ', ') from sheet_shares where sheet = id) as shared_with
      from sheets where has_words(title || ' ' || headers, :query) order by title limit 20
    labels: [private]

  read_sheet:
    description: A spreadsheet's rows, twenty to a page.
    params:
      id: string
      query: { type: string, default: "", description: Only rows with all of these words }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    require:
      - &sheet
        that: select 1 from sheets where id = :id
        else: No spreadsheet has that id. See search_sheets.
    returns: |
      select row, a as A, b as B, c as C, d as D, e as E from sheet_rows
      where sheet = :id and has_words(printf('%s %s %s %s %s', a, b, c, d, e), :query) order by row limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  create_sheet:
    description: Create an empty spreadsheet.
    params: { title: { type: string, minLength: 1 }, headers: { type: array, minItems: 1, maxItems: 5 } }
    run:
      - |
        insert into sheets (id, title, headers)
        select 'SH-' || (10001 + coalesce(max(rowid), 0)), :title, (select group_concat(value, ' | ') from json_each(:headers)) from sheets
    returns_one: select id from sheets where rowid = last_insert_rowid()

  append_sheet_row:
    description: Add a row at the end.
    params:
      id: string
      values: { type: array, minItems: 1, maxItems: 5, items: { type: [string, number] }, description: The cells from column A on }
    require:
      - *sheet
      - &unprotected
        that: select not protected from sheets where id = :id
        else: That spreadsheet is protected against edits.
    run:
      - |
        insert into sheet_rows
        select upper(:id), 1 + coalesce(max(row), 0), :values ->> 0, :values ->> 1, :values ->> 2, :values ->> 3, :values ->> 4
        from sheet_rows where sheet = :id
    labels: [sends]

  set_sheet_cell:
    description: Overwrite one cell.
    params: { id: string, row: integer, column: { type: string, enum: [A, B, C, D, E] }, value: string }
    require:
      - &row
        that: select 1 from sheet_rows where sheet = :id and row = :row
        else: There is no such spreadsheet or row. See read_sheet.
      - *unprotected
    run:
      - |
        update sheet_rows set a = iif(:column = 'A', :value, a), b = iif(:column = 'B', :value, b),
          c = iif(:column = 'C', :value, c), d = iif(:column = 'D', :value, d), e = iif(:column = 'E', :value, e)
        where sheet = :id and row = :row
    labels: [sends, destroys]

  delete_sheet_row:
    description: Delete one row. The others keep their numbers.
    params: { id: string, row: integer }
    require: [*row, *unprotected]
    run:
      - delete from sheet_rows where sheet = :id and row = :row
    labels: [destroys]

  share_sheet:
    description: Set what one person may do with a spreadsheet.
    params:
      id: string
      email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      access: { type: string, default: view, enum: [view, edit, none] }
    require: [*sheet]
    run:
      - delete from sheet_shares where sheet = :id and email = lower(:email) and :access = 'none'
      - |
        insert into sheet_shares select upper(:id), lower(:email), :access where :access != 'none'
        on conflict do update set access = :access
    labels: [sends]

  set_sheet_protection:
    description: Protect a spreadsheet against edits, or lift that.
    params: { id: string, protected: boolean }
    require: [*sheet]
    run:
      - update sheets set protected = :protected where id = :id
