//! One folder or file for each [`Screen`]. None imports another: they ask through `state`.

mod career;
mod challenge;
mod drill_editor;
mod drills;
mod home;
mod lesson;
mod officiating;
mod pen;
pub(super) mod play;
mod referee_test;
mod replay;
mod results;
mod session;
mod squad;
mod together;
mod training;

use bevy::{prelude::*, state::state::StateTransitionSystems};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{
    seat::Avatar,
    settings::Settings,
    state::{Screen, Screens},
    viewer::{
        camera::Rig,
        scene::{Ghost, offside::OffsidePlanes},
        shown::{Inspected, Shown},
    },
    widgets::{ROOM_NEEDED, set_style},
};
use crate::app::widgets::fonts;

pub(super) fn plugin(app: &mut App) {
    let clear = clear_the_viewer.run_if(state_changed::<Screen>);
    app.add_plugins((home::plugin, play::plugin, replay::plugin, referee_test::plugin))
        .add_plugins((drills::plugin, drill_editor::plugin, training::plugin, results::plugin))
        .add_plugins((
            squad::plugin,
            session::plugin,
            pen::plugin,
            lesson::plugin,
            officiating::plugin,
            career::plugin,
            challenge::plugin,
            together::plugin,
        ))
        .add_systems(StateTransition, clear.in_set(StateTransitionSystems::TransitionSchedules))
        .add_systems(EguiPrimaryContextPass, (style.before(Screens), letters.after(Screens)));
}

fn letters(mut contexts: EguiContexts) -> Result {
    fonts::bring_in_what_is_missing(contexts.ctx_mut()?);
    Ok(())
}

/// Each screen finds it empty, and fills what it needs.
fn clear_the_viewer(
    (screen, mut rig, mut avatar): (Res<State<Screen>>, ResMut<Rig>, ResMut<Avatar>),
    (mut shown, mut inspected): (ResMut<Shown>, ResMut<Inspected>),
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
    (rig.view, rig.fixed, rig.panes, rig.company, shown.advanced_s) = default();
    (*avatar, *inspected, *planes, *ghost) = default();
    rig.is_covered = matches!(
        **screen,
        Screen::Drills
            | Screen::DrillEditor
            | Screen::Results
            | Screen::Squad
            | Screen::Session
            | Screen::Lesson
            | Screen::IncidentEditor
    );
}

fn style(mut contexts: EguiContexts, window: Single<&Window>, settings: Res<Settings>) -> Result {
    let wanted = f32::from(settings.text_percent) / 100.0 * (window.height() / 720.0).max(1.0);
    set_style(contexts.ctx_mut()?, (window.size() / ROOM_NEEDED).min_element().min(wanted));
    Ok(())
}
