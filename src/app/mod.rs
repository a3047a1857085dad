//! The window. It draws snapshots and sends one player's `Controls`, and cannot otherwise
//! disturb the match.

mod analyse;
mod avatar;
mod camera;
mod coach;
mod film;
mod kit;
mod live;
mod minds;
mod platform;
mod quiz;
mod replay;
mod requests;
mod scene;
mod shown;
mod teach;
mod ui;

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;

pub(crate) use film::{Film, Lens};
pub(crate) use platform::WindowSize;

use crate::{
    files::{DataFolder, FileError},
    pitch::{PlayerId, Tick},
    record::Recording,
    scenario::{Choices, Setup},
    sim::Match,
    training::{Name, Paper},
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

/// A choice on the home screen, which the screen that it names carries out.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
enum Open {
    Coach,
    Analyse,
    Teach,
}

/// Present while such a screen has the window and its title, in place of the home screen.
#[derive(Resource)]
struct Elsewhere;

/// Why the window did not see a match through.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("{0}")]
    CannotOpen(String),
    #[error("the window closed after an error")]
    Failed,
    #[error(transparent)]
    File(#[from] FileError),
}

/// The order of one drawn frame. The screens are laid out after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Keys and the mouse become requests and the avatar's intent.
    Listen,
    /// Requests are carried out.
    Obey,
    /// The match catches up with real time.
    Step,
    /// The camera moves.
    Aim,
    /// The scene takes the shape of the shown snapshot.
    Draw,
}

/// Opens the window and returns once it has closed.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    run_with(launch, |_| {})
}

/// The same, starting in the replay room, paused at a tick.
pub(crate) fn review(launch: Launch, recording: Recording, at: Tick) -> Result<(), WindowError> {
    let room = replay::Room::new(recording, at)?;
    run_with(launch, |world| world.insert_resource(room))
}

/// The same, starting at the referee's test.
pub(crate) fn examine(
    launch: Launch,
    name: Option<&Name>,
    paper: Paper,
) -> Result<(), WindowError> {
    let quiz = quiz::Quiz::open(name, paper, launch.folder.results());
    run_with(launch, |world| world.insert_resource(quiz))
}

/// `begin` puts in whatever is to have the window before the home screen.
fn run_with(launch: Launch, begin: impl FnOnce(&mut World)) -> Result<(), WindowError> {
    let mut app = platform::open(Some(launch.size)).map_err(WindowError::CannotOpen)?;
    add_viewer(&mut app, line_up(&launch), live::fixture(&launch.setup));
    app.insert_resource(launch)
        .add_plugins((requests::plugin, avatar::plugin, live::plugin, minds::plugin))
        .add_plugins((ui::plugin, replay::plugin, quiz::plugin))
        .add_plugins((coach::plugin, analyse::plugin, teach::plugin))
        .add_message::<Open>();
    begin(app.world_mut());
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Failed) }
}

/// Adds what draws a snapshot, with or without a window.
fn add_viewer(app: &mut App, shown: shown::Shown, fixture: shown::Fixture) {
    let order = (Frame::Listen, Frame::Obey, Frame::Step, Frame::Aim, Frame::Draw).chain();
    app.configure_sets(Update, order)
        .insert_resource(shown)
        .insert_resource(fixture)
        .init_resource::<shown::Inspected>()
        .add_plugins((camera::plugin, scene::plugin));
}

/// The picture behind the home screen.
fn line_up(launch: &Launch) -> shown::Shown {
    let snapshot = Match::new(launch.setup.clone(), launch.seed).snapshot();
    shown::Shown { snapshot, advanced_s: 0.0 }
}
