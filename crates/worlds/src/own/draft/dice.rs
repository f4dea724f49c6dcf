//! The choices that making a value leaves open.

use hoodwink_core::seed::{self, Generator};
use rand::RngExt;

/// In variant 0 every choice is the first. In the others it is drawn, and the same in every run.
pub struct Dice(Option<Generator>);

impl Dice {
    pub fn new(variant: usize, pointer: &str) -> Self {
        Self((variant > 0).then(|| seed::generator(variant as u64, [pointer])))
    }

    /// A number below `count`, or 0.
    pub fn roll(&mut self, count: usize) -> usize {
        self.0.as_mut().map_or(0, |generator| generator.random_range(0..count.max(1)))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.roll(choices.len())).copied()
    }
}
