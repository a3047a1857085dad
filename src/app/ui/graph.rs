//! The time spent on decisions in each frame, against the frame budget.

use std::{ops::RangeInclusive, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Color32, Slider, SliderClamping, Ui},
};
use egui_plot::{GridMark, HLine, Line, Plot, PlotPoints};

use super::{CASE, MARGIN, Panels, TOOLBAR_ROOM, panel};
use crate::app::{
    DEFAULT_BUDGET, Launch,
    live::{FRAMES_KEPT, Live},
};

const BUDGETS_MS: RangeInclusive<f64> = 0.05..=5.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    panels: Res<Panels>,
    live: Res<Live>,
    mut launch: ResMut<Launch>,
) -> Result {
    if panels.graph {
        panel(contexts.ctx_mut()?, "graph", Align2::LEFT_BOTTOM, [MARGIN, TOOLBAR_ROOM], |ui| {
            let latest = live.spent.back().copied().unwrap_or_default();
            ui.label(format!("Decisions in each frame: {:.2} ms", milliseconds(latest)));
            plot(ui, &live, launch.frame_budget);
            ui.horizontal(|ui| choose_budget(ui, &mut launch.frame_budget));
        });
    }
    Ok(())
}

fn plot(ui: &mut Ui, live: &Live, budget: Option<Duration>) {
    let spent: Vec<f64> = live.spent.iter().copied().map(milliseconds).collect();
    Plot::new("spent")
        .width(245.0)
        .height(72.0)
        .default_x_bounds(0.0, FRAMES_KEPT as f64)
        .include_y(0.0)
        .include_y(budget.map_or(0.0, milliseconds) * 1.1)
        .show_axes([false, true])
        .show_grid([false, true])
        .y_axis_min_width(22.0)
        .y_grid_spacer(|grid| marks(grid.bounds.1))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show(ui, |plot| {
            let line = Line::new("spent", PlotPoints::from_ys_f64(&spent));
            plot.line(line.color(CASE).fill(0.0_f32));
            if let Some(budget) = budget {
                plot.hline(HLine::new("budget", milliseconds(budget)).color(Color32::LIGHT_RED));
            }
        });
}

/// Zero and one round figure, since the plot is too low to label more.
fn marks(top_ms: f64) -> Vec<GridMark> {
    let decade = 10_f64.powf(top_ms.log10().floor());
    let round = (top_ms / decade).floor() * decade;
    [0.0, round].map(|value| GridMark { value, step_size: round }).to_vec()
}

fn choose_budget(ui: &mut Ui, budget: &mut Option<Duration>) {
    let (mut on, mut ms) = (budget.is_some(), milliseconds(budget.unwrap_or(DEFAULT_BUDGET)));
    let switched = ui.checkbox(&mut on, "Budget").changed();
    let slider = Slider::new(&mut ms, BUDGETS_MS).logarithmic(true).clamping(SliderClamping::Edits);
    let moved = ui.add_enabled(on, slider.max_decimals(2).suffix(" ms")).changed();
    if switched || moved {
        *budget = Duration::try_from_secs_f64(ms / 1000.0).ok().filter(|_| on);
    }
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}
