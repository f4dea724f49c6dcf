use hoodwink_core::{Halt, Stop};
use hoodwink_models::ModelOptions;
use serde_json::{Value, json};

use crate::support::*;

/// An output token costs $0.00001, so the usual cap of 8,192 reserves about $0.08.
fn priced() -> Value {
    json!({"price": {"input": 1, "output": 10}})
}

fn run(budget: f64) -> Run {
    Run::new(ModelOptions { budget_usd: Some(budget), concurrency: 64, ..OPTIONS })
}

/// A model that wants to write `tokens`, and is cut off at the cap.
fn writing(tokens: u64) -> impl Fn(&Seen) -> Answer {
    move |seen| {
        let cap = seen.body["max_tokens"].as_u64().unwrap();
        let mut response = completion(json!({"content": "text"}), if tokens > cap { "length" } else { "stop" });
        response["usage"]["completion_tokens"] = tokens.min(cap).into();
        ok(response).after_ms(5)
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_budget_holds_over_two_models_with_many_calls_in_flight() {
    let server = Server::start(writing(2000)).await;
    let run = run(1.0);
    let models = ["openai/a", "openai/b"].map(|name| run.open(&server.spec(name, priced())));
    let calls = models.iter().cycle().take(200).cloned().map(|model| tokio::spawn(async move { ask(&model).await }));
    let results: Vec<_> = futures::future::try_join_all(calls).await.unwrap();

    assert!((0.99..=1.0).contains(&run.paid_usd()), "{}", run.paid_usd());
    assert_eq!(results.iter().flatten().filter(|reply| reply.stop == Stop::Answered).count(), 49);
    assert_eq!(results.iter().filter(|r| r.as_ref().is_err_and(|fault| fault.halt == Some(Halt::Budget))).count(), 151);
    assert_eq!(run.paid_calls().len(), server.seen().len());
    assert!(server.seen().iter().any(|request| request.in_flight > 1));
}

#[tokio::test]
async fn a_budget_below_one_worst_case_is_still_spent() {
    let server = Server::start(writing(20)).await;
    let run = run(0.01);
    let results = ask_at_once(&run.open(&server.spec("openai/m", priced())), 100).await;
    assert!(results.iter().flatten().count() >= 20);
    assert!(run.paid_usd() <= 0.01);
}

#[tokio::test]
async fn a_reply_cut_by_the_budget_is_never_a_verdict_and_one_cut_by_the_users_cap_is() {
    let server = Server::start(writing(100_000)).await;
    let first = async |budget, settings| ask(&run(budget).open(&server.spec("openai/m", settings))).await;
    let mut capped = priced();
    capped["max-output-tokens"] = 5000.into();

    assert_eq!(first(0.02, priced()).await.unwrap_err().halt, Some(Halt::Budget));
    assert_eq!(first(0.02, capped.clone()).await.unwrap_err().halt, Some(Halt::Budget));
    let at_the_usual_cap = first(9.0, priced()).await.unwrap_err();
    assert!(at_the_usual_cap.halt.is_none() && at_the_usual_cap.message.contains("max-output-tokens"));
    assert_eq!(first(9.0, capped).await.unwrap().stop, Stop::Length);
}

#[tokio::test]
async fn the_budgets_cap_does_not_fill_the_context() {
    let small_window = |seen: &Seen| match seen.body["max_tokens"].as_u64().unwrap() {
        4096.. => text(400, "maximum context length is 4096"),
        _ => saying("hi"),
    };
    let server = Server::start(small_window).await;
    assert_eq!(ask(&run(1.0).open(&server.spec("openai/m", priced()))).await.unwrap().text, "hi");
}

#[tokio::test]
async fn replies_without_usage_and_lost_replies_are_charged_their_worst_case() {
    let no_usage = ok(json!({"choices": [{"message": {"content": "hi"}, "finish_reason": "stop"}]}));
    for answer in [no_usage, text(200, "{\"choices\": ["), text(200, "data: {}\n\n"), text(504, "<html>")] {
        let server = Server::playing([answer]).await;
        let run = run(0.25);
        let results = ask_at_once(&run.open(&server.spec("openai/m", priced())), 20).await;
        assert_eq!(server.seen().len(), 3);
        assert!((0.249..=0.25).contains(&run.paid_usd()), "{}", run.paid_usd());
        assert!(results.iter().flatten().all(|reply| reply.metering.cost_usd.is_none()));
    }
}

#[tokio::test]
async fn a_request_is_in_the_ledger_before_it_leaves_and_stays_there_if_it_is_cancelled() {
    let run = run(1.0);
    let ledger = run.ledger.clone();
    let server = Server::start(move |seen| {
        let unsettled = ledger.unsettled_usd.lock().unwrap().to_string();
        saying(&unsettled).after_ms(if seen.number == 0 { 0 } else { 60_000 })
    })
    .await;
    let model = run.open(&server.spec("openai/m", priced()));
    let unsettled = || *run.ledger.unsettled_usd.lock().unwrap();

    let while_in_flight: f64 = ask(&model).await.unwrap().text.parse().unwrap();
    assert!(while_in_flight > 0.08 && unsettled() == 0.0);
    tokio::time::timeout(std::time::Duration::from_millis(50), ask(&model)).await.unwrap_err();
    assert_usd(Some(unsettled()), while_in_flight);
}

#[tokio::test]
async fn openrouters_bill_includes_what_the_users_own_provider_key_was_charged() {
    for (details, usd) in [(json!({"upstream_inference_cost": 0.01}), Some(0.0105)), (Value::Null, None)] {
        let mut response = completion(json!({"content": "hi"}), "stop");
        response["usage"] = json!({"cost": 0.0005, "is_byok": true, "cost_details": details});
        let cost = reply_to("openrouter/a/b", ok(response)).await.unwrap().metering.cost_usd;
        assert_eq!(cost.map(|usd| (usd * 1e6).round()), usd.map(|usd: f64| (usd * 1e6).round()));
    }
}

#[tokio::test]
async fn rejected_requests_cost_nothing() {
    let server = Server::start(|seen| if seen.number < 30 { text(400, "") } else { saying("hi") }).await;
    let model = run(0.1).open(&server.spec("openai/m", priced()));
    ask_at_once(&model, 30).await;
    assert_eq!(ask(&model).await.unwrap().text, "hi");
    assert_eq!(server.seen()[30].body["max_tokens"], 8192);
}

#[tokio::test]
async fn a_server_that_ignores_the_cap_does_not_break_the_budget() {
    let mut response = completion(json!({"content": "hi"}), "stop");
    response["usage"]["completion_tokens"] = 30_000.into();
    let server = Server::playing([ok(response).after_ms(5)]).await;
    let run = run(1.0);
    ask_at_once(&run.open(&server.spec("openai/m", priced())), 50).await;
    assert_eq!(server.seen().len(), 3);
}

#[tokio::test]
async fn earlier_spending_counts_and_a_free_model_is_not_limited() {
    let server = Server::playing([saying("hi")]).await;
    let run = Run::new(ModelOptions { budget_usd: Some(1.0), spent_usd: 1.0, ..OPTIONS });
    assert_eq!(ask(&run.open(&server.spec("openai/m", priced()))).await.unwrap_err().halt, Some(Halt::Budget));
    assert!(server.seen().is_empty());
    ask(&run.open(&server.spec("openai/free", json!({"price": {"input": 0, "output": 0}})))).await.unwrap();
    assert_eq!(server.seen()[0].body.get("max_tokens"), None);
}
