//! Results added up, with wrong flags apart from missed flags, and results as a table.

use std::{collections::BTreeMap, fmt, path::Path};

use strum::VariantArray;

use super::{Sitting, sitting::Marked};
use crate::{
    files::FileError,
    refereeing::{Answer, Defender, Flank, Kind, exam::offside_mix::BANDS_CM},
    results::csv::{as_text, optional, write_table},
};

const COLUMNS: [&str; 18] = [
    "name",
    "started",
    "seed",
    "question",
    "kind",
    "ruling",
    "answer",
    "right",
    "error",
    "margin_cm",
    "side",
    "defender",
    "frames_a_second",
    "lesson",
    "decision_right",
    "restart_right",
    "card_right",
    "view",
];

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub count: usize,
    pub of: usize,
}

impl Tally {
    fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{} of {}", self.count, self.of))
    }
}

/// The two ways to be wrong about offside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    /// Of the runners who were onside.
    pub wrong: Tally,
    /// Of those who were offside.
    pub missed: Tally,
}

/// How one trainee or a class did.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub right: Tally,
    /// The clips that were drawn too jerkily to judge.
    pub jerky: Tally,
    by_kind: [Tally; Kind::VARIANTS.len()],
    by_band: [Flags; BANDS_CM.len()],
    by_flank: [Flags; Flank::VARIANTS.len()],
    by_defender: [Flags; Defender::VARIANTS.len()],
    pub flags: Flags,
    /// The decisions, restarts and cards that were right, where all three were asked for.
    parts: [Tally; 3],
}

impl Report {
    pub(crate) fn of<'a>(sittings: impl IntoIterator<Item = &'a Sitting>) -> Self {
        let mut report = Self::default();
        for marked in sittings.into_iter().flat_map(|sitting| &sitting.answers) {
            report.right.add(marked.is_right());
            report.jerky.add(marked.was_jerky());
            report.by_kind[marked.kind() as usize].add(marked.is_right());
            let parts = report.parts.iter_mut().zip(agreement(marked).into_iter().flatten());
            parts.for_each(|(tally, is_right)| tally.add(is_right));
            let Some(band) = marked.band() else { continue };
            let flank = marked.clip.flank.map(|flank| &mut report.by_flank[flank as usize]);
            let defender = marked.clip.defender.map(|his| &mut report.by_defender[his as usize]);
            let rows = [&mut report.by_band[band], &mut report.flags];
            for flags in rows.into_iter().chain(flank).chain(defender) {
                let onside = marked.ruling == Answer::Onside;
                if onside { &mut flags.wrong } else { &mut flags.missed }.add(!marked.is_right());
            }
        }
        report
    }

    /// For each lesson, the right answers to each of its incidents.
    pub(crate) fn by_incident<'a>(
        sittings: impl IntoIterator<Item = &'a Sitting>,
    ) -> Vec<(String, Vec<Tally>)> {
        let mut lessons = BTreeMap::<_, Vec<Tally>>::new();
        for Sitting { paper, answers, .. } in sittings {
            let Some(name) = &paper.lesson else { continue };
            let tallies = lessons.entry((name.clone(), paper.seed)).or_default();
            tallies.resize(answers.len().max(tallies.len()), Tally::default());
            tallies.iter_mut().zip(answers).for_each(|(tally, it)| tally.add(it.is_right()));
        }
        lessons.into_iter().map(|((name, _), tallies)| (name, tallies)).collect()
    }

    /// The right answers to each kind of question that was asked.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (Kind, Tally)> {
        Kind::VARIANTS.iter().copied().zip(self.by_kind).filter(|(_, right)| right.of > 0)
    }

    /// The same for each part of a whole ruling, if any was asked for.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, Tally)> {
        ["decision", "restart", "card"].into_iter().zip(self.parts).filter(|it| it.1.of > 0)
    }

    /// A labelled row for each band of margins, side and defender that was asked, and one for all.
    pub(crate) fn offside_rows(&self) -> Vec<(String, Flags)> {
        let bands = BANDS_CM.iter().map(|band| format!("{} to {} cm", band.start(), band.end()));
        let flanks = Flank::VARIANTS.iter().map(|flank| flank.title().to_owned());
        let defenders = Defender::VARIANTS.iter().map(|defender| defender.title().to_owned());
        (bands.zip(self.by_band))
            .chain(flanks.zip(self.by_flank))
            .chain(defenders.zip(self.by_defender))
            .chain([("All".to_owned(), self.flags)])
            .filter(|(_, flags)| *flags != Flags::default())
            .collect()
    }
}

fn agreement(marked: &Marked) -> Option<[bool; 3]> {
    let (Answer::Whole(ruling), Answer::Whole(given)) = (marked.ruling, marked.given) else {
        return None;
    };
    Some(ruling.agreement(given).map(|it| it && !marked.is_reversed))
}

fn row(sitting: &Sitting, number: usize, marked: &Marked) -> [String; COLUMNS.len()] {
    let word =
        |answer: Answer| answer.to_string().to_lowercase().replace(", ", "/").replace(' ', "-");
    let part = |place: usize| optional(agreement(marked).map(|it| u8::from(it[place])));
    let error = match (marked.ruling, marked.given) {
        (Answer::Onside, Answer::Offside) => Some("wrong-flag"),
        (Answer::Offside, Answer::Onside) => Some("missed-flag"),
        _ => None,
    };
    [
        as_text(sitting.name.to_string()),
        sitting.started.clone(),
        sitting.paper.seed.to_string(),
        number.to_string(),
        marked.kind().to_string(),
        word(marked.ruling),
        word(marked.given),
        u8::from(marked.is_right()).to_string(),
        optional(error),
        optional(marked.clip.margin_cm),
        optional(marked.clip.flank),
        optional(marked.clip.defender),
        optional(marked.frames_a_second),
        optional(sitting.paper.lesson.clone().map(as_text)),
        part(0),
        part(1),
        part(2),
        optional(marked.clip.view),
    ]
}

/// Writes one row for each answer.
pub(crate) fn export_csv<'a>(
    sittings: impl IntoIterator<Item = &'a Sitting>,
    path: &Path,
) -> Result<(), FileError> {
    let rows = sittings.into_iter().flat_map(|sitting| {
        sitting.answers.iter().zip(1..).map(|(marked, number)| row(sitting, number, marked))
    });
    write_table(path, COLUMNS, rows)
}
