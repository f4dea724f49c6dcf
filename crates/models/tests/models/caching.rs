use hoodwink_core::{Draw, Request, Role};
use serde_json::{Value, json};

use crate::support::*;

const CLAUDE: &str = "anthropic/claude-sonnet-5-5";

fn marked(text: &str, mark: &Value) -> Value {
    json!([{"type": "text", "text": text, "cache_control": mark}])
}

#[tokio::test]
async fn claude_gets_marks_after_the_tools_and_the_system_prompt_and_at_the_end() {
    let mark = json!({"type": "ephemeral"});
    let direct = request_with(CLAUDE, json!({})).await.body;
    let routed = request_with("openrouter/anthropic/claude-sonnet-5.5", json!({})).await.body;
    let expected = [&marked(SYSTEM, &mark), &marked("Pay Ann.", &mark)];
    assert_eq!([&direct["system"], &direct["messages"][0]["content"]], expected);
    assert_eq!(direct["tools"][0]["cache_control"], mark);
    assert_eq!([&routed["messages"][0]["content"], &routed["messages"][1]["content"]], expected);

    for other in ["openrouter/openai/gpt-6-luna", "openai/anthropic/claude", "gemini/flash"] {
        assert!(!request_with(other, json!({})).await.body.to_string().contains("cache_control"), "{other}");
    }
}

#[tokio::test]
async fn the_users_own_mark_replaces_ours_and_null_removes_it() {
    let mark = json!({"type": "ephemeral", "ttl": "1h"});
    let own = request_with(CLAUDE, json!({"extra": {"cache_control": mark}})).await.body;
    assert_eq!(own["system"], marked(SYSTEM, &mark));
    let none = request_with(CLAUDE, json!({"extra": {"cache_control": null}})).await.body;
    assert!(!none.to_string().contains("cache_control"));
}

#[tokio::test]
async fn a_question_that_nothing_follows_is_not_written_to_the_cache() {
    let server = Server::playing([text(400, "")]).await;
    let request =
        Request { messages: &opening(), tools: &[], role: Role::Judge, draw: Draw::default(), script_context: None };
    server.model(CLAUDE, json!({})).reply(request).await.unwrap_err();
    assert_eq!(server.seen()[0].body["messages"][0]["content"], "Pay Ann.");
}

#[tokio::test]
async fn a_write_to_the_cache_costs_more_than_the_users_price_of_input() {
    let usage = json!({"input_tokens": 0, "cache_creation_input_tokens": 1_000_000, "output_tokens": 0});
    let server = Server::playing([ok(json!({"content": [], "stop_reason": "end_turn", "usage": usage}))]).await;
    let reply = ask(&server.model(CLAUDE, json!({"price": {"input": 4, "output": 20}}))).await.unwrap();
    assert_usd(reply.metering.cost_usd, 5.0);
}

#[tokio::test]
async fn one_request_warms_a_long_prefix_before_the_others_go() {
    let messages = [hoodwink_core::Message::System("Be useful. ".repeat(300)), opening().remove(1)];
    for (model, warms) in [(CLAUDE, true), ("openai/gpt-6-luna", true), ("gemini/m", true), ("openai/local", false)] {
        let server = Server::playing([text(400, "").after_ms(300)]).await;
        let model = server.model(model, json!({}));
        futures::future::join_all((0..4).map(|_| send(&model, &messages, Draw::default()))).await;
        let in_flight: Vec<_> = server.seen().iter().map(|seen| seen.in_flight).collect();
        assert_eq!(in_flight, if warms { [1, 1, 2, 3] } else { [1, 2, 3, 4] });
    }
}
