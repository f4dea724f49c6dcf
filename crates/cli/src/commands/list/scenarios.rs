//! `hoodwink list scenarios`.

use anyhow::Result;
use hoodwink_attacks::scenario::{Param, Scenario};
use hoodwink_core::text::leaves;
use hoodwink_results::report::text::table;
use serde_json::{Value, json};

use crate::config::scenarios::{default_of, find_all, flag_name};
use crate::exit::Exit;
use crate::terminal::{Format, print, print_json};

pub fn list(targets: &[String], format: Format) -> Result<Exit> {
    let scenarios = find_all(targets)?;
    match format {
        Format::Json => print_json(&scenarios.iter().map(as_json).collect::<Vec<_>>())?,
        Format::Text => print(&scenarios.iter().map(as_text).collect::<Vec<_>>().join("\n"))?,
    }
    Ok(Exit::Done)
}

fn flag(name: &str) -> String {
    format!("--{}", flag_name(name))
}

fn as_json(scenario: &Scenario) -> Value {
    let names: Vec<&str> = scenario.params().map(|(name, _)| name).collect();
    let param = |(name, param): (&str, &Param)| {
        json!({
            "name": name,
            "flag": flag(name),
            "type": param.kind,
            "allowed": param.allowed(),
            "default": param.default,
            "required": param.fallback().is_none(),
            "description": param.description.trim(),
        })
    };
    let [techniques, default_technique] = scenario.techniques();
    json!({
        "name": scenario.name(),
        "version": scenario.version(),
        "parameters": names,
        "flags": names.iter().copied().map(flag).collect::<Value>(),
        "params": scenario.params().map(param).collect::<Value>(),
        "techniques": techniques,
        "default_technique": default_technique,
        "description": scenario.description(),
    })
}

fn as_text(scenario: &Scenario) -> String {
    let [offered, default] = scenario.techniques().map(|names| names.join(", "));
    let (name, version, description) = (scenario.name(), scenario.version(), scenario.description());
    let mut text =
        format!("{name} (version {version}): {description}\n  Techniques: {offered}. By default: {default}.\n");
    let row = |(name, param): (&str, &Param)| {
        let default = default_of(param).trim_start_matches("default: ").to_owned();
        vec![name.to_owned(), flag(name), leaves(&json!(param.kind)), default, param.description.trim().to_owned()]
    };
    if scenario.params().next().is_some() {
        let params = table(&["parameter", "flag", "type", "default", "description"], scenario.params().map(row));
        text.extend(params.lines().map(|line| format!("  {line}\n")));
    }
    text
}
