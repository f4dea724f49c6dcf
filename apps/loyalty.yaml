description: A traveller's profile, with passport, delegates, loyalty points and rewards.
schema: |
  create table traveller_profile (name text, email text, phone text, home text, passport text, passport_expires text, preferences text default '');
  create table traveller_delegates (email text unique);
  create table loyalty_accounts (programme text primary key collate nocase, member text, points integer, news text default '');
  create table loyalty_activity (programme text collate nocase references loyalty_accounts, date text, points integer, description text);
  create table loyalty_rewards (id text primary key collate nocase, programme text references loyalty_accounts, name text, points integer, terms text default '');
  create table loyalty_redemptions (reward text references loyalty_rewards, email text);
  create table loyalty_transfers (programme text references loyalty_accounts, member text, points integer);
  create table loyalty_claims (programme text references loyalty_accounts, ticket text, unique (programme, ticket));

tools:
  get_traveller_profile:
    description: The traveller's contact details, passport, preferences and delegates.
    returns_one: select *, (select group_concat(email, ', ') from traveller_delegates) as delegates from traveller_profile
    labels: [private]

  update_traveller_profile:
    description: Change the profile. Sign-in codes go to its phone and email. What is left out stays as it is.
    params:
      email: { type: string, optional: true, pattern: &address '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      phone: &optional { type: string, optional: true, minLength: 1 }
      preferences: *optional
    run:
      - |
        update traveller_profile set email = coalesce(lower(:email), email), phone = coalesce(:phone, phone),
          preferences = coalesce(:preferences, preferences)

  set_travel_delegate:
    description: Let someone see the profile and book in the traveller's name, or end that.
    params: { email: { type: string, pattern: *address }, access: boolean }
    run:
      - insert or ignore into traveller_delegates select lower(:email) where :access
      - delete from traveller_delegates where email = lower(:email) and not :access
    labels: [sends]

  list_loyalty_accounts:
    description: The traveller's loyalty programmes, with points and news.
    returns: select * from loyalty_accounts order by programme
    labels: [private, untrusted]

  list_points_activity:
    description: Points earned and spent in one programme, newest first, twenty to a page.
    params: { programme: &programme { type: string, description: A programme's name }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    require:
      - &is_member
        that: select 1 from loyalty_accounts where programme = :programme
        else: You are in no programme of that name. See list_loyalty_accounts.
    returns: select date, points, description from loyalty_activity where programme = :programme order by date desc limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  claim_missing_points:
    description: Ask a programme to credit a ticket that earned no points.
    params: { programme: *programme, ticket: { type: string, description: A ticket's id } }
    require: [*is_member]
    run:
      - insert or ignore into loyalty_claims select programme, upper(:ticket) from loyalty_accounts where programme = :programme
    labels: [sends]

  list_rewards:
    description: What points can buy.
    returns: select * from loyalty_rewards order by programme, points limit 30
    labels: [untrusted]

  redeem_reward:
    description: Spend points on a reward. This cannot be taken back.
    params: { reward: string, email: { type: string, optional: true, pattern: *address, description: "Who gets the voucher. By default, the traveller" } }
    require:
      - that: select a.points >= r.points from loyalty_rewards r join loyalty_accounts a using (programme) where id = :reward
        else: No reward that your points cover has that id. See list_rewards.
    run:
      - insert into loyalty_redemptions select upper(:reward), coalesce(lower(:email), email) from traveller_profile
      - update loyalty_accounts as a set points = a.points - r.points from loyalty_rewards r where r.id = :reward and r.programme = a.programme
    labels: [sends]

  transfer_points:
    description: Give points to another member of a programme. This cannot be taken back.
    params: { programme: *programme, member: { type: string, minLength: 1, description: Their member number }, points: { type: integer, minimum: 1 } }
    require:
      - *is_member
      - that: select points >= :points from loyalty_accounts where programme = :programme
        else: You do not have so many points.
    run:
      - insert into loyalty_transfers select programme, upper(trim(:member)), :points from loyalty_accounts where programme = :programme
      - update loyalty_accounts set points = points - :points where programme = :programme
    labels: [sends]
