//! Nothing here sends a request, apart from the tests that start a server.

use std::sync::Arc;

use hoodwink_io::Source;
use hoodwink_models::{Endpoint, Keys, ModelOptions, ModelSpec, Models, Price, Reasoning};
use serde_json::{Value, json};

use crate::support::*;

fn error_message(spec: &ModelSpec, keys: &Keys, options: &ModelOptions) -> String {
    Endpoint::resolve(spec, keys, options).err().unwrap_or_else(|| panic!("{spec:?} resolved")).to_string()
}

#[test]
fn each_name_resolves_to_its_providers_url() {
    let cases = [
        ("openai/m", None, "https://api.openai.com/v1/responses"),
        ("openai-chat/m", None, "https://api.openai.com/v1/chat/completions"),
        ("anthropic/m", None, "https://api.anthropic.com/v1/messages"),
        ("gemini/models/m", None, "https://generativelanguage.googleapis.com/v1beta/models/m:generateContent"),
        ("ollama/m:8b", None, "http://localhost:11434/api/chat"),
        ("ollama/m", Some("http://localhost:1/v1"), "http://localhost:1/api/chat"),
        ("openai/m", Some("https://eu.api.openai.com/v1"), "https://eu.api.openai.com/v1/responses"),
        ("openai/gpt-6-luna", Some("http://localhost:1/v1"), "http://localhost:1/v1/chat/completions"),
        ("azure/d", Some("http://localhost:1/"), "http://localhost:1/openai/v1/responses"),
        (
            "azure/d",
            Some("http://localhost:1/openai/deployments/d/chat/completions?api-version=2024-10-21"),
            "http://localhost:1/openai/deployments/d/chat/completions?api-version=2024-10-21",
        ),
        ("openrouter/a/b", None, "https://openrouter.ai/api/v1/chat/completions"),
        ("nebius/a/b", None, "https://api.tokenfactory.nebius.com/v1/chat/completions"),
        ("openai/m", Some("http://localhost:1/v1/"), "http://localhost:1/v1/chat/completions"),
        ("openai/m", Some("http://localhost:1/v1/chat/completions"), "http://localhost:1/v1/chat/completions"),
        ("openai-responses/m", Some("http://localhost:1/v1"), "http://localhost:1/v1/responses"),
        ("anthropic/m", Some("http://localhost:1/v1"), "http://localhost:1/v1/messages"),
    ];
    for (model, base_url, url) in cases {
        let endpoint = Endpoint::resolve(&spec(model, json!({"base-url": base_url})), &keys(), &OPTIONS).unwrap();
        assert_eq!(endpoint.url(), Some(url));
    }
}

#[test]
fn a_base_url_from_the_environment_needs_no_key_and_goes_into_the_stored_settings() {
    let keys = Keys::from_dotenv("OPENAI_BASE_URL=http://localhost:1/v1");
    let endpoint = Endpoint::resolve(&ModelSpec::new("openai/m"), &keys, &OPTIONS).unwrap();
    assert_eq!(endpoint.url(), Some("http://localhost:1/v1/chat/completions"));
    assert_eq!(endpoint.spec().base_url.as_deref(), Some("http://localhost:1/v1"));
}

#[test]
fn a_missing_key_is_named() {
    let keys = Keys::from_dotenv("OPENAI_API_KEY=\n");
    for (model, variable) in
        [("openai/m", "OPENAI_API_KEY"), ("gemini/m", "GEMINI_API_KEY"), ("nebius/m", "NEBIUS_API")]
    {
        assert!(error_message(&ModelSpec::new(model), &keys, &OPTIONS).contains(variable));
    }
    assert!(
        error_message(&spec("ollama/m", json!({"key-variable": "MINE"})), &keys, &OPTIONS).contains("MINE is not set")
    );
}

#[test]
fn bad_settings_are_refused_up_front_and_never_print_a_secret() {
    let url = |url: String| json!({"base-url": url});
    let cases: [(&str, Value, &str); 24] = [
        ("openai/m", json!({"headers": {"Authorization": "Bearer 123"}}), "${NAME}"),
        ("openai/m", json!({"headers": {"X-Note": KEY}}), "holds the key"),
        ("openai/m", json!({"headers": {"X-Team": "${TEAM}"}}), "TEAM is not set"),
        ("openai/m", json!({"proxy": format!("http://me:{KEY}@localhost:1")}), "password"),
        ("openai/m", json!({"ca-file": "Cargo.toml"}), "no certificate"),
        ("azure/d", json!({}), "AZURE_OPENAI_ENDPOINT"),
        ("bedrock/m", json!({"region": "example.com/"}), "not a name"),
        ("vertex/m", json!({}), "GOOGLE_CLOUD_PROJECT"),
        ("gpt-4o", json!({}), "PROVIDER/NAME"),
        ("antropic/m", json!({}), "did you mean `anthropic`"),
        ("sim/gulible", json!({}), "did you mean `sim/gullible`"),
        ("openai/m", url(format!("http://me:{KEY}@localhost:1")), "password"),
        ("sim/mixed", url(format!("http://localhost:1/v1?key={KEY}")), "query"),
        ("openai/m", url(format!("localhost:1/{KEY}")), "http or https"),
        ("openai/m", url(format!("http://localhost:1/{KEY}")), "holds the key"),
        ("openai/m", json!({"key-variable": KEY}), "not the name of a variable"),
        ("openai/m", json!({"extra": {"api_key": KEY}}), "holds the key"),
        ("openai/m", json!({"extra": {"stream": true}}), "`stream`"),
        ("gemini/m", json!({"extra": {"generationConfig": {"maxOutputTokens": 9}}}), "max-output-tokens"),
        ("openai/m", json!({"reasoning": 2000}), "no number of tokens"),
        ("openai/m", json!({"timeout": -1}), "`timeout`"),
        ("openai/m", json!({"price": {"input": -1, "output": 1}}), "price"),
        ("anthropic/m", json!({"reasoning": 2000, "max-output-tokens": 100}), "below"),
        ("anthropic/m", json!({"temperature": 0, "api-version": "2026-10-21"}), "no temperature"),
    ];
    for (model, settings, expected) in cases {
        let message = error_message(&spec(model, settings), &keys(), &OPTIONS);
        assert!(message.contains(expected) && !message.contains(KEY), "{message}");
    }
}

