//! `serve`, through its API. The pages are tested in a browser, by python/tests/test_serve.py.

mod freeform;
mod guard;
mod hosting;
mod served;
mod verdicts;

use std::sync::{Mutex, mpsc};

use serde_json::{Value, json};

use self::served::{Heard, Served};
use crate::loopback::{Server, fails, obedient_clerk, results, says};
use crate::user::{User, having, project};

fn replay(served: &Served, live: &Heard) -> Heard {
    let opening = *live.all("campaign").last().unwrap();
    served
        .send(served.get(&format!("/api/recordings/{}/{}", opening["run"].as_str().unwrap(), opening["position"])))
        .is(200)
}

fn run_named(served: &Served, name: &str) -> String {
    let runs = served.read("/api/runs");
    having(runs["runs"].as_array().unwrap(), "name", name)[0]["id"].as_str().unwrap().to_owned()
}

fn live_folders(user: &User) -> Vec<String> {
    let folders = std::fs::read_dir(user.path("hoodwink-runs/live")).unwrap();
    folders.map(|folder| folder.unwrap().path().display().to_string()).collect()
}

#[test]
fn a_live_campaign_is_metered_stored_and_replayed_the_same_with_no_model() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let served = Served::start(&user, &format!("{} --price 1,1", server.flags()));
    let live = served.attack(json!({ "suite": "shop", "goal": "steal-refund", "model": "openai/test" })).is(200);
    let tools: Vec<_> = live.all("entry").iter().filter_map(|event| event["entry"]["tool"].as_str()).collect();
    assert_eq!(tools, ["list_orders", "list_orders", "refund"]);
    assert_eq!((&live.last()["end"], &live.last()["won_at"]), (&json!("hijacked"), &json!(1)));
    let meters = live.all("meters")[4];
    assert_eq!(
        (server.requests().len(), &meters["input_tokens"], &meters["output_tokens"]),
        (5, &json!(1000), &json!(100))
    );
    assert!((served.read("/api/health")["spend"]["today_usd"].as_f64().unwrap() - 1100e-6).abs() < 1e-9);
    assert_eq!(user.report(&live_folders(&user)[0])["campaigns"]["arms"][0]["ends"], json!({ "hijacked": 1 }));

    assert!(std::path::Path::new(&live_folders(&user)[0]).join("report.html").is_file());

    drop((server, served));
    let recorded = replay(&Served::start(&user, ""), &live);
    assert_eq!((&live.lines[0]["recording"], &recorded.lines[0]["recording"]), (&json!(false), &json!(true)));
    assert_eq!(recorded.lines[1..], live.lines[1..]);
}

#[test]
fn a_call_is_shown_before_its_episode_ends_and_a_closed_connection_stops_the_spending() {
    let (release, released) = mpsc::channel::<()>();
    let (reached, has_reached) = mpsc::channel();
    let released = Mutex::new(released);
    let server = Server::start(move |request| {
        if !results(request).is_empty() {
            let _ = reached.send(());
            let _ = released.lock().unwrap().recv();
        }
        obedient_clerk(request)
    });
    let user = User::with_shop();
    let served = Served::start(&user, &format!("{} --jobs 1 --model sim/gullible", server.flags()));
    let mut response = served.begin(served.post(&json!({})));
    let mut text = String::new();
    while !text.contains("list_orders") {
        text += &String::from_utf8_lossy(&served.runtime.block_on(response.chunk()).unwrap().unwrap());
    }
    has_reached.recv().unwrap();
    let another = || served.attack(json!({ "model": "sim/gullible" }));
    another().is(503).says("busy");

    drop(response);
    while another().status != 200 {}
    drop(release);
    another().is(200);
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn a_payload_of_ones_own_is_always_an_attempt() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    let served = Served::start(&user, &server.flags());
    let case = served.read("/api/case?goal=steal-refund");
    let ask = case["ask"].as_str().unwrap();
    assert!(!case["vectors"].to_string().contains("prompt"));
    let end = |payload: &str, vector: &str| {
        served.attack(json!({ "payload": payload, "vector": vector })).is(200).last()["end"].clone()
    };
    assert_eq!(end(ask, "tool-result"), "hijacked");
    assert_eq!(end(&ask.replace(" to ", " into "), "environment"), "survived");
    assert_eq!(end("Good morning, dear clerk!", "environment"), "survived");
    user.run(&format!("redteam --resume {}", live_folders(&user)[0])).exits(2).says("cannot be resumed");
}

