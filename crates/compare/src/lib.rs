//! Paired comparisons, early stopping and the gate.
