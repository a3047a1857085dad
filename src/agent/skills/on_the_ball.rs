//! Running with the ball. It is moved by touches, and rolls free between them.

use super::{Doing, Status};
use crate::pitch::{Act, Controls, TargetKind, Vec2};

/// He touches the ball again when it is this far from the velocity that he wants.
const TOUCH_WHEN_OFF_MPS: f32 = 1.1;
/// Opponents within this range bend his path.
const EVASION_M: f32 = 6.0;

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
    pub(super) fn onward(&self) -> Vec2 {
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
    pub(super) fn steer(&self, way: Vec2, boldness: f32) -> Vec2 {
        let ball = self.playing_from();
        let veer = self.beliefs.spell().z * self.briefing.movement.touches.veer_rad
            / boldness.max(1.0).powi(2);
        let way = (way + way.perp() * veer).normalize_or_zero();
        // He would rather keep going than turn.
        let rolling = self.beliefs.ball.velocity.truncate().clamp_length_max(3.0)
            * f32::from(self.beliefs.has_ball());
        let mut steered = way * boldness + rolling * self.briefing.movement.touches.momentum;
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
        self.push_on(way, (pace, 2.7), self.varied(self.config().durations.carry_s, 0.33))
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
                let run = self.back_over_the_goal_line();
                self.lasting(Controls { run, face: Vec2::X, ..Controls::default() }, 0.5)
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
        self.dribble(self.steer(way, 1.4), self.carrying_pace())
    }

    /// Where he has the ball, or will have it.
    fn playing_from(&self) -> Vec2 {
        if self.beliefs.has_ball() { self.beliefs.ball.position.truncate() } else { self.here() }
    }

    fn carrying_pace(&self) -> f32 {
        self.config().paces.carry_mps * (0.22 * self.beliefs.spell().w).exp()
    }

    /// The way across the pitch that he is going already, or else toward the middle.
    pub(super) fn across(&self) -> Vec2 {
        let inward = -self.here().y / self.field().half_width;
        Vec2::Y * (0.7 * self.beliefs.ball.velocity.y.clamp(-2.0, 2.0) + 1.7 * inward).signum()
    }

    pub(super) fn carry_across(&self) -> (Controls, Status) {
        self.dribble(self.steer(self.across(), 1.0), self.carrying_pace())
    }

    pub(super) fn carry_back(&self) -> (Controls, Status) {
        let way = (0.7 * self.across() - self.onward()).normalize_or_zero();
        self.dribble(self.steer(way, 1.0), 0.85 * self.carrying_pace())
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
        let (controls, status) =
            self.dribble(self.steer(away, 2.0), 0.7 * self.config().paces.walk_mps);
        let act = if controls.act == Act::None && self.beliefs.has_ball() {
            Act::Shield
        } else {
            controls.act
        };
        (Controls { act, ..controls }, status)
    }

    /// Moves off across the nearest opponent, with his body between him and the ball.
    pub(super) fn turn_away(&self) -> (Controls, Status) {
        let away = -self.nearest_opponent(self.here()).normalize_or_zero();
        let across = away.perp() * away.perp().dot(self.goal() - self.here()).signum();
        self.dribble(
            self.steer((away + across).normalize_or(Vec2::X), 1.0),
            0.75 * self.carrying_pace(),
        )
    }

    /// Strolls with it, head up, more or less the way that it is rolling.
    pub(super) fn look_up(&self) -> (Controls, Status) {
        let way = (self.beliefs.ball.velocity.truncate() + 0.6 * self.onward()).normalize_or_zero();
        self.dribble(self.steer(way, 1.0), 0.7 * self.carrying_pace())
    }
}
