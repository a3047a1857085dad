//! Finds and reads the files that a match is set up from, and keeps a hash of them all.

use std::{path::Path, sync::Arc};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Scenario,
    team::{Formations, Team},
};
use crate::{
    agent::{
        MindConfig, Playbook, Tactics,
        cases::{self, FootballCase},
        network::{Network, Networks},
    },
    files::{DataFolder, FileError, Source, folder_of, is_ron, read_folder, suggestion},
    pitch::TeamSheets,
};

pub(super) struct Loader<'a> {
    data: &'a DataFolder,
    hash: Xxh3Default,
}

/// Whether it can only mean a file, and not a name such as `match` or `st.pauli`.
fn is_a_path(name: &str) -> bool {
    is_ron(Path::new(name)) || name.contains(std::path::is_separator)
}

impl<'a> Loader<'a> {
    pub(super) fn new(data: &'a DataFolder) -> Self {
        Self { data, hash: Xxh3Default::new() }
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.hash.digest()
    }

    fn noted<'s>(&mut self, source: &'s Source) -> &'s Source {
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
        match path.is_file() || is_a_path(name) {
            true => Source::read(&path),
            false => self.data.config(&format!("{folder}/{}.ron", name.to_lowercase())),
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
            Network::read(self.noted(&source)).map(|network| Some(Arc::new(network)))
        };
        Ok([
            network(&team.networks.strategy, "none", Some(&team.source))?,
            network(&team.networks.instincts, "none", Some(&team.source))?,
            network(brain.unwrap_or("cases"), "cases", None)?,
        ])
    }

    /// A base, and the tactics that go with it if it names any.
    pub(super) fn playbook(
        &mut self,
        choice: Option<&str>,
        mind: &MindConfig,
    ) -> Result<(Arc<Playbook>, Option<Tactics>), FileError> {
        let name = choice.unwrap_or("standard");
        let path = Path::new(name);
        let sources = if name.eq_ignore_ascii_case("none") {
            Vec::new()
        } else if name.eq_ignore_ascii_case("standard") {
            self.data.cases()?
        } else if path.is_dir() {
            let sources = Some(read_folder(path)?).filter(|sources| !sources.is_empty());
            // A folder that only happens to have a style's name is not meant.
            let style = || self.data.style(name).ok().map(|style| vec![style]);
            sources
                .or_else(style)
                .ok_or_else(|| FileError::new(path, "the folder holds no .ron file of cases"))?
        } else if path.exists() || is_a_path(name) {
            vec![Source::read(path)?]
        } else {
            vec![self.data.style(name)?]
        };
        let (cases, tactics) = self.chapters(&sources)?;
        Ok((Arc::new(Playbook::new(cases, mind.measure())), tactics))
    }

    /// The cases of these files, and the standard ones under them if one of them is a style.
    pub(super) fn chapters(
        &mut self,
        sources: &[Source],
    ) -> Result<(Vec<FootballCase>, Option<Tactics>), FileError> {
        let (mut all, mut tactics, mut beneath) = (Vec::new(), None, None);
        for source in sources {
            let mut chapter = cases::read(self.noted(source))?;
            all.append(&mut chapter.cases);
            tactics = chapter.tactics.or(tactics);
            beneath = chapter.standard_without.map(|names| (source, names)).or(beneath);
        }
        let Some((style, left_out)) = beneath else { return Ok((all, tactics)) };
        let mut standard = Vec::new();
        for source in self.data.cases()? {
            standard.append(&mut cases::read(self.noted(&source))?.cases);
        }
        let names = || standard.iter().map(|case| case.solution.name.as_str());
        if let Some(unknown) =
            left_out.iter().find(|name| !names().any(|known| known.eq_ignore_ascii_case(name)))
        {
            return Err(style.error_at(
                unknown,
                format!("no standard case is named \"{unknown}\"{}", suggestion(unknown, names())),
            ));
        }
        let replaced = || all.iter().map(|case| &case.solution.name).chain(&left_out);
        standard
            .retain(|case| !replaced().any(|name| name.eq_ignore_ascii_case(&case.solution.name)));
        all.append(&mut standard);
        Ok((all, tactics))
    }
}
