//! The match's report over the scene: at half-time, at full time, and when it is asked for.

mod lists;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{Live, Overlay};
use crate::{
    analysis::report::sheet::Sheet,
    app::{input::Action, state::Navigate},
};

/// The real seconds after which play goes on from an interval, if nobody is reading.
const INTERVAL_S: f32 = 15.0;

/// The open figures. The match stands still meanwhile, so the sheet is laid out only once.
pub(crate) struct Figures {
    sheet: Sheet,
    /// A place in [`Figures::titles`].
    page: usize,
    interval_left_s: Option<f32>,
}

impl Figures {
    /// At an interval play goes on by itself after a while.
    pub(super) fn open(live: &mut Live, is_an_interval: bool) -> Overlay {
        live.pace.paused = !live.is_over();
        let interval_left_s = (is_an_interval && live.pace.paused).then_some(INTERVAL_S);
        Overlay::Figures(Box::new(Self {
            sheet: live.scout.figures().sheet(),
            page: 0,
            interval_left_s,
        }))
    }

    fn titles(&self) -> Vec<&'static str> {
        let pictures = self.sheet.sections.iter().map(|section| section.title);
        ["Statistics"].into_iter().chain(pictures).chain(["Cases"]).collect()
    }

    pub(super) fn title(&self) -> &'static str {
        self.titles()[self.page]
    }

    /// So many pages on, round the ends. Whoever turns one is reading, so play waits for him.
    pub(super) fn turn(&mut self, pages: isize) {
        let count = self.titles().len() as isize;
        self.page = (self.page as isize + pages).rem_euclid(count) as usize;
        self.interval_left_s = None;
    }
}

pub(super) fn count_down(
    time: Res<Time<Real>>,
    mut overlay: ResMut<Overlay>,
    mut live: ResMut<Live>,
) {
    let Overlay::Figures(figures) = &mut *overlay else { return };
    let Some(left_s) = &mut figures.interval_left_s else { return };
    // A stall is no time in which to read.
    *left_s -= time.delta_secs().min(1.0);
    if *left_s <= 0.0 {
        (*overlay, live.pace.paused) = (Overlay::None, false);
    }
}

pub(super) fn show(
    (mut contexts, mut commands, mut actions): (EguiContexts, Commands, MessageWriter<Action>),
    (live, overlay): (Res<Live>, ResMut<Overlay>),
) -> Result {
    let Overlay::Figures(figures) = overlay.into_inner() else { return Ok(()) };
    match screen::show(contexts.ctx_mut()?, figures, live.is_over()) {
        Some(Action::Leave) => commands.back(),
        asked => _ = actions.write_batch(asked),
    }
    Ok(())
}
