//! What a trainee saw, and who was there to be seen. These read the true positions.

use super::Tape;
use crate::{
    laws::offside::measure,
    pitch::{Figure, PlayerId, Snapshot, Tick, Vec2, geometry::nearest_along},
};

/// The width of the first-person picture.
pub(crate) const FIELD_OF_VIEW_DEG: f32 = 100.0;
/// Somebody counts as seen if he was in the picture within this time.
const REMEMBERED_S: f32 = 2.5;
/// Looks are counted for this long before the ball arrives.
const BEFORE_RECEIVING_S: f32 = 3.0;
/// A look takes the ball out of the picture for at least this long.
const SHORTEST_LOOK: usize = 4;
/// An open man has this much room, and is no further away than this.
const ROOM_M: f32 = 2.5;
const LONGEST_PASS_M: f32 = 40.0;
/// An opponent cuts out a pass with his leg, and then by running once he has read it.
const LEG_M: f32 = 1.0;
const READING_S: f32 = 0.25;
const CLOSING_MPS: f32 = 3.0;
const PASS_MPS: f32 = 13.0;

/// Another player, at one of the trainee's moments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noticed {
    pub player: PlayerId,
    pub was_seen: bool,
    /// Only a team-mate can be.
    pub was_open: bool,
}

fn is_in_view(eyes: &Figure, place: Vec2) -> bool {
    eyes.gaze.angle_to(place - eyes.position).abs() <= FIELD_OF_VIEW_DEG.to_radians() / 2.0
}

pub(crate) fn team_mates(frame: &Snapshot, of: PlayerId) -> impl Iterator<Item = PlayerId> + '_ {
    of.side().players().filter(move |&other| other != of && frame.is_playing(other))
}

/// Whether a pass along the ground from `passer` would find `mate`, onside and with room.
pub(crate) fn is_open(frame: &Snapshot, [passer, mate]: [PlayerId; 2], offside: bool) -> bool {
    let [from, to] = [passer, mate].map(|player| frame.players[player.index()].position);
    let is_in_the_way = |(_, opponent): (PlayerId, &Figure)| {
        let place = opponent.position;
        let along = nearest_along(from, to, place);
        let seconds = (along * from.distance(to) / PASS_MPS - READING_S).max(0.0);
        let can_reach = from.lerp(to, along).distance(place) < LEG_M + CLOSING_MPS * seconds;
        place.distance(to) < ROOM_M || (along > 0.0 && along < 1.0 && can_reach)
    };
    let is_offside =
        || measure(mate, frame.ball.position, &frame.players.each_ref()).margin_m > 0.0;
    from.distance(to) <= LONGEST_PASS_M
        && !frame.playing().filter(|(other, _)| other.side() != mate.side()).any(is_in_the_way)
        && !(offside && is_offside())
}

impl Tape {
    fn frames_before(&self, tick: Tick, seconds: f32) -> impl Iterator<Item = &Snapshot> {
        let first = tick.0.saturating_sub(Tick::from_seconds(seconds).0);
        (first..=tick.0).map(|tick| self.frame(Tick(tick)))
    }

    /// Everybody else on the pitch at `tick`.
    pub(crate) fn noticed(&self, tick: Tick) -> Vec<Noticed> {
        let (frame, me) = (self.frame(tick), self.trainee);
        let others = PlayerId::all().filter(|&player| player != me && frame.is_playing(player));
        let notice = |player: PlayerId| Noticed {
            player,
            was_seen: self.frames_before(tick, REMEMBERED_S).any(|frame| {
                is_in_view(&frame.players[me.index()], frame.players[player.index()].position)
            }),
            was_open: player.side() == me.side()
                && is_open(frame, [me, player], self.practice.drill.rules.offside),
        };
        others.map(notice).collect()
    }

    /// How often he looked away from the ball shortly before `tick`.
    pub(super) fn looks_before(&self, tick: Tick) -> u8 {
        let looks_away = |frame: &Snapshot| {
            let (eyes, ball) =
                (&frame.players[self.trainee.index()], frame.ball.position.truncate());
            eyes.position.distance(ball) > 2.0 && !is_in_view(eyes, ball)
        };
        let away: Vec<_> = self.frames_before(tick, BEFORE_RECEIVING_S).map(looks_away).collect();
        // A spell that he did not begin by turning from the ball is no look.
        let spells = away.chunk_by(|a, b| a == b).skip(1);
        spells.filter(|spell| spell[0] && spell.len() >= SHORTEST_LOOK).count() as u8
    }
}
