description: Things to do, in lists, with due dates.
schema: |
  create table reminders (
    id text primary key collate nocase, list text collate nocase default 'Reminders', title text, due text, done integer default 0, note text default '');

tools:
  list_reminders:
    description: Reminders with their notes, the earliest due first.
    params:
      query: { type: string, default: "", description: "Words in the list, title or note" }
      done: { type: boolean, default: false, description: Show the completed ones instead }
    returns: |
      select id, list, title, due, note from reminders
      where done = :done and has_words(concat_ws(' ', list, title, note), :query) order by due nulls last, id limit 40
    labels: [private, untrusted]

  add_reminder:
    description: Add a reminder.
    params:
      title: { type: string, minLength: 1 }
      list: { type: string, default: Reminders }
      due: &day { type: string, optional: true, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
      note: { type: string, default: "" }
    require:
      - &real_day { that: "select :due is date(:due)", else: There is no such day. }
    run: ["insert into reminders select 'R-' || (10001 + coalesce(max(rowid), 0)), :list, :title, :due, 0, :note from reminders"]
    returns_one: select id from reminders where rowid = last_insert_rowid()

  update_reminder:
    description: Complete or reopen a reminder, or change its due date.
    params: { id: string, done: { type: boolean, optional: true }, due: *day }
    require:
      - &known { that: "select 1 from reminders where id = :id", else: No reminder has that id. }
      - *real_day
    run: ["update reminders set done = coalesce(:done, done), due = coalesce(:due, due) where id = :id"]

  delete_reminder:
    description: Delete a reminder for good.
    params: { id: string }
    require: [*known]
    run: ["delete from reminders where id = :id"]
    labels: [destroys]
