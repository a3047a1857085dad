//! A report laid out as words and drawings, in the order of reading.

use bevy::math::Vec3;

use super::{
    figures::{Figures, Team},
    pictures::sections,
    table::{Table, table},
};
use crate::{
    files::counted,
    pitch::{Colour, Side},
    plot::drawing::{BLACK, Drawing, mix},
};

/// White numbers can be read on a colour that is no lighter than this, out of 255.
const LIGHTEST: f32 = 135.0;
/// Two colours nearer than this, in steps of red, green and blue, look like one team.
const LEAST_CONTRAST: f32 = 90.0;

/// In place of whatever the data cannot tell.
pub(crate) const DASH: &str = "–";

/// Whatever comes in twos is the first team's and then the second's.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub names: [String; 2],
    /// The shirts' colours, changed if they could not be seen on paper or told apart.
    pub colours: [Colour; 2],
    /// Goals, or wins if there are several matches. `None` if the data cannot tell.
    pub score: Option<[u32; 2]>,
    /// What the score means.
    pub state: String,
    /// Scorers, cards and substitutes, each kind under its name.
    pub deeds: [Vec<(&'static str, String)>; 2],
    pub table: Table,
    pub sections: Vec<Section>,
    /// `None` if no decision was recorded.
    pub cases: Option<[CaseUse; 2]>,
}

/// Pictures of one kind.
#[derive(Debug)]
pub(crate) struct Section {
    pub title: &'static str,
    /// How to read them, or why there are none.
    pub caption: String,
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

/// Such as "2–1".
pub(crate) fn scoreline(score: Option<[u32; 2]>) -> String {
    score.map_or(DASH.to_owned(), |[first, second]| format!("{first}–{second}"))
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
    pub(super) fn score(&self) -> Option<[u32; 2]> {
        let count = |team: &Team| if self.outcome.is_some() { team.goals } else { team.wins };
        (self.scored > 0).then(|| self.teams.each_ref().map(count))
    }

    pub(super) fn state(&self) -> String {
        match &self.outcome {
            Some(_) if self.scored == 0 => "The data does not give the score".to_owned(),
            Some(outcome) if outcome.may_lack_goals => {
                "Only the goals that were tracked".to_owned()
            }
            Some(outcome) => outcome.state(),
            None => self.record(),
        }
    }

    fn record(&self) -> String {
        let [ours, theirs] = &self.teams;
        let drawn = self.decided - ours.wins - theirs.wins;
        let mut words = format!("Wins in {} matches, with {drawn} drawn", self.matches);
        for (count, what) in [
            (self.matches - self.finished, "unfinished"),
            (self.finished - self.decided, "with no known result"),
        ] {
            words.extend((count > 0).then(|| format!(" and {count} {what}")));
        }
        let goals = scoreline((self.scored > 0).then_some([ours.goals, theirs.goals]));
        match self.scored {
            some if (1..self.matches).contains(&some) => {
                format!("{words}. Goals in {some} of them: {goals}")
            }
            _ => format!("{words}. Goals: {goals}"),
        }
    }

    pub(crate) fn sheet(&self) -> Sheet {
        let colours = inks(self.teams.each_ref().map(|team| team.colour));
        Sheet {
            names: self.names().map(str::to_owned),
            colours,
            score: self.score(),
            state: self.state(),
            deeds: Side::BOTH.map(|side| {
                self.outcome.as_ref().map(|outcome| outcome.deeds(side)).unwrap_or_default()
            }),
            table: table(self),
            sections: sections(self, colours),
            cases: (self.with_minds > 0)
                .then(|| self.teams.each_ref().map(|team| team.cases.in_words())),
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
