//! The AgentDojo benchmark as a world, and its logs as runs.
