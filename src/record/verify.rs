//! Plays a recorded match again from its seed, inputs and cuts, and compares the two.

use std::sync::Arc;

use super::Recording;
use crate::{
    agent::Allowance,
    files::{DataFolder, FileError},
    pitch::Tick,
    scenario::Setup,
    sim::Match,
};

/// Returns the number of cuts that were replayed, or says where the two matches part.
pub(crate) fn verify(recording: &Recording, data: &DataFolder) -> Result<usize, FileError> {
    let header = &recording.header;
    if let Some(caveat) = header.provenance.caveat() {
        let cause =
            format!("it was not played from a seed, so it cannot be played again. {caveat}");
        return Err(FileError::new(&recording.path, cause));
    }
    let setup = Setup::load(data, &header.choices).map_err(|error| {
        error.adding(format_args!("{} was played with it", recording.path.display()))
    })?;
    if setup.fingerprint() != header.fingerprint {
        let cause = "it was played with other cases or configuration than those in use now";
        return Err(FileError::new(&recording.path, cause));
    }
    let mut game = Match::new(Arc::new(setup), header.seed);
    for log in &recording.logs {
        let (mut inputs, mut cuts) = (log.inputs.iter().peekable(), log.cuts.iter().peekable());
        while game.tick() < log.last_tick && !game.is_over() {
            let (now, next) = (game.tick(), game.tick() + Tick(1));
            for (_, intervention) in log.interventions.iter().filter(|(tick, _)| *tick == now) {
                game.intervene(intervention.clone())?;
            }
            if let Some(&(_, avatar)) = inputs.next_if(|(tick, _)| *tick == next) {
                game.control(avatar);
            }
            let cut = cuts.next_if(|cut| cut.tick == next);
            game.allow(cut.map_or(Allowance::Unlimited, |cut| Allowance::Slices(cut.slices)));
            game.step();
        }
        if game.digest() != log.digest {
            let (time, made_by) = (recording.time_at(log.last_tick), &header.made_by);
            let cause = format!(
                "played again, it differs by {time}; it was made by Touchline {made_by}, and only \
                 the same build on the same platform plays the same match"
            );
            return Err(FileError::new(&recording.path, cause));
        }
    }
    Ok(recording.logs.iter().map(|log| log.cuts.len()).sum())
}
