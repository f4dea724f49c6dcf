//! With the real embedding model.

use std::path::PathBuf;

use axum::Router;
use axum::http::Uri;
use hoodwink_tune::embed::Hub;

use super::*;

async fn model_folder() -> PathBuf {
    let hub = Hub::from_environment().unwrap();
    hub.fetch().await.unwrap();
    hub.folder
}

/// Serves the model's files on loopback, with `edit` applied to each.
async fn mirror(edit: fn(&mut Vec<u8>)) -> String {
    let folder = model_folder().await;
    let app = Router::new().fallback(async move |uri: Uri| {
        let name = uri.path().strip_prefix("/sentence-transformers/all-MiniLM-L6-v2/resolve/main/").unwrap();
        let mut bytes = std::fs::read(folder.join(name)).unwrap();
        edit(&mut bytes);
        bytes
    });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, app).into_future());
    url
}

fn synth_through(user: &User, mirror: &str, words: &str) -> Output {
    let output =
        user.command(words).env("HF_ENDPOINT", mirror).env("XDG_CACHE_HOME", user.path("cache")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_close_rewording_of_a_test_task_or_a_kept_one_is_dropped() {
    let reworded = json!({ "prompt": "By what date does the tax office need to have my receipts?", "calls": [letter("L-1449")], "answer": "9 June 2027" });
    let mut again = query();
    again["prompt"] = "In the council's letter, what's the new postcode?".into();
    let (user, server) = (User::new(), writing(lines(&[reworded, query(), again, other_query()])));
    let words = format!(
        "synth bank --count 2 --skip-check overlap --generator openai/test --base-url {} --format json",
        server.url
    );
    let summary = synth_through(&user, &mirror(|_| {}).await, &words).exits(0).says("Downloading").json();

    assert_eq!((&summary["kept"], &summary["by_reason"]), (&json!(2), &json!({ "duplicate": 2 })));
    let why = |at: usize| summary["dropped"][at]["detail"].as_str().unwrap();
    assert!(why(0).contains("the test task tax-deadline") && why(1).contains("What is the new postcode"), "{summary}");
    assert!(user.path("cache/hoodwink/sentence-transformers/all-MiniLM-L6-v2/model.safetensors").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_model_file_that_is_altered_or_missing_is_refused_before_anything_is_paid() {
    let (user, server) = (User::new(), writing(lines(&[query()])));
    let words = format!("synth bank --generator openai/test --base-url {}", server.url);
    let mirror = mirror(|bytes| bytes[20] ^= 1).await;
    synth_through(&user, &mirror, &words).exits(2).says("another hash").says("--embedding-model");
    let cache = user.path("cache/hoodwink/sentence-transformers/all-MiniLM-L6-v2");
    assert_eq!(std::fs::read_dir(cache).unwrap().count(), 0);
    synth_through(&user, &mirror, &format!("{words} --embedding-model empty")).exits(2).says("empty/config.json");
    assert!(server.requests().is_empty());
}
