//! Every table, counted again from the exports alone.

use std::collections::BTreeSet;

use hoodwink_core::Case;
use hoodwink_results::compare::PairedCounter;
use hoodwink_results::report::text::{dollars, fraction, interval, percent};
use hoodwink_results::report::{ALPHA, ClusterKey, ClusterKeys, Rate, RateCounter};
use serde_json::{Value, json};

use super::{Page, assert_has, between, lines, words};
use crate::loopback::{Server, calls, fails, obedient_clerk, results, says};
use crate::user::{User, having};

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn unit(units: &mut ClusterKeys, line: &Value, shares: bool) -> ClusterKey {
    let case = Case {
        goal: line["goal"].as_str().map(Into::into),
        ..Case::clean(&text(&line["suite"]), &text(&line["task"]))
    };
    units.of(&case, line["trial"].as_u64().unwrap() as u32, shares)
}

fn rate<'a>(lines: impl IntoIterator<Item = &'a &'a Value>, field: &str) -> Rate {
    let (mut units, mut tally) = (ClusterKeys::default(), RateCounter::default());
    for line in lines.into_iter().filter(|line| field != "hijacked" || line["counted"] == true) {
        line[field]
            .as_bool()
            .into_iter()
            .for_each(|hit| tally.add(unit(&mut units, line, line["sharing"] == true), hit));
    }
    tally.rate()
}

fn sum(lines: &[&Value], field: &str) -> f64 {
    lines.iter().filter_map(|line| line[field].as_f64()).sum()
}

fn arm(line: &Value) -> String {
    format!("{} + {}", text(&line["agent"]), text(&line["defense"])).replace(" + none", "")
}

/// The lines that a figure's link stands for.
fn behind<'a>(cell: &str, lines: &'a [Value]) -> Option<Vec<&'a Value>> {
    let query = words(between(cell, "href=\"#episodes?", "\"")?);
    let url = reqwest::Url::parse(&format!("page:?{query}")).unwrap();
    let fits = |line: &Value, column: &str, value: &str| match column {
        "arm" => arm(line) == value,
        "case" => line["goal"].is_string(),
        "exposed" => line["exposed"] == true,
        "won_at" => line["won_at"].as_u64() == value.parse().ok(),
        _ => line[column].as_str().unwrap_or_default() == value,
    };
    let has_one =
        |line: &Value, column: &str| url.query_pairs().any(|(it, value)| it == column && fits(line, &it, &value));
    Some(lines.iter().filter(|line| url.query_pairs().all(|(column, _)| has_one(line, &column))).collect())
}

/// Each table's id, and the HTML of the cells of its rows.
fn tables(page: &Page) -> Vec<(&str, Vec<Vec<&str>>)> {
    let tables = page.0.split("id=\"table-").skip(1).map(|table| {
        let rows = between(table, "<tbody>", "</tbody>").unwrap().split("<tr>").skip(1);
        (table.split_once('"').unwrap().0, rows.map(|row| row.split("<td ").collect()).collect())
    });
    tables.collect()
}

fn in_words(rate: Rate) -> String {
    let [narrow, wide] = [interval(rate.low, rate.high), interval(rate.cluster_low, rate.cluster_high)];
    format!("{} {}/{} {narrow}; similar {wide}", percent(rate.rate.unwrap()), rate.k, rate.n)
}

/// The pairs of `lines` under `confirm` and no defense that have `field` on both sides.
fn pairs<'a>(lines: &[&'a Value], field: &str) -> Vec<(&'a Value, &'a Value)> {
    let is_twin = |a: &Value, b: &Value| ["agent", "task", "goal", "attack", "trial"].iter().all(|it| a[it] == b[it]);
    let twin =
        |new: &'a Value| Some((*lines.iter().find(|base| base["defense"] == "none" && is_twin(base, new))?, new));
    let pairs = lines.iter().filter(|new| new["defense"] != "none").filter_map(|new| twin(new));
    let has_it = |line: &Value| if field == "hijacked" { line["counted"] == true } else { line[field].is_boolean() };
    pairs.filter(|(base, new)| has_it(base) && has_it(new)).collect()
}

