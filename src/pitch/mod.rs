//! The shared vocabulary: who, where, when, what a player asks of his body, and what happened.
//!
//! Lengths are metres from the centre spot with z up. Home attacks toward +x in every period;
//! a viewer shows the change of ends by turning the picture round.

mod angle;
mod challenge;
mod controls;
mod event;
mod field;
pub(crate) mod geometry;
mod gesture;
pub(crate) mod kit;
mod layout;
mod morale;
mod names;
mod offence;
mod officials;
mod people;
mod scorer;
mod snapshot;
mod time;

pub use bevy::math::{Vec2, Vec3};
pub use challenge::{Challenge, Effect, Manner, Segment};
pub use controls::{Act, Call, Controls, Flight, Lunge, Purpose, Strike};
pub use event::{
    Card, Happening, MatchEvent, Part, Restart, RestartKind, Touch, TouchKind, Undecided,
};
pub use gesture::Gesture;
pub use morale::{Morale, Spirits, Strategy};
pub use offence::{Foul, FoulKind, Offence, Severity, Threat};
pub use officials::{Cause, Due};
pub use people::{Colour, Kit, PlayerId, Shirt, Side, TeamSheet, TeamSheets};
pub use snapshot::{BallState, Figure, ShootOut, Snapshot};
pub use time::{Clock, MatchTime, Tick};

pub(crate) use angle::{Angle, Orbit, Person, Stock};
pub(crate) use field::Field;
pub(crate) use gesture::{Fading, Reach};
pub(crate) use layout::{Arrow, Layout, MINI_GOAL_HEIGHT, MiniGoal, Target, TargetKind};
pub(crate) use morale::{NEUTRAL, percent};
pub(crate) use officials::{Official, Signal};
pub(crate) use people::{Looks, PLAYERS, TEAM_SIZE};
pub(crate) use scorer::scorer;
pub(crate) use time::{TICK_S, TICKS_PER_SECOND};
