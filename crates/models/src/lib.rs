//! Model providers, with retry, metering, budget and sharing.
