//! The browser's WebSockets, as [`Link`]s.

use super::page;
use crate::platform::link::{Broken, Link};

struct Socket(u32);

pub(crate) fn connect(address: &str, largest: usize) -> Box<dyn Link> {
    Box::new(Socket(page::openSocket(address, largest)))
}

impl Link for Socket {
    fn send(&mut self, message: Vec<u8>) {
        page::sendOnSocket(self.0, &message);
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        page::receiveOnSocket(self.0).map_err(|thrown| {
            match thrown.as_string().unwrap_or_default() {
                it if it == "closed" => Broken::Closed,
                it if it == "garbled" => Broken::Garbled,
                cause => Broken::Unreachable(cause),
            }
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        page::closeSocket(self.0);
    }
}
