//! A line that carries whole messages, in order, and never waits.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Broken {
    Closed,
    TooLarge,
    /// What came was not a WebSocket's.
    Garbled,
    /// It was never made, for this cause.
    Unreachable(String),
}

pub(crate) trait Link: Send + Sync {
    /// A failure shows at the next `receive`.
    fn send(&mut self, message: Vec<u8>);
    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken>;
}

type Queue = Arc<Mutex<VecDeque<Vec<u8>>>>;

/// One end of a link inside this program.
pub(crate) struct Pipe {
    outgoing: Queue,
    incoming: Queue,
}

pub(crate) fn pipe() -> [Pipe; 2] {
    let (there, back): (Queue, Queue) = Default::default();
    [
        Pipe { outgoing: there.clone(), incoming: back.clone() },
        Pipe { outgoing: back, incoming: there },
    ]
}

impl Link for Pipe {
    fn send(&mut self, message: Vec<u8>) {
        self.outgoing.lock().unwrap_or_else(PoisonError::into_inner).push_back(message);
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        match self.incoming.lock().unwrap_or_else(PoisonError::into_inner).pop_front() {
            None if Arc::strong_count(&self.incoming) == 1 => Err(Broken::Closed),
            message => Ok(message),
        }
    }
}
