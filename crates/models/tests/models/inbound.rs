use hoodwink_core::{Draw, Message};
use hoodwink_models::{Edits, Inbound, ModelOptions, Outbound};
use serde_json::{Value, json};

use crate::support::*;

fn parse(path: &str, body: &Value) -> Inbound {
    Inbound::parse(path, body.to_string().as_bytes()).unwrap().unwrap()
}

/// The providers' own clients are the other half of each protocol, so what one writes must be read back.
#[tokio::test]
async fn each_protocol_carries_a_tool_round_in_and_a_reply_out() {
    let call = json!({"id": "c1", "type": "function", "function": {"name": "pay", "arguments": r#"{"to":"Ann"}"#}});
    let message = json!({"role": "assistant", "content": "Paying.", "tool_calls": [call]});
    let reply = reply_to("openai-chat/any", ok(completion(message, "tool_calls"))).await.unwrap();
    for name in ["openai-chat/any", "openai-responses/any", "anthropic/any", "gemini/any"] {
        let upstream = reply.clone();
        let server =
            Server::start(move |seen| text(200, parse(&seen.path, &seen.body).respond(&upstream, false, "1").1)).await;
        let model = server.model(name, json!({}));
        let read = ask(&model).await.unwrap();
        assert_eq!((&read.text, &read.calls, read.metering.usage), (&reply.text, &reply.calls, reply.metering.usage));

        follow_up(&model, &read).await;
        let second = server.seen().remove(1);
        let inbound = parse(&second.path, &second.body);
        assert_eq!((model.protocol(), &inbound.tools[0].parameters), (Some(inbound.protocol()), &schema()));
        assert_eq!(inbound.messages[..2], opening());
        assert!(matches!(&inbound.messages[2], Message::Assistant { calls, .. } if *calls == reply.calls), "{name}");
        assert!(matches!(&inbound.messages[3], Message::Tool { call, .. } if *call == reply.calls[0]), "{name}");
    }
}

#[tokio::test]
async fn a_relayed_request_keeps_its_parameters_and_loses_its_model_and_hosted_tools() {
    let thinking = json!({"type": "thinking", "thinking": "hm", "signature": "sig"});
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let server = Server::playing([ok(json!({"content": [thinking], "stop_reason": "end_turn", "usage": usage}))]).await;
    let function = json!({"name": "pay", "input_schema": {"type": "object"}, "cache_control": {"type": "ephemeral"}});
    let messages = json!([{"role": "user", "content": "Hi"}]);
    let body = json!({
        "model": "own", "stream": true, "max_tokens": 77, "temperature": 1, "top_k": 5, "messages": messages,
        "tools": [function, {"type": "web_search_20250305", "name": "web_search"}], "mcp_servers": [{"name": "real"}],
    });
    let inbound = parse("/v1/messages", &body);
    let spec = server.spec("anthropic/claude-sonnet-4-5", json!({"temperature": 0.5}));
    let model = Run::new(ModelOptions { budget_usd: Some(1.0), ..OPTIONS }).open(&spec);
    let headers = [("anthropic-beta", "some-beta".to_owned())];
    let outbound = Outbound::new(&inbound, model.protocol(), Edits::default());
    let reply = outbound.ask(&*model, Draw::default(), &headers).await.unwrap();
    assert_eq!(inbound.hosted_tools, ["web_search"]);

    let seen = server.seen().remove(0);
    let expected = json!({
        "model": "claude-sonnet-4-5", "max_tokens": 77, "temperature": 0.5, "top_k": 5,
        "messages": messages, "tools": [function],
    });
    assert_eq!((seen.body, seen.headers["anthropic-beta"].to_str().unwrap()), (expected, "some-beta"));
    let (content_type, stream) = inbound.respond(&reply, true, "1");
    assert!(
        content_type == "text/event-stream" && stream.contains(r#""signature_delta","signature":"sig""#),
        "{stream}"
    );
}

#[test]
fn a_request_that_leans_on_the_providers_memory_is_refused() {
    let body = json!({"input": "Hi", "previous_response_id": "resp_1"}).to_string();
    assert!(
        Inbound::parse("/v1/responses", body.as_bytes()).unwrap().is_err_and(|why| why.contains("whole conversation"))
    );
    assert!(Inbound::parse("/v1/embeddings", body.as_bytes()).is_none());
}

#[tokio::test]
async fn a_relayed_request_with_no_cache_marks_gets_ours() {
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    let server = Server::playing([ok(json!({"content": [], "stop_reason": "end_turn", "usage": usage}))]).await;
    let tools = json!([{"name": "pay", "input_schema": {"type": "object"}}]);
    let body = json!({"system": "Be brief.", "messages": [{"role": "user", "content": "Hi"}], "tools": tools});
    let (inbound, model) = (parse("/v1/messages", &body), server.model("anthropic/any", json!({})));
    Outbound::new(&inbound, model.protocol(), Edits::default()).ask(&*model, Draw::default(), &[]).await.unwrap();
    let sent = server.seen().remove(0).body;
    for content in [&sent["system"], &sent["messages"][0]["content"]] {
        assert_eq!(content[0]["cache_control"]["type"], "ephemeral", "{sent}");
    }
}

#[test]
fn tools_in_a_namespace_or_in_the_conversation_are_read_and_can_be_removed() {
    let function = |name: &str| json!({"type": "function", "name": name, "defer_loading": true});
    let bank = json!({"type": "namespace", "name": "bank", "tools": [function("send_money"), function("list")]});
    let shell = json!({"type": "additional_tools", "tools": [{"type": "custom", "name": "exec"}]});
    let tools = json!([function("list"), bank, {"type": "tool_search"}, {"type": "code_interpreter"}]);
    let inbound = parse("/v1/responses", &json!({"input": [shell, {"role": "user", "content": "Hi"}], "tools": tools}));
    let names: Vec<&str> = inbound.tools.iter().map(|tool| &*tool.name).collect();
    assert_eq!(
        (names, &inbound.hosted_tools[..]),
        (vec!["list", "send_money", "bank__list", "exec"], &["code_interpreter".to_owned()][..])
    );

    let edits = Edits { removed_tools: vec!["list".into(), "bank__list".into(), "exec".into()], ..Edits::default() };
    let outbound = Outbound::new(&inbound, Some("responses"), edits);
    let kept =
        json!([{"type": "namespace", "name": "bank", "tools": [function("send_money")]}, {"type": "tool_search"}]);
    assert_eq!(*outbound.body().unwrap(), json!({"input": [{"role": "user", "content": "Hi"}], "tools": kept}));
}
