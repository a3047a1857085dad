//! Receiving the ball and running with it. It is moved by touches, and rolls free between them.

use super::{Doing, Status};
use crate::pitch::{Act, Controls, TargetKind, Vec2};

/// The highest ball that he goes to control.
const CONTROL_HEIGHT_M: f32 = 1.5;
/// He touches the ball again when it is this far from the velocity that he wants.
const TOUCH_WHEN_OFF_MPS: f32 = 1.1;
/// Opponents within this range bend his path.
const EVASION_M: f32 = 7.0;

impl Doing<'_> {
    /// A place to run to, inside the lines. A gate on a line is run through.
    fn bounded(&self, place: Vec2, margin: f32) -> Vec2 {
        let inside = self.field().well_within(place, margin);
        if self.beliefs.goal.kind == TargetKind::Gate {
            inside.with_x(place.x.max(inside.x))
        } else {
            inside
        }
    }

    /// Upfield, or toward the middle in a game that has no direction.
    fn onward(&self) -> Vec2 {
        match self.beliefs.goal.kind {
            TargetKind::Nothing => -self.here().normalize_or_zero(),
            _ => Vec2::X,
        }
    }

    /// The way to run at what he attacks: to `short` of a goal, and through a gate.
    fn way_to_goal(&self, from: Vec2, short: f32) -> Vec2 {
        let beyond = if self.beliefs.goal.kind == TargetKind::Goal {
            -short * self.field().scale
        } else {
            1.0
        };
        (self.goal() + Vec2::X * beyond - from).normalize_or(Vec2::X)
    }

    /// `way`, bent away from opponents in its path and from the lines.
    fn steer(&self, way: Vec2, boldness: f32) -> Vec2 {
        let ball = self.beliefs.ball.position.truncate();
        let mut steered = way * boldness;
        let offsets = self.beliefs.opponents().map(|opponent| self.place_of(opponent) - ball);
        for offset in offsets.filter(|offset| offset.length_squared() < EVASION_M * EVASION_M) {
            let (toward, distance) = offset.normalize_and_length();
            let nearness = 1.0 - distance / EVASION_M;
            let round = -way.perp() * way.perp_dot(toward).signum() * way.dot(toward).max(0.0);
            steered += (round * 1.5 - toward * 0.6) * nearness;
        }
        let ahead = ball + steered.normalize_or(way) * 5.0;
        (self.bounded(ahead, 2.0) - ball).normalize_or(-ball.normalize_or_zero())
    }

    pub(super) fn dribble(&self, way: Vec2, pace: f32) -> (Controls, Status) {
        self.push_on(way, (pace, 2.2), self.config().durations.carry_s)
    }

    /// Keeps the ball going at `pace`, but never more than `lead` faster than he is.
    fn push_on(&self, way: Vec2, (pace, lead): (f32, f32), seconds: f32) -> (Controls, Status) {
        let (beliefs, own) = (self.beliefs, &self.beliefs.own);
        let wanted = way * pace.min(own.velocity.dot(way).max(0.0) + lead);
        let off_course = beliefs.ball.velocity.truncate().distance(wanted) > TOUCH_WHEN_OFF_MPS;
        let controls = Controls {
            run: self.stay_with_ball(way * 0.45),
            face: way,
            act: if off_course { Act::Control(wanted * 1.08) } else { Act::None },
            ..Controls::default()
        };
        match beliefs.has_ball() {
            true if beliefs.ball.in_hands => {
                self.lasting(Controls { face: Vec2::X, ..Controls::default() }, 0.5)
            }
            true => self.lasting(controls, seconds),
            false => (controls, Status::Failed),
        }
    }

    pub(super) fn carry_forward(&self) -> (Controls, Status) {
        let here = self.here();
        let way = match self.beliefs.goal.kind {
            TargetKind::Goal => {
                (Vec2::new(self.goal().x + 10.0, here.y * 0.7) - here).normalize_or(Vec2::X)
            }
            _ => self.way_to_goal(here, 0.0),
        };
        self.dribble(self.steer(way, 1.0), self.config().paces.carry_mps)
    }

    pub(super) fn run_at_goal(&self) -> (Controls, Status) {
        let way = self.way_to_goal(self.here(), 4.0);
        self.dribble(self.steer(way, 1.5), self.config().paces.dribble_mps)
    }

    pub(super) fn run_down_the_line(&self) -> (Controls, Status) {
        let here = self.here();
        let way = (Vec2::new(self.goal().x, (22.0 * self.field().stretch().y).copysign(here.y))
            - here)
            .normalize_or(Vec2::X);
        self.dribble(self.steer(way, 1.5), self.config().paces.dribble_mps)
    }

    /// Knocks it past the nearest opponent, on the side that he is not covering, and races him.
    pub(super) fn take_on(&self) -> (Controls, Status) {
        let ball = self.beliefs.ball.position.truncate();
        let (goalward, opponent) = (self.way_to_goal(ball, 5.0), self.nearest_opponent(ball));
        let aside = -goalward.perp() * goalward.perp_dot(opponent).signum();
        let in_the_way = opponent.dot(goalward) > 0.0;
        let past = if in_the_way { opponent + aside * 2.8 + goalward } else { goalward * 6.0 };
        let way = (self.bounded(ball + past.normalize_or(goalward) * 6.0, 1.5) - ball)
            .normalize_or(goalward);
        self.push_on(way, (self.config().paces.sprint_mps, 3.2), self.config().durations.take_on_s)
    }

    /// Stands his ground, with his back to the nearest opponent and the ball on the far side.
    pub(super) fn shield(&self) -> (Controls, Status) {
        let away = -self.nearest_opponent(self.here()).normalize_or(Vec2::X);
        self.dribble(self.steer(away, 2.0), 0.7 * self.config().paces.walk_mps)
    }

    /// Moves off across the nearest opponent, with his body between him and the ball.
    pub(super) fn turn_away(&self) -> (Controls, Status) {
        let away = -self.nearest_opponent(self.here()).normalize_or_zero();
        let across = away.perp() * away.perp().dot(self.goal() - self.here()).signum();
        self.dribble(
            self.steer((away + across).normalize_or(Vec2::X), 1.0),
            0.75 * self.config().paces.carry_mps,
        )
    }

    /// Walks with it, head up.
    pub(super) fn look_up(&self) -> (Controls, Status) {
        self.dribble(self.steer(self.onward(), 1.0), self.config().paces.walk_mps)
    }

    /// Meets the ball, and takes the first touch on into the room that he has.
    pub(super) fn receive(&self) -> (Controls, Status) {
        let beliefs = self.beliefs;
        let (run, meeting) = self.meet_ball(CONTROL_HEIGHT_M);
        let touch = match meeting.seconds < 0.6 {
            true => self.steer(self.onward(), 0.5) * 1.3 + beliefs.own.velocity * 0.6,
            false => Vec2::ZERO,
        };
        let face = beliefs.ball.position.truncate() - self.here();
        let controls = Controls { run, face, act: Act::Control(touch), ..Controls::default() };
        let status = match beliefs.ball.holder {
            Some(holder) if holder == beliefs.me => Status::Succeeded,
            None if self.elapsed() < self.config().durations.duel_s => Status::Going,
            _ => Status::Failed,
        };
        (controls, status)
    }
}
