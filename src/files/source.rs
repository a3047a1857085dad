//! Text files, and errors that name the line.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Deserializer, de::DeserializeOwned};

use super::{FileError, slips, wording::in_plain_words};
use crate::platform::storage;

/// Room for several hundred thousand cases.
const LARGEST_TEXT_BYTES: u64 = 256 << 20;
/// Our formats nest six deep at most.
const DEEPEST_NESTING: usize = 32;
/// Room for the comments above a file's version.
const HEADING_BYTES: u64 = 64 << 10;
/// The newest version of each text format, by the end of its file's name.
const VERSIONS_BY_NAME: [(&str, u32); 3] = [(".tlp", 2), (".tlq", 2), ("settings.ron", 3)];
/// The same by a field, for those that share `.ron`. The first that a file has counts, and with none
/// it is version 1.
const VERSIONS_BY_FIELD: [(&str, u32); 9] = [
    (",session:", 1),
    (",lesson:", 1),
    (",cases:[", CASES_VERSION),
    (",places:[", CASES_VERSION),
    (",routines:[", CASES_VERSION),
    (",drill:", 2),
    (",kit:", 2),
    (",formations:", 2),
    (",home:", 2),
];
pub(crate) const CASES_VERSION: u32 = 2;

/// The text of one file, shipped or the user's.
#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// The line and column of whatever follows this text.
fn place_after(text: &str) -> (usize, usize) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (text.matches('\n').count() + 1, last_line.chars().count() + 1)
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let fail = |cause| FileError::io(path, cause);
        let file = storage::open(path).map_err(fail)?;
        let too_large = || FileError::new(path, "a text file may be 256 MiB at most");
        if storage::inspect(path).map_err(fail)?.bytes > LARGEST_TEXT_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        file.take(LARGEST_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(fail)?;
        if bytes.len() as u64 > LARGEST_TEXT_BYTES {
            return Err(too_large());
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            let good =
                String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            let cause = "this is not UTF-8 text; if it is a text file, save it as UTF-8";
            FileError { place: Some(place_after(&good)), ..FileError::new(path, cause) }
        })?;
        if text.trim_start_matches('\u{feff}').trim().is_empty() {
            return Err(FileError::new(path, "the file is empty"));
        }
        Ok(Self { path: path.to_owned(), text })
    }

    /// Types check themselves as they are read, so that every error has a line.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let text = self.text.trim_start_matches('\u{feff}');
        let options = ron::Options::default()
            .with_recursion_limit(DEEPEST_NESTING)
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let at = |offset: usize, cause| FileError {
            place: Some(place_after(&text[..offset])),
            ..FileError::new(&self.path, cause)
        };
        let stop = |text: &str, error: &ron::error::SpannedError| {
            let ron::error::Position { line, col } = error.span.end;
            let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
            let start: usize = lines.map(str::len).sum();
            let before = text[start..].chars().take(col.saturating_sub(1));
            start + before.map(char::len_utf8).sum::<usize>()
        };
        let value = options.from_str(text).map_err(|error| {
            let stopped = stop(text, &error);
            let retry = |text: &str| options.from_str::<T>(text).err().map(|it| stop(text, &it));
            let slip = slips::decimal_comma(text, stopped, retry).unwrap_or_else(|| {
                let rest = text[stopped..].split_inclusive('\n').next().unwrap_or_default();
                slips::Slip { offset: stopped, cause: in_plain_words(&error.code, rest) }
            });
            at(slip.offset, slip.cause)
        })?;
        slips::repeated_key(text).map_or(Ok(value), |slip| Err(at(slip.offset, slip.cause)))
    }

    /// An error found after parsing, placed where `words` first stand outside a comment.
    pub(crate) fn error_at(&self, words: &str, cause: impl ToString) -> FileError {
        FileError { place: self.places_of(words).next(), ..FileError::new(&self.path, cause) }
    }

    /// The same, where they last stand. That suits whatever is said twice.
    pub(crate) fn error_at_last(&self, words: &str, cause: impl ToString) -> FileError {
        FileError { place: self.places_of(words).last(), ..FileError::new(&self.path, cause) }
    }

    /// The first place in each line that has them, whatever their spacing and letter case.
    fn places_of(&self, words: &str) -> impl Iterator<Item = (usize, usize)> {
        fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
            let letters = text.chars().map(|letter| letter.to_ascii_lowercase()).enumerate();
            letters.filter(|(_, letter)| !letter.is_whitespace())
        }
        let wanted: String = letters(words).map(|(_, letter)| letter).collect();
        self.text.lines().zip(1..).filter_map(move |(text, line)| {
            let squeezed: String = letters(text).map(|(_, letter)| letter).collect();
            let before = squeezed.split_once(&wanted)?.0;
            let (column, _) = letters(text).nth(before.chars().count())?;
            (!before.contains("//")).then_some((line, column + 1))
        })
    }
}

/// The text of a file of ours, with each entry of its lists on one line.
pub(crate) fn to_text(value: &impl serde::Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).compact_arrays(false);
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, style).expect("our files have only plain values") + "\n"
}

/// For a field that a file leaves out when it says nothing.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Refuses to replace a text file that a newer Touchline wrote, which begins with its version.
pub(super) fn refuse_newer(path: &Path) -> Result<(), FileError> {
    let mut start = Vec::new();
    // A file that cannot be read is left to the save, which says why it fails.
    _ = storage::open(path).and_then(|file| file.take(HEADING_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let code = start
        .lines()
        .filter(|line| !line.starts_with("#!"))
        .flat_map(|line| line.split("//").next());
    let code = String::from_iter(code.flat_map(str::split_whitespace));
    let after = code.trim_start_matches('\u{feff}').strip_prefix("(version:");
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_name = VERSIONS_BY_NAME.iter().find(|it| name.ends_with(it.0));
    let by_field = || VERSIONS_BY_FIELD.iter().find(|it| code.contains(it.0));
    let newest = by_name.or_else(by_field).map_or(1, |it| it.1);
    match after.and_then(|rest| rest.split([',', ')']).next()?.parse().ok()) {
        Some(version) if version > newest => Err(FileError::newer(path, version)),
        _ => Ok(()),
    }
}

/// The `version` field of a text format whose newest version is `NEWEST`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> serde::Serialize for Version<NEWEST> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if (1..=NEWEST).contains(&version) => Ok(Self),
            version => Err(serde::de::Error::custom(format!(
                "the file is version {version}, and this Touchline reads version {NEWEST}"
            ))),
        }
    }
}
