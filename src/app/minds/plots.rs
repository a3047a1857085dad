//! One player's feelings and both teams' strategies, plotted through the match.

use bevy_egui::egui::{Color32, Rangef, Rect, Sense, Ui, vec2};
use egui_plot::{GridMark, HoverPosition, Line, LineStyle, Plot, PlotBounds, PlotTransform, VLine};
use strum::VariantArray;

use super::{FAINT, HIGH, LOW, board::Scene, history::History, squad::trusted};
use crate::{
    app::ui::paint,
    pitch::{Happening, Morale, PlayerId, Side, Spirits, Strategy, TEAM_SIZE, Tick},
};

/// More than a plot has pixels across.
const MOST_POINTS: usize = 400;
const AXIS_WIDTH: f32 = 26.0;
/// The lines of one plot differ in width and pattern as well as in colour.
const PENS: [(Color32, f32, LineStyle); 3] = [
    (HIGH, 2.2, LineStyle::Solid),
    (LOW, 1.2, LineStyle::Solid),
    (Color32::from_gray(200), 1.2, LineStyle::Dashed { length: 4.0 }),
];

/// A line's name, and its level from 0 to 1 in a sample.
type Series<'a> = (&'a str, &'a dyn Fn(&Spirits) -> f32);

fn minutes(tick: Tick) -> f64 {
    tick.seconds() / 60.0
}

fn tick_at(minutes: f64) -> Tick {
    Tick::from_seconds(minutes as f32 * 60.0)
}

/// Okabe and Ito's colours, which readers with any colour blindness can tell apart.
fn colour(strategy: Strategy) -> Color32 {
    match strategy {
        Strategy::Balanced => Color32::from_gray(70),
        Strategy::PressHigh => Color32::from_rgb(240, 228, 66),
        Strategy::SitDeep => Color32::from_rgb(0, 114, 178),
        Strategy::BuildUp => Color32::from_rgb(86, 180, 233),
        Strategy::Counter => Color32::from_rgb(204, 121, 167),
        Strategy::Chase => Color32::from_rgb(213, 94, 0),
    }
}

/// Returns the moment that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    scene: &Scene,
    history: &History,
    player: PlayerId,
    end: Tick,
) -> Option<Tick> {
    let his = |spirits: &Spirits| -> Morale { spirits.players[player.index()] };
    let mean_mood = |spirits: &Spirits, side: Side| {
        side.players().map(|it| spirits.players[it.index()].mood).sum::<f32>() / TEAM_SIZE as f32
    };
    let mut sheet = Sheet { scene, history, end: minutes(end).max(1.0), clicked: None };
    let moods: [Series; 3] = [
        ("His mood", &|it| his(it).mood),
        ("His team's", &|it| mean_mood(it, player.side())),
        ("Opponents'", &|it| mean_mood(it, player.side().opponents())),
    ];
    let trust: [Series; 2] = [
        ("His trust in himself", &|it| his(it).trust[player.place()]),
        ("Team-mates' in him", &|it| trusted(it, player)),
    ];
    let upset: [Series; 2] = [("Anger", &|it| his(it).anger), ("Fear", &|it| his(it).fear)];
    sheet.plot(ui, &moods, 50.0, false);
    sheet.plot(ui, &trust, 50.0, false);
    let transform = sheet.plot(ui, &upset, 0.0, true);
    sheet.strategies(ui, &transform);
    ui.colored_label(FAINT, "By minutes played. A goal is a line in the scorers' colour.");
    sheet.clicked
}

/// Plots that share their time.
struct Sheet<'a> {
    scene: &'a Scene<'a>,
    history: &'a History,
    /// In minutes.
    end: f64,
    clicked: Option<Tick>,
}

