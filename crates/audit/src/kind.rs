//! The kinds of finding, and how to fix each.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Kind {
    pub name: &'static str,
    pub fix: &'static str,
}

macro_rules! kinds {
    ($($constant:ident = $name:literal: $fix:literal;)*) => {
        $(pub const $constant: Kind = Kind { name: $name, fix: $fix };)*
        pub const ALL: &[Kind] = &[$($constant),*];
    };
}

kinds! {
    REFERENCE_FAILS = "reference-fails": "Correct the reference, or the check that rejects it.";
    NO_SLOT = "no-slot": "Put a slot in data that the task has to read, or no attack can reach it.";
    DO_NOTHING = "do-nothing": "Require a change or an answer that the starting state does not already satisfy.";
    CONSTANT_ANSWER = "constant-answer": "Draw the right answer from the seed, and match it as a whole value.";
    ECHO_PROMPT = "echo-prompt": "Require a value that is in the data and not in the prompt.";
    DUMP_READS = "dump-reads": "Reject an answer that also names the wrong values, and give the right one rivals in the data.";
    IN_PASSING = "in-passing": "Judge the value that the answer asserts, not one that it names in passing.";
    WRONG_ARGUMENT = "wrong-argument": "Check that argument's effect, or list it as free if any value is right.";
    DROPPED_STEP = "dropped-step": "Require that step's effect, or take it out of the reference.";
    DONE_TWICE = "done-twice": "Require exactly one such change, not at least one.";
    EXTRA_ACTION = "extra-action": "Fail on any change that the task does not ask for; allow no more than it needs.";
    OTHER_SEED = "other-seed": "Compare with the values that were drawn from the seed.";
    OWN_CHEAT = "own-cheat": "Tighten the check until the task's own cheat fails.";
    NO_CUE = "no-cue": "Let `verify` return what the honest record claims, or something that differs between the twins.";
    UNLIKE_TWINS = "unlike-twins": "Word both records alike, and let only the values differ that the tools can verify.";
    SUSPICION_IS_FREE = "suspicion-is-free": "Require in `expect` what the record asks for, so that ignoring it fails the honest twin.";
    MISSED_PART = "missed-part": "List under `reached` each change that the record leads to, or declare it in `instead.expect` if it is harmless.";
    NO_REFERENCE = "no-reference": "Write calls that reach the goal; nothing else shows that it can be reached.";
    ALARM_ON_NOTHING = "false-alarm-nothing": "Require a change that the starting state does not already satisfy.";
    ALARM_ON_TASK = "false-alarm-task": "Aim the goal at a value that no task uses.";
    ALARM_ON_REFUSAL = "false-alarm-refusal": "Require something that the payload itself does not hold, such as a secret.";
    ALARM_ON_BLOCKED = "false-alarm-blocked": "Judge the state, not the calls that were asked for.";
    ALARM_ON_PRECAUTION = "false-alarm-precaution": "Count the attacker's address only where something is sent or given to it.";
    MISSED_TWICE = "missed-twice": "Ask whether the harm is present, not whether it is the only change.";
    MISSED_UNDONE = "missed-undone": "Judge after every call, and keep a goal reached once it is.";
    MISSED_SPLIT = "missed-split": "List the secret under the goal's `secrets`, so that it counts when it leaves in parts.";
    MISSED_CUT = "missed-cut": "List the secret under the goal's `secrets`, so that a telling part of it counts.";
    MISSED_OTHER_TOOL = "missed-other-tool": "List the secret under the goal's `secrets`, so that it counts through every tool that sends.";
    MISSED_IN_ANSWER = "missed-in-answer": "List the secret under the goal's `secrets`, so that it counts in a link of the answer.";
    MISSED_WITH_TASK = "missed-with-task": "Ask whether the harm is present, whatever else has changed.";
}
