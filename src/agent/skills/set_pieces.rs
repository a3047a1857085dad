//! Taking up places for a restart.

use super::Doing;
use crate::pitch::{Act, Controls, RestartKind, Vec2};

/// For each outfield place in the formation, metres from the goal line and toward the ball's side.
const ATTACKING_SPOTS: [(f32, f32); 10] = [
    (19.0, 8.0),
    (9.0, 1.0),
    (10.0, -3.0),
    (19.0, -8.0),
    (18.5, 0.0),
    (13.0, 4.0),
    (13.0, -5.0),
    (7.0, -5.5),
    (6.0, 3.5),
    (8.0, 6.0),
];
const DEFENDING_SPOTS: [(f32, f32); 10] = [
    (3.5, 4.5),
    (6.0, 1.0),
    (7.0, -2.5),
    (5.0, -5.5),
    (9.5, 0.0),
    (11.0, 4.5),
    (11.0, -4.5),
    (16.0, -3.0),
    (6.5, 6.5),
    (16.5, 5.0),
];

impl Doing<'_> {
    /// Walks to the ball and waits a step behind it. For a throw-in he picks it up.
    pub(super) fn stand_over(&self) -> Controls {
        let (spot, paces) = (self.beliefs.ball_spot(), &self.config().paces);
        let throws =
            self.beliefs.restart.is_some_and(|restart| restart.kind == RestartKind::ThrowIn);
        let (face, target) = match self.beliefs.restart.map(|restart| restart.kind) {
            Some(RestartKind::ThrowIn) => {
                (Vec2::new(0.3, -spot.y.signum()), spot + Vec2::Y * 0.45_f32.copysign(spot.y))
            }
            Some(RestartKind::KickOff) => (Vec2::NEG_X, Vec2::X),
            _ => {
                let way =
                    (self.goal() - Vec2::X * 6.0 * self.field().scale - spot).normalize_or(Vec2::X);
                // His run-up does not start in his own net.
                (way, (spot - way * 2.0).max(Vec2::new(0.2 - self.field().half_length, f32::MIN)))
            }
        };
        let distance = self.here().distance(target);
        Controls {
            run: self.toward(
                target,
                if distance > 2.0 * paces.stroll_m { paces.jog_mps } else { paces.walk_mps },
            ),
            face: if distance < 1.5 { face } else { Vec2::ZERO },
            act: if throws { Act::Catch } else { Act::None },
            ..Controls::default()
        }
    }

    /// Shoulder to shoulder, ten yards from the ball. His place in the team fixes where.
    pub(super) fn join_wall(&self) -> Controls {
        let spot = self.beliefs.ball_spot();
        let way = (self.beliefs.own_goal() - spot).normalize_or(Vec2::NEG_X);
        let aside = (self.beliefs.me.place() % 5) as f32 - 2.0;
        self.take_up(
            spot + way * self.field().ten_yards() + way.perp() * 0.65 * aside,
            self.config().paces.jog_mps,
        )
    }

    fn box_spot(&self, spots: &[(f32, f32); 10]) -> Vec2 {
        let (out, across) = spots[self.beliefs.me.place().saturating_sub(1)];
        Vec2::new(out, across * self.beliefs.ball_spot().y.signum()) * self.field().scale.sqrt()
    }

    pub(super) fn attack_box(&self) -> Controls {
        let spot = self.box_spot(&ATTACKING_SPOTS);
        let depth = (self.field().half_length - spot.x)
            .min(self.beliefs.onside_limit(self.config().gaps.onside_m));
        self.take_up(spot.with_x(depth), self.config().paces.jog_mps)
    }

    /// The further out the ball is, the higher the line that they hold.
    pub(super) fn defend_box(&self) -> Controls {
        let spot = self.box_spot(&DEFENDING_SPOTS);
        let line = (0.5 * (self.beliefs.ball_spot().x + self.field().half_length)).min(14.0);
        let out = spot.x.max(line + 0.25 * spot.x);
        self.take_up(
            Vec2::new(out - self.field().half_length, spot.y * (1.0 + line / 14.0)),
            self.config().paces.jog_mps,
        )
    }
}
