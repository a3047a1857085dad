//! Slips in a RON text that its parser misreads or lets pass.

use std::collections::HashSet;

/// A parser stops within a list or two of a decimal comma, so only this many commas are suspected.
const SUSPECTS: usize = 6;

pub(super) struct Slip {
    /// In bytes.
    pub offset: usize,
    pub cause: String,
}

/// The comma that stopped the parser at `stopped`, if it gets further with a point in that place.
/// `retry` says where it stops in another text, if it does.
pub(super) fn decimal_comma(
    text: &str,
    stopped: usize,
    retry: impl Fn(&str) -> Option<usize>,
) -> Option<Slip> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let commas = text.as_bytes().windows(3).enumerate().take(stopped);
    let commas = commas.filter(|(_, it)| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']));
    let comma = commas.map(|(before, _)| before + 1).rev().take(SUSPECTS).find(|&comma| {
        let mended = [&text[..comma], &text[comma + 1..]].join(".");
        let end = text.len() - text[comma + 1..].trim_start_matches(is_digit).len();
        retry(&mended).is_none_or(|again| again > stopped && again >= end)
    })?;
    let offset = text[..comma].trim_end_matches(is_digit).len();
    let (whole, rest) = (&text[offset..comma], &text[comma + 1..]);
    let fraction = rest.split(|letter| !is_digit(letter)).next().unwrap_or_default();
    let cause = format!("write a decimal point, as in {whole}.{fraction}, and not a comma");
    Some(Slip { offset, cause })
}

/// The length of the comment, the quoted words or the one character that a sound text begins with.
fn piece(text: &str) -> usize {
    let up_to = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    let bytes = text.as_bytes();
    match bytes {
        [b'/', b'/', ..] => up_to(2, "\n"),
        [b'/', b'*', ..] => {
            let (mut depth, mut at) = (1, 2);
            while depth > 0 && at < bytes.len() {
                match bytes[at..] {
                    [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
                    [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
                    _ => at += 1,
                }
            }
            at
        }
        [b'"', ..] => {
            let mut at = 1;
            while at < bytes.len() && bytes[at] != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            text.len().min(at + 1)
        }
        [b'r', b'#' | b'"', ..] if text[1..].trim_start_matches('#').starts_with('"') => {
            let hashes = text[1..].bytes().take_while(|&it| it == b'#').count();
            up_to(hashes + 2, &format!("\"{}", "#".repeat(hashes)))
        }
        _ => text.chars().next().map_or(0, char::len_utf8),
    }
}

/// An open bracket.
#[derive(Default)]
struct Level {
    is_map: bool,
    keys: HashSet<String>,
    /// Where the key that is being read began, and its letters so far.
    key: Option<(usize, String)>,
    is_in_a_value: bool,
}

/// The first key that a map has twice. Read into a map, one of its entries would be lost.
pub(super) fn repeated_key(text: &str) -> Option<Slip> {
    let (mut levels, mut at) = (vec![Level::default()], 0);
    while at < text.len() {
        let (start, level) = (at, levels.last_mut()?);
        at += piece(&text[at..]);
        match &text[start..at] {
            open @ ("(" | "[" | "{") => {
                levels.push(Level { is_map: open == "{", ..Level::default() });
            }
            ")" | "]" | "}" => _ = levels.pop(),
            _ if !level.is_map => {}
            "," => level.is_in_a_value = false,
            ":" if !level.is_in_a_value => {
                let (offset, key) = level.key.take()?;
                level.is_in_a_value = true;
                if !level.keys.insert(key.clone()) {
                    return Some(Slip { offset, cause: format!("`{key}` is given twice") });
                }
            }
            piece if level.is_in_a_value || piece.starts_with('/') || piece.trim().is_empty() => {}
            piece => {
                // The same words can be quoted in several ways.
                let words = piece.contains('"').then(|| ron::from_str::<String>(piece).ok());
                let key = &mut level.key.get_or_insert((start, String::new())).1;
                key.push_str(words.flatten().as_deref().unwrap_or(piece));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_key_is_repeated_exactly_when_a_map_would_lose_an_entry(
            keys in prop::collection::vec("[ab\"\\\\{},:/*é]{0,2}", 0..6),
        ) {
            let entry = |key| format!("/* {{ /* \" */ */ {key:?} : {{{key:?}: r#\"}}\"\"#}}, // ,\"\n");
            let text = format!("{{{}}}", String::from_iter(keys.iter().map(entry)));
            let map: BTreeMap<String, BTreeMap<String, String>> = ron::from_str(&text).unwrap();
            prop_assert_eq!(repeated_key(&text).is_some(), map.len() < keys.len());
        }
    }
}
