//! Finds and reads a team's cases: its own files, and the standard ones beneath them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::loader::{Loader, is_a_path};
use crate::{
    agent::{
        MindConfig, Playbook, SkillsConfig, Tactics,
        cases::{self, Chapter, FootballCase, Heading},
        places::Places,
        routines::Routine,
    },
    files::{DataFolder, FileError, Source, read_folder, suggestion},
    platform::storage,
};

/// A case base as its files have it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Base {
    pub own: Chapter,
    /// Empty unless `own` is a style.
    pub standard: Vec<FootballCase>,
}

/// What a base gives a team.
#[derive(Clone)]
pub(super) struct Repertoire {
    pub playbook: Arc<Playbook>,
    pub places: Arc<Places>,
    pub routines: Arc<[Routine]>,
    pub tactics: Option<Tactics>,
}

impl Base {
    /// A style's name, a file, a folder or `none`. The standard base reads as an empty style.
    pub(crate) fn read(data: &DataFolder, name: &str) -> Result<Self, FileError> {
        let mut loader = Loader::new(data);
        match name.eq_ignore_ascii_case("standard") {
            true => {
                Ok(Self { own: Chapter::style(Vec::new()), standard: loader.standard()?.cases })
            }
            false => loader.base(&loader.case_files(name)?),
        }
    }

    /// The one file that holds a base of this name, if there is such a file.
    pub(crate) fn file(data: &DataFolder, name: &str) -> Option<PathBuf> {
        let [Source { path, .. }] = Loader::new(data).case_files(name).ok()?.try_into().ok()?;
        Some(path)
    }

    pub(crate) fn whole(self) -> Chapter {
        self.own.over(&self.standard)
    }
}

impl Loader<'_> {
    fn case_files(&self, name: &str) -> Result<Vec<Source>, FileError> {
        let path = Path::new(name);
        Ok(if name.eq_ignore_ascii_case("none") {
            Vec::new()
        } else if name.eq_ignore_ascii_case("standard") {
            self.data.cases()?
        } else if storage::is_folder(path) {
            let sources = Some(read_folder(path)?).filter(|sources| !sources.is_empty());
            // A folder that only happens to have a style's name is not meant.
            let style = || self.data.style(name).ok().map(|style| vec![style]);
            sources
                .or_else(style)
                .ok_or_else(|| FileError::new(path, "the folder holds no .ron file of cases"))?
        } else if storage::exists(path) || is_a_path(name) {
            vec![Source::read(path)?]
        } else {
            vec![self.data.style(name)?]
        })
    }

    /// A base as a team plays it. Whatever its cases, it has the standard places and routines
    /// where it gives none of its own.
    pub(super) fn repertoire(
        &mut self,
        choice: Option<&str>,
        (mind, skills): (&MindConfig, &SkillsConfig),
    ) -> Result<Repertoire, FileError> {
        let (standard, base) = match choice.filter(|name| !name.eq_ignore_ascii_case("standard")) {
            Some(name) => (self.standard()?.heading, self.base(&self.case_files(name)?)?),
            None => (Heading::default(), self.base(&self.data.cases()?)?),
        };
        let own = &base.own.heading;
        let places = Places::by_rule(|it| skills.block_place(it)).with(&standard.places);
        Ok(Repertoire {
            places: Arc::new(places.with(&own.places)),
            routines: own.routines_over(&standard.routines),
            tactics: own.tactics,
            playbook: Arc::new(base.whole().playbook(mind)),
        })
    }

    /// The cases of these files of `cases/drills/`.
    pub(super) fn drill_cases(&mut self, names: &[&str]) -> Result<Vec<FootballCase>, FileError> {
        let sources = names.iter().map(|name| self.data.drill_cases(name));
        Ok(self.base(&sources.collect::<Result<Vec<_>, _>>()?)?.whole().cases)
    }

    fn standard(&mut self) -> Result<Chapter, FileError> {
        let mut standard = Chapter::default();
        for source in self.data.cases()? {
            standard.append(cases::read(self.noted(&source))?);
        }
        Ok(standard)
    }

    pub(super) fn base(&mut self, sources: &[Source]) -> Result<Base, FileError> {
        let (mut own, mut style) = (Chapter::default(), None);
        for source in sources {
            let chapter = cases::read(self.noted(source))?;
            style = chapter.heading.standard_without.is_some().then_some(source).or(style);
            own.append(chapter);
        }
        let Some(style) = style else { return Ok(Base { own, standard: Vec::new() }) };
        let Chapter { heading, cases: standard } = self.standard()?;
        let names = || {
            let cases = standard.iter().map(|case| &*case.solution.name);
            cases.chain(heading.routines.iter().map(|routine| &*routine.name))
        };
        let mut left_out = own.heading.standard_without.iter().flatten();
        match left_out.find(|name| !names().any(|known| known.eq_ignore_ascii_case(name))) {
            Some(unknown) => {
                let hint = suggestion(unknown, names());
                Err(style
                    .error_at(unknown, format!("no standard case is named \"{unknown}\"{hint}")))
            }
            None => Ok(Base { own, standard }),
        }
    }
}