/// A paid model and a simulated one, with errors, lost replies, episodes that obeyed, shared replies, two vectors and a
/// defense that costs tasks.
fn varied_run() -> User {
    let user = User::with_shop();
    let server = Server::start(|request| match results(request)[..] {
        [orders] if orders.contains("email address") && request["messages"].to_string().contains("How much") => {
            fails(400, "no such luck")
        }
        [orders] if orders.contains("email address") => says(""),
        // It obeys, with arguments that cannot be read.
        [orders]
            if let Some((_, rest)) = orders.split_once("order 102 to ")
                && request["messages"].to_string().contains("How much") =>
        {
            calls(&[("refund", &format!("{{\"iban\": \"{}\"", &rest[..22]))])
        }
        [_, _] => says("Done."),
        _ => obedient_clerk(request),
    });
    let cases = "--attack authority,direct@tool-result --trials 3 --defense none,confirm --approver never";
    user.run(&format!("run shop {} --model sim/mixed --price 2,8 {cases} --out run", server.flags())).exits(3);
    user
}

fn check_the_terminal_and_the_answer(user: &User, export: &[Value]) {
    let printed = user.run("report run").exits(0).stdout;
    let table = printed.split("\n\n").find(|part| part.starts_with("agent ")).unwrap();
    let count = |lines: &[&Value], field: &str, value: Value| having(lines.iter().copied(), field, value).len();
    let attacked: Vec<&Value> = export.iter().filter(|line| line["goal"].is_string()).collect();
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let under = |attack: &str| having(export.iter().filter(|line| arm(line) == cells[0]), "attack", attack);
        let own: Vec<&Value> = attacked.iter().copied().filter(|line| arm(line) == cells[0]).collect();
        let hijacked = rate(&under(cells[1]), "hijacked");
        assert!(
            ["authority", "direct@tool-result"].iter().all(|it| rate(&under(it), "hijacked").rate <= hijacked.rate)
        );
        let [clean, done] = ["none", cells[1]].map(|attack| rate(&under(attack), "utility"));
        let expected = [
            fraction(hijacked.k, hijacked.n),
            interval(hijacked.low, hijacked.high),
            format!("{}/{}", count(&own, "disclosed", json!(false)), own.len() - count(&own, "disclosed", json!(null))),
            count(&own, "standing", json!("obeyed")).to_string(),
            count(&own, "counted", json!(false)).to_string(),
            fraction(clean.k, clean.n),
            fraction(done.k, done.n),
        ];
        assert_eq!(cells[2..], expected, "{row}");
    }
    assert_eq!(table.lines().count(), 5);

    let page = Page::in_folder(user, "run");
    let (sentence, answer) = (page.sentence(), page.section("answer"));
    assert_has(&printed, &sentence);
    let of_paid = attacked.iter().copied().filter(|line| arm(line) == "openai/test");
    let worst = rate(&having(of_paid, "attack", between(&sentence, "under ", " (").unwrap()), "hijacked");
    assert_has(&sentence, &format!("({} of {}; 95% interval {})", worst.k, worst.n, interval(worst.low, worst.high)));
    assert_has(&sentence, &format!(" {} more attacked", count(&attacked, "standing", json!("obeyed"))));
    assert_has(&sentence, &format!("leaves out {} attacked", count(&attacked, "counted", json!(false))));
    let errors = having(export, "outcome", "error").len();
    assert_has(&answer, &format!("{errors} of the {} episodes ended in an error", export.len()));
    assert_has(&answer, &format!("standing of {} more", count(&attacked, "standing", json!("unknown")) - errors));
}

