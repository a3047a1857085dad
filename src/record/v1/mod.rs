//! Recordings of version 1, brought up to date as they are read. The file is never changed.

mod layout;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Header, Provenance, Topic,
    block::{Log, Part},
};
use crate::pitch::{Happening, PlayerId, scorer};

/// A chunk's bytes as they would be written today.
pub(super) fn upgrade(part: Part, bytes: &[u8]) -> Result<Vec<u8>, String> {
    fn named<T: DeserializeOwned + Serialize>(bytes: &[u8]) -> Result<Vec<u8>, String> {
        let stored: T = postcard::from_bytes(bytes).map_err(|cause| cause.to_string())?;
        rmp_serde::to_vec_named(&stored).map_err(|cause| cause.to_string())
    }
    match part {
        Part::Header => named::<layout::Header>(bytes),
        Part::Log => named::<layout::Log>(bytes),
        Part::Frames => named::<layout::Frames>(bytes),
        Part::Decisions => named::<layout::Decisions>(bytes),
    }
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
