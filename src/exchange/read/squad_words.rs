//! The words in which coaches write down a squad.

use super::table::plain;
use crate::{
    agent::Role,
    body::{Foot, Sex},
    scenario::squad::Wing,
};

pub(super) const ABILITIES: [&str; 8] =
    ["pace", "stamina", "control", "passing", "shooting", "heading", "tackling", "keeping"];

/// Each column's own name, and the others that it goes by.
const COLUMNS: [(&str, &str); 10] = [
    ("name", "names player players playername playersname fullname"),
    ("first name", "firstname forename givenname"),
    ("last name", "lastname surname familyname"),
    (
        "number",
        "no nr num n shirt shirtno shirtnumber squadno squadnumber kitnumber jersey jerseyno jerseynumber playernumber",
    ),
    ("position", "pos positions role preferredposition mainposition"),
    ("foot", "footed strongfoot strongerfoot preferredfoot dominantfoot bestfoot"),
    ("height", "heightcm heightincm heightm heightft"),
    ("age group", "agegroup"),
    ("age", "ageyears"),
    ("sex", "gender"),
];

const ROLES: [(Role, &str); 7] = [
    (Role::Keeper, "gk g keeper goalkeeper goalie goal ingoal"),
    (
        Role::CentreBack,
        "cb ch d df def dc sw defender defence defense back centreback centerback centrehalf centerhalf centraldefender sweeper stopper",
    ),
    (Role::FullBack, "fb wb fullback wingback"),
    (
        Role::Anchor,
        "dm cdm dmf anchor holding holdingmidfielder holdingmidfield defensivemid defensivemidfield defensivemidfielder",
    ),
    (
        Role::Midfielder,
        "m mf mid cm mc am cam amf midfield midfielder centremid centermid centremidfield centermidfield centralmidfield centralmidfielder attackingmid attackingmidfield attackingmidfielder playmaker",
    ),
    (Role::Winger, "w wing winger wide widemid widemidfielder"),
    (
        Role::Striker,
        "st cf f fw fwd ss att striker forward attack attacker centreforward centerforward secondstriker",
    ),
];

/// What follows "left" or "right", or their first letters.
const SIDED: [(Role, &str); 3] = [
    (Role::FullBack, "b d wb back defender fullback wingback"),
    (Role::Winger, "m w f mid midfield midfielder wing winger forward"),
    (Role::CentreBack, "cb centreback centerback"),
];

fn among<T: Copy>(word: &str, meanings: &[(T, &str)]) -> Option<T> {
    meanings.iter().find(|(_, words)| words.split(' ').any(|it| it == word)).map(|it| it.0)
}

/// The own name of the column that a plain heading stands for.
pub(super) fn column(heading: &str) -> Option<&'static str> {
    let mut own = COLUMNS.iter().map(|it| it.0).chain(ABILITIES);
    own.find(|it| *it == heading).or_else(|| among(heading, &COLUMNS))
}

/// Of several, as in "CM/ST", the first.
pub(super) fn position(text: &str) -> Option<(Role, Option<Wing>)> {
    let text = text.to_lowercase().replace(" or ", "/");
    let word = plain(text.split(['/', ',', ';', '&', '(']).next()?);
    let word = word.strip_suffix("ers").map_or(word.clone(), |it| format!("{it}er"));
    let wings =
        [("left", Wing::Left), ("right", Wing::Right), ("l", Wing::Left), ("r", Wing::Right)];
    let sided =
        |(start, wing): (&str, Wing)| Some((among(word.strip_prefix(start)?, &SIDED)?, Some(wing)));
    among(&word, &ROLES).map(|role| (role, None)).or_else(|| wings.into_iter().find_map(sided))
}

pub(super) fn foot(text: &str) -> Option<Foot> {
    let feet = [
        (Foot::Right, "r right"),
        (Foot::Left, "l left"),
        (Foot::Both, "b both either two lr rl leftright rightleft ambidextrous"),
    ];
    among(
        plain(text).trim_end_matches("footed").trim_end_matches("foot").trim_end_matches("feet"),
        &feet,
    )
}

pub(super) fn sex(text: &str) -> Option<Sex> {
    among(
        &plain(text),
        &[(Sex::Male, "m male man men boy b"), (Sex::Female, "f w female woman women girl g")],
    )
}

/// From centimetres, metres, or feet and inches. No height is in doubt between them.
pub(super) fn height_cm(text: &str) -> Option<f32> {
    let text = text.to_lowercase().replace(',', ".");
    let parts =
        text.split(|it: char| !it.is_ascii_digit() && it != '.').filter(|it| !it.is_empty());
    let numbers: Vec<f32> = parts.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    match (&numbers[..], text.contains(['\'', '’', '′', 'f'])) {
        (&[feet], true) if feet.fract() == 0.0 => Some(30.48 * feet),
        (&[feet, inches], true) => Some(30.48 * feet + 2.54 * inches),
        (&[metres, cm], false) if text.contains('m') => Some(100.0 * metres + cm),
        (&[metres], false) if metres < 3.0 => Some(100.0 * metres),
        (&[cm], false) => Some(cm),
        _ => None,
    }
}
