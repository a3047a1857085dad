//! Runs a scene through the simulation, with officials who give nothing away.

use std::sync::Arc;

use super::ClipCast;
use crate::{
    body::Ability,
    files::{DataFolder, FileError},
    laws::Eyesight,
    pitch::{Due, Happening, MatchEvent, PLAYERS, Snapshot, Tick},
    record::{Cover, Provenance},
    refereeing::{Excerpt, Ruling},
    scenario::{Activity, Choices, Setup},
    sim::Match,
};

/// The simulation would not play a scene as it was staged.
#[derive(Debug, thiserror::Error)]
#[error("this clip could not be staged; try another seed")]
pub(crate) struct Unstageable;

/// Makes clips.
#[derive(Clone)]
pub(crate) struct ClipMaker {
    pub setup: Arc<Setup>,
}

/// A run of the simulation. Nobody whistles in it, and its events say what was due.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ClipRun {
    /// By tick.
    pub frames: Vec<Snapshot>,
    pub events: Vec<MatchEvent>,
}

impl ClipRun {
    pub(crate) fn dues(&self) -> impl Iterator<Item = (&MatchEvent, Due)> {
        self.events.iter().filter_map(|event| match event.what {
            Happening::Due(due) => Some((event, due)),
            _ => None,
        })
    }

    /// The first.
    pub(crate) fn due(&self) -> Option<Due> {
        self.dues().next().map(|it| it.1)
    }

    pub(crate) fn end_at(&mut self, last: Tick) {
        self.frames.truncate(last.0 as usize + 1);
        self.events.retain(|it| it.tick <= last);
    }
}

impl ClipMaker {
    /// It ignores the user's files, so that a seed means the same on every machine in a class.
    pub(crate) fn open() -> Result<Self, FileError> {
        let mut setup = Setup::load(&DataFolder::shipped(), &Choices::default())?;
        (setup.abilities, setup.eyesight) = ([Ability::AVERAGE; PLAYERS], Eyesight::Shut);
        Ok(Self { setup: setup.into() })
    }

    /// Up to so long after its key moment.
    pub(crate) fn shoot(&self, scene: &ClipCast, after_s: f32) -> ClipRun {
        self.shoot_leaning(scene, after_s, 0.0)
    }

    /// Whether a stricter and a more lenient referee would both give this.
    pub(crate) fn is_clearly(&self, ruling: Ruling, scene: &ClipCast, after_s: f32) -> bool {
        [-1.0, 1.0]
            .into_iter()
            .all(|it| ruling == self.shoot_leaning(scene, after_s, it).due().into())
    }

    /// With a referee who needs more, or if `lean` is negative less, to punish.
    fn shoot_leaning(&self, scene: &ClipCast, after_s: f32, lean: f32) -> ClipRun {
        let mut setup = Setup::clone(&self.setup);
        let limits = &mut setup.referee.judgement;
        limits.reckless_mps += 0.5 * lean;
        limits.excessive_mps += 0.5 * lean;
        limits.obvious_chance_m -= 5.0 * lean;
        limits.promising_attack_m -= 5.0 * lean;
        limits.promising_defenders -= lean;
        limits.advantage_lead_m -= lean;
        limits.natural_arm_m += 0.08 * lean;
        setup.activity =
            Activity::Incident(scene.stage(setup.sheets(), scene.key_s + after_s).into());
        let mut game = Match::new(Arc::new(setup), 0);
        let mut run = ClipRun { frames: vec![game.snapshot()], events: Vec::new() };
        while !game.is_over() {
            game.step();
            run.frames.push(game.snapshot());
            run.events.extend(game.events());
        }
        // The trainee is the official, and another's place on the line would be a clue.
        for frame in &mut run.frames {
            frame.officials.iter_mut().for_each(|official| official.playing = false);
        }
        run
    }

    /// A run that can be kept, and seen from any angle.
    pub(crate) fn excerpt(&self, run: &ClipRun, key: Tick) -> Excerpt {
        let cover = Cover {
            sheets: self.setup.sheets().clone(),
            half_length: self.setup.half_length(),
            layout: (*self.setup.layout).clone(),
            choices: Choices::default(),
            provenance: Provenance::Played,
        };
        let end = Tick(run.frames.len() as u32 - 1);
        Excerpt::of(cover, run.frames.clone(), &run.events, [key, end])
    }
}
