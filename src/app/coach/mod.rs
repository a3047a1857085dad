//! The coach's screens: the list of drills, the editor, the session and the results.

mod editor;
mod library;
mod results;
mod session;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::{
    editor::{Draft, Editor},
    library::Library,
    results::Results,
    session::Session,
};
use crate::{
    app::{
        Frame, Launch,
        avatar::Avatar,
        camera::{Rig, follow_play, monitors::Monitors},
        front::{Front, at},
        settings::Settings,
        shown::Shown,
        ui,
    },
    files::{DataFolder, FileError, Source},
    pitch::{Layout, MatchTime, Snapshot},
    results::Name,
    scenario::{Setup, drill::Drill},
};

/// What one of the screens asks for.
enum Wish {
    Edit(Box<Draft>),
    Play(Box<Drill>),
    Results,
    Back,
}

/// The last of these that is open has the window. With none open the coach has left.
#[derive(Resource, Default)]
pub(super) struct Coach {
    library: Option<Library>,
    editor: Option<Editor>,
    session: Option<Session>,
    results: Option<Results>,
    /// Why a drill did not start.
    problem: Option<String>,
}

impl Coach {
    pub(super) fn of_library(data: &DataFolder) -> Self {
        Self { library: Some(Library::of(data)), ..default() }
    }

    /// The editor, with this moment as a new drill.
    pub(super) fn of_moment(
        data: &DataFolder,
        (moment, time): (&Snapshot, MatchTime),
        layout: &Layout,
    ) -> Self {
        let drill = Drill::of_moment(moment, layout, format!("The moment at {time}"));
        Self { editor: Some(Editor::new(Draft::new(drill, data))), ..default() }
    }

    /// Opens a drill in the editor, or with a trainee plays it.
    pub(super) fn begin_with(
        &mut self,
        source: &Source,
        trainee: Option<Name>,
        launch: &Launch,
    ) -> Result<(), FileError> {
        match trainee {
            Some(name) => self.play(&Drill::read(source)?, name, launch)?,
            None => self.editor = Some(Editor::new(Draft::open(source, &launch.folder)?)),
        }
        Ok(())
    }

    fn play(&mut self, drill: &Drill, trainee: Name, launch: &Launch) -> Result<(), FileError> {
        let setup = Arc::new(Setup::of_drill(&launch.folder, drill)?);
        self.session = Some(Session::new(setup, trainee, launch.seed, &launch.folder));
        Ok(())
    }

    fn grant(
        &mut self,
        wish: Wish,
        launch: &mut Launch,
        settings: &Settings,
    ) -> Result<(), String> {
        match wish {
            Wish::Edit(draft) => self.editor = Some(Editor::new(*draft)),
            Wish::Play(drill) => {
                let trainee = settings
                    .trainee
                    .parse()
                    .map_err(|cause| format!("The trainee needs a name: {cause}"))?;
                self.play(&drill, trainee, launch).map_err(|error| error.to_string())?;
            }
            Wish::Results => {
                self.results = Some(Results::of(
                    &launch.folder,
                    self.session.as_ref().map(Session::who_and_what),
                ))
            }
            Wish::Back if self.results.take().is_some() => {}
            Wish::Back => match self.session.take() {
                // The next session must not repeat this one's repetitions.
                Some(session) => launch.seed = session.seed().wrapping_add(1),
                None if self.editor.take().is_some() => {
                    self.library.iter_mut().for_each(|it| *it = Library::of(&launch.folder))
                }
                None => self.library = None,
            },
        }
        Ok(())
    }

    /// The session, if it has the window.
    fn in_session(&mut self) -> Option<&mut Session> {
        self.session.as_mut().filter(|_| self.results.is_none())
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_open = || at(Front::Coach);
    app.add_systems(Update, session::advance.in_set(Frame::Step).run_if(is_open()))
        .add_systems(
            Update,
            (session::aim.before(follow_play), set_title).in_set(Frame::Aim).run_if(is_open()),
        )
        .add_systems(EguiPrimaryContextPass, show.in_set(ui::Overlays).run_if(is_open()));
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (coach, mut launch, mut settings): (ResMut<Coach>, ResMut<Launch>, ResMut<Settings>),
    (shown, rig, avatar, mut monitors): (Res<Shown>, Res<Rig>, Res<Avatar>, ResMut<Monitors>),
    pads: Query<(), With<Gamepad>>,
) -> Result {
    let (ctx, coach, data) = (contexts.ctx_mut()?, coach.into_inner(), &launch.folder);
    let trouble = coach.problem.as_deref();
    let wish = match (&mut coach.results, &mut coach.session, &mut coach.editor, &mut coach.library)
    {
        (Some(results), ..) => results.show(ctx),
        (_, Some(session), ..) => {
            let (snapshot, monitors, settings, has_a_pad) =
                (&shown.snapshot, &mut *monitors, &mut *settings, !pads.is_empty());
            session.show(
                ctx,
                session::Stage {
                    snapshot,
                    rig: &rig,
                    avatar: &avatar,
                    monitors,
                    settings,
                    has_a_pad,
                },
            )
        }
        (_, _, Some(editor), _) => editor.show(ctx, data, trouble),
        (.., Some(library)) => library.show(ctx, (data, &mut settings.trainee), trouble),
        _ => None,
    };
    if let Some(wish) = wish {
        coach.problem = coach.grant(wish, &mut launch, &settings).err();
    }
    if coach.library.is_none() && coach.editor.is_none() {
        commands.remove_resource::<Coach>();
    }
    Ok(())
}

fn set_title(coach: Res<Coach>, mut window: Single<&mut Window>) {
    let parts = match (&coach.results, &coach.session, &coach.editor) {
        (Some(_), ..) => vec!["Results".to_owned()],
        (_, Some(session), _) => session.state(),
        (.., Some(editor)) => editor.state(),
        _ => vec!["Drills".to_owned()],
    };
    ui::entitle(&mut window, parts);
}
