//! Tests of the whole product, through its public items and its command line.

mod commands;
mod layers;
mod matches;
mod realism;
mod recordings;
mod support;
#[cfg(feature = "app")]
mod window;
