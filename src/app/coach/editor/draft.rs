//! A drill in the making: its history, its file, and a copy that outlives a crash.

use std::path::PathBuf;

use crate::{
    files::{DataFolder, FileError, Source, is_ron, list_folder, refuse_read_only, unused_path},
    scenario::drill::Drill,
};

const RESCUES: &str = "unsaved";
/// It leaves room in a file's name for what tells a copy apart.
const LONGEST_COPIED_NAME: usize = 26;
const MOST_UNDOS: usize = 500;

#[derive(Clone)]
pub(in crate::app::coach) struct Draft {
    pub drill: Drill,
    /// As it was when the last edit was over.
    settled: Drill,
    past: Vec<Drill>,
    future: Vec<Drill>,
    /// As it was last read or saved, and its file unless it is shipped.
    saved: Option<(Drill, Option<PathBuf>)>,
    is_shipped: bool,
    /// What would not be lost by a crash, and the copy that holds it if no other file does.
    kept: Drill,
    rescue: Option<PathBuf>,
    data: DataFolder,
}

/// Why a drill was not saved.
pub(super) enum Unsaved {
    /// Another drill has its name.
    Taken,
    Failed(FileError),
}

impl Draft {
    pub(in crate::app::coach) fn new(drill: Drill, data: &DataFolder) -> Self {
        let (settled, kept, data) = (drill.clone(), drill.clone(), data.clone());
        Self {
            drill,
            settled,
            past: vec![],
            future: vec![],
            saved: None,
            is_shipped: false,
            kept,
            rescue: None,
            data,
        }
    }

    /// A drill with faults opens too, so that they can be mended.
    fn read(source: &Source, data: &DataFolder) -> Result<Self, FileError> {
        let drill: Drill = source.parse()?;
        Ok(Self::new(if drill.can_be_drawn() { drill } else { Drill::read(source)? }, data))
    }

    pub(in crate::app::coach) fn open(
        source: &Source,
        data: &DataFolder,
    ) -> Result<Self, FileError> {
        let (draft, is_shipped) = (Self::read(source, data)?, DataFolder::is_shipped(source));
        let path = (!is_shipped).then(|| source.path.clone());
        Ok(Self { saved: Some((draft.drill.clone(), path)), is_shipped, ..draft })
    }

    /// Those that were left without being saved.
    pub(in crate::app::coach) fn rescued(data: &DataFolder) -> Vec<Result<Self, FileError>> {
        let files =
            data.own(RESCUES).and_then(|folder| list_folder(&folder).ok()).unwrap_or_default();
        let rescue = |path: PathBuf| {
            Ok(Self { rescue: Some(path.clone()), ..Self::read(&Source::read(&path)?, data)? })
        };
        files.into_iter().filter(|path| is_ron(path)).map(rescue).collect()
    }

    pub(in crate::app::coach) fn is_shipped(&self) -> bool {
        self.is_shipped
    }

    pub(in crate::app::coach) fn is_saved(&self) -> bool {
        self.saved.as_ref().is_some_and(|(saved, _)| *saved == self.drill)
    }

    pub(in crate::app::coach) fn forget_rescue(&mut self) {
        // One that stays behind is only offered again.
        let _ = self.rescue.take().map(std::fs::remove_file);
    }

    /// Brings the copy on the disk up to date.
    pub(super) fn keep(&mut self) -> Result<(), FileError> {
        let Some(folder) = self.data.own(RESCUES).filter(|_| self.kept != self.drill) else {
            return Ok(());
        };
        self.kept = self.drill.clone();
        if self.is_saved() {
            self.forget_rescue();
            return Ok(());
        }
        self.drill.save(
            self.rescue.get_or_insert_with(|| unused_path(&folder, &self.drill.stem(), "ron")),
        )
    }

