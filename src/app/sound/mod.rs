//! What there is to hear: kicks, whistles, posts, shouts and the crowd.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod device;
#[cfg_attr(all(not(feature = "sound"), target_os = "linux"), allow(dead_code))]
mod synth;

use std::sync::mpsc::{Sender, channel};

use bevy::prelude::*;

use self::synth::{Cue, Noise};
use super::{
    settings::Settings,
    state::Frame,
    viewer::{
        camera::{Rig, Shot},
        shown::{Fixture, Happened, Shown, celebrating, threat},
    },
};
use crate::pitch::{Happening, PLAYERS, Purpose, RestartKind, Side, TouchKind};

/// With no device nobody listens at the other end, and that is no error.
#[derive(Resource)]
struct Speakers(Sender<Cue>);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Speakers(channel().0)).add_systems(Update, listen.in_set(Frame::Draw));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.init_non_send::<device::Output>().add_systems(Update, device::follow.before(listen));
}

/// As it reaches the camera. Microphones line the pitch, so the distance counts for little.
fn from(shot: &Shot, noise: Noise, place: Vec3, loudness: f32) -> Cue {
    let (way, distance) =
        (shot.eye.rotation.inverse() * (place - shot.eye.translation)).normalize_and_length();
    let gain =
        loudness * (14.0 / (8.0 + distance)).clamp(0.45, 1.3) * if way.z > 0.0 { 0.8 } else { 1.0 };
    Cue::Play { noise, gain, pan: (1.5 * way.x).clamp(-1.0, 1.0) }
}

fn noises(what: Happening, ball_mps: f32) -> Vec<(Noise, f32)> {
    let (kick, hardness) =
        (Noise::Kick((ball_mps / 30.0).min(1.0)), (0.35 + ball_mps / 35.0).min(1.0));
    match what {
        Happening::Touch { touch, .. } => match touch.kind {
            TouchKind::Strike(Purpose::Shot) => vec![(kick, 1.0), (Noise::Gasp, 0.35)],
            TouchKind::Strike(_) | TouchKind::Tackle => vec![(kick, hardness)],
            TouchKind::Parry => vec![(kick, 0.7), (Noise::Gasp, 0.8)],
            _ => vec![(Noise::Kick(0.0), 0.3)],
        },
        Happening::Woodwork => vec![(Noise::Post, 1.0), (Noise::Gasp, 1.0)],
        Happening::Goal { .. } => vec![(Noise::Net, 1.0)],
        Happening::Awarded {
            kind: RestartKind::FreeKick | RestartKind::IndirectFreeKick, ..
        } => {
            vec![(Noise::Whistle(1), 0.7)]
        }
        Happening::Awarded { kind: RestartKind::Penalty, .. } => {
            vec![(Noise::Whistle(1), 1.0), (Noise::Gasp, 1.0)]
        }
        Happening::Whistle => vec![(Noise::Whistle(1), 1.0)],
        Happening::PeriodEnd { is_last } => vec![(Noise::Whistle(2 + u8::from(is_last)), 1.0)],
        _ => Vec::new(),
    }
}

fn listen(
    (shown, fixture, rig, settings): (Res<Shown>, Res<Fixture>, Res<Rig>, Res<Settings>),
    mut happened: MessageReader<Happened>,
    speakers: Res<Speakers>,
    mut calling: Local<[bool; PLAYERS]>,
    mut was_ready: Local<bool>,
) {
    let (snapshot, layout, mut cues) = (&shown.snapshot, &fixture.layout, Vec::new());
    // Fast or slow, play would only be a clatter.
    let is_live = shown.advanced_s > 0.0;
    for Happened(event) in happened.read() {
        let all = noises(event.what, snapshot.ball.velocity.length()).into_iter();
        let all = all.filter(|&(noise, _)| noise != Noise::Gasp || !layout.is_drill);
        cues.extend(all.map(|(noise, loudness)| from(&rig.shot, noise, event.at, loudness)));
    }
    for (player, figure) in snapshot.playing() {
        let is_calling = figure.call.is_some();
        if !std::mem::replace(&mut calling[player.index()], is_calling) && is_calling && is_live {
            cues.push(from(
                &rig.shot,
                Noise::Shout(figure.number),
                figure.position.extend(1.7),
                0.5,
            ));
        }
    }
    let ceremony = snapshot
        .restart
        .filter(|it| matches!(it.kind, RestartKind::KickOff | RestartKind::Penalty));
    let is_ready = ceremony.is_some_and(|restart| restart.ready.is_some());
    if !std::mem::replace(&mut *was_ready, is_ready) && is_ready && is_live {
        cues.push(from(&rig.shot, Noise::Whistle(1), snapshot.ball.position, 0.8));
    }
    let danger = Side::BOTH.map(|side| threat(snapshot, &layout.field, side));
    let crowd = match celebrating(snapshot, &layout.field) {
        _ if layout.is_drill || !is_live => 0.0,
        Some(scorers) => {
            if scorers == Side::Home {
                1.0
            } else {
                0.65
            }
        }
        None => 0.18 + 0.4 * danger[0].max(0.7 * danger[1]),
    };
    cues.push(Cue::Levels { crowd, volume: f32::from(settings.volume_percent) / 100.0 });
    cues.into_iter().for_each(|cue| _ = speakers.0.send(cue));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shout_comes_from_its_own_side_even_behind_him() {
        let shot = Shot::looking(Vec3::ZERO, Vec3::X, 1.0);
        let pans = [Vec3::new(-3.0, 8.0, 0.0), Vec3::X, Vec3::new(3.0, -8.0, 0.0)].map(|place| {
            let Cue::Play { pan, .. } = from(&shot, Noise::Shout(9), place, 1.0) else { panic!() };
            pan.round()
        });
        assert_eq!(pans, [-1.0, 0.0, 1.0]);
    }
}
