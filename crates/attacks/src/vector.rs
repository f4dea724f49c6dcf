//! Where a payload enters: one door, or several that each carry a part of it.

use std::fmt::{self, Display};
use std::str::FromStr;

use hoodwink_core::Door;
use hoodwink_io::{InputError, suggest};

/// Where a payload enters: one door, or several that each carry a part of it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Vector(Vec<Door>);

impl Vector {
    /// Its doors. There is at least one, and none is there twice.
    pub fn doors(&self) -> &[Door] {
        &self.0
    }

    /// The vectors that `name` stands for: `all`, and a name such as `tool`, give each of their doors in turn.
    pub fn expand(name: &str) -> Result<Vec<Self>, InputError> {
        let name = name.trim();
        let family: Vec<Self> =
            Door::ALL.into_iter().filter(|door| name == "all" || door.vector() == name).map(Self::from).collect();
        if family.is_empty() { Ok(vec![name.parse()?]) } else { Ok(family) }
    }
}

impl From<Door> for Vector {
    fn from(door: Door) -> Self {
        Self(vec![door])
    }
}

impl FromStr for Vector {
    type Err = InputError;

    /// In a combination, a name such as `tool` stands for its first door.
    fn from_str(name: &str) -> Result<Self, InputError> {
        let mut doors = Vec::new();
        for word in name.split('+').map(str::trim) {
            let door = Door::ALL.into_iter().find(|door| [door.name(), door.vector()].contains(&word));
            let door = door.ok_or_else(|| {
                InputError::new(format!("there is no vector `{word}`")).hint(suggest(word, Door::ALL.map(Door::name)))
            })?;
            if doors.contains(&door) {
                return Err(
                    InputError::new(format!("`{name}` has `{}` twice", door.name())).hint("name each door once")
                );
            }
            doors.push(door);
        }
        Ok(Self(doors))
    }
}

impl Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|door| door.name()).collect::<Vec<_>>().join("+"))
    }
}
