//! The window. It draws snapshots and sends one player's `Controls`, and cannot otherwise
//! disturb the match.

mod avatar;
mod benchmark;
mod camera;
mod coach;
mod film;
mod front;
mod home;
mod kit;
mod lettering;
mod live;
mod minds;
mod platform;
mod quality;
mod quiz;
mod replay;
mod requests;
mod scene;
mod settings;
mod shown;
mod sound;
mod stereo;
mod teach;
mod ui;

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{asset::AssetEventSystems, ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};

pub(crate) use benchmark::benchmark;
pub(crate) use film::{Film, Lens};
pub(crate) use platform::{WindowSize, close_window};
pub(crate) use quality::Quality;
pub(crate) use settings::check as check_settings;
pub(crate) use stereo::{Mode as StereoMode, Stereo};

use crate::{
    files::{DataFolder, FileError, Source},
    pitch::{PlayerId, Tick},
    record::Recording,
    refereeing::TestPlan,
    results::Name,
    scenario::{Choices, Setup},
    sim::Match,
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
    paper: TestPlan,
) -> Result<(), WindowError> {
    let quiz = quiz::Quiz::open(name, paper, launch.folder.results());
    run_with(launch, |world| world.insert_resource(quiz))
}

/// The same, starting at the coach's list of drills, in the editor with one, or playing it.
pub(crate) fn train(
    launch: Launch,
    drill: Option<(&Source, Option<Name>)>,
    stereo: impl FnOnce(&mut Stereo),
) -> Result<(), WindowError> {
    let mut coach = coach::Coach::of_library(&launch.folder);
    let trainee = drill.as_ref().and_then(|(_, name)| name.clone());
    drill.map(|(source, name)| coach.begin_with(source, name, &launch)).transpose()?;
    run_with(launch, |world| {
        let mut settings = world.resource_mut::<settings::Settings>();
        stereo(&mut settings.stereo);
        trainee.into_iter().for_each(|name| settings.trainee = name.into());
        world.insert_resource(coach);
    })
}

/// `begin` puts in whatever is to have the window before the home screen.
fn run_with(launch: Launch, begin: impl FnOnce(&mut World)) -> Result<(), WindowError> {
    let mut app = platform::open(Some(launch.size)).map_err(WindowError::CannotOpen)?;
    add_viewer(&mut app, line_up(&launch), shown::Fixture::of(&launch.setup));
    let (drawer, settings) = settings::Drawer::open(&launch.folder);
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    app.add_plugins(bevy_gilrs::GilrsPlugin);
    app.insert_resource(launch)
        .insert_resource(drawer)
        .insert_resource(settings)
        .add_message::<shown::Happened>()
        .add_plugins((requests::plugin, avatar::plugin, live::plugin, minds::plugin))
        .add_plugins((ui::plugin, camera::monitors::plugin, settings::plugin, sound::plugin))
        .add_plugins((front::plugin, home::plugin, replay::plugin, quiz::plugin))
        .add_plugins((coach::plugin, teach::plugin, benchmark::plugin));
    // Each of these systems is too short to be worth waking another thread for.
    app.edit_schedule(Update, |it| _ = it.set_executor(SingleThreadedExecutor::new()))
        .edit_schedule(EguiPrimaryContextPass, |it| {
            _ = it.set_executor(SingleThreadedExecutor::new())
        });
    begin(app.world_mut());
    // Bevy reports Ctrl+C as 130, and the window has then closed in good order.
    let is_sound = [AppExit::Success, AppExit::from_code(130)].contains(&app.run());
    if is_sound { Ok(()) } else { Err(WindowError::Failed) }
}

/// Adds what draws a snapshot, with or without a window.
fn add_viewer(app: &mut App, shown: shown::Shown, fixture: shown::Fixture) {
    // Otherwise a letter is missing from the first frame that it is drawn in.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let order = (Frame::Listen, Frame::Obey, Frame::Step, Frame::Aim, Frame::Draw).chain();
    app.configure_sets(Update, order)
        .insert_resource(shown)
        .insert_resource(fixture)
        .init_resource::<shown::Inspected>()
        .add_plugins((quality::plugin, camera::plugin, scene::plugin));
}

/// The picture behind the home screen.
fn line_up(launch: &Launch) -> shown::Shown {
    let snapshot = Match::new(launch.setup.clone(), launch.seed).snapshot();
    shown::Shown { snapshot, advanced_s: 0.0 }
}
