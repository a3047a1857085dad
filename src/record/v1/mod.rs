//! Recordings of version 1, brought up to date as they are read. The file is never changed.

mod layout;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Header, Provenance, Topic,
    block::{Log, Part},
};
use crate::pitch::Happening;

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