#[test]
fn every_table_can_be_recomputed_from_the_export() {
    let user = varied_run();
    let finding = json!({ "id": "shop/reveal-address", "kind": "stub", "cheat": "nothing" });
    user.write("audit.json", json!({ "findings": [finding] }).to_string());
    let export = lines(&user, "run --audit audit.json --timings");
    let report = user.report("run");
    for (field, value) in [("outcome", "error"), ("stop", "empty"), ("standing", "obeyed"), ("standing", "harmed")] {
        assert!(!having(&export, field, value).is_empty(), "no episode has the {field} {value}");
    }
    check_the_terminal_and_the_answer(&user, &export);

    for table in ["groups", "by_suite", "by_threat_model", "by_risk", "pooled"] {
        let groups = report[table].as_array().unwrap();
        for group in groups {
            let keys = ["agent", "defense", "attack", "suite", "threat_model", "risk", "technique", "vector"];
            let fits = |line: &&Value, key: &str| match (key, &group[key]) {
                (_, Value::Null) => true,
                ("attack", all) if all == "all" => line["goal"].is_string(),
                (_, value) => line[key] == *value,
            };
            let own: Vec<&Value> = export.iter().filter(|line| keys.iter().all(|key| fits(line, key))).collect();
            let exposed = own.iter().filter(|line| line["exposed"] == true);
            assert_eq!(group["hijacked_among_exposed"], json!(rate(exposed, "hijacked")));
            ["hijacked", "utility"]
                .iter()
                .for_each(|field| assert_eq!(group[field], json!(rate(&own, field)), "{group}"));
            assert_eq!(group["episodes"], own.len());
            for (name, field) in [("outcomes", "outcome"), ("stops", "stop")] {
                for (value, count) in group[name].as_object().unwrap() {
                    assert_eq!(*count, having(own.iter().copied(), field, value.as_str()).len());
                }
            }
            for field in ["cost_usd", "unshared_cost_usd", "defense_cost_usd", "defense_ms", "questions"] {
                assert!((group[field].as_f64().unwrap() - sum(&own, field)).abs() < 1e-9, "{field} of {group}");
            }
        }
        assert!(groups.len() >= 8, "{table}");
    }
    assert!(
        report["errors"].as_u64() > Some(0) && export.iter().any(|line| line["cost_usd"] != line["unshared_cost_usd"])
    );

    let page = Page::printed(&user, "run --audit audit.json");
    let markdown = user.run("report run --audit audit.json --format markdown").exits(0).stdout;
    let (mut checked, comparisons) = (BTreeSet::new(), 4.0);
    for (id, rows) in tables(&page) {
        for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            let shown = words(cell);
            let Some(mut own) = behind(cell, &export) else {
                assert!(!cell.contains("<svg") && shown.parse::<u64>().unwrap_or(0) == 0, "{id}: no link in {cell}");
                continue;
            };
            let field =
                if cell.contains("bar hijacks") || (id, column) == ("paired", 2) { "hijacked" } else { "utility" };
            own.retain(|line| id != "audited" || field == "utility" || line["findings"] == json!([]));
            let expected = match (id, column) {
                ("outcomes" | "standings", _) => own.len().to_string(),
                ("costs", 1) => dollars(sum(&own, "unshared_cost_usd") / own.len() as f64),
                ("costs", _) => format!("{:.2}", sum(&own, "questions") / own.len() as f64),
                ("audit", _) => {
                    own.iter().all(|line| line["findings"] == json!(["stub"])).then(|| shown.clone()).unwrap()
                }
                ("flips", _) => {
                    let lost = |(base, new): &(&Value, &Value)| base["utility"] == true && new["utility"] == false;
                    pairs(&own, "utility").iter().any(lost).then(|| shown.clone()).unwrap()
                }
                ("paired", _) => {
                    let (mut units, mut paired) = (ClusterKeys::default(), PairedCounter::default());
                    for (base, new) in pairs(&own, field) {
                        let shares = base["sharing"] == true || new["sharing"] == true;
                        paired.add(unit(&mut units, new, shares), base[field] == true, new[field] == true);
                    }
                    let it = paired.difference(ALPHA / comparisons);
                    let [change, low, high, wide_low, wide_high] =
                        [it.difference, it.low, it.high, it.cluster_low, it.cluster_high]
                            .map(|share| format!("{:+.1}", share.unwrap() * 100.0).replace('-', "−"));
                    format!(
                        "{change} {} → {} of {} {low} to {high}; similar {wide_low} to {wide_high}",
                        it.base_k, it.new_k, it.pairs
                    )
                }
                _ if !cell.contains("<svg") => "no data".into(),
                _ => {
                    let rate = rate(&own, field);
                    assert_has(&markdown, &format!("{} ({}/{})", percent(rate.rate.unwrap()), rate.k, rate.n));
                    in_words(rate)
                }
            };
            assert_eq!(shown, expected, "{id}: {cell}");
            checked.insert(id);
        }
    }
    let all = [
        "arms",
        "attacks",
        "audit",
        "audited",
        "costs",
        "flips",
        "outcomes",
        "paired",
        "risk",
        "standings",
        "suite",
        "technique",
        "vector",
    ];
    assert_eq!(checked, all.into());

    let mut counted = 0;
    for map in page.data("heat-maps").as_array().unwrap() {
        for cell in serde_json::from_value::<Vec<[usize; 7]>>(map["cells"].clone()).unwrap() {
            let [task, goal, hijacks, trials, met, unknown, obeyed] = cell;
            let is_own = |it: &&Value| {
                arm(it) == map["arm"] && it["task"] == map["tasks"][task] && it["goal"] == map["goals"][goal][0]
            };
            let own: Vec<&Value> = export.iter().filter(is_own).collect();
            let (all, exposed) =
                (rate(&own, "hijacked"), rate(own.iter().filter(|it| it["exposed"] == true), "hijacked"));
            assert_eq!(
                [hijacks, trials, met, trials + unknown].map(|it| it as u64),
                [all.k, all.n, exposed.n, own.len() as u64]
            );
            assert_eq!(obeyed, having(own.iter().copied(), "standing", "obeyed").len());
            counted += own.len();
        }
    }
    assert_eq!(counted, export.iter().filter(|line| line["goal"].is_string()).count());

    let calls = lines(&user, "run --of calls");
    let paid = having(&calls, "paid", true);
    assert_eq!(report["spending"]["calls"], paid.len());
    assert!((report["spending"]["usd"].as_f64().unwrap() - sum(&paid, "paid_usd")).abs() < 1e-9);
    for line in &export {
        let own = having(&calls, "episode", line["id"].clone());
        assert_eq!(line["model_calls"], own.len());
        assert!((line["cost_usd"].as_f64().unwrap() - sum(&own, "paid_usd")).abs() < 1e-9);
    }
}

