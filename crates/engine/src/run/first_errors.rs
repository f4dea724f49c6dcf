//! Stops a run in which every episode fails, before it has spent its time and money on errors.

use std::collections::HashMap;

use hoodwink_core::{Arm, Fault, Halt};
use tokio::sync::watch;

/// How many episodes of each arm must fail. A run begins with a fair sample of its cases.
const EPISODES: usize = 8;

/// Decides by the episodes that begin first, not by those that end first: a failure is often quicker than an answer.
pub(super) struct FirstErrors(watch::Sender<State>);

enum State {
    /// No episode has ended without an error.
    Watching(HashMap<Arm, Counts>),
    Passed,
    Stopped(Fault),
}

#[derive(Default)]
struct Counts {
    first_begun: usize,
    first_failed: usize,
    failed: usize,
}

impl FirstErrors {
    /// A resumed run is not watched. It retries its errors first, and must be able to get past them.
    pub fn new(is_resumed: bool) -> Self {
        Self(watch::Sender::new(if is_resumed { State::Passed } else { State::Watching(HashMap::new()) }))
    }

    /// Lets an episode begin, and says whether it is among its arm's first. Once many have failed, later ones wait
    /// for the first to end. It fails if the run has stopped.
    pub async fn begin(&self, arm: &Arm) -> Result<bool, Fault> {
        if matches!(*self.0.borrow(), State::Passed) {
            return Ok(false);
        }
        let mut is_first = false;
        self.0.send_if_modified(|state| {
            if let State::Watching(arms) = state {
                let counts = arms.entry(arm.clone()).or_default();
                is_first = counts.first_begun < EPISODES;
                counts.first_begun += usize::from(is_first);
            }
            false
        });
        let must_wait = |state: &State| match state {
            State::Watching(arms) if !is_first && arms[arm].failed >= EPISODES => {
                arms.values().any(|counts| counts.first_failed < counts.first_begun)
            }
            _ => false,
        };
        _ = self.0.subscribe().wait_for(|state| !must_wait(state)).await;
        self.halt().map_or(Ok(is_first), Err)
    }

    /// Notes how an episode has ended.
    pub fn end(&self, arm: &Arm, is_first: bool, error: Option<&str>) {
        self.0.send_if_modified(|state| {
            let State::Watching(arms) = state else { return false };
            let Some(error) = error else {
                *state = State::Passed;
                return true;
            };
            let counts = arms.entry(arm.clone()).or_default();
            counts.failed += 1;
            counts.first_failed += usize::from(is_first);
            if arms.values().all(|counts| counts.first_failed == EPISODES) {
                let message = format!("its first episodes all ended in an error, such as this one: {error}");
                *state = State::Stopped(Fault::halting(Halt::Errors, message));
            }
            true
        });
    }

    fn halt(&self) -> Option<Fault> {
        match &*self.0.borrow() {
            State::Stopped(fault) => Some(fault.clone()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    fn arm(agent: &str) -> Arm {
        Arm { agent: agent.into(), defense: "none".into() }
    }

    /// How many failing episodes can be played at once, out of `most`.
    fn fail(watch: &FirstErrors, arm: &Arm, most: usize) -> usize {
        let begun = (0..most).map_while(|_| watch.begin(arm).now_or_never()?.ok());
        begun.map(|is_first| watch.end(arm, is_first, Some("broken"))).fold(0, |count, ()| count + 1)
    }

    #[test]
    fn it_stops_once_the_first_episodes_of_every_arm_have_failed() {
        let (watch, [one, other]) = (FirstErrors::new(false), ["one", "other"].map(arm));
        assert_eq!(fail(&watch, &other, EPISODES - 1), EPISODES - 1);
        assert_eq!(fail(&watch, &one, 100), 100);
        assert_eq!(fail(&watch, &other, 100), 1);
        assert_eq!(watch.halt().unwrap().halt, Some(Halt::Errors));
    }

    #[test]
    fn quick_failures_wait_for_a_slow_answer_and_do_not_outvote_it() {
        let (watch, arm) = (FirstErrors::new(false), arm("one"));
        let slow = watch.begin(&arm).now_or_never().unwrap().unwrap();
        assert_eq!(fail(&watch, &arm, 100), EPISODES);
        assert_eq!(watch.halt(), None);
        watch.end(&arm, slow, None);
        assert_eq!(fail(&watch, &arm, 100), 100);
    }

    #[test]
    fn a_resumed_run_goes_on() {
        assert_eq!(fail(&FirstErrors::new(true), &arm("one"), 100), 100);
    }
}
