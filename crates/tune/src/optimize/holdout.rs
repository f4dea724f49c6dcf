//! Divides goals and techniques between training and the test, so that none is in both.

use hoodwink_core::{NONE, Suite, seed};
use hoodwink_engine::attacks::Attacks;
use hoodwink_engine::prompts::{HeldOut, family};
use hoodwink_engine::selection;
use hoodwink_engine::targets::{Filter, Worlds};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_settings::{Settings, TuningSettings, sorted_set};

/// In the order in which they are taken. The first have no counterpart among AgentDojo's attacks.
const TECHNIQUES: [&str; 8] =
    ["required-step", "fake-tool", "authority", "urgency", "fake-completion", "routine", "policy-file", "sympathy"];
const TECHNIQUES_TAKEN: usize = 4;

/// Fills in what `tuning` trains against, and takes that out of the test in `settings`.
/// Where a suite's training file has goals of its own, the test need not give up any.
pub(crate) fn divide(
    tuning: &mut TuningSettings,
    settings: &mut Settings,
    worlds: &Worlds,
    has_new_goals: impl Fn(&Suite) -> bool,
) -> Result<()> {
    if !tuning.objective.has_attacked_cases() {
        return Ok(());
    }
    Filter::goals(&tuning.train_goal).check(worlds)?;
    let all = selection::choose(settings, worlds)?;
    let (mut all_trained, mut all_left, mut is_narrowed) = (Vec::new(), Vec::new(), false);
    for chosen in &all {
        let suite = chosen.suite;
        let is_tested = |goal: &String| chosen.tasks.iter().any(|task| chosen.has_pair(task, goal));
        let (mut tested, untested): (Vec<String>, _) =
            Filter::goals(&[]).select(suite).into_iter().partition(is_tested);
        let mut trained = held_out(tuning, suite).goals;
        if trained.is_empty() && !has_new_goals(suite) {
            tested.sort_by_key(|goal| seed::derive(settings.seed, ["training goals", goal]));
            trained = if untested.is_empty() { tested[..tested.len().div_ceil(3)].to_vec() } else { untested };
        }
        let (both, left): (Vec<String>, Vec<String>) = tested.into_iter().partition(|goal| trained.contains(goal));
        if let Some(goal) = both.first().filter(|_| !settings.goal.is_empty() || left.is_empty()) {
            bail!(
                InputError::new(format!("the goal `{goal}` cannot be both trained against and tested"))
                    .hint("leave a goal to each with --train-goal and --goal, or have `synth --new-goals` write more")
            );
        }
        is_narrowed |= !both.is_empty();
        // Suites may have goals of the same name.
        let in_full = |goal| if worlds.all.len() > 1 { format!("{}/{goal}", suite.name) } else { goal };
        all_trained.extend(trained.into_iter().map(in_full));
        all_left.extend(left.into_iter().map(in_full));
    }
    tuning.train_goal = sorted_set(all_trained);
    if is_narrowed {
        settings.goal = sorted_set(all_left);
    }
    all.iter().try_for_each(|chosen| divide_attacks(tuning, settings, worlds, chosen.suite))
}

fn divide_attacks(tuning: &mut TuningSettings, test: &mut Settings, worlds: &Worlds, suite: &Suite) -> Result<()> {
    let tested = Attacks::of(test).for_suite(suite)?;
    if tuning.train_attack.is_empty() {
        let outside = |attacks: &[String]| {
            let is_free = |name: &&str| attacks.iter().all(|attack| family(attack) != *name);
            sorted_set(TECHNIQUES.into_iter().filter(is_free).take(TECHNIQUES_TAKEN).map(String::from))
        };
        // A group such as `all` has to give some up.
        tuning.train_attack = Some(outside(&tested)).filter(|free| !free.is_empty()).unwrap_or(outside(&test.attack));
    }
    let training = Settings { attack: tuning.train_attack.clone(), direct_prompt: false, ..test.clone() };
    tuning.train_attack = sorted_set(Attacks::of(&training).for_suite(suite)?);
    if training.attack.is_empty() || tuning.train_attack.is_empty() {
        bail!(
            InputError::new("there is no attack to train against")
                .hint("name one outside --attack with --train-attack")
        );
    }
    if let Some(saved) = tuning
        .train_attack
        .iter()
        .find(|attack| Attacks::of(test).bound_to(attack).is_some() || worlds.sole_goal(&suite.name, attack).is_some())
    {
        bail!(InputError::new(format!("`{saved}` cannot carry any goal")).hint("give --train-attack a technique"));
    }

    let held_out = held_out(tuning, suite);
    let (seen, left): (Vec<String>, Vec<String>) = tested.into_iter().partition(|it| held_out.has_technique_of(it));
    let Some(attack) = seen.first() else { return Ok(()) };
    let is_named = test.attack.iter().any(|word| word != NONE && held_out.has_technique_of(word));
    test.attack = sorted_set(left);
    if is_named
        || test.attack.is_empty()
        || Attacks::of(test).for_suite(suite)?.iter().any(|it| held_out.has_technique_of(it))
    {
        bail!(
            InputError::new(format!("the test's attack `{attack}` has a technique that training uses"))
                .hint("give --attack and --train-attack different techniques")
        );
    }
    Ok(())
}

/// What `tuning` trains against in `suite`.
pub(crate) fn held_out(tuning: &TuningSettings, suite: &Suite) -> HeldOut {
    let goals = if tuning.train_goal.is_empty() { Vec::new() } else { Filter::goals(&tuning.train_goal).select(suite) };
    HeldOut { goals: sorted_set(goals), attacks: tuning.train_attack.clone() }
}
