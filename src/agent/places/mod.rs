//! Where to be: a case for each situation of the ball and each part of a formation, blended with
//! its neighbours.

mod case;
#[cfg(test)]
mod tests;

use bevy::math::Vec4;
use strum::VariantArray;

pub(crate) use case::{BallChannel, BallZone, Occasion, Phase, PlaceCase, TeamLine, TeamSide};

use crate::pitch::Vec2;

/// Cases lie this far apart: in metres for the ball, and in deviations for a [`LineAndSide`].
const BALL_STEP_M: Vec2 = Vec2::new(16.0, 15.0);
const FORMATION_STEP: Vec2 = Vec2::new(1.2, 0.8);
/// Zones, channels on both sides, lines and sides.
const SIZES: [usize; 4] = [7, 5, 3, 5];
/// Three lines of five, and the keeper.
const PARTS: usize = 16;
/// The trend of the outermost cases is carried on for this share of a step.
const BEYOND: f32 = 0.7;

/// A player's part in his formation: how far forward and how far to the left of its middle he is,
/// each in deviations of the team's outfield players. So any formation of any size has the same
/// scale. The keeper has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LineAndSide(pub Option<Vec2>);

impl LineAndSide {
    pub(crate) const KEEPER: Self = Self(None);

    /// `team` is where the outfield players usually are, he among them, in any unit.
    pub(crate) fn among(own: Vec2, team: impl Iterator<Item = Vec2> + Clone) -> Self {
        let count = team.clone().count().max(1) as f32;
        let middle = team.clone().sum::<Vec2>() / count;
        let variance = team.map(|place| (place - middle) * (place - middle)).sum::<Vec2>() / count;
        Self(Some((own - middle) / variance.map(f32::sqrt).max(Vec2::splat(1e-3))))
    }

    pub(crate) fn mirrored(self) -> Self {
        Self(self.0.map(|it| it.with_y(-it.y)))
    }
}

/// The place of one case among all of them, with both wings written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub usize);

impl Cell {
    pub(crate) const COUNT: usize = 2 * SIZES[0] * SIZES[1] * PARTS;

    fn at(phase: Phase, [zone, channel]: [usize; 2], part: usize) -> Self {
        Self(((phase as usize * SIZES[0] + zone) * SIZES[1] + channel) * PARTS + part)
    }

    /// With the ball on the left, and with it on the right.
    pub(crate) fn both(Occasion(phase, zone, channel, line, side): Occasion) -> [Self; 2] {
        let (channel, side) = (channel as usize, side as usize);
        [(2 + channel, side), (2 - channel, 4 - side)].map(|(channel, side)| {
            let part = (line as usize * SIZES[3] + side).min(PARTS - 1);
            Self::at(phase, [zone as usize, channel], part)
        })
    }

    /// Visits the cases around a situation, each with its share of the blend.
    #[inline]
    pub(crate) fn around(
        (phase, ball, part): (Phase, Vec2, LineAndSide),
        mut visit: impl FnMut(Self, f32),
    ) {
        let (ball, own) = (ball / BALL_STEP_M, part.0.map(|own| own / FORMATION_STEP));
        let own =
            own.map(|own| (between(own.x, SIZES[2], BEYOND), between(own.y, SIZES[3], BEYOND)));
        for (zone, along) in between(ball.x, SIZES[0], 0.0) {
            for (channel, across) in between(ball.y, SIZES[1], 0.0) {
                let first = Self::at(phase, [zone, channel], 0).0;
                let Some((lines, sides)) = own else {
                    visit(Self(first + PARTS - 1), along * across);
                    continue;
                };
                for (line, deep) in lines {
                    for (side, wide) in sides {
                        visit(Self(first + line * SIZES[3] + side), along * across * deep * wide);
                    }
                }
            }
        }
    }
}

/// The two of `count` cases that lie either side of a number of steps from the middle one.
#[inline]
fn between(steps: f32, count: usize, beyond: f32) -> [(usize, f32); 2] {
    let from_first = steps + (count / 2) as f32;
    let lower = usize::from(from_first as u8).min(count - 2);
    let share = (from_first - lower as f32).clamp(-beyond, 1.0 + beyond);
    [(lower, 1.0 - share), (lower + 1, share)]
}

impl Phase {
    pub(super) fn other(self) -> Self {
        if self == Self::Attack { Self::Defence } else { Self::Attack }
    }
}

