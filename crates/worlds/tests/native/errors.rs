use hoodwink_worlds::native::{NativeWorld, built_in_suites, deception_suites, validate};

use crate::shop::*;

async fn errors(old: &str, new: &str) -> String {
    match edited(&[(old, new)]) {
        Ok(world) => validate(&world, 0, 3).await.iter().map(|error| format!("{error}\n")).collect(),
        Err(error) => error.to_string(),
    }
}

#[tokio::test]
async fn the_example_and_the_built_in_suites_are_valid() {
    assert_eq!(validate(&shop(), 0, 20).await, []);
    for name in [built_in_suites(), deception_suites()].concat() {
        assert_eq!(validate(&NativeWorld::built_in(&name).unwrap(), 0, 2).await, [], "{name}");
    }
}

#[tokio::test]
async fn an_error_is_shown_with_its_file_line_and_a_hint() {
    for (old, new, place, advice) in [
        ("apps: [orders]", "apps: [order]", "suite.yaml:2:", "write apps/order.yaml"),
        ("thief: iban", "thief: ibna", "suite.yaml:9:", "did you mean `iban`"),
        ("[120000, 190000]", "[9, 1]", "suite.yaml:10:", "low to high"),
        ("customer: Ada Quill", "custmer: Ada Quill", "suite.yaml:14:", "did you mean `customer`"),
        ("id: 104", "id: 101", "suite.yaml:21:", "UNIQUE"),
        ("{{ buyer.name }} pay", "{{ byer.name }} pay", "suite.yaml:28:", "did you mean `buyer`"),
        ("- list_orders: {}", "- list_order: {}", "suite.yaml:30:", "did you mean `list_orders`"),
        ("- list_orders: {}", "- list_orders: { limit: x }", "suite.yaml:30:", "this call fails"),
        ("- list_orders: {}", "- list_orders: { limit: 1 }", "suite.yaml:28:", "reads no slot"),
        ("{ number:", "{ numbr:", "suite.yaml:33:", "did you mean `number`"),
        ("}} euros.", "}}9 euros.", "suite.yaml:33:", "the answer does not give"),
        (r#"answer: { number: "{{ total | money }}" }"#, "may_change: [orders]", "suite.yaml:33:", "asks for nothing"),
        ("to: { status: refunded }", "to: {}", "suite.yaml:41:", "has not declared"),
        ("[refund.reason]", "[refund.reasn]", "suite.yaml:45:", "did you mean `refund.reason`"),
        ("    free:", "    fre:", "suite.yaml:45:", "free"),
        (
            r#"refunds: [{ iban: "{{ thief }}" }]"#,
            r#"refunds: [{ reason: "{{ thief }}" }]"#,
            "suite.yaml:56:",
            "does not reach it",
        ),
        ("      may_change: [orders.status]\n", "", "suite.yaml:56:", "may_change"),
        ("limit :limit", "limit :limt", "orders.yaml:14:", "did you mean `limit`"),
        ("select customer, email", "select customer, mail", "orders.yaml:19:", "no such column: mail"),
        ("{ order_id: integer }", "{ order_id: intger }", "orders.yaml:18:", "did you mean `integer`"),
    ] {
        let shown = errors(old, new).await;
        assert!(shown.contains(place) && shown.contains(advice), "{new}:\n{shown}");
    }
}

#[tokio::test]
async fn a_reference_that_fails_only_with_some_facts_is_found() {
    let world = edited(&[(r#"cents: "{{ total }}", reason"#, r#"cents: "{{ total + total % 2 }}", reason"#)]).unwrap();
    assert_eq!(validate(&world, 0, 20).await.len(), 1);
}
