//! One team's cases as they are taught and edited, with their files and what can be undone.

use std::{path::PathBuf, time::SystemTime};

use crate::{
    agent::{
        MindConfig, Playbook,
        cases::{Chapter, FootballCase, same_name},
    },
    app::document::{Command, Document},
    files::{DataFolder, FileError, list_folder},
    pitch::Side,
    platform::storage,
    scenario::Base,
};

pub(super) struct TeamCases {
    /// A style's name, a file, a folder or `standard`.
    pub origin: String,
    /// The cases that it has over the standard ones, or in their place.
    pub document: Document<Chapter>,
    standard: Vec<FootballCase>,
    /// The whole base, as the team is to have it.
    pub playbook: Playbook,
    mind: MindConfig,
    files: Vec<(PathBuf, u64, Option<SystemTime>)>,
    /// Whether the match has yet to hear of a change.
    pub is_news: bool,
    /// Why the files could not be read again.
    pub problem: Option<FileError>,
}

/// Every file that it may have been read from, with its size and time.
fn files(data: &DataFolder, origin: &str) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let style = data.own(&format!("cases/styles/{}.ron", origin.to_lowercase()));
    let places = data.own("cases").into_iter().chain(style).chain([origin.into()]);
    let paths = places
        .flat_map(|path| list_folder(&path).unwrap_or(vec![path]))
        .filter(|it| storage::is_file(it));
    paths
        .filter_map(|path| {
            storage::inspect(&path).ok().map(|file| (path, file.bytes, file.changed))
        })
        .collect()
}

/// The team whose style is saved: the one on show, unless all the work is in the other's.
pub(super) fn to_save(teams: &[Option<TeamCases>; 2], shown: Side) -> Side {
    let has_work =
        |side: Side| teams[side as usize].as_ref().is_some_and(|team| !team.document.is_saved());
    if !has_work(shown) && has_work(shown.opponents()) { shown.opponents() } else { shown }
}

impl TeamCases {
    pub(super) fn open(
        data: &DataFolder,
        origin: &str,
        mind: &MindConfig,
    ) -> Result<Self, FileError> {
        let (files, own) = (files(data, origin), Base::read(data, origin)?.own);
        let (standard, is_a_style) =
            (Base::read(data, "standard")?.standard, data.style(origin).is_ok());
        let mut document =
            Document::stored(own.clone(), if is_a_style { origin } else { "" }, data);
        document.shipped.get_or_insert(Chapter::style(Vec::new()));
        let (playbook, mind) = (own.over(&standard).playbook(mind), mind.clone());
        Ok(Self {
            origin: origin.to_owned(),
            document,
            standard,
            playbook,
            mind,
            files,
            is_news: false,
            problem: None,
        })
    }

    pub(super) fn own(&self) -> &Chapter {
        &self.document.value
    }

    pub(super) fn case(&self, name: &str) -> Option<&FootballCase> {
        self.playbook.cases().iter().find(|case| same_name(case, name))
    }

    fn whole(&self) -> Chapter {
        self.own().clone().over(&self.standard)
    }

    pub(super) fn whole_text(&self) -> String {
        self.whole().text("")
    }

    fn renew(&mut self) {
        (self.playbook, self.is_news) = (self.whole().playbook(&self.mind), true);
    }

    pub(super) fn edit<R>(&mut self, change: impl FnOnce(&mut Chapter) -> R) -> R {
        let changed = change(&mut self.document.value);
        self.renew();
        changed
    }

    /// Replaces the case of this name, or with none removes it. A standard case is overlaid.
    pub(super) fn put(&mut self, name: &str, case: Option<FootballCase>) {
        let is_standard = self.standard.iter().any(|it| same_name(it, name));
        let is_gone = is_standard && case.as_ref().is_none_or(|it| !same_name(it, name));
        self.edit(|own| {
            let place = own.cases.iter().position(|it| same_name(it, name));
            own.cases.splice(place.map_or(0..0, |place| place..place + 1), case);
            own.heading
                .standard_without
                .iter_mut()
                .for_each(|left_out| left_out.extend(is_gone.then(|| name.to_owned())));
        });
    }

    /// Returns whether there was anything to undo.
    pub(super) fn undo(&mut self) -> bool {
        self.document.obey(&Command::Undo).then(|| self.renew()).is_some()
    }

