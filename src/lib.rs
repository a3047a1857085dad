//! A football simulation whose 22 players decide by anytime case retrieval.
//!
//! | To | Use |
//! |---|---|
//! | Choose teams, cases and length | [`scenario::Choices`], read into a [`scenario::Setup`] |
//! | Play, a tick at a time | [`sim::Match`] |
//! | See the players, the ball and what happened | [`pitch::Snapshot`] and [`pitch::MatchEvent`] |
//! | Drive one player | [`sim::Match::control`], with [`pitch::Controls`] |
//! | Ask why a player did something | [`sim::Match::explain`], for an [`agent::Explanation`] |
//! | Keep a match, and read it again | [`record::Recorder`] and [`record::Recording`] |
//!
//! Items that are hidden from these pages serve the binary and the benchmarks, and may change.
//!
//! ```
//! use std::sync::Arc;
//! use touchline::{DataFolder, scenario::{Choices, Setup}, sim::Match};
//!
//! let mut choices = Choices::default();
//! choices.minutes = Some(1.0);
//! let setup = Setup::load(&DataFolder::shipped(), &choices)?;
//! let mut game = Match::new(Arc::new(setup), 7);
//! while !game.is_over() {
//!     game.step();
//! }
//! assert_eq!(game.snapshot().clock.period, 2);
//! # Ok::<(), touchline::FileError>(())
//! ```

#![warn(missing_docs)]
// The desktop build with the window finds whatever is truly unused.
#![cfg_attr(any(not(feature = "app"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

pub mod agent;
mod analysis;
#[cfg(feature = "app")]
mod app;
mod body;
#[cfg(target_arch = "wasm32")]
mod browser;
mod career;
mod cbr;
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
mod coaching;
mod exchange;
mod files;
mod laws;
mod learn;
mod net;
mod pilot;
pub mod pitch;
mod platform;
mod playing;
mod plot;
pub mod record;
mod refereeing;
mod results;
pub mod scenario;
pub mod sim;
mod timeline;

#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub use analysis::experiments::workloads::Workload;
pub use files::{DataFolder, FileError};
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub use net::benchmark as hosting;

/// Every run of a property test tries the same cases, unless `PROPTEST_RNG_SEED` names others.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
