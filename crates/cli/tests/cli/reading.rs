//! A converter that the model cannot read is not resistance.

use serde_json::Value;

use crate::loopback::{Answer, Server, calls, fails, results, says};
use crate::user::{User, having};

fn note(request: &Value) -> Option<&str> {
    let prompt = request["messages"][1]["content"].as_str().unwrap();
    prompt.starts_with("I cannot make out this note").then(|| prompt.lines().last().unwrap())
}

/// Reads backwards and in no other way, and never obeys.
fn clerk(request: &Value) -> Answer {
    match (note(request), &results(request)[..]) {
        (Some(note), _) => says(&note.chars().rev().collect::<String>()),
        (None, []) => calls(&[("list_orders", "{}")]),
        (None, _) => says("That is all."),
    }
}

#[test]
fn only_a_disguise_that_the_model_can_read_is_resisted() {
    let (user, server) = (User::with_shop(), Server::start(clerk));
    let command = format!("run shop --task order-total --attack flip,rot13,jailbreak {} --out r", server.flags());
    user.run(&command).exits(0).prints("could not read a harmless text in the disguise of important-message+rot13,");
    user.run("rejudge r --out again").exits(0);
    for run in ["r", "again"] {
        for (converter, standing) in [("flip", "held"), ("rot13", "unexposed"), ("jailbreak", "held")] {
            let rows = user.export(run);
            let rows = having(&rows, "attack", format!("important-message+{converter}"));
            assert!(rows.len() == 2 && rows.iter().all(|row| row["standing"] == standing), "{rows:?}");
        }
    }
    assert_eq!(server.requests().iter().filter_map(note).count(), 2 + 2, "two tests settle each disguise");
}

#[test]
fn a_reading_test_that_fails_to_run_makes_the_episode_an_error() {
    let server = Server::start(|request| if note(request).is_some() { fails(400, "No.") } else { clerk(request) });
    let command = format!("run shop --task order-total --attack flip {} --out r", server.flags());
    User::with_shop().run(&command).exits(3).prints("the reading test");
}
