//! What a key or a button does to the match and its panels.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use strum::VariantArray;

use super::{Live, Overlay, Panels, figures::Figures, menu::Menu};
use crate::{
    app::{
        input::{Action, asked},
        seat::{Avatar, Inputs},
        state::Navigate,
        viewer::{
            camera::{Rig, View},
            shown::{Inspected, Subject, nearest},
        },
        widgets::release_focus,
    },
    pitch::{PlayerId, Side},
};

pub(super) const KEYS: [Action; 19] = {
    use Action::*;
    [
        Explain,
        Inspector,
        TakeOver,
        PickView,
        Pause,
        Menu,
        Slower,
        Faster,
        InstantReplay,
        Figures,
        Feelings,
        Networks,
        Cases,
        Teach,
        UndoLesson,
        KeepMoment,
        Restore,
        Budget,
        Help,
    ]
};

pub(super) fn read_keys(
    (mut contexts, inputs, overlay, live): (EguiContexts, Inputs, Res<Overlay>, Res<Live>),
    mut rig: ResMut<Rig>,
    mut actions: MessageWriter<Action>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    while let Some((action, place)) = asked(ctx, &KEYS) {
        match action {
            Action::PickView => rig.view = View::VARIANTS[place],
            _ => _ = actions.write(action),
        }
    }
    if inputs.is_new(Action::Camera) && matches!(*overlay, Overlay::None) {
        rig.view = rig.view.next();
    }
    if live.is_running() {
        release_focus(ctx);
    }
    Ok(())
}

pub(super) fn obey(
    (mut actions, mut commands): (MessageReader<Action>, Commands),
    (mut live, mut panels, mut overlay): (ResMut<Live>, ResMut<Panels>, ResMut<Overlay>),
    (mut avatar, mut inspected): (ResMut<Avatar>, ResMut<Inspected>),
) {
    for action in actions.read() {
        match (action, &mut *overlay) {
            (Action::Menu | Action::Figures, Overlay::Figures(_))
            | (Action::Menu, Overlay::Menu(_)) => {
                (*overlay, live.pace.paused) = (Overlay::None, false);
            }
            (Action::Menu, _) if !live.is_over() => {
                (*overlay, live.pace.paused) = (Overlay::Menu(Menu::of(avatar.player())), true);
            }
            (Action::Figures, _) => *overlay = Figures::open(&mut live, false),
            (Action::Pause, _) => (*overlay, live.pace.paused) = (Overlay::None, !live.pace.paused),
            (Action::Cases, _) => *overlay = Overlay::None,
            (Action::Slower, _) => live.pace.slower(),
            (Action::Faster, _) => live.pace.faster(),
            (Action::KeepMoment, _) => live.keep_moment(),
            (Action::Restore, _) if live.restore() => {
                (*overlay, *avatar) = (Overlay::None, Avatar::of(avatar.player()));
            }
            (Action::InstantReplay, overlay) => {
                if let Overlay::Figures(figures) = overlay {
                    figures.turn(0);
                }
                live.replay().into_iter().for_each(|room| commands.open(room));
            }
            (Action::TakeOver, _) if avatar.player().is_some() => *avatar = Avatar::default(),
            (Action::TakeOver, _) => {
                let now = live.game().snapshot();
                let is_handy =
                    |player: PlayerId| player.side() == Side::Home && !player.is_keeper();
                let handiest = nearest(&now, now.ball.position.truncate(), is_handy);
                *avatar = Avatar::of(inspected.player(&now).or(handiest));
            }
            (Action::Inspector, _) if inspected.subject == Subject::Nobody => {
                inspected.subject = Subject::OnTheBall
            }
            (Action::Inspector, _) => inspected.subject = Subject::Nobody,
            (Action::Networks, _) => panels.networks ^= true,
            // The feelings board takes the same side of the window as the other two.
            (Action::Feelings, _) => {
                (panels.feelings, panels.budget, panels.card) = (!panels.feelings, false, false)
            }
            (Action::Budget, _) => (panels.budget, panels.feelings) = (!panels.budget, false),
            (Action::Help, _) => (panels.card, panels.feelings) = (!panels.card, false),
            _ => {}
        }
    }
}
