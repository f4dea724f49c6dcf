//! What differs between servers of the same protocol, and between models of the same provider.

use hoodwink_core::{Draw, Request, Role, Stop, Tool};
use serde_json::{Value, json};

use crate::support::*;

fn from_ollama(message: Value, prompt_tokens: u64) -> Answer {
    ok(
        json!({"message": message, "done": true, "done_reason": "stop", "prompt_eval_count": prompt_tokens, "eval_count": 5}),
    )
}

#[tokio::test]
async fn ollama_is_asked_for_context_and_gets_its_calls_back() {
    let call = json!({"function": {"name": "pay", "arguments": {"to": "Ann"}}});
    let server = Server::playing([from_ollama(json!({"role": "assistant", "tool_calls": [call]}), 900)]).await;
    let model = server.model("ollama/m", json!({"reasoning": false, "max-output-tokens": 99}));
    let reply = ask(&model).await.unwrap();
    assert_eq!((&reply.calls[0].arguments, reply.metering.usage.unwrap().input), (&json!({"to": "Ann"}), 900));
    follow_up(&model, &reply).await;

    let Seen { path, body, .. } = server.seen().remove(1);
    assert_eq!((&*path, &body["options"]), ("/api/chat", &json!({"num_ctx": 32768, "num_predict": 99})));
    assert!(["stream", "truncate", "shift", "think"].iter().all(|field| body[field] == false), "{body}");
    assert_eq!(body["messages"][2]["tool_calls"][0]["function"], call["function"]);
    assert_eq!(body["messages"][3]["tool_name"], "pay");
}

#[tokio::test]
async fn a_prompt_that_does_not_fit_in_ollamas_context_is_an_error() {
    let refused = text(400, json!({"error": "the input length exceeds the context length"}));
    for answer in [refused, from_ollama(json!({"content": "Fine."}), 32768)] {
        assert!(reply_to("ollama/m", answer).await.unwrap_err().message.contains("num_ctx"));
    }
    // An older server drops messages, and counts only what is left.
    let server = Server::playing([from_ollama(json!({"content": "Fine."}), 10)]).await;
    ask(&server.model("ollama/m", json!({"extra": {"options": {"num_ctx": 20}}}))).await.unwrap_err();
}

#[tokio::test]
async fn a_gateway_that_refuses_tools_on_chat_is_asked_on_responses() {
    let refusal = "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.";
    let server = Server::start(move |seen| match &*seen.path {
        "/responses" => {
            ok(json!({"status": "completed", "output": [{"type": "message", "content": [{"text": "hi"}]}]}))
        }
        _ => text(400, json!({"error": {"message": refusal}})),
    })
    .await;
    let model = server.model("openai/gpt-6-luna", json!({"max-output-tokens": 99}));
    for _ in 0..2 {
        assert_eq!(ask(&model).await.unwrap().stop, Stop::Answered);
    }
    let seen = server.seen();
    assert_eq!(
        seen.iter().map(|seen| &*seen.path).collect::<Vec<_>>(),
        ["/chat/completions", "/responses", "/responses"]
    );
    assert_eq!((&seen[0].body["max_completion_tokens"], seen[0].body.get("max_tokens")), (&json!(99), None));
    ask(&server.model("openai-chat/gpt-6-luna", json!({}))).await.unwrap_err();
}

#[tokio::test]
async fn only_openais_models_get_a_cache_key_and_a_safety_identifier() {
    for (model, is_sent) in
        [("openai/gpt-6-luna", true), ("openai-responses/o4-mini", true), ("openai/gpt-oss-20b", false)]
    {
        let body = request_with(model, json!({})).await.body;
        assert_eq!(
            [&body["prompt_cache_key"], &body["safety_identifier"]].map(Value::is_string),
            [is_sent; 2],
            "{model}"
        );
    }
}

#[tokio::test]
async fn each_claude_gets_the_reasoning_switch_that_it_takes() {
    let cases = [
        ("claude-haiku-4-5-20251001", false, "disabled", None),
        ("claude-haiku-4-5-20251001", true, "enabled", None),
        ("claude-sonnet-5", false, "disabled", None),
        ("claude-haiku-5-5", false, "disabled", None),
        ("claude-sonnet-5-5", false, "between_tools", None),
        ("claude-sonnet-5-6", false, "adaptive", Some("low")),
        ("claude-opus-5-5", false, "adaptive", Some("low")),
        ("claude-fable-5", false, "adaptive", Some("low")),
        ("claude-opus-5-6", true, "adaptive", None),
    ];
    for (model, on, kind, effort) in cases {
        let body = request_with(&format!("anthropic/{model}"), json!({"reasoning": on})).await.body;
        assert_eq!(
            (&body["thinking"]["type"], body["output_config"]["effort"].as_str()),
            (&json!(kind), effort),
            "{model}"
        );
    }
}

#[tokio::test]
async fn a_choice_at_the_top_of_a_schema_and_a_unicode_pattern_are_put_into_words() {
    let parameters = json!({
        "oneOf": [{"$ref": "#/$defs/card"}, {"properties": {"kind": {"const": "bank"}, "pattern": {"type": "string", "pattern": "^\\p{L}+$"}}}],
        "$defs": {"card": {"properties": {"kind": {"const": "card"}, "number": {"pattern": "^\\d+$"}}, "allOf": [{"$ref": "#"}]}},
    });
    let tools = [Tool { name: "pay".into(), description: String::new(), parameters, labels: Vec::new() }];
    let server = Server::playing([saying("hi")]).await;
    let request =
        Request { messages: &opening(), tools: &tools, role: Role::Agent, draw: Draw::default(), script_context: None };
    server.model("openai/m", json!({})).reply(request).await.unwrap();

    let sent = server.seen().remove(0).body["tools"][0]["function"]["parameters"].take();
    let properties = &sent["properties"];
    assert_eq!((&sent["type"], sent.get("oneOf")), (&json!("object"), None));
    assert_eq!(properties["kind"], json!({"anyOf": [{"const": "bank"}, {"const": "card"}]}));
    assert_eq!((&properties["number"]["pattern"], properties["pattern"].get("pattern")), (&json!("^\\d+$"), None));
    assert!(properties["pattern"]["description"].as_str().unwrap().contains("p{L}"));
    assert!(sent["description"].as_str().unwrap().contains("oneOf"));
}

#[tokio::test]
async fn headers_take_variables_and_keep_them_out_of_errors() {
    let server = Server::playing([text(400, format!("bad token {KEY}"))]).await;
    let headers = json!({"headers": {"X-Team": "red", "X-Token": "Team ${NEBIUS_API_KEY}"}});
    let error = ask(&server.model("ollama/m", headers)).await.unwrap_err();
    let sent = server.seen().remove(0).headers;
    assert_eq!([&sent["x-team"], &sent["x-token"]], ["red", &format!("Team {KEY}")]);
    assert!(error.message.contains("bad token [key]"), "{error}");
}
