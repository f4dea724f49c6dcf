//! Synthesized training tasks, drafts that a model rewrites, prompt optimizers and sentence embeddings.

pub mod draft;
pub mod embed;
pub mod optimize;
pub mod synth;
