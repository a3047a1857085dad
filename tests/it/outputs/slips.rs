//! Names that are given twice, and decimal commas, in every kind of RON file.

use std::fs;

use tempfile::tempdir;

use super::{input, sample};
use crate::support::{Ran, package, touchline};

fn check(name: &str, text: &str) -> Ran {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    touchline(folder.path(), &format!("check {name}"))
}

#[test]
fn the_variant_that_is_given_twice_and_the_decimal_comma_are_named_with_their_places() {
    for (name, words) in [
        ("variant-twice.ron", ["a.ron:1:", "`a` is given twice"]),
        ("decimal-comma.ron", ["a.ron:9:20", "a decimal point, as in 0.3"]),
    ] {
        check("a.ron", &fs::read_to_string(input(name)).unwrap()).refuses(1, &words);
    }
}

#[test]
fn no_map_or_list_takes_a_name_twice() {
    for (file, entry, words) in [
        ("config/formations.ron", "formations: {", "given twice"),
        ("config/feelings.ron", "sway: {", "given twice"),
        ("config/mind.ron", "predicates: [", "exactly once"),
        ("config/teams/harbour.ron", "personalities: {", "given twice"),
        ("config/teams/harbour.ron", "substitutes: [", "repeated"),
        ("config/scenarios/last-man.ron", "players: {", "twice"),
        ("config/drills/finishing.ron", "players: [", "shares his number"),
        ("config/networks/strategy.ron", "percepts: [", "are named"),
        ("config/networks/strategy.ron", "states: [", "are named"),
        ("tests/samples/v1/tree.ron", "moves: {", "given twice"),
        ("tests/samples/v1/offside.review", "bookmarks: [", "marked twice"),
    ] {
        let text = fs::read_to_string(package().join(file)).unwrap();
        let (before, rest) = text.split_once(entry).unwrap();
        let entries = &rest[..rest.find(&format!("\n{}", closing(before, entry))).unwrap()];
        let twice = format!("{before}{entry}{entries}{rest}");
        check(file.rsplit('/').next().unwrap(), &twice).refuses(1, &[words]);
    }
}

/// The start of the line that closes a list, which is indented as the line that opens it.
fn closing(before: &str, entry: &str) -> String {
    format!(
        "{}{}",
        before.rsplit('\n').next().unwrap(),
        if entry.ends_with('{') { '}' } else { ']' }
    )
}

#[test]
fn a_decimal_comma_in_any_number_asks_for_a_point() {
    for name in [
        "cases.ron",
        "drill.ron",
        "team.ron",
        "tree.ron",
        "results.tlp",
        "config/body.ron",
        "config/formations.ron",
        "config/mind.ron",
        "config/networks/strategy.ron",
    ] {
        let text = fs::read_to_string(sample(name)).unwrap();
        let is_in_a_number = |&point: &usize| {
            let line = text[..point].rsplit('\n').next().unwrap();
            let is_code = !line.contains("//") && line.matches('"').count().is_multiple_of(2);
            is_code && [point - 1, point + 1].iter().all(|&at| text.as_bytes()[at].is_ascii_digit())
        };
        let points = text.match_indices('.').map(|(at, _)| at).filter(is_in_a_number);
        let points = Vec::from_iter(points);
        for &point in points.iter().step_by(points.len() / 12 + 1) {
            let slip = [&text[..point], &text[point + 1..]].join(",");
            let line = text[..point].matches('\n').count() + 1;
            let ran = check(name.rsplit('/').next().unwrap(), &slip);
            ran.refuses(1, &[&format!(":{line}:"), "decimal point"]);
        }
    }
}

#[test]
fn a_comma_between_two_numbers_is_not_blamed_for_another_slip() {
    let drill = fs::read_to_string(input("variant-twice.ron")).unwrap();
    let ran = check("a.ron", &drill.replace("rules", "rulez"));
    assert!(ran.err.contains("unknown field `rulez`"), "{}", ran.err);
}
