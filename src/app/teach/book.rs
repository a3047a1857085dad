//! One team's cases as they are taught and edited, with their files and what can be undone.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    agent::{
        MindConfig, Playbook,
        cases::{self, Chapter, FootballCase, same_name},
    },
    files::{DataFolder, FileError, list_folder, may_replace, save, stem_for},
    pitch::Side,
    platform::storage,
    scenario::Base,
};

const MOST_UNDOS: usize = 200;

pub(super) struct Book {
    /// A style's name, a file, a folder or `standard`.
    pub origin: String,
    base: Base,
    /// The whole base, as the team is to have it.
    pub playbook: Playbook,
    mind: MindConfig,
    past: Vec<Chapter>,
    /// Its own cases as its files last had them.
    on_disk: String,
    files: Vec<(PathBuf, u64, Option<SystemTime>)>,
    /// Whether the match has yet to hear of a change.
    pub is_news: bool,
    pub is_saved: bool,
    /// Whether the next change is a part of the last, as in a drag.
    pub is_mid_edit: bool,
    /// Why the files could not be read again.
    pub problem: Option<FileError>,
}

/// Every file that it may have been read from, with its size and time.
fn files(data: &DataFolder, origin: &str) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let folders =
        ["cases", "cases/styles"].into_iter().filter_map(|it| data.own(it)).chain([origin.into()]);
    let paths = folders.flat_map(|path| list_folder(&path).unwrap_or(vec![path]));
    paths
        .filter_map(|path| {
            storage::inspect(&path).ok().map(|file| (path, file.bytes, file.changed))
        })
        .collect()
}

/// Whether the name stands for a shipped style, which a file of that name would hide.
fn is_shipped_style(data: &DataFolder, name: &str) -> bool {
    let [ours, his] =
        [&DataFolder::shipped(), data].map(|it| it.style(name).ok().map(|it| it.path));
    ours.is_some() && ours == his
}

/// Where a style of this name is kept. Only the user's own that was `opened` may be replaced.
pub(super) fn style_path(
    data: &DataFolder,
    name: &str,
    opened: &str,
) -> Result<(String, PathBuf), String> {
    let stem = stem_for(name, 40);
    if ["", "standard", "none"].contains(&&*stem) {
        return Err("Give the style a name of its own, such as wing-play.".to_owned());
    }
    let path = data
        .own(&format!("cases/styles/{stem}.ron"))
        .ok_or("There is no data folder to save it in.")?;
    let is_his_own = stem.eq_ignore_ascii_case(opened) && !is_shipped_style(data, &stem);
    if !is_his_own && data.style_names().iter().any(|it| it.eq_ignore_ascii_case(&stem)) {
        return Err(format!("There is already a style named {stem}. Choose another name."));
    }
    Ok((stem, path))
}

pub(super) fn write_style(path: &Path, style: &Chapter, about: &str) -> Result<(), FileError> {
    may_replace(path, cases::read)?;
    save(path, |out| out.write_all(style.text(about).as_bytes()))
}

/// The team whose style is saved: the one on show, unless all the work is in the other's.
pub(super) fn to_save(books: &[Option<Book>; 2], shown: Side) -> Side {
    let has_work = |side: Side| books[side as usize].as_ref().is_some_and(|book| !book.is_saved);
    if !has_work(shown) && has_work(shown.opponents()) { shown.opponents() } else { shown }
}

impl Book {
    pub(super) fn open(
        data: &DataFolder,
        origin: &str,
        mind: &MindConfig,
    ) -> Result<Self, FileError> {
        let (files, base) = (files(data, origin), Base::read(data, origin)?);
        Ok(Self {
            origin: origin.to_owned(),
            playbook: base.clone().whole().playbook(mind),
            on_disk: base.own.text(""),
            base,
            mind: mind.clone(),
            past: Vec::new(),
            files,
            is_news: false,
            is_saved: true,
            is_mid_edit: false,
            problem: None,
        })
    }

    /// What it is offered to be saved as.
    pub(super) fn usual_name(&self, data: &DataFolder) -> String {
        match data.style_names().contains(&self.origin) {
            true if is_shipped_style(data, &self.origin) => format!("my-{}", self.origin),
            true => self.origin.clone(),
            false => String::new(),
        }
    }

    pub(super) fn own(&self) -> &Chapter {
        &self.base.own
    }

    pub(super) fn case(&self, name: &str) -> Option<&FootballCase> {
        self.playbook.cases().iter().find(|case| same_name(case, name))
    }

    pub(super) fn whole_text(&self) -> String {
        self.base.clone().whole().text("")
    }

