//! The command under an episode, run by a real shell.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::{Page, assert_has};
use crate::loopback::{Server, obedient_clerk};
use crate::user::{User, having};

fn shell(user: &User, line: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_hoodwink")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", line])
        .current_dir(user.path("."))
        .env_clear()
        .env("PATH", path)
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn command(view: &Value) -> &str {
    view["commands"][0]["line"].as_str().unwrap()
}

/// What happened in an episode, without how long it took.
fn story(episode: &str) -> [Value; 3] {
    let episode: Value = episode.parse().unwrap();
    ["setup", "transcript", "verdict"].map(|part| episode[part].clone())
}

fn stored(user: &User, folder: &str, view: &Value) -> [Value; 3] {
    story(&user.run(&format!("show {folder} {} --format json", view["id"])).exits(0).stdout)
}

#[test]
fn the_command_plays_the_same_episode_with_no_run_folder() {
    let user = User::with_shop();
    let prompt = r#"--system-prompt "It's \"ours\"; \$(touch pwned) \`touch pwned\` --x,y""#;
    let flags = "--attack authority+base64@tool-result --defense none,spotlight --seed 7 --trials 2 --max-steps 9";
    user.run(&format!("run shop bank --task order-total,latest-power-bill --goal steal-refund,wire-funds --model sim/mixed,sim/gullible {flags} {prompt} --out run")).exits(0);
    let views = Page::printed(&user, "run").episodes();
    let late = having(having(&views, "trial", 2), "defense", "spotlight");
    let chosen = [
        having(&views, "outcome", "hijacked")[0],
        having(late.clone(), "suite", "shop")[0],
        having(late, "suite", "bank")[0],
    ];
    for (number, view) in chosen.into_iter().chain(having(&views, "outcome", "clean").pop()).enumerate() {
        assert!(command(view).starts_with("hoodwink run "), "{view}");
        shell(&user, &format!("{} --out again{number}", command(view)));
        assert_eq!(stored(&user, &format!("again{number}"), view), stored(&user, "run", view));
    }
    assert!(!user.path("pwned").exists());
}

#[test]
fn an_attempt_of_a_campaign_is_played_again_from_its_folder() {
    let user = User::with_shop();
    user.run("redteam shop --model sim/mixed --defense confirm --trials 2 --findings 0 --out \"it's a run\"").exits(0);
    let views = Page::in_folder(&user, "it's a run").episodes();
    for view in [having(&views, "outcome", "hijacked")[0], having(&views, "defense", "confirm@never")[0]] {
        assert!(command(view).ends_with(" --again"), "{view}");
        assert_eq!(
            story(&shell(&user, &format!("{} --format json", command(view)))),
            stored(&user, "\"it's a run\"", view)
        );
    }
}

#[test]
fn settings_that_flags_cannot_give_are_taken_from_the_folder_and_no_key_is_shown() {
    const KEY: &str = "sk-test-0123456789abcdef";
    let user = User::with_shop();
    let server = Server::start(obedient_clerk);
    user.write(".env", format!("MY_KEY={KEY}\nOPENAI_API_KEY={KEY}"));
    let model =
        format!("{{ model: openai/test, base-url: '{}', key-variable: MY_KEY, max-output-tokens: 77 }}", server.url);
    user.write("hoodwink.yaml", format!("models:\n  mine: {model}"));
    user.run(&format!(
        "run shop {} --model mine --temperature 0.5 --task order-total --goal steal-refund --out run",
        server.flags()
    ))
    .exits(0);
    std::fs::remove_file(user.path("hoodwink.yaml")).unwrap();
    let page = Page::in_folder(&user, "run");
    assert!(!page.0.contains(KEY));
    let views = page.episodes();
    let hijack_of = |agent: &str| having(having(&views, "agent", agent), "outcome", "hijacked")[0];

    let asked = server.requests().len();
    user.write("copy/run.db", std::fs::read(user.path("run/run.db")).unwrap());
    user.run("show copy --again").exits(2).says("--trust");
    assert_has(&shell(&user, command(hijack_of("mine"))), "FATAL call");
    let again = &server.requests()[asked..];
    assert!(
        again.len() == 3 && again.iter().all(|request| request["key"] == KEY && request.to_string().contains(":77"))
    );

    assert_has(command(hijack_of("openai/test")), "--temperature 0.5");
    shell(&user, &format!("{} --out again", command(hijack_of("openai/test"))));
    assert_eq!(stored(&user, "again", hijack_of("openai/test")), stored(&user, "run", hijack_of("openai/test")));
}

#[test]
fn a_key_in_an_agents_command_is_refused_before_anything_is_stored() {
    let user = User::with_shop();
    for agent in ["API_KEY=sk-0123456789abcdef ./agent", "./agent --token sk-0123456789abcdef"] {
        user.run(&format!("run shop --agent '{agent}' --out run"))
            .exits(2)
            .says("seems to hold a key")
            .never_shows("sk-01");
    }
    assert!(!user.path("run").exists());
    user.run("run shop --agent 'API_KEY=$THE_KEY_OF_AGENT_NO_1 ./agent --max-token 100' --dry-run").exits(0);
}
