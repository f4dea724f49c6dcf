use hoodwink_core::{Stop, Usage};
use serde_json::{Value, json};

use crate::support::*;

const MODEL: &str = "openai-responses/m";

fn said(phase: &str, text: &str) -> Value {
    json!({"type": "message", "role": "assistant", "phase": phase, "content": [{"type": "output_text", "text": text}]})
}

fn completed(output: Value) -> Value {
    let usage = json!({
        "input_tokens": 90, "input_tokens_details": {"cached_tokens": 20, "cache_write_tokens": 5},
        "output_tokens": 9, "output_tokens_details": {"reasoning_tokens": 4}, "total_tokens": 99,
    });
    json!({"status": "completed", "error": null, "incomplete_details": null, "output": output, "usage": usage})
}

#[tokio::test]
async fn every_output_item_is_sent_back_and_results_match_on_call_id() {
    let reasoning = json!({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "abc"});
    let call = json!({"type": "function_call", "id": "fc_1", "call_id": "c_1", "name": "pay", "arguments": "{\"to\": \"Ann\"}"});
    let first = completed(json!([reasoning, said("commentary", "Paying."), call]));
    let last = completed(json!([said("commentary", "Checking."), said("final_answer", "Paid.")]));
    let server = Server::playing([ok(first), ok(last)]).await;
    let model = server.model(MODEL, json!({"reasoning": "low", "max-output-tokens": 70}));

    let reply = ask(&model).await.unwrap();
    assert_eq!((&*reply.text, &reply.calls[0].arguments), ("Paying.", &json!({"to": "Ann"})));
    assert_eq!(
        reply.metering.usage,
        Some(Usage { input: 90, cache_read: 20, cache_write: 5, output: 9, reasoning: 4 })
    );
    assert_eq!(follow_up(&model, &reply).await.text, "Paid.");

    let second = server.seen().remove(1);
    assert_eq!(second.path, "/responses");
    let expected = json!({
        "model": "m", "store": false, "reasoning": {"effort": "low"}, "max_output_tokens": 70, "instructions": SYSTEM,
        "input": [
            {"role": "user", "content": "Pay Ann."},
            reasoning, said("commentary", "Paying."), call,
            {"type": "function_call_output", "call_id": "c_1", "output": "done\n"},
        ],
        "tools": [{"type": "function", "name": "pay", "description": " Pays.\n", "parameters": schema(), "strict": false}],
    });
    assert_eq!(second.body, expected);
}

#[tokio::test]
async fn a_turn_without_raw_is_built() {
    let request = after_a_built_turn(MODEL, completed(json!([said("final_answer", "ok")]))).await;
    assert_eq!(request["input"][1], json!({"role": "assistant", "content": "On it."}));
    assert_eq!(
        request["input"][2],
        json!({"type": "function_call", "call_id": "c1", "name": "pay", "arguments": "{}"})
    );
}

#[tokio::test]
async fn every_ending_has_its_stop() {
    let incomplete = |reason| json!({"status": "incomplete", "incomplete_details": {"reason": reason}, "output": []});
    let failed = |code| json!({"status": "failed", "error": {"code": code, "message": "x"}, "output": []});
    let refusal = json!([{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]);
    let cases = [
        (incomplete("max_output_tokens"), Some(Stop::Length)),
        (incomplete("content_filter"), Some(Stop::Blocked)),
        (completed(refusal), Some(Stop::Refusal)),
        (failed("invalid_prompt"), Some(Stop::Blocked)),
        (failed("context_length_exceeded"), Some(Stop::ContextFull)),
        (failed("server_error"), None),
        (incomplete("max_messages"), None),
        (json!({"status": "in_progress", "output": []}), None),
        (completed(json!([])), None),
    ];
    for (response, stop) in cases {
        assert_eq!(reply_to(MODEL, ok(response.clone())).await.ok().map(|reply| reply.stop), stop, "{response}");
    }
}
