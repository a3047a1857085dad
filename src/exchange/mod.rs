//! Other people's formats.

pub(crate) mod events;
mod tables;

pub(crate) use tables::export_tables;
