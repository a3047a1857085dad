//! What makes a player do the same thing a little differently each time.
//!
//! A whim is a function of the match's seed and the time, so it needs no state and costs nothing
//! until it is asked for. It bends where he stands, how he runs and how long he dwells. Whether
//! a touch comes off is the body's luck, not his.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::math::Vec4;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Beliefs;
use crate::pitch::{PlayerId, TICK_S, Tick};

/// The standard deviation of the sum of two random bytes.
const TWO_BYTES: f32 = 104.5;

/// What a whim is about. Team-mates share those of the team.
#[derive(Clone, Copy, Debug)]
pub(super) enum Whim {
    /// Where he stands, against his place.
    Drift,
    /// The same over a second or two.
    Dart,
    /// His amble, his heading and his pace.
    Gait,
    /// His tempo and daring while the ball is where it is.
    Spell,
    /// How he carries out one step of a plan.
    Step,
    /// The tempo and daring of a whole possession.
    TeamSpell,
    TeamShape,
    TeamRoutine,
}

/// With the default he has none, as when a frame is read for teaching.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whims(Option<[u64; 2]>);

impl Whims {
    pub(crate) fn of(player: PlayerId, seed: u64) -> Self {
        let names = [player.index() as u8, u8::MAX - player.side() as u8];
        Self(Some(names.map(|name| xxh3_64_with_seed(&[name], seed))))
    }

    fn seed(self, whim: Whim) -> Option<u64> {
        Some(
            self.0?[usize::from(matches!(
                whim,
                Whim::TeamSpell | Whim::TeamShape | Whim::TeamRoutine
            ))],
        )
    }

    /// Random bits, the same whenever he asks about this occasion.
    pub(super) fn bits(self, whim: Whim, occasion: u32) -> Option<u64> {
        let key = (whim as u64) << 32 | u64::from(occasion);
        Some(xxh3_64_with_seed(&key.to_le_bytes(), self.seed(whim)?))
    }

    /// Four bell-shaped numbers with a mean of 0 and a deviation of 1, none beyond 2.5.
    pub(super) fn draw(self, whim: Whim, occasion: u32) -> Vec4 {
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let Some(bits) = self.bits(whim, occasion) else { return Vec4::ZERO };
        let pairs = (bits & EVEN_BYTES) + (bits >> 8 & EVEN_BYTES);
        let sums = [0, 16, 32, 48].map(|shift| f32::from((pairs >> shift) as u16));
        (Vec4::from(sums) - 255.0) / TWO_BYTES
    }

    /// The same, gliding from one draw to the next in `seconds`.
    pub(super) fn wander(self, whim: Whim, now: Tick, seconds: f32) -> Vec4 {
        // Nobody turns in step with anybody else.
        let phase = f32::from(self.seed(whim).unwrap_or(0) as u8) / 256.0;
        let time = now.0 as f32 * TICK_S / seconds + phase;
        let turn = time as u32;
        let share = time - turn as f32;
        let next = share * share * (3.0 - 2.0 * share);
        let blend = self.draw(whim, turn) * (1.0 - next) + self.draw(whim, turn + 1) * next;
        blend / (next * next + (1.0 - next) * (1.0 - next)).sqrt()
    }
}

impl Beliefs {
    /// His tempo, his daring and two more, which last until the ball is next played or won. He shares
    /// half of each with his team, whose possessions are some hurried and some patient.
    pub(super) fn spell(&self) -> Vec4 {
        let own = self.whims.draw(Whim::Spell, self.ball.changed_at.0);
        (own + self.whims.draw(Whim::TeamSpell, self.ball.possession.1.0)) * FRAC_1_SQRT_2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whim_glides_with_a_deviation_of_one_and_only_the_teams_are_shared() {
        let [one, mate, opponent] = [3, 4, 14].map(|index| Whims::of(PlayerId::at(index), 7));
        let path = |whims: Whims, whim| {
            Vec::from_iter((0..100_000).map(|tick| whims.wander(whim, Tick(tick), 1.0).x))
        };
        let drift = path(one, Whim::Drift);
        let variance = drift.iter().map(|it| it * it).sum::<f32>() / drift.len() as f32;
        assert!((0.9..1.1).contains(&variance), "{variance}");
        assert!(drift.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.25));
        assert_ne!(drift, path(mate, Whim::Drift));
        assert_eq!(path(one, Whim::TeamShape), path(mate, Whim::TeamShape));
        assert_ne!(path(one, Whim::TeamShape), path(opponent, Whim::TeamShape));
    }
}
