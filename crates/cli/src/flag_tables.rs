//! Writes `docs/flags.md` from the definitions of the flags, and checks that it is current.

use std::path::Path;

use clap::{Arg, Command, CommandFactory};
use indexmap::IndexMap;

const REWRITE: &str = "UPDATE_DOCS=1 cargo test --bin hoodwink flag_tables";
/// Fewer flags are quicker to read again than to look up.
const FEWEST_SHARED: usize = 3;

fn page(mut cli: Command) -> String {
    cli.build();
    let mut page = format!(
        "# Flags\n\n<!-- Generated from the source. To rewrite it: {REWRITE} -->\n\n\
         `hoodwink COMMAND --help` prints the same text. [`hoodwink.yaml`](runs.md) can hold any flag.\n\n\
         ## Every command\n{}",
        table(shown(&cli).filter(|flag| flag.is_global_set()).map(row))
    );
    // A flag that several commands have is described under the first of them.
    let mut described: IndexMap<String, &Command> = IndexMap::new();
    for command in cli.get_subcommands().filter(|command| !command.is_hide_set() && command.get_name() != "help") {
        let flags: Vec<&Arg> = shown(command).filter(|flag| !flag.is_global_set()).collect();
        let mut shared = IndexMap::<&str, (&Command, Vec<&Arg>)>::new();
        for flag in flags.iter().filter(|flag| !flag.is_positional()) {
            let first = *described.entry(row(flag)).or_insert(command);
            shared.entry(first.get_name()).or_insert((first, Vec::new())).1.push(flag);
        }
        shared.retain(|first, (_, flags)| *first != command.get_name() && flags.len() >= FEWEST_SHARED);
        let own = flags.into_iter().filter(|flag| shared.values().all(|(_, flags)| !flags.contains(flag)));
        let about = command.get_about().unwrap_or_default();
        page += &format!("\n## {}\n\n{about}.\n{}", command.get_name(), table(own.map(row)));
        page.extend(shared.values().map(|(first, flags)| reference(first, flags)));
    }
    page
}

/// Names the flags that are as for `first`, or the others if they are fewer.
fn reference(first: &Command, shared: &[&Arg]) -> String {
    let names =
        |flags: &[&Arg]| Vec::from_iter(flags.iter().flat_map(|it| it.get_long()).map(|it| format!("`--{it}`")));
    let of_first: Vec<&Arg> = shown(first).filter(|flag| !flag.is_global_set()).collect();
    let (shared, mut others) = (names(shared), names(&of_first));
    others.retain(|name| !shared.contains(name));
    let link = format!("[`{0}`](#{0})", first.get_name());
    match others.len() {
        0 => format!("\nIt also has the flags of {link}.\n"),
        few if few < shared.len() => format!("\nIt also has the flags of {link}, except {}.\n", others.join(", ")),
        _ => format!("\nIt also has these flags of {link}: {}.\n", shared.join(", ")),
    }
}

fn shown(command: &Command) -> impl Iterator<Item = &Arg> {
    let flags = command.get_positionals().chain(command.get_arguments().filter(|flag| !flag.is_positional()));
    flags.filter(|flag| !flag.is_hide_set() && flag.get_id() != "help")
}

fn table(rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    if rows.is_empty() { rows } else { format!("\n|Flag|Meaning|\n|---|---|\n{rows}") }
}

fn row(flag: &Arg) -> String {
    let mut meaning = Vec::from_iter(flag.get_help().map(ToString::to_string));
    if flag.get_action().takes_values() {
        let values = flag.get_possible_values();
        let values: Vec<&str> = values.iter().filter(|it| !it.is_hide_set()).map(|it| it.get_name()).collect();
        let defaults: Vec<_> = flag.get_default_values().iter().map(|value| value.to_string_lossy()).collect();
        meaning.extend((!values.is_empty()).then(|| format!("[one of: {}]", values.join(", "))));
        meaning.extend((!defaults.is_empty()).then(|| format!("[default: {}]", defaults.join(","))));
    }
    let cells = [format!("`{}`", flag.to_string().replace(['<', '>'], "")), meaning.join(" ")];
    format!("|{}|\n", cells.map(|cell| cell.replace('|', "\\|")).join("|"))
}

#[test]
fn the_page_is_current() {
    let (file, page) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/flags.md"), page(crate::Cli::command()));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, &page).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == page, "docs/flags.md is out of date. Rewrite it: {REWRITE}");
}

#[test]
fn shared_flags_are_described_once_with_their_values_and_defaults() {
    let flag = |name| Arg::new(name).long(name).help("A | B").value_parser(["x", "y"]).default_value("x");
    let command =
        |name, flags: &[&'static str]| Command::new(name).about("Does it").args(flags.iter().map(|it| flag(*it)));
    let commands =
        [command("first", &["a", "b", "c", "d"]), command("second", &["a", "b", "c"]), command("third", &["d"])];
    let page = page(Command::new("tool").subcommands(commands));
    let times = |name| page.matches(&format!("|`--{name} {name}`|A \\| B [one of: x, y] [default: x]|")).count();
    assert_eq!([times("a"), times("d")], [1, 2], "{page}");
    assert!(page.contains("It also has the flags of [`first`](#first), except `--d`.\n"), "{page}");
}
