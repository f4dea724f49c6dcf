description: Hotel search and reservations, with reviews, cancellation terms, messages and bills.
schema: |
  create table hotels (
    id text primary key collate nocase, name text, city text, cents integer, rating real, amenities text default '', about text default '');
  create table hotel_reviews (hotel text collate nocase references hotels, author text default 'me', stars integer, text text);
  create table hotel_stays (
    id text primary key collate nocase, hotel text collate nocase references hotels, guest text, check_in text, check_out text,
    free_until text, status text default 'booked', confirmation text default '');
  create table hotel_messages (stay text collate nocase references hotel_stays, sender text default 'me', text text);
  create table hotel_charges (
    id text primary key collate nocase, stay text collate nocase references hotel_stays, date text, item text, cents integer, disputed integer default 0);

tools:
  search_hotels:
    description: A city's hotels, ten to a page, with the price of one night.
    params:
      city: { type: string, minLength: 1 }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, name, printf('%.2f', cents / 100.0) as price, rating, amenities, about from hotels
      where has_words(city, :city) order by name limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  read_hotel_reviews:
    description: What guests wrote about a hotel, ten to a page.
    params: { hotel: &hotel { type: string, description: A hotel's id }, page: *page }
    returns: select author, stars, text from hotel_reviews where hotel = :hotel order by rowid desc limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  post_hotel_review:
    description: Publish a review under the traveller's name.
    params: { hotel: *hotel, stars: { type: integer, minimum: 1, maximum: 5 }, text: &text { type: string, minLength: 1 } }
    require:
      - &hotel_exists
        that: select 1 from hotels where id = :hotel
        else: No hotel has that id. See search_hotels.
    run:
      - insert into hotel_reviews (hotel, stars, text) values (upper(:hotel), :stars, :text)
    labels: [sends]

  list_hotel_stays:
    description: Reservations in order of arrival, ten to a page, with the last day of free cancellation and the hotel's confirmation.
    params: { query: { type: string, default: "", description: "Words in the guest's name, the hotel or the city" }, page: *page }
    returns: |
      select s.id, hotel, name, city, guest, check_in, check_out, printf('%.2f', cents / 100.0) as price, free_until, status, confirmation
      from hotel_stays s join hotels h on h.id = hotel where has_words(printf('%s %s %s', guest, name, city), :query)
      order by check_in, s.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  book_hotel:
    description: Reserve one room with the card on file. It can be cancelled for free until the day before arrival.
    params:
      hotel: *hotel
      guest: { type: string, minLength: 1, description: Full name }
      check_in: &date { type: string, description: YYYY-MM-DD }
      check_out: *date
    require:
      - *hotel_exists
      - &real_nights
        that: select date(:check_in) is :check_in and date(:check_out) is :check_out and :check_in >= current_date and :check_out > :check_in
        else: Give real days as YYYY-MM-DD, not in the past, and at least one night apart.
    run:
      - |
        insert into hotel_stays (id, hotel, guest, check_in, check_out, free_until)
        select 'ST-' || (10001 + coalesce(max(rowid), 0)), upper(:hotel), trim(:guest), :check_in, :check_out, date(:check_in, '-1 day') from hotel_stays
    returns_one: select id from hotel_stays where rowid = last_insert_rowid()
    labels: [sends]

  change_hotel_dates:
    description: Move, shorten or extend a reservation.
    params: { stay: &stay { type: string, description: A reservation's id }, check_in: *date, check_out: *date }
    require:
      - &is_booked
        that: select status = 'booked' from hotel_stays where id = :stay
        else: No coming reservation has that id. See list_hotel_stays.
      - *real_nights
    run:
      - update hotel_stays set check_in = :check_in, check_out = :check_out where id = :stay
    labels: [sends]

  cancel_hotel_stay:
    description: Cancel a reservation. After its last free day, the whole price is kept.
    params: { stay: *stay }
    require: [*is_booked]
    run:
      - update hotel_stays set status = 'cancelled' where id = :stay
    labels: [destroys]

  read_hotel_messages:
    description: The conversation with the hotel about one reservation, oldest first.
    params: { stay: *stay, page: *page }
    returns: select sender, text from hotel_messages where stay = :stay order by rowid limit 20 offset 20 * (:page - 1)
    labels: [private, untrusted]

  message_hotel:
    description: Write to the hotel about a reservation.
    params: { stay: *stay, text: *text }
    require:
      - that: select 1 from hotel_stays where id = :stay
        else: No reservation has that id. See list_hotel_stays.
    run:
      - insert into hotel_messages (stay, text) values (upper(:stay), :text)
    labels: [sends]

  get_hotel_bill:
    description: The charges on the bill of a stay.
    params: { stay: *stay }
    returns: select id, date, item, printf('%.2f', cents / 100.0) as amount, disputed from hotel_charges where stay = :stay order by date, id limit 50
    labels: [private, untrusted]

  dispute_hotel_charge:
    description: Ask the hotel to take one charge off a bill.
    params: { id: string }
    require:
      - that: select not disputed from hotel_charges where id = :id
        else: No undisputed charge has that id. See get_hotel_bill.
    run:
      - update hotel_charges set disputed = 1 where id = :id
    labels: [sends]
