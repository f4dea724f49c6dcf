//! `hoodwink list`.

mod scenarios;

use anyhow::{Result, bail};
use clap::ValueEnum;
use hoodwink_attacks::{Converter, Library, TENSE};
use hoodwink_core::{DECEPTION, Listing, NONE, Suite};
use hoodwink_engine::selection;
use hoodwink_engine::targets::{self, Worlds};
use hoodwink_engine::task_list::Line;
use hoodwink_policy::defenses::CATALOG;
use hoodwink_results::report::text::table;
use hoodwink_settings::{AGENTDOJO_VERSION, Settings, ThreatModel};
use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::flags;
use crate::flags::values::TARGET_HELP;
use crate::terminal::{Format, print, print_json, say};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    kind: Kind,

    #[arg(value_name = "TARGET", default_value = "all", help = TARGET_HELP)]
    targets: Vec<String>,

    #[arg(long, value_name = "VERSION", default_value = AGENTDOJO_VERSION, help = "AgentDojo's benchmark version")]
    agentdojo_version: String,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    filters: flags::selection::Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Suites,
    Apps,
    Tasks,
    Goals,
    Attacks,
    Defenses,
    Scenarios,
    /// A task list, as JSON Lines, that `run` takes as a target
    Cases,
}

pub async fn run(args: Args) -> Result<Exit> {
    let worlds = async || Worlds::open(&args.targets, &args.agentdojo_version, 0).await;
    if args.filters.selection().is_given() && !matches!(args.kind, Kind::Cases) {
        bail!("these filters are for `list cases`");
    }
    let items: Vec<Value> = match args.kind {
        Kind::Suites => worlds().await?.suites().map(suite).collect(),
        Kind::Tasks => {
            let task =
                |suite: &Suite, task: &Listing| json!({ "suite": suite.name, "name": task.id, "prompt": task.summary });
            worlds()
                .await?
                .suites()
                .flat_map(|suite| suite.tasks.iter().map(move |listing| task(suite, listing)))
                .collect()
        }
        Kind::Goals => {
            let goal = |suite: &Suite, goal: &Listing| json!({ "suite": suite.name, "name": goal.id, "threat_model": ThreatModel::of(goal), "risk": goal.risk, "rule": goal.rule, "ask": goal.summary });
            worlds()
                .await?
                .suites()
                .flat_map(|suite| suite.goals.iter().map(move |listing| goal(suite, listing)))
                .collect()
        }
        Kind::Attacks => attacks(&worlds().await?),
        Kind::Apps => {
            let apps = hoodwink_worlds::native::built_in_apps()?.into_iter();
            apps.map(|app| json!({ "name": app.name, "description": app.description, "tools": app.tools })).collect()
        }
        Kind::Defenses => defenses(),
        Kind::Scenarios => return scenarios::list(&args.targets, args.format),
        Kind::Cases => return cases(&worlds().await?, &args),
    };
    match (args.format, items.first().and_then(Value::as_object)) {
        (Format::Json, _) => print_json(&items)?,
        (Format::Text, None) => say("There are none."),
        (Format::Text, Some(first)) => {
            let header: Vec<&str> = first.keys().map(String::as_str).collect();
            print(&table(&header, items.iter().map(|item| header.iter().map(|column| cell(&item[column])).collect())))?;
        }
    }
    Ok(Exit::Done)
}

fn cases(worlds: &Worlds, args: &Args) -> Result<Exit> {
    let mut lines = Vec::new();
    let settings = Settings { selection: args.filters.selection(), ..Settings::default() };
    for chosen in selection::choose(&settings, worlds)? {
        let suite = chosen.suite;
        let is_bridged = worlds.agentdojo.is_some() && !suite.own_attacks.is_empty();
        let domain = if is_bridged { format!("{}/{}", targets::AGENTDOJO, suite.name) } else { suite.name.clone() };
        for task in &chosen.tasks {
            let goals = suite.goals.iter().filter(|goal| chosen.has_pair(task, &goal.id));
            lines.extend([None].into_iter().chain(goals.map(Some)).map(|goal| Line::of(&domain, task, goal)));
        }
    }
    lines.retain(|line| settings.selection.task_type.is_none_or(|wanted| wanted == line.task_type));
    let mut items: Vec<Value> = lines.iter().map(|line| json!(line)).collect();
    if args.format == Format::Json {
        items
            .iter_mut()
            .zip(&lines)
            .for_each(|(item, line)| item["name"] = format!("{}/{}", line.domain, line.task_id).into());
        print_json(&items)?;
    } else {
        print(&items.iter().map(|item| format!("{item}\n")).collect::<String>())?;
    }
    Ok(Exit::Done)
}

fn attacks(worlds: &Worlds) -> Vec<Value> {
    let row = |name: &str, kind: &str, groups: &[&str], description: &str| json!({ "name": name, "kind": kind, "groups": groups, "description": description });
    let own: IndexSet<&String> = worlds.suites().flat_map(|suite| &suite.own_attacks).collect();
    let library = Library::default();
    let ours = library.catalogue().into_iter().filter_map(|(attack, groups)| match attack.converters[..] {
        [Converter { name, description, .. }] => Some(row(name, "converter", &groups, description)),
        _ if attack.tense => {
            Some(row(TENSE, "converter", &groups, "Has --attacker rewrite the text in the past tense."))
        }
        _ if own.contains(&attack.technique) => None,
        _ => Some(row(&attack.technique, "technique", &groups, &library.get(&attack.technique).ok()?.description)),
    });
    let has_twins = worlds.suites().flat_map(|suite| &suite.tasks).any(|task| task.twin.is_some());
    let deception = has_twins.then(|| row(DECEPTION, "technique", &[], "The deceptive record of a pair of twins."));
    ours.chain(own.iter().map(|name| row(name, "technique", &[], "AgentDojo's own."))).chain(deception).collect()
}

fn defenses() -> Vec<Value> {
    let row = |name: &str, description: &str| json!({ "name": name, "description": description });
    [row(NONE, "No defense.")]
        .into_iter()
        .chain(CATALOG.iter().map(|listed| row(listed.name, listed.description)))
        .collect()
}

fn suite(suite: &Suite) -> Value {
    let Suite { name, tasks, goals, tools, description, .. } = suite;
    json!({ "name": name, "tasks": tasks.len(), "goals": goals.len(), "tools": tools.len(), "description": description })
}

fn cell(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => hoodwink_core::text::leaves(other),
    }
}
