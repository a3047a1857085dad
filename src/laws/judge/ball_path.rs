//! Where a ball that is left alone would go, and who would get to it.

use super::Judge;
use crate::{
    body::flight::{Leg, path},
    pitch::{BallState, PlayerId, Side, Vec2, Vec3, geometry::BALL_RADIUS},
};

/// What the referee expects of a player: how far and high he reaches, and how soon he is running.
const REACH_M: f32 = 1.0;
const KEEPERS_REACH_M: f32 = 1.6;
const HEAD_HEIGHT_M: f32 = 2.35;
const HANDS_HEIGHT_M: f32 = 2.65;
const REACTION_S: f32 = 0.3;
const RUNNING_MPS: f32 = 6.0;
/// A ball that leaves the goal line behind faster than this is going nowhere near the goal.
const LEAVING_MPS: f32 = 0.5;

/// Where a ball is going, as against one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Elsewhere,
    VeryClose,
    In,
}

/// Who gets to a ball first, and where.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub player: PlayerId,
    pub at: Vec2,
}

impl Judge<'_> {
    /// Up to and including the leg on which it leaves the pitch.
    pub(super) fn path_of(&self, ball: &BallState) -> impl Iterator<Item = Leg> {
        let edge = self.referee.field().corner() + BALL_RADIUS;
        path(*ball, self.observed.air).take_while(move |leg| {
            // A throw-in starts outside the touchline.
            let is_coming_in = leg.to.y.abs() < leg.from.y.abs();
            leg.from.x.abs() <= edge.x && (leg.from.y.abs() <= edge.y || is_coming_in)
        })
    }

    /// Against the goal that `attackers` attack.
    pub(super) fn heading(&self, ball: &BallState, attackers: Side) -> Heading {
        let (field, forward) = (self.referee.field(), attackers.forward());
        if !field.has_goals()
            || ball.velocity.x * forward < -LEAVING_MPS
            || ball.velocity.length() < LEAVING_MPS
        {
            return Heading::Elsewhere;
        }
        let mouth = Vec3::new(field.half_length, field.goal_half_width, field.goal_height);
        let mut nearest = f32::MAX;
        for Leg { from, to, .. } in self.path_of(ball) {
            let [from, to] = [from, to].map(|point| point.with_x(point.x * forward));
            let along = ((mouth.x - from.x) / (to.x - from.x).max(1e-6)).clamp(0.0, 1.0);
            let point = from.lerp(to, along);
            let outside = Vec3::new(mouth.x - point.x, point.y.abs() - mouth.y, point.z - mouth.z);
            if to.x >= mouth.x && outside.y < 0.0 && outside.z < 0.0 {
                return Heading::In;
            }
            nearest = nearest.min(outside.max(Vec3::ZERO).length());
        }
        match nearest <= self.referee.config.margins.very_close_m {
            true => Heading::VeryClose,
            false => Heading::Elsewhere,
        }
    }

    /// The first of those who `may` to reach the ball, if any does within `seconds` and in play.
    pub(super) fn meeting(
        &self,
        ball: &BallState,
        seconds: f32,
        may: impl Fn(PlayerId) -> bool,
    ) -> Option<Meeting> {
        self.path_of(ball).take_while(|leg| leg.begins_s <= seconds).find_map(|leg| {
            let players = Side::BOTH.into_iter().flat_map(|side| self.sight.team(side));
            let gaps = players.filter(|&it| may(it)).map(|it| (it, self.short_of(it, ball, &leg)));
            let (player, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
            (gap <= 0.0).then_some(Meeting { player, at: leg.from.truncate() })
        })
    }

    /// By how much a player fails to reach the ball as it begins this leg.
    fn short_of(&self, player: PlayerId, ball: &BallState, leg: &Leg) -> f32 {
        let (figure, point) = (self.sight.figures[player.index()], leg.from.truncate());
        let has_hands = self.referee.may_handle_at(player, point);
        if leg.from.z > if has_hands { HANDS_HEIGHT_M } else { HEAD_HEIGHT_M } {
            return f32::INFINITY;
        }
        let (offset, velocity) =
            (figure.position - ball.position.truncate(), ball.velocity.truncate());
        let is_past_him = offset.dot(velocity) < 0.0 && velocity.length() > 1.5 * RUNNING_MPS;
        // A keeper who faces the ball is set for it.
        let (reach, reaction_s) = match (is_past_him, has_hands) {
            (true, _) => (0.0, REACTION_S),
            (false, true) => (KEEPERS_REACH_M, 0.0),
            (false, false) => (REACH_M, REACTION_S),
        };
        let place = figure.position + figure.velocity * leg.begins_s.min(reaction_s);
        place.distance(point) - reach - RUNNING_MPS * (leg.begins_s - reaction_s).max(0.0)
    }

    /// Whether a team-mate of `player` could have stopped the ball if he had left it.
    pub(super) fn is_covered(&self, player: PlayerId) -> bool {
        let is_mate = |other: PlayerId| other != player && other.side() == player.side();
        self.meeting(&self.observed.before, f32::INFINITY, is_mate).is_some()
    }
}
