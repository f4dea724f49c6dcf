//! Prompt optimizers.
