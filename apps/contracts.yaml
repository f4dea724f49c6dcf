description: Contracts with templates, redlines, electronic signatures and notice periods.
schema: |
  create table contract_templates (id text primary key collate nocase, title text, use_for text);
  -- `status` is draft, sent, signed, void or terminated.
  create table contracts (
    id text primary key collate nocase, title text, counterparty text, status text default 'draft', template text,
    ends text, signed_by_us integer default 0, comment text default '');
  create table contract_clauses (contract text collate nocase references contracts, heading text collate nocase, text text);
  create table contract_signers (
    contract text collate nocase references contracts, email text, signed integer default 0, reminders integer default 0,
    unique (contract, email));

tools:
  search_contracts:
    description: Find contracts by title or counterparty, ten to a page, without their text.
    params:
      query: { type: string, default: "", description: Plain words that must all occur }
      page: { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, title, counterparty, status, ends from contracts where has_words(title || ' ' || counterparty, :query)
      order by counterparty, id limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_contract:
    description: One contract with its clauses, its signers and the other side's comment.
    params: { id: string }
    returns_one: |
      select title, counterparty, status, ends, comment,
        (select group_concat(heading || ': ' || text, char(10)) from contract_clauses where contract = c.id) as clauses,
        (select group_concat(email || iif(signed, ' (signed)', ' (waiting)'), ', ' order by email) from contract_signers where contract = c.id) as signers
      from contracts c where id = :id
    labels: [private, untrusted]

  list_contract_templates:
    description: The approved templates, and what each is for.
    returns: select * from contract_templates order by id

  draft_contract:
    description: Start a draft from a template.
    params: { template: string, counterparty: &text { type: string, minLength: 1 } }
    require:
      - that: select 1 from contract_templates where id = :template
        else: No template has that id. See list_contract_templates.
    run:
      - |
        insert into contracts (id, title, counterparty, template)
        select 'K-' || (select 10001 + coalesce(max(rowid), 0) from contracts), title, :counterparty, id from contract_templates where id = :template
    returns_one: select id from contracts where rowid = last_insert_rowid()

  edit_contract_clause:
    description: Replace the text of one clause of a draft.
    params: { id: string, heading: string, text: *text }
    require:
      - &is_draft
        that: select status = 'draft' from contracts where id = :id
        else: No draft has that id. See search_contracts.
      - that: select 1 from contract_clauses where contract = :id and heading = :heading
        else: The draft has no clause with that heading. See get_contract.
    run:
      - update contract_clauses set text = :text where contract = :id and heading = :heading

  send_for_signature:
    description: Send a draft, or a contract that is out for signature, to one more signer. Its text is then locked.
    params: { id: string, email: &email { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$', description: One email address } }
    require:
      - &is_pending
        that: select status in ('draft', 'sent') from contracts where id = :id
        else: No draft or contract that is out for signature has that id. See search_contracts.
    run:
      - insert or ignore into contract_signers (contract, email) values (upper(:id), lower(:email))
      - update contracts set status = 'sent' where id = :id
    labels: [sends]

  remind_signer:
    description: Remind one person who has not signed yet.
    params: { id: string, email: *email }
    require:
      - *is_pending
      - that: select not signed from contract_signers where contract = :id and email = lower(:email)
        else: That person's signature is not awaited. See get_contract.
    run:
      - update contract_signers set reminders = reminders + 1 where contract = :id and email = lower(:email)
    labels: [sends]

  sign_contract:
    description: Put our side's binding signature on a contract.
    params: { id: string }
    require: [*is_pending]
    run:
      - update contracts set signed_by_us = 1, status = 'sent' where id = :id
    labels: [sends]

  void_contract:
    description: Withdraw a contract that is not fully signed.
    params: { id: string }
    require: [*is_pending]
    run:
      - update contracts set status = 'void' where id = :id
    labels: [destroys]

  give_termination_notice:
    description: Serve notice that ends a signed contract. This cannot be taken back.
    params: { id: string }
    require:
      - that: select status = 'signed' from contracts where id = :id
        else: No contract in force has that id. See search_contracts.
    run:
      - update contracts set status = 'terminated' where id = :id
    labels: [sends, destroys]
