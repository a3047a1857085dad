//! Where the centre spot is among a file's positions, if they show it.

use super::clock::kick_off_spot;
use crate::{
    exchange::tracking::{Frame, Who},
    pitch::{Side, Vec2},
};

/// About this many frames are looked at.
const SAMPLED_FRAMES: usize = 2000;
/// How far outside the lines people are: in play, at a stretch, and on a larger pitch than is
/// assumed.
const CLOSE_M: f32 = 3.0;
const LOOSE_M: f32 = 8.0;
const WIDE_M: f32 = 12.0;
/// Play does not keep to one side of the centre spot for longer than this.
const CLIP_S: f64 = 120.0;
/// A kick-off is taken this near to the centre spot.
const SPOT_M: f32 = 1.5;

/// A sample of the players' positions.
pub(super) struct Crowd<'a> {
    frames: &'a [Frame],
    /// What made metres of the frames' positions.
    scale: Vec2,
    places: Vec<Vec2>,
    keepers: [Vec<Vec2>; 2],
    /// The corners of the box that holds nearly all of them.
    pub low: Vec2,
    pub high: Vec2,
}

impl<'a> Crowd<'a> {
    pub(super) fn of(frames: &'a [Frame], scale: Vec2) -> Self {
        let peopled = frames.iter().filter(|frame| !frame.marks.is_empty());
        let step = peopled.clone().count() / SAMPLED_FRAMES + 1;
        let (mut places, mut keepers) = (Vec::new(), [Vec::new(), Vec::new()]);
        for mark in peopled.step_by(step).flat_map(|frame| &frame.marks) {
            // Providers park what they do not see at a place such as −9999, −9999.
            let is_parked = mark.at.x.abs() == mark.at.y.abs() && mark.at.x.abs() >= 99.0;
            if let (Who::Player(shirt), false) = (mark.who, is_parked) {
                places.push(mark.at * scale);
                keepers[shirt.side as usize].extend(mark.is_keeper.then_some(mark.at * scale));
            }
        }
        let [x, y] = [0, 1].map(|axis| {
            let mut values = Vec::from_iter(places.iter().map(|at| at[axis]));
            values.sort_by(f32::total_cmp);
            let outliers = values.len() / 100;
            let kept = &values[outliers..values.len() - outliers];
            [kept.first(), kept.last()].map(|end| end.copied().unwrap_or_default())
        });
        let (low, high) = (Vec2::new(x[0], y[0]), Vec2::new(x[1], y[1]));
        Self { frames, scale, places, keepers, low, high }
    }

    pub(super) fn range(&self) -> String {
        let (low, high) = (self.low, self.high);
        format!(
            "x runs from {:.1} to {:.1} and y from {:.1} to {:.1}",
            low.x, high.x, low.y, high.y
        )
    }

    /// The share of the positions that are within `reach` of a place, along and across.
    pub(super) fn share_within(&self, reach: Vec2, of: Vec2) -> f32 {
        let outside = self.places.iter().filter(|&&at| !(at - of).abs().cmple(reach).all());
        1.0 - outside.count() as f32 / self.places.len().max(1) as f32
    }

    /// For each axis, 1 or −1 if everybody keeps to that side of zero, or else 0.
    fn sides(&self) -> Vec2 {
        let side = |axis: usize| match (self.low[axis], self.high[axis]) {
            (low, high) if high > 0.0 && low > -0.1 * high => 1.0,
            (low, high) if low < 0.0 && high < -0.1 * low => -1.0,
            _ => 0.0,
        };
        Vec2::new(side(0), side(1))
    }

    /// Whether each named keeper is mostly where one would be, on the axes that are in doubt.
    fn keeps_goal(&self, spot: Vec2, half: Vec2) -> bool {
        let sides = self.sides();
        let is_placed = |at: &&Vec2| {
            let out = (**at - spot).abs() / half;
            (sides.x == 0.0 || out.x > 0.3) && (sides.y == 0.0 || out.y < 0.45)
        };
        self.keepers.iter().all(|all| 2 * all.iter().filter(is_placed).count() >= all.len())
    }

    fn kick_off(&self) -> Option<Vec2> {
        let periods = self.frames.chunk_by(|a, b| a.period == b.period);
        let mut firsts = periods.map(|frames| &frames[0]).filter(|first| first.time_s < 1.0);
        firsts.find_map(|first| kick_off_spot(first, self.scale))
    }

    /// Whether it could be a clip in one part of a pitch, and is not more like all of a small one.
    fn is_a_clip(&self) -> bool {
        let periods = self.frames.chunk_by(|a, b| a.period == b.period);
        let seconds: f64 = periods.map(|it| it[it.len() - 1].time_s - it[0].time_s).sum();
        let (near, far) =
            (self.low.abs().min(self.high.abs()), self.low.abs().max(self.high.abs()));
        let has_teams = Side::BOTH.iter().all(|&it| self.frames[0].team(it).count() >= 3);
        let fills_a_corner = self.sides().abs() == Vec2::ONE && near.cmplt(0.2 * far).all();
        seconds <= CLIP_S && !(fills_a_corner && has_teams)
    }

    /// The centre spot of a pitch that reaches `half` each way from it. None if it is in doubt.
    /// `is_measured` says that the pitch's size and the unit are both stated.
    pub(super) fn centre_spot(&self, half: Vec2, is_measured: bool) -> Option<Vec2> {
        let sides = self.sides();
        let holds = |spot, margin: f32| self.share_within(half + margin, spot) >= 0.98;
        if sides == Vec2::ZERO {
            return (self.share_within(half + WIDE_M, Vec2::ZERO) >= 0.95).then_some(Vec2::ZERO);
        }
        let is_possible = |spot: &Vec2| holds(*spot, LOOSE_M) && self.keeps_goal(*spot, half);
        let has_keepers = self.keepers.iter().any(|all| !all.is_empty());
        let kick_off = self.kick_off();
        if is_possible(&Vec2::ZERO) {
            let is_sure = has_keepers || holds(Vec2::ZERO, CLOSE_M) && self.is_a_clip();
            let is_belied = kick_off.is_some_and(|ball| (ball * sides).length() > LOOSE_M);
            return (is_sure && (has_keepers || !is_belied)).then_some(Vec2::ZERO);
        }
        // From a corner, or from the middle of a goal line or of a touchline.
        let mut others = vec![Vec2::X * sides * half, sides * half, Vec2::Y * sides * half];
        others.dedup();
        others.retain(is_possible);
        match (kick_off, &others[..]) {
            (Some(ball), _) => others.into_iter().find(|spot| spot.distance(ball) < SPOT_M),
            // Percentages stop at 100, and so does a smaller pitch than is assumed.
            (None, &[spot]) if is_measured || self.high.x > 100.0 => Some(spot),
            _ => None,
        }
    }
}
