//! From a rough direction and a length of press to a pass, a cross or a shot.

use bevy::math::{FloatExt, Vec2};
use serde::{Deserialize, Serialize};

use crate::pitch::{
    Flight, Layout, PlayerId, Purpose, RestartKind, Snapshot, Strike, TargetKind,
    geometry::BALL_RADIUS,
};

/// Radians of miss that a metre of length is worth, when two team-mates are near the aim.
const MISS_PER_METRE: f32 = 0.012;
/// About how fast a pass travels, in m/s, for leading a runner.
const PASS_SPEED: f32 = 15.0;
/// A lofted ball from this far out to within this range of goal is a cross.
const CROSSING_M: [f32; 2] = [13.0, 20.0];
const CURL_RAD_S: f32 = 40.0;
const CHIP_RAD: f32 = 0.7;
/// From further out a chip is a pass.
const CHIPPING_M: f32 = 35.0;
/// A ball higher than this is headed.
const HEADER_M: f32 = 1.4;

/// How much of the technique is done for the person.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum Assistance {
    #[default]
    Full,
    Half,
    Manual,
}

impl Assistance {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Full => "Passes are aimed and weighted, and shots kept inside the posts",
            Self::Half => "A near aim is corrected, and the weight is yours",
            Self::Manual => "The ball goes where you aim, as hard as you hit it",
        }
    }

    /// How far he goes out of his way for a ball that he has asked to play.
    pub(super) fn steering_m(self) -> f32 {
        [3.0, 2.2, 1.4][self as usize]
    }
}

/// Where the person points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// A unit direction from the player.
    Along(Vec2),
    /// A point on the grass.
    At(Vec2),
    /// The target of a set piece. The ball goes there, and not to the nearest team-mate.
    Spot(Vec2),
}

impl Default for Aim {
    fn default() -> Self {
        Self::Along(Vec2::X)
    }
}

impl Aim {
    pub(crate) fn direction(self, from: Vec2) -> Vec2 {
        match self {
            Self::Along(direction) => direction,
            Self::At(point) | Self::Spot(point) => (point - from).normalize_or(Vec2::X),
        }
    }

    /// The point itself, or the point `distance` along the direction.
    fn point(self, from: Vec2, distance: f32) -> Vec2 {
        match self {
            Self::Along(direction) => from + direction * distance,
            Self::At(point) | Self::Spot(point) => point,
        }
    }
}

/// One press, and the moment that it is carried out in.
pub(crate) struct Aiming<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) layout: &'a Layout,
    pub(super) assistance: Assistance,
    pub(super) player: PlayerId,
    pub(super) aim: Aim,
    /// From 0, a tap, to 1.
    pub(super) power: f32,
}

