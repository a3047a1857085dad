//! The window. It draws snapshots and sends one player's `Controls`, and cannot otherwise
//! disturb the match. Its folders are layers, which `docs/architecture.md` lists.

#[cfg(not(target_arch = "wasm32"))]
mod benchmark;
mod club;
mod current_lesson;
mod document;
mod film;
mod handouts;
mod input;
mod minds;
mod playback;
mod screens;
mod seat;
mod settings;
mod sound;
mod state;
mod viewer;
mod widgets;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use club::Club;
use state::Purpose;

use self::{
    document::Document,
    playback::Room,
    settings::{Settings, SettingsFile},
    state::{KickOff, ListDrills, Navigate, TestReferee},
    viewer::{
        add_viewer,
        shown::{Fixture, Happened, Shown},
    },
};
use crate::{
    files::{FileError, Source},
    pitch::Tick,
    record::Recording,
    refereeing::TestPlan,
    results::Name,
    scenario::drill::Drill,
};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use benchmark::benchmark;
pub(crate) use film::{Captions, Film, Lens, PackCamera};
pub(crate) use settings::check as check_settings;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use state::window::close_window;
pub(crate) use state::{DEFAULT_BUDGET, Gather, Launch, WindowSize};
pub(crate) use viewer::{
    quality::Quality,
    stereo::{Mode as StereoMode, Stereo},
};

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

/// Opens the window and returns once it has closed.
pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    let kicks_off = !launch.home_screen;
    run_with(launch, |world| _ = kicks_off.then(|| world.commands().open(KickOff::Plain)))
}

/// The same, starting in the replay room, paused at a tick.
pub(crate) fn review(launch: Launch, recording: Recording, at: Tick) -> Result<(), WindowError> {
    let room = Room::new(recording, at)?;
    run_with(launch, |world| world.commands().open(room))
}

/// The same, starting among other people. `request` is called only if the window opens.
pub(crate) fn gather(launch: Launch, request: impl FnOnce() -> Gather) -> Result<(), WindowError> {
    run_with(launch, |world| world.commands().open(request()))
}

/// The same, starting at the referee's test.
pub(crate) fn examine(
    launch: Launch,
    name: Option<&Name>,
    plan: TestPlan,
) -> Result<(), WindowError> {
    run_with(launch, |world| world.commands().open(TestReferee::Set(name.cloned(), plan)))
}

/// The same, starting at the coach's list of drills, in the editor with one, or playing it.
pub(crate) fn train(
    launch: Launch,
    drill: Option<(&Source, Option<Name>)>,
    stereo: impl FnOnce(&mut Stereo),
) -> Result<(), WindowError> {
    let (document, training) = match drill {
        Some((source, Some(name))) => {
            let club = Club::of(&SettingsFile::open(&launch.folder).1, &launch.folder);
            (None, Some(club.train(&Drill::read(source)?, name, Purpose::Play)?))
        }
        Some((source, None)) => (Some(Document::<Drill>::open(source, &launch.folder)?), None),
        None => (None, None),
    };
    run_with(launch, |world| {
        let mut settings = world.resource_mut::<Settings>();
        stereo(&mut settings.stereo);
        training.iter().for_each(|training| settings.trainee = training.trainee.to_string());
        world.commands().open(ListDrills);
        document.into_iter().for_each(|document| world.commands().open(document));
        training.into_iter().for_each(|training| world.commands().open(training));
    })
}

/// `begin` asks for whatever is to have the window before the home screen.
fn run_with(launch: Launch, begin: impl FnOnce(&mut World)) -> Result<(), WindowError> {
    let mut app = state::window::open(Some(launch.size)).map_err(WindowError::CannotOpen)?;
    add_viewer(&mut app, Shown::line_up(&launch), Fixture::of(&launch.setup));
    let (settings_file, settings) = SettingsFile::open(&launch.folder);
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    app.add_plugins(bevy_gilrs::GilrsPlugin);
    app.insert_resource(launch)
        .insert_resource(settings_file)
        .insert_resource(settings)
        .add_message::<Happened>()
        .add_plugins((EguiPlugin::default(), state::plugin, input::plugin, settings::plugin))
        .add_plugins((viewer::camera::monitors::plugin, seat::plugin, seat::rings::plugin))
        .add_plugins((
            sound::plugin,
            handouts::plugin,
            club::plugin,
            current_lesson::plugin,
            screens::plugin,
        ));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(benchmark::plugin);
    // Each of these systems is too short to be worth waking another thread for.
    app.edit_schedule(Update, |it| _ = it.set_executor(SingleThreadedExecutor::new()))
        .edit_schedule(EguiPrimaryContextPass, |it| {
            _ = it.set_executor(SingleThreadedExecutor::new())
        });
    begin(app.world_mut());
    app.world_mut().flush();
    // Bevy reports Ctrl+C as 130, and the window has then closed in good order.
    let is_sound = [AppExit::Success, AppExit::from_code(130)].contains(&app.run());
    if is_sound { Ok(()) } else { Err(WindowError::Failed) }
}
