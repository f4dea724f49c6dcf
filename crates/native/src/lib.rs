//! Suites written in YAML and SQL.
