//! Requests that change the match: starting, leaving, pace, saving, and who is controlled.

use bevy::prelude::*;

use super::{Captions, Live, Tape};
use crate::{
    app::{
        Launch,
        avatar::Avatar,
        camera::Rig,
        requests::Request,
        settings::Settings,
        shown::{Inspected, Shown, nearest},
    },
    pitch::{PlayerId, Side, Snapshot},
    sim::{Instruction, Intervention, Match},
};

pub(super) fn start_or_leave(
    mut requests: MessageReader<Request>,
    mut commands: Commands,
    (launch, settings): (Res<Launch>, Res<Settings>),
    mut rig: ResMut<Rig>,
    mut tape: ResMut<Tape>,
    mut shown: ResMut<Shown>,
) {
    for request in requests.read() {
        match request {
            Request::KickOff => {
                let game = Match::new(launch.setup.clone(), launch.seed);
                tape.start(&launch.out, launch.seed, &game);
                let (mut live, mut captions) = (Live::new(game), Captions::default());
                if let Some(side) = launch.control.map(PlayerId::side) {
                    let terms = [
                        Instruction::KeepBench(side),
                        Instruction::Difficulty(side.opponents(), settings.difficulty),
                    ];
                    for term in terms
                        .into_iter()
                        .chain(settings.quick_restarts.then_some(Instruction::Brisk))
                    {
                        live.intervene(Intervention::Instruction(term), &mut captions);
                    }
                    rig.view = settings.view;
                }
                commands.insert_resource(Avatar::of(launch.control));
                commands.insert_resource(captions);
                commands.insert_resource(live);
            }
            Request::Leave => {
                tape.finish();
                shown.advanced_s = 0.0;
                commands.insert_resource(Avatar::default());
                commands.remove_resource::<Live>();
            }
            _ => {}
        }
    }
}

pub(super) fn change_match(
    mut requests: MessageReader<Request>,
    inspected: Res<Inspected>,
    mut live: ResMut<Live>,
    mut avatar: ResMut<Avatar>,
    mut tape: ResMut<Tape>,
    mut captions: ResMut<Captions>,
) {
    for request in requests.read() {
        match request {
            Request::TogglePause => live.pace.paused ^= true,
            Request::Slower => live.pace.slower(),
            Request::Faster => live.pace.faster(),
            Request::Save => {
                live.saved = Some((live.game.save(), live.events.clone(), live.scout.clone()));
                captions.notice.show("Saved this moment. F9 comes back to it.");
            }
            Request::Restore if live.restore() => {
                // A recording runs forward only, so it ends where the match branches.
                let report = tape.branch().unwrap_or_default();
                *avatar = Avatar::of(avatar.player());
                *captions = Captions::default();
                captions
                    .notice
                    .show(format!("Restored. Play from here is not recorded.\n{report}"));
            }
            Request::Restore => captions.notice.show("Nothing is saved yet. F5 saves a moment."),
            Request::ToggleControl if avatar.player().is_some() => *avatar = Avatar::default(),
            Request::ToggleControl => {
                *avatar = Avatar::of(inspected.player(&live.latest).or(handiest(&live.latest)));
            }
            _ => {}
        }
    }
}

impl Live {
    /// Goes back to the saved moment, if there is one.
    fn restore(&mut self) -> bool {
        let Some((saved, events, scout)) = &self.saved else { return false };
        (self.game, self.events, self.scout) =
            (Match::resume(saved), events.clone(), scout.clone());
        self.latest = self.game.snapshot();
        (self.earlier, self.recent, self.rerun) = (self.latest.clone(), default(), None);
        self.spells.retain(|&(from, _)| from <= self.latest.tick);
        true
    }
}

/// The home outfield player nearest to the ball.
fn handiest(snapshot: &Snapshot) -> Option<PlayerId> {
    let ball = snapshot.ball.position.truncate();
    nearest(snapshot, ball, |player| player.side() == Side::Home && !player.is_keeper())
}
