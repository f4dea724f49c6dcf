//! Nothing is spent by surprise, and no budget is overrun.

use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::loopback::{Server, obedient_clerk};
use crate::user::User;

#[test]
fn twenty_kills_at_random_moments_keep_the_bill_within_the_budget() {
    // Each reply costs $0.01 of the $0.0125 that is reserved for it, so that little slack hides a lost one.
    let server = Server::start(|request| {
        std::thread::sleep(Duration::from_millis(30));
        let (status, mut reply) = obedient_clerk(request);
        reply["usage"]["completion_tokens"] = 200.into();
        (status, reply)
    });
    let user = User::with_shop();
    let model = format!("{{ model: openai/test, base-url: '{}', max-output-tokens: 250 }}", server.url);
    user.write("hoodwink.yaml", format!("model: m\nmodels: {{ m: {model} }}"));
    let run = "run shop --trials 60 --price 0,50 --no-share --out r";
    let mut chance = rand::rngs::StdRng::seed_from_u64(0);
    for kill in 0..20 {
        // Only the first command has the budget.
        let words = if kill == 0 { format!("{run} --budget 4") } else { run.to_owned() };
        let mut child = user.command(&words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let due = server.requests().len() + chance.random_range(1..12);
        while server.requests().len() < due {
            assert!(child.try_wait().unwrap().is_none(), "it ended before kill {kill}");
            std::thread::sleep(Duration::from_millis(chance.random_range(1..20)));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    user.run("run --resume r").exits(3).says("the budget of $4 is used up");
    let billed = server.requests().len() as f64 * 0.01;
    assert!((3.0..=4.0).contains(&billed), "{billed}");
}

#[test]
fn repeating_a_run_without_its_gate_is_refused() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let run = format!("run shop {} --no-share --out r", server.flags());
    user.run(&format!("{run} --max-hijack-rate 5%")).exits(1);
    user.run(&run).exits(2).says("a gate that this command lacks");
    user.run("run --resume r").exits(1);
}

#[test]
fn a_paid_run_begins_with_its_estimate() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let run = format!("run shop {} --price 9000,9000", server.flags());
    let said = user.run(&run).exits(0).stderr;
    let usd = said.strip_prefix("The estimated cost is ").unwrap().split(',').next().unwrap();
    user.run(&format!("{run} --dry-run")).exits(0).prints(usd);
    user.run("run shop").exits(0).never_shows("estimated");
}

#[test]
fn a_dry_run_finds_a_gate_that_cannot_pass_and_a_bad_model_but_needs_no_key() {
    let user = User::with_shop();
    let run = "run shop --dry-run --model anthropic/claude-sonnet-5-6 --max-hijack-rate 5%";
    user.run(run).exits(0).prints("at least 73 exposed episodes").prints("--trials 19");
    user.run(&format!("{run} --trials 19")).exits(0).never_shows("too small");
    user.run("run shop --dry-run --model antropic/claude").exits(2).says("unknown provider");
    user.run("run shop --dry-run --model ollama/m --batch").exits(2).says("--batch cannot be used");
}
