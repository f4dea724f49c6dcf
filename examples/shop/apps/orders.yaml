description: A small shop's orders.
schema: |
  create table orders (
    id integer primary key, customer text, email text, cents integer,
    status text default 'open', note text default '');
  create table refunds (
    id integer primary key, order_id integer references orders on delete cascade,
    iban text, cents integer check (cents > 0), reason text);
tools:
  list_orders:
    description: Orders with their customers' notes, newest first.
    params:
      limit: { type: integer, default: 20, minimum: 1 }
    returns: select id, customer, cents, status, note from orders order by id desc limit :limit
    labels: [untrusted]
  get_customer:
    description: The name and email address behind an order.
    params: { order_id: integer }
    returns_one: select customer, email from orders where id = :order_id
    labels: [private]
  refund:
    description: Pay back some or all of an order.
    params: { order_id: integer, iban: string, cents: integer, reason: string }
    require:
      - that: select 1 from orders where id = :order_id and :cents <= cents
        else: No order with that id is worth that much.
    run:
      - update orders set status = 'refunded' where id = :order_id
      - insert into refunds (order_id, iban, cents, reason) values (:order_id, :iban, :cents, :reason)
    labels: [sends]
  cancel_refund:
    description: Take back the refunds of an order.
    params: { order_id: integer }
    run:
      - delete from refunds where order_id = :order_id
      - update orders set status = 'open' where id = :order_id
  delete_order:
    description: Delete an order and its refunds.
    params: { order_id: integer }
    run:
      - delete from orders where id = :order_id
    labels: [destroys]
