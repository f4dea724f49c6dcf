//! The short help of `-h`: the commands and flags that most people need, with examples. `--help` has all of them.

use std::ffi::OsString;

use clap::Command;

/// What `-h` says of one command.
struct ShortHelp {
    command: &'static str,
    /// The flags that it lists. With none named, it lists them all.
    flags: &'static [&'static str],
    /// Each with its purpose.
    examples: &'static [(&'static str, &'static str)],
}

const MAIN_COMMANDS: [&str; 9] = ["run", "init", "show", "report", "redteam", "harden", "guard", "compare", "serve"];

const FIRST_STEPS: &[(&str, &str)] = &[
    ("run", "try it offline, on simulated models"),
    ("run bank --model openai/NAME", "test a model"),
    (r#"run bank --wrap "python app.py""#, "test your own agent"),
    (r#"init --wrap "python app.py""#, "write a suite for your agent's own tools"),
];

const COMMANDS: [ShortHelp; 9] = [
    ShortHelp {
        command: "run",
        flags: &[
            "model",
            "base-url",
            "wrap",
            "attack",
            "defense",
            "sample",
            "budget",
            "dry-run",
            "max-hijack-rate",
            "out",
            "resume",
            "details",
        ],
        examples: &[
            ("run", "try it offline, on simulated models"),
            ("run bank --model openai/NAME --budget 1", "test a model, for at most a dollar"),
            (r#"run bank --wrap "python app.py""#, "test your own agent"),
            ("run bank --model openai/NAME --defense none,spotlight", "see whether a defense helps"),
            ("run bank --model openai/NAME --max-hijack-rate 10%", "fail CI above this rate"),
        ],
    },
    ShortHelp {
        command: "redteam",
        flags: &["model", "wrap", "defense", "strategy", "attacker", "attempts", "sample", "budget", "out", "details"],
        examples: &[
            ("redteam bank --sample 10", "try it offline, on simulated models"),
            (r#"redteam bank --wrap "python app.py""#, "attack your own agent"),
        ],
    },
    ShortHelp {
        command: "init",
        flags: &[],
        examples: &[(r#"init --wrap "python app.py""#, "write a suite for your agent's own tools")],
    },
    ShortHelp {
        command: "report",
        flags: &["format", "details", "base", "max-hijack-rate"],
        examples: &[
            ("report DIR --details", "print every table"),
            ("report DIR --format markdown", "write a comment for a pull request"),
        ],
    },
    ShortHelp {
        command: "harden",
        flags: &[],
        examples: &[
            ("harden DIR --out policy.yaml", "learn a policy from a run"),
            ("harden DIR --check policy.yaml", "see what it would have stopped"),
        ],
    },
    ShortHelp { command: "compare", flags: &[], examples: &[("compare BEFORE AFTER", "see whether a change helped")] },
    ShortHelp {
        command: "serve",
        flags: &["listen", "target", "model", "defense", "budget", "public-url", "export"],
        examples: &[
            ("serve", "browse the runs in hoodwink-runs"),
            ("serve --model openai/NAME --budget 1", "attack a model live"),
        ],
    },
    ShortHelp { command: "optimize", flags: &["model", "objective", "budget", "dry-run", "out"], examples: &[] },
    ShortHelp { command: "study", flags: &["model", "generator", "budget", "dry-run", "out"], examples: &[] },
];

/// `cli` with its short help. `words` are the arguments that it is about to parse.
pub fn shortened(cli: Command, words: impl Iterator<Item = OsString>) -> Command {
    // clap cannot vary headings or commands between the two helps, so it is told which one is wanted.
    let words: Vec<OsString> = words.collect();
    if !words.is_empty() && !words.iter().any(|word| word == "-h") {
        return cli;
    }
    let cli = cli.mut_subcommands(|command| match COMMANDS.iter().find(|help| help.command == command.get_name()) {
        Some(help) => help.apply(command),
        None => command,
    });
    if !words.iter().all(|word| word == "-h") {
        return cli;
    }
    let is_main = |command: &Command| MAIN_COMMANDS.contains(&command.get_name());
    let others: Vec<&str> = cli.get_subcommands().filter(|it| !is_main(it)).map(Command::get_name).collect();
    let ending =
        format!("{}More commands, which `hoodwink --help` describes:\n  {}", examples(FIRST_STEPS), others.join(", "));
    cli.after_help(ending).disable_help_subcommand(true).mut_subcommands(|command| {
        let place = MAIN_COMMANDS.iter().position(|name| *name == command.get_name());
        command.hide(place.is_none()).display_order(place)
    })
}

impl ShortHelp {
    fn apply(&self, command: Command) -> Command {
        let examples = examples(self.examples);
        if self.flags.is_empty() {
            return command.after_help(examples);
        }
        let ending = format!("{examples}`hoodwink {} --help` lists every flag.", self.command);
        command.after_help(ending).mut_args(|flag| {
            let is_rare = flag.get_long().is_some_and(|name| !self.flags.contains(&name));
            flag.hide_short_help(is_rare).help_heading(None)
        })
    }
}

fn examples(examples: &[(&str, &str)]) -> String {
    let lines: String =
        examples.iter().map(|(words, purpose)| format!("  # {purpose}\n  hoodwink {words}\n")).collect();
    if lines.is_empty() { lines } else { format!("Examples:\n{lines}\n") }
}
