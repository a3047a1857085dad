//! What a blow does to a player: he stays up, stumbles or falls.

use super::Contest;
use crate::pitch::{Challenge, Effect, Gesture, Manner, PlayerId, Reach, Segment, Vec2, Vec3};

/// Into the lurch and out of it, and how long it keeps him from the ball.
const STUMBLE_S: [f32; 2] = [0.2, 0.5];
const OFF_BALANCE_S: f32 = 0.35;
/// To the grass, and from there until he is up.
const FALL_S: [f32; 2] = [0.55, 2.2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    /// The unit direction in which it sends his upper body.
    pub way: Vec2,
    /// Its speed, times what is behind it and where it lands.
    pub mps: f32,
    /// What it does however light it is.
    pub least: Effect,
}

impl Contest<'_> {
    /// He is drawn as before in this tick, and loses his balance from the next.
    pub(super) fn knock(&mut self, player: PlayerId, Blow { way, mps, least }: Blow) -> Effect {
        let (body, limits) = (&mut self.bodies[player.index()], &self.contact.balance);
        let felt = mps / (0.75 + 0.5 * self.abilities[player.index()].control);
        let effect = least.max(match felt {
            _ if felt >= limits.fall_mps => Effect::Falls,
            _ if felt >= limits.stumble_mps => Effect::Stumbles,
            _ => Effect::StaysUp,
        });
        body.met_at = Some(self.now);
        let lurch = |effort: f32| {
            let to = body.figure.sees(way).extend(0.0);
            Reach { to, effort: effort.clamp(0.0, 1.0), is_left: false }
        };
        match effect {
            Effect::StaysUp => {}
            Effect::Stumbles => {
                body.perform_next(
                    Gesture::Stumble,
                    STUMBLE_S,
                    lurch(felt / limits.stumble_mps - 1.0),
                );
                body.ready_at = body.ready_at.max(self.now.after(OFF_BALANCE_S));
            }
            Effect::Falls => {
                body.perform_next(
                    Gesture::Tumble,
                    FALL_S,
                    lurch(0.5 * (felt / limits.fall_mps - 1.0)),
                );
                self.ball.lose(player, self.now);
            }
        }
        effect
    }

    /// From 0, face to face, to 1, straight from behind.
    pub(super) fn how_far_behind(&self, by: PlayerId, on: PlayerId) -> f32 {
        let way = (self.figure(on).position - self.figure(by).position).normalize_or_zero();
        0.5 + 0.5 * way.dot(self.figure(on).facing)
    }

    /// Measures a contact, and lets its blow land.
    pub(super) fn challenge(
        &mut self,
        [by, on]: [PlayerId; 2],
        (manner, [with, met], at): (Manner, [Segment; 2], Vec3),
        blow: Blow,
    ) -> Challenge {
        let (has_studs_up, has_straight_leg) = match with.is_of_a_leg() {
            true => self.pose(by).studs_and_knee(usize::from(Segment::LEG[1].contains(&with))),
            false => (false, false),
        };
        let ball = &*self.ball;
        let from_ball =
            |it: PlayerId| self.figure(it).position.distance(ball.state.position.truncate());
        let played_ball_first =
            self.bodies[by.index()].played_at.is_some_and(|it| self.now.since(it) < 0.6);
        let challenge = Challenge {
            by,
            on,
            manner,
            with,
            met,
            at,
            speed: self.figure(by).velocity.length(),
            from_behind: self.how_far_behind(by, on),
            has_studs_up: has_studs_up && matches!(with, Segment::LeftBoot | Segment::RightBoot),
            has_straight_leg,
            played_ball_first,
            ball_m: from_ball(by).min(from_ball(on)),
            effect: self.knock(on, blow),
        };
        self.bodies[by.index()].met_at = Some(self.now);
        challenge
    }
}
