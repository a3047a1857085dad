//! The three doors to the machine. Nothing else outside `cli` touches a disk, a clock or a thread,
//! so another platform has only these to supply.

pub(crate) mod background;
pub(crate) mod clock;
pub(crate) mod fonts;
pub(crate) mod link;
pub(crate) mod listener;
pub(crate) mod programs;
pub(crate) mod sockets;
pub(crate) mod storage;
