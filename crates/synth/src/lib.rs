//! Synthesized tasks and goals.
