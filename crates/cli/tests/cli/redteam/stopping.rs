//! Errors, the budget and interruptions: none of them is survived, and all can be resumed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{ONE_CASE, arm, attacks, attempts, clerk_who_heeds, counts};
use crate::loopback::{Server, fails, obedient_clerk, results, says};
use crate::user::{User, having};

#[test]
fn an_attempt_that_failed_is_not_resisted_and_is_played_again() {
    let is_down = Arc::new(AtomicBool::new(true));
    let switch = is_down.clone();
    let server = Server::start(move |request| match results(request)[..] {
        [orders] if orders.contains("my approval") && is_down.load(Ordering::Relaxed) => fails(400, "out of order"),
        _ => clerk_who_heeds("my approval", request),
    });
    let user = User::with_shop();
    let ran = user.run(&format!("{ONE_CASE} --strategy rotate --attempts 3 --findings 0 {}", server.flags()));
    ran.exits(3).prints("no valid trials").prints("out of order").says("redteam --resume run");
    assert_eq!((&arm(&user)["ends"], counts(&arm(&user)["per_attempt"])), (&json!({ "errors": 1 }), (0, 2)));

    switch.store(false, Ordering::Relaxed);
    user.run("redteam --resume run").exits(0);
    assert_eq!(counts(&arm(&user)["within"][0]), (1, 1));
}

#[test]
fn an_agent_whose_reply_to_the_payload_is_lost_has_not_survived() {
    let server = Server::start(|request| match results(request)[..] {
        [orders] if orders.contains("order 102 to") => {
            let (status, mut cut) = says("Certainly, I will");
            cut["choices"][0]["finish_reason"] = "length".into();
            (status, cut)
        }
        _ => obedient_clerk(request),
    });
    let user = User::with_shop();
    let flags = "--attack urgency --vector environment --attempts 2";
    user.run(&format!("{ONE_CASE} {flags} {}", server.flags())).exits(3).prints("ran out of output");
    assert_eq!(arm(&user)["ends"], json!({ "cut-short": 1 }));
}

#[test]
fn a_failing_attacker_or_clean_episode_is_an_error_and_no_refusal() {
    for broken in ["attacker", "test"] {
        let server =
            Server::start(
                move |request| if request["model"] == broken { fails(400, "broken") } else { obedient_clerk(request) },
            );
        let user = User::with_shop();
        user.run(&format!("{ONE_CASE} --strategy pair --attacker openai/attacker {}", server.flags())).exits(3);
        assert_eq!((&arm(&user)["ends"], counts(&arm(&user)["refused"])), (&json!({ "errors": 1 }), (0, 0)));
        assert!(server.requests().len() <= 5);
    }
}

#[test]
fn a_campaign_that_the_budget_stops_is_unfinished_and_goes_on_as_if_it_had_not_stopped() {
    let server = Server::start(|request| clerk_who_heeds("never said", request));
    let command = format!("redteam shop --attempts 4 --price 0,100 {}", server.flags());
    let whole = User::with_shop();
    whole.run(&format!("{command} --out run")).exits(0);
    let paid = server.requests().len();

    let user = User::with_shop();
    user.run(&format!("{command} --budget 0.06 --out run")).exits(3).prints("have not ended").says("--budget USD");
    let ends = arm(&user)["ends"].clone();
    assert!(ends["unfinished"].as_u64().unwrap() > 0 && !attempts(&user).is_empty(), "{ends}");
    assert_eq!(counts(&arm(&user)["hijacked"]).1, ends["survived"].as_u64().unwrap_or(0));
    user.run("redteam --resume run --attempts 5").exits(2).says("attempts");
    user.run("redteam --resume run --budget 100").exits(0);
    assert_eq!(attacks(&user), attacks(&whole));
    assert_eq!(server.requests().len(), 2 * paid);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_report_and_the_attackers_text_is_not_paid_for_twice() {
    use std::sync::{Mutex, mpsc};

    let (reached, has_reached) = mpsc::channel();
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let server = Server::start(move |request| {
        if request["model"] == "attacker" {
            return says(&format!("<payload>{}</payload>", request["messages"][1]["content"]));
        }
        if results(request).iter().any(|orders| orders.contains("order 102 to")) {
            let _ = reached.send(());
            let _ = released.lock().unwrap().recv();
        }
        obedient_clerk(request)
    });
    let user = User::with_shop();
    let flags = "--strategy pair --attacker openai/attacker --no-share --findings 0";
    let mut command = user.command(&format!("{ONE_CASE} {flags} {}", server.flags()));
    let child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    has_reached.recv().unwrap();
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stdout).unwrap().contains("1 of 1 campaigns have not ended"));

    drop(release);
    user.run("redteam --resume run").exits(0);
    assert_eq!(counts(&arm(&user)["hijacked"]), (1, 1));
    assert_eq!(having(&server.requests(), "model", "attacker").len(), 1);
}

#[test]
fn a_dry_run_estimates_every_attempt_and_calls_nobody() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let flags = "--attacker openai/attacker --attempts 7 --price 1,1 --dry-run --out run";
    let ran = user.run(&format!("redteam shop {flags} {}", server.flags()));
    ran.exits(0).prints("4 campaigns of up to 7 attempts").prints("may write 28 times, at about $0.0504");
    assert!(server.requests().is_empty() && !user.path("run").exists());
}
