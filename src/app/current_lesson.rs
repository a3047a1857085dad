//! The lesson that is being built. It stays open, so that any screen can add an incident to it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{document::Document, settings::Settings, state::Launch};
use crate::{
    files::counted,
    refereeing::lesson::{Item, Lesson, MOST_ITEMS},
};

#[derive(Resource, Default)]
struct Open(Option<Document<Lesson>>);

#[derive(SystemParam)]
pub(crate) struct CurrentLesson<'w> {
    open: ResMut<'w, Open>,
    pub settings: ResMut<'w, Settings>,
    launch: Res<'w, Launch>,
}

impl CurrentLesson<'_> {
    /// The one that was last saved or opened, with any unsaved work.
    pub(crate) fn document(&mut self) -> &mut Document<Lesson> {
        let (name, data) = (self.settings.lesson.as_deref(), &self.launch.folder);
        self.open.0.get_or_insert_with(|| Document::latest(name, Lesson::blank(), data))
    }

    /// Puts them at its end. Either way it says how that went.
    pub(crate) fn add(&mut self, items: Vec<Item>) -> Result<String, String> {
        let document = self.document();
        if document.value.items.len() + items.len() > MOST_ITEMS {
            return Err(format!("A lesson has {MOST_ITEMS} incidents at most."));
        }
        document.value.items.extend(items);
        document.leave(true);
        let Lesson { name, items, .. } = &document.value;
        let done =
            format!("Added to “{name}”, which now has {}.", counted(items.len(), "incident"));
        document.notice.clone().filter(Result::is_err).unwrap_or(Ok(done))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Open>();
}
