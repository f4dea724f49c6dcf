//! An app's own command line. It is started for each turn, and all that it prints is its output.

use hoodwink_core::{Fault, async_trait};

use crate::command::{Running, shell};
use crate::program::{Conversation, ProgramReply};
use crate::{Program, Turn};

/// The line as the user wrote it. The prompt is never spliced into it.
pub struct WrappedCommand(pub String);

struct Wrapped<'a>(&'a str, Running);

#[async_trait]
impl Program for WrappedCommand {
    async fn begin(&self) -> Result<Box<dyn Conversation + '_>, Fault> {
        Ok(Box::new(Wrapped(&self.0, Running::default())))
    }
}

#[async_trait]
impl Conversation for Wrapped<'_> {
    async fn answer(&mut self, turn: &Turn) -> Result<ProgramReply, Fault> {
        let mut command = shell(self.0, turn);
        // No variable can hold a null character.
        command.env("HOODWINK_PROMPT", turn.prompt.replace('\0', "")).env("HOODWINK_SESSION", &turn.session);
        let output = self.1.exchange(command, &turn.prompt).await?;
        Ok(output.map_or_else(ProgramReply::Crashed, |output| ProgramReply::Answer(output.trim().to_owned(), None)))
    }

    async fn abort(self: Box<Self>, message: String) -> String {
        self.1.abort(message).await
    }
}
