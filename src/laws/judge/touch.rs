//! The referee's opinion of a touch: a deliberate play or a save, an arm, and whom it was meant for.

use super::{Judge, ball_path::Heading};
use crate::{
    body::pose::Pose,
    laws::facts::{Arm, Play},
    pitch::{
        Foul, FoulKind, PlayerId, Purpose, Severity, Threat, Touch, TouchKind, Vec2,
        geometry::nearest_along,
    },
};

/// A player who meets an opponent's fast ball sooner than this has only stuck out a leg.
const INSTINCT_S: f32 = 0.3;

impl Judge<'_> {
    pub(super) fn play(&self, touch: Touch) -> Play {
        let (by, before) = (touch.by, &self.observed.before);
        let arm = match touch.kind {
            TouchKind::Catch | TouchKind::Parry => Some(Arm::Deliberate),
            TouchKind::Deflection | TouchKind::Miscontrol => self.arm(by),
            _ => None,
        };
        let handball = arm.filter(|&arm| {
            arm != Arm::Natural && !self.referee.may_handle_at(by, self.sight.spot())
        });
        let stops = if handball.is_some() || self.referee.barred() == Some(by) {
            self.overrule.stops.unwrap_or_else(|| self.stopped_by_touch(by))
        } else if self.referee.phase.hit_referee.is_some() {
            self.threat(by, self.sight.spot(), None)
        } else {
            Threat::Nothing
        };
        let [was, is] =
            [before, &self.sight.ball].map(|ball| self.heading(ball, by.side().opponents()));
        let deliberately_handled = handball == Some(Arm::Deliberate);
        Play {
            touch,
            at: self.sight.ball.position,
            controlled: deliberately_handled
                || touch.kind == TouchKind::Catch
                || (self.is_deliberate(touch) && !self.is_a_save(by, was)),
            arm,
            stops,
            was_going_in: was == Heading::In,
            is_going_in: is == Heading::In,
            advantage: handball.is_some() && self.is_advantage_from_handball(touch, stops, is),
            to_score: deliberately_handled && self.is_an_attempt_to_score(touch),
            to_keeper: self.is_meant_for_keeper(touch),
        }
    }

    /// Whether he had the time and sight to play it as he chose.
    fn is_deliberate(&self, touch: Touch) -> bool {
        let (loose_s, speed) = (self.observed.loose_s, self.observed.before.velocity.length());
        let is_slow = speed <= self.limits.controlled_play_mps;
        let had_time = is_slow && loose_s >= self.limits.controlled_play_s;
        match touch.kind {
            TouchKind::Deflection => false,
            TouchKind::Miscontrol => self.overrule.controlled.unwrap_or(had_time),
            TouchKind::Tackle | TouchKind::Parry => had_time,
            TouchKind::Strike(_) => is_slow || loose_s >= INSTINCT_S,
            TouchKind::Control | TouchKind::Carry | TouchKind::Catch => true,
        }
    }

    /// Whether he stops, or tries to stop, a ball that is going into his goal or very close to it.
    fn is_a_save(&self, by: PlayerId, heading: Heading) -> bool {
        let attackers = by.side().opponents();
        // A pass that is rolling through to the keeper is on its way to him, and not to the goal.
        heading != Heading::Elsewhere
            && self.holder() != Some(by)
            && (self.is_a_shot(attackers)
                || self.referee.field().in_goal_area(attackers.turn(self.sight.spot()))
                || !self.is_covered(by))
    }

    /// Whether the ball is against an arm, and whether that arm is where running puts it.
    fn arm(&self, player: PlayerId) -> Option<Arm> {
        let pose =
            Pose::playing(&self.sight.figures[player.index()].as_seen(), self.sight.ball.position);
        let reach = pose.arm_at(self.sight.ball.position)?;
        let judged = if reach > self.limits.natural_arm_m { Arm::Spread } else { Arm::Natural };
        Some(self.overrule.arm.unwrap_or(judged))
    }

    /// A ball that is still going in is given the chance to, and a loose one is as after any foul.
    fn is_advantage_from_handball(&self, touch: Touch, stops: Threat, heading: Heading) -> bool {
        let (kind, severity) = (FoulKind::DeliberateHandball, Severity::Careless);
        let foul = Foul { by: touch.by, on: None, kind, severity, stops };
        let judged = || {
            heading == Heading::In
                || self.is_advantage(&foul, self.sight.spot(), &[(touch.by, f32::INFINITY)])
        };
        touch.kind != TouchKind::Catch && self.overrule.advantage.unwrap_or_else(judged)
    }

    /// Whether he put his hand to the ball so that it would go into the opponents' goal.
    fn is_an_attempt_to_score(&self, touch: Touch) -> bool {
        let (side, field) = (touch.by.side(), self.referee.field());
        let at = side.turn(self.sight.spot());
        let is_goalward = |ball| self.heading(ball, side) != Heading::Elsewhere;
        let is_in_range = at.distance(field.goal()) < self.limits.obvious_chance_m;
        let goes_for_it = touch.kind != TouchKind::Catch || is_goalward(&self.observed.before);
        (is_in_range && touch.kind != TouchKind::Catch && is_goalward(&self.sight.ball))
            || (field.in_penalty_area(at) && (goes_for_it || field.in_goal_area(at)))
    }

    /// Whether he called his keeper's name, or else played it toward him more than to anybody else.
    fn is_meant_for_keeper(&self, touch: Touch) -> bool {
        let is_a_pass = matches!(touch.kind, TouchKind::Strike(Purpose::Pass | Purpose::Shot));
        let Some(aim) = self.observed.aim.filter(|_| is_a_pass) else { return false };
        if let Some(named) = touch.meant_for {
            return named.is_keeper();
        }
        // A pass may be aimed short of a player, and run on to him.
        let from = self.sight.spot();
        let rolls_m =
            self.path_of(&self.sight.ball).last().map(|it| it.to.truncate().distance(from));
        let to = from + (aim - from).clamp_length_min(rolls_m.unwrap_or(0.0));
        let off_line = |place: Vec2| from.lerp(to, nearest_along(from, to, place)).distance(place);
        let miss = |place: Vec2| off_line(place) + 0.25 * place.distance(aim);
        let mates = self.sight.team(touch.by.side()).filter(|&mate| mate != touch.by);
        let places = mates.map(|mate| (mate, self.sight.place(mate)));
        places.min_by(|a, b| miss(a.1).total_cmp(&miss(b.1))).is_some_and(|(mate, place)| {
            mate.is_keeper() && off_line(place) <= self.referee.config.margins.to_the_keeper_m
        })
    }
}
