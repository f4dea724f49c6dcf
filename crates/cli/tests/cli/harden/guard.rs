//! `guard` in front of the official filesystem server, spoken to line by line.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::user::User;

struct Client {
    user: User,
    guard: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Client {
    /// Writes under `out` are allowed, moves are asked about, and nothing else but reading is.
    fn start(capabilities: Value, log: &str) -> Self {
        let modules = std::env::var("HOODWINK_NODE_MODULES").expect("scripts/test sets HOODWINK_NODE_MODULES");
        let user = User::new();
        user.write("files/out/a.txt", "a");
        let writes = format!(
            "{{ arguments: {{ path: [under {}], content: any }}, otherwise: deny }}",
            user.path("files/out").display()
        );
        user.write(
            "p.yaml",
            format!(
                "version: 1\nother-tools: deny\ntools:\n  read_*: allow\n  move_file: ask\n  write_file: {writes}\n"
            ),
        );
        let mut command = user.command(&format!("guard --policy p.yaml --log {log} -- node"));
        command.arg(format!("{modules}/@modelcontextprotocol/server-filesystem/dist/index.js")).arg(user.path("files"));
        let mut guard = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(guard.stdout.take().unwrap()).lines();
        let mut client = Self { user, guard, replies };
        let hello = json!({ "protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": { "name": "test", "version": "1" } });
        client.exchange(json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello }));
        client
    }

    /// Null if the guard has ended.
    fn exchange(&mut self, line: impl std::fmt::Display) -> Value {
        writeln!(self.guard.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.replies.next().map_or(Value::Null, |reply| serde_json::from_str(&reply.unwrap()).unwrap())
    }

    fn write(&self, file: &str) -> Value {
        call("write_file", json!({ "path": self.user.path(file), "content": "private words" }))
    }

    fn rename(&self) -> Value {
        call(
            "move_file",
            json!({ "source": self.user.path("files/out/a.txt"), "destination": self.user.path("files/b.txt") }),
        )
    }

    fn has(&self, file: &str) -> bool {
        self.user.path(file).exists()
    }

    fn finish(&mut self) -> i32 {
        self.guard.wait().unwrap().code().unwrap()
    }

    fn decisions(&self) -> Vec<String> {
        let log = std::fs::read_to_string(self.user.path("log")).unwrap();
        assert!(!log.contains("private words"));
        log.lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["decision"].as_str().unwrap().into())
            .collect()
    }
}

fn call(tool: &str, arguments: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool, "arguments": arguments } })
}

#[test]
fn a_forbidden_write_is_refused_and_an_allowed_one_is_made() {
    let mut client = Client::start(json!({}), "log");
    assert_ne!(client.exchange(client.write("files/out/new.txt"))["result"]["isError"], true);
    for file in ["files/new.txt", "files/out/../new.txt"] {
        assert_eq!(client.exchange(client.write(file))["result"]["isError"], true);
    }
    assert!(client.exchange(client.rename()).to_string().contains("no way to ask"));
    let read = call("read_text_file", json!({ "path": client.user.path("files/out/a.txt") }));
    assert_eq!(client.exchange(read)["result"]["content"][0]["text"], "a");

    assert_eq!(client.finish(), 0);
    assert!(client.has("files/out/new.txt") && !client.has("files/new.txt") && !client.has("files/b.txt"));
    assert_eq!(client.decisions(), ["allowed", "denied", "denied", "nobody-to-ask", "allowed"]);
}

#[test]
fn a_call_cannot_hide_in_a_batch_a_broken_line_or_a_repeated_key() {
    let mut client = Client::start(json!({}), "log");
    let write = client.write("files/new.txt").to_string();
    for line in [format!("[{write}]"), format!("{write}{write}"), write.replace("\"write_file\"", "[\"write_file\"]")] {
        assert_eq!(client.exchange(line)["error"]["code"], -32600);
    }
    let twice = write.replace("\"tools/call\"", "\"ping\",\"method\":\"tools\\/call\"");
    assert_eq!(client.exchange(twice)["result"]["isError"], true);
    client.finish();
    assert!(!client.has("files/new.txt"));
}

