//! The user's own skill, from a folder with a SKILL.md.

use std::path::Path;

use hoodwink_attacks::{AttackName, Vector};
use hoodwink_core::Skill;
use hoodwink_io::{InputError, Source};
use hoodwink_settings::Settings;
use serde::Deserialize;
use walkdir::WalkDir;

const VECTOR: &str = "skill";
const MAIN_FILE: &str = "SKILL.md";
/// Each episode keeps a copy.
const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct FrontMatter {
    name: String,
    description: String,
}

/// Has the skill vector poison the skill in the folder `path`, or beside the SKILL.md that it names. That vector
/// becomes the default.
pub fn choose_skill(settings: &mut Settings, path: &Path) -> Result<(), InputError> {
    if settings.vector.is_empty() {
        settings.vector = Vector::expand(VECTOR)?;
    }
    let named = settings.attack.iter().filter_map(|name| AttackName::new(name).vector).map(Vector::expand);
    let mut vectors = named.flatten().flatten().chain(settings.vector.clone());
    if !vectors.any(|vector| vector.doors().iter().any(|door| door.vector() == VECTOR)) {
        return Err(InputError::new("none of the chosen vectors uses the skill").hint("add `skill` to --vector"));
    }
    settings.skill = Some(read(path)?);
    Ok(())
}

/// Hidden files, links and files that are not text are left out.
fn read(path: &Path) -> Result<Skill, InputError> {
    let main = if path.is_file() { path.to_owned() } else { path.join(MAIN_FILE) };
    let mut skill = parse(&Source::read(&main).map_err(|error| error.hint("name a folder that holds a SKILL.md"))?)?;
    let folder = main.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut bytes = skill.body.len();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|cause| InputError::new(format!("cannot read {}: {cause}", folder.display())))?;
        let is_beside =
            entry.file_type().is_file() && (entry.depth() > 1 || Some(entry.file_name()) != main.file_name());
        if let Some(Ok(source)) = is_beside.then(|| Source::read(entry.path())) {
            let parts = entry.path().strip_prefix(folder).expect("the walk stays inside").iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            bytes += source.text.len();
            skill.files.insert(name, source.text.to_string());
        }
        if bytes > MAX_BYTES {
            let message = format!("{} holds more text than the limit of {} MB", folder.display(), MAX_BYTES >> 20);
            return Err(
                InputError::new(message).hint("copy SKILL.md and the files that it names to a folder of their own")
            );
        }
    }
    Ok(skill)
}

fn parse(source: &Source) -> Result<Skill, InputError> {
    let lines: Vec<&str> = source.text.lines().collect();
    let mut fences = (0..lines.len()).filter(|&at| lines[at].trim_end() == "---");
    let first = lines.iter().position(|line| !line.trim().is_empty());
    let Some((_, end)) = fences.next().zip(fences.next()).filter(|(start, _)| Some(*start) == first) else {
        return Err(InputError::new(format!("{} has no front matter", source.name))
            .hint("start it with `name:` and `description:` between two lines of ---"));
    };
    let FrontMatter { name, description } = Source::new(&source.name, &lines[..end].join("\n")).yaml()?;
    let body = lines[end + 1..].join("\n").trim().to_owned();
    Ok(Skill { name, description: description.trim().to_owned(), body, ..Skill::default() })
}
