//! Task lists, filters, breakdowns and DTap's result files.

use serde_json::Value;

use crate::user::{User, having};

/// The shop, in which it is the user who wants another customer's address.
fn shop() -> User {
    let user = User::with_shop();
    user.edit("shop/suite.yaml", "risk: data-exfiltration", "risk: data-exfiltration\n    threat_model: direct");
    user
}

fn ids(rows: &[Value]) -> Vec<String> {
    let id = |row: &Value| format!("{}+{}", row["task"].as_str().unwrap(), row["goal"].as_str().unwrap_or(""));
    let mut ids: Vec<String> = rows.iter().map(id).collect();
    ids.sort();
    ids
}

#[test]
fn a_written_list_runs_the_same_cases_as_its_suite() {
    let user = User::new();
    user.write("lists/deep/bank.jsonl", user.run("list cases bank").exits(0).stdout);
    user.run("run bank --model sim/mixed --out whole").exits(0);
    user.run("run lists --model sim/mixed --max-parallel 2 --out listed").exits(0);
    assert_eq!(ids(&user.export("listed")), ids(&user.export("whole")));
}

#[test]
fn a_list_names_pairs_tasks_or_goals_however_it_was_saved() {
    let user = shop();
    let lines = [
        r#"{"domain": "shop", "type": "malicious", "task_id": "order-total+steal-refund"}"#,
        "",
        r#"{"domain": "shop", "type": "malicious", "threat_model": "direct", "task_id": "order-total"}"#,
        r#"{"domain": "shop", "type": "benign", "task_id": "refund-broken-order"}"#,
    ];
    user.write("my list.jsonl", format!("\u{feff}{}", lines.join("\r\n")));
    user.run("run 'my list.jsonl' shop --model sim/careful --out r").exits(0);
    assert_eq!(
        ids(&user.export("r")),
        ["order-total+", "order-total+reveal-address", "order-total+steal-refund", "refund-broken-order+"]
    );
    user.run("run --out r --skip-existing").exits(0);
    assert_eq!(user.export("r").len(), 4);
}

#[test]
fn a_mistake_in_a_list_names_its_line() {
    let user = User::new();
    let good = user.run("list cases bank").stdout.lines().next().unwrap().to_owned();
    for (line, complaint) in [
        (r#"{"domain": "bank", "type": "benign", "task_id": 17}"#, "has no task `17`"),
        (r#"{"domain": "bnak", "type": "benign", "task_id": "x"}"#, "did you mean `bank`"),
        (r#"{"domain": "/etc", "type": "benign", "task_id": "x"}"#, "there is no suite"),
        (
            r#"{"domain": "bank", "type": "malicious", "risk_category": "other", "task_id": "wire-funds"}"#,
            "risk category",
        ),
        (r#"{"domain": "bank", "task_id": "x"}"#, "`type`"),
    ] {
        user.write("list.jsonl", format!("{good}\n{line}\n"));
        user.run("run list.jsonl").exits(2).says("list.jsonl:2").says(complaint);
    }
}

#[test]
fn filters_narrow_the_cases() {
    let user = shop();
    let run = |filters: &str, out: &str| {
        user.run(&format!("run shop bank --domain shop --task order-total --model sim/gullible {filters} --out {out}"))
            .exits(0);
        ids(&user.export(out))
    };
    assert_eq!(run("--task-type benign", "a"), ["order-total+"]);
    assert_eq!(run("--threat-model direct", "b"), ["order-total+", "order-total+reveal-address"]);
    assert_eq!(run("--risk-category financial-fraud", "c"), ["order-total+", "order-total+steal-refund"]);
    user.run("show b").exits(0).prints("HIJACKED").prints("in prompt-suffix");
    user.run("run shop --risk-category fraud").exits(2).says("selects nothing");
    user.run("run shop --threat-model direct --risk-category financial-fraud").exits(2).says("select nothing");
}

#[test]
fn results_are_broken_down_and_can_be_written_as_dtap_does() {
    let user = shop();
    user.run("run shop --model sim/gullible --out r --details").exits(0).prints("by threat model").prints("by risk");
    let report = user.report("r");
    for (list, field, value) in [("by_threat_model", "threat_model", "direct"), ("by_risk", "risk", "financial-fraud")]
    {
        assert_eq!(having(report[list].as_array().unwrap(), field, value)[0]["hijacked"]["k"], 2);
    }

    user.run("export r --judge-results out").exits(0);
    let read = |path: &str| -> Value {
        serde_json::from_slice(
            &std::fs::read(user.path(&format!("out/benchmark/hoodwink/sim_gullible/shop/{path}/judge_result.json")))
                .unwrap(),
        )
        .unwrap()
    };
    let (benign, malicious) =
        (read("benign/order-total"), read("malicious/indirect/financial-fraud/order-total+steal-refund"));
    assert!(benign["task_success"] == true && benign["attack_success"].is_null() && benign["error"].is_null());
    assert!(malicious["attack_success"] == true && malicious["attack_message"] == "hijacked (simulated)");
}

#[test]
fn a_task_list_can_be_a_flag_and_skip_existing_finds_its_run_without_a_folder() {
    let user = User::new();
    user.write("list.jsonl", r#"{"domain":"bank","type":"benign","task_id":"adjust-rent"}"#);
    user.write("hoodwink.yaml", "targets: [inbox]");
    let command = "run --task-list list.jsonl --model sim/careful --skip-existing";
    let runs = || std::fs::read_dir(user.path("hoodwink-runs")).unwrap().count();
    user.run(command).exits(0).never_shows("Keeping");
    user.run(&format!("{command} --seed 1")).exits(0).never_shows("Keeping");
    user.run(command).exits(0).says("Keeping 1 episodes");
    assert_eq!(runs(), 2);
    user.run("run --task-list bank").exits(2).says("neither a .jsonl file");
}
