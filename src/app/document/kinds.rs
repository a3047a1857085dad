//! The kinds of file that the window edits.

use std::path::Path;

use super::Document;
use crate::{
    agent::{
        Formation,
        cases::{self, Chapter},
        network::Design,
    },
    app::state::{Request, Screen},
    coaching::Session,
    exchange::Roll,
    files::{DataFolder, FileError, Source, counted, is_ron, to_text},
    pitch::{Layout, MatchTime, Snapshot},
    refereeing::{incident::Staging, lesson::Lesson},
    scenario::{Format, drill::Drill, formations, squad::Squad},
};

pub(crate) trait Editable: Clone + PartialEq + Send + Sync + 'static {
    const NOUN: &str;
    /// Where they are saved, in the data folder.
    const FOLDER: &str;
    /// Where unsaved work outlives a crash.
    const RESCUES: &str;
    /// Whether saving under a shipped name puts it in that one's place. Otherwise it makes a copy.
    const MAY_HIDE_SHIPPED: bool = false;

    /// One with faults opens too, if the editor can mend them.
    fn open(source: &Source) -> Result<Self, FileError>;

    fn to_text(&self) -> String;

    /// Its name, if its file holds one.
    fn name(&mut self) -> Option<&mut String> {
        None
    }

    /// Why it is not fit to be saved.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// Takes in a file that is not one of its own kind, if it can. The words say what came of it.
    fn take_in(&mut self, _: &Path, _: &DataFolder) -> Option<Result<String, FileError>> {
        None
    }

    /// As it is exported, for somebody who has none of this data folder.
    fn for_others(&self, _: &DataFolder) -> Result<Self, FileError> {
        Ok(self.clone())
    }
}

impl Editable for Drill {
    const NOUN: &str = "drill";
    const FOLDER: &str = "config/drills";
    const RESCUES: &str = "unsaved";

    fn open(source: &Source) -> Result<Self, FileError> {
        let drill: Self = source.parse()?;
        if drill.can_be_drawn() { Ok(drill) } else { Self::read(source) }
    }

    fn to_text(&self) -> String {
        self.text()
    }

    fn name(&mut self) -> Option<&mut String> {
        Some(&mut self.name)
    }
}

impl Document<Drill> {
    /// A new drill that starts from a moment of play.
    pub(crate) fn of_moment(
        moment: &Snapshot,
        time: MatchTime,
        layout: &Layout,
        data: &DataFolder,
    ) -> Self {
        Self::new(Drill::of_moment(moment, layout, format!("The moment at {time}")), data)
    }
}

impl Request for Document<Drill> {
    const SCREEN: Screen = Screen::DrillEditor;
}

impl Editable for Squad {
    const NOUN: &str = "squad";
    const FOLDER: &str = "config/teams";
    const RESCUES: &str = "unsaved/squads";

    fn open(source: &Source) -> Result<Self, FileError> {
        Self::open(source, &formations(&DataFolder::shipped())?)
    }

    fn to_text(&self) -> String {
        self.text()
    }

    fn name(&mut self) -> Option<&mut String> {
        Some(&mut self.name)
    }

    fn take_in(&mut self, path: &Path, data: &DataFolder) -> Option<Result<String, FileError>> {
        (!is_ron(path)).then(|| {
            let roll = Roll::read(path)?;
            let (read, notes) = (roll.members.len(), roll.notes.join(" "));
            roll.join(self);
            let words = format!(
                "Read {}, and kept {} more. {notes}",
                counted(read, "player"),
                self.members.len() - read
            );
            let has_too_few = |it: &Formation| it.a_side() > self.members.len();
            if self.formations(&formations(data)?).get(&self.formation).is_none_or(has_too_few) {
                self.formation = Format::formation_for(self.members.len(), data)?;
            }
            Ok(words)
        })
    }
}

impl Request for Document<Squad> {
    const SCREEN: Screen = Screen::Squad;
}

impl Editable for Session {
    const NOUN: &str = "session";
    const FOLDER: &str = "config/sessions";
    const RESCUES: &str = "unsaved/sessions";

    fn open(source: &Source) -> Result<Self, FileError> {
        Self::open(source)
    }

    fn to_text(&self) -> String {
        self.text()
    }

    fn name(&mut self) -> Option<&mut String> {
        Some(&mut self.name)
    }

    fn for_others(&self, data: &DataFolder) -> Result<Self, FileError> {
        self.to_share(data)
    }
}

impl Request for Document<Session> {
    const SCREEN: Screen = Screen::Session;
}

impl Editable for Design {
    const NOUN: &str = "network";
    const FOLDER: &str = "config/networks";
    const RESCUES: &str = "unsaved/networks";
    const MAY_HIDE_SHIPPED: bool = true;

    fn open(source: &Source) -> Result<Self, FileError> {
        source.parse()
    }

    fn to_text(&self) -> String {
        self.text()
    }

    fn obstacle(&self) -> Option<String> {
        self.fault()
    }
}

impl Editable for Chapter {
    const NOUN: &str = "style";
    const FOLDER: &str = "cases/styles";
    /// So that it can be played like any other style.
    const RESCUES: &str = Self::FOLDER;

    fn open(source: &Source) -> Result<Self, FileError> {
        cases::read(source)
    }

    fn to_text(&self) -> String {
        self.text("Taught and edited in Touchline.")
    }

    fn obstacle(&self) -> Option<String> {
        (*self == Self::style(Vec::new())).then(|| "nothing has been taught or edited yet".into())
    }
}

impl Editable for Staging {
    const NOUN: &str = "incident";
    const FOLDER: &str = "config/incidents";
    const RESCUES: &str = "unsaved/incidents";

    fn open(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn to_text(&self) -> String {
        to_text(self)
    }

    fn name(&mut self) -> Option<&mut String> {
        Some(&mut self.name)
    }

    fn obstacle(&self) -> Option<String> {
        self.fault().map(|it| it.1)
    }
}

impl Request for Document<Staging> {
    const SCREEN: Screen = Screen::IncidentEditor;
}

impl Editable for Lesson {
    const NOUN: &str = "lesson";
    const FOLDER: &str = "config/lessons";
    const RESCUES: &str = "unsaved/lessons";

    fn open(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn to_text(&self) -> String {
        to_text(self)
    }

    fn name(&mut self) -> Option<&mut String> {
        Some(&mut self.name)
    }

    fn obstacle(&self) -> Option<String> {
        self.obstacle()
    }
}
