//! What can be said about matches.

mod commentary;

pub(crate) use commentary::commentary;