    fn renew(&mut self) {
        self.playbook = self.base.clone().whole().playbook(&self.mind);
        (self.is_news, self.is_saved) = (true, self.base.own.text("") == self.on_disk);
    }

    pub(super) fn edit<R>(&mut self, change: impl FnOnce(&mut Chapter) -> R) -> R {
        if !self.is_mid_edit {
            self.past.push(self.base.own.clone());
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDOS));
        }
        let changed = change(&mut self.base.own);
        self.renew();
        changed
    }

    /// Replaces the case of this name, or with none removes it. A standard case is overlaid.
    pub(super) fn put(&mut self, name: &str, case: Option<FootballCase>) {
        let is_standard = self.base.standard.iter().any(|it| same_name(it, name));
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
        self.past.pop().map(|own| (self.base.own = own, self.renew())).is_some()
    }

    pub(super) fn save_as(&mut self, data: &DataFolder, name: &str) -> Result<PathBuf, String> {
        if self.is_saved && self.base.own.cases.is_empty() {
            return Err(
                "Nothing has been taught or edited yet, so there is no style to save.".into()
            );
        }
        let (stem, path) = style_path(data, name, &self.origin)?;
        write_style(&path, &self.base.own, "Taught and edited in Touchline.")
            .map_err(|error| error.to_string())?;
        (self.files, self.on_disk, self.is_saved, self.origin) =
            (files(data, &stem), self.base.own.text(""), true, stem);
        Ok(path)
    }

    /// Reads the files again if they have changed, and returns whether the base has. Unsaved work
    /// stays unless its own file changed, and can then be had back by an undo.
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
        self.base.standard = standard;
        match std::mem::replace(&mut self.on_disk, own.text("")) == self.on_disk {
            true => self.renew(),
            false => self.edit(|old| *old = own),
        }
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

    fn open(data: &DataFolder, origin: &str) -> Book {
        Book::open(data, origin, &Setup::load(data, &Choices::default()).unwrap().briefings[0].mind)
            .unwrap()
    }

    #[test]
    fn a_standard_case_is_edited_removed_undone_and_saved_as_a_style_over_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut book = open(&data, "standard");
        let (count, mut case) = (book.playbook.len(), book.playbook.cases()[0].clone());
        let name = case.solution.name.clone();
        case.perceptions[0].1 = 7.5;
        book.put(&name, Some(case));
        book.put(&name, None);
        assert_eq!((book.case(&name).is_none(), book.playbook.len()), (true, count - 1));
        assert!(
            book.undo()
                && book.save_as(&data, "Direct").is_err()
                && book.save_as(&data, "My way").is_ok()
        );

        let again = open(&data, "my-way");
        assert_eq!((again.own().cases.len(), again.playbook.len()), (1, count));
        assert!(again.case(&name).unwrap().perceptions.iter().any(|&(_, weight)| weight == 7.5));
    }

    #[test]
    fn the_team_with_the_work_is_saved_whoever_is_on_show_and_never_an_empty_style() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut books = [0, 1].map(|_| Some(open(&data, "standard")));
        let home = books[0].as_mut().unwrap();
        assert!(home.save_as(&data, "mine").unwrap_err().contains("Nothing has been taught"));
        let case = home.playbook.cases()[0].clone();
        home.put(&case.solution.name.clone(), Some(case));
        assert_eq!(Side::BOTH.map(|shown| to_save(&books, shown)), [Side::Home; 2]);
    }

    #[test]
    fn a_shipped_style_is_not_hidden_by_its_edited_copy() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut book = open(&data, "direct");
        assert!(book.save_as(&data, "direct").is_err());
        for _ in 0..2 {
            let saved = book.save_as(&data, &book.usual_name(&data)).unwrap();
            assert!(saved.ends_with("my-direct.ron"));
        }
    }

    #[test]
    fn a_changed_file_is_read_again_and_a_broken_one_keeps_the_old_base() {
        let folder = tempfile::tempdir().unwrap();
        let (data, path) = (DataFolder::at(folder.path()), folder.path().join("cases/extra.ron"));
        let mut book = open(&data, "standard");
        let text = r#"(version: 1, cases: [(name: "Hoof it", like: {"hasBall(me)": 1}, plan: ["clear"])])"#;
        fs::create_dir(folder.path().join("cases")).unwrap();
        fs::write(&path, text).unwrap();
        assert!(book.reload(&data) && book.case("Hoof it").is_some());

        fs::write(&path, text.replace("clear", "clean it")).unwrap();
        assert!(!book.reload(&data) && book.case("Hoof it").is_some());
        assert!(book.problem.unwrap().to_string().contains("extra.ron:1:"));
    }
}
