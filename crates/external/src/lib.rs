//! The user's own program as the agent.
