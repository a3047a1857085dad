//! Work that would hold up a frame. Work that is spread over cores uses `rayon`, which needs no
//! door: where there are no threads it runs on the caller's.

use std::thread::{self, JoinHandle};

/// The default is idle. Dropping one lets its work run on unheard.
pub(crate) struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Its result, once, if it is ready.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.0.take_if(|work| work.is_finished())?.join().ok()
    }

    /// Its result, once, however long that takes.
    pub(crate) fn wait(&mut self) -> Option<T> {
        self.0.take()?.join().ok()
    }
}

/// For long work to call often. It matters only in a browser.
#[inline(always)]
pub(crate) fn give_way() {}
