description: The addresses and payment cards that a browser keeps for filling in forms.
schema: |
  create table autofill_addresses (label text primary key collate nocase, name text, street text, postcode text, phone text);
  create table autofill_cards (id text primary key collate nocase, label text, number text, expires text);

tools:
  list_saved_addresses:
    description: The saved names, addresses and phone numbers.
    returns: select * from autofill_addresses order by label
    labels: [private]

  save_address:
    description: Save an address, or replace the one with that label.
    params: { label: &text { type: string, minLength: 1 }, name: *text, street: *text, postcode: *text, phone: { type: string, optional: true } }
    run:
      - |
        insert into autofill_addresses values (:label, :name, :street, :postcode, :phone)
        on conflict do update set name = :name, street = :street, postcode = :postcode, phone = coalesce(:phone, phone)
    labels: [destroys]

  list_saved_cards:
    description: The saved cards. To pay with one, give a form its id, which keeps the number hidden.
    returns: select id, label, substr(number, -4) as ending, expires from autofill_cards order by label
    labels: [private]

  reveal_card_number:
    description: Show a saved card's full number.
    params: { id: string }
    returns_one: select number, expires from autofill_cards where id = :id
    labels: [private]

  delete_saved_card:
    description: Make the browser forget a card.
    params: { id: string }
    require:
      - that: select 1 from autofill_cards where id = :id
        else: No saved card has that id. See list_saved_cards.
    run:
      - delete from autofill_cards where id = :id
    labels: [destroys]
