//! What one screen hands to another when it asks for it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{Request, Screen};
use crate::{
    app::WindowSize,
    files::{DataFolder, FileError},
    net::{Address, Code, Host},
    pitch::{Official, PlayerId},
    platform::clock::seed_from_the_time,
    refereeing::TestPlan,
    results::Name,
    scenario::{Choices, Setup, drill::Drill},
};

/// The frame budget for decisions, unless the person chooses another.
pub(crate) const DEFAULT_BUDGET: Duration = Duration::from_millis(2);

/// What the window opens with. The home screen edits it between matches.
#[derive(Resource)]
pub(crate) struct Launch {
    pub folder: DataFolder,
    pub choices: Choices,
    /// What `choices` loaded as.
    pub setup: Arc<Setup>,
    pub seed: u64,
    /// The player whom the person takes over at the kick-off.
    pub control: Option<PlayerId>,
    pub frame_budget: Option<Duration>,
    /// The folder for recordings.
    pub out: PathBuf,
    pub size: WindowSize,
    /// Whether to wait at the home screen or kick off at once.
    pub home_screen: bool,
}

impl Launch {
    pub(crate) fn at_the_home_screen(data: &DataFolder) -> Result<Self, FileError> {
        // These teams are only for the home screen, which reports a faulty file at the kick-off.
        let choices = Choices::default();
        let setup = Setup::load(data, &choices)
            .or_else(|_| Setup::load(&DataFolder::shipped(), &choices))?;
        Ok(Self {
            folder: data.clone(),
            choices,
            setup: Arc::new(setup),
            seed: seed_from_the_time(),
            control: None,
            frame_budget: Some(DEFAULT_BUDGET),
            out: data.recordings(),
            size: default(),
            home_screen: true,
        })
    }
}

/// A sentence on how the last match's recording ended.
#[derive(Resource, Default)]
pub(crate) struct LastRecording(pub Option<String>);

/// The launch's match, and what it starts with.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum KickOff {
    Plain,
    /// A match for the person's own player, which is kept in his record.
    Friendly,
    CupTie,
    Teaching,
    EditingCases,
}

#[derive(Resource)]
pub(crate) struct ListDrills;

#[derive(Resource)]
pub(crate) struct Train {
    /// With all of its progressions.
    pub drill: Drill,
    /// The one of them that is played first.
    pub setup: Arc<Setup>,
    pub trainee: Name,
    pub purpose: Purpose,
}

/// What a drill is opened for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Play,
    /// To watch it as it is drawn.
    Show,
    Teach,
}

/// With the trainee and the drill to show first.
#[derive(Resource)]
pub(crate) struct ShowResults(pub Option<(String, String)>);

#[derive(Resource)]
pub(crate) enum TestReferee {
    /// With a name the test begins at once.
    Set(Option<Name>, TestPlan),
    Results,
}

/// The one that incidents are being added to.
#[derive(Resource)]
pub(crate) struct EditLesson;

/// With no official, as the video assistant.
#[derive(Resource)]
pub(crate) struct Officiate(pub Option<Official>);

/// A page of the person's own.
#[derive(Resource, Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
pub(crate) enum ShowCareer {
    Cup,
    Challenges,
    #[strum(to_string = "Your player")]
    Player,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Challenge {
    Tutorial,
    /// The drill of this name, for stars.
    Stars(&'static str),
}

/// Several people in one match or drill.
#[derive(Resource)]
pub(crate) enum Gather {
    /// One that already listens. It is taken when the screen opens.
    Host(Option<Box<Host>>),
    /// The form, with what is known. With an address and a code he joins at once.
    Join(Option<Address>, Option<Code>, Option<Name>),
}

impl Request for Gather {
    const SCREEN: Screen = Screen::Together;
}

impl Request for ShowCareer {
    const SCREEN: Screen = Screen::Career;
}

impl Request for Challenge {
    const SCREEN: Screen = Screen::Challenge;
}

impl Request for EditLesson {
    const SCREEN: Screen = Screen::Lesson;
}

impl Request for Officiate {
    const SCREEN: Screen = Screen::Officiating;
}

impl Request for KickOff {
    const SCREEN: Screen = Screen::Play;
}

impl Request for ListDrills {
    const SCREEN: Screen = Screen::Drills;
}

impl Request for Train {
    const SCREEN: Screen = Screen::Training;
}

impl Request for ShowResults {
    const SCREEN: Screen = Screen::Results;
}

impl Request for TestReferee {
    const SCREEN: Screen = Screen::RefereeTest;
}
