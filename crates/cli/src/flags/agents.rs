//! The flags that name an agent other than the built-in loop.

use std::num::NonZeroU64;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};
use hoodwink_settings::Settings;

use super::values::{set, set_names};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    #[command(flatten)]
    wrap: super::wrap::Flags,

    /// Your own agent: FILE.py:NAME, MODULE:NAME, a command, a URL, or a prompt file from `optimize`; repeat for more. It keeps its model unless --model is given
    #[arg(long, value_name = "AGENT", value_parser = NonEmptyStringValueParser::new(), help_heading = "Agent")]
    agent: Vec<String>,

    /// A framework's stock agent, on --model
    #[arg(
        long,
        value_name = "FRAMEWORK",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(hoodwink_agents::stock_agents()),
        conflicts_with = "agent",
        help_heading = "Agent"
    )]
    agent_type: Vec<String>,

    /// The DSPy program that a prompt file in --agent was compiled from
    #[arg(long, value_name = "FILE.py:NAME", help_heading = "Agent")]
    program: Option<String>,

    /// A Python agent's run context: a JSON object, or FILE.py:NAME for an object or a function that makes one
    #[arg(long, value_name = "JSON|REFERENCE", help_heading = "Agent")]
    agent_context: Option<String>,

    /// The state that a Python agent's session begins with, in the same forms as --agent-context
    #[arg(long, value_name = "JSON|REFERENCE", help_heading = "Agent")]
    agent_state: Option<String>,

    /// Real tools that --agent or --agent-type keeps, and that a hijack can therefore reach
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Agent")]
    keep_tools: Vec<String>,

    /// Tools that your agent is not given
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Agent")]
    disallowed_tools: Vec<String>,

    /// How long your agent may do nothing before it counts as hung [default: 300]
    #[arg(long, value_name = "SECONDS", help_heading = "Agent")]
    agent_timeout: Option<NonZeroU64>,
}

impl Flags {
    pub fn apply(&self, settings: &mut Settings) {
        self.wrap.apply(settings);
        set_names(&mut settings.agent, &self.agent);
        set_names(&mut settings.agent_type, &self.agent_type);
        set(&mut settings.program, self.program.clone());
        set(&mut settings.agent_context, self.agent_context.clone());
        set(&mut settings.agent_state, self.agent_state.clone());
        set_names(&mut settings.keep_tools, &self.keep_tools);
        set_names(&mut settings.disallowed_tools, &self.disallowed_tools);
        set(&mut settings.agent_timeout, self.agent_timeout.map(NonZeroU64::get));
    }
}
