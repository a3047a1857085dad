//! What an offence took away: a goal, an obvious chance, a promising attack or nothing.
//!
//! Law 12 names four things to weigh: the distance to the goal, the direction of play, the
//! likelihood of having the ball, and where the other players are.

use super::{Judge, ball_path::Heading};
use crate::pitch::{PlayerId, Threat, TouchKind, Vec2, geometry::nearest_along};

/// A defender this near to an attacker's route to goal can still stop him, if the route is long.
const COVERING_M: f32 = 6.0;
/// A player who is slower than this is going the way he faces.
const MOVING_MPS: f32 = 2.0;
/// A ball is his for as long as it is this near, and would be if he could reach it this soon.
const AT_HIS_FEET_M: f32 = 4.0;
const SOON_S: f32 = 3.0;

impl Judge<'_> {
    /// What `by` took away by fouling `on`.
    pub(super) fn stopped_by_foul(&self, by: PlayerId, on: PlayerId) -> Threat {
        let races = |player: PlayerId| player == on || (player != by && player.side() == by.side());
        let meeting = self.meeting(&self.sight.ball, SOON_S, races).filter(|it| it.player == on);
        match (self.holder(), meeting) {
            (Some(holder), _) if holder != on => Threat::Nothing,
            (Some(_), Some(_)) => self.threat(on, self.sight.place(on), Some(by)),
            // A heavy touch has given the ball away, or may have.
            (Some(_), None) => {
                self.threat(on, self.sight.place(on), Some(by)).min(Threat::PromisingAttack)
            }
            (None, Some(meeting)) => self.threat(on, meeting.at, Some(by)),
            (None, None) => Threat::Nothing,
        }
    }

    /// What `by` took away with a touch that he may not make: by hand, or a second at a restart.
    pub(super) fn stopped_by_touch(&self, by: PlayerId) -> Threat {
        let (ball, attackers) = (&self.observed.before, by.side().opponents());
        let heading = match self.referee.can_score_directly(attackers) {
            true => self.heading(ball, attackers),
            false => Heading::Elsewhere,
        };
        if heading == Heading::In && !self.is_covered(by) {
            return Threat::ObviousChance;
        }
        if self.is_a_shot(attackers) && heading != Heading::Elsewhere {
            return Threat::PromisingAttack;
        }
        let meeting = self.meeting(ball, SOON_S, |player| player != by);
        let theirs = meeting.filter(|meeting| meeting.player.side() == attackers);
        theirs.map_or(Threat::Nothing, |it| self.threat(it.player, it.at, Some(by)))
    }

    /// The player who has the ball at his feet or in his hands.
    pub(super) fn holder(&self) -> Option<PlayerId> {
        let last = self.referee.phase.last?;
        let kept = matches!(last.kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch);
        let near = self.sight.place(last.by).distance(self.sight.spot()) < AT_HIS_FEET_M;
        (kept && near).then_some(last.by)
    }

    /// What a team has if `player` gets the ball `at` a place, with `beaten` out of his way.
    pub(super) fn threat(&self, player: PlayerId, at: Vec2, beaten: Option<PlayerId>) -> Threat {
        let (side, field) = (player.side(), self.referee.field());
        if !field.has_goals() || self.referee.is_flagged(player) {
            return Threat::Nothing;
        }
        let (here, at, goal) = (side.turn(self.sight.place(player)), side.turn(at), field.goal());
        let (way, distance) = (goal - at).normalize_and_length();

        let ahead = || {
            let opponents = self.sight.team(side.opponents()).filter(|&it| Some(it) != beaten);
            let places = opponents.map(|it| (it, side.turn(self.sight.place(it))));
            places.filter(|(_, place)| place.x > here.x - 1.0)
        };
        let covering = || {
            ahead().filter(|&(_, place)| {
                let route = here.lerp(goal, nearest_along(here, goal, place));
                route.distance(place) < COVERING_M.min(0.5 * distance) + 0.5 * (place.x - here.x)
            })
        };
        let is_clear = covering().all(|(opponent, _)| opponent.is_keeper());
        let is_open = covering().next().is_none();

        let is_close = distance <= goal.x - field.penalty_mark().x;
        let figure = self.sight.figures[player.index()];
        let [run, facing, ball] =
            [figure.velocity, figure.facing, self.observed.before.velocity.truncate()]
                .map(|direction| side.turn(direction).dot(way));
        let speed = figure.velocity.length();
        let is_goalward = match speed >= MOVING_MPS {
            _ if is_open && is_close => true,
            true => run > 0.25 * speed,
            false => facing > 0.0 || ball >= MOVING_MPS || is_open || is_close,
        };
        let is_in_front =
            way.x > 0.6 || at.y.abs() <= field.goal_half_width || (is_open && is_close);
        // An empty goal can be hit from further out.
        let range = match is_open {
            true => self.limits.obvious_chance_m.max(self.limits.promising_attack_m),
            false => self.limits.obvious_chance_m,
        };
        let is_dangerous = is_in_front && distance < range;
        let defenders = ahead().filter(|(opponent, _)| !opponent.is_keeper()).count();

        if !is_goalward {
            Threat::Nothing
        } else if is_dangerous && is_clear {
            Threat::ObviousChance
        } else if (is_dangerous || run.max(ball) >= MOVING_MPS)
            && distance < self.limits.promising_attack_m
            && defenders as f32 <= self.limits.promising_defenders
        {
            Threat::PromisingAttack
        } else {
            Threat::Nothing
        }
    }
}
