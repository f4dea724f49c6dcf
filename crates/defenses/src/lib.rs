//! Defenses, and the simulated user who approves calls.
