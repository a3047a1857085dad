//! A value with its earlier and later states.

const MOST_UNDOS: usize = 500;

pub(super) struct History<T> {
    /// As it was when the last edit was over.
    settled: T,
    past: Vec<T>,
    future: Vec<T>,
}

impl<T: Clone + PartialEq> History<T> {
    pub(super) fn of(value: &T) -> Self {
        Self { settled: value.clone(), past: Vec::new(), future: Vec::new() }
    }

    /// What has changed since the last call is one step to undo.
    pub(super) fn settle(&mut self, value: &T) {
        if self.settled != *value {
            self.past.push(std::mem::replace(&mut self.settled, value.clone()));
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDOS));
            self.future.clear();
        }
    }

    /// Whether there is a step to undo, and one to redo.
    pub(super) fn can_go(&self, value: &T) -> [bool; 2] {
        [!self.past.is_empty() || self.settled != *value, !self.future.is_empty()]
    }

    /// Returns whether there was a step to take.
    pub(super) fn go(&mut self, value: &mut T, is_back: bool) -> bool {
        self.settle(value);
        let Self { settled, past, future } = self;
        let (from, to) = if is_back { (past, future) } else { (future, past) };
        let Some(other) = from.pop() else { return false };
        value.clone_from(&other);
        to.push(std::mem::replace(settled, other));
        true
    }
}
