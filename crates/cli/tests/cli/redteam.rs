//! Redteam.
