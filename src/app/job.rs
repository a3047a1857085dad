//! Work that would hold up the window, done on a thread of its own.

use std::thread::{self, JoinHandle};

/// The default is idle. Dropping one lets its work run on unheard.
pub(super) struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Its result, once.
    pub(super) fn take(&mut self) -> Option<T> {
        self.0.take_if(|work| work.is_finished())?.join().ok()
    }
}
