//! Getting to a place, or to the ball.

use super::Doing;
use crate::{
    agent::race::Meeting,
    laws::restarts::lawful_place,
    pitch::{Act, Controls, RestartKind, Vec2},
};

/// The deceleration that he plans on when he arrives somewhere, if he has the grip for it.
const EASING_MPS2: f32 = 3.5;
/// The room that he leaves beyond what the Laws ask at a restart.
const LAWFUL_MARGIN_M: f32 = 1.0;
/// How far an attacker keeps from where the middle of a wall would be.
const CLEAR_OF_WALL_M: f32 = 3.5;

impl Doing<'_> {
    /// The velocity that takes him to `target`, at `pace` at most, and stops him there.
    pub(super) fn toward(&self, target: Vec2, pace: f32) -> Vec2 {
        let (way, distance) = (target - self.here()).normalize_and_length();
        if distance < 0.2 {
            return Vec2::ZERO;
        }
        let easing_mps2 = EASING_MPS2.min(0.5 * self.beliefs.braking_mps2);
        way * pace.min((2.0 * easing_mps2 * distance).sqrt()).min(2.5 * distance)
    }

    /// Takes up a position with his chest to the ball. He puts out a foot for any ball that is
    /// not his own team's, and at a restart he keeps to the Laws and walks until it can be taken.
    pub(super) fn take_up(&self, target: Vec2, pace: f32) -> Controls {
        let (beliefs, paces) = (self.beliefs, &self.config().paces);
        let (side, here) = (beliefs.me.side(), self.here());
        let face = beliefs.ball_spot() - here;
        let target = self.field().within_lines(target, 0.2);
        let Some(restart) = &beliefs.restart else {
            let theirs = !beliefs.is_attacking();
            let act = if theirs { Act::Control(face.normalize_or_zero()) } else { Act::None };
            return Controls { run: self.toward(target, pace), face, act, ..Controls::default() };
        };
        let lawful = |place, margin| {
            side.turn(lawful_place(restart, beliefs.me, (side.turn(place), margin), self.field()))
        };
        let mut target = lawful(target, LAWFUL_MARGIN_M);
        let is_free_kick =
            matches!(restart.kind, RestartKind::FreeKick | RestartKind::IndirectFreeKick);
        if is_free_kick && self.field().has_goals() && restart.side == side {
            let spot = beliefs.ball_spot();
            let wall = spot.move_towards(self.goal(), self.field().ten_yards() + LAWFUL_MARGIN_M);
            target = wall
                + (target - wall).normalize_or(Vec2::Y)
                    * target.distance(wall).max(CLEAR_OF_WALL_M);
        }
        let far = here.distance(target) > 3.0 * paces.stroll_m || lawful(here, 0.0) != here;
        let pace = match restart.ready {
            _ if far => paces.jog_mps,
            Some(_) => pace,
            None => pace.min(paces.walk_mps),
        };
        Controls { run: self.toward(target, pace), face, ..Controls::default() }
    }

    /// Walks if the place is near and speeds up to `pace` the further off it is.
    pub(super) fn drift_to(&self, target: Vec2, pace: f32) -> Controls {
        let paces = &self.config().paces;
        let distance = self.here().distance(target);
        let hurry = (distance - paces.stroll_m).max(0.0) * 0.6;
        self.take_up(target, (paces.walk_mps + hurry).min(pace).min(0.8 * distance))
    }

    /// The velocity that takes him to his first chance of the ball below `height`.
    pub(super) fn meet_ball(&self, height: f32) -> (Vec2, Meeting) {
        let (beliefs, runner) = (self.beliefs, self.beliefs.runner());
        let mut meeting = runner.meeting(beliefs, height, 1.0);
        let contested =
            self.nearest_opponent(meeting.point.truncate()).length() < 4.0 + 4.0 * meeting.seconds;
        if !contested {
            // With nobody to beat he lets it come, unless it would get past him or go out.
            let easy = runner.meeting(beliefs, height.min(1.2), 0.35);
            let point = easy.point.truncate();
            if easy.seconds < meeting.seconds + 0.9 && self.field().well_within(point, 1.0) == point
            {
                meeting = easy;
            }
        }
        let way = meeting.point.truncate() - runner.position;
        let seconds = meeting.seconds.max(0.15);
        // He cannot change velocity at once, so he asks for more of the change than he needs.
        let run = way / seconds + (way / seconds - runner.velocity) * 0.7;
        (run.clamp_length_max(self.config().paces.sprint_mps), meeting)
    }

    /// The velocity that keeps a ball at his feet, `ahead` of him.
    pub(super) fn stay_with_ball(&self, ahead: Vec2) -> Vec2 {
        let ball = &self.beliefs.ball;
        let catching_up = (ball.position.truncate() - ahead - self.here()) * 2.5;
        0.9 * ball.velocity.truncate() + catching_up.clamp_length_max(4.0)
    }
}
