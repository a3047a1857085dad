//! Laws 9, 10 and 15 to 17: the ball over a line, and whether that is a goal.

use super::{Referee, crew::POINTING_S, taking::Taken};
use crate::pitch::{
    Cause, Due, Field, Foul, FoulKind, Happening, Official, Part, PlayerId, Restart, RestartKind,
    Severity, Side, Threat, Touch, Vec2, Vec3, geometry::BALL_RADIUS, scorer,
};

/// Where the whole ball crossed a line.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Crossing {
    Touchline,
    /// At the end that `attackers` attack.
    GoalLine {
        attackers: Side,
        in_goal: bool,
    },
}

/// Follows the ball's path, since between two ticks it may cross near a post or a corner.
fn crossing(from: Vec3, to: Vec3, field: &Field) -> Option<(Crossing, Vec3)> {
    let when = |from: f32, to: f32, line: f32| {
        let (from, to, line) = (from.abs(), to.abs(), line + BALL_RADIUS);
        (to > line).then(|| ((line - from) / (to - from).max(1e-6)).clamp(0.0, 1.0))
    };
    // A throw-in starts outside, and is not out while it is on its way in.
    let side = when(from.y, to.y, field.half_width).filter(|_| from.y.abs() <= to.y.abs());
    match when(from.x, to.x, field.half_length) {
        Some(end) if side.is_none_or(|side| end <= side) => {
            let at = from.lerp(to, end);
            let attackers = if to.x > 0.0 { Side::Home } else { Side::Away };
            let in_goal = at.y.abs() < field.goal_half_width && at.z < field.goal_height;
            Some((Crossing::GoalLine { attackers, in_goal }, at))
        }
        _ => side.map(|side| (Crossing::Touchline, from.lerp(to, side))),
    }
}

impl Referee {
    /// A corner for `attackers` on the side nearer to `at`.
    pub(super) fn corner(&self, attackers: Side, at: Vec2) -> Restart {
        let flag = self.field().corner() - 0.6;
        let spot = Vec2::new(flag.x * attackers.forward(), flag.y.copysign(at.y));
        Restart::new(RestartKind::Corner, attackers, spot)
    }

    pub(super) fn follow_ball(&mut self, from: Vec3, to: Vec3) {
        let field = *self.field();
        if self.retake_missed_throw(from, to) {
            return;
        }
        let Some((crossing, at)) = crossing(from, to, &field) else { return };
        if let Some(Taken { restart, taker: None, .. }) = self.phase.taken {
            // A dropped ball that nobody has touched is dropped again.
            self.note(Happening::Out { last: None }, at);
            return self.award(restart);
        }
        if let Crossing::GoalLine { attackers, in_goal: true } = crossing
            && self.see_ball_in_goal(attackers, at)
        {
            return;
        }
        if self.review_failed_penalty() {
            return;
        }
        let last = self.phase.last.map(|touch| touch.by);
        let last_side = last.map_or(self.phase.possession, |player| player.side());
        self.note(Happening::Out { last }, at);
        let (kind, side) = match crossing {
            // With no goals there are no goal lines, and the ball is kicked in.
            _ if !field.has_goals() => (RestartKind::IndirectFreeKick, last_side.opponents()),
            Crossing::Touchline => (RestartKind::ThrowIn, last_side.opponents()),
            Crossing::GoalLine { attackers, .. } if last_side == attackers => {
                (RestartKind::GoalKick, attackers.opponents())
            }
            Crossing::GoalLine { attackers, .. } => (RestartKind::Corner, attackers),
        };
        let (restart, spot) = (self.restart_at(kind, side, at.truncate()), at.truncate());
        let assistant = Official::on_the_line(spot, crossing == Crossing::Touchline);
        if assistant.is_some_and(|it| self.crew.is_seated[it as usize]) && !self.watch.on_last_kick
        {
            let cause = Cause::Out { last };
            let due = Due { cause, restart: kind, side, card: None, is_advantage: false };
            self.note(Happening::Due(due), at);
            return self.hold(restart, (spot, POINTING_S));
        }
        self.award(restart);
    }

