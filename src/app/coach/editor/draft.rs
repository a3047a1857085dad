//! A drill in the making: its history, its file, and a copy that outlives a crash.

use std::path::PathBuf;

use crate::{
    files::{DataFolder, FileError, Source, is_ron, list_folder, unused_path},
    scenario::drill::Drill,
};

const RESCUES: &str = "unsaved";
const MOST_UNDOS: usize = 500;

#[derive(Clone)]
pub(in crate::app::coach) struct Draft {
    pub drill: Drill,
    /// As it was when the last edit was over.
    settled: Drill,
    past: Vec<Drill>,
    future: Vec<Drill>,
    /// As it was last read or saved, and where a drill of that name is saved.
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
        let (draft, is_shipped) = (Self::read(source, data)?, !source.path.exists());
        let own = || data.own(&source.path.to_string_lossy());
        let path = if is_shipped { own() } else { Some(source.path.clone()) };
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

    /// Under a new name it is a new drill, and the old one stays.
    pub(super) fn save(&mut self, may_replace: bool) -> Result<PathBuf, Unsaved> {
        let (stem, same) =
            (self.drill.stem(), self.saved.as_ref().filter(|(old, _)| old.name == self.drill.name));
        let path = match same {
            Some((_, path)) => path.clone(),
            None if !may_replace
                && self.data.names_in("drills").iter().any(|it| it.to_lowercase() == stem) =>
            {
                return Err(Unsaved::Taken);
            }
            None => self.data.own_config(&format!("drills/{stem}.ron")),
        };
        let path = path.ok_or_else(|| {
            Unsaved::Failed(FileError::new(stem, "there is no data folder to save it in"))
        })?;
        self.drill.save(&path).map_err(Unsaved::Failed)?;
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
        assert!(matches!(rescued.save(false), Err(Unsaved::Taken)));
        rescued.drill.name = "My rondo".to_owned();
        assert!(rescued.save(false).is_ok_and(|path| path.ends_with("config/drills/my-rondo.ron")));
        assert!(Draft::rescued(&data).is_empty());
    }
}
