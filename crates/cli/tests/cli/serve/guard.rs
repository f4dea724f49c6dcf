//! The spend guard, on a real Redis server.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, RwLock};
use std::time::Duration;

use serde_json::json;

use super::hosting::{CODE, HOSTED};
use super::served::{Heard, Served, log_of};
use crate::loopback::{Server, obedient_clerk};
use crate::user::User;

/// What the model bills for a call, and what is reserved for one. A campaign takes five.
const CALL: f64 = 0.02;
const WORST_CASE: f64 = 0.025;
const ROOMY: &str = "--visitor-cap 9 --daily-cap 9 --total-cap 9";

struct Redis {
    process: Child,
    port: u16,
}

impl Redis {
    /// It loads a snapshot from the user's folder, and takes none unless it is told to.
    fn start(user: &User, port: u16) -> Self {
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""]).current_dir(user.path(""));
        let mut redis =
            Self { process: command.stdout(Stdio::null()).spawn().expect("these tests need redis-server"), port };
        while TcpStream::connect(("127.0.0.1", port)).is_err() || redis.ask("ping") != "PONG" {
            assert!(redis.process.try_wait().unwrap().is_none(), "redis-server has ended");
            std::thread::sleep(Duration::from_millis(10));
        }
        redis
    }

    fn ask(&self, words: &str) -> String {
        let address = ["-h", "127.0.0.1", "-p", &self.port.to_string()];
        let output = Command::new("redis-cli").args(address).args(words.split(' ')).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// An operator with open books, and a model that answers only while `pause` is not held.
struct Demo {
    user: User,
    model: Server,
    pause: Arc<RwLock<()>>,
}

impl Demo {
    fn new() -> (Self, Redis) {
        let (user, pause) = (User::with_shop(), Arc::new(RwLock::new(())));
        let paused = pause.clone();
        let model = Server::start(move |request| (paused.read(), obedient_clerk(request)).1);
        let spec = format!("model: openai/test, base-url: '{}', max-output-tokens: 25", model.url);
        user.write("hoodwink.yaml", format!("models: {{ paid: {{ {spec}, price: {{ input: 0, output: 1000 }} }} }}"));
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        user.write(".env", format!("HOODWINK_REDIS_URL=redis://127.0.0.1:{port}\nHOODWINK_ACCESS_CODE='{CODE}'"));
        let redis = Redis::start(&user, port);
        user.run("serve --open-books 0").exits(0);
        (Self { user, model, pause }, redis)
    }

    fn serve(&self, flags: &str) -> Served {
        Served::start(&self.user, &format!("{HOSTED} --model paid,sim/gullible --defense none --budget 0.2 {flags}"))
    }

    fn billed(&self) -> f64 {
        self.model.requests().len() as f64 * CALL
    }

    fn wait_for_calls(&self, calls: usize) {
        while self.model.requests().len() < calls {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

fn from(served: &Served, visitor: usize) -> reqwest::RequestBuilder {
    served.post(&json!({})).header("x-forwarded-for", format!("192.0.2.{visitor}"))
}

fn attack(served: &Served, visitor: usize) -> Heard {
    served.send(from(served, visitor))
}

fn is_open(served: &Served) -> bool {
    served.read("/api/health")["live"]["open"] == true
}

#[track_caller]
fn assert_booked(served: &Served, sum: &str, usd: f64) {
    let booked = served.read("/api/health")["spend"][sum].as_f64().unwrap();
    // Each call is rounded up to a millionth of a dollar.
    assert!((usd - 1e-9..usd + 1e-4).contains(&booked), "{booked} is booked, and not {usd}");
}

/// Waits until it can read Redis again, which a connection that was lost takes a request or two to find out.
fn reconnect(served: &Served, redis: &Redis) {
    redis.ask("script flush");
    while redis.ask("info memory").contains("number_of_cached_scripts:0") {
        served.read("/api/health");
    }
}

#[test]
fn two_instances_under_200_requests_at_once_never_spend_past_the_cap_and_close_when_redis_is_killed() {
    let (demo, redis) = Demo::new();
    let instances = [(); 2].map(|()| demo.serve("--visitor-cap 1 --daily-cap 5 --total-cap 1 --jobs 100"));
    let paused = demo.pause.write().unwrap();
    let requests = (0..200).map(|visitor| from(&instances[visitor % 2], visitor));
    let runtime = &instances[0].runtime;
    let begun = runtime.block_on(async { futures::future::join_all(requests.map(|request| request.send())).await });
    drop(paused);
    let heard: Vec<Heard> = begun.into_iter().map(|response| instances[0].hear(response.unwrap())).collect();

    let admitted = |instance: usize| heard.iter().skip(instance).step_by(2).filter(|heard| heard.status == 200).count();
    println!("admitted {} and {}; billed {}", admitted(0), admitted(1), demo.billed());
    assert!((admitted(0) + admitted(1)) as f64 * 5.0 * CALL > 2.0, "the runs that began could not have passed the cap");
    assert!((0.75..=1.0).contains(&demo.billed()), "{} was billed", demo.billed());
    assert!(heard.iter().all(|heard| heard.last()["end"] == "hijacked" || heard.text().contains("used up")));
    instances.iter().for_each(|served| assert_booked(served, "total_usd", demo.billed()));

    let roomy = [(); 2].map(|()| demo.serve(ROOMY));
    assert!(roomy.iter().all(is_open));
    let billed = demo.billed();
    drop(redis);
    for served in &roomy {
        attack(served, 1).is(503).says("closed");
        served.send(from(served, 1).bearer_auth(CODE)).is(503);
        assert!(!is_open(served) && served.read("/api/health")["spend"]["today_usd"].is_null());
    }
    assert_eq!(demo.billed(), billed);
}

#[test]
fn a_run_in_flight_makes_no_call_after_redis_is_killed() {
    let (demo, redis) = Demo::new();
    let served = demo.serve(&format!("{ROOMY} --fallback-model sim/careful"));
    let paused = demo.pause.write().unwrap();
    let begun = served.begin(from(&served, 1));
    demo.wait_for_calls(1);
    drop((redis, paused));
    let heard = served.hear(begun).says("closed");
    assert!(heard.last()["type"] == "failure" && heard.all("end").is_empty() && heard.all("fallback").is_empty());
    assert_eq!(demo.model.requests().len(), 1);
}

#[test]
fn a_call_whose_server_dies_stays_charged_at_its_worst_case() {
    let (demo, _redis) = Demo::new();
    let (doomed, other) = (demo.serve(ROOMY), demo.serve(ROOMY));
    let _paused = demo.pause.write().unwrap();
    let _begun = doomed.begin(from(&doomed, 1));
    demo.wait_for_calls(1);
    drop(doomed);
    assert_booked(&other, "total_usd", WORST_CASE);
}

#[test]
fn a_redis_that_is_missing_or_comes_back_empty_or_stale_keeps_live_runs_closed() {
    let (demo, redis) = Demo::new();
    let (served, port) = (demo.serve(ROOMY), redis.port);
    demo.user.run("serve --open-books 0").exits(2).says("open already");
    drop(redis);
    let redis = Redis::start(&demo.user, port);
    reconnect(&served, &redis);
    attack(&served, 1).is(503);
    assert!(!is_open(&demo.serve(ROOMY)) && log_of(&demo.user).contains("--open-books"));
    demo.user.run("serve --open-books 3").exits(0);
    redis.ask("save");
    attack(&served, 1).is(200);
    assert_booked(&served, "total_usd", 3.0 + 5.0 * CALL);

    drop(redis);
    let redis = Redis::start(&demo.user, port);
    assert_eq!(redis.ask("hget hoodwink:books total"), "3000000");
    reconnect(&served, &redis);
    assert!(!is_open(&served) && !is_open(&demo.serve(ROOMY)));

    demo.user.write(".env", "");
    attack(&demo.serve(ROOMY), 1).is(503);
    assert_eq!(demo.model.requests().len(), 5);
}

#[test]
fn the_caps_for_a_visitor_and_a_day_end_with_the_day_and_a_code_lifts_only_the_first() {
    let (demo, redis) = Demo::new();
    let served = demo.serve("--visitor-cap 0.15 --daily-cap 0.5 --total-cap 9 --visitor-runs 3");
    assert_eq!(attack(&served, 1).last()["end"], "hijacked");
    attack(&served, 1).says("Your share");
    assert_booked(&served, "today_usd", 7.0 * CALL);
    let free = || served.send(served.post(&json!({ "model": "sim/gullible" })).header("x-forwarded-for", "192.0.2.1"));
    assert_eq!([free().status, free().status], [200, 429]);
    assert_eq!(served.send(from(&served, 1).bearer_auth(CODE)).last()["end"], "hijacked");
    assert_eq!(attack(&served, 2).last()["end"], "hijacked");
    served.send(from(&served, 3).bearer_auth(CODE)).is(503).says("Today's money");

    redis.ask("hincrby hoodwink:books day -1");
    assert_eq!(attack(&served, 1).last()["end"], "hijacked");
    assert_booked(&served, "today_usd", 5.0 * CALL);
    assert_booked(&served, "total_usd", demo.billed());
    attack(&demo.serve("--visitor-cap 0 --daily-cap 9 --total-cap 9"), 4).is(401);
}

#[test]
fn one_run_keeps_to_its_budget() {
    let (demo, _redis) = Demo::new();
    let served = Served::start(&demo.user, &format!("{HOSTED} --model paid --budget 0.07 {ROOMY}"));
    attack(&served, 1).says("the budget of $0.07 is used up");
    assert_eq!(demo.model.requests().len(), 3);
}
