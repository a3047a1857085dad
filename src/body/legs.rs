//! One body's running, away from any match, for a guest who shows his own player ahead of the host.

use serde::{Deserialize, Serialize};

use super::{Ability, Body, BodyConfig, Physique};
use crate::pitch::{Controls, Figure};

/// All of his ability and build that running depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Legs {
    pace: f32,
    stamina: f32,
    speed: f32,
}

impl Legs {
    pub(crate) fn of(ability: &Ability, physique: &Physique) -> Self {
        Self { pace: ability.pace, stamina: ability.stamina, speed: physique.speed }
    }

    /// Himself after a tick of each of these, if he meets nobody. His limbs are left as they are.
    pub(crate) fn run_on(
        self,
        figure: Figure,
        controls: impl Iterator<Item = Controls>,
        config: &BodyConfig,
    ) -> Figure {
        let mut physique = Physique::STANDARD;
        (physique.size, physique.speed) = (figure.size(), self.speed);
        let mut body = [Body::standing(figure.position, figure.facing).built(physique)];
        body[0].figure = figure;
        let ability = [Ability { pace: self.pace, stamina: self.stamina, ..Ability::AVERAGE }];
        controls.for_each(|it| Body::run_all(&mut body, &[it], &ability, config));
        let Figure { position, velocity, facing, gaze, stride, .. } = body[0].figure;
        let is_sound = (position + velocity + facing + gaze + stride).is_finite();
        if is_sound {
            Figure { position, velocity, facing, gaze, stride, ..figure }
        } else {
            figure
        }
    }
}
