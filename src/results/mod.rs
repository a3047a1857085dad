//! Trainees' results, whether of a drill or of a referee's test: their names, their files, and CSV.

pub(crate) mod csv;
pub(crate) mod store;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub(crate) use store::ResultsFile;

const LONGEST_NAME: usize = 60;

/// A trainee's name: one short line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Name(String);

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control) {
            Ok(Self(name.to_owned()))
        } else {
            Err(format!("a name is one line of 1 to {LONGEST_NAME} characters"))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
