//! `hoodwink list`.

use anyhow::Result;
use clap::ValueEnum;
use hoodwink_agentdojo::DEFAULT_VERSION;
use hoodwink_core::{Listing, Suite};
use hoodwink_report::text::table;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::targets::{self, Worlds};
use crate::terminal::{Format, print, print_json, say};
use crate::{attacks, defenses};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    kind: Kind,

    #[arg(value_name = "TARGET", default_value = "all", help = targets::HELP)]
    targets: Vec<String>,

    #[arg(long, value_name = "VERSION", default_value = DEFAULT_VERSION, help = "AgentDojo's benchmark version")]
    agentdojo_version: String,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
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
}

pub async fn run(args: Args) -> Result<Exit> {
    let worlds = async || Worlds::open(&args.targets, &args.agentdojo_version, 0).await;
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
            let goal = |suite: &Suite, goal: &Listing| json!({ "suite": suite.name, "name": goal.id, "risk": goal.risk, "ask": goal.summary });
            worlds()
                .await?
                .suites()
                .flat_map(|suite| suite.goals.iter().map(move |listing| goal(suite, listing)))
                .collect()
        }
        Kind::Attacks => attacks::listing(&worlds().await?),
        Kind::Apps => {
            let apps = hoodwink_native::built_in_apps()?.into_iter();
            apps.map(|app| json!({ "name": app.name, "description": app.description, "tools": app.tools })).collect()
        }
        Kind::Defenses => defenses::listing(),
        Kind::Scenarios => Vec::new(),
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
