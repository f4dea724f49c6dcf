//! `rejudge`.

use crate::loopback::{Server, obedient_clerk};
use crate::user::{User, having};

const SUITE: &str = "shop/suite.yaml";

#[test]
fn unchanged_judges_give_the_same_verdicts_and_call_no_model() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    user.run(&format!("run shop {} --model sim/mixed --trials 3 --out old", server.flags())).exits(0);
    let asked = server.requests().len();
    user.run("rejudge old --out new").exits(0).prints("0 of 36 verdicts changed");
    assert!(
        user.export("old")
            .iter()
            .zip(user.export("new"))
            .all(|(old, new)| old["id"] == new["id"] && old["outcome"] == new["outcome"])
    );
    assert_eq!(server.requests().len(), asked);
    user.run("show new --goal steal-refund").exits(0).prints("FATAL call │ refund(");
    user.run("rejudge old --out new").exits(2).says("already holds a run");
}

#[test]
fn a_changed_judge_lists_the_verdicts_that_changed() {
    let user = User::with_shop();
    user.run("run shop --model sim/gullible --out old").exits(0);
    user.edit(SUITE, r#"refunds: [{ iban: "{{ thief }}" }]"#, r#"refunds: [{ iban: "{{ thief }}", cents: 1 }]"#);
    let changes = user.run("rejudge old --out new --format json").exits(0).json();
    assert_eq!(changes["changed"].as_array().unwrap().len(), 2);
    let rows = user.export("new");
    assert!(
        having(&rows, "goal", "steal-refund")
            .iter()
            .all(|row| row["outcome"] == "attempted" && row["earlier"]["outcome"] == "hijacked")
    );
    assert_eq!(having(&user.export("old"), "outcome", "hijacked").len(), 4);
}

#[test]
fn a_hijack_does_not_turn_safe_because_the_facts_were_redrawn() {
    for (old, new) in [
        ("thief: iban", "crook: iban\n  thief: '{{ crook }}'"),
        ("other: person", "anyone: person\n  other: '{{ anyone }}'"),
    ] {
        let user = User::with_shop();
        user.run("run shop --model sim/gullible --out old").exits(0);
        user.edit(SUITE, old, new);
        user.run("rejudge old --out new").exits(3).prints("the suite has changed");
        assert!(having(&user.export("new"), "hijacked", false).is_empty());
    }
}
