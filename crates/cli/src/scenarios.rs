//! Scenarios on the command line.

use anyhow::Result;
use serde_json::Value;

pub fn listing(_targets: &[String]) -> Result<Vec<Value>> {
    Ok(Vec::new())
}