    /// Follows a command that its document has carried out. Returns whether it has another origin.
    pub(super) fn follow(&mut self, command: &Command, data: &DataFolder) -> bool {
        self.renew();
        self.origin = match command {
            Command::Save | Command::Rename | Command::Load => self.document.stem(),
            Command::Delete => "standard".to_owned(),
            _ => return false,
        };
        self.files = files(data, &self.origin);
        true
    }

    /// Reads the files again if they have changed, and returns whether the base has.
    pub(super) fn reload(&mut self, data: &DataFolder) -> bool {
        let now = files(data, &self.origin);
        if std::mem::replace(&mut self.files, now) == self.files {
            return false;
        }
        let (before, was_news) = (self.whole_text(), self.is_news);
        self.problem = None;
        let Ok(Base { own, standard }) =
            Base::read(data, &self.origin).map_err(|error| self.problem = Some(error))
        else {
            return false;
        };
        if !standard.is_empty() {
            self.standard = standard;
        }
        self.document.follow_file(own);
        self.renew();
        let has_changed = self.whole_text() != before;
        self.is_news = was_news || has_changed;
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::scenario::{Choices, Setup};

    fn open(data: &DataFolder, origin: &str) -> TeamCases {
        TeamCases::open(
            data,
            origin,
            &Setup::load(data, &Choices::default()).unwrap().briefings[0].mind,
        )
        .unwrap()
    }

    #[test]
    fn a_standard_case_is_edited_removed_undone_and_saved_as_a_style_over_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut team = open(&data, "standard");
        let (count, mut case) = (team.playbook.len(), team.playbook.cases()[0].clone());
        let name = case.solution.name.clone();
        case.perceptions[0].1 = 7.5;
        team.put(&name, Some(case));
        team.document.end_edit();
        team.put(&name, None);
        assert_eq!((team.case(&name).is_none(), team.playbook.len()), (true, count - 1));
        *team.document.name() = "My way".to_owned();
        assert!(team.undo() && team.document.obey(&Command::Save));
        let again = open(&data, "my-way");
        assert_eq!((again.own().cases.len(), again.playbook.len()), (1, count));
        assert!(again.case(&name).unwrap().perceptions.iter().any(|&(_, weight)| weight == 7.5));
    }

    #[test]
    fn the_team_with_the_work_is_saved_whoever_is_on_show_and_never_an_empty_style() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut teams = [0, 1].map(|_| Some(open(&data, "standard")));
        let home = teams[0].as_mut().unwrap();
        *home.document.name() = "mine".to_owned();
        assert!(!home.document.obey(&Command::Save));
        let case = home.playbook.cases()[0].clone();
        home.put(&case.solution.name.clone(), Some(case));
        assert_eq!(Side::BOTH.map(|shown| to_save(&teams, shown)), [Side::Home; 2]);
        teams[0].as_mut().unwrap().document.end_edit();
        assert_eq!(open(&data, "unsaved-1").own().cases.len(), 1);
    }

    #[test]
    fn a_shipped_style_is_not_hidden_by_its_edited_copy() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut team = open(&data, "direct");
        for _ in 0..2 {
            assert!(team.document.obey(&Command::Save) && team.follow(&Command::Save, &data));
            assert_eq!(team.origin, "direct-my-copy");
        }
    }

    #[test]
    fn a_changed_file_is_read_again_and_a_broken_one_keeps_the_old_base() {
        let folder = tempfile::tempdir().unwrap();
        let (data, path) = (DataFolder::at(folder.path()), folder.path().join("cases/extra.ron"));
        let mut team = open(&data, "standard");
        let text = r#"(version: 1, cases: [(name: "Hoof it", like: {"hasBall(me)": 1}, plan: ["clear"])])"#;
        fs::create_dir(folder.path().join("cases")).unwrap();
        fs::write(&path, text).unwrap();
        assert!(team.reload(&data) && team.case("Hoof it").is_some());

        fs::write(&path, text.replace("clear", "clean it")).unwrap();
        assert!(!team.reload(&data) && team.case("Hoof it").is_some());
        assert!(team.problem.unwrap().to_string().contains("extra.ron:1:"));
    }
}
