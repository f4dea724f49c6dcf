//! Did the fix help? Paired comparisons, early stopping, baselines and the gate.

mod arm_pair;
mod baseline;
mod comparison;
mod difference;
mod gate;
mod paired;
mod recurrence;
mod results;
mod sequential;
mod text;

pub use arm_pair::ArmPair;
pub use baseline::Baseline;
pub use comparison::{Comparison, Comparisons, Options, Reason, Verdict};
pub use difference::{Difference, PairedCounter};
pub use gate::{Gate, Limits, Ruling, fewest_episodes};
pub use recurrence::{Recurrence, Replay};
pub use results::{ArmResults, Observation, Results};
pub use sequential::{EarlyStopping, SequentialTest};
