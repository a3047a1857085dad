//! Getting to a place, or to the ball.

use super::Doing;
use crate::{
    agent::race::Meeting,
    laws::restarts::lawful_place,
    pitch::{Act, Controls, RestartKind, Vec2},
};

/// The deceleration that he plans on when he arrives somewhere, if he has the grip for it.
const EASING_MPS2: f32 = 3.5;
/// With more time than this, and nobody to beat, he does not lunge for a ball that he could walk to.
const IN_TIME_S: f32 = 0.6;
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

    /// Goes straight to a place at `pace`, and stands there.
    pub(super) fn take_up(&self, target: Vec2, pace: f32) -> Controls {
        self.watching(self.within_the_laws(self.toward(self.allowed(target), pace)))
    }

    /// Runs with his chest to the ball, and puts out a foot for one that is not his own team's.
    pub(super) fn watching(&self, run: Vec2) -> Controls {
        let beliefs = self.beliefs;
        let face = beliefs.ball_spot() - self.here();
        let is_theirs = beliefs.restart.is_none() && !beliefs.is_attacking();
        let act = if is_theirs { Act::Control(face.normalize_or_zero()) } else { Act::None };
        Controls { run, face, act, ..Controls::default() }
    }

    fn lawful(&self, place: Vec2, margin: f32) -> Vec2 {
        let (me, side) = (self.beliefs.me, self.beliefs.me.side());
        let Some(restart) = &self.beliefs.restart else { return place };
        let lawful = side.turn(lawful_place(restart, me, (side.turn(place), margin), self.field()));
        let is_free_kick =
            matches!(restart.kind, RestartKind::FreeKick | RestartKind::IndirectFreeKick);
        if !is_free_kick || !self.field().has_goals() || restart.side != side {
            return lawful;
        }
        let wall = self
            .beliefs
            .ball_spot()
            .move_towards(self.goal(), self.field().ten_yards() + LAWFUL_MARGIN_M);
        let (way, gap) = (lawful - wall).normalize_and_length();
        let clear = CLEAR_OF_WALL_M + margin - LAWFUL_MARGIN_M;
        if gap < clear { wall + way.normalize_or(Vec2::Y) * clear } else { lawful }
    }

    /// The nearest place to `target` where he may stand.
    pub(super) fn allowed(&self, target: Vec2) -> Vec2 {
        self.lawful(self.field().within_lines(target, 0.2), LAWFUL_MARGIN_M)
    }

    /// `run`, unless at a restart it would take him where he may not be. Then he goes round.
    pub(super) fn within_the_laws(&self, run: Vec2) -> Vec2 {
        if self.beliefs.restart.is_none() {
            return run;
        }
        let coasting = self.here() + self.beliefs.own.velocity * 0.4;
        let mut ahead = [0.0, 0.4, 0.8].into_iter().map(|seconds| coasting + run * seconds);
        match ahead.find(|&place| self.lawful(place, 0.5 * LAWFUL_MARGIN_M) != place) {
            Some(place) => self.toward(self.allowed(place), self.config().paces.jog_mps),
            None => run,
        }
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
        let run = run.clamp_length_max(self.config().paces.sprint_mps);
        let has_time = !contested
            && meeting.seconds > IN_TIME_S
            && way.length() < seconds * self.config().paces.walk_mps;
        (if has_time { self.eased(run, 1.0, self.efforts().meet) } else { run }, meeting)
    }

    /// The velocity that keeps a ball at his feet, `ahead` of him.
    pub(super) fn stay_with_ball(&self, ahead: Vec2) -> Vec2 {
        let ball = &self.beliefs.ball;
        let catching_up = (ball.position.truncate() - ahead - self.here()) * 2.5;
        0.9 * ball.velocity.truncate() + catching_up.clamp_length_max(4.0)
    }
}
