//! A file's text, however it was saved.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use serde_saphyr::Location;

use crate::InputError;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The text of a file, with the name by which errors call it.
#[derive(Debug, Clone)]
pub struct Source {
    /// The path, as messages show it.
    pub name: Arc<str>,
    /// UTF-8 with `\n` line ends and no byte order mark.
    pub text: Arc<str>,
}

fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// A file of any size, to be read piece by piece as UTF-8.
pub fn open_text(path: &Path) -> Result<BufReader<impl Read + use<>>, InputError> {
    let file = File::open(path).map_err(|cause| InputError::new(format!("cannot read {}: {cause}", path.display())))?;
    Ok(BufReader::new(decoded(file)))
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let unreadable = |cause: std::io::Error| match cause.kind() {
            std::io::ErrorKind::InvalidData => {
                InputError::new(format!("{name} is not UTF-8 text")).hint("save it as UTF-8")
            }
            _ => InputError::new(format!("cannot read {name}: {cause}")),
        };
        let mut file = File::open(path).map_err(unreadable)?.take(MAX_FILE_BYTES + 1);
        let mut text = String::new();
        let read = decoded(&mut file).read_to_string(&mut text);
        if file.limit() == 0 {
            return Err(InputError::new(format!("{name} is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)));
        }
        read.map_err(unreadable)?;
        // YAML would end there, and the rest of the file be lost.
        if text.contains('\0') {
            return Err(
                InputError::new(format!("{name} is not text: it holds a NUL character")).hint("save it as UTF-8")
            );
        }
        Ok(Self::new(&name, &text))
    }

    /// `None` if there is no such file. A suite may come from a stranger, so neither a name nor a link may lead
    /// out of its folder.
    pub fn read_inside(folder: &Path, file: &str) -> Result<Option<Self>, InputError> {
        let path = folder.join(file);
        let (Ok(target), Ok(root)) = (path.canonicalize(), folder.canonicalize()) else { return Ok(None) };
        if !target.starts_with(root) {
            return Err(InputError::new(format!("{} leads outside the suite's folder", path.display()))
                .hint("copy the file into it"));
        }
        // Reading a pipe would never end.
        if !target.is_file() {
            return Err(InputError::new(format!("{} is not a regular file", path.display())));
        }
        Self::read(&path).map(Some)
    }

    /// Parses it as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let message = match message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message) {
                "recursion limit exceeded" => "it is nested deeper than the limit of 127 levels",
                _ if self.text.trim().is_empty() => "it is empty",
                message => message,
            };
            InputError::new(message).at(self, error.line(), error.column())
        })
    }

    /// An error that points at a place in this file.
    pub fn error_at(&self, location: Location, message: impl Into<String>) -> InputError {
        self.locate(InputError::new(message), location)
    }

    /// Makes `error` point at a place in this file.
    pub fn locate(&self, error: InputError, location: Location) -> InputError {
        error.at(self, location.line() as usize, location.column() as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Source, InputError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my file.yaml");
        std::fs::write(&path, bytes).unwrap();
        Source::read(&path)
    }

    #[test]
    fn marks_line_ends_and_utf16_give_the_same_text() {
        let utf16: Vec<u8> = "\u{feff}a: é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["a: é\n".as_bytes(), "\u{feff}a: é\r\n".as_bytes(), &utf16] {
            assert_eq!(&*read(bytes).unwrap().text, "a: é\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_by_name() {
        assert!(read(b"a: caf\xe9\n").unwrap_err().to_string().contains("my file.yaml is not UTF-8"));
    }

    #[test]
    fn an_error_shows_its_file_and_line() {
        let input_error = Source::new("suite.yaml", "a: 1\nb: many\n").yaml::<BTreeMap<String, u8>>().unwrap_err();
        let shown = input_error.to_string();
        assert!(shown.contains("suite.yaml:2:4") && shown.contains("b: many"), "{shown}");
    }
}
