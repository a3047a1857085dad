//! A player's mind: what he perceives, the case that he retrieves, and the skills that act on it.
//!
//! Only `perception` sees the true world. Cases choose what to do and with whom; a skill only
//! works out how.

mod attention;
pub(crate) mod cases;
mod config;
pub(crate) mod context;
mod decide;
mod decision;
mod explanation;
pub(crate) mod feelings;
mod glance;
pub(crate) mod imitation;
mod intention;
mod movement;
pub(crate) mod network;
mod perception;
pub(crate) mod places;
mod positioning;
mod post;
mod race;
pub(crate) mod routines;
mod scheduler;
pub(crate) mod script;
mod skills;
mod stance;
mod tactics;
mod whims;

pub use explanation::{Candidate, Explanation, Felt, Placed, Stop, Weighed};
pub use scheduler::Effort;

pub(crate) use cases::Playbook;
pub(crate) use config::MindConfig;
pub(crate) use decide::Mind;
pub(crate) use decision::Choice;
pub(crate) use glance::{Backstory, Glance};
pub(crate) use movement::MovementConfig;
pub(crate) use perception::{Beliefs, Surroundings};
pub(crate) use positioning::kick_off_place;
pub(crate) use post::{Anchor, Post};
pub(crate) use scheduler::{Scheduler, Timings};
pub(crate) use skills::{Rehearsal, SkillsConfig};
pub(crate) use stance::Stance;
pub(crate) use tactics::{Briefing, Formation, Place, Position, Role, Tactics};
pub(crate) use whims::Whims;
