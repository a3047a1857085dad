//! Tests of the whole product, through its public items and its command line.

mod commands;
mod faults;
mod layers;
mod matches;
mod realism;
mod recordings;
mod staged;
mod support;
#[cfg(feature = "app")]
mod window;