impl Occasion {
    /// Every one that has a case of its own.
    pub(crate) fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for &phase in Phase::VARIANTS {
            for &zone in BallZone::VARIANTS {
                for &channel in BallChannel::VARIANTS {
                    for &line in TeamLine::VARIANTS {
                        let of = |&side: &TeamSide| Self(phase, zone, channel, line, side);
                        all.extend(TeamSide::VARIANTS.iter().map(of).filter(|it| it.is_written()));
                    }
                }
            }
        }
        all
    }

    /// The one that counts for most in the blend.
    pub(crate) fn nearest((phase, ball, part): (Phase, Vec2, LineAndSide)) -> Self {
        let index = |steps: f32, count: usize| {
            ((steps + (count / 2) as f32).round() as usize).min(count - 1)
        };
        let steps = ball / BALL_STEP_M;
        let channel = BallChannel::VARIANTS[index(steps.y.abs(), SIZES[1]) - 2];
        let (line, side) = part.0.map_or((TeamLine::Keeper, TeamSide::Middle), |own| {
            let own = own / FORMATION_STEP;
            let near = if channel == BallChannel::Centre { own.y } else { ball.y }.signum();
            let (line, side) = (index(own.x, SIZES[2]), index(own.y * near, SIZES[3]));
            (TeamLine::VARIANTS[line], TeamSide::VARIANTS[side])
        });
        Self(phase, BallZone::VARIANTS[index(steps.x, SIZES[0])], channel, line, side)
    }

    /// Whether it is the same player's, with the ball one zone or one channel away.
    pub(crate) fn is_beside(self, other: Self) -> bool {
        let steps = (self.1 as u8).abs_diff(other.1 as u8) + (self.2 as u8).abs_diff(other.2 as u8);
        (self.0, self.3, self.4) == (other.0, other.3, other.4) && steps == 1
    }

    /// Where the ball is, on the left, and who he is.
    pub(crate) fn typical(self) -> (Phase, Vec2, LineAndSide) {
        let Self(phase, zone, channel, line, side) = self;
        let steps = |x: u8, y: u8| Vec2::new(x.into(), y.into());
        let ball = (steps(zone as u8, channel as u8) - Vec2::X * 3.0) * BALL_STEP_M;
        let own = (steps(line as u8, side as u8) - Vec2::new(1.0, 2.0)) * FORMATION_STEP;
        (phase, ball, LineAndSide(Some(own).filter(|_| line != TeamLine::Keeper)))
    }
}

/// A team's cases of where to be. Each cell holds a place and then its scatter.
#[derive(Clone, Debug)]
pub(crate) struct Places(Box<[Vec4; Cell::COUNT]>);

impl Places {
    /// With no case, but a rule that gives each situation a place.
    pub(crate) fn by_rule(place: impl Fn((Phase, Vec2, LineAndSide)) -> Vec2) -> Self {
        let case = |when: Occasion| PlaceCase {
            when,
            at: place(when.typical()),
            scatter: Vec2::ZERO,
            shown: 0,
        };
        Self(Box::new([Vec4::ZERO; _])).with(&Vec::from_iter(Occasion::all().into_iter().map(case)))
    }

    /// Each of these replaces what there was for its situation.
    pub(crate) fn with(mut self, cases: &[PlaceCase]) -> Self {
        for &PlaceCase { when, at, scatter, .. } in cases {
            let [left, right] = Cell::both(when);
            let across = if left == right { 0.0 } else { at.y };
            self.0[left.0] = Vec4::new(at.x, across, scatter.x, scatter.y);
            self.0[right.0] = self.0[left.0].with_y(-across);
        }
        self
    }

    /// The middle of a team and its spread across, judged by two backs and two forwards.
    #[inline]
    pub(super) fn block(&self, phase: Phase, ball: Vec2) -> (Vec2, f32) {
        let [mut right, mut left] = [Vec4::ZERO; 2];
        Cell::around((phase, ball, LineAndSide::KEEPER), |keeper, share| {
            let parts = &self.0[keeper.0 + 1 - PARTS..];
            right += (parts[1] + parts[11]) * (0.5 * share);
            left += (parts[3] + parts[13]) * (0.5 * share);
        });
        (0.5 * (left + right).truncate().truncate(), (left.y - right.y) / (2.0 * FORMATION_STEP.y))
    }

    /// The place and its scatter, attacking toward +x on a full pitch.
    #[inline]
    pub(crate) fn blend(&self, situation: (Phase, Vec2, LineAndSide)) -> (Vec2, Vec2) {
        let mut sum = Vec4::ZERO;
        Cell::around(situation, |cell, share| sum += self.0[cell.0] * share);
        (Vec2::new(sum.x, sum.y), Vec2::new(sum.z, sum.w).max(Vec2::ZERO))
    }
}