impl Sheet<'_> {
    /// The scale takes in the level at which these feelings `rest`, and as much else as it must.
    fn plot(&mut self, ui: &mut Ui, all: &[Series], rest: f64, is_last: bool) -> PlotTransform {
        let Self { scene, history, end, .. } = *self;
        ui.horizontal(|ui| {
            for ((name, _), (colour, ..)) in all.iter().zip(PENS) {
                ui.colored_label(colour, *name);
                ui.add_space(6.0);
            }
        });
        let points = |(_, level): &Series| -> Vec<[f64; 2]> {
            let samples = history.thinned(MOST_POINTS);
            samples.map(|it| [minutes(it.tick), f64::from(level(it)) * 100.0]).collect()
        };
        let lines: Vec<_> = all.iter().map(points).collect();
        let furthest = lines.iter().flatten().map(|[_, y]| (y - rest).abs()).fold(10.0, f64::max);
        let reach = (furthest / 10.0).ceil() * 10.0;
        let (low, high) = ((rest - reach).max(0.0), rest + reach);
        let (marks, spare) = ([low, low.midpoint(high), high], 0.12 * (high - low));
        let plot = Plot::new(all[0].0)
            .height(if is_last { 84.0 } else { 70.0 })
            .show_axes([is_last, true])
            .show_grid([false, true])
            .y_axis_min_width(AXIS_WIDTH)
            .y_grid_spacer(move |_| {
                marks.map(|value| GridMark { value, step_size: 100.0 }).to_vec()
            })
            .y_axis_formatter(|mark, _| format!("{:.0}", mark.value))
            .x_grid_spacer(move |_| time_marks(end))
            .x_axis_formatter(|mark, _| format!("{}", mark.value))
            .label_formatter(|hover| {
                let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else {
                    return None;
                };
                let (time, _) = history.at(tick_at(position.x))?;
                Some(format!("{plot_name}\n{:.0} at {time}", position.y))
            })
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([0.0, low - spare], [end, high + spare]));
            for event in scene.events {
                if let Happening::Goal { side, .. } = event.what {
                    let line = VLine::new("goal", minutes(event.tick)).allow_hover(false);
                    plot.vline(line.color(paint(scene.sheets[side].kit.shirt)).width(1.5));
                }
            }
            for (index, points) in lines.into_iter().enumerate().rev() {
                let (colour, width, style) = PENS[index];
                plot.line(Line::new(all[index].0, points).color(colour).width(width).style(style));
            }
            let now = VLine::new("now", minutes(scene.snapshot.tick)).allow_hover(false);
            plot.vline(now.color(Color32::WHITE).style(LineStyle::Dashed { length: 2.0 }));
        });
        let click = shown.response.interact_pointer_pos().filter(|_| shown.response.clicked());
        let click = click.map(|at| tick_at(shown.transform.value_from_position(at).x));
        self.clicked = click.or(self.clicked);
        shown.transform
    }

    /// A strip for each team, under the plots and to their scale.
    fn strategies(&self, ui: &mut Ui, transform: &PlotTransform) {
        let x = |tick: Tick| transform.position_from_point_x(minutes(tick));
        let samples: Vec<_> = self.history.thinned(usize::MAX).collect();
        for side in Side::BOTH {
            let size = vec2(ui.available_width(), 11.0);
            let (row, response) = ui.allocate_exact_size(size, Sense::hover());
            let (team, painter) = (&self.scene.sheets[side], ui.painter());
            painter.circle_filled(row.left_center() + vec2(12.0, 0.0), 5.0, paint(team.kit.shirt));
            let of = |spirits: &Spirits| spirits.strategies[side as usize];
            let mut from = x(Tick(0));
            for spell in samples.chunk_by(|a, b| of(a) == of(b)) {
                let to = x(spell[spell.len() - 1].tick);
                let patch = Rect::from_x_y_ranges(Rangef::new(from, to), row.y_range());
                painter.rect_filled(patch, 0, colour(of(spell[0])));
                from = to;
            }
            let hovered = response.hover_pos().map(|at| transform.value_from_position(at).x);
            if let Some((time, spirits)) = hovered.and_then(|at| self.history.at(tick_at(at))) {
                let words = format!("{} at {time}: {}", team.name, of(spirits));
                response.on_hover_text_at_pointer(words);
            }
        }
        for strategies in Strategy::VARIANTS.chunks(3) {
            ui.horizontal(|ui| {
                for &strategy in strategies {
                    let (patch, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
                    ui.painter().rect_filled(patch, 1, colour(strategy));
                    ui.colored_label(FAINT, strategy.to_string());
                }
            });
        }
    }
}

/// Up to six round numbers of minutes.
fn time_marks(end: f64) -> Vec<GridMark> {
    let steps = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0];
    let step = steps.into_iter().find(|step| end / step < 7.0).unwrap_or(60.0);
    (1..7).map(|count| GridMark { value: f64::from(count) * step, step_size: end }).collect()
}
