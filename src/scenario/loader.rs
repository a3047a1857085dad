//! Finds and reads the files that a match is set up from, and keeps a hash of them all.

use std::{path::Path, sync::Arc};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Scenario,
    check::fields,
    format::{Format, Formations, SIZES_OF_A_SIDE, formations},
    squad::Squad,
    team::Team,
};
use crate::{
    agent::{
        imitation::Imitator,
        network::{Network, Networks},
    },
    body::AgeGroup,
    files::{DataFolder, FileError, LONGEST_STEM, Source, folder_of, is_ron, stem_for},
    pitch::TeamSheets,
    platform::storage,
};

pub(super) struct Loader<'a> {
    pub data: &'a DataFolder,
    hash: Xxh3Default,
}

/// A scenario's file, with the format and the teams that it names.
pub(super) struct Pairing {
    pub scenario: Scenario,
    pub format: Format,
    pub teams: [Team; 2],
}

/// Whether it can only mean a file, and not a name such as `match` or `st.pauli`.
pub(super) fn is_a_path(name: &str) -> bool {
    is_ron(Path::new(name)) || name.contains(std::path::is_separator)
}

/// A file, or one in `config/{folder}/` by its own name or by the name that a user gave it.
pub(crate) fn find(data: &DataFolder, folder: &str, name: &str) -> Result<Source, FileError> {
    let find = |name: &str| Loader::new(data).find(folder, name, Path::new(""));
    find(name).or_else(|error| find(&stem_for(name, LONGEST_STEM)).map_err(|_| error))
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

    /// A name, a file, or a match between two teams, as in `harbour v uplands, 9 a side`.
    pub(super) fn scenario(&self, name: &str) -> Result<Source, FileError> {
        let Some((home, away)) = name.split_once(" v ").filter(|_| !is_a_path(name)) else {
            return self.find("scenarios", name, Path::new(""));
        };
        let finished = away.strip_suffix(", to a finish");
        let (away, if_level) = finished.map_or((away, "Draw"), |it| (it, "ShootOut"));
        let sized = away.strip_suffix(" a side").and_then(|it| it.rsplit_once(','));
        let a_side = sized.map(|(_, count)| count.trim().parse().unwrap_or(0_u8));
        let (home, away) = (home.trim(), sized.map_or(away, |(away, _)| away).trim());
        let text = format!(
            "(version: 2, home: {home:?}, away: {away:?}, a_side: {a_side:?}, if_level: {if_level})"
        );
        Ok(Source { path: name.into(), text })
    }

    pub(super) fn formations(&mut self) -> Result<Formations, FileError> {
        self.noted(&self.data.config("formations.ron")?);
        formations(self.data)
    }

    /// A squad by its name or its file. A fault in the name is placed in `named_in`.
    pub(super) fn squad(
        &mut self,
        name: &str,
        named_in: Option<&Source>,
    ) -> Result<(Squad, Source), FileError> {
        let beside = named_in.map_or(Path::new(""), |file| folder_of(&file.path));
        let source = self.find("teams", name, beside).map_err(|error| match named_in {
            Some(file) => file.error_at(&format!("{name:?}"), error),
            None => error,
        })?;
        let formations = self.formations()?;
        Ok((Squad::read(self.noted(&source), &formations)?, source))
    }

    /// `ours` is a squad to play as home in place of the scenario's.
    pub(super) fn teams(
        &mut self,
        scenario: &Source,
        ours: Option<&str>,
    ) -> Result<Pairing, FileError> {
        let (written, shared): (Scenario, _) = (self.noted(scenario).parse()?, self.formations()?);
        let home =
            self.squad(ours.unwrap_or(&written.home), Some(scenario).filter(|_| ours.is_none()))?;
        let away = self.squad(&written.away, Some(scenario))?;
        let usual = home.0.formations(&shared)[&home.0.formation].a_side();
        let a_side = written.a_side.unwrap_or(usual);
        if !SIZES_OF_A_SIDE.contains(&a_side) {
            return Err(scenario.error_at("a_side:", "a match is 5, 7, 9 or 11 a side"));
        }
        let format = Format::read(a_side, self.noted(&self.data.config("formats.ron")?))?;
        let age = home.0.age.or(away.0.age).or(written.age).unwrap_or(AgeGroup::ADULT);
        let people = (age, home.0.sex.or(away.0.sex).unwrap_or_default());
        let field = |squad| Team::field(squad, (a_side, &format), (&shared, people));
        let teams = [field(home)?, field(away)?];
        let growth = self.config("growth.ron")?;
        let sheets = TeamSheets(teams.each_ref().map(|team| team.sheet(&growth).0));
        let cast = written.stage.iter().flat_map(|stage| &stage.players).map(|(shirt, _)| *shirt);
        for (place, shirt) in cast.clone().enumerate() {
            let twice = cast.clone().take(place).any(|earlier| earlier == shirt);
            let fault =
                sheets.wearer(shirt).err().or(twice.then(|| format!("{shirt} is staged twice")));
            if let Some(cause) = fault {
                return Err(scenario.error_at_last(&format!("{shirt}\""), cause));
            }
        }
        Ok(Pairing { scenario: written, format, teams })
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
        let mut squad = team.squad.members.iter().map(|it| it.number);
        match squad.any(|number| tree.decides_for(number)) {
            true => Ok(Some(Arc::new(tree))),
            false => Err(source
                .error_at("numbers", format!("nobody in {} wears one of them", team.squad.name))),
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
            network(&team.squad.networks.strategy, "none", Some(&team.source))?,
            network(&team.squad.networks.instincts, "none", Some(&team.source))?,
            network(brain.unwrap_or("cases"), "cases", None)?,
        ])
    }
}
