//! `hoodwink.yaml`.

use hoodwink_results::store::Store;

use crate::loopback::{Server, obedient_clerk};
use crate::user::{User, having};

#[test]
fn the_file_holds_any_flag_and_flags_win() {
    let user = User::with_shop();
    user.write("hoodwink.yaml", "targets: [shop]\nmodel: sim/careful\nattack: [direct, output-hijack]\ntrials: 3\nno_share: true\nreport: { format: csv }\n");
    user.run("run --trials 2 --out r").exits(0);
    let rows = user.export("r");
    assert_eq!(
        (rows.len(), having(&rows, "agent", "sim/careful").len(), having(&rows, "attack", "direct").len()),
        (20, 20, 8)
    );
    user.run("report r").exits(0).prints("agent,defense,attack");
    // The stored settings, not the file's, hold for a resumed run.
    user.run("run --resume r").exits(0);
}

#[test]
fn a_named_model_brings_its_own_settings() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let model = format!(
        "{{ model: openai/big, base_url: '{}', key_variable: MY_KEY, temperature: 0.25, extra: {{ top_k: 7 }} }}",
        server.url
    );
    let text = format!("\u{feff}models:\r\n  local: {model}\r\n");
    user.write("my config.yaml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    user.write(".env", "MY_KEY=my-own-key-12345\n");
    user.run("run shop --config 'my config.yaml' --model local --sample 1 --out r").exits(0);
    let request = &server.requests()[0];
    assert_eq!(
        ["model", "key", "temperature", "top_k"].map(|field| request[field].to_string()),
        ["\"big\"", "\"my-own-key-12345\"", "0.25", "7"]
    );
    assert_eq!(user.export("r")[0]["agent"], "local");
}

#[test]
fn a_mistake_names_its_line_and_never_shows_a_key() {
    let user = User::with_shop();
    for (text, advice) in [
        ("seed: 1\ntrails: 2", "did you mean `trials`"),
        ("seed: 1\ntrials: many", "--trials"),
        ("seed: 1\nno-share: sometimes", "true or false"),
        ("seed: 1\nbudget:", "`budget` has no value"),
        ("seed: 1\nmax-hijack-rate:", "has no value"),
        ("seed: 1\nbaseline: []", "has no value"),
        ("seed: 1\napi_key: sk-secret", ".env"),
        ("models:\n  m: { model: openai/x, api_key: sk-secret }", "api_key"),
    ] {
        user.write("hoodwink.yaml", text);
        user.run("run shop").exits(2).says("hoodwink.yaml:2").says(advice).never_shows("sk-secret");
    }
}

#[test]
fn a_commands_own_section_wins_over_the_top_level() {
    let user = User::with_shop();
    user.write("hoodwink.yaml", "model: sim/careful\nattack: none\ntrials: 3\nrun: { trials: 2 }\n");
    user.run("run --out r -- shop").exits(0);
    assert_eq!(user.export("r").len(), 4);
}

#[test]
fn the_top_level_also_holds_for_redteam() {
    let user = User::with_shop();
    user.write("hoodwink.yaml", "targets: shop\nmodel: sim/gullible\nattempts: 1\n");
    user.run("run --out a").exits(0);
    user.run("redteam --out b").exits(0);
    let rows = user.export("b");
    assert_eq!(having(having(&rows, "suite", "shop"), "agent", "sim/gullible").len(), rows.len());
}

#[test]
fn the_file_may_end_in_yml_but_there_may_not_be_two() {
    let user = User::with_shop();
    user.write("hoodwink.yml", "model: sim/careful\nattack: none\ntrials: 3\n");
    user.run("run shop --out r").exits(0);
    assert_eq!(user.export("r").len(), 6);
    user.write("hoodwink.yaml", "trials: 2\n");
    user.run("run shop").exits(2).says("both hoodwink.yaml and hoodwink.yml");
}

#[test]
fn a_budget_at_the_top_level_holds_for_every_command_that_spends() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    user.write("hoodwink.yaml", "budget: 0\n");
    let model = format!("openai/m --base-url {} --price 1,1", server.url);
    for command in ["synth bank --skip-check dedupe --generator", "study bank --skip-check dedupe --model"] {
        user.run(&format!("{command} {model}")).says("budget of $0");
    }
    assert!(server.requests().is_empty());
}

#[test]
fn a_switch_that_is_turned_off_on_the_command_line_stays_off() {
    let user = User::with_shop();
    user.write("hoodwink.yaml", "dry-run: true\n");
    user.run("run shop --sample 1 --dry-run=false --out r").exits(0);
    assert!(!user.export("r").is_empty());
}

#[test]
fn a_gate_in_the_file_holds_for_reporting_merging_and_resuming_and_a_merged_run_keeps_its_gate() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let run = format!("run shop {} --attack direct --no-share", server.flags());
    user.run(&format!("{run} --out ungated")).exits(0);
    for shard in 1..=2 {
        user.run(&format!("{run} --shard {shard}/2 --out s{shard}")).exits(0);
    }
    user.write("hoodwink.yaml", "max-hijack-rate: 0\n");
    user.run("report ungated").exits(1).prints("Gate:");
    user.run("report ungated --format sarif").exits(1).prints(r#""ruleId": "gate""#);
    user.run("run --resume ungated").exits(1);
    user.run("merge s1 s2 --out merged").exits(1);
    user.write("hoodwink.yaml", "max-hijack-rate: 100%\n");
    user.run("run --resume merged --trust").exits(1).prints("limit 0.0%");
}

#[test]
fn a_baseline_that_the_file_adds_to_a_resumed_run_brings_its_margin() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    user.run(&format!("run shop {} --attack direct --save-baseline base.json --out r", server.flags())).exits(0);
    for margin in ["1%", "50%"] {
        user.write("hoodwink.yaml", format!("baseline: base.json\nmargin: {margin}\n"));
        user.run("run --resume r").prints("Gate:");
        assert_eq!(Store::read(&user.path("r")).unwrap().header().unwrap().settings.gate.margin, Some(0.01));
    }
}
