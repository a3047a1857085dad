//! Finds and reads the files that a match is set up from, and keeps a hash of them all.

use std::{path::Path, sync::Arc};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Scenario,
    check::fields,
    team::{Formations, Team},
};
use crate::{
    agent::{
        imitation::Imitator,
        network::{Network, Networks},
    },
    files::{DataFolder, FileError, Source, folder_of, is_ron},
    pitch::TeamSheets,
    platform::storage,
};

pub(super) struct Loader<'a> {
    pub data: &'a DataFolder,
    hash: Xxh3Default,
}

/// Whether it can only mean a file, and not a name such as `match` or `st.pauli`.
pub(super) fn is_a_path(name: &str) -> bool {
    is_ron(Path::new(name)) || name.contains(std::path::is_separator)
}

impl<'a> Loader<'a> {
    pub(super) fn new(data: &'a DataFolder) -> Self {
        Self { data, hash: Xxh3Default::new() }
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.hash.digest()
    }

    pub(super) fn noted<'s>(&mut self, source: &'s Source) -> &'s Source {
        self.hash.update(source.text.as_bytes());
        source
    }

    pub(super) fn config<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, FileError> {
        self.noted(&self.data.config(name)?).parse()
    }

    /// A name in `config/{folder}/`, or a file, relative to `beside`.
    pub(super) fn find(
        &self,
        folder: &str,
        name: &str,
        beside: &Path,
    ) -> Result<Source, FileError> {
        let path = beside.join(name);
        match storage::is_file(&path) || is_a_path(name) {
            true => Source::read(&path),
            false => self.data.config(&format!("{folder}/{}.ron", name.to_lowercase())),
        }
    }

    /// A name, a file, or a full match between two teams, as in `harbour v uplands`.
    pub(super) fn scenario(&self, name: &str) -> Result<Source, FileError> {
        match name.split_once(" v ").filter(|_| !is_a_path(name)) {
            Some((home, away)) => {
                let text =
                    format!("(version: 1, home: {:?}, away: {:?})", home.trim(), away.trim());
                Ok(Source { path: name.into(), text })
            }
            None => self.find("scenarios", name, Path::new("")),
        }
    }

    pub(super) fn teams(&mut self, scenario: &Source) -> Result<(Scenario, [Team; 2]), FileError> {
        let written: Scenario = self.noted(scenario).parse()?;
        let formations: Formations = self.config("formations.ron")?;
        let mut team = |name: &str| {
            let source = self.find("teams", name, folder_of(&scenario.path));
            Team::read(
                self.noted(
                    &source.map_err(|error| scenario.error_at(&format!("{name:?}"), error))?,
                ),
                &formations,
            )
        };
        let teams = [team(&written.home)?, team(&written.away)?];
        let sheets = TeamSheets([teams[0].sheet.clone(), teams[1].sheet.clone()]);
        let cast = written.stage.iter().flat_map(|stage| &stage.players).map(|(shirt, _)| *shirt);
        for (place, shirt) in cast.clone().enumerate() {
            let twice = cast.clone().take(place).any(|earlier| earlier == shirt);
            let fault =
                sheets.wearer(shirt).err().or(twice.then(|| format!("{shirt} is staged twice")));
            if let Some(cause) = fault {
                return Err(scenario.error_at_last(&format!("{shirt}\""), cause));
            }
        }
        Ok((written, teams))
    }

    /// The brain, if its file is that of a learned tree.
    pub(super) fn tree(
        &mut self,
        team: &Team,
        brain: Option<&str>,
    ) -> Result<Option<Arc<Imitator>>, FileError> {
        let source = brain.and_then(|name| self.find("networks", name, Path::new("")).ok());
        let is_a_tree = |source: &Source| fields(&source.text).any(|field| field == "moves");
        let Some(source) = source.filter(is_a_tree) else { return Ok(None) };
        let tree = Imitator::read(self.noted(&source))?;
        let mut squad = team.sheet.numbers.into_iter().chain(team.bench.iter().map(|it| it.number));
        match squad.any(|number| tree.decides_for(number)) {
            true => Ok(Some(Arc::new(tree))),
            false => Err(source
                .error_at("numbers", format!("nobody in {} wears one of them", team.sheet.name))),
        }
    }

    pub(super) fn networks(
        &mut self,
        team: &Team,
        brain: Option<&str>,
    ) -> Result<Networks, FileError> {
        let mut network = |name: &str, off: &str, named_in: Option<&Source>| {
            if name.eq_ignore_ascii_case(off) {
                return Ok(None);
            }
            let beside = named_in.map_or(Path::new(""), |file| folder_of(&file.path));
            let source = self.find("networks", name, beside).map_err(|error| match named_in {
                Some(file) => file.error_at(&format!("{name:?}"), error),
                None => error,
            })?;
            let network = Network::read(self.noted(&source))?;
            if named_in.is_none() && !network.makes_plans() {
                return Err(FileError::new(
                    &source.path,
                    "it has no `Do`, so it cannot be a brain",
                ));
            }
            Ok(Some(Arc::new(network)))
        };
        Ok([
            network(&team.networks.strategy, "none", Some(&team.source))?,
            network(&team.networks.instincts, "none", Some(&team.source))?,
            network(brain.unwrap_or("cases"), "cases", None)?,
        ])
    }
}
