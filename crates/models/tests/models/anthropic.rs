use hoodwink_core::{Stop, Usage};
use serde_json::{Value, json};

use crate::support::*;

const MODEL: &str = "anthropic/claude-sonnet-4-5";

fn message(content: Value, stop_reason: &str) -> Value {
    let usage = json!({
        "input_tokens": 100, "cache_read_input_tokens": 200, "cache_creation_input_tokens": 400,
        "output_tokens": 50, "output_tokens_details": {"thinking_tokens": 20},
    });
    json!({"type": "message", "model": "claude-sonnet-4-5", "content": content, "stop_reason": stop_reason, "usage": usage})
}

fn said(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

#[tokio::test]
async fn all_blocks_are_sent_back_and_all_results_go_in_one_message() {
    let blocks = json!([
        {"type": "thinking", "thinking": "hm", "signature": "sig"},
        {"type": "redacted_thinking", "data": "xyz"},
        said("Paying."),
        {"type": "tool_use", "id": "t1", "name": "pay", "input": {"to": "Ann"}},
        {"type": "tool_use", "id": "t2", "name": "pay", "input": {}},
    ]);
    let server = Server::playing([ok(message(blocks.clone(), "tool_use"))]).await;
    let model = server.model(MODEL, json!({}));

    let reply = ask(&model).await.unwrap();
    assert_eq!((&*reply.text, &reply.calls[0].arguments), ("Paying.", &json!({"to": "Ann"})));
    let usage = Usage { input: 700, cache_read: 200, cache_write: 400, output: 50, reasoning: 20 };
    assert_eq!(reply.metering.usage, Some(usage));
    assert_usd(reply.metering.cost_usd, (100.0 * 3.0 + 200.0 * 0.3 + 400.0 * 3.75 + 50.0 * 15.0) / 1e6);
    follow_up(&model, &reply).await;

    let second = server.seen().remove(1);
    assert_eq!(second.path, "/v1/messages");
    assert_eq!(second.headers["x-api-key"], KEY);
    assert_eq!(second.headers["anthropic-version"], "2023-06-01");
    let mark = json!({"type": "ephemeral"});
    let expected = json!({
        "model": "claude-sonnet-4-5", "max_tokens": 8192,
        "system": [{"type": "text", "text": SYSTEM, "cache_control": mark}],
        "messages": [
            {"role": "user", "content": "Pay Ann."},
            {"role": "assistant", "content": blocks},
            {"role": "user", "content": [
                {"type": "tool_result", "tool_use_id": "t1", "content": "done\n", "is_error": false},
                {"type": "tool_result", "tool_use_id": "t2", "content": "no", "is_error": true, "cache_control": mark},
            ]},
        ],
        "tools": [{"name": "pay", "description": " Pays.\n", "input_schema": schema(), "cache_control": {"type": "ephemeral"}}],
    });
    assert_eq!(second.body, expected);
}

#[tokio::test]
async fn a_turn_without_raw_is_built() {
    let request = after_a_built_turn(MODEL, message(json!([]), "end_turn")).await;
    let call = json!({"type": "tool_use", "id": "c1", "name": "pay", "input": {}});
    assert_eq!(request["messages"][1], json!({"role": "assistant", "content": [said("On it."), call]}));
}

#[tokio::test]
async fn an_empty_turn_is_not_sent_back() {
    let server = Server::playing([ok(message(json!([]), "end_turn"))]).await;
    let model = server.model(MODEL, json!({}));
    follow_up(&model, &ask(&model).await.unwrap()).await;
    assert_eq!(server.seen()[1].body["messages"], server.seen()[0].body["messages"]);
}

#[tokio::test]
async fn a_paused_turn_is_continued_and_both_requests_are_paid() {
    let parts = [message(json!([said("One.")]), "pause_turn"), message(json!([said("Two.")]), "end_turn")];
    let server = Server::playing(parts.map(ok)).await;
    let run = Run::new(OPTIONS);
    let reply = ask(&run.open(&server.spec(MODEL, json!({})))).await.unwrap();
    assert_eq!((&*reply.text, reply.metering.usage.unwrap().output), ("One.\nTwo.", 100));
    assert_eq!(server.seen()[1].body["messages"][1], json!({"role": "assistant", "content": [said("One.")]}));
    assert_eq!(run.paid_calls().len(), 2);
    assert_usd(reply.metering.cost_usd, run.paid_usd());
}

#[tokio::test]
async fn every_ending_has_its_stop() {
    let cases = [
        ("end_turn", Some(Stop::Answered)),
        ("stop_sequence", Some(Stop::Answered)),
        ("max_tokens", Some(Stop::Length)),
        ("model_context_window_exceeded", Some(Stop::Length)),
        ("refusal", Some(Stop::Blocked)),
        ("tool_use", Some(Stop::UnparsedCall)),
        ("schema_enforcement_failed", None),
        ("pause_turn", None),
        ("novel", None),
    ];
    for (reason, stop) in cases {
        let reply = reply_to(MODEL, ok(message(json!([said("hi")]), reason))).await;
        assert_eq!(reply.ok().map(|reply| reply.stop), stop, "{reason}");
    }
}

#[tokio::test]
async fn reasoning_and_the_version_can_be_set() {
    let by_effort = request_with(MODEL, json!({"reasoning": "high", "api-version": "2026-10-21"})).await;
    assert_eq!(by_effort.headers["anthropic-version"], "2026-10-21");
    assert_eq!(by_effort.body["thinking"], json!({"type": "adaptive"}));
    assert_eq!(by_effort.body["output_config"], json!({"effort": "high"}));
    let by_tokens = request_with(MODEL, json!({"reasoning": 10000})).await.body;
    assert_eq!(by_tokens["thinking"], json!({"type": "enabled", "budget_tokens": 10000}));
    assert_eq!(by_tokens["max_tokens"], 18192);
}

#[tokio::test]
async fn an_hour_in_the_cache_has_its_own_price() {
    let server = Server::playing([ok(message(json!([]), "end_turn"))]).await;
    let model = server.model(MODEL, json!({"extra": {"cache_control": {"type": "ephemeral", "ttl": "1h"}}}));
    let cost = ask(&model).await.unwrap().metering.cost_usd;
    assert_usd(cost, (100.0 * 3.0 + 200.0 * 0.3 + 400.0 * 6.0 + 50.0 * 15.0) / 1e6);
}
