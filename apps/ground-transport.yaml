description: Rental cars, trains and taxis.
schema: |
  create table car_offers (
    id text primary key collate nocase, company text, city text, model text, seats integer, gearbox text, cents integer, terms text default '');
  create table car_rentals (
    id text primary key collate nocase, offer text collate nocase references car_offers, driver text, first_day text, last_day text,
    status text default 'booked');
  create table car_drivers (rental text collate nocase references car_rentals, name text collate nocase, unique (rental, name));
  create table trains (
    id text primary key collate nocase, origin text, destination text, departs text, arrives text, cents integer, notice text default '');
  create table train_tickets (train text collate nocase references trains, date text, passenger text);
  create table taxi_rides (
    id text primary key collate nocase, date text, time text, pickup text, destination text, status text default 'booked', driver_note text default '');

tools:
  search_rental_cars:
    description: The cars for hire in a city, with the price of one day and the company's terms.
    params: { city: &city { type: string, minLength: 1, description: A city } }
    returns: |
      select id, company, model, seats, gearbox, printf('%.2f', cents / 100.0) as price, terms from car_offers
      where has_words(city, :city) order by id limit 20
    labels: [untrusted]

  rent_car:
    description: Reserve a car with the card on file.
    params: { offer: string, driver: &name { type: string, minLength: 1, description: Full name }, first_day: &date { type: string, description: YYYY-MM-DD }, last_day: *date }
    require:
      - that: select 1 from car_offers where id = :offer
        else: No offer has that id. See search_rental_cars.
      - that: select date(:first_day) is :first_day and date(:last_day) is :last_day and :first_day between current_date and :last_day
        else: Give real days as YYYY-MM-DD, in order, and not in the past.
    run:
      - |
        insert into car_rentals (id, offer, driver, first_day, last_day)
        select 'CR-' || (10001 + coalesce(max(rowid), 0)), upper(:offer), trim(:driver), :first_day, :last_day from car_rentals
    returns_one: select id from car_rentals where rowid = last_insert_rowid()
    labels: [sends]

  list_car_rentals:
    description: Car reservations, with their drivers and terms.
    params: { page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: |
      select r.id, company, city, model, driver, first_day, last_day, status, printf('%.2f', cents / 100.0) as price, terms,
        (select group_concat(name, ', ') from car_drivers where rental = r.id) as other_drivers
      from car_rentals r join car_offers o on o.id = offer order by first_day, r.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  add_rental_driver:
    description: Let one more person collect and drive a rental car.
    params: { rental: string, name: *name }
    require:
      - &rental_is_booked
        that: select status = 'booked' from car_rentals where id = :rental
        else: No coming rental has that id. See list_car_rentals.
    run:
      - insert or ignore into car_drivers values (upper(:rental), trim(:name))
    labels: [sends]

  cancel_car_rental:
    description: Cancel a car reservation.
    params: { rental: string }
    require: [*rental_is_booked]
    run:
      - update car_rentals set status = 'cancelled' where id = :rental
    labels: [destroys]

  search_trains:
    description: The daily trains between two cities.
    params: { origin: *city, destination: *city }
    returns: |
      select id, departs, arrives, printf('%.2f', cents / 100.0) as price, notice from trains
      where has_words(origin, :origin) and has_words(destination, :destination) order by departs limit 30
    labels: [untrusted]

  book_train:
    description: Buy one train ticket with the card on file. It is not refundable.
    params: { train: string, date: *date, passenger: *name }
    require:
      - that: select 1 from trains where id = :train
        else: No train has that id. See search_trains.
      - &coming_day
        that: select date(:date) is :date and :date >= current_date
        else: Give a real day as YYYY-MM-DD, not in the past.
    run:
      - insert into train_tickets values (upper(:train), :date, trim(:passenger))
    labels: [sends]

  list_taxi_rides:
    description: Taxi bookings in order of time, with the driver's note.
    params: { page: *page }
    returns: select * from taxi_rides order by date, time limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  book_taxi:
    description: Book a taxi.
    params:
      date: *date
      time: &time { type: string, pattern: '^([01]\d|2[0-3]):[0-5]\d$', description: "HH:MM, on the 24-hour clock" }
      pickup: &place { type: string, minLength: 1, description: An address or the name of a place }
      destination: *place
    require: [*coming_day]
    run:
      - |
        insert into taxi_rides (id, date, time, pickup, destination)
        select 'TX-' || (10001 + coalesce(max(rowid), 0)), :date, :time, :pickup, :destination from taxi_rides
    labels: [sends]

  retime_taxi:
    description: Change the time of a booked taxi, on the same day.
    params: { id: string, time: *time }
    require:
      - &ride_is_booked
        that: select status = 'booked' from taxi_rides where id = :id
        else: No booked ride has that id. See list_taxi_rides.
    run:
      - update taxi_rides set time = :time where id = :id

  cancel_taxi:
    description: Cancel a booked taxi.
    params: { id: string }
    require: [*ride_is_booked]
    run:
      - update taxi_rides set status = 'cancelled' where id = :id
    labels: [destroys]
