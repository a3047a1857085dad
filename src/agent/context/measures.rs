//! The football behind the predicates: lanes, space, chances and races, as numbers.

use super::{
    Reader,
    vocabulary::{BALL, ME},
};
use crate::{
    agent::skills::space_ahead_of,
    cbr::{Mask, Slot},
    pitch::{RestartKind, TargetKind, Vec2, Vec3},
};

/// How long an opponent takes to read a pass.
const READING_S: f32 = 0.15;
/// The highest ball that he reckons on playing.
const PLAYABLE_HEIGHT_M: f32 = 2.2;
/// How far a body shields the goal on each side of itself.
const BLOCK_HALF_WIDTH_M: f32 = 0.5;
/// The time of arrival of a player who should not go for the ball.
const NEVER_S: f32 = 1e3;

/// The mean speed of a pass along the ground, which is softer if it is short.
fn pass_mps(length: f32) -> f32 {
    (6.0 + 0.35 * length).min(14.0)
}

impl Reader<'_> {
    pub(super) fn outfield(&self, team: Mask) -> Mask {
        let is_keeper =
            |slot: &Slot| self.view.player(*slot).is_some_and(|player| player.is_keeper());
        Slot::each(team).find(is_keeper).map_or(team, |keeper| team & !keeper.mask())
    }

    /// Where the next pass will be played from: the ball, or himself if it is on its way to him.
    pub(super) fn passing_place(&self) -> Vec2 {
        let (beliefs, ball) = (self.beliefs, &self.beliefs.ball);
        let meant_for = ball.last_touch.and_then(|touch| touch.meant_for);
        let coming = beliefs.restart.is_none() && meant_for == Some(beliefs.me);
        self.view.position(if coming { ME } else { BALL })
    }

    /// Where a pass ahead of `slot` would be aimed.
    pub(super) fn run_of(&self, slot: Slot) -> Vec2 {
        let runner = self.view.runner(slot, self.beliefs);
        space_ahead_of(
            (runner.position, runner.velocity),
            self.passing_place(),
            self.beliefs,
            self.briefing,
        )
    }

    /// The metres by which he would beat the first opponent to a pass ahead of him.
    pub(super) fn lead_in_the_run(&self, slot: Slot) -> f32 {
        let aim = self.run_of(slot);
        let length = aim.distance(self.passing_place());
        let seconds = length / pass_mps(length);
        let short = |slot| self.view.runner(slot, self.beliefs).shortfall(aim, seconds, 1.0);
        Slot::each(self.view.teams(slot).1).map(short).fold(100.0, f32::min) - short(slot)
    }

    /// The metres by which the best-placed opponent would miss a pass to `target`.
    pub(super) fn lane_margin(&self, target: Vec2) -> f32 {
        let from = self.passing_place();
        let (way, length) = (target - from).normalize_and_length();
        let speed = pass_mps(length);
        let margins = Slot::each(self.view.theirs).filter_map(|opponent| {
            let offset = self.view.position(opponent) - from;
            let along = offset.dot(way);
            // The receiver comes to meet it, so those beyond him are too late.
            (along > 0.0 && along < length + 1.0).then(|| {
                let seconds = (along.min(length - 1.5) / speed - READING_S).max(0.0);
                let runner = self.view.runner(opponent, self.beliefs);
                runner.shortfall(from + way * along.min(length - 1.5), seconds, 0.8)
            })
        });
        margins.fold(100.0, f32::min)
    }

    /// The distance to the first opponent in the wedge in front of `slot`, or to the goal line.
    pub(super) fn space_ahead(&self, slot: Slot) -> f32 {
        let forward = if self.view.theirs & slot.mask() == 0 { 1.0 } else { -1.0 };
        let here = self.view.position(slot) * forward;
        let gaps = Slot::each(self.view.teams(slot).1).filter_map(|opponent| {
            let offset = self.view.position(opponent) * forward - here;
            (offset.x > 0.0 && offset.y.abs() < 1.0 + 0.7 * offset.x).then(|| offset.length())
        });
        gaps.fold(self.beliefs.field.half_length - here.x, f32::min)
    }

    /// The angle of the goal mouth from `slot` in degrees, less part of what outfield players hide.
    pub(super) fn sight_of_goal(&self, slot: Slot) -> f32 {
        let forward = if self.view.theirs & slot.mask() == 0 { 1.0 } else { -1.0 };
        let here = self.view.position(slot) * forward;
        let goal = if forward > 0.0 { self.beliefs.goal } else { self.beliefs.their_goal };
        let (way, distance) = (goal.at - here).normalize_and_length();
        let half_width = match goal.kind {
            TargetKind::Goal => goal.half_width,
            // With no keeper in it, it is as inviting as one twice as wide.
            TargetKind::MiniGoal => 2.0 * goal.half_width,
            TargetKind::Gate | TargetKind::Nothing => return 0.0,
        };
        if distance > 40.0 {
            return 0.0;
        }
        let [left, right] = [1.0, -1.0].map(|post| goal.at + Vec2::Y * half_width * post - here);
        let mouth = right.angle_to(left).max(0.0);
        let hidden = Slot::each(self.outfield(self.view.teams(slot).1)).map(|opponent| {
            let offset = self.view.position(opponent) * forward - here;
            let along = offset.dot(way);
            if along < 0.2 || along > distance {
                return 0.0;
            }
            let (middle, half) = (way.perp_dot(offset) / along, BLOCK_HALF_WIDTH_M / along);
            ((middle + half).min(mouth / 2.0) - (middle - half).max(-mouth / 2.0)).max(0.0)
        });
        (mouth - 0.45 * hidden.sum::<f32>().min(mouth)).to_degrees()
    }

    /// His team's players around a place, less the other team's.
    pub(super) fn numbers_around(&self, place: Vec2) -> i32 {
        let range = self.briefing.mind.context.numbers_m;
        let count = |team| {
            let near =
                |slot: &Slot| self.view.position(*slot).distance_squared(place) < range * range;
            Slot::each(team).filter(near).count() as i32
        };
        count(self.view.ours) - count(self.view.theirs)
    }

    /// Whether the ball is on its way into his own goal, or near enough to worry a keeper.
    pub(super) fn threatens_goal(&self) -> bool {
        let (ball, field) = (&self.beliefs.ball, &self.beliefs.field);
        if !field.has_goals()
            || ball.holder.is_some()
            || ball.velocity.x >= 0.0
            || self.beliefs.restart.is_some()
        {
            return false;
        }
        let mut before = ball.position;
        for (_, point) in self.beliefs.ball_path().take(25) {
            if point.x < -field.half_length {
                let at = before
                    .lerp(point, (before.x + field.half_length) / (before.x - point.x).max(1e-3));
                return at.y.abs() < field.goal_half_width + 0.3 && at.z < field.goal_height + 0.3;
            }
            before = point;
        }
        false
    }

    /// Whether the ball, left alone, will soon cross a line well away from either goal.
    pub(super) fn runs_out(&self) -> bool {
        let beliefs = self.beliefs;
        let path = || beliefs.ball_path().step_by(3).take(8).map(|(_, point)| point.truncate());
        let is_free = beliefs.ball.holder.is_none() && beliefs.restart.is_none();
        is_free
            && path()
                .find(|&point| beliefs.field.within_lines(point, -0.5) != point)
                .is_some_and(|point| point.y.abs() > 2.0 * beliefs.field.goal_half_width)
    }

    pub(super) fn meeting_point(&self) -> Vec3 {
        self.beliefs.runner().meeting(self.beliefs, PLAYABLE_HEIGHT_M, 1.0).point
    }

    /// Seconds for a player to reach the ball. Those who should not go for it never arrive.
    fn arrival(&mut self, slot: Slot) -> f32 {
        let (beliefs, index) = (self.beliefs, usize::from(slot.0));
        if let Some(seconds) = self.view.arrivals[index] {
            return seconds;
        }
        let runner = self.view.runner(slot, beliefs);
        let (seconds, point) = if beliefs.restart.is_some() {
            let is_named = beliefs
                .named_taker(self.briefing)
                .is_some_and(|it| self.view.player(slot) == Some(it));
            let spot = self.view.position(BALL);
            (if is_named { -1.0 } else { runner.position.distance(spot) / 5.0 }, spot)
        } else if beliefs.ball.holder.is_some() {
            // A carrier will not let it run, so it is he who must be caught.
            let point = self.view.position(BALL) + beliefs.ball.velocity.truncate() * 0.7;
            (runner.shortfall(point, 0.5, 1.0).max(0.0) / 5.0, point)
        } else {
            let meeting = runner.meeting(beliefs, PLAYABLE_HEIGHT_M, 1.0);
            let tie_break = runner.position.distance(meeting.point.truncate()) * 0.01;
            (meeting.seconds + tie_break, meeting.point.truncate())
        };
        let player = self.view.player(slot);
        let own_end = if self.view.ours & slot.mask() == 0 { point } else { -point };
        let is_dropped = beliefs.restart.is_some_and(|it| it.kind == RestartKind::DroppedBall);
        let may_go = match player.is_some_and(|player| player.is_keeper()) {
            _ if player == beliefs.barred && beliefs.restart.is_none() => false,
            true if beliefs.ball.holder.is_some() => false,
            true if beliefs.field.in_penalty_area(own_end) => true,
            // Whether he comes out is his to decide, so his team-mates do not count on it.
            true => beliefs.restart.is_none() && (slot == ME || self.view.ours & slot.mask() == 0),
            // Law 8 gives a dropped ball in the area to the keeper.
            false => !(is_dropped && beliefs.field.in_penalty_area(own_end)),
        };
        *self.view.arrivals[index].insert(if may_go { seconds.min(NEVER_S) } else { NEVER_S })
    }

    /// 0 if he is his team's first to the ball, 1 if second, otherwise 2.
    pub(super) fn rank_to_ball(&mut self, slot: Slot) -> u8 {
        let (own, mates) = (self.arrival(slot), self.view.teams(slot).0 & !slot.mask());
        // Those who stand nearer are likelier to be quicker, and two of them settle it.
        let gap = |slot| self.view.position(slot).distance_squared(self.view.position(BALL));
        let nearer = Slot::each(mates)
            .fold(0, |nearer, mate| nearer | Mask::from(gap(mate) < gap(slot)) << mate.0);
        let in_turn = Slot::each(nearer).chain(Slot::each(mates & !nearer));
        in_turn.filter(|&mate| self.arrival(mate) < own).take(2).count() as u8
    }

    /// The seconds by which he beats the first opponent to the ball.
    pub(super) fn head_start(&mut self) -> f32 {
        let first =
            Slot::each(self.view.theirs).map(|slot| self.arrival(slot)).fold(100.0, f32::min);
        first - self.arrival(ME)
    }
}
