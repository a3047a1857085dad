//! Tests of the whole product, through its public items and its command line.

// Some of the helpers serve only tests that need a Unix shell or X11.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod commands;
mod drills;
mod exchange;
mod faults;
#[cfg(unix)]
mod fuzz;
mod imports;
mod layers;
mod matches;
mod minds;
#[cfg(unix)]
mod mishaps;
mod movement;
mod outputs;
mod poses;
mod quiz;
#[cfg(unix)]
mod real_data;
mod realism;
mod recordings;
#[cfg(feature = "app")]
mod render;
mod report;
mod samples;
mod soak;
mod squads;
mod staged;
mod support;
mod teaching;
mod tracks;
mod whatif;
#[cfg(feature = "app")]
mod window;
