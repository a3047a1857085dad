//! Work that would hold up a frame. A page has no threads, so jobs are done one at a time between
//! frames, and the browser suspends one whenever it has had its share.
//!
//! A frame that is drawn meanwhile uses the stack beyond the suspended job's, and has left it again
//! before that goes on. So no second job may be suspended.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use wasm_bindgen::prelude::wasm_bindgen;

use super::page;
use crate::platform::clock::Stopwatch;

const SHARE: Duration = Duration::from_millis(10);

/// Whoever takes it out does it.
type Work = Arc<Mutex<Option<Box<dyn FnOnce() + Send>>>>;

thread_local! {
    static WAITING: RefCell<VecDeque<Work>> = RefCell::default();
    /// It runs only while a job that can be suspended does.
    static TURN: Cell<Option<Stopwatch>> = Cell::default();
}

/// The default is idle. Dropping one lets its work run on unheard.
pub(crate) struct Job<T>(Option<(Work, Arc<Mutex<Option<T>>>)>);

fn taken<T>(slot: &Mutex<Option<T>>) -> Option<T> {
    slot.lock().ok()?.take()
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::new(Mutex::new(None));
        let slot = result.clone();
        let work: Work = Arc::new(Mutex::new(Some(Box::new(move || {
            let made = work();
            slot.lock().into_iter().next().map(|mut it| it.replace(made));
        }))));
        WAITING.with_borrow_mut(|all| all.push_back(work.clone()));
        page::wakeTheWorker();
        Self(Some((work, result)))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Its result, once, if it is ready.
    pub(crate) fn take(&mut self) -> Option<T> {
        taken(&self.0.as_ref()?.1).inspect(|_| self.0 = None)
    }

    /// One that has not begun is done now. One that is suspended cannot be waited for, and gives nothing.
    pub(crate) fn wait(&mut self) -> Option<T> {
        let (work, result) = self.0.take()?;
        taken(&work).into_iter().for_each(|work| work());
        taken(&result)
    }
}

/// For long work to call often, while it holds no lock.
pub(crate) fn give_way() {
    let Some(turn) = TURN.take() else { return };
    let is_up = turn.elapsed() > SHARE;
    is_up.then(|| page::pause());
    TURN.set(Some(if is_up { Stopwatch::start() } else { turn }));
}

/// The page calls it, and not again until it has returned.
#[wasm_bindgen]
pub fn work() {
    TURN.set(Some(Stopwatch::start()));
    while let Some(work) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        taken(&work).into_iter().for_each(|work| work());
        give_way();
    }
    TURN.set(None);
}
