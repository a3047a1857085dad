//! The keeper's positioning, saves and catches.

use super::Doing;
use crate::pitch::{Act, Controls, Vec2, geometry::GOAL_HALF_WIDTH};

/// The highest ball that he reckons on reaching.
const HANDS_HEIGHT_M: f32 = 2.55;
/// And the highest that he takes without stretching.
const EASY_HEIGHT_M: f32 = 1.9;
/// How far in front of the goal line he stops when he goes back for a high ball.
const ON_THE_LINE_M: f32 = 0.3;
/// A ball that passes nearer than this needs no dive.
const STANDING_REACH_M: f32 = 0.7;
/// With more time than this he moves his feet before he dives.
const DIVE_TIME_S: f32 = 0.45;

/// How long he runs on after a catch.
const STOPPING_S: f32 = 0.6;

impl Doing<'_> {
    /// On the line from the goal to a near ball, and at his place when it is far.
    pub(super) fn guard_goal(&self) -> Controls {
        let ball = match self.beliefs.restart {
            Some(_) => self.beliefs.ball_spot(),
            None => self.beliefs.ball_in(0.2).truncate(),
        };
        let (way, distance) = (ball + self.field().goal()).normalize_and_length();
        let advance = (2.2 + 0.22 * (distance - 24.0).max(0.0))
            .min(0.5 * distance)
            .min(18.0 * self.field().scale);
        let (offset, widest) =
            (way * advance, 2.8 * (self.field().goal_half_width / GOAL_HALF_WIDTH));
        let target =
            -self.field().goal() + Vec2::new(offset.x.max(0.6), offset.y.clamp(-widest, widest));
        let ranges = &self.briefing.movement.keeper;
        let span = (ranges.place_beyond_m - ranges.angles_within_m).max(1.0);
        let far = ((distance - ranges.angles_within_m) / span).clamp(0.0, 1.0);
        // In a drill his place is his line.
        let place = if self.beliefs.post.anchor.is_some() { target } else { self.place() };
        let mut controls = match far > 0.0 {
            true => self.run_to(target.lerp(place, far), 1.0 - far * (1.0 - self.efforts().keeper)),
            false => self.take_up(target, self.config().paces.run_mps),
        };
        if controls.act != Act::None {
            controls.act = self.hands_or_feet();
        }
        controls
    }

    /// Off his line toward a forward who is through, to leave him less of the goal.
    pub(super) fn rush_out(&self) -> Controls {
        let (way, distance) =
            (self.beliefs.ball_in(0.3).truncate() + self.field().goal()).normalize_and_length();
        let target = -self.field().goal()
            + way * (distance - 2.0).clamp(1.0, 7.0 * self.field().scale.sqrt());
        Controls { act: self.hands_or_feet(), ..self.take_up(target, self.config().paces.run_mps) }
    }

    pub(super) fn save(&self) -> Controls {
        let (ball, here) = (&self.beliefs.ball, self.here());
        let (way, speed) = ball.velocity.truncate().normalize_and_length();
        let seconds = (here - ball.position.truncate()).dot(way) / (0.92 * speed).max(0.1);
        let passing = self.beliefs.ball_in(seconds.max(0.0));
        let can_go_back = seconds > DIVE_TIME_S || ball.position.z > HANDS_HEIGHT_M;
        if passing.z > EASY_HEIGHT_M && can_go_back && !self.beliefs.no_hands {
            return self.get_under_it();
        }
        if passing.z > HANDS_HEIGHT_M
            || speed < 8.0
            || self.beliefs.no_hands
            || !self.field().in_penalty_area(-here)
        {
            return self.claim();
        }
        let across = (passing.truncate() - here).reject_from_normalized(way);
        let act = match across.length() > STANDING_REACH_M && (0.0..DIVE_TIME_S).contains(&seconds)
        {
            true => Act::Dive((here + across).extend(passing.z)),
            false => Act::Catch,
        };
        let run = (across * 6.0).clamp_length_max(3.4);
        Controls { run, face: -way, act, ..Controls::default() }
    }

    /// Back to where a high ball will have dropped into his hands, or else to his line.
    fn get_under_it(&self) -> Controls {
        let (here, line) = (self.here(), ON_THE_LINE_M - self.field().half_length);
        let mut behind = self.beliefs.ball_path().filter(|(_, point)| point.x < here.x + 1.0);
        let Some((seconds, point)) =
            behind.find(|(_, point)| point.z < EASY_HEIGHT_M || point.x < line)
        else {
            return self.claim();
        };
        let way = point.truncate().with_x(point.x.max(line)) - here;
        let run = (way * 1.5 / seconds.max(0.3)).clamp_length_max(self.config().paces.sprint_mps);
        Controls { run, ..self.claim() }
    }

    pub(super) fn claim(&self) -> Controls {
        let act = self.hands_or_feet();
        let (run, _) = self.meet_ball(if act == Act::Catch { HANDS_HEIGHT_M } else { 1.5 });
        let face = self.beliefs.ball.position.truncate() - self.here();
        Controls { run, face, act, ..Controls::default() }
    }

    /// His hands where the Laws allow, unless his run would carry the ball out of the area.
    fn hands_or_feet(&self) -> Act {
        let (ball, own) = (self.beliefs.ball.position.truncate(), &self.beliefs.own);
        let places = [ball, own.position + Vec2::X + own.velocity * STOPPING_S];
        match !self.beliefs.no_hands
            && places.iter().all(|&place| self.field().in_penalty_area(-place))
        {
            true => Act::Catch,
            false => Act::Control(Vec2::X),
        }
    }
}