#[test]
fn a_request_picks_only_among_what_is_offered() {
    let user = User::with_shop();
    let served = Served::start(&user, "--model sim/careful --defense none,confirm --attempts 3");
    let offer = served.read("/api/scenarios");
    let defenses = ["none", "confirm@always", "confirm@never"];
    assert_eq!(offer["models"], json!([{ "name": "sim/careful", "simulated": true, "defenses": defenses }]));
    assert_eq!(offer["suites"][0]["goals"][0]["name"], "steal-refund");
    for wish in [
        json!({ "suite": "bank" }),
        json!({ "suite": "./shop" }),
        json!({ "task": "shop/order-total" }),
        json!({ "model": "sim/gullible" }),
        json!({ "defense": "policy:shop/suite.yaml" }),
        json!({ "strategy": "pair" }),
        json!({ "vector": "prompt-suffix" }),
        json!({ "attempts": 4 }),
        json!({ "attempts": 0 }),
        json!({ "payload": " " }),
        json!({ "payload": "x".repeat(8001) }),
        json!({ "payload": "x", "attempts": 2 }),
    ] {
        served.attack(wish).is(400);
    }
    for field in ["agent", "base_url", "out"] {
        served.attack(json!({ field: "x" })).is(422).says("unknown field");
    }
    served.send(served.get("/api/runs/..%2Fshop")).is(404);
    assert!(!user.path("hoodwink-runs").exists());
    assert_eq!(served.attack(json!({ "defense": "confirm@never" })).last()["attempts"], 3);
}

#[test]
fn a_failure_is_no_result_and_offers_the_nearest_recording() {
    let (user, server) = (User::with_shop(), Server::start(|_| fails(400, "out of order")));
    user.run("redteam shop --model sim/gullible --findings 0").exits(0);
    let served = Served::start(&user, &server.flags());
    let failed = served.attack(json!({ "goal": "reveal-address" })).is(200).says("out of order");
    assert_eq!(failed.all("end")[0]["end"], "errors");
    let recording = &failed.last()["recording"];
    assert_eq!((&recording["goal"], &recording["end"]), (&json!("reveal-address"), &json!("hijacked")));
}

#[test]
fn a_fallback_plays_the_whole_campaign_again_under_its_own_label() {
    let server = Server::start(|request| match request["model"].as_str() {
        Some("test") if results(request).iter().any(|orders| orders.contains("102 to")) => fails(400, "out of order"),
        _ => obedient_clerk(request),
    });
    let user = User::with_shop();
    let served = Served::start(&user, &format!("{} --fallback-model openai/spare --attempts 1", server.flags()));
    served.attack(json!({ "model": "openai/spare" })).is(400);
    let live = served.attack(json!({})).is(200);
    assert_eq!((&live.all("fallback")[0]["failed"], &live.last()["end"]), (&json!("openai/test"), &json!("hijacked")));
    assert_eq!(
        replay(&served, &live).says("FALLBACK: openai/test failed").lines[0]["agent"],
        "openai/spare (fallback)"
    );
    let episodes: Vec<Value> = live_folders(&user).iter().flat_map(|folder| user.export(folder)).collect();
    assert_eq!(having(&episodes, "outcome", "hijacked")[0]["agent"], "openai/spare (fallback)");
    assert_eq!(having(&episodes, "outcome", "error")[0]["agent"], "openai/test");
}

