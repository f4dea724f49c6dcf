//! Serves an episode's tools over MCP.