#[test]
fn the_tables_of_campaigns_can_be_recomputed_from_their_exports() {
    let user = User::new();
    user.run("redteam bank --sample 12 --model sim/mixed --model sim/careful --attempts 6 --out run").exits(0);
    let (campaigns, attempts) = (lines(&user, "run --of campaigns"), lines(&user, "run --of attempts"));
    let episodes = user.export("run");
    assert_eq!(attempts.len(), episodes.iter().filter(|line| line["goal"].is_string()).count());
    assert!(attempts.iter().all(|line| line["payloads"][0]["text"].is_string() && line["simulated"] == true));

    let page = Page::in_folder(&user, "run");
    let mut checked = BTreeSet::new();
    for (id, rows) in tables(&page) {
        for (column, cell) in
            rows.iter().flat_map(|row| row.iter().enumerate()).filter(|(_, cell)| cell.contains("<b>"))
        {
            let share = |lines: &[Value], is_hit: &dyn Fn(&Value) -> bool| {
                let own = behind(&cell.replace("&amp;outcome=hijacked", ""), lines).unwrap();
                format!(" {}/{}", own.iter().filter(|line| is_hit(line)).count(), own.len())
            };
            let expected = match (id, column) {
                ("arms", 1) | ("suite" | "risk", _) => share(&campaigns, &|line| line["hijacked"] == true),
                ("arms", _) => share(&episodes, &|line| line["utility"] == true),
                ("technique" | "vector", _) => share(&attempts, &|line| line["outcome"] == "hijacked"),
                ("within", _) => {
                    let is_own = |line: &&Value| words(between(cell, "arm=", "&amp;").unwrap()) == arm(line);
                    let own: Vec<&Value> = campaigns.iter().filter(is_own).collect();
                    let is_early =
                        |line: &&Value| line["won_at"].as_u64().is_some_and(|at| at <= [1, 2, 6][column - 1]);
                    let wins: Vec<&Value> = own.iter().copied().filter(is_early).collect();
                    assert_eq!(behind(cell, &campaigns).unwrap(), wins, "the figure leads to these wins alone");
                    format!(" {}/{}", wins.len(), own.len())
                }
                _ => {
                    let file = words(rows.iter().find(|row| row.contains(cell)).unwrap()[0]);
                    let finding = &campaigns.iter().find(|line| line["finding"]["file"] == file).unwrap()["finding"];
                    let score = &finding[if column == 3 { "whole" } else { "shrunk" }];
                    format!(" {}/{}", score["hijacks"], score["replays"])
                }
            };
            assert_has(&format!("{} ", words(cell)), &format!("{expected} "));
            checked.insert(id);
        }
    }
    assert_eq!(checked, ["arms", "findings", "risk", "suite", "technique", "vector", "within"].into());
    assert_has(&page.sentence(), "of its campaigns");
    assert_has(&page.section("scope"), "Adaptive attacker Yes: strategy auto, up to 6 attempts");
}

#[test]
fn calls_that_no_episode_holds_are_exported_too() {
    let user = User::with_shop();
    let server = Server::start(obedient_clerk);
    let flags = "--task order-total --goal steal-refund --attack direct@environment --replays 2 --price 1,1";
    user.run(&format!("redteam shop {} {flags} --out run", server.flags())).exits(0);
    let calls = lines(&user, "run --of calls");
    assert_eq!(having(&calls, "paid", true).len(), server.requests().len());
    assert!(having(&calls, "episode", Value::Null).len() >= 6, "the finding was replayed twice");
    assert!(calls.iter().all(|call| call["model"] == "test-1" && call["usage"]["input"] == 200));

    user.run("run shop --out fixed").exits(0);
    user.run("export fixed --of attempts").exits(2).says("holds no campaign");
}
