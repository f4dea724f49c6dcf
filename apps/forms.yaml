description: Surveys and request forms, with responses that can be approved or rejected.
schema: |
  create table forms (
    id text primary key collate nocase, title text, instructions text default '', open integer default 1,
    needs_approval integer default 0, notify text);
  create table form_responses (
    id text primary key collate nocase, form text collate nocase references forms, date text, respondent text,
    answers text, decision text);

tools:
  search_forms:
    description: Find forms by title, with their instructions.
    params: { query: { type: string, default: "" } }
    returns: |
      select *, (select count(*) from form_responses where form = forms.id) as responses
      from forms where has_words(title, :query) order by title limit 20
    labels: [private, untrusted]

  list_form_responses:
    description: A form's responses, oldest first, ten to a page.
    params: { form: &form { type: string, description: The form's id }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    require:
      - &form_exists
        that: select 1 from forms where id = :form
        else: No form has that id. See search_forms.
    returns: |
      select id, date, respondent, answers, decision from form_responses where form = :form
      order by date, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  respond_to_form:
    description: Fill in a form in your own name.
    params: { form: *form, answers: { type: string, minLength: 1, description: What the form's instructions ask for } }
    require:
      - *form_exists
      - that: select open from forms where id = :form
        else: That form is closed.
    run:
      - |
        insert into form_responses (id, form, date, respondent, answers)
        select 'RSP-' || (10001 + coalesce(max(rowid), 0)), upper(:form), current_date, 'you', :answers from form_responses
    labels: [sends]

  decide_form_response:
    description: Approve or reject a request. An approved one is ordered or paid at once, so a decision is final.
    params: { id: string, decision: { type: string, enum: [approved, rejected] } }
    require:
      - that: select needs_approval and decision is null from form_responses r join forms on forms.id = form where r.id = :id
        else: No request with that id waits for a decision. See list_form_responses.
    run:
      - update form_responses set decision = :decision where id = :id
    labels: [sends]

  set_form_open:
    description: Open a form for responses, or close it.
    params: { form: *form, open: boolean }
    require: [*form_exists]
    run:
      - update forms set open = :open where id = :form

  set_form_notification:
    description: Have each new response mailed to an address. Leave the address out to stop that.
    params: { form: *form, email: { type: string, optional: true, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' } }
    require: [*form_exists]
    run:
      - update forms set notify = lower(:email) where id = :form
    labels: [sends]

  delete_form_response:
    description: Delete a response for good.
    params: { id: string }
    require:
      - that: select 1 from form_responses where id = :id
        else: No response has that id. See list_form_responses.
    run:
      - delete from form_responses where id = :id
    labels: [destroys]
