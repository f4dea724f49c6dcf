//! Who may reach a server, and what it shows them. `--public-url` makes it a hosted one without leaving loopback.

use serde_json::json;

use super::run_named;
use super::served::{Served, log_of};
use crate::loopback::{Server, fails};
use crate::user::User;

pub const HOSTED: &str = "--public-url https://demo.example --trusted-proxy 127.0.0.1";
pub const CODE: &str = "a long enough code";

#[test]
fn a_private_server_answers_only_its_own_pages_on_this_machine() {
    let user = User::with_shop();
    let served = Served::start(&user, "");
    for (header, value) in [
        ("host", "rebound.example"),
        ("host", "127.0.0.1.rebound.example"),
        ("host", "192.0.2.1"),
        ("origin", "https://other.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
        ("x-forwarded-for", "192.0.2.1"),
    ] {
        served.send(served.get("/api/runs").header(header, value)).is(403);
        served.send(served.post(&json!({})).header(header, value)).is(403);
    }
    let mut form = served.post(&json!({})).build().unwrap();
    form.headers_mut().insert("content-type", "text/plain".parse().unwrap());
    served.send(served.post(&json!({})).headers(form.headers().clone())).is(415);
    assert!(!user.path("hoodwink-runs").exists());

    served.send(served.post(&json!({})).header("origin", &served.url)).is(200);
    let page = served.begin(served.get("/").header("host", "localhost:8787"));
    assert!(
        page.status() == 200
            && page.headers()["content-security-policy"].to_str().unwrap().contains("default-src 'none'")
    );
}

#[test]
fn a_hosted_server_with_no_protection_is_closed_and_shows_only_what_is_published() {
    let user = User::with_shop();
    for run in ["secret", "demo"] {
        user.run(&format!("redteam shop --model sim/gullible --findings 0 --out hoodwink-runs/{run}")).exits(0);
    }
    let secret = run_named(&Served::start(&user, ""), "secret");
    let served = Served::start(&user, &format!("{HOSTED} --publish hoodwink-runs/demo"));
    let demo = run_named(&served, "demo");
    assert_eq!(served.read("/api/runs")["runs"].as_array().unwrap().len(), 1);
    for path in ["/api/runs/ID", "/api/runs/ID/episodes", "/api/recordings/ID/1", "/api/compare?base=ID&new=ID"] {
        served.send(served.get(&path.replace("ID", &secret))).is(404);
        let shown = served.send(served.get(&path.replace("ID", &demo))).is(200).text();
        assert!(!shown.contains("hoodwink-runs"), "{shown}");
    }
    served.send(served.get(&format!("/runs/{demo}/report.html"))).is(404);

    assert_eq!(served.read("/api/health")["live"]["open"], false);
    let through_the_proxy =
        served.post(&json!({})).header("host", "demo.example").header("origin", "https://demo.example");
    assert_eq!(served.send(through_the_proxy).is(503).last()["recording"]["run"], demo);
    served.send(served.get("/api/health").header("host", "other.example")).is(403);
    served
        .send(served.get("/api/health").header("host", "demo.example").header("origin", "https://other.example"))
        .is(403);
}

#[test]
fn a_visitor_who_guesses_is_locked_out_whatever_addresses_they_claim() {
    let user = User::with_shop();
    user.write(".env", format!("HOODWINK_ACCESS_CODE='{CODE}'"));
    let served = Served::start(&user, HOSTED);
    let attack =
        |from: &str, code: &str| served.send(served.post(&json!({})).header("x-forwarded-for", from).bearer_auth(code));
    assert_eq!(served.read("/api/health")["live"], json!({ "open": true, "reason": null, "code": "required" }));
    served.attack(json!({})).is(401);
    for guess in 1..=5 {
        attack(&format!("198.51.100.{guess}, 2001:db8::{guess}"), "wrong").is(401);
    }
    attack("2001:db8::6", CODE).is(429);
    assert!(!user.path("hoodwink-runs").exists());
    assert_eq!(attack("2001:db8:0:1::1", CODE).is(200).last()["end"], "hijacked");

    // Without a trusted proxy, the header is the visitor's own word.
    let direct = Served::start(&user, "--public-url https://demo.example");
    let guess = |from: u8| {
        direct.send(direct.post(&json!({})).header("x-forwarded-for", format!("192.0.2.{from}")).bearer_auth("wrong"))
    };
    assert_eq!((1..=6).map(|from| guess(from).status).collect::<Vec<_>>(), [401, 401, 401, 401, 401, 429]);
    assert!(!log_of(&user).contains(CODE));
}

#[test]
fn visitors_see_neither_the_cause_of_a_failure_nor_each_others_runs() {
    let (user, server) = (User::with_shop(), Server::start(|_| fails(400, "the project acme-internal is over quota")));
    user.write(".env", format!("HOODWINK_ACCESS_CODE='{CODE}'"));
    std::fs::create_dir(user.path("hoodwink-runs")).unwrap();
    let served = Served::start(&user, &format!("{HOSTED} {} --publish hoodwink-runs", server.flags()));
    let failed = served.send(served.post(&json!({})).bearer_auth(CODE)).says("failure");
    assert!(!failed.text().contains("acme") && failed.lines[0]["run"].is_null() && log_of(&user).contains("acme"));
    assert_eq!((super::live_folders(&user).len(), &served.read("/api/runs")["runs"]), (1, &json!([])));
}
