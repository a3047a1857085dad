//! Law 11: offside position, measured on heads, bodies and feet, and the offence.

use super::{Referee, Sight};
use crate::{
    body::pose::{Extreme, Pose},
    pitch::{
        Cause, Figure, Official, PLAYERS, PlayerId, Side, TEAM_SIZE, Tick, Vec2, Vec3,
        geometry::{BALL_RADIUS, HALF_LENGTH},
    },
};

/// No part that counts is further than this from a player's position.
const LONGEST_REACH_M: f32 = 1.5;
/// The halfway line belongs to both halves, and is 12 cm wide.
const HALFWAY_PAINT_M: f32 = 0.06;

/// What sets the line that an attacker must not be beyond.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Line {
    /// The second-last opponent.
    Defender(PlayerId, Extreme),
    /// The goalward edge of the ball.
    Ball,
    Halfway,
}

/// An attacker's place against the offside line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measure {
    /// His part that is nearest to the goal line.
    pub attacker: Extreme,
    pub line: Line,
    /// The line's x on the pitch.
    pub line_x: f32,
    /// How far beyond it he is, to the centimetre. Zero is level, which is onside.
    pub margin_m: f32,
}

/// Measures the figures as they are drawn.
pub(crate) fn measure(attacker: PlayerId, ball: Vec3, figures: &[&Figure; PLAYERS]) -> Measure {
    let forward = attacker.side().forward();
    // To the centimetre, as it is recorded.
    let ball = (ball * 100.0).round() / 100.0;
    let extreme = |player: PlayerId| {
        Pose::playing(&figures[player.index()].as_seen(), ball).foremost(forward)
    };
    // A player beyond the goal line counts as standing on it.
    let depth = |extreme: &Extreme| (extreme.point.x * forward).min(HALF_LENGTH);
    let opponents =
        attacker.side().opponents().players().filter(|player| figures[player.index()].playing);
    let mut opponents: smallvec::SmallVec<[_; TEAM_SIZE]> =
        opponents.map(|player| (player, extreme(player))).collect();
    opponents.sort_by(|a, b| depth(&b.1).total_cmp(&depth(&a.1)));
    let defender =
        opponents.get(1).map(|&(player, part)| (Line::Defender(player, part), depth(&part)));
    let ball_edge = ball.x * forward + BALL_RADIUS;
    let lines = [(Line::Ball, ball_edge)].into_iter().chain(defender);
    let (line, line_depth) =
        lines.fold((Line::Halfway, HALFWAY_PAINT_M), |a, b| if b.1 > a.1 { b } else { a });
    let attacker = extreme(attacker);
    let margin_m = ((depth(&attacker) - line_depth) * 100.0).round() / 100.0;
    Measure { attacker, line, line_x: line_depth * forward, margin_m }
}

/// How each player stood when a team-mate last played the ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flagged {
    passer: PlayerId,
    played_at: Tick,
    /// By place in the team. One who is well onside may have none.
    margins: [Option<f32>; TEAM_SIZE],
    /// What the assistant adds to each.
    error_m: f32,
}

impl Referee {
    pub(super) fn flagged_at_touch(&self, passer: PlayerId, sight: &Sight) -> Flagged {
        let (side, forward) = (passer.side(), passer.side().forward());
        // Poses are worked out only for those who are near the line, unless a person may flag anybody.
        let rough_line = match self.crew.is_seated[Official::watching(side) as usize] {
            true => f32::MIN,
            false => rough_line(side, sight),
        };
        let mut margins = [None; TEAM_SIZE];
        for mate in sight.team(side).filter(|&mate| mate != passer) {
            if sight.place(mate).x * forward + LONGEST_REACH_M > rough_line {
                let margin = measure(mate, sight.ball.position, sight.figures).margin_m;
                margins[mate.place()] = Some(margin);
            }
        }
        let error_m = self.crew.line_errors_m[side as usize];
        Flagged { passer, played_at: sight.now, margins, error_m }
    }

    fn is_beyond(&self, player: PlayerId, margin_m: impl Fn(&Flagged, f32) -> f32) -> bool {
        self.phase.flagged[player.side() as usize].is_some_and(|flagged| {
            let tolerance_m = self.config.limits.offside_tolerance_m;
            flagged.margins[player.place()].is_some_and(|it| margin_m(&flagged, it) > tolerance_m)
        })
    }

    /// Whether it would be an offence for this player to become involved in play.
    pub(super) fn is_flagged(&self, player: PlayerId) -> bool {
        self.is_beyond(player, |_, margin_m| margin_m)
    }

    /// The offside that would be given against him, rightly or not, and its place.
    pub(super) fn offside(
        &self,
        by: PlayerId,
        touched: bool,
        sight: &Sight,
    ) -> Option<(Cause, Vec2)> {
        let Flagged { passer, played_at, margins, .. } = self.phase.flagged[by.side() as usize]?;
        let cause =
            Cause::Offside { by, passer, played_at, margin_m: margins[by.place()]?, touched };
        Some((cause, if touched { sight.spot() } else { sight.place(by) }))
    }

    /// The same against whoever was furthest forward.
    pub(super) fn foremost(&self, side: Side, sight: &Sight) -> Option<(Cause, Vec2)> {
        let margins = self.phase.flagged[side as usize]?.margins;
        let measured = sight.team(side).filter_map(|it| Some((it, margins[it.place()]?)));
        self.offside(measured.max_by(|a, b| a.1.total_cmp(&b.1))?.0, false, sight)
    }

    /// Gives the kick, where he became involved, if he is seen as offside. Returns whether he is.
    pub(super) fn penalise_offside(&mut self, by: PlayerId, touched: bool, sight: &Sight) -> bool {
        let Some((cause, at)) = self.offside(by, touched, sight) else { return false };
        if self.crew.is_silent(Official::watching(by.side())) {
            if touched || self.is_flagged(by) {
                self.crew.received[by.side() as usize] = Some((cause, at, self.now));
            }
            return false;
        }
        let is_given = self.is_beyond(by, |flagged, margin_m| margin_m + flagged.error_m);
        if is_given {
            self.note(cause.given(), at.extend(0.0));
            self.award(self.indirect_kick(by.side().opponents(), at));
        }
        is_given
    }
}

/// How far toward the goal that `attackers` attack the line is, by where everybody stands.
pub(super) fn rough_line(attackers: Side, sight: &Sight) -> f32 {
    let (forward, mut last, mut second_last) = (attackers.forward(), f32::MIN, f32::MIN);
    for depth in sight.team(attackers.opponents()).map(|it| sight.place(it).x * forward) {
        (last, second_last) = (last.max(depth), second_last.max(depth.min(last)));
    }
    second_last.min(HALF_LENGTH).max(sight.ball.position.x * forward).max(0.0)
}
