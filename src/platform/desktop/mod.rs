//! The doors to the machine, as Linux, Windows and macOS have them.

pub(crate) mod background;
pub(crate) mod listener;
pub(crate) mod programs;
pub(crate) mod sockets;
pub(crate) mod storage;
