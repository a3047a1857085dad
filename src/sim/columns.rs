//! Every player's component of one kind, as an array by `PlayerId::index`.
//!
//! Players are spawned in that order into one table, and never gain or lose a component. So Bevy
//! already holds these arrays, and nothing has to be gathered in each tick.

use bevy::ecs::{change_detection::ContiguousMut, prelude::*, query::ContiguousQueryData};

use crate::{
    body::Body,
    pitch::{Figure, PLAYERS},
};

/// One column for each part of the query.
pub(super) fn columns<'w, 's, D: ContiguousQueryData>(
    players: &'w mut Query<'_, 's, D>,
) -> D::Contiguous<'w, 's> {
    let table = players.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
    table.expect("players share one table")
}

pub(super) fn each<T>(column: &[T]) -> &[T; PLAYERS] {
    column.try_into().expect("every player is an entity")
}

/// No system asks what has changed, so nothing is marked.
pub(super) fn each_mut<T>(column: ContiguousMut<'_, T>) -> &mut [T; PLAYERS] {
    ContiguousMut::split(column).0.try_into().expect("every player is an entity")
}

#[inline]
pub(super) fn figures_of(bodies: &[Body]) -> [&Figure; PLAYERS] {
    std::array::from_fn(|index| &each(bodies)[index].figure)
}
