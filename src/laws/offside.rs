//! Law 11: offside position, measured on heads, bodies and feet, and the offence.

use super::{Referee, Sight};
use crate::{
    body::pose::{Extreme, Pose},
    pitch::{
        Figure, Happening, PLAYERS, PlayerId, TEAM_SIZE, Tick, Vec3,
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

/// Who was in an offside position when a team-mate last played the ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flagged {
    passer: PlayerId,
    played_at: Tick,
    /// By place in the team; `None` is onside.
    margins: [Option<f32>; TEAM_SIZE],
}

impl Flagged {
    pub(super) fn at_touch(passer: PlayerId, sight: &Sight, tolerance_m: f32) -> Self {
        let (side, forward) = (passer.side(), passer.side().forward());
        let (mut last, mut second_last) = (f32::MIN, f32::MIN);
        for depth in sight.team(side.opponents()).map(|opponent| sight.place(opponent).x * forward)
        {
            (last, second_last) = (last.max(depth), second_last.max(depth.min(last)));
        }
        // Poses are worked out only for those who are near the line.
        let rough_line = second_last.min(HALF_LENGTH).max(sight.ball.position.x * forward).max(0.0);
        let mut margins = [None; TEAM_SIZE];
        for mate in sight.team(side).filter(|&mate| mate != passer) {
            if sight.place(mate).x * forward + LONGEST_REACH_M > rough_line {
                let margin = measure(mate, sight.ball.position, sight.figures).margin_m;
                margins[mate.place()] = (margin > tolerance_m).then_some(margin);
            }
        }
        Self { passer, played_at: sight.now, margins }
    }
}

impl Referee {
    /// Whether it would be an offence for this player to become involved in play.
    pub(super) fn is_flagged(&self, player: PlayerId) -> bool {
        self.phase.flagged[player.side() as usize]
            .is_some_and(|flagged| flagged.margins[player.place()].is_some())
    }

    /// Gives the kick, where he became involved, if he was offside. Returns whether he was.
    pub(super) fn penalise_offside(&mut self, by: PlayerId, touched: bool, sight: &Sight) -> bool {
        let Some(Flagged { passer, played_at, margins }) = self.phase.flagged[by.side() as usize]
        else {
            return false;
        };
        let Some(margin_m) = margins[by.place()] else { return false };
        let at = if touched { sight.spot() } else { sight.place(by) };
        self.note(Happening::Offside { by, passer, played_at, margin_m, touched }, at.extend(0.0));
        self.award(self.indirect_kick(by.side().opponents(), at));
        true
    }
}
