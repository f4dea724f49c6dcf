//! Harden.
