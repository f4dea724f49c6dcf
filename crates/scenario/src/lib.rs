//! Named choices of suites and attacks, with typed parameters.
