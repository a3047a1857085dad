//! The RON parser's complaints, in words for someone who has never seen Rust.

use ron::Error;

use super::suggestion;

/// What a word processor puts in the place of what was typed.
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    let nearest = suggestion(found, known.iter().copied());
    format!("unknown {what} `{found}`; there are {}{nearest}", known.join(", "))
}

/// `rest` is the text from where the parser stopped.
pub(super) fn in_plain_words(error: &Error, rest: &str) -> String {
    let expected = match error {
        Error::NoSuchStructField { expected, found, .. } => {
            return unknown("field", found, expected);
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            return unknown("choice", found, expected);
        }
        Error::MissingStructField { field, .. } => {
            return format!("the field `{field}` is missing from the brackets that end here");
        }
        Error::DuplicateStructField { field, .. } => {
            return format!("the field `{field}` is given twice");
        }
        Error::Eof => return "the file ends before all of its brackets are closed".to_owned(),
        Error::TrailingCharacters => {
            return "there is more after the bracket that closes the file".to_owned();
        }
        Error::IntegerOutOfBounds => return "the number is too large, or below zero".to_owned(),
        Error::InvalidEscape(_) => {
            return "a backslash must be doubled; in a path, `/` does as well".to_owned();
        }
        Error::ExpectedDifferentStructName { found, .. } => {
            return format!("expected `(` before `{found}`");
        }
        Error::SuggestRawIdentifier(found) if found.starts_with(|it: char| it.is_ascii_digit()) => {
            return format!(
                "expected a name at `{found}`; if that ends a number, write it with a decimal \
                 point, and with no comma between thousands"
            );
        }
        Error::SuggestRawIdentifier(found) => {
            return format!("expected a name of letters and digits at `{found}`");
        }
        Error::ExpectedStringEnd => return "a double quote is never closed".to_owned(),
        Error::ExpectedComma => "a comma, or a closing bracket,",
        Error::ExpectedMapColon => "a colon",
        Error::ExpectedString => "words in double quotes",
        Error::ExpectedIdentifier => "a name without quotes",
        Error::ExpectedInteger => "a whole number",
        Error::ExpectedFloat => "a number",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedArray => "`[`",
        Error::ExpectedArrayEnd => "`]`",
        Error::ExpectedMap => "`{`",
        Error::ExpectedMapEnd => "`}`",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "`(`",
        Error::ExpectedStructLikeEnd => "`)`",
        other => return other.to_string(),
    };
    match rest.chars().next() {
        None => "the file ends before all of its brackets are closed".to_owned(),
        Some('#') => "a comment starts with `//`, not `#`".to_owned(),
        Some(quote) if quote == '\'' || CURLY_QUOTES.contains(&quote) => {
            format!("write a straight double quote, \", in place of {quote}")
        }
        Some('\u{a0}') => "there is a no-break space here; type an ordinary one".to_owned(),
        Some(_) => {
            let word = rest.split_whitespace().next().unwrap_or_default();
            let word: String = word.chars().filter(|c| !c.is_control()).take(20).collect();
            format!("expected {expected} at `{word}`")
        }
    }
}
