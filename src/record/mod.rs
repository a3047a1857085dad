//! Recordings: snapshots, events and decisions, with what is needed to play the match again.
//!
//! `docs/formats.md` gives the layout. A recording needs no case base to be read.
//!
//! To store something new, add a field with `#[serde(default)]`: anywhere in the header or the log,
//! and last in the types of frames and decisions. Variants are stored by name. `v1` is the only
//! place that knows an earlier layout.

mod assemble;
mod block;
mod container;
mod frames;
mod live;
mod name;
mod packer;
mod provenance;
mod reader;
mod review;
mod v1;
mod writer;

use serde::{Deserialize, Serialize};

pub use reader::Recording;
pub use writer::Recorder;

pub(crate) use assemble::{Cover, assemble, assemble_into};
pub(crate) use frames::Frames;
pub(crate) use live::LiveRecording;
pub(crate) use name::unused_path;
pub(crate) use provenance::{BranchOrigin, Imported, LONGEST_JOIN, Provenance, Topic};
pub(crate) use review::{Bookmark, Opinion, Review};
pub(crate) use writer::{SPIRITS_TICKS, is_a_frame, is_kept};

use crate::{
    pitch::{Layout, TeamSheets, Tick},
    scenario::Choices,
};

/// What a recording says before the match begins.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    /// The version of Touchline that played it.
    made_by: String,
    sheets: TeamSheets,
    half_length: Tick,
    layout: Layout,
    seed: u64,
    choices: Choices,
    /// A hash of the cases and configuration.
    fingerprint: u64,
    /// Of the first frame.
    first_tick: Tick,
    provenance: Provenance,
}
