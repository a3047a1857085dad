//! Recordings gathered into one report.

use super::{
    Scout,
    cases::Base,
    figures::Figures,
    page::{Listed, page},
};
use crate::{
    files::{DataFolder, FileError},
    record::{Provenance, Recording},
    scenario::{Choices, Setup},
};

/// What is kept of a recording once it has been read. Several can be read at once.
pub(crate) struct Scouted {
    file: String,
    is_whole: bool,
    provenance: Provenance,
    scout: Scout,
    choices: Choices,
    fingerprint: u64,
}

impl Scouted {
    pub(crate) fn read(recording: &Recording) -> Result<Self, FileError> {
        let (choices, fingerprint) = recording.origin();
        Ok(Self {
            file: recording.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            is_whole: recording.is_whole(),
            provenance: recording.provenance().clone(),
            scout: Scout::read(recording)?,
            choices: choices.clone(),
            fingerprint,
        })
    }
}

/// The matches so far. Each adds only its shots and its line in the list.
pub(crate) struct Season<'a> {
    data: &'a DataFolder,
    /// One for each pairing of a home team with an away team.
    pairings: Vec<Figures>,
    list: Vec<Listed>,
    /// The last match's choices and what they load as now, since the next usually has the same.
    loaded: Option<(Choices, Option<Setup>)>,
}

impl<'a> Season<'a> {
    pub(crate) fn new(data: &'a DataFolder) -> Self {
        Self { data, pairings: Vec::new(), list: Vec::new(), loaded: None }
    }

    /// A recording names only the cases that were thought of, so the rest are read from their
    /// files. If that fails the match is still added, and the reason is returned, once.
    pub(crate) fn add(&mut self, scouted: Scouted) -> Option<FileError> {
        let Scouted { file, is_whole, provenance, mut scout, choices, fingerprint } = scouted;
        let mut failure = None;
        if self.loaded.as_ref().is_none_or(|(last, _)| *last != choices) {
            let setup = Setup::load(self.data, &choices).map_err(|error| failure = Some(error));
            self.loaded = Some((choices, setup.ok()));
        }
        if let (Some((_, Some(setup))), Provenance::Played) = (&self.loaded, &provenance) {
            let is_as_played = setup.fingerprint() == fingerprint;
            scout.know_cases(setup, if is_as_played { Base::AsPlayed } else { Base::Changed });
        }
        let figures = scout.figures();
        self.list.push(Listed {
            file,
            is_whole,
            caveat: provenance.caveat(),
            is_simulated: provenance.is_simulated(),
            names: figures.names().map(str::to_owned),
            gaps: scout.gaps(),
            score: figures.score(),
            state: figures.state(),
            played_s: figures.played_s,
        });
        match self.pairings.iter_mut().find(|pairing| pairing.names() == figures.names()) {
            Some(pairing) => pairing.absorb(&figures),
            None => self.pairings.push(figures),
        }
        failure
    }

    /// The whole page. `None` if no match was added.
    pub(crate) fn into_page(self) -> Option<String> {
        Some(page(&pooled(self.pairings)?.sheet(), &self.list))
    }
}

/// A team that played in every match is set against its opponents, at home or away. If there is
/// none, the home teams are set against the away teams.
pub(super) fn pooled(mut pairings: Vec<Figures>) -> Option<Figures> {
    let is_always_there = |name: &&str| pairings.iter().all(|it| it.names().contains(name));
    let ours = pairings.first()?.names().into_iter().find(is_always_there).map(str::to_owned);
    if let (Some(ours), 2..) = (&ours, pairings.len()) {
        let away = pairings.iter_mut().filter(|pairing| pairing.teams[1].name == *ours);
        away.for_each(|pairing| pairing.teams.reverse());
    }
    let several = ["Home teams", if ours.is_some() { "Opponents" } else { "Away teams" }];
    pairings.into_iter().reduce(|mut all, more| {
        all.absorb(&more);
        for ((team, other), several) in all.teams.iter_mut().zip(more.names()).zip(several) {
            if team.name != other {
                several.clone_into(&mut team.name);
            }
        }
        all
    })
}
