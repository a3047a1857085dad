//! What can be said about matches.

pub(crate) mod audit;
pub(crate) mod average;
mod commentary;
pub(crate) mod considerations;
pub(crate) mod experiments;
pub(crate) mod incidents;
pub(crate) mod interval;
pub(crate) mod rating;
pub(crate) mod report;
pub(crate) mod statistics;
pub(crate) mod whatif;

pub(crate) use commentary::commentary;
pub(crate) use incidents::incidents;
