//! Scenes that are played through the simulation to show one thing.

mod clip_cast;
mod clip_maker;
mod duel;
pub(crate) mod incident;

pub(super) use clip_cast::{ClipCast, passing, run_on};
pub(crate) use clip_maker::ClipMaker;
pub(super) use clip_maker::{ClipRun, Unstageable};
pub(crate) use duel::{ArmPosition, SHOT_M};
pub(super) use duel::{Deed, Duel, Finish, Take};
