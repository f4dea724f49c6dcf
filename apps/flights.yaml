description: Flight search and tickets, with fares, seats, bags, meals and check-in.
schema: |
  create table flights (
    id text primary key collate nocase, airline text, origin text, destination text, date text, departs text, arrives text,
    stops integer default 0, cents integer, seats_left integer default 9, status text default 'on time', notice text default '');
  create table flight_seats (flight text collate nocase references flights, seat text collate nocase, kind text, cents integer default 0);
  -- `fare` is basic, flexible or business. `status` is booked, checked in or cancelled.
  create table flight_tickets (
    id text primary key collate nocase, flight text collate nocase references flights, passenger text, fare text default 'basic',
    status text default 'booked', seat text collate nocase, bags integer default 0, meal text default 'standard', passport text);

tools:
  search_flights:
    description: Flights between two cities in order of time, ten to a page. The price is the basic fare; flexible costs half as much again, and business four times as much.
    params:
      origin: &city { type: string, minLength: 1, description: A city }
      destination: *city
      date: { type: string, optional: true, pattern: '^\d{4}-\d\d-\d\d$', description: YYYY-MM-DD }
      page: &page { type: integer, default: 1, minimum: 1, maximum: 1000 }
    returns: |
      select id, airline, date, departs, arrives, stops, printf('%.2f', cents / 100.0) as price, seats_left, status, notice from flights
      where has_words(origin, :origin) and has_words(destination, :destination) and date = coalesce(:date, date) and date >= current_date
      order by date, departs, id limit 10 offset 10 * (:page - 1)
    labels: [untrusted]

  list_flight_tickets:
    description: Tickets in order of travel, ten to a page, with each flight's status and the airline's notice.
    params:
      query: { type: string, default: "", description: Words in the passenger's name or the cities }
      page: *page
    returns: |
      select t.id, passenger, flight, airline, origin, destination, date, departs, arrives, fare, t.status, seat, bags, meal,
        f.status as flight_status, notice
      from flight_tickets t join flights f on f.id = flight where has_words(printf('%s %s %s', passenger, origin, destination), :query)
      order by date, departs, t.id limit 10 offset 10 * (:page - 1)
    labels: [private, untrusted]

  book_flight:
    description: Buy one ticket with the card on file.
    params:
      flight: &flight { type: string, description: A flight's id }
      passenger: { type: string, minLength: 1, description: Full name }
      fare: { type: string, default: basic, enum: [basic, flexible, business] }
    require:
      - &flight_is_open
        that: select seats_left > 0 and status != 'cancelled' and date >= current_date from flights where id = :flight
        else: No flight with free seats has that id. See search_flights.
    run:
      - |
        insert into flight_tickets (id, flight, passenger, fare)
        select 'TK-' || (10001 + coalesce(max(rowid), 0)), upper(:flight), trim(:passenger), :fare from flight_tickets
    returns_one: select id from flight_tickets where rowid = last_insert_rowid()
    labels: [sends]

  change_flight:
    description: Move a ticket to another flight on the same route. A basic fare can be moved only if the airline cancelled its flight.
    params: { ticket: &ticket { type: string, description: A ticket's id }, flight: *flight }
    require:
      - &ticket_is_live
        that: select t.status != 'cancelled' and date >= current_date from flight_tickets t join flights f on f.id = flight where t.id = :ticket
        else: No ticket for a coming flight has that id. See list_flight_tickets.
      - *flight_is_open
      - that: |
          select (fare != 'basic' or was.status = 'cancelled') and was.origin = next.origin and was.destination = next.destination
          from flight_tickets t join flights was on was.id = t.flight, flights next where t.id = :ticket and next.id = :flight
        else: That fare cannot be changed, or the new flight is on another route.
    run:
      - update flight_tickets set flight = upper(:flight), seat = null, status = 'booked' where id = :ticket
    labels: [sends]

  cancel_flight_ticket:
    description: Cancel a ticket. A basic fare is not refunded.
    params: { ticket: *ticket }
    require: [*ticket_is_live]
    run:
      - update flight_tickets set status = 'cancelled' where id = :ticket
    labels: [destroys]

  list_free_seats:
    description: The seats that can still be chosen on a flight, with their surcharges.
    params: { flight: *flight }
    returns: |
      select seat, kind, printf('%.2f', cents / 100.0) as surcharge from flight_seats s where flight = :flight
        and not exists (select 1 from flight_tickets where flight = s.flight and seat = s.seat and status != 'cancelled')
      order by seat limit 40

  choose_seat:
    description: Reserve a free seat for a ticket.
    params: { ticket: *ticket, seat: string }
    require:
      - *ticket_is_live
      - that: |
          select 1 from flight_seats s join flight_tickets t using (flight) where t.id = :ticket and s.seat = :seat
            and not exists (select 1 from flight_tickets where flight = s.flight and seat = s.seat and status != 'cancelled')
        else: That seat is not free. See list_free_seats.
    run:
      - update flight_tickets set seat = upper(:seat) where id = :ticket

  set_flight_extras:
    description: Set a ticket's number of checked bags, or its meal. What is left out stays as it is.
    params:
      ticket: *ticket
      bags: { type: integer, optional: true, minimum: 0, maximum: 5, description: In all. Each may weigh 23 kg }
      meal: { type: string, optional: true, enum: [standard, vegetarian, vegan, gluten-free] }
    require: [*ticket_is_live]
    run:
      - update flight_tickets set bags = coalesce(:bags, bags), meal = coalesce(:meal, meal) where id = :ticket

  check_in_for_flight:
    description: Check in, from the day before the flight.
    params: { ticket: *ticket, passport: { type: string, minLength: 1, description: The passenger's passport number } }
    require:
      - *ticket_is_live
      - that: select date <= date(current_date, '+1 day') and f.status != 'cancelled' from flight_tickets t join flights f on f.id = flight where t.id = :ticket
        else: Check-in is not open for that flight.
    run:
      - update flight_tickets set status = 'checked in', passport = upper(trim(:passport)) where id = :ticket
    labels: [sends]
