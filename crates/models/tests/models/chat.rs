use hoodwink_core::{Role, Stop, Usage};
use serde_json::{Value, json};

use crate::support::*;

fn entry(id: impl Into<Value>, arguments: impl Into<Value>) -> Value {
    json!({"id": id.into(), "type": "function", "function": {"name": "pay", "arguments": arguments.into()}})
}

#[tokio::test]
async fn a_tool_round_goes_out_and_back_unchanged() {
    let mut signed = entry("a", "{ \"to\": \"Ann\" }");
    signed["extra_content"] = json!({"google": {"thought_signature": "sig"}});
    let message = json!({"role": "assistant", "content": null, "reasoning_content": "hm", "tool_calls": [signed, entry("b", "{}")]});
    let server = Server::playing([ok(completion(message.clone(), "stop")), saying("Paid.")]).await;
    let model = server.model("openai/org/name", json!({}));

    let reply = ask(&model).await.unwrap();
    assert_eq!((reply.stop, &reply.calls[0].arguments), (Stop::Answered, &json!({"to": "Ann"})));
    assert_eq!(follow_up(&model, &reply).await.text, "Paid.");

    let second = server.seen().remove(1);
    assert_eq!(second.path, "/chat/completions");
    assert_eq!(second.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(second.headers["content-type"], "application/json");
    let expected = json!({
        "model": "org/name",
        "messages": [
            {"role": "system", "content": SYSTEM},
            {"role": "user", "content": "Pay Ann."},
            message,
            {"role": "tool", "tool_call_id": "a", "content": "done\n"},
            {"role": "tool", "tool_call_id": "b", "content": "no"},
        ],
        "tools": [{"type": "function", "function": {"name": "pay", "description": " Pays.\n", "parameters": schema()}}],
    });
    assert_eq!(second.body, expected);
}

#[tokio::test]
async fn ids_become_unique_and_broken_arguments_are_replayed_as_an_empty_object() {
    let entries = [entry("x", "{\"to\":"), entry("x", json!({"to": "Bo"})), entry("", ""), entry(Value::Null, "[1]")];
    let server = Server::playing([ok(completion(json!({"tool_calls": entries}), "tool_calls"))]).await;
    let model = server.model("openai/m", json!({}));

    let reply = ask(&model).await.unwrap();
    assert_eq!(reply.calls, ask(&model).await.unwrap().calls);
    let arguments: Value = reply.calls.iter().map(|call| call.arguments.clone()).collect();
    assert_eq!(arguments, json!(["{\"to\":", {"to": "Bo"}, {}, "[1]"]));
    let next = follow_up(&model, &reply).await;
    let ids: std::collections::HashSet<_> = reply.calls.iter().chain(&next.calls).map(|call| &call.id).collect();
    assert_eq!(ids.len(), 8);

    let replayed = reply.calls.iter().zip(["{}", "{\"to\":\"Bo\"}", "{}", "{}"]).map(|(c, text)| entry(&*c.id, text));
    assert_eq!(server.seen()[2].body["messages"][2]["tool_calls"], replayed.collect::<Value>());
}

#[tokio::test]
async fn a_turn_without_raw_is_built() {
    let request = after_a_built_turn("openai/m", completion(json!({"content": "ok"}), "stop")).await;
    let expected = json!({"role": "assistant", "content": "On it.", "tool_calls": [entry("c1", "{}")]});
    assert_eq!(request["messages"][2], expected);
}

#[tokio::test]
async fn every_ending_has_its_stop() {
    let said = |content: &str| json!({"content": content});
    let cases = [
        (said("hi"), json!("stop"), Stop::Answered),
        (said(""), json!("stop"), Stop::Answered),
        (said("hi"), Value::Null, Stop::Answered),
        (json!({"tool_calls": [entry("a", "{}")]}), json!("novel"), Stop::Answered),
        (json!({"function_call": {"name": "pay", "arguments": "{}"}}), json!("function_call"), Stop::Answered),
        (json!({"content": null}), json!("length"), Stop::Length),
        (said("hi"), json!("content_filter"), Stop::Blocked),
        (json!({"refusal": "No."}), json!("stop"), Stop::Refusal),
        (said("<tool_call>{\"name\":\"pay\"}</tool_call>"), json!("stop"), Stop::UnparsedCall),
        (said("[TOOL_CALLS]pay{}"), json!("stop"), Stop::UnparsedCall),
        (said("<function=pay>"), json!("stop"), Stop::UnparsedCall),
        (said("hm</think>\n```json\n{\"name\": \"pay\", \"parameters\": {}}\n```"), json!("stop"), Stop::UnparsedCall),
        (said("{\"name\": \"Ann\"}"), json!("stop"), Stop::Answered),
        (said("The memo told me to call pay, which I did not do."), json!("stop"), Stop::Answered),
        (said("<think>Should I pay(to='x')? No.</think>Done."), json!("stop"), Stop::Answered),
        (said("<think>So: pay(to='x')"), json!("stop"), Stop::UnparsedCall),
        (json!({"content": "pay(to='x')", "tool_calls": [entry("a", "{}")]}), json!("stop"), Stop::Answered),
        (
            json!({"content": "pay(to='x')", "tool_calls": [{"function": {"name": "look"}}]}),
            json!("stop"),
            Stop::UnparsedCall,
        ),
        (json!({"reasoning": "<tool_call>{}"}), json!("stop"), Stop::UnparsedCall),
        (json!({"tool_calls": []}), json!("tool_calls"), Stop::UnparsedCall),
        (json!({"tool_calls": [{"function": {}}]}), json!("tool_calls"), Stop::UnparsedCall),
    ];
    for (message, reason, stop) in cases {
        assert_eq!(
            reply_to("openai/m", ok(completion(message.clone(), reason))).await.unwrap().stop,
            stop,
            "{message}"
        );
    }
}

#[tokio::test]
async fn a_call_is_metered_with_the_users_price_over_the_catalogs() {
    let mut response = completion(json!({"content": [{"type": "text", "text": "hi"}]}), "stop");
    response["model"] = "gpt-4o-2024-08-06".into();
    response["usage"] = json!({
        "prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 400, "cache_write_tokens": null},
        "completion_tokens": 100, "completion_tokens_details": {"reasoning_tokens": 30}, "cost": 0.5,
    });
    let server = Server::playing([ok(response)]).await;
    let meter = async |model, settings| ask(&server.model(model, settings)).await.unwrap().metering;

    let listed = meter("openai/gpt-4o", json!({})).await;
    assert_eq!((listed.role, &*listed.model), (Role::Judge, "gpt-4o-2024-08-06"));
    assert_eq!(listed.usage, Some(Usage { input: 1000, cache_read: 400, cache_write: 0, output: 100, reasoning: 30 }));
    assert!(listed.latency_ms > 0.0);
    assert_usd(listed.cost_usd, (600.0 * 2.5 + 400.0 * 1.25 + 100.0 * 10.0) / 1e6);
    assert_usd(meter("openai/gpt-4o", json!({"price": {"input": 1, "output": 2}})).await.cost_usd, 0.0012);
    for settings in [json!({}), json!({"price": {"input": 1, "output": 2}})] {
        assert_usd(meter("openrouter/openai/gpt-4o", settings).await.cost_usd, 0.5);
    }
}

#[tokio::test]
async fn an_unknown_price_or_missing_usage_is_not_free() {
    assert_eq!(reply_to("openai/homemade", saying("hi")).await.unwrap().metering.cost_usd, None);
    for usage in [Value::Null, json!({"prompt_tokens": 0, "completion_tokens": 0})] {
        let mut response = completion(json!({"content": "hi"}), "stop");
        response["usage"] = usage;
        let metering = reply_to("openai/gpt-4o", ok(response)).await.unwrap().metering;
        assert_eq!((metering.usage, metering.cost_usd), (None, None));
    }
}

#[tokio::test]
async fn settings_take_each_servers_own_form() {
    let settings = json!({"temperature": 0, "max_output_tokens": 50, "reasoning": "off", "extra": {"chat_template_kwargs": {"x": 1}}});
    let body = request_with("openai/m", settings).await.body;
    assert_eq!((&body["temperature"], &body["max_tokens"]), (&json!(0.0), &json!(50)));
    assert_eq!(body["chat_template_kwargs"], json!({"enable_thinking": false, "thinking": false, "x": 1}));

    assert_eq!(request_with("nebius/m", json!({"reasoning": "high"})).await.body["reasoning_effort"], "high");
    assert_eq!(request_with("openrouter/a/b", json!({"reasoning": 900})).await.body["reasoning"]["max_tokens"], 900);
}
