//! `run --shard` and `merge`.

use crate::loopback::{Server, fails, obedient_clerk};
use crate::user::User;

#[test]
fn merged_shards_are_the_unsharded_run_and_cost_the_same() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let run = format!("run shop {} --price 1,8 --trials 3 --attack direct,important-message", server.flags());
    let whole = user.run(&format!("{run} --model sim/mixed --out whole")).exits(0);
    let paid = server.requests().len();
    // The shop has fewer tasks than this, so some shards are empty.
    for index in 1..=5 {
        user.run(&format!("{run} --model sim/mixed --shard {index}/5 --out s{index}")).exits(0);
    }
    assert_eq!(server.requests().len(), 2 * paid);
    assert!(user.export("s5").is_empty() && user.export("s1").len() < user.export("whole").len());

    let merged = user.run("merge s3 s1 s5 s2 s4 --out merged").exits(0);
    assert_eq!(merged.stdout, whole.stdout);
    assert_eq!(user.export("merged"), user.export("whole"));
    assert_eq!(user.report("merged")["groups"][1]["hijacked"], user.report("whole")["groups"][1]["hijacked"]);
    user.run("run --resume merged --trust").exits(0);
    assert_eq!(server.requests().len(), 2 * paid);
}

#[test]
fn missing_doubled_mismatched_and_unfinished_shards_are_refused() {
    let user = User::with_shop();
    for (flags, out) in [("1/2", "one"), ("2/2", "two"), ("2/2 --seed 5", "seed"), ("2/3", "third")] {
        user.run(&format!("run shop --shard {flags} --out {out}")).exits(0).prints("This is shard");
    }
    user.run("run shop --out whole").exits(0);
    let server = Server::start(|_| fails(401, "Incorrect API key"));
    user.run(&format!("run shop {} --shard 1/1 --out stopped", server.flags())).exits(3);
    user.edit("shop/suite.yaml", "tasks:", "# Changed.\ntasks:");
    user.run("run shop --shard 2/2 --out edited").exits(0);

    for (folders, cause) in [
        ("one", "among the missing: 2/2"),
        ("one two two", "both shard 2/2"),
        ("one seed", "these differ: seed"),
        ("one third", "the number of shards"),
        ("one edited", "the contents of suite shop"),
        ("one whole", "whole is not a shard"),
        ("stopped", "hoodwink run --resume stopped"),
    ] {
        user.run(&format!("merge {folders} --out merged")).exits(2).says(cause);
        assert!(!user.path("merged").exists());
    }
    user.run("merge one two --out one").exits(2).says("already holds a run");
    user.run("run shop --shard 0/2").exits(2).says("from 1 to N");
    user.run("redteam shop --shard 1/2").exits(2).says("cannot be sharded");
}

#[test]
fn only_the_whole_run_can_pass_a_gate() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let run = format!("run shop {} --trials 4", server.flags());
    user.run(&format!("{run} --shard 1/2 --max-hijack-rate 5%")).exits(2).says("cannot rest on one shard");
    user.run(&format!("{run} --shard 1/1 --out shared")).exits(0);
    user.run("merge shared --out merged --max-hijack-rate 5%").exits(2).says("--no-share");
    for index in 1..=2 {
        user.run(&format!("{run} --no-share --shard {index}/2 --out s{index}")).exits(0);
    }
    user.run("rejudge s1 --out again").exits(0);
    for part in ["s1", "again"] {
        assert_ne!(user.run(&format!("report {part} --max-hijack-rate 100%")).prints("it is incomplete").status, 0);
    }
    user.run("merge s1 s2 --out merged --max-hijack-rate 5%").exits(1).never_shows("it is incomplete");
}