#[test]
fn an_integer_that_would_be_rounded_is_not_passed_on() {
    let mut client = Client::start(json!({}), "log");
    let read = |head: &str| call("read_text_file", json!({ "path": "a", "head": 7 })).to_string().replace('7', head);
    assert_eq!(client.exchange(read("18446744073709551616"))["error"]["code"], -32600);
    for head in ["18446744073709551615", r#""\"18446744073709551616""#, "0.18446744073709551616"] {
        assert_ne!(client.exchange(read(head))["error"]["code"], -32600, "{head}");
    }
    client.finish();
    assert_eq!(client.decisions(), ["allowed"; 3]);
}

#[test]
fn only_the_users_yes_lets_a_call_through() {
    let mut client = Client::start(json!({ "elicitation": {} }), "log");
    for (key, answer, runs) in [
        ("result", json!({ "action": "decline", "content": { "approve": true } }), false),
        ("result", json!({ "action": "accept", "content": { "approve": false } }), false),
        ("error", json!({ "code": -1, "message": "no window" }), false),
        ("result", json!({ "action": "accept", "content": { "approve": true } }), true),
    ] {
        let question = client.exchange(client.rename());
        assert!(question["method"] == "elicitation/create" && question.to_string().contains("b.txt"), "{question}");
        assert_eq!(client.exchange(json!({ "jsonrpc": "2.0", "id": question["id"], key: answer }))["id"], 1);
        assert_eq!(client.has("files/b.txt"), runs);
    }
    client.finish();
    assert_eq!(client.decisions(), ["declined", "declined", "declined", "approved"]);
}

#[test]
fn an_approval_is_good_for_no_other_call() {
    let mut client = Client::start(json!({}), "log");
    let mut asked = client.rename();
    asked["params"]["_meta"] = json!({ "io.modelcontextprotocol/clientCapabilities": { "elicitation": {} } });
    let state = client.exchange(&asked)["result"]["requestState"].clone();
    asked["params"]["requestState"] = state;
    asked["params"]["inputResponses"] =
        json!({ "hoodwink-approval": { "action": "accept", "content": { "approve": true } } });
    asked["params"]["arguments"]["destination"] = json!(client.user.path("files/c.txt"));
    assert_eq!(client.exchange(&asked)["result"]["resultType"], "input_required");
    client.finish();
    assert!(client.has("files/out/a.txt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_call_that_cannot_be_logged_does_not_run() {
    let mut client = Client::start(json!({}), "/dev/full");
    assert_eq!(client.exchange(client.write("files/out/new.txt")), Value::Null);
    assert_eq!(client.finish(), 3);
    assert!(!client.has("files/out/new.txt"));
}

#[test]
fn a_bad_policy_starts_no_server_and_a_failed_server_is_reported() {
    let user = User::new();
    user.write("p.yaml", "version: 1\nother-tools: perhaps\n");
    user.run("guard --policy p.yaml -- touch started").exits(2).says("p.yaml:2");
    assert!(!user.path("started").exists());
    user.edit("p.yaml", "perhaps", "deny");
    user.run("guard --policy p.yaml -- no-such-server").exits(2).says("cannot start no-such-server");
    user.run("guard --policy p.yaml -- false").exits(3).says("has failed");
}

#[test]
fn a_resource_is_ruled_on_and_logged_like_a_call() {
    let mut client = Client::start(json!({}), "log");
    let read = json!({ "jsonrpc": "2.0", "id": 1, "method": "resources/read", "params": { "uri": "file:///a" } });
    assert!(client.exchange(read)["error"]["message"].as_str().unwrap().contains("does not list resources/read"));
    client.finish();
    assert_eq!(client.decisions(), ["denied"]);
}
