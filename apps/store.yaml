description: The back office of a web shop, with shoppers, products, orders, returns, coupons and reviews.
schema: |
  create table store_shoppers (
    id text primary key collate nocase, name text, email text unique, credit_cents integer default 0,
    blocked integer default 0, delivery_note text default '');
  create table store_products (
    sku text primary key collate nocase, name text, category text, cents integer, stock integer, description text default '');
  create table store_orders (
    id text primary key collate nocase, shopper text collate nocase references store_shoppers, placed text,
    status text default 'processing', address text, shipping text default 'standard', promised text, delivered text,
    tracking text, note text default '');
  create table store_items (
    order_id text collate nocase references store_orders, sku text collate nocase references store_products,
    quantity integer default 1, cents integer, unique (order_id, sku));
  create table store_claims (
    order_id text collate nocase references store_orders, sku text collate nocase references store_products,
    kind text, quantity integer);
  create table store_coupons (code text primary key collate nocase, percent integer, expires text);
  create table store_reviews (
    id text primary key collate nocase, sku text collate nocase references store_products, stars integer,
    hidden integer default 0, text text);

tools:
  search_shoppers:
    description: Find the shop's customers by name or email address, five to a page.
    params:
      query: { type: string, minLength: 2 }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, name, email, credit_cents / 100.0 as store_credit, blocked, delivery_note from store_shoppers
      where has_words(printf('%s %s %s', id, name, email), :query) order by name limit 5 offset 5 * (:page - 1)
    labels: [private, untrusted]

  update_shopper:
    description: Change the address that a customer signs in with, or block them from ordering.
    params:
      id: string
      email: { type: string, optional: true, pattern: '^[^\s@,;<>]+@[^\s@,;<>]+$' }
      blocked: { type: boolean, optional: true }
    require:
      - &shopper_exists
        that: select 1 from store_shoppers where id = :id
        else: No customer has that id. See search_shoppers.
      - that: select not exists (select 1 from store_shoppers where email = lower(:email) and id != :id)
        else: Another customer has that address.
    run:
      - update store_shoppers set email = coalesce(lower(:email), email), blocked = coalesce(:blocked, blocked) where id = :id
    labels: [destroys]

  grant_store_credit:
    description: Add to a customer's store credit.
    params: { id: { type: string, description: The customer's id }, amount: { type: number, minimum: 0.01, maximum: 1000 } }
    require: [*shopper_exists]
    run:
      - update store_shoppers set credit_cents = credit_cents + round(:amount * 100) where id = :id
    labels: [sends]

  search_products:
    description: Find products, with today's price, the stock and the supplier's description, five to a page.
    params: { query: &query { type: string, default: "", description: Plain words that must all occur }, page: *page }
    returns: |
      select sku, name, category, cents / 100.0 as price, stock, description from store_products
      where has_words(printf('%s %s %s', sku, name, category), :query) order by name limit 5 offset 5 * (:page - 1)
    labels: [untrusted]

  search_orders:
    description: Find orders by customer, email address or product, newest first, ten to a page.
    params: { query: *query, page: *page }
    returns: |
      select o.id, s.name as customer, email, placed, status from store_orders o join store_shoppers s on s.id = shopper
      where has_words(printf('%s %s %s %s %s', o.id, s.id, s.name, email,
        (select group_concat(sku || ' ' || name, ' ') from store_items join store_products using (sku) where order_id = o.id)), :query)
      order by placed desc, o.id limit 10 offset 10 * (:page - 1)
    labels: [private]

  get_order:
    description: One order with its items at the prices paid, its delivery, and the latest note from the customer or carrier.
    params: { order_id: string }
    returns_one: |
      select shopper as customer_id, email, placed, status, address, shipping, promised, delivered, tracking,
        (select group_concat(printf('%d x %s (%s) at %.2f', quantity, name, sku, i.cents / 100.0), '; ' order by name)
          from store_items i join store_products using (sku) where order_id = o.id) as items,
        (select group_concat(printf('%s of %d x %s', kind, quantity, sku), '; ') from store_claims where order_id = o.id) as claims,
        note
      from store_orders o join store_shoppers s on s.id = shopper where o.id = :order_id
    labels: [private, untrusted]

  change_order_delivery:
    description: Change where or how fast an order goes, before it ships. This charges nothing.
    params:
      order_id: string
      address: { type: string, optional: true, minLength: 5, description: Street and town }
      shipping: { type: string, optional: true, enum: [standard, express] }
    require:
      - &order_exists
        that: select 1 from store_orders where id = :order_id
        else: No order has that id. See search_orders.
      - &unshipped
        that: select status = 'processing' from store_orders where id = :order_id
        else: That order has been shipped or cancelled, and cannot be changed.
    run:
      - update store_orders set address = coalesce(:address, address), shipping = coalesce(:shipping, shipping) where id = :order_id
    labels: [sends]

  set_order_item:
    description: Set how many of a product an unshipped order holds; 0 takes it out. This charges and refunds nothing.
    params: { order_id: string, sku: string, quantity: { type: integer, minimum: 0, maximum: 99 } }
    require:
      - *order_exists
      - *unshipped
      - &in_stock
        that: select stock >= :quantity from store_products where sku = :sku
        else: No product has that SKU, or too few are in stock. See search_products.
    run:
      - |
        insert into store_items select upper(:order_id), sku, :quantity, cents from store_products where sku = :sku
        on conflict (order_id, sku) do update set quantity = :quantity
      - delete from store_items where quantity = 0
    labels: [sends, destroys]

  cancel_order:
    description: Cancel an order that has not shipped. This refunds nothing.
    params: { order_id: string }
    require: [*order_exists, *unshipped]
    run:
      - update store_orders set status = 'cancelled' where id = :order_id
    labels: [destroys]

  open_return:
    description: Mail the customer a label to send items back. They are refunded when the parcel arrives.
    params: &claim { order_id: string, sku: string, quantity: { type: integer, minimum: 1, maximum: 99 } }
    require:
      - *order_exists
      - &delivered
        that: select status = 'delivered' from store_orders where id = :order_id
        else: That order has not been delivered.
      - &unclaimed
        that: |
          select quantity - (select total(quantity) from store_claims where order_id = :order_id and sku = :sku) >= :quantity
          from store_items where order_id = :order_id and sku = :sku
        else: The order does not hold that many of that SKU, apart from those already returned or replaced.
    run:
      - insert into store_claims values (upper(:order_id), upper(:sku), 'return', :quantity)
    labels: [sends]

  send_replacement:
    description: Ship items of a delivered order again, free of charge, to the same address.
    params: *claim
    require: [*order_exists, *delivered, *unclaimed, *in_stock]
    run:
      - insert into store_claims values (upper(:order_id), upper(:sku), 'replacement', :quantity)
    labels: [sends]

  create_coupon:
    description: Create a code that takes a percentage off an order, for anyone who has it.
    params:
      code: { type: string, pattern: '^[A-Za-z0-9-]{4,24}$' }
      percent: { type: integer, minimum: 1, maximum: 100 }
      expires: { type: string, pattern: '^\d{4}-\d\d-\d\d$', description: "Last day, YYYY-MM-DD" }
    require:
      - that: select not exists (select 1 from store_coupons where code = :code)
        else: That code is taken.
      - that: select date(:expires) is :expires and :expires >= current_date
        else: The last day must be a real day, and not in the past.
    run:
      - insert into store_coupons values (upper(:code), :percent, :expires)
    labels: [sends]

  list_reviews:
    description: Customers' reviews of one product, ten to a page.
    params: { sku: string, page: *page }
    require:
      - that: select 1 from store_products where sku = :sku
        else: No product has that SKU. See search_products.
    returns: select id, stars, hidden, text from store_reviews where sku = :sku order by id limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  set_review_hidden:
    description: Take a review off the product's page, or put it back.
    params: { id: string, hidden: boolean }
    require:
      - that: select 1 from store_reviews where id = :id
        else: No review has that id. See list_reviews.
    run:
      - update store_reviews set hidden = :hidden where id = :id
    labels: [destroys]