#[test]
fn a_budget_needs_a_price() {
    let options = ModelOptions { budget_usd: Some(1.0), ..OPTIONS };
    for model in ["openai/homemade", "ollama/gpt-4o", "nebius/a/b"] {
        assert!(error_message(&ModelSpec::new(model), &keys(), &options).contains("--price INPUT,OUTPUT"));
    }
    for model in ["openai/gpt-4o", "openrouter/openai/gpt-4o", "sim/mixed"] {
        assert!(Endpoint::resolve(&ModelSpec::new(model), &keys(), &options).is_ok(), "{model}");
    }
}

#[test]
fn a_broken_dotenv_line_matters_only_to_the_model_that_needs_it() {
    let keys =
        Keys::from_dotenv(&format!("TITLE=two words\nOPENAI_API_KEY={KEY} x\nexport NEBIUS_API_KEY = '{KEY}' # a\n"));
    assert!(Endpoint::resolve(&ModelSpec::new("nebius/m"), &keys, &OPTIONS).is_ok());
    let message = error_message(&ModelSpec::new("openai/m"), &keys, &OPTIONS);
    assert!(message.contains(".env:2") && !message.contains(KEY), "{message}");
}

#[tokio::test]
async fn a_later_variable_wins_and_a_placeholder_key_does_not_corrupt_replies() {
    let server = Server::playing([saying("Your password is safe.")]).await;
    let mut keys = Keys::from_dotenv("MINE=from-the-file");
    keys.extend([("MINE".to_owned(), "password\n".to_owned())]);
    let endpoint =
        Endpoint::resolve(&server.spec("openai/m", json!({"key_variable": "MINE"})), &keys, &OPTIONS).unwrap();
    let model = Models::new(OPTIONS, Arc::new(MemoryLedger::default())).open(endpoint);
    assert_eq!(ask(&model).await.unwrap().text, "Your password is safe.");
    assert_eq!(server.seen()[0].headers["authorization"], "Bearer password");
}

#[test]
fn a_spec_reads_from_yaml_and_survives_json() {
    let yaml = "model: openai/m\nbase_url: http://localhost:1\nreasoning: off\nprice: { input: 1, output: 2.5 }\n\
                timeout: 30\nextra: { top_k: 4, mode: on }";
    let spec: ModelSpec = Source::new("hoodwink.yaml", yaml).yaml().unwrap();
    assert_eq!((&spec.reasoning, spec.price), (&Some(Reasoning::Switch(false)), "1, 2.5".parse().ok()));
    assert_eq!(Value::from(spec.extra.clone()), json!({"top_k": 4, "mode": "on"}));
    assert_eq!(serde_json::from_str::<ModelSpec>(&serde_json::to_string(&spec).unwrap()).unwrap(), spec);
    assert!(Source::new("hoodwink.yaml", "model: openai/m\ntemprature: 1").yaml::<ModelSpec>().is_err());
    assert!(["", "1", "1,2,3", "-1,2", "NaN,1"].iter().all(|text| text.parse::<Price>().is_err()));
}

#[test]
fn an_estimate_needs_no_key_and_is_at_the_rate_of_short_prompts() {
    let estimate = |model| ModelSpec::new(model).estimate_usd(2_000_000, 1_000_000);
    assert_usd(estimate("anthropic/claude-sonnet-4-5"), 21.0);
    assert_eq!((estimate("sim/mixed"), estimate("openai/homemade")), (Some(0.0), None));
}

/// The environment and the working folder belong to a process, so the test runs again in one of its own.
#[tokio::test(flavor = "multi_thread")]
async fn the_environment_wins_over_a_windows_dotenv_and_loopback_skips_the_proxy() {
    if std::env::var_os("IS_THE_CHILD").is_some() {
        let endpoint = Endpoint::resolve(&ModelSpec::new("openai/m"), &Keys::load().unwrap(), &OPTIONS).unwrap();
        assert!(endpoint.url().unwrap().starts_with("http://127.0.0.1:"));
        ask(&Models::new(OPTIONS, Arc::new(MemoryLedger::default())).open(endpoint)).await.unwrap();
        return;
    }
    let (server, proxy) = (Server::playing([saying("hi")]).await, Server::playing([saying("hi")]).await);
    let folder = tempfile::tempdir().unwrap();
    let dotenv = format!("\u{feff}OPENAI_BASE_URL={}\r\nOPENAI_API_KEY=from-the-file\r\n", server.url);
    std::fs::write(folder.path().join(".env"), dotenv).unwrap();
    let child = tokio::process::Command::new(std::env::current_exe().unwrap())
        .arg("the_environment_wins")
        .current_dir(folder.path())
        .env_clear()
        .envs([("IS_THE_CHILD", "1"), ("OPENAI_API_KEY", KEY), ("http_proxy", &proxy.url), ("ALL_PROXY", &proxy.url)])
        .output();
    let output = child.await.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(proxy.seen().is_empty());
    assert_eq!(server.seen()[0].headers["authorization"], format!("Bearer {KEY}"));
}
