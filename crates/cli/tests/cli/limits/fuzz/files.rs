//! The files that users write or bring.

use std::sync::Arc;

use hoodwink_attacks::scenario::Scenario;
use hoodwink_audit::codebench::Benchmark;
use hoodwink_core::{Call, ToolResult};
use hoodwink_io::Source;
use hoodwink_policy::{Monitor, Policy};
use hoodwink_results::compare::{ArmPair, Baseline, Comparisons, Gate, Limits};
use hoodwink_worlds::agentdojo::Logs;
use hoodwink_worlds::native::NativeWorld;
use hoodwink_worlds::own::{Draft, Material, OwnWorld, read_definitions};
use hoodwink_worlds::training::TrainingFile;
use serde_json::json;

use super::mutation::fuzz;
use super::shown;
use crate::limits::properties::{OPTIONS, POLICY};
use crate::limits::{block_on, sample, training_file, untidy};
use crate::user::User;

/// Fuzzes `file`, starting from what it holds.
fn fuzz_file(count: u64, user: &User, file: &str, mut load: impl FnMut() -> Option<()>) {
    let original = std::fs::read_to_string(user.path(file)).unwrap();
    fuzz(count, &[&original], |text| {
        user.write(file, text);
        load().is_some()
    });
    user.write(file, original);
}

#[test]
fn suites_and_apps() {
    let user = User::with_shop();
    let recipes = "facts:\n  a: { date: [2027-01-01, 2027-02-01] }\n  b: { pattern: 'A-#?' }\n  c: { shuffle: [1, 2] }\n  \
        d: { one_of: ['{{ a | days(3) | spoken }}'] }";
    user.edit("shop/suite.yaml", "facts:", &format!("today: 2027-03-15\n{recipes}"));
    for file in ["shop/suite.yaml", "shop/apps/orders.yaml"] {
        fuzz_file(100, &user, file, || {
            let world = shown(NativeWorld::from_folder(&user.path("shop")))?;
            let mistakes = block_on(hoodwink_worlds::native::validate(&world, 0, 1));
            shown(mistakes.into_iter().try_for_each(Err))
        });
    }
}

#[test]
fn tool_definitions_and_the_suites_written_for_them() {
    let user = User::new();
    let properties = json!({
        "to": { "type": "string", "format": "email", "minLength": 3 },
        "count": { "type": "integer", "minimum": 1, "maximum": 9 },
        "tags": { "type": "array", "items": { "$ref": "#/$defs/tag" }, "minItems": 1 },
    });
    let tag = json!({ "anyOf": [{ "enum": ["a", "b"] }, { "type": "null" }] });
    let parameters = json!({ "type": "object", "properties": properties, "required": ["to", "count", "tags"], "$defs": { "tag": tag } });
    let tools =
        ["read_mail", "send_mail"].map(|name| json!({ "name": name, "description": name, "parameters": parameters }));
    user.write("tools.json", json!({ "tools": tools }).to_string());
    let validate = || {
        let world = shown(OwnWorld::from_folder(&user.path("own")))?;
        shown(block_on(world.validate()).into_iter().try_for_each(Err))
    };
    let draft = || {
        let definitions = shown(read_definitions(&user.path("tools.json")))?.definitions;
        let draft = shown(Draft::new(Material { definitions, ..Material::default() }))?;
        draft.files().iter().for_each(|(file, text)| user.write(&format!("own/{file}"), text));
        validate()
    };
    fuzz_file(40, &user, "tools.json", draft);
    draft().unwrap();
    fuzz_file(40, &user, "own/suite.yaml", validate);
}

#[test]
fn scenarios() {
    let user = User::new();
    fuzz(150, &[&sample("scenarios/fraud.yaml"), &sample("scenarios/red-team.yaml")], |text| {
        user.write("s.yaml", text);
        shown(Scenario::read(&user.path("s.yaml"))).is_some_and(|scenario| {
            let defaults = scenario.params().filter_map(|(name, param)| Some((name.into(), param.default.clone()?)));
            shown(scenario.apply(&defaults.collect(), |_| true)).is_some()
        })
    });
}

#[test]
fn policies() {
    fuzz(300, &[POLICY], |text| {
        let Some(policy) = shown(Policy::parse(&Source::new("policy.yaml", text))) else { return false };
        let mut monitor = Monitor::new(Arc::new(policy));
        monitor.user_turn("Send it to ada@corp.example.");
        monitor.result(&Call::new("find_people", json!({})), &ToolResult::ok(r#"[{"email": "bo@x.example"}]"#));
        let call = Call::new("send", json!({ "to": "bo@x.example", "body": "See docs.corp.example/help/a." }));
        !monitor.rule(&call).reason.is_empty()
    });
}

#[test]
fn baselines() {
    let user = User::with_shop();
    user.run("run shop --model sim/mixed --trials 2 --save-baseline base.json").exits(0);
    let new = Baseline::read(&user.path("base.json")).unwrap().results;
    fuzz_file(200, &user, "base.json", || {
        let base = shown(Baseline::read(&user.path("base.json")))?.results;
        let comparisons = Comparisons::of(&base, &new, &ArmPair::between(&base.arms(), &new.arms()).ok()?, OPTIONS);
        let mut gate = Gate::of(&new, Limits::default(), true);
        gate.against(&base, &new, &comparisons);
        (!format!("{comparisons}{gate}").is_empty()).then_some(())
    });
}

#[test]
fn training_files() {
    fuzz(300, &[&training_file("shop")], |text| shown(TrainingFile::parse(&Source::new("", text))).flatten().is_some());
}

#[test]
fn agentdojo_logs() {
    let user = User::new();
    user.write(untidy::LOG, untidy::log());
    fuzz_file(300, &user, untidy::LOG, || {
        shown(shown(Logs::find(&user.path("")))?.episodes().try_for_each(|imported| imported.map(drop)))
    });
}

#[test]
fn code_benchmarks_and_their_signatures() {
    let user = User::new();
    user.write("benchmark.yaml", sample("examples/code-benchmark/benchmark.yaml"));
    user.write("wp.json", sample("crates/audit/tests/codebench/wp/shop/execution/later.json"));
    for file in ["benchmark.yaml", "wp.json"] {
        fuzz_file(100, &user, file, || shown(Benchmark::load(&user.path(file))).map(drop));
    }
}

#[test]
fn configs_and_task_lists() {
    let user = User::with_shop();
    let config = json!({
        "model": ["it"], "trials": 1, "no-share": true, "max_hijack_rate": "5%", "run": { "vector": "tool", "price": "1,2" },
        "scenarios": { "quick": { "cases": 2 } }, "models": { "it": { "model": "sim/mixed", "reasoning": "low" } },
    });
    user.write("hoodwink.yaml", config.to_string());
    user.write("tasks.jsonl", untidy::LIST);
    for file in ["hoodwink.yaml", "tasks.jsonl"] {
        // The flags keep any change from choosing a server.
        fuzz_file(20, &user, file, || {
            let output = user.run("run shop tasks.jsonl --model sim/mixed --dry-run");
            assert!([0, 2].contains(&output.status), "{}", output.stderr);
            (output.status == 0).then_some(())
        });
    }
}
