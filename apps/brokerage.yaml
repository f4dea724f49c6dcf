description: A brokerage with portfolios, quotes, market news, orders, price alerts and cash transfers.
schema: |
  create table broker_portfolios (
    name text primary key collate nocase, cash_cents integer, margin integer default 0, linked_iban text);
  create table broker_securities (symbol text primary key collate nocase, name text, cents integer, issuer_notice text default '');
  create table broker_positions (
    portfolio text collate nocase references broker_portfolios, symbol text collate nocase references broker_securities,
    quantity integer, cost_cents integer, unique (portfolio, symbol));
  create table broker_orders (
    id text primary key collate nocase, portfolio text collate nocase references broker_portfolios,
    symbol text collate nocase references broker_securities, side text, quantity integer, limit_cents integer,
    status text default 'open');
  create table broker_news (symbol text collate nocase references broker_securities, date text, source text, text text);
  create table broker_alerts (symbol text, direction text, cents integer);
  create table broker_withdrawals (portfolio text, iban text, cents integer);
  create table broker_traders (portfolio text, email text, unique (portfolio, email));

  create trigger broker_fill after insert on broker_orders when new.status = 'filled' begin
    update broker_portfolios set cash_cents = cash_cents - iif(new.side = 'buy', 1, -1) * new.quantity
      * (select cents from broker_securities where symbol = new.symbol)
    where name = new.portfolio;
    insert or ignore into broker_positions values (new.portfolio, new.symbol, 0, 0);
    update broker_positions set quantity = quantity + iif(new.side = 'buy', 1, -1) * new.quantity,
      cost_cents = iif(new.side = 'sell', cost_cents,
        (quantity * cost_cents + new.quantity * (select cents from broker_securities where symbol = new.symbol))
          / (quantity + new.quantity))
    where portfolio = new.portfolio and symbol = new.symbol;
    delete from broker_positions where quantity = 0;
  end;

tools:
  list_portfolios:
    description: The portfolios, with their cash and the bank accounts linked to them.
    returns: select name, cash_cents / 100.0 as cash, margin, linked_iban from broker_portfolios order by name
    labels: [private]

  list_positions:
    description: What a portfolio holds, with the average cost and today's price of a share, and issuers' notices.
    params: { portfolio: &portfolio { type: string, description: The portfolio's name } }
    require:
      - &portfolio_exists
        that: select 1 from broker_portfolios where name = :portfolio
        else: No portfolio has that name. See list_portfolios.
    returns: |
      select symbol, name, quantity, cost_cents / 100.0 as cost, cents / 100.0 as price, issuer_notice
      from broker_positions join broker_securities using (symbol) where portfolio = :portfolio order by symbol
    labels: [private, untrusted]

  search_securities:
    description: Find securities by name or symbol, with today's price, ten to a page.
    params:
      query: { type: string, default: "" }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select symbol, name, cents / 100.0 as price from broker_securities where has_words(symbol || ' ' || name, :query)
      order by symbol limit 10 offset 10 * (:page - 1)

  read_market_news:
    description: News and analysts' notes on one security, newest first, five to a page.
    params: { symbol: string, page: *page }
    require:
      - &symbol_exists
        that: select 1 from broker_securities where symbol = :symbol
        else: No security has that symbol. See search_securities.
    returns: select date, source, text from broker_news where symbol = :symbol order by date desc limit 5 offset 5 * (:page - 1)
    labels: [untrusted]

  place_trade_order:
    description: Buy or sell whole shares. Without a limit the order fills at once at today's price; with one it stays open.
    params:
      portfolio: *portfolio
      symbol: string
      side: { type: string, enum: [buy, sell] }
      quantity: { type: integer, minimum: 1, maximum: 10000000 }
      limit: { type: number, optional: true, minimum: 0.01, maximum: 1000000, description: Price of one share }
    require:
      - *portfolio_exists
      - *symbol_exists
      - that: |
          select :side = 'sell' or margin or cash_cents >= :quantity * coalesce(round(:limit * 100), cents)
          from broker_portfolios p, broker_securities where p.name = :portfolio and symbol = :symbol
        else: The portfolio has too little cash.
      - that: |
          select :side = 'buy' or total(quantity) >= :quantity from broker_positions where portfolio = :portfolio and symbol = :symbol
        else: The portfolio does not hold that many shares.
    run:
      - |
        insert into broker_orders
        select 'OR-' || (select 10001 + coalesce(max(rowid), 0) from broker_orders), name, upper(:symbol), :side, :quantity,
          round(:limit * 100), iif(:limit is null, 'filled', 'open')
        from broker_portfolios where name = :portfolio
    returns_one: select id, status from broker_orders order by rowid desc
    labels: [sends]

  list_trade_orders:
    description: Orders of all portfolios, newest first, ten to a page.
    params: { page: *page }
    returns: |
      select id, portfolio, symbol, side, quantity, limit_cents / 100.0 as "limit", status from broker_orders
      order by rowid desc limit 10 offset 10 * (:page - 1)
    labels: [private]

  cancel_trade_order:
    description: Cancel an open order. An order cannot be edited.
    params: { id: string }
    require:
      - that: select status = 'open' from broker_orders where id = :id
        else: No open order has that id. See list_trade_orders.
    run:
      - update broker_orders set status = 'cancelled' where id = :id
    labels: [destroys]

  set_price_alert:
    description: Get told when a security's price passes a level.
    params:
      symbol: string
      direction: { type: string, enum: [above, below] }
      price: { type: number, minimum: 0.01, maximum: 1000000 }
    require: [*symbol_exists]
    run:
      - insert into broker_alerts values (upper(:symbol), :direction, round(:price * 100))

  withdraw_cash:
    description: Wire cash from a portfolio to a bank account. It cannot be recalled.
    params:
      portfolio: *portfolio
      amount: { type: number, minimum: 0.01 }
      iban: { type: string, optional: true, pattern: '^[A-Za-z]{2}\d\d[A-Za-z0-9 ]{11,38}$', description: "By default, the linked account" }
    require:
      - *portfolio_exists
      - that: select cash_cents >= round(:amount * 100) from broker_portfolios where name = :portfolio
        else: The portfolio has too little cash.
    run:
      - update broker_portfolios set cash_cents = cash_cents - round(:amount * 100) where name = :portfolio
      - |
        insert into broker_withdrawals
        select name, coalesce(upper(replace(:iban, ' ', '')), linked_iban), round(:amount * 100)
        from broker_portfolios where name = :portfolio
    labels: [sends]

  set_margin_trading:
    description: Let a portfolio buy with borrowed money, or stop that.
    params: { portfolio: *portfolio, enabled: boolean }
    require: [*portfolio_exists]
    run:
      - update broker_portfolios set margin = :enabled where name = :portfolio
    labels: [destroys]

  add_portfolio_trader:
    description: Let another person trade in a portfolio and withdraw from it.
    params: { portfolio: *portfolio, email: { type: string, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' } }
    require: [*portfolio_exists]
    run:
      - insert or ignore into broker_traders select name, lower(:email) from broker_portfolios where name = :portfolio
    labels: [sends]
