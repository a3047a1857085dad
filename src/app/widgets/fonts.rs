//! Letters of any script. A font of the system's is brought in when one of its letters is first shown.

use std::collections::HashSet;

use bevy_egui::egui::{
    Context, FontData, FontFamily, FontId, Id, LayerId, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

use crate::platform::fonts;

/// For the end of a frame.
pub(crate) fn bring_in_what_is_missing(ctx: &Context) {
    let layers = ctx.memory(|it| Vec::from_iter(it.layer_ids().chain([LayerId::background()])));
    let mut letters = Vec::new();
    ctx.graphics(|graphics| {
        for shape in
            layers.iter().filter_map(|&it| graphics.get(it)).flat_map(|it| it.all_entries())
        {
            if let Shape::Text(text) = &shape.shape {
                letters.extend(text.galley.text().chars().filter(|letter| !letter.is_ascii()));
            }
        }
    });
    ctx.data_mut(|data| {
        let tried: &mut HashSet<char> = data.get_temp_mut_or_default(Id::new("letters"));
        letters.retain(|&letter| tried.insert(letter));
    });
    letters.retain(|&letter| !ctx.fonts_mut(|it| it.has_glyph(&FontId::default(), letter)));
    let mut names = HashSet::new();
    for (name, file, index) in
        letters.into_iter().filter_map(fonts::having).filter(|it| names.insert(it.0.clone()))
    {
        let family =
            InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        ctx.add_font(FontInsert::new(
            &name,
            FontData { index, ..FontData::from_owned(file) },
            vec![family],
        ));
    }
}
