//! AgentDojo through the command line.
