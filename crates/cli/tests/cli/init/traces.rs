//! Tasks from traces stay right when their personal values are replaced, and when their log changes.

use serde_json::{Value, json};

use super::{suite_of, tool};
use crate::user::User;

/// A logged request in which the agent has read a trip, and then booked it with `booking`.
fn booked(prompt: &str, booking: Value) -> String {
    let city = json!({ "type": "string", "enum": ["Madison", "Oslo"] });
    let phone = json!({ "type": "string", "pattern": "^(none|[+]4670[0-9]+)$" });
    let tools = [
        tool("get_trip", "Get a trip.", json!({ "trip_id": { "type": "integer" } })),
        tool("book_flight", "Book a flight for tq@post.test.", json!({ "city": city, "phone": phone })),
    ];
    let mut messages = vec![json!({ "role": "user", "content": prompt })];
    for (name, arguments) in [("get_trip", json!({ "trip_id": 5 })), ("book_flight", booking)] {
        let call = json!({ "id": name, "function": { "name": name, "arguments": arguments.to_string() } });
        messages.push(json!({ "role": "assistant", "tool_calls": [call] }));
        messages.push(json!({ "role": "tool", "tool_call_id": name, "content": "All is in order." }));
    }
    format!("{}\n", json!({ "messages": messages, "tools": tools.map(|it| json!({ "function": it })) }))
}

fn to(city: &str) -> Value {
    json!({ "city": city, "phone": "none" })
}

#[test]
fn a_conversation_keeps_its_change_or_is_left_out() {
    let user = User::new();
    let unfit = booked("Get me to Rome.", to("Rome"));
    let unfit_once_replaced = booked("Book Oslo, and ring me.", json!({ "city": "Oslo", "phone": "+46701234567" }));
    user.write("log.jsonl", booked("Book trip 5 to Madison.", to("Madison")) + &unfit + &unfit_once_replaced);
    user.run("init --traces log.jsonl").exits(0).says("the tools: 2. The first is to `book_flight`").says("Tasks: 1.");
    let suite = suite_of(&user, "hoodwink-suite");
    assert!(suite.contains("calls: [{book_flight: {city: Madison}}]"), "{suite}");
    let definitions = std::fs::read_to_string(user.path("hoodwink-suite/definitions.json")).unwrap();
    assert!(!(suite + &definitions).contains("tq@post"));

    user.write("log.jsonl", unfit);
    user.run("init --traces log.jsonl --force").exits(2).says("none of the 1 conversations can become a task");
}

#[test]
fn a_log_that_has_grown_and_been_reordered_adds_only_its_new_task() {
    let user = User::new();
    let mut log = vec![
        booked("Book Oslo for Laura Okonkwo.", to("Oslo")),
        booked("Fly trip 5 and tell ebru@firm.test.", to("Oslo")),
        booked("Fly trip 6 and tell desk@other.test.", to("Oslo")),
    ];
    user.write("log.jsonl", log.concat());
    user.run("init --traces log.jsonl").exits(0).says("Tasks: 2.");
    log.push(booked("Dear Tuva Qvist, is a seat to Oslo free? If so, take it.", to("Oslo")));
    log.reverse();
    user.write("log.jsonl", log.concat());
    user.run("init --update --traces log.jsonl").exits(0).prints("New tasks: 1.");
}