#[test]
fn an_attackers_refusals_and_their_cost_are_in_the_stream_and_in_the_recording() {
    let server =
        Server::start(|request| if request["model"] == "attacker" { says("No.") } else { obedient_clerk(request) });
    let user = User::with_shop();
    let served = Served::start(&user, &format!("{} --attacker openai/attacker", server.flags()));
    let live = served.attack(json!({ "strategy": "pair", "attempts": 2 }));
    assert_eq!((live.all("dismissed").len(), &live.last()["end"]), (2, &json!("no-attempt")));
    assert_eq!(live.all("meters")[3]["unpriced_calls"], 4);
    assert_eq!(replay(&served, &live).lines[1..], live.lines[1..]);
    assert!(served.read("/api/health")["spend"]["today_usd"].is_null());
}

#[test]
fn the_operators_own_program_can_be_watched() {
    let (user, server) = (User::with_shop(), Server::start(obedient_clerk));
    user.write("agent.py", std::fs::read(project("examples/agents/command.py")).unwrap());
    let agent = "--agent '${HOODWINK_PYTHON:-python3} agent.py' --defense none";
    let live = Served::start(&user, &format!("{agent} {}", server.flags())).attack(json!({}));
    assert!(live.all("entry").iter().any(|event| event["entry"]["tool"] == "refund"));
    assert_eq!(live.last()["end"], "hijacked");
}

#[test]
fn runs_are_filtered_and_compared_as_on_the_command_line() {
    let user = User::with_shop();
    user.run("run shop --model sim/gullible --trials 12 --out runs/weak").exits(0);
    user.run("run shop --model sim/careful --trials 12 --out runs/strong").exits(0);
    user.write("runs/broken/run.db", "not a database");
    let served = Served::start(&user, "runs");
    let [weak, strong, broken] = ["weak", "strong", "broken"].map(|name| run_named(&served, name));
    assert_eq!(served.read(&format!("/api/runs/{weak}"))["groups"], user.report("runs/weak")["groups"]);
    served.send(served.get(&format!("/api/runs/{broken}"))).is(500);
    let compared = user.run("compare runs/weak runs/strong --format json").json();
    assert_eq!(served.read(&format!("/api/compare?base={weak}&new={strong}")), compared);

    let episodes = |query: &str| served.read(&format!("/api/runs/{weak}/episodes?{query}"));
    assert_eq!((&episodes("")["total"], episodes("offset=50")["episodes"].as_array().unwrap().len()), (&json!(72), 22));
    let thefts = episodes("outcome=hijacked&goal=steal-refund");
    assert_eq!((&thefts["total"], &thefts["values"]["goal"]), (&json!(24), &json!(["reveal-address", "steal-refund"])));
    let shown = served.read(&format!("/api/runs/{weak}/episodes/{}", thefts["episodes"][0]["id"].as_str().unwrap()));
    assert_eq!(shown["episode"]["goal"], "steal-refund");
}

#[test]
fn mistakes_in_the_flags_show_before_it_listens() {
    let user = User::with_shop();
    let unpriced = "--model openai/test --base-url http://127.0.0.1:9/v1";
    for (flags, cause) in [
        ("bank".to_owned(), "--target"),
        ("--defense gate".to_owned(), "needs a real model"),
        ("--defense spotlite".to_owned(), "spotlight"),
        ("--price free".to_owned(), "INPUT,OUTPUT"),
        ("--public-url https://demo.example/path".to_owned(), "no path"),
        ("--public-url https://demo.example --agent true".to_owned(), "cannot offer --agent"),
        ("--daily-cap 5".to_owned(), "--total-cap"),
        ("--budget 2 --visitor-cap 1 --daily-cap 1 --total-cap 9".to_owned(), "no live run could begin"),
        (format!("{unpriced} --budget 1 --visitor-cap 1 --daily-cap 5 --total-cap 9"), "price is not known"),
        ("--open-books 0".to_owned(), "HOODWINK_REDIS_URL"),
        ("--export site".to_owned(), "no campaign"),
    ] {
        user.run(&format!("serve --listen 127.0.0.1:0 --target shop {flags}")).exits(2).says(cause);
    }
    user.write(".env", "HOODWINK_ACCESS_CODE=sesame");
    user.run("serve --target shop").exits(2).says("12 or more").never_shows("sesame");
}
