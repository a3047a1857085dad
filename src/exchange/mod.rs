//! Other people's formats.

mod events;
mod tables;

pub(crate) use tables::export_tables;
