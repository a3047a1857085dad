//! Several people in one match or drill. The host alone runs it. Each person is a guest, whether on
//! its computer or across a network, who sends `Controls` and gets snapshots.
//!
//! Both ends count time in the ticks that they are given, fifty to a real second, and read no clock.

mod admission;
mod attendee;
#[cfg(not(target_arch = "wasm32"))]
pub mod benchmark;
mod debriefs;
mod guest;
mod host;
mod lobby;
mod message;
mod play;
mod prediction;
#[cfg(not(target_arch = "wasm32"))]
mod scripted;
#[cfg(test)]
mod tests;

pub(crate) use admission::Code;
pub(crate) use guest::{Address, Guest};
pub(crate) use host::Host;
pub(crate) use lobby::{Lobby, Question, Report, SeatChoice, Status};
pub(crate) use message::{Direction, LONGEST_LINE, ToHost};
pub(crate) use play::Programme;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scripted::ScriptedGuest;

use crate::pitch::TICKS_PER_SECOND;

pub(crate) const USUAL_PORT: u16 = 7822;
pub(crate) const NOT_ENCRYPTED: &str =
    "The link is not encrypted, so use it only on a network that you trust.";
/// The reason for parting that is no fault.
pub(crate) const ENDED: &str = "the host has ended it";
/// Either end gives the other up after this many ticks of silence.
const SILENCE: u32 = 15 * TICKS_PER_SECOND;
/// Across a network, controls and snapshots go once in so many ticks.
const STRIDE: u32 = 2;
