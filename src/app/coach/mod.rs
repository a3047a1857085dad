//! The coach's screens.

use bevy::prelude::*;

use crate::pitch::Snapshot;

/// Opens the editor with this moment as a new drill.
#[derive(Message)]
pub(super) struct MakeDrill(pub Snapshot);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MakeDrill>();
}
