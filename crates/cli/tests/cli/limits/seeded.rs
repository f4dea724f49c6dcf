//! Random rounds that can be played again. `HOODWINK_FUZZ` multiplies their number, and `HOODWINK_FUZZ_SEED` changes them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hoodwink_core::seed::{self, Generator};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

pub fn rounds(count: u64, mut round: impl FnMut(&mut Generator)) {
    let seed = variable("HOODWINK_FUZZ_SEED").unwrap_or(0);
    for number in 0..count * variable("HOODWINK_FUZZ").unwrap_or(1) {
        let mut generator = seed::generator(seed, [&*number.to_string()]);
        let played = catch_unwind(AssertUnwindSafe(|| round(&mut generator)));
        assert!(played.is_ok(), "round {number} of seed {seed} failed");
    }
}

pub fn pick<'a, T>(generator: &mut Generator, choices: &'a [T]) -> &'a T {
    choices.choose(generator).unwrap()
}

pub fn word(generator: &mut Generator) -> String {
    (0..generator.random_range(9..14)).map(|_| generator.random_range('a'..='z')).collect()
}
