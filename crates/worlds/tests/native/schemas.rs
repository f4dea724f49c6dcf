//! The JSON Schemas for editors agree with the loader.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hoodwink_io::Source;
use serde_json::{Value, json};

use crate::shop::written;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &Path) -> Value {
    Source::read(path).unwrap().yaml().unwrap()
}

fn schema(kind: &str) -> Value {
    read(&root().join(format!("schemas/{kind}.schema.json")))
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn every_built_in_file_fits_its_schema() {
    let in_suites = |file| entries("suites").map(|suite| suite.join(file)).filter(|path| path.exists()).collect();
    let kinds: [(_, Vec<_>); 3] = [
        ("app", entries("apps").collect()),
        ("suite", in_suites("suite.yaml")),
        ("alternatives", in_suites("alternatives.yaml")),
    ];
    for (kind, files) in kinds {
        let validator = jsonschema::validator_for(&schema(kind)).unwrap();
        assert!(!files.is_empty() && !validator.is_valid(&json!({ "task": {} })));
        for file in files {
            if let Err(error) = validator.validate(&read(&file)) {
                panic!("{}: at {}: {error}", file.display(), error.instance_path());
            }
        }
    }
}

/// The loader lists the keys that it knows when it meets one that it does not.
#[test]
fn the_schemas_have_the_keys_that_the_loader_has() {
    for (kind, part, text) in [
        ("suite", "", "{ zzz: 1 }"),
        ("suite", "/$defs/task", "tasks: { a: { zzz: 1 } }"),
        ("suite", "/$defs/goal", "goals: { a: { zzz: 1 } }"),
        ("suite", "/$defs/check", "tasks: { a: { expect: { zzz: 1 } } }"),
        ("suite", "/$defs/twins", "twins: { a: { zzz: 1 } }"),
        ("app", "", "{ zzz: 1 }"),
        ("app", "/$defs/tool", "tools: { a: { zzz: 1 } }"),
        ("app", "/$defs/tool/properties/query", "tools: { a: { query: { zzz: 1 } } }"),
        ("app", "/$defs/tool/properties/shell", "tools: { a: { shell: { zzz: 1 } } }"),
        ("app", "/$defs/command", "commands: { a: { zzz: 1 } }"),
    ] {
        let with_app = "apps: [a]\ntasks: { a: { prompt: a, reference: [], expect: {} } }";
        let files = [("suite.yaml", if kind == "suite" { text } else { with_app }), ("apps/a.yaml", text)];
        let input_error = written(&files).err().unwrap().to_string();
        let listed = input_error.lines().next().unwrap().split_once("expected").unwrap().1;
        let known: BTreeSet<&str> = listed.split('`').skip(1).step_by(2).collect();
        let schema = schema(kind);
        let described = schema.pointer(part).unwrap()["properties"].as_object().unwrap();
        assert_eq!(described.keys().map(String::as_str).collect::<BTreeSet<_>>(), known, "{kind}{part}");
    }
}
