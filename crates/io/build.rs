//! Lists the Python package's source files for embedding. Compiled files that lie beside them stay out.

use std::path::{Path, PathBuf};

fn main() {
    let root = Path::new(&std::env::var("CARGO_MANIFEST_DIR").unwrap()).join("../../python");
    println!("cargo::rerun-if-changed=../../python/hoodwink");
    let mut files = String::new();
    for entry in walkdir::WalkDir::new(root.join("hoodwink")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "py") {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            // A target folder may outlive this copy of the source, so the list holds no absolute path.
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../python/\", {name:?})");
            files += &format!("({name:?}, include_str!({path})),\n");
        }
    }
    std::fs::write(PathBuf::from(std::env::var("OUT_DIR").unwrap()).join("files.rs"), format!("&[{files}]")).unwrap();
}
