//! Other people's formats.
//!
//! `read` turns each provider's files into one `Tracking`, `import` makes a match of that, and
//! `write` hands any recording on.

mod about;
mod cast;
mod conventions;
mod entry;
pub(crate) mod events;
mod import;
mod plays;
mod read;
mod result;
mod tracking;
mod write;

pub(crate) use cast::cast;
pub(crate) use conventions::{Directions, Origin, PitchSize, Timing, Unit};
pub(crate) use entry::{Booking, EventKind, Outcome};
pub(crate) use import::{Hints, Import};
pub(crate) use plays::{LOFTED_BEYOND_M, Play, Plays, at_his_feet, each_frame, plays};
pub(crate) use read::{Roll, with_partners};
pub(crate) use write::{
    CDF_FILES, Clip, POSES_HEADER, TABLES_FILES, export_cdf, export_poses, export_sportscode,
    export_tables,
};

/// How the source that any of our exports names begins.
pub(crate) const SOURCE_MARK: &str = "Touchline (";
/// The source that our exports name when their play is not real.
const SIMULATED: &str = "Touchline (simulated)";

/// The Common Data Format's names for periods 1 to 5.
const CDF_PERIODS: [&str; 5] =
    ["first_half", "second_half", "first_half_extratime", "second_half_extratime", "shootout"];
/// It must name a scorer, so this stands for one who is not known.
const CDF_UNKNOWN: &str = "unknown";
