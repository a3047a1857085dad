//! The time spent on decisions in each frame, against the frame budget.

use std::{ops::RangeInclusive, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Color32, Slider, SliderClamping, Ui},
};

use super::{Live, Panels, live::FRAMES_KEPT};
use crate::{
    app::{
        DEFAULT_BUDGET, Launch,
        widgets::{CASE, MARGIN, TOOLBAR_ROOM, canvas, panel},
    },
    plot::chart::{Axis, Chart, Series},
};

const BUDGETS_MS: RangeInclusive<f64> = 0.05..=5.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    panels: Res<Panels>,
    live: Res<Live>,
    mut launch: ResMut<Launch>,
) -> Result {
    if panels.budget {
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
    let mut chart = Chart::new(Axis::over(0.0..=FRAMES_KEPT as f64).hidden(), Axis::linear(""));
    let spent = (0..).map(f64::from).zip(live.spent.iter().copied().map(milliseconds));
    let limit =
        budget.into_iter().flat_map(|it| [0.0, FRAMES_KEPT as f64].map(|x| (x, milliseconds(it))));
    chart.series = vec![
        Series::new(spent, canvas::colour(CASE), 1.5),
        Series::new(limit, canvas::colour(Color32::LIGHT_RED), 1.0),
    ];
    canvas::chart(ui, &chart, bevy_egui::egui::vec2(245.0, 76.0));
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
