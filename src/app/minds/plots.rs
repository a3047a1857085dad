//! One player's feelings and both teams' strategies, plotted through the match.

use bevy_egui::egui::{Color32, Rangef, Rect, Sense, Ui, vec2};
use strum::VariantArray;

use super::{HIGH, LOW, Sight, history::History, squad::trusted};
use crate::{
    app::widgets::{FAINT, canvas, paint},
    pitch::{Happening, Morale, PlayerId, Side, Spirits, Strategy, TEAM_SIZE, Tick, percent},
    plot::{
        chart::{Axis, Chart, Scale, Series},
        drawing::PAPER,
    },
};

/// More than a plot has pixels across.
const MOST_POINTS: usize = 400;
/// The lines of one plot differ in width as well as in colour.
const PENS: [(Color32, f32); 3] = [(HIGH, 2.2), (LOW, 1.2), (Color32::from_gray(200), 0.8)];

/// A line's name, and its level from 0 to 1 in a sample.
type Line<'a> = (&'static str, &'a dyn Fn(&Spirits) -> f32);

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
    sight: &Sight,
    history: &History,
    player: PlayerId,
    end: Tick,
) -> Option<Tick> {
    let his = |spirits: &Spirits| -> Morale { spirits.players[player.index()] };
    let mean_mood = |spirits: &Spirits, side: Side| {
        side.players().map(|it| spirits.players[it.index()].mood).sum::<f32>() / TEAM_SIZE as f32
    };
    let mut plots = Plots { sight, history, end: minutes(end).max(1.0), clicked: None };
    let moods: [Line; 3] = [
        ("His mood", &|it| his(it).mood),
        ("His team's", &|it| mean_mood(it, player.side())),
        ("Opponents'", &|it| mean_mood(it, player.side().opponents())),
    ];
    let trust: [Line; 2] = [
        ("His trust in himself", &|it| his(it).trust[player.place()]),
        ("Team-mates' in him", &|it| trusted(it, player)),
    ];
    let upset: [Line; 2] = [("Anger", &|it| his(it).anger), ("Fear", &|it| his(it).fear)];
    plots.plot(ui, &moods, 50.0, false);
    plots.plot(ui, &trust, 50.0, false);
    let scale = plots.plot(ui, &upset, 0.0, true);
    plots.strategies(ui, &scale);
    ui.colored_label(FAINT, "By minutes played. A goal is a line in the scorers' colour.");
    plots.clicked
}

/// Plots that share their time.
struct Plots<'a> {
    sight: &'a Sight<'a>,
    history: &'a History,
    /// In minutes.
    end: f64,
    clicked: Option<Tick>,
}

impl Plots<'_> {
    /// The scale takes in the level at which these feelings `rest`, and as much else as it must.
    fn plot(&mut self, ui: &mut Ui, all: &[Line], rest: f64, is_last: bool) -> Scale {
        let Self { sight, history, end, .. } = *self;
        let series = |(&(name, level), (colour, width)): (&Line, _)| {
            let points = history
                .thinned(MOST_POINTS)
                .map(|it| (minutes(it.tick), f64::from(level(it)) * 100.0));
            Series { name, ..Series::new(points, canvas::colour(colour), width) }
        };
        let lines = Vec::from_iter(all.iter().zip(PENS).map(series));
        let furthest = lines
            .iter()
            .flat_map(|it| &it.points)
            .map(|it| (it.y - rest).abs())
            .fold(10.0, f64::max);
        let reach = (furthest / 10.0).ceil() * 10.0;
        let (low, high) = ((rest - reach).max(0.0), rest + reach);
        let time = Axis::over(0.0..=end);
        let mut chart =
            Chart::new(if is_last { time } else { time.hidden() }, Axis::over(low..=high));
        let goals = sight.events.iter().filter_map(|event| match event.what {
            Happening::Goal { side, .. } => Some((event.tick, sight.sheets[side].kit.shirt)),
            _ => None,
        });
        for (tick, colour) in goals.chain([(sight.snapshot.tick, PAPER)]) {
            chart.series.push(Series::new([low, high].map(|y| (minutes(tick), y)), colour, 1.2));
        }
        chart.series.extend(lines);
        let (response, scale) = canvas::chart(
            ui,
            &chart,
            vec2(ui.available_width(), if is_last { 104.0 } else { 88.0 }),
        );
        let pointed =
            response.hover_pos().map(|at| tick_at(scale.value_across(at.x - response.rect.left())));
        self.clicked = pointed.filter(|_| response.clicked()).or(self.clicked);
        if let Some((time, spirits)) = pointed.and_then(|tick| history.at(tick)) {
            let levels =
                all.iter().map(|(name, level)| format!("\n{name}: {}", percent(level(spirits))));
            response.on_hover_text_at_pointer(format!("At {time}{}", String::from_iter(levels)));
        }
        scale
    }

    /// A strip for each team, under the plots and to their scale.
    fn strategies(&self, ui: &mut Ui, scale: &Scale) {
        let left = ui.cursor().left();
        let x = |tick: Tick| left + scale.at(minutes(tick), 0.0).x;
        let samples: Vec<_> = self.history.thinned(usize::MAX).collect();
        for side in Side::BOTH {
            let size = vec2(ui.available_width(), 11.0);
            let (row, response) = ui.allocate_exact_size(size, Sense::hover());
            let (team, painter) = (&self.sight.sheets[side], ui.painter());
            painter.circle_filled(row.left_center() + vec2(12.0, 0.0), 5.0, paint(team.kit.shirt));
            let of = |spirits: &Spirits| spirits.strategies[side as usize];
            let mut from = x(Tick(0));
            for spell in samples.chunk_by(|a, b| of(a) == of(b)) {
                let to = x(spell[spell.len() - 1].tick);
                let patch = Rect::from_x_y_ranges(Rangef::new(from, to), row.y_range());
                painter.rect_filled(patch, 0, colour(of(spell[0])));
                from = to;
            }
            let hovered = response.hover_pos().map(|at| scale.value_across(at.x - left));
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
