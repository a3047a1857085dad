//! Tests of the whole product, through its public items and its command line.

mod commands;
mod drills;
mod exchange;
mod faults;
mod layers;
mod matches;
mod minds;
mod quiz;
#[cfg(unix)]
mod real_data;
mod realism;
mod recordings;
#[cfg(feature = "app")]
mod render;
mod report;
mod staged;
mod support;
mod teaching;
mod tracks;
#[cfg(feature = "app")]
mod window;
