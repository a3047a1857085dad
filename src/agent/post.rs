//! A player's part in a drill: his place, the zone that he keeps to, and his time to think.

use bevy::math::Rect;

use super::Beliefs;
use crate::pitch::{Controls, Field, Figure, Vec2};

/// His place comes no nearer than this to the goal line when the ball does, on a full pitch.
const SHORT_OF_THE_LINE_M: f32 = 7.0;
/// The deceleration that he plans on at the edge of his zone.
const BRAKING_MPS2: f32 = 4.0;
const STOPPED_MPS: f32 = 0.5;

/// Places are the pitch's own, not turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    /// With none he keeps to his team's formation.
    pub anchor: Option<Anchor>,
    pub zone: Option<Rect>,
    /// His thinking budget, as a share of his team's.
    pub thinking: f32,
    /// If not, he neither checks the ball nor moves it aside before a pass.
    pub has_touches_to_spare: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self { anchor: None, zone: None, thinking: 1.0, has_touches_to_spare: true }
    }
}

/// Where the coach put him, and where the ball was then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub place: Vec2,
    pub ball: Vec2,
    /// From 0, he stays, to 1, he goes all the way with the ball.
    pub follow: f32,
}

impl Anchor {
    /// When the ball has gone a share of the way to an end, he goes that share of his own way.
    pub(super) fn place_for(&self, ball: Vec2, field: &Field) -> Vec2 {
        let moved = ball - self.ball;
        let way = moved.x.signum();
        let share = moved.x.abs() / (field.half_length - self.ball.x * way).max(1.0);
        let room = field.half_length - SHORT_OF_THE_LINE_M * field.scale - self.place.x * way;
        let across = 0.3 * moved.y;
        self.place + Vec2::new(way * share.min(1.0) * room.max(0.0), across) * self.follow
    }
}

impl Beliefs {
    /// Slows him so that he stops at the edge of his zone, and brings him back if he is outside.
    pub(crate) fn fenced(&self, figure: &Figure, controls: Controls) -> Controls {
        let Some(zone) = self.post.zone.filter(|_| self.restart.is_none()) else { return controls };
        // He may step out to a ball of his that has stopped beyond his reach.
        let is_stranded = self.has_ball() && self.ball.velocity.length() < STOPPED_MPS;
        let zone = if is_stranded {
            zone.union_point(self.me.side().turn(self.ball_spot()))
        } else {
            zone
        };
        let speed =
            |gap: f32| (2.0 * BRAKING_MPS2 * gap.abs()).sqrt().min(3.0 * gap.abs()).copysign(gap);
        let [least, most] = [zone.min, zone.max].map(|edge| (edge - figure.position).map(speed));
        Controls { run: controls.run.max(least).min(most), ..controls }
    }
}
