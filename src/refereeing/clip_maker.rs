//! Stages a scene and runs it through the simulation.

use std::sync::Arc;

use rand::SeedableRng;

use super::{
    Question,
    clip_cast::ClipCast,
    foul, offside,
    test_plan::{Order, Subject},
};
use crate::{
    body::{Ability, Dice},
    files::{DataFolder, FileError},
    laws::Overrule,
    pitch::{MatchEvent, PLAYERS, Snapshot},
    scenario::{Activity, Choices, Setup},
    sim::Match,
};

/// Scenes drawn for one order before giving up. Most orders need one or two.
const MOST_SCENES: usize = 50;

/// The simulation would not play a scene as it was staged.
#[derive(Debug, thiserror::Error)]
#[error("this clip could not be staged; try another seed")]
pub(crate) struct Unstageable;

/// Makes clips.
#[derive(Clone)]
pub(crate) struct ClipMaker {
    pub(super) setup: Setup,
}

/// A run of the simulation.
pub(super) struct ClipRun {
    /// By tick.
    pub frames: Vec<Snapshot>,
    pub events: Vec<MatchEvent>,
}

impl ClipMaker {
    /// It ignores the user's files, so that a seed means the same on every machine in a class.
    pub(crate) fn open() -> Result<Self, FileError> {
        let mut setup = Setup::load(&DataFolder::shipped(), &Choices::default())?;
        setup.abilities = [Ability::AVERAGE; PLAYERS];
        Ok(Self { setup })
    }

    pub(crate) fn make(&self, order: Order) -> Result<Question, Unstageable> {
        let mut dice = Dice::seed_from_u64(order.scene);
        let attempt = |_| match order.subject {
            Subject::Offside(order) => offside::question(self, order, &mut dice),
            Subject::Foul(plot) => foul::question(self, plot, &mut dice),
        };
        (0..MOST_SCENES).find_map(attempt).ok_or(Unstageable)
    }

    /// The same studio with a referee who needs more, or if `lean` is negative less, to punish.
    pub(super) fn leaning(&self, lean: f32) -> Self {
        let mut studio = self.clone();
        let limits = &mut studio.setup.referee.judgement;
        limits.reckless_mps += lean;
        limits.excessive_mps += lean;
        limits.obvious_chance_m -= 5.0 * lean;
        limits.promising_attack_m -= 5.0 * lean;
        limits.promising_defenders -= lean;
        limits.advantage_lead_m -= lean;
        studio
    }

    pub(super) fn shoot(&self, scene: &ClipCast, seconds: f32, overrule: Overrule) -> ClipRun {
        let mut setup = self.setup.clone();
        setup.activity = Activity::Incident(scene.stage(setup.sheets(), seconds, overrule).into());
        let mut game = Match::new(Arc::new(setup), 0);
        let mut take = ClipRun { frames: vec![game.snapshot()], events: Vec::new() };
        while !game.is_over() {
            game.step();
            take.frames.push(game.snapshot());
            take.events.extend(game.events());
        }
        // The trainee is the official, and another's signal or place on the line would be a clue.
        for frame in &mut take.frames {
            frame.officials.iter_mut().for_each(|official| official.playing = false);
        }
        take
    }
}
