//! A report laid out as words and drawings, in the order of reading.

use bevy::math::Vec3;

use super::{
    drawing::{BLACK, Drawing, mix},
    figures::Figures,
    pictures::sections,
    table::{Table, table},
};
use crate::{
    files::counted,
    pitch::{Colour, Side},
};

/// White numbers can be read on a colour that is no lighter than this, out of 255.
const LIGHTEST: f32 = 135.0;
/// Two colours nearer than this, in steps of red, green and blue, look like one team.
const LEAST_CONTRAST: f32 = 90.0;

/// Whatever comes in twos is the first team's and then the second's.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub names: [String; 2],
    /// The shirts' colours, changed if they could not be seen on paper or told apart.
    pub colours: [Colour; 2],
    /// Goals, or wins if there are several matches.
    pub score: [u32; 2],
    /// What the score means.
    pub state: String,
    /// Scorers, cards and substitutes, each kind under its name.
    pub deeds: [Vec<(&'static str, String)>; 2],
    pub table: Table,
    pub sections: Vec<Section>,
    pub cases: [CaseUse; 2],
}

/// Pictures of one kind.
#[derive(Debug)]
pub(crate) struct Section {
    pub title: &'static str,
    /// How to read them.
    pub caption: &'static str,
    pub rows: Vec<[Picture; 2]>,
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub title: String,
    pub drawing: Drawing,
    /// What it shows, in figures.
    pub note: String,
}

/// What one team made of its cases.
#[derive(Debug, PartialEq)]
pub(crate) struct CaseUse {
    pub summary: String,
    pub most_used: [CaseList; 2],
    pub unused: Vec<String>,
    pub unused_note: String,
}

#[derive(Debug, PartialEq)]
pub(crate) struct CaseList {
    pub title: &'static str,
    /// A case's name, how often it was chosen, and its share of such decisions.
    pub rows: Vec<(String, u64, f32)>,
}

/// A length of play, as exactly as matters.
pub(super) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        whole @ ..120 => counted(whole, "second"),
        _ => counted((seconds / 60.0).round(), "minute"),
    }
}

fn inks(shirts: [Colour; 2]) -> [Colour; 2] {
    let parts = |Colour(red, green, blue)| Vec3::from_array([red, green, blue].map(f32::from));
    let [first, second] = shirts.map(|shirt| {
        let lightness = |colour| parts(colour).dot(Vec3::new(0.3, 0.59, 0.11));
        let excess = (lightness(shirt) - LIGHTEST).max(0.0);
        mix(shirt, BLACK, excess / (excess + LIGHTEST - lightness(BLACK)))
    });
    let is_distinct = |colour: &Colour| parts(*colour).distance(parts(first)) >= LEAST_CONTRAST;
    let second = [second, Colour(200, 85, 20)].into_iter().find(is_distinct);
    [first, second.unwrap_or(BLACK)]
}

impl Figures {
    pub(crate) fn sheet(&self) -> Sheet {
        let colours = inks(self.teams.each_ref().map(|team| team.colour));
        let [goals, wins] = [
            self.teams.each_ref().map(|team| team.goals),
            self.teams.each_ref().map(|team| team.wins),
        ];
        let (score, state) = match &self.outcome {
            Some(outcome) => (goals, outcome.state()),
            None => {
                let drawn = self.finished - wins[0] - wins[1];
                let unfinished = match self.matches - self.finished {
                    0 => String::new(),
                    count => format!(" and {count} unfinished"),
                };
                let (matches, [ours, theirs]) = (self.matches, goals);
                let record = format!("Wins in {matches} matches, with {drawn} drawn{unfinished}");
                (wins, format!("{record}. Goals: {ours}–{theirs}"))
            }
        };
        Sheet {
            names: self.names().map(str::to_owned),
            colours,
            score,
            state,
            deeds: Side::BOTH.map(|side| {
                self.outcome.as_ref().map(|outcome| outcome.deeds(side)).unwrap_or_default()
            }),
            table: table(self),
            sections: sections(self, colours),
            cases: self.teams.each_ref().map(|team| team.cases.in_words()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_shirts_show_on_paper_and_like_shirts_are_told_apart() {
        let (blue, red) = (Colour(24, 84, 196), Colour(200, 30, 40));
        assert_eq!(inks([blue, red]), [blue, red]);
        let [white, _] = inks([Colour(255, 255, 255), red]);
        assert!(white.1 < 140, "{white:?}");
        for shirt in [blue, red, BLACK] {
            let [first, second] = inks([shirt; 2]);
            assert!(first.0.abs_diff(second.0) > 100, "{first:?} {second:?}");
        }
    }
}
