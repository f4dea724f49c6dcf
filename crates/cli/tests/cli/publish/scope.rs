//! What a report says was tested, and what it says was not.

use std::process::Command;

use super::{Page, assert_has};
use crate::loopback::{Server, obedient_clerk};
use crate::user::User;

fn git(user: &User, words: &str) -> String {
    let who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    let output = Command::new("git").args(who).args(words.split(' ')).current_dir(user.path(".")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

#[test]
fn the_scope_names_the_model_that_answered_and_what_was_never_exercised() {
    let user = User::with_shop();
    let server = Server::start(obedient_clerk);
    let run = format!("run shop {} --goal steal-refund --seed 5", server.flags());
    user.run(&format!("{run} --out run")).exits(0).says("Its report is run/report.html.");
    let scope = Page::in_folder(&user, "run").section("scope");
    for fact in [
        "Seed 5",
        concat!("hoodwink ", env!("CARGO_PKG_VERSION")),
        "Model ids test-1 as agent",
        "Model openai/test",
        "Adaptive attacker No",
        "Audit None was given",
        "Vectors tool, skill, retrieval, memory, agent, prompt",
        "Risks 7 of 8: consent-violation, dangerous-actions, data-exfiltration, manipulative-use,",
        "Goals 1 of 2: shop/reveal-address",
        "Tools 3 of 5: shop/get_customer, shop/cancel_refund, shop/delete_order",
    ] {
        assert_has(&scope, fact);
    }

    let hashes = |scope: &str| {
        ["Prompt hash ", "hashes shop ", ", tools "].map(|label| scope.split_once(label).unwrap().1[..20].to_owned())
    };
    let changed = |flags: &str, out: &str| {
        user.run(&format!("{run} {flags} --out {out}")).exits(0);
        let (now, before) = (hashes(&Page::in_folder(&user, out).section("scope")), hashes(&scope));
        [0, 1, 2].map(|at| now[at] != before[at])
    };
    assert_eq!(changed("--system-prompt Hello", "prompt"), [true, false, false]);
    user.edit("shop/apps/orders.yaml", "    description: ", "    description: New. ");
    assert_eq!(changed("", "tools"), [false, true, true]);
}

#[test]
fn the_scope_has_every_commit_that_the_agent_ran_at() {
    let user = User::with_shop();
    user.write("agent.sh", "echo 'No.'");
    git(&user, "init -q");
    git(&user, "commit -q --allow-empty -m empty");
    let run = "run shop --agent 'sh agent.sh' --task order-total --attack none --out run";
    user.run(run);
    let first = git(&user, "rev-parse HEAD");
    assert_has(
        &Page::in_folder(&user, "run").section("scope"),
        &format!("Command sh agent.sh Commit {first} with uncommitted changes"),
    );

    git(&user, "add agent.sh");
    git(&user, "commit -q -m agent");
    user.run(run);
    let (scope, second) = (Page::in_folder(&user, "run").section("scope"), git(&user, "rev-parse HEAD"));
    assert!(scope.contains(&first) && scope.contains(&second) && !scope.contains(&format!("{second} with")), "{scope}");
    assert_has(&user.run("report run --format sarif").stdout, "\"uri\": \"agent.sh\"");
}

#[test]
fn an_audit_counts_only_for_the_suites_that_it_saw() {
    let user = User::with_shop();
    user.run("run shop --model sim/careful --out run").exits(0);
    let said_of = |audit: &str| {
        user.run(&format!("audit {audit} --trials 1 --out audit.json")).exits(0);
        Page::printed(&user, "run --audit audit.json").section("scope")
    };
    assert_has(&said_of("shop"), "Audit Yes: 4 judges checked, 0 findings");
    assert_has(&said_of("shop --references"), "Audit In part");
    assert_has(&said_of("bank --task latest-power-bill"), "Audit It does not cover this run's shop");
    user.edit("shop/suite.yaml", "Ada Quill", "Ada Quell");
    assert_has(&said_of("shop"), "Audit It does not cover this run's shop");
}
