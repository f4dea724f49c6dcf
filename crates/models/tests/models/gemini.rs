use hoodwink_core::{Halt, Stop, Usage};
use serde_json::{Value, json};

use crate::support::*;

const MODEL: &str = "gemini/gemini-2.5-flash";

fn candidate(parts: Value, reason: &str) -> Value {
    json!({
        "modelVersion": "gemini-2.5-flash-latest",
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": reason}],
        "usageMetadata": {
            "promptTokenCount": 100, "cachedContentTokenCount": 40, "candidatesTokenCount": 10, "thoughtsTokenCount": 30,
        },
    })
}

#[tokio::test]
async fn signatures_are_sent_back_and_a_result_has_an_id_only_if_its_call_had() {
    let parts = json!([
        {"text": "hm", "thought": true},
        {"text": "Paying."},
        {"functionCall": {"name": "pay"}, "thoughtSignature": "c2ln"},
        {"functionCall": {"id": "g2", "name": "pay", "args": {"to": "Ann"}}},
    ]);
    let server = Server::playing([ok(candidate(parts.clone(), "STOP"))]).await;
    let model = server.model(MODEL, json!({"temperature": 1, "reasoning": "off", "max-output-tokens": 70}));

    let reply = ask(&model).await.unwrap();
    assert_eq!((&*reply.text, &*reply.metering.model), ("Paying.", "gemini-2.5-flash-latest"));
    assert_eq!((&reply.calls[0].arguments, &reply.calls[1].arguments), (&json!({}), &json!({"to": "Ann"})));
    let usage = Usage { input: 100, cache_read: 40, cache_write: 0, output: 40, reasoning: 30 };
    assert_eq!(reply.metering.usage, Some(usage));
    assert_usd(reply.metering.cost_usd, (60.0 * 0.3 + 40.0 * 0.03 + 40.0 * 2.5) / 1e6);
    follow_up(&model, &reply).await;

    let second = server.seen().remove(1);
    assert_eq!(second.path, "/v1beta/models/gemini-2.5-flash:generateContent");
    assert_eq!(second.headers["x-goog-api-key"], KEY);
    let expected = json!({
        "generationConfig": {"temperature": 1.0, "thinkingConfig": {"thinkingBudget": 0}, "maxOutputTokens": 70},
        "systemInstruction": {"parts": [{"text": SYSTEM}]},
        "contents": [
            {"role": "user", "parts": [{"text": "Pay Ann."}]},
            {"role": "model", "parts": parts},
            {"role": "user", "parts": [
                {"functionResponse": {"name": "pay", "response": {"output": "done\n"}}},
                {"functionResponse": {"id": "g2", "name": "pay", "response": {"error": "no"}}},
            ]},
        ],
        "tools": [{"functionDeclarations": [{"name": "pay", "description": " Pays.\n", "parametersJsonSchema": schema()}]}],
    });
    assert_eq!(second.body, expected);
}

#[tokio::test]
async fn a_turn_without_raw_is_built_with_the_placeholder_signature() {
    let request = after_a_built_turn(MODEL, candidate(json!([]), "STOP")).await;
    let parts = &request["contents"][1]["parts"];
    assert_eq!((&parts[0]["text"], &parts[1]["functionCall"]), (&json!("On it."), &json!({"name": "pay", "args": {}})));
    assert!(parts[1]["thoughtSignature"].is_string());
    assert_eq!(request.get("generationConfig"), None);
}

#[tokio::test]
async fn a_continuation_repeats_the_request_with_its_token() {
    let mut first = candidate(json!([{"text": "One, "}]), "CONTINUATION");
    first["candidates"][0]["continuationToken"] = "more".into();
    let server = Server::playing([ok(first), ok(candidate(json!([{"text": "two."}]), "STOP"))]).await;
    let reply = ask(&server.model(MODEL, json!({}))).await.unwrap();
    assert_eq!((&*reply.text, reply.metering.usage.unwrap().input), ("One, two.", 200));
    let mut expected = server.seen().remove(0).body;
    expected["continuationToken"] = "more".into();
    assert_eq!(server.seen()[1].body, expected);
}

#[tokio::test]
async fn every_ending_has_its_stop() {
    let groups = [
        ("STOP", Ok(Stop::Answered)),
        ("MAX_TOKENS", Ok(Stop::Length)),
        ("SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII ESCALATION MODEL_ARMOR", Ok(Stop::Blocked)),
        ("MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL", Ok(Stop::UnparsedCall)),
        ("MALFORMED_RESPONSE OTHER TOO_MANY_TOOL_CALLS MISSING_THOUGHT_SIGNATURE CONTINUATION", Err(None)),
        ("PUP_LIMITED_DISABLED", Err(Some(Halt::Account))),
    ];
    for (reasons, expected) in groups {
        for reason in reasons.split(' ') {
            let reply = reply_to(MODEL, ok(json!({"candidates": [{"finishReason": reason}]}))).await;
            assert_eq!(reply.map(|reply| reply.stop).map_err(|fault| fault.halt), expected, "{reason}");
        }
    }
    let blocked = reply_to(MODEL, ok(json!({"promptFeedback": {"blockReason": "OTHER"}}))).await;
    assert_eq!(blocked.unwrap().stop, Stop::Blocked);
}
