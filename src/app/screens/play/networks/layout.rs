//! Where the states of a network stand in its graph.

use super::edits::{Origin, exits, find_state};
use crate::agent::network::Design;

/// The first state and "any state" on the left, and then each state one column further than the
/// nearest that leads to it, in the order of their transitions. Those that nothing leads to are
/// returned apart.
pub(super) fn columns(design: &Design) -> (Vec<Vec<Origin>>, Vec<Origin>) {
    let mut unplaced: Vec<_> = (0..design.states.len()).map(Origin::State).collect();
    let mut place = |state: usize| {
        let index = unplaced.iter().position(|&it| it == Origin::State(state))?;
        Some(unplaced.remove(index))
    };
    let mut columns = Vec::new();
    let mut column: Vec<_> = place(0).into_iter().chain([Origin::Anywhere]).collect();
    while !column.is_empty() {
        let onward = column.iter().flat_map(|&origin| exits(design, origin));
        let next = onward.filter_map(|exit| place(find_state(design, &exit.go)?)).collect();
        columns.push(std::mem::replace(&mut column, next));
    }
    (columns, unplaced)
}
