//! The kinds of file that the window edits.

use super::Document;
use crate::{
    agent::{
        cases::{self, Chapter},
        network::Design,
    },
    app::state::{Request, Screen},
    files::{DataFolder, FileError, Source},
    pitch::{Layout, MatchTime, Snapshot},
    scenario::drill::Drill,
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
