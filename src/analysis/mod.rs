//! What can be said about matches.

mod commentary;
pub(crate) mod experiments;

pub(crate) use commentary::commentary;
