//! The match's report over the scene: at half-time, at full time, and when it is asked for.

mod lists;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Overlays, canvas, release_focus};
use crate::{
    analysis::report::sheet::Sheet,
    app::{
        Frame,
        front::{Front, at},
        live::Live,
        requests::Request,
    },
};

/// The real seconds after which play goes on from an interval, if nobody is reading.
const INTERVAL_S: f32 = 15.0;

/// The open figures. The match stands still meanwhile, so the sheet is laid out only once.
#[derive(Resource)]
pub(in crate::app) struct Figures {
    sheet: Sheet,
    /// A place in [`Figures::titles`].
    page: usize,
    interval_left_s: Option<f32>,
}

impl Figures {
    fn of(live: &Live, interval_left_s: Option<f32>) -> Self {
        Self { sheet: live.scout.figures().sheet(), page: 0, interval_left_s }
    }

    fn titles(&self) -> Vec<&'static str> {
        let pictures = self.sheet.sections.iter().map(|section| section.title);
        ["Statistics"].into_iter().chain(pictures).chain(["Cases"]).collect()
    }

    pub(super) fn title(&self) -> &'static str {
        self.titles()[self.page]
    }

    /// So many pages on, round the ends. Whoever turns one is reading, so play waits for him.
    fn turn(&mut self, pages: isize) {
        let count = self.titles().len() as isize;
        self.page = (self.page as isize + pages).rem_euclid(count) as usize;
        self.interval_left_s = None;
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = || resource_exists::<Figures>.and_then(at(Front::Match));
    let obey = (open_or_close, count_down.run_if(is_shown())).chain();
    let screens = (show, release_focus).chain().run_if(is_shown());
    app.add_systems(Update, obey.in_set(Frame::Obey))
        .add_systems(EguiPrimaryContextPass, screens.in_set(Overlays));
}

fn open_or_close(
    mut requests: MessageReader<Request>,
    mut commands: Commands,
    mut live: Option<ResMut<Live>>,
    mut open: Option<ResMut<Figures>>,
) {
    let mut is_open = open.is_some();
    for request in requests.read() {
        let Some(live) = &mut live else { continue };
        match (request, &mut open) {
            (Request::Interval, _) => {
                let wait_s = (!live.is_over()).then_some(INTERVAL_S);
                commands.insert_resource(Figures::of(live, wait_s));
                is_open = true;
            }
            (Request::ToggleFigures, _) => {
                is_open ^= true;
                live.pace.paused = is_open && !live.is_over();
                if is_open {
                    commands.insert_resource(Figures::of(live, None));
                }
            }
            (Request::TurnPage(pages), Some(figures)) => figures.turn(*pages),
            (Request::Replay, Some(figures)) => figures.interval_left_s = None,
            (Request::TogglePause | Request::Restore | Request::Leave, _) => is_open = false,
            _ => {}
        }
    }
    if !is_open || live.is_none() {
        commands.remove_resource::<Figures>();
    }
}

fn count_down(
    time: Res<Time<Real>>,
    mut commands: Commands,
    mut figures: ResMut<Figures>,
    mut live: ResMut<Live>,
) {
    let Some(left_s) = &mut figures.interval_left_s else { return };
    // A stall is no time in which to read.
    *left_s -= time.delta_secs().min(1.0);
    if *left_s <= 0.0 {
        live.pace.paused = false;
        commands.remove_resource::<Figures>();
    }
}

fn show(
    mut contexts: EguiContexts,
    live: Res<Live>,
    mut figures: ResMut<Figures>,
    mut requests: MessageWriter<Request>,
) -> Result {
    requests.write_batch(screen::show(contexts.ctx_mut()?, &mut figures, live.is_over()));
    Ok(())
}
