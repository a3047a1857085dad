//! Plays a recorded match again from its seed and inputs, and compares the two.

use std::sync::Arc;

use super::play_on;
use crate::{
    files::{DataFolder, FileError},
    record::Recording,
    scenario::Setup,
    sim::{Input, Match},
};

/// Returns the number of cuts that were replayed, or says where the two matches part.
pub(crate) fn verify(recording: &Recording, data: &DataFolder) -> Result<usize, FileError> {
    let refuse = |cause: &str| Err(FileError::new(recording.path(), cause));
    if let Some(caveat) = recording.provenance().caveat() {
        return refuse(&format!(
            "it was not played from a seed, so it cannot be played again. {caveat}"
        ));
    }
    let (choices, fingerprint) = recording.origin();
    let setup = Setup::load(data, choices).map_err(|error| {
        error.adding(format_args!("{} was played with it", recording.path().display()))
    })?;
    if setup.fingerprint() != fingerprint {
        return refuse("it was played with other cases or configuration than those in use now");
    }
    let mut game = Match::new(Arc::new(setup), recording.seed());
    let mut inputs = recording.inputs().peekable();
    for (tick, digest) in recording.digests() {
        play_on(&mut game, &mut inputs, tick, |_| Ok(()))?;
        if game.digest() != digest {
            let (time, made_by) = (recording.time_at(tick), recording.made_by());
            return refuse(&format!(
                "played again, it differs by {time}; it was made by Touchline {made_by}, and only \
                 the same build on the same platform plays the same match"
            ));
        }
    }
    Ok(recording.inputs().filter(|(_, input)| matches!(input, Input::Cut(_))).count())
}
