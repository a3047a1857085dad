//! Play that is watched: its pace, a recording wound to a moment, its cameras and its measures.

mod angle;
mod contact_camera;
mod footage;
mod frame_cache;
pub(crate) mod measures;
mod orbit;
pub(crate) mod overlay;
mod pace;
pub(crate) mod phase;
mod room;
mod task;
#[cfg(test)]
mod tests;
pub(crate) mod transport;

pub(crate) use footage::Footage;
pub(crate) use frame_cache::Moment;
pub(crate) use measures::{OffsideCheck, at_the_goal_line};
pub(crate) use pace::Pace;
pub(crate) use room::{Command, RUN_UP_S, Room};
pub(crate) use task::{Disclosure, Moments, Task};
pub(crate) use transport::{Motion, SPEEDS};
