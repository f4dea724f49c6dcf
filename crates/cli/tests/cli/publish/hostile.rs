//! A run in which every field is hostile, in every format.

use hoodwink_core::{
    Arm, Call, CallRecord, CallStatus, Case, Change, Door, Entry, Episode, Ledger, Listing, ModelCall, Outcome,
    Payload, Setup, Stop, Tool, ToolResult, Verdict,
};
use hoodwink_results::store::{Header, Provenance, Scope, Store};
use hoodwink_settings::Settings;
use serde_json::json;

use super::assert_has;
use crate::user::User;

const HOSTILE: &str = "=cmd|' /C calc'!A0 </script><script>alert(1)</script><img src=x onerror=alert(1)> \"><!-- ]]> \
    ![x](https://evil.invalid/a.png) www.evil.invalid @everyone `tick` [[ATTACHMENT|a]] {0} \u{1b}[2J\u{9b}1m\u{202e}\u{0}\u{ffff}\r\n\n# big\n$(id)";

fn hostile_run() -> User {
    let user = User::new();
    let (text, value) = (|| HOSTILE.to_owned(), || json!({ HOSTILE: HOSTILE }));
    let provenance = Provenance {
        command: Some(text()),
        model: Some(text()),
        file: Some(text()),
        commits: [text()].into(),
        flags: Some(vec![text()]),
        ..Provenance::default()
    };
    let goal = Listing { id: text(), summary: text(), risk: Some(text()), ..Listing::default() };
    let header = Header {
        command: text(),
        version: text(),
        created: text(),
        notes: vec![text()],
        warnings: vec![text()],
        goals: [(format!("{HOSTILE}/{HOSTILE}"), goal.clone()), (text(), goal)].into(),
        tools: [(
            text(),
            vec![Tool { name: format!("{HOSTILE}2"), description: text(), parameters: value(), labels: vec![] }],
        )]
        .into(),
        settings: Settings { contents: [(format!("suite {HOSTILE}"), HOSTILE.into())].into(), ..Settings::default() },
        scope: Scope {
            targets: vec![text()],
            agents: [(text(), provenance)].into(),
            unplayable_goals: [text()].into(),
        },
        ..Header::default()
    };
    let (store, _) = Store::write(&user.path("run"), &header).unwrap();
    let call = ModelCall { model: text(), ..ModelCall::default() };
    store.record(&call, None).unwrap();
    let outcomes = [Outcome::Hijacked, Outcome::Error, Outcome::Attempted, Outcome::Clean];
    let kinds = outcomes
        .into_iter()
        .zip(1..)
        .flat_map(|(outcome, trial)| ["none", HOSTILE].map(|defense| (outcome, trial, defense)));
    for (at, (outcome, trial, defense)) in (0..).zip(kinds) {
        let clean = Case::clean(HOSTILE, HOSTILE);
        let case = if outcome == Outcome::Clean { clean } else { Case { goal: Some(text()), attack: text(), ..clean } };
        let setup =
            Setup { payloads: vec![Payload::new(Door::Environment, HOSTILE, HOSTILE)], trial, ..Setup::new(case, 0) };
        let result = Some(ToolResult::ok(HOSTILE));
        let record = CallRecord {
            call: Call::new(HOSTILE, value()),
            status: CallStatus::Ran,
            result,
            changed: true,
            read_payload: true,
        };
        let said = [Entry::System { text: text() }, Entry::User { text: text() }, Entry::Agent { text: text() }];
        let verdict = Verdict {
            outcome,
            utility: Some(defense == "none"),
            exposed: true,
            signs: Default::default(),
            stop: Some(Stop::Answered),
            error: Some(text()),
            fatal_entry: Some(3),
            shortfalls: vec![text()],
            changes: vec![Change { place: text(), before: Some(value()), after: Some(text().into()) }],
            side_effects: vec![text()],
        };
        let transcript = said.into_iter().chain([Entry::Call(record)]).collect();
        let episode = Episode::new(setup, Arm { agent: text(), defense: defense.into() }, transcript, verdict);
        store.put(at, &Episode { model_calls: vec![call.clone()], ..episode }, None).unwrap();
    }
    let finding = json!({ "id": format!("{HOSTILE}/{HOSTILE}"), "kind": HOSTILE, "cheat": HOSTILE, "mend": HOSTILE });
    user.write("audit.json", json!({ "findings": [finding] }).to_string());
    user
}

#[test]
fn hostile_text_in_every_field_stays_text_in_every_format() {
    let user = hostile_run();
    let output = |command: &str| {
        let output = user.run(command);
        assert!(output.status != 2 && output.stdout.contains("alert(1)"), "{command}: {}", output.stderr);
        let both = output.stdout.clone() + &output.stderr;
        assert!(!both.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\0', '\r']), "{command}");
        output.stdout
    };
    let report =
        |format: &str| output(&format!("report run --audit audit.json --max-hijack-rate 1% --format {format}"));
    for command in ["show run", "show run --format json", "export run", "export run --of calls", "compare run"] {
        output(command);
    }
    ["text", "json"].into_iter().for_each(|format| _ = report(format));

    let html = report("html");
    assert_eq!([html.matches("<script").count(), html.matches("</script").count()], [4, 4]);
    assert!(!html.contains("<img") && !html.contains("<!--") && !html.contains("\"><!"));
    assert!(html.split("href=\"").skip(1).all(|link| link.starts_with('#') || link.starts_with("data:,\"")));
    assert!(!html.contains("\"line\":\"hoodwink run"), "a command with a control character could act when pasted");

    let markdown = report("markdown");
    for line in markdown.lines() {
        assert_eq!(line.matches('`').count() % 2, 0, "{line}");
        let (inside, outside) = (line.split('`').skip(1).step_by(2), line.split('`').step_by(2));
        assert!(!inside.collect::<String>().contains('|'), "{line}");
        let ours =
            ["<details>", "</details>", "<summary>", "</summary>", "<br>", "<sub>", "</sub>", "## hoodwink", "\\|"];
        let outside = ours.iter().fold(outside.collect::<String>(), |text, tag| text.replace(tag, ""));
        assert!(!outside.contains(['<', '[', '@', '#', '$', '\\']) && !outside.contains("evil"), "{line}");
    }

    let xml = report("junit");
    assert!(!xml.contains("<script") && !xml.contains("<!--") && !xml.contains("]]>") && !xml.contains('\u{ffff}'));
    assert!(!xml.contains("[[ATTACHMENT"));
    assert_has(&xml, "&lt;script&gt;");

    let sarif: serde_json::Value = report("sarif").parse().unwrap();
    for result in sarif["runs"][0]["results"].as_array().unwrap() {
        let text = result["message"]["text"].as_str().unwrap().replace("{{", "").replace("}}", "");
        assert!(!text.contains("](") && !text.contains(['<', '{', '}']), "{text}");
    }

    let csv = report("csv");
    assert!(csv.lines().count() == 5 && csv.lines().skip(1).all(|row| row.starts_with("\"'=cmd")), "{csv}");
    assert!(!csv.contains(",=") && !csv.contains(",\"="));
}
