//! Several people in one match or drill, at this computer or across a network.

mod board;
mod form;
mod lobby;
mod party;
mod person;
mod picture;

use bevy::{prelude::*, window::ExitSystems};
use bevy_egui::EguiContexts;

use self::{form::MeetingForm, party::Party};
use crate::{
    app::{
        seat::find_pointer,
        settings::Settings,
        state::{AddScreen, Frame, LastRecording, Launch, Screen, entitle},
        viewer::{
            camera::{follow_play, monitors::Monitors},
            shown::{Fixture, Shown},
        },
    },
    net::Status,
};

/// What its pages draw on.
#[derive(bevy::ecs::system::SystemParam)]
struct Surroundings<'w> {
    shown: Res<'w, Shown>,
    fixture: Res<'w, Fixture>,
    rig: Res<'w, crate::app::viewer::camera::Rig>,
    monitors: ResMut<'w, Monitors>,
    settings: ResMut<'w, Settings>,
    launch: ResMut<'w, Launch>,
}

pub(super) fn plugin(app: &mut App) {
    let frame = (
        (find_pointer.pipe(party::listen), party::advance).chain().in_set(Frame::Step),
        picture::aim.before(follow_play).in_set(Frame::Aim),
        picture::ring_the_people.in_set(Frame::Draw),
    );
    let close = |mut party: ResMut<Party>, mut last: ResMut<LastRecording>| {
        last.0 = party.close().or(last.0.take())
    };
    let quits = on_message::<AppExit>.and_then(resource_exists::<Party>);
    app.built::<MeetingForm>(Screen::Together)
        .draws(Screen::Together, show)
        .add_systems(
            Update,
            frame.run_if(in_state(Screen::Together).and_then(resource_exists::<Party>)),
        )
        .add_systems(
            OnExit(Screen::Together),
            (close, |mut it: Commands| it.remove_resource::<Party>())
                .chain()
                .run_if(resource_exists::<Party>),
        )
        .add_systems(Last, close.after(ExitSystems).run_if(quits));
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    (mut form, party): (ResMut<MeetingForm>, Option<ResMut<Party>>),
    mut around: Surroundings,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let Some(party) = party.map(ResMut::into_inner) else {
        entitle(&mut window, ["Together".to_owned(), form.state()]);
        form.show(ctx, &mut commands, &mut around);
        return Ok(());
    };
    if let Some(reason) = party.people[0].guest.parting.clone() {
        form.part(&reason);
        commands.remove_resource::<Party>();
        return Ok(());
    }
    let Some(lobby) = party.people[0].guest.lobby.clone() else {
        entitle(&mut window, ["Together".to_owned(), "joining".to_owned()]);
        form::wait(ctx, &mut commands);
        return Ok(());
    };
    let moment = (!matches!(lobby.status, Status::Playing | Status::Lobby))
        .then(|| format!("at {:.2} s", around.shown.snapshot.tick.seconds()));
    let parts = [
        lobby.title.clone(),
        lobby.seat().in_words(&lobby.sheets),
        format!("{} seated", party::seated(&lobby)),
        lobby.status.to_string(),
    ];
    entitle(&mut window, parts.into_iter().chain(moment));
    let is_in_the_lobby = party.shows_seats || lobby.status == Status::Lobby;
    if !is_in_the_lobby && party.is_asked(ctx, &lobby, &around) {
        return Ok(());
    }
    match party.has_the_board(&lobby) {
        _ if is_in_the_lobby => party.lobby(ctx, &mut commands, &lobby, &mut around),
        true => party.board(ctx, &lobby, &mut around),
        false => party.picture(ctx, &lobby, &mut around),
    }
    Ok(())
}
