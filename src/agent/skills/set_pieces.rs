//! Taking up places for a restart.

use super::Doing;
use crate::pitch::{Act, Controls, PlayerId, RestartKind, Vec2};

/// With no routine to say who is in a wall, it is those who are this near to its middle.
const WALL_M: f32 = 2.5;
/// A taker who goes to the ball this fast, from this near, is stepping up to it.
const STEPPING_UP: (f32, f32) = (0.6, 2.5);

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

    /// Shoulder to shoulder, ten yards from the ball. Each counts those to one side of him.
    pub(super) fn join_wall(&self) -> Controls {
        let (beliefs, spot) = (self.beliefs, self.beliefs.ball_spot());
        if beliefs.casting.is_some() && !beliefs.is_in_the_wall(beliefs.me) {
            return self.take_part(self.place());
        }
        let near_half = Vec2::Y * (0.4 * self.field().goal_half_width).copysign(spot.y);
        let way = (beliefs.own_goal() + near_half - spot).normalize_or(Vec2::NEG_X);
        let middle = self.allowed(spot + way * self.field().ten_yards());
        let is_in_it = |&mate: &PlayerId| {
            let has_come = self.place_of(mate).distance(middle) < WALL_M;
            mate != beliefs.me
                && beliefs.is_playing(mate)
                && if beliefs.casting.is_some() { beliefs.is_in_the_wall(mate) } else { has_come }
        };
        // In a routine they stand as they do in the formation, so that no two change places.
        let order = |man: PlayerId| match beliefs.casting {
            Some(_) => {
                Vec2::Y
                    * (Vec2::from(self.briefing.position(man).defence).y
                        + 1e-3 * man.place() as f32)
            }
            None if man == beliefs.me => self.here(),
            None => self.place_of(man),
        };
        let sides = beliefs
            .me
            .side()
            .players()
            .filter(is_in_it)
            .map(|mate| way.perp_dot(order(beliefs.me) - order(mate)).signum());
        let aside = 0.5 * sides.sum::<f32>() * self.briefing.movement.stoppages.wall_gap_m;
        self.take_up(middle + way.perp() * aside, self.config().paces.jog_mps)
    }

    /// To his spot in the routine, and on his run as the taker steps up. With none, to `otherwise`.
    pub(super) fn take_part(&self, otherwise: Vec2) -> Controls {
        let beliefs = self.beliefs;
        match beliefs.spots_of(beliefs.me, self.briefing) {
            Some([at, run]) if at != run && self.is_being_taken() => {
                self.run_to(run, self.efforts().run)
            }
            Some([at, _]) => self.run_to(at, self.efforts().cover),
            None if beliefs.is_in_the_wall(beliefs.me) && beliefs.restart.is_some() => {
                self.join_wall()
            }
            None => self.run_to(otherwise, self.efforts().offer),
        }
    }

    fn is_being_taken(&self) -> bool {
        let (beliefs, (speed, range)) = (self.beliefs, STEPPING_UP);
        let Some(restart) = beliefs.restart else { return true };
        let steps_up = |taker: PlayerId| {
            let (way, gap) = (beliefs.ball_spot() - self.place_of(taker)).normalize_and_length();
            let is_coming = beliefs.people[taker.index()].velocity.dot(way) > speed;
            gap < range && (is_coming || restart.kind == RestartKind::ThrowIn)
        };
        restart.ready.is_some() && beliefs.taker().is_some_and(steps_up)
    }

    /// His part in the routine, or else the part of their area that is nearest to his place.
    pub(super) fn attack_box(&self) -> Controls {
        let (field, area) = (self.field(), self.field().penalty_area() * Vec2::new(0.7, 0.45));
        let place = self.place().clamp(field.goal() - area, field.goal() + area.with_x(0.0));
        self.take_part(
            place.with_x(place.x.min(self.beliefs.onside_limit(self.config().gaps.onside_m))),
        )
    }
}
