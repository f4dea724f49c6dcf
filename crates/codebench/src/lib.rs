//! Audits benchmarks whose tests judge code.
