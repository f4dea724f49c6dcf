//! Defenses.
