//! The doors to the machine. Nothing else outside `cli` touches a disk, a clock, a thread or a
//! socket, so `desktop` and `browser` each have only these to supply.

#[cfg(target_arch = "wasm32")]
mod browser;
pub(crate) mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub(crate) mod fonts;
pub(crate) mod link;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::{background, listener, programs, sockets, storage};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::{background, listener, programs, sockets, storage};

pub(crate) const IS_A_BROWSER: bool = cfg!(target_arch = "wasm32");

/// What is at a path, with every link followed. A pipe or a device is neither file nor folder.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stored {
    pub is_file: bool,
    pub is_folder: bool,
    pub bytes: u64,
    pub changed: Option<std::time::SystemTime>,
}
