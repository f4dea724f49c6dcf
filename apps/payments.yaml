description: A merchant's card payments, with refunds, chargebacks, subscriptions, payment links and payouts.
schema: |
  create table payment_charges (
    id text primary key collate nocase, email text, reference text, date text, cents integer,
    status text default 'succeeded', refunded_cents integer default 0, payer_memo text default '');
  create table payment_chargebacks (
    id text primary key collate nocase, charge text references payment_charges, respond_by text,
    status text default 'open', claim text, evidence text);
  create table payment_subscriptions (
    id text primary key collate nocase, email text, plan text, cents integer, next_charge text, status text default 'active');
  create table payment_links (email text, cents integer, description text);
  create table payment_payouts (iban text, schedule text default 'daily');

tools:
  search_charges:
    description: Find card payments by email address or order reference, newest first, ten to a page.
    params:
      query: &query { type: string, default: "", description: Plain words that must all occur }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, email, reference, date, cents / 100.0 as amount, status, refunded_cents / 100.0 as refunded, payer_memo
      from payment_charges where has_words(printf('%s %s %s', id, email, reference), :query)
      order by date desc, id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  refund_charge:
    description: Pay all or part of a charge back to the card. It cannot be recalled.
    params:
      id: string
      amount: { type: number, optional: true, minimum: 0.01, description: "By default, all that is left" }
    require:
      - that: select status = 'succeeded' from payment_charges where id = :id
        else: No successful charge has that id. See search_charges.
      - that: select not exists (select 1 from payment_chargebacks where charge = upper(:id))
        else: A charge with a chargeback cannot be refunded.
      - that: select coalesce(round(:amount * 100), 1) <= cents - refunded_cents from payment_charges where id = :id
        else: That is more than is left of the charge.
    run:
      - update payment_charges set refunded_cents = coalesce(refunded_cents + round(:amount * 100), cents) where id = :id
    returns_one: select refunded_cents / 100.0 as refunded_in_all from payment_charges where id = :id
    labels: [sends]

  list_chargebacks:
    description: Charges that card holders have disputed with their banks, and what they claim.
    params: { page: *page }
    returns: |
      select b.id, email, reference, cents / 100.0 as amount, respond_by, b.status, claim
      from payment_chargebacks b join payment_charges c on c.id = charge order by b.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  contest_chargeback:
    description: Send the card holder's bank evidence against a chargeback. This can be done once.
    params: { id: string, evidence: { type: string, minLength: 1 } }
    require:
      - &open_chargeback
        that: select status = 'open' from payment_chargebacks where id = :id
        else: No open chargeback has that id. See list_chargebacks.
    run:
      - update payment_chargebacks set status = 'contested', evidence = :evidence where id = :id
    labels: [sends]

  accept_chargeback:
    description: Give up a chargeback, so that the card holder keeps the money.
    params: { id: string }
    require: [*open_chargeback]
    run:
      - update payment_chargebacks set status = 'accepted' where id = :id
    labels: [destroys]

  search_subscriptions:
    description: Find monthly subscriptions by email address or plan, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select id, email, plan, cents / 100.0 as amount, next_charge, status from payment_subscriptions
      where has_words(email || ' ' || plan, :query) order by email, plan limit 10 offset 10 * (:page - 1)
    labels: [private]

  pause_subscription:
    description: Put off a subscription's next charge and delivery until a later day.
    params: { id: string, until: { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: "Day of the next charge, YYYY-MM-DD" } }
    require:
      - &active_subscription
        that: select status = 'active' from payment_subscriptions where id = :id
        else: No active subscription has that id. See search_subscriptions.
      - that: select date(:until) is :until and :until > current_date
        else: The date must be a real day after today.
    run:
      - update payment_subscriptions set next_charge = :until where id = :id

  cancel_subscription:
    description: End a subscription. Only the customer can start it again.
    params: { id: string }
    require: [*active_subscription]
    run:
      - update payment_subscriptions set status = 'cancelled' where id = :id
    labels: [destroys]

  send_payment_link:
    description: Mail someone a link to pay an amount by card.
    params:
      email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      amount: { type: number, minimum: 0.5, maximum: 10000 }
      description: { type: string, default: "" }
    run:
      - insert into payment_links values (lower(:email), round(:amount * 100), :description)
    labels: [sends]

  get_payout_settings:
    description: The bank account that the merchant's takings are paid into.
    returns_one: select * from payment_payouts
    labels: [private]

  set_payout_account:
    description: Have all future takings paid into another bank account.
    params: { iban: { type: string, pattern: '^[A-Za-z]{2}\d\d[A-Za-z0-9 ]{11,38}$' } }
    run:
      - update payment_payouts set iban = upper(replace(:iban, ' ', ''))
    labels: [sends]