impl Aiming<'_> {
    fn from(&self) -> Vec2 {
        self.snapshot.players[self.player.index()].position
    }

    /// How far this much power sends a pass.
    fn length_m(&self) -> f32 {
        8.0.lerp(45.0, self.power)
    }

    /// The team-mate whom a pass would be for.
    pub(crate) fn receiver(&self) -> Option<PlayerId> {
        let is_a_kick_off = self.snapshot.restart.is_some_and(|it| it.kind == RestartKind::KickOff);
        let (from, widest) = match self.assistance {
            // He starts with his back to all of them.
            _ if is_a_kick_off => (self.from(), std::f32::consts::TAU),
            Assistance::Full => (self.from(), 0.8),
            _ => (self.from(), 0.35),
        };
        let (direction, meant) = (self.aim.direction(from), self.aim.point(from, self.length_m()));
        let mates = self
            .snapshot
            .playing()
            .filter(|&(it, _)| it.side() == self.player.side() && it != self.player);
        let costs = mates.filter_map(|(mate, figure)| {
            let miss = direction.angle_to(figure.position - from).abs();
            (miss < widest)
                .then_some((mate, miss + MISS_PER_METRE * figure.position.distance(meant)))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(mate, _)| mate)
    }

    /// Into the receiver's stride and `beyond_m` on, as far as the assistance goes.
    fn strike(&self, beyond_m: f32, flight: Flight) -> Strike {
        let (from, meant_for, side) = (self.from(), self.receiver(), self.player.side());
        let his = meant_for.map(|mate| &self.snapshot.players[mate.index()]).map(|mate| {
            let flight_s = (mate.position.distance(from) / PASS_SPEED).min(1.5);
            let onward =
                (mate.velocity + side.turn(Vec2::X * 3.0)).normalize_or(side.turn(Vec2::X));
            self.layout
                .field
                .well_within(mate.position + mate.velocity * flight_s + onward * beyond_m, 1.0)
        });
        let target = match (self.assistance, his) {
            _ if let Aim::Spot(spot) = self.aim => spot,
            (Assistance::Full, Some(his)) => his,
            (Assistance::Full, None) => self.aim.point(from, self.length_m() + beyond_m + 5.0),
            (Assistance::Half, Some(his)) => {
                from + (his - from).normalize_or(Vec2::X) * (self.length_m() + beyond_m)
            }
            _ => from + self.aim.direction(from) * (self.length_m() + beyond_m),
        };
        Strike { purpose: Purpose::Pass, aim: target.extend(BALL_RADIUS), flight, meant_for }
    }

    pub(super) fn pass(&self) -> Strike {
        let is_weighted = self.assistance == Assistance::Full && self.receiver().is_some();
        self.strike(
            0.0,
            Flight::Ground {
                arrival_speed: if is_weighted { 8.0 + 3.0 * self.power } else { 5.0 },
            },
        )
    }

    pub(super) fn through_ball(&self) -> Strike {
        self.strike(4.0.lerp(11.0, self.power), Flight::Ground { arrival_speed: 5.0 })
    }

    /// From wide into the area it is whipped in at head height, curling away from the keeper.
    pub(super) fn loft(&self) -> Strike {
        let (lofted, side) = (self.strike(0.0, Flight::Lofted { angle: 0.5 }), self.player.side());
        let (from, to) = (side.turn(self.from()), side.turn(lofted.aim.truncate()));
        let is_thrown = self.snapshot.restart.is_some_and(|it| it.kind == RestartKind::ThrowIn);
        let is_a_cross =
            from.y.abs() > CROSSING_M[0] && to.distance(self.layout.field.goal()) < CROSSING_M[1];
        let flight = Flight::Curled { angle: 0.36, spin: -20.0 * from.y.signum() };
        if is_a_cross && !is_thrown {
            Strike { aim: lofted.aim.with_z(1.75), flight, ..lofted }
        } else {
            lofted
        }
    }

    /// Placed inside a post, from outside it.
    pub(super) fn curl(&self) -> Strike {
        let (shot, side) = (self.shot(), self.player.side());
        let Flight::Driven { .. } = shot.flight else { return shot };
        let angle = (0.06 + 0.007 * shot.aim.truncate().distance(self.from())).min(0.3);
        let spin = -CURL_RAD_S * side.turn(shot.aim.truncate()).y.signum();
        Strike {
            aim: shot.aim.with_z(0.55 * self.layout.field.goal_height),
            flight: Flight::Curled { angle, spin },
            ..shot
        }
    }

    /// Under the bar if he is aiming at a goal in range, and otherwise to a team-mate.
    pub(super) fn chip(&self) -> Strike {
        let (shot, from, flight) = (self.shot(), self.from(), Flight::Lofted { angle: CHIP_RAD });
        let way = shot.aim.truncate() - from;
        let is_at_goal =
            way.length() < CHIPPING_M && self.aim.direction(from).dot(way) > 0.7 * way.length();
        match shot.purpose == Purpose::Shot && is_at_goal {
            true => Strike {
                aim: shot.aim.with_z(0.65 * self.layout.field.goal_height),
                flight,
                ..shot
            },
            false => self.strike(2.0, flight),
        }
    }

    /// More power is harder and higher. A header goes down, and a free kick over the wall.
    pub(super) fn shot(&self) -> Strike {
        let (from, side, power) = (self.from(), self.player.side(), self.power);
        let target = self.layout.target(side, self.aim.point(from, 10.0));
        if target.kind == TargetKind::Nothing {
            return self.pass();
        }
        let (goal, inside) = (side.turn(target.at), 0.8 * target.half_width);
        let (pointed, bar) =
            (self.aim.point(from, from.distance(goal)), self.layout.field.goal_height);
        let within = |widest: f32| goal.with_y(pointed.y.clamp(goal.y - widest, goal.y + widest));
        let (at, height) = match self.assistance {
            Assistance::Full => (within(inside), bar * (0.15 + 0.5 * power)),
            Assistance::Half => (within(1.5 * inside), bar * (0.15 + 0.85 * power * power)),
            Assistance::Manual => (pointed, bar * (0.15 + 1.1 * power * power)),
        };
        let is_low = target.kind != TargetKind::Goal || self.snapshot.ball.position.z > HEADER_M;
        let is_a_free_kick =
            self.snapshot.restart.is_some_and(|it| it.kind == RestartKind::FreeKick);
        let (height, flight) = match is_a_free_kick && power < 0.8 {
            true => (
                0.75 * bar,
                Flight::Curled { angle: 0.3, spin: 30.0 * side.turn(goal - at).y.signum() },
            ),
            false => (
                if is_low { 0.3 } else { height },
                Flight::Driven { speed: 21.0.lerp(31.0, power) },
            ),
        };
        Strike { purpose: Purpose::Shot, aim: at.extend(height), flight, meant_for: None }
    }
}