    /// From the place that is nearest to `at` and that the Laws allow for it.
    pub(super) fn restart_at(&self, kind: RestartKind, side: Side, at: Vec2) -> Restart {
        let field = self.field();
        let spot = match kind {
            RestartKind::Penalty => return self.penalty(side),
            RestartKind::Corner => return self.corner(side, at),
            RestartKind::IndirectFreeKick => return self.indirect_kick(side, at),
            RestartKind::DroppedBall => return self.dropped_ball(side, at),
            RestartKind::KickOff => Vec2::ZERO,
            RestartKind::ThrowIn => {
                let x = at.x.clamp(1.0 - field.half_length, field.half_length - 1.0);
                Vec2::new(x, field.half_width.copysign(at.y))
            }
            RestartKind::GoalKick => {
                let x = (field.half_length - field.goal_area().x) * side.opponents().forward();
                Vec2::new(x, (4.0 * field.scale).copysign(at.y))
            }
            RestartKind::FreeKick if field.in_penalty_area(side.turn(at)) => {
                let (at, edge) = (side.turn(at), field.penalty_area() + 0.3);
                let outside =
                    [at.with_x(field.half_length - edge.x), at.with_y(edge.y.copysign(at.y))];
                side.turn(outside[usize::from(outside[1].distance(at) < outside[0].distance(at))])
            }
            RestartKind::FreeKick => field.within_lines(at, 0.2),
        };
        Restart::new(kind, side, spot)
    }

    /// Whether it would be a goal for `attackers` if the ball went in with no further touch.
    pub(super) fn can_score_directly(&self, attackers: Side) -> bool {
        use RestartKind::{DroppedBall, IndirectFreeKick, ThrowIn};
        let needs_a_second_player =
            self.phase.taken.is_some_and(|Taken { restart, untouched, .. }| {
                let is_indirect = matches!(restart.kind, ThrowIn | IndirectFreeKick | DroppedBall);
                untouched && (is_indirect || restart.side != attackers)
            });
        // A keeper cannot score with his hands.
        let is_thrown = |touch: Touch| touch.part == Part::Hands && touch.by.side() == attackers;
        !needs_a_second_player && !self.phase.last.is_some_and(is_thrown)
    }

    /// Returns false if it counts only as the ball going out.
    fn see_ball_in_goal(&mut self, attackers: Side, at: Vec3) -> bool {
        let phase = self.phase;
        if let Some(spot) = phase.hit_referee {
            self.drop_ball(Happening::OffTheReferee, phase.possession, spot);
            return true;
        }
        if let Some(taken) = phase.taken {
            let retake = Restart { ready: None, ..taken.restart };
            let unsignalled = retake.kind == RestartKind::IndirectFreeKick && !taken.signalled;
            if retake.side == attackers && (taken.slipped || (unsignalled && taken.untouched)) {
                self.award(retake);
                return true;
            }
        }
        if !self.can_score_directly(attackers) {
            return false;
        }
        if let Some((by, spot, when)) = phase.off_arm[attackers as usize]
            && self.scorer(attackers) == Some(by)
            && self.now.since(when) <= self.config.limits.at_once_s
        {
            let (kind, severity, stops) =
                (FoulKind::ScoredByArm, Severity::Careless, Threat::Nothing);
            self.note(
                Happening::Foul(Foul { by, on: None, kind, severity, stops }),
                spot.extend(0.0),
            );
            self.award(self.direct_kick(attackers.opponents(), spot));
            return true;
        }
        if self.kicks.is_some() {
            self.finish_last_kick(true);
            return true;
        }
        if self.advantage.is_some_and(|advantage| advantage.kick.side != attackers) {
            // The offenders have scored, so the advantage never came. `award` goes back to the foul.
            return false;
        }
        self.give_goal(attackers, at);
        true
    }

    fn scorer(&self, attackers: Side) -> Option<PlayerId> {
        scorer(&self.contacts, attackers, self.now, self.field())
    }

    pub(super) fn give_goal(&mut self, attackers: Side, at: Vec3) {
        self.score[attackers as usize] += 1;
        self.note(Happening::Goal { side: attackers, by: self.scorer(attackers) }, at);
        self.advantage_was_had();
        self.book.goal_for(attackers);
        self.award(Restart::new(RestartKind::KickOff, attackers.opponents(), Vec2::ZERO));
    }
}
