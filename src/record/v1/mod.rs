//! Recordings of version 1, brought up to date as they are read. The file is never changed.

mod layout;

use std::error::Error;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Header, Provenance, Topic,
    block::{Log, Part},
};
use crate::{
    pitch::{Controls, Happening, PlayerId, Tick, scorer},
    sim::{Input, Intervention, Seat},
};

/// A chunk's bytes as they would be written today.
pub(super) fn upgrade(part: Part, bytes: &[u8]) -> Result<Vec<u8>, String> {
    fn named<T: DeserializeOwned + Serialize>(bytes: &[u8]) -> Result<Vec<u8>, String> {
        let stored: T = postcard::from_bytes(bytes).map_err(|cause| cause.to_string())?;
        rmp_serde::to_vec_named(&stored).map_err(|cause| cause.to_string())
    }
    match part {
        Part::Header => named::<layout::Header>(bytes),
        Part::Log => {
            with_one_list_of_inputs(&named::<layout::Log>(bytes)?).map_err(|it| it.to_string())
        }
        Part::Frames => named::<layout::Frames>(bytes),
        Part::Decisions => named::<layout::Decisions>(bytes),
    }
}

/// Version 1 had one seat, and a list for each kind of input.
fn with_one_list_of_inputs(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    #[derive(Deserialize)]
    struct Cut {
        tick: Tick,
        slices: u32,
    }
    #[derive(Deserialize)]
    struct Lists {
        inputs: Vec<(Tick, Option<(PlayerId, Controls)>)>,
        cuts: Vec<Cut>,
        interventions: Vec<(Tick, Intervention)>,
    }
    let (mut log, old): (Log, Lists) =
        (rmp_serde::from_slice(bytes)?, rmp_serde::from_slice(bytes)?);
    // Controls and cuts had the tick that they applied to.
    let before = |tick: Tick| Tick(tick.0.saturating_sub(1));
    log.given.extend(old.interventions.into_iter().map(|(tick, it)| (tick, Input::Change(it))));
    log.given.extend(
        old.inputs.into_iter().map(|(tick, it)| (before(tick), Input::Seat(Seat::FIRST, it))),
    );
    log.given.extend(old.cuts.iter().map(|cut| (before(cut.tick), Input::Cut(cut.slices))));
    log.given.sort_by_key(|&(tick, _)| tick);
    Ok(rmp_serde::to_vec_named(&log)?)
}

/// Works out from the events what version 1 did not store.
pub(super) fn complete(header: &mut Header, logs: &mut [Log]) {
    restate_events(header, logs);
    if let Provenance::Imported(imported) = &mut header.provenance {
        let events = || logs.iter().flat_map(|log| &log.events);
        imported.topics = Topic::among(events());
        if imported.has_inferred_touches
            && events().any(|it| matches!(it.what, Happening::Touch { .. }))
        {
            imported.topics.extend(Topic::OF_THE_BALL);
        }
    }
}

/// Version 1 gave a goal to whoever touched the ball last, and called a stand-in keeper a substitute.
fn restate_events(header: &Header, logs: &mut [Log]) {
    let (mut sheets, mut earlier) = (header.sheets.clone(), Vec::new());
    for event in logs.iter_mut().flat_map(|log| &mut log.events) {
        match event.what {
            Happening::Goal { side, by: Some(last) } if last.side() != side => {
                let by = scorer(&earlier, side, event.tick, &header.layout.field).or(Some(last));
                event.what = Happening::Goal { side, by };
            }
            Happening::Substitution { place, off, on } if place.is_keeper() => {
                let wears_it = |mate: &PlayerId| sheets.shirt(*mate).number == on;
                if let Some(from) = place.side().players().skip(1).find(wears_it) {
                    event.what = Happening::WentInGoal { from, off, on };
                }
            }
            _ => {}
        }
        sheets.note(event);
        earlier.push(*event);
    }
}
