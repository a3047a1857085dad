//! The pages, laid out with no window.

use std::sync::Arc;

use bevy_egui::egui::{self, Pos2, RawInput, Rect, Shape};

use super::{Figures, screen};
use crate::{
    analysis::report::{Scout, table::CREDIT},
    app::widgets::ROOM_NEEDED,
    files::DataFolder,
    scenario::{Choices, Setup},
    sim::Match,
};

fn after(ticks: u32) -> Figures {
    let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
    let mut game = Match::new(Arc::new(setup), 1);
    let mut scout = Scout::at_kick_off(&game);
    for _ in 0..ticks {
        game.step();
        scout.watch(&game);
    }
    Figures { sheet: scout.figures().sheet(), page: 0, interval_left_s: Some(1.0) }
}

/// The texts that can be read whole on a screen of this size.
fn legible(figures: &mut Figures, size: egui::Vec2) -> Vec<String> {
    let (ctx, screen) = (egui::Context::default(), Rect::from_min_size(Pos2::ZERO, size));
    let mut shapes = Vec::new();
    // The first passes only measure.
    for _ in 0..3 {
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output =
            ctx.run_ui(input, |ui| assert_eq!(screen::show(ui.ctx(), figures, true), None));
        output.textures_delta.clear();
        shapes = std::mem::take(&mut output.shapes);
    }
    let texts = shapes.into_iter().filter_map(|clipped| {
        let Shape::Text(text) = &clipped.shape else { return None };
        let room = clipped.clip_rect.intersect(screen).expand(1.0);
        let is_whole = !text.galley.elided && room.contains_rect(text.visual_bounding_rect());
        is_whole.then(|| text.galley.text().to_owned())
    });
    texts.collect()
}

#[test]
fn the_statistics_and_every_picture_fit_the_smallest_screen_even_before_the_kick_off() {
    let size = egui::vec2(ROOM_NEEDED.x, ROOM_NEEDED.y);
    for mut figures in [after(0), after(1500)] {
        let texts = legible(&mut figures, size);
        for row in figures.sheet.table.groups.iter().flat_map(|(_, rows)| rows) {
            assert!(texts.iter().any(|text| text == row.label), "{}", row.label);
            let cut: Vec<_> = row.cells.iter().filter(|cell| !texts.contains(cell)).collect();
            assert!(cut.is_empty(), "{}: {cut:?}", row.label);
        }
        for section in 0..figures.sheet.sections.len() {
            figures.turn(1);
            let texts = legible(&mut figures, size);
            for picture in figures.sheet.sections[section].rows.iter().flatten() {
                let has_its_note = picture.note.is_empty() || texts.contains(&picture.note);
                assert!(texts.contains(&picture.title) && has_its_note, "{}", picture.title);
            }
        }
    }
}

#[test]
fn the_real_figures_have_their_credit_and_the_last_page_has_the_cases() {
    let (mut figures, size) = (after(500), egui::vec2(1280.0, 720.0));
    assert!(legible(&mut figures, size).iter().any(|text| text == CREDIT));
    figures.turn(-1);
    assert_eq!((figures.title(), figures.interval_left_s), ("Cases", None));
    let texts = legible(&mut figures, size);
    assert!(texts.contains(&figures.sheet.cases.unwrap()[1].most_used[1].rows[0].0), "{texts:?}");
}
