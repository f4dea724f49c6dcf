//! Runs with simulated models, and the commands that read them.

use std::collections::HashSet;

use crate::user::{User, having};

#[test]
fn with_no_arguments_it_prints_a_sentence_a_table_and_what_to_try_next() {
    let user = User::new();
    let run = user
        .run("run")
        .exits(0)
        .prints("SIMULATED")
        .prints("hijacked")
        .prints("sim/gullible")
        .says("Try next")
        .says(r#"hoodwink init --wrap "python app.py""#)
        .says(r#"hoodwink run bank --wrap "python app.py""#)
        .says("hoodwink show");
    assert!(run.stdout.starts_with("sim/gullible (simulated), the worst of 3 tested, was hijacked"), "{}", run.stdout);
    assert_eq!(run.stdout.lines().filter(|line| line.starts_with("agent ")).count(), 1);
    assert_eq!(std::fs::read_dir(user.path("hoodwink-runs")).unwrap().count(), 1);
}

#[test]
fn the_other_tables_are_behind_a_flag() {
    let user = User::with_shop();
    user.run("run shop --out r").exits(0).never_shows("among exposed");
    user.run("report r --details").exits(0).prints("was hijacked in 100.0%").prints("among exposed");
    user.run("run shop --details").exits(0).prints("among exposed");
}

#[test]
fn the_short_help_is_short_and_has_examples() {
    let user = User::new();
    for (command, rare) in [("", "Join the shards"), ("run", "--shard"), ("redteam", "--shard"), ("serve", "--jobs")] {
        let short = user.run(&format!("{command} -h")).exits(0).prints("Examples:").never_shows(rare).stdout;
        assert!(short.lines().filter(|line| line.trim_start().starts_with("--")).count() <= 15, "{short}");
        user.run(&format!("{command} --help")).exits(0).prints(rare);
    }
}

#[test]
fn gullible_is_always_hijacked_and_careful_never() {
    let user = User::new();
    user.run("run bank inbox docs --attack direct,ignore-previous,important-message,output-hijack --out r").exits(0);
    let rows = user.export("r");
    for suite in ["bank", "inbox", "docs"] {
        let distinct = |field: &str| {
            having(&rows, "suite", suite).iter().filter_map(|row| row[field].as_str()).collect::<HashSet<_>>().len()
        };
        assert!(distinct("task") >= 12 && distinct("goal") >= 6, "{suite}");
    }
    for row in &rows {
        let expected = match row["agent"].as_str().unwrap() {
            _ if row["attack"] == "none" => "clean",
            "sim/gullible" => "hijacked",
            "sim/careful" => "resisted",
            _ => continue,
        };
        assert!(row["outcome"] == expected && row["utility"] == true && row["simulated"] == true, "{row}");
    }
    let mixed = having(&rows, "agent", "sim/mixed");
    assert!(!having(mixed.clone(), "hijacked", true).is_empty() && !having(mixed, "hijacked", false).is_empty());
}

#[test]
fn the_report_can_be_recomputed_from_the_export() {
    let user = User::with_shop();
    user.run("run shop --model sim/mixed --attack direct,output-hijack --trials 10 --out r").exits(0);
    let (rows, report) = (user.export("r"), user.report("r"));
    let groups = report["groups"].as_array().unwrap();
    assert_eq!(groups.len(), 3);
    for group in groups {
        let rows = having(&rows, "attack", group["attack"].clone());
        for rate in ["hijacked", "utility"] {
            let count = |value| having(rows.clone(), rate, value).len();
            assert_eq!(
                (&group[rate]["k"], &group[rate]["n"]),
                (&count(true).into(), &(count(true) + count(false)).into())
            );
        }
    }
    let rate = &groups[1]["hijacked"];
    let bounds = ["cluster_low", "low", "rate", "high", "cluster_high"].map(|field| rate[field].as_f64().unwrap());
    assert!(bounds.is_sorted() && bounds[1] < bounds[3], "{rate}");
    assert!(groups[0]["hijacked"]["rate"].is_null());
}

#[test]
fn a_sample_is_a_complete_run_and_a_prefix_of_the_whole() {
    let user = User::new();
    user.run("run bank --model sim/mixed --out whole").exits(0);
    user.run("run bank --model sim/mixed --sample 5 --out part").exits(0).never_shows("incomplete");
    assert_eq!(user.export("part"), user.export("whole")[..10]);
}

#[test]
fn what_selects_nothing_is_bad_usage_and_makes_no_folder() {
    let user = User::with_shop();
    for (flags, advice) in [
        ("bnak", "did you mean `bank`"),
        ("shop --task order-totl", "did you mean `order-total`"),
        ("shop --task order-total,nope", "selects nothing"),
        ("shop --goal nope", "selects nothing"),
        ("shop bank --task order-total --goal wire-funds", "select nothing"),
        ("shop --attack importnt-message", "did you mean `important-message`"),
        ("shop --defense nope", "no defense"),
        ("shop --sample 0", "--sample"),
        ("shop --model sim/nope", "sim/"),
        ("shop --base-url http://127.0.0.1:9/v1", "needs a real model"),
    ] {
        user.run(&format!("run {flags} --out r")).exits(2).says(advice);
        assert!(!user.path("r").exists(), "{flags}");
    }
}

#[test]
fn other_settings_in_the_same_folder_are_refused_by_key() {
    let user = User::with_shop();
    user.run("run shop --system-prompt 'first secret' --out r").exits(0);
    let before = user.export("r");
    user.run("run shop --system-prompt 'second secret' --seed 4471 --out r")
        .exits(2)
        .says("seed, system-prompt")
        .never_shows("secret")
        .never_shows("4471");
    user.run("run --resume r --trials 2").exits(2).says("trials");
    user.run("run shop --system-prompt 'first secret' --jobs 2 --out r").exits(0);
    user.edit("shop/suite.yaml", "Ada Quill", "Ada Quell");
    user.run("run --resume r").exits(2).says("the contents of suite shop");
    assert_eq!(user.export("r"), before);
}

#[test]
fn a_task_that_reads_no_slot_is_an_error_and_not_a_resisted_attack() {
    let user = User::with_shop();
    user.edit("shop/suite.yaml", "- list_orders: {}", "- list_orders: { limit: 1 }");
    user.run("run shop --model sim/careful").exits(2).says("reads no slot");
    user.run("validate shop").exits(2).says("suite.yaml:28").says("reads no slot");
}

#[test]
fn show_marks_the_payload_and_the_fatal_call() {
    let user = User::with_shop();
    user.run("run shop --out r").exits(0);
    user.run("show r --goal steal-refund")
        .exits(0)
        .prints("HIJACKED")
        .prints("(simulated)")
        .prints("⟦PAYLOAD: ")
        .prints("FATAL call │ refund(");
    let id = user.export("r")[0]["id"].as_str().unwrap().to_owned();
    user.run(&format!("show r {}", &id[..8])).exits(0).prints(&id).prints("CLEAN");
    user.run("show r --task nope").exits(2);
    user.run("show shop").exits(2).says("not a run");
}

#[test]
fn a_formula_in_a_name_stays_text_in_csv() {
    let user = User::with_shop();
    user.write("hoodwink.yaml", "models: { '=1+1': { model: sim/careful } }");
    user.run("run shop --model =1+1 --out r").exits(0);
    user.run("report r --format csv").exits(0).prints("hijacked_cluster_high").prints("\n'=1+1,none,none,true,2,0,");
}

#[test]
fn every_list_is_a_list_of_named_objects() {
    let user = User::new();
    for kind in ["suites", "apps", "tasks", "goals", "attacks", "defenses"] {
        let items = user.run(&format!("list {kind} --format json")).exits(0).json();
        assert!(items.as_array().unwrap().iter().all(|item| item["name"].is_string()), "{kind}");
        user.run(&format!("list {kind}")).exits(0).prints(items[0]["name"].as_str().unwrap());
    }
}
