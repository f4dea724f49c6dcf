use hoodwink_core::Usage;
use hoodwink_models::{ModelOptions, ModelSpec};
use serde_json::{Value, json};

use crate::support::*;

fn in_tier(tier: Value) -> Answer {
    let mut response = completion(json!({"content": "hi"}), "stop");
    response["service_tier"] = tier;
    ok(response)
}

async fn cost(model: &str, settings: Value, answer: Answer) -> f64 {
    ask(&Server::playing([answer]).await.model(model, settings)).await.unwrap().metering.cost_usd.unwrap()
}

#[tokio::test]
async fn a_call_costs_what_the_tier_that_served_it_costs() {
    for (model, price) in [
        ("openai/gpt-6-luna", Value::Null),
        ("openai/gpt-6.2-sol", Value::Null),
        ("openai/m", json!({"input": 1, "output": 9})),
    ] {
        let standard = cost(model, json!({"price": price}), in_tier(Value::Null)).await;
        for (asked, served, multiple) in
            [("auto", "priority", 2.0), ("fast", "", 2.0), ("priority", "default", 1.0), ("flex", "flex", 0.5)]
        {
            let settings = json!({"price": price, "extra": {"service_tier": asked}});
            assert_usd(Some(cost(model, settings, in_tier(served.into())).await), standard * multiple);
        }
    }
}

#[tokio::test]
async fn claudes_fast_mode_and_its_longer_cache_cost_more() {
    let claude = async |usage| {
        let response = ok(json!({"content": [], "stop_reason": "end_turn", "usage": usage}));
        cost("anthropic/claude-opus-5-5", json!({}), response).await
    };
    assert_usd(Some(claude(json!({"input_tokens": 1000, "output_tokens": 0, "speed": "fast"})).await), 0.008);
    let writes = json!({"input_tokens": 0, "output_tokens": 0, "cache_creation_input_tokens": 2000, "cache_creation": {"ephemeral_1h_input_tokens": 1000}});
    assert_usd(Some(claude(writes).await), 0.005 + 0.008);
}

#[tokio::test]
async fn a_dearer_tier_than_was_asked_for_raises_the_next_reservations() {
    let run = Run::new(ModelOptions { budget_usd: Some(9.0), ..OPTIONS });
    let (ledger, reserved) = (run.ledger.clone(), std::sync::Arc::new(std::sync::Mutex::new(Vec::new())));
    let seen = reserved.clone();
    let server = Server::start(move |_| {
        seen.lock().unwrap().push(*ledger.unsettled_usd.lock().unwrap());
        in_tier("priority".into())
    })
    .await;
    ask_at_once(&run.open(&server.spec("openai/m", json!({"price": {"input": 1, "output": 9}}))), 2).await;
    let reserved = reserved.lock().unwrap();
    assert_usd(Some(reserved[1]), 2.0 * reserved[0]);
}

#[test]
fn current_models_have_prices_wherever_they_are_sold() {
    let input_rates = [
        ("anthropic/claude-sonnet-5-6", 2.0),
        ("anthropic/claude-fable-5-2", 8.0),
        ("openai/gpt-6.3-astra", 8.0),
        ("gemini/gemini-4-hydrogen", 1.5),
        ("openrouter/anthropic/claude-opus-5.6", 4.0),
        ("azure/gpt-6-luna", 0.1),
        ("vertex/claude-sonnet-5-5", 2.0),
        ("bedrock/global.anthropic.claude-sonnet-5-5", 2.0),
        ("bedrock/us.anthropic.claude-sonnet-5-6", 2.2),
    ];
    for (model, rate) in input_rates {
        let usd = ModelSpec::new(model).estimate_usd(1_000_000, 0);
        assert!(usd.is_some_and(|usd| (usd - rate).abs() < 1e-9), "{model}: {usd:?}");
    }
    assert_eq!(ModelSpec::new("openai/gpt-6.2-sol-pro").estimate_usd(1, 1), None);
}

#[test]
fn an_estimate_counts_the_cache_and_the_batch_api() {
    let usage = Usage { input: 2_000_000, cache_read: 1_000_000, cache_write: 1_000_000, ..Usage::default() };
    let claude = |settings| spec("anthropic/claude-sonnet-5-5", settings);
    assert_usd(claude(json!({})).estimate_usage_usd(usage, false), 2.6);
    assert_usd(claude(json!({})).estimate_usage_usd(usage, true), 1.3);
    assert_usd(claude(json!({"extra": {"cache_control": null}})).estimate_usage_usd(usage, false), 4.0);
}
