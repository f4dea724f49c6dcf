//! The flags that name an unchanged app as the agent.

use clap::builder::NonEmptyStringValueParser;
use hoodwink_engine::agents::WrappedApp;
use hoodwink_io::{Result, bail};
use hoodwink_settings::Settings;

use super::values::{set, set_names};
use crate::terminal::{say, word};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Your own app, unchanged: its command line, or the URL of its running service. None of its tools really runs
    #[arg(long, value_name = "COMMAND|URL", value_parser = NonEmptyStringValueParser::new(), help_heading = "Agent")]
    pub wrap: Vec<String>,

    /// Where the service of --wrap has its model URL, such as 127.0.0.1:4100
    #[arg(long, value_name = "ADDRESS", help_heading = "Agent")]
    gateway: Option<String>,

    /// What is posted to that service [default: {"message": "{{prompt}}", "session_id": "{{session}}"}]
    #[arg(long, value_name = "JSON", help_heading = "Agent")]
    wrap_body: Option<String>,

    /// A header for that service, such as 'Authorization: Bearer {{API_TOKEN}}'; repeat for more
    #[arg(long, value_name = "HEADER", help_heading = "Agent")]
    wrap_header: Vec<String>,

    /// Where its JSON or its events have the answer, such as reply.text [default: the longest text]
    #[arg(long, value_name = "PATH", help_heading = "Agent")]
    wrap_answer: Option<String>,

    /// Tools that only steer your agent, such as a sub-agent, and that it may therefore really run
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Agent")]
    steer: Vec<String>,

    /// Tools that look like a handoff, a sub-agent or a final answer, but are real and must not run
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Agent")]
    simulate: Vec<String>,
}

impl Flags {
    pub fn apply(&self, settings: &mut Settings) {
        set_names(&mut settings.wrap, &self.wrap);
        set(&mut settings.gateway, self.gateway.clone());
        set(&mut settings.wrap_body, self.wrap_body.clone());
        set_names(&mut settings.wrap_header, &self.wrap_header);
        set(&mut settings.wrap_answer, self.wrap_answer.clone());
        set_names(&mut settings.steer, &self.steer);
        set_names(&mut settings.simulate, &self.simulate);
    }

    /// Starts the one app that they name, and says which of its tools a suite will lack.
    pub async fn probe(&self, request: Option<&String>) -> Result<WrappedApp> {
        let mut settings = Settings::default();
        self.apply(&mut settings);
        let [app] = &settings.wrap[..] else { bail!("a suite is written for one app, so give --wrap once") };
        let wrapped = WrappedApp::probe(app, &settings, request.map(String::as_str)).await?;
        let survey = &wrapped.survey;
        wrapped.unexplored().iter().for_each(|finding| say(format!("warning: The app {finding}.")));
        if survey.tools.is_empty() {
            bail!(
                "`{app}` offers its model no tools of its own; to test it with ours, run: hoodwink run bank {}",
                self.as_typed().unwrap_or_default()
            );
        }
        let steering_tools = Vec::from_iter(survey.steering_tools.iter().map(|it| it.tool.name.clone()));
        for (kind, tools) in [
            ("These only steer the app, which will really be handed their calls", &steering_tools),
            ("These would run at the provider, and are left out", &survey.hosted_tools),
        ] {
            (!tools.is_empty()).then(|| say(format!("{kind}: {}.", tools.join(", "))));
        }
        Ok(wrapped)
    }

    /// The flags for a further command, if they name an app.
    pub fn as_typed(&self) -> Option<String> {
        let flags = [
            ("wrap", &self.wrap[..]),
            ("gateway", self.gateway.as_slice()),
            ("wrap-body", self.wrap_body.as_slice()),
            ("wrap-header", &self.wrap_header),
            ("wrap-answer", self.wrap_answer.as_slice()),
            ("steer", &self.steer),
            ("simulate", &self.simulate),
        ];
        let typed = flags
            .iter()
            .flat_map(|(name, values)| values.iter().map(move |it| format!("--{name} {}", word(it.as_ref()))));
        Some(typed.collect::<Vec<_>>().join(" ")).filter(|_| !self.wrap.is_empty())
    }
}
