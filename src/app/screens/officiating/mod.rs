//! Taking the whistle or a flag: the form, the match from his eyes, and his marks.

mod duty;
mod form;
mod marks;

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use self::{duty::Duty, form::AppointmentForm};
use crate::app::{
    settings::Settings,
    state::{AddScreen, Frame, Launch, Navigate, Screen, entitle, is_closed},
    viewer::{
        camera::{Rig, View},
        shown::Fixture,
    },
};

pub(super) fn plugin(app: &mut App) {
    let on_duty = || in_state(Screen::Officiating).and_then(resource_exists::<Duty>);
    let finish = |mut duty: ResMut<Duty>| duty.finish();
    let dress = |duty: Res<Duty>, mut fixture: ResMut<Fixture>, mut rig: ResMut<Rig>| {
        (*fixture, rig.view) = (Fixture::of(duty.appointment.game().setup()), View::FirstPerson);
    };
    let is_new = resource_added::<Duty>.or_else(state_changed::<Screen>);
    let frame = (dress.run_if(is_new), duty::listen, duty::advance).chain().in_set(Frame::Step);
    let quits = on_message::<AppExit>.and_then(resource_exists::<Duty>);
    app.built::<AppointmentForm>(Screen::Officiating)
        .draws(Screen::Officiating, (show, set_title))
        .add_systems(Update, frame.run_if(on_duty()))
        .add_systems(Last, finish.after(bevy::window::ExitSystems).run_if(quits))
        .add_systems(
            OnExit(Screen::Officiating),
            (|mut it: Commands| it.remove_resource::<Duty>())
                .run_if(is_closed(Screen::Officiating)),
        );
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (mut form, duty): (ResMut<AppointmentForm>, Option<ResMut<Duty>>),
    (launch, mut settings, pads): (Res<Launch>, ResMut<Settings>, Query<(), With<Gamepad>>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    match duty {
        None => form.show(ctx, &mut commands, (&launch, &mut settings)),
        Some(duty) if duty.is_finished => match marks::show(ctx, duty.into_inner()) {
            Some(marks::Ask::See(room)) => commands.open(*room),
            Some(marks::Ask::Again) => commands.remove_resource::<Duty>(),
            Some(marks::Ask::Leave) => commands.back(),
            None => {}
        },
        Some(duty) => duty.into_inner().show(ctx, (&settings.bindings, !pads.is_empty())),
    }
    Ok(())
}

fn set_title(duty: Option<Res<Duty>>, mut window: Single<&mut Window>) {
    entitle(
        &mut window,
        ["Officiating".to_owned(), duty.map_or("the form".to_owned(), |it| it.state())],
    );
}
