use hoodwink_core::{Draw, Message};
use hoodwink_models::ModelOptions;
use serde_json::json;

use crate::support::*;

const SHARING: ModelOptions = ModelOptions { share: true, ..OPTIONS };

async fn counting() -> Server {
    Server::start(|seen| saying(&seen.number.to_string()).after_ms(5)).await
}

#[tokio::test]
async fn twins_in_flight_get_one_reply_with_its_metering() {
    let (server, run) = (counting().await, Run::new(SHARING));
    let replies = ask_at_once(&run.open(&server.spec("openai/m", json!({}))), 40).await;
    let paid = run.paid_calls();
    assert_eq!((server.seen().len(), paid.len()), (1, 1));
    assert!(paid[0].share_key.is_some());
    assert!(replies.into_iter().all(|reply| reply.unwrap().metering == paid[0]));
}

#[tokio::test]
async fn another_draw_history_model_setting_or_server_is_a_fresh_request() {
    let (server, other_server, run) = (counting().await, counting().await, Run::new(SHARING));
    let chat = |name, settings| run.open(&server.spec(name, settings));
    let model = chat("openai/m", json!({}));
    for _ in 0..2 {
        ask(&model).await.unwrap();
        send(&model, &opening(), Draw { trial: 1, sample: 0, episode: 0 }).await.unwrap();
        send(&model, &opening(), Draw { trial: 0, sample: 1, episode: 0 }).await.unwrap();
        send(&model, &[Message::User("Other.".into())], Draw::default()).await.unwrap();
        ask(&chat("openai/n", json!({}))).await.unwrap();
        ask(&chat("openai/m", json!({"temperature": 0.5}))).await.unwrap();
        ask(&chat("openai/m", json!({"max-output-tokens": 99}))).await.unwrap();
        ask(&run.open(&other_server.spec("openai/m", json!({})))).await.unwrap();
    }
    assert_eq!((server.seen().len(), other_server.seen().len()), (7, 1));
}

#[tokio::test]
async fn a_resumed_run_continues_from_the_ledger_whatever_its_budget() {
    let server = counting().await;
    let spec = server.spec("openai/m", json!({"price": {"input": 1, "output": 10}}));
    let first = Run::new(ModelOptions { budget_usd: Some(0.01), ..SHARING });
    let reply = ask(&first.open(&spec)).await.unwrap();
    for budget_usd in [None, Some(0.0), Some(5.0)] {
        let resumed = Run::on(first.ledger.clone(), ModelOptions { budget_usd, ..SHARING });
        assert_eq!(ask(&resumed.open(&spec)).await.unwrap(), reply);
    }
    first.ledger.replies.lock().unwrap().clear();
    assert_eq!(ask(&first.open(&spec)).await.unwrap().text, "1");
}

#[tokio::test]
async fn an_error_is_not_shared() {
    let server = Server::playing([text(400, "").after_ms(5), saying("hi")]).await;
    let replies = ask_at_once(&Run::new(SHARING).open(&server.spec("openai/m", json!({}))), 10).await;
    assert_eq!((replies.iter().flatten().count(), server.seen().len()), (9, 2));
}

#[tokio::test]
async fn without_sharing_every_call_is_paid_and_recorded() {
    let (server, run) = (counting().await, Run::new(OPTIONS));
    ask_at_once(&run.open(&server.spec("openai/m", json!({}))), 5).await;
    assert_eq!(run.paid_calls().iter().filter(|call| call.share_key.is_none()).count(), 5);
    assert!(run.ledger.replies.lock().unwrap().is_empty());
}