    /// What has changed since the last call is one step to undo.
    pub(super) fn settle(&mut self) {
        if self.settled != self.drill {
            self.past.push(std::mem::replace(&mut self.settled, self.drill.clone()));
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDOS));
            self.future.clear();
        }
    }

    /// Whether there is a step to undo, and one to redo.
    pub(super) fn can_go(&self) -> [bool; 2] {
        [!self.past.is_empty() || self.settled != self.drill, !self.future.is_empty()]
    }

    pub(super) fn go(&mut self, is_back: bool) {
        self.settle();
        let (from, to) = if is_back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        if let Some(drill) = from.pop() {
            to.push(std::mem::replace(&mut self.settled, drill.clone()));
            self.drill = drill;
        }
    }

    /// The first name like its own that no other drill's file has.
    fn name_of_a_copy(&self) -> String {
        let (taken, mut copy) = (self.data.names_in("drills"), self.drill.clone());
        let name = String::from_iter(self.drill.name.chars().take(LONGEST_COPIED_NAME));
        for count in 1.. {
            copy.name = if count == 1 {
                format!("{name}, my copy")
            } else {
                format!("{name}, my copy {count}")
            };
            if taken.iter().all(|it| it.to_lowercase() != copy.stem()) {
                break;
            }
        }
        copy.name
    }

    /// Under a new name it is a new drill, and the old one stays. So does a shipped one, whose
    /// edited copy gets a name of its own.
    pub(super) fn save(&mut self, may_replace: bool) -> Result<PathBuf, Unsaved> {
        let same = self.saved.as_ref().filter(|(old, _)| old.name == self.drill.name);
        let own_file = same.and_then(|(_, path)| path.clone());
        let would_hide = || DataFolder::shipped().names_in("drills").contains(&self.drill.stem());
        if own_file.is_none() && (same.is_some() || would_hide()) {
            self.drill.name = self.name_of_a_copy();
        }
        let stem = self.drill.stem();
        let is_taken = || self.data.names_in("drills").iter().any(|it| it.to_lowercase() == stem);
        if own_file.is_none() && !may_replace && is_taken() {
            return Err(Unsaved::Taken);
        }
        let path = own_file.or_else(|| self.data.own_config(&format!("drills/{stem}.ron")));
        let path = path.ok_or_else(|| {
            Unsaved::Failed(FileError::new(stem, "there is no data folder to save it in"))
        })?;
        refuse_read_only(&path).and_then(|()| self.drill.save(&path)).map_err(Unsaved::Failed)?;
        self.is_shipped = false;
        (self.saved, self.kept) =
            (Some((self.drill.clone(), Some(path.clone()))), self.drill.clone());
        self.forget_rescue();
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::Vec2;

    #[test]
    fn a_drag_is_one_step_to_undo_and_a_new_edit_ends_what_could_be_redone() {
        let mut draft = Draft::new(Drill::blank(), &DataFolder::shipped());
        (1..=5_u8).for_each(|x| draft.drill.ball.at.x = x.into());
        draft.settle();
        draft.drill.cones.push(Vec2::ONE);
        [true, true].into_iter().for_each(|is_back| draft.go(is_back));
        assert_eq!(draft.drill, Drill::blank());
        draft.go(false);
        assert_eq!((draft.drill.ball.at.x, draft.can_go()), (5.0, [true, true]));
        draft.drill.name.push('!');
        draft.settle();
        assert_eq!(draft.can_go(), [true, false]);
    }

    #[test]
    fn unsaved_work_outlives_a_crash_until_it_is_saved_and_replaces_no_other_drill_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        let mut draft = Draft::open(&Drill::source(&data, "rondo-4v2").unwrap(), &data).unwrap();
        draft.drill.success.clear();
        draft.keep().unwrap();

        let mut rescued = Draft::rescued(&data).pop().unwrap().unwrap();
        assert_eq!(rescued.drill, draft.drill);
        rescued.drill.name = "My rondo".to_owned();
        assert!(rescued.save(false).is_ok_and(|path| path.ends_with("config/drills/my-rondo.ron")));
        assert!(Draft::rescued(&data).is_empty());
        draft.drill.name = "my Rondo".to_owned();
        assert!(matches!(draft.save(false), Err(Unsaved::Taken)));
    }

    #[test]
    fn an_edited_shipped_drill_is_saved_beside_the_original() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::at(folder.path());
        for name in DataFolder::shipped().names_in("drills") {
            let original = Drill::source(&data, &name).unwrap();
            let mut copies = [0, 1].map(|_| Draft::open(&original, &data).unwrap());
            let paths = copies.each_mut().map(|draft| {
                draft.drill.cones.push(Vec2::ONE);
                [false, true].map(|may_replace| draft.save(may_replace).ok().unwrap())
            });
            assert!(paths[0][0] == paths[0][1] && paths[0] != paths[1], "{paths:?}");
            assert_eq!(Drill::source(&data, &name).unwrap().text, original.text);
        }
    }
}
