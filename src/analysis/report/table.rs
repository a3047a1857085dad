//! The statistics beside the real figures.

use Unit::{Count, Metres, Minutes, Ratio, Share};

use super::{
    coverage::NEARLY_ALL,
    figures::Figures,
    sheet::{DASH, duration},
    tally::Tally,
};
use crate::{
    analysis::{
        interval::Interval,
        statistics::{METRICS, Metric},
    },
    pitch::{Colour, Vec2, percent},
    plot::drawing::{BLACK, Drawing, FAINT, GREY, PAPER},
};

/// With less play than this, scaled figures are shown and not judged.
const ENOUGH_PLAY_S: f64 = 600.0;
/// Nor is a share or a mean of fewer shots or passes than this.
const ENOUGH_CASES: f64 = 10.0;
const USUAL: Colour = Colour(178, 219, 190);
/// For a figure outside its range.
pub(crate) const UNUSUAL: Colour = Colour(178, 74, 10);

/// Whose data the real figures come from. It goes wherever they are shown.
pub(crate) const CREDIT: &str = "Real goals, shots, corners, fouls and cards: 5,330 matches of \
    Europe's top five leagues, 2022 to 2025 (football-data.co.uk). Passing, shot places, offsides and \
    other restarts: 457 Wyscout matches of 2017/18 (Pappalardo et al., CC BY 4.0). Distance: \
    SkillCorner's open A-League data. Time in play: Wyscout and SkillCorner. Speeds, from only six \
    minutes: DataBallPy's TRACAB sample (Oonk and Grob). Shape: the MLSA18 pass prediction challenge \
    (Jan Van Haaren). The ranges are Touchline's own.";

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// It grows with the length of the match, as minutes do.
    Count,
    Minutes,
    Share,
    Metres,
    Ratio,
}

/// The name of one of [`METRICS`], and how it is shown.
type Label = (&'static str, &'static str, Unit);

#[rustfmt::skip]
const GROUPS: [(&str, &[Label]); 6] = [
    ("Passing", &[
        ("passes", "Passes in open play", Count),
        ("pass_completion", "Completed", Share),
        ("pass_length_m", "Mean length", Metres),
        ("long_passes", "Longer than 30 m", Share),
        ("forward_passes", "Played forward", Share),
        ("passes_per_possession", "Passes in a possession", Ratio),
    ]),
    ("Shooting", &[
        ("goals", "Goals", Count),
        ("shots", "Shots", Count),
        ("shots_on_target", "On target", Count),
        ("shot_distance_m", "Mean distance", Metres),
        ("shots_in_box", "From inside the box", Share),
    ]),
    ("Restarts", &[
        ("corners", "Corners", Count),
        ("throw_ins", "Throw-ins", Count),
        ("goal_kicks", "Goal kicks", Count),
        ("penalties", "Penalties", Count),
    ]),
    ("Discipline", &[
        ("fouls", "Fouls", Count),
        ("offsides", "Offsides", Count),
        ("yellow_cards", "Yellow cards", Count),
        ("red_cards", "Red cards", Count),
    ]),
    ("Time and running", &[
        ("ball_in_play_min", "Minutes with the ball in play", Minutes),
        ("distance_km", "Kilometres a player in 90 min", Ratio),
        ("walking", "Time walking", Share),
        ("high_speed", "Time at high speed", Share),
    ]),
    ("Shape at their passes", &[
        ("attack_length_m", "Own length", Metres),
        ("attack_width_m", "Own width", Metres),
        ("defence_length_m", "Opponents' length", Metres),
        ("defence_width_m", "Opponents' width", Metres),
        ("nearest_opponent_m", "Nearest opponent", Metres),
        ("players_within_10m", "Players within 10 m", Ratio),
    ]),
];

#[derive(Debug)]
pub(crate) struct Table {
    /// Over the cells that follow the two teams'.
    pub heads: Vec<&'static str>,
    pub groups: Vec<(&'static str, Vec<Row>)>,
    /// The first team's percentage of possession.
    pub possession: Option<u8>,
    /// How the figures were scaled, and how they compare.
    pub note: String,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub label: &'static str,
    /// Each team's, and then one for each of the table's heads.
    pub cells: Vec<String>,
    /// The figure against its range.
    pub gauge: Drawing,
    /// "high" or "low", if it is judged to be out of range.
    pub verdict: Option<&'static str>,
    is_judged: bool,
}

/// With as many decimals as the real figure deserves.
fn digits(value: f64, unit: Unit, real: f64) -> String {
    let (value, decimals) = match unit {
        Share => (value * 100.0, 1),
        Count if real >= 100.0 => (value, 0),
        Count if real < 1.0 => (value, 2),
        Count | Minutes | Metres | Ratio => (value, 1),
    };
    format!("{value:.decimals$}")
}

fn suffix(unit: Unit) -> &'static str {
    match unit {
        Share => "%",
        Metres => " m",
        Count | Minutes | Ratio => "",
    }
}

/// The range takes the middle third. A figure that is far out stops at the end.
fn gauge(metric: &Metric, value: Option<f64>, colour: Colour) -> Drawing {
    let (mut gauge, [low, high]) = (Drawing::new(84.0, 12.0), metric.band);
    let at = |value: f64, y: f32| {
        Vec2::new(29.0 + 26.0 * ((value - low) / (high - low)).clamp(-0.95, 1.95) as f32, y)
    };
    gauge.block([at(f64::MIN, 5.5), at(f64::MAX, 6.5)], FAINT);
    gauge.block([at(low, 2.0), at(high, 10.0)], USUAL);
    gauge.line([at(metric.real, 1.0), at(metric.real, 11.0)], 1.0, GREY);
    value.into_iter().for_each(|value| gauge.disc(at(value, 6.0), 3.6, colour, PAPER));
    gauge
}

/// Whether `value`, which is for a full match, rests on enough to be set against its range.
fn can_be_judged(metric: &Metric, unit: Unit, tally: &Tally, value: f64) -> bool {
    let [low, high] = metric.band;
    tally.seconds >= ENOUGH_PLAY_S
        && match unit {
            // A match with no red card is not short of them.
            Count if metric.real * tally.worth < 1.0 => false,
            // Scaling up a few events scales up their luck too.
            Count if tally.worth < NEARLY_ALL => {
                let rate = Interval::of_a_count(value * tally.worth, tally.worth);
                (low..=high).contains(&value) || rate.high < low || rate.low > high
            }
            Count | Minutes => true,
            Share | Metres | Ratio => tally.comparable.weight() >= ENOUGH_CASES,
        }
}

impl Figures {
    /// What each total is multiplied by to make it a full match's.
    fn scales(&self) -> impl Iterator<Item = f64> + Clone {
        let totals = METRICS.iter().zip(&self.measures).filter(|(it, _)| it.basis.is_a_total());
        totals.filter_map(|(_, tally)| tally.scale())
    }

    fn is_scaled(&self) -> bool {
        self.scales().any(|scale| (scale - 1.0).abs() > 1e-6)
    }

    fn row(&self, &(name, label, unit): &Label) -> Option<Row> {
        let index = METRICS.iter().position(|metric| metric.name == name)?;
        let (metric, tally) = (&METRICS[index], &self.measures[index]);
        let [low, high] = metric.band;
        let cell = |value: Option<f64>| {
            value.map_or(DASH.to_owned(), |value| digits(value, unit, metric.real) + suffix(unit))
        };
        let as_played = |value: Option<f64>| match (value, unit, self.matches) {
            (Some(count), Count, 1) => count.to_string(),
            _ => cell(value),
        };
        let scale = if metric.basis.is_a_total() { tally.scale() } else { Some(1.0) };
        let compared = tally.comparable.value().zip(scale).map(|(value, scale)| value * scale);
        let judged = compared.filter(|&value| can_be_judged(metric, unit, tally, value));
        let verdict = judged
            .and_then(|value| (value < low).then_some("low").or((value > high).then_some("high")));
        let [first, second] = self.teams.each_ref().map(|team| team.measures[index].value());
        let mut cells = [first, second, tally.value()].map(as_played).to_vec();
        cells.extend(self.is_scaled().then(|| cell(compared)));
        cells.push(cell(Some(metric.real)));
        cells.push(format!("{}–{}", digits(low, unit, metric.real), cell(Some(high))));
        let colour = if verdict.is_some() { UNUSUAL } else { BLACK };
        Some(Row {
            label,
            cells,
            gauge: gauge(metric, compared, colour),
            verdict,
            is_judged: judged.is_some(),
        })
    }

    fn note(&self, rows: &[&Row]) -> String {
        let mut note = "The real figures are for both teams in a full top-level match.".to_owned();
        if self.matches > 1 {
            note += &format!(
                " The others are means over {} matches, or over those that can tell them.",
                self.matches
            );
        }
        if rows.iter().any(|row| row.cells[..3].iter().any(|cell| cell == DASH)) {
            note += " A dash is what the data cannot tell.";
        }
        let Some(scale) = self.scales().next() else {
            return note
                + " Nothing here is a timed count from a full-sized match, so none is scaled.";
        };
        if self.is_scaled() {
            let how = match self.scales().all(|other| (other - scale).abs() < 0.005) {
                true => format!("counts are multiplied by {scale:.2}"),
                false => "each count is scaled by the time in which it could be seen".to_owned(),
            };
            note += &format!(
                " Play lasted {}{}, so {how} under “Per 90”; shares and means are not scaled.",
                duration(self.played_s),
                if self.matches > 1 { " in all" } else { "" }
            );
        }
        let judged = rows.iter().filter(|row| row.is_judged).count();
        if judged == 0 {
            return note + " That is too little play to call any figure high or low.";
        }
        let usual = judged - rows.iter().filter(|row| row.verdict.is_some()).count();
        note += &format!(" {usual} of {judged} figures are in range");
        note += if judged < rows.len() { "; the rest need more data to judge." } else { "." };
        if self.measures.iter().all(|tally| tally.worth < 20.0) {
            note += " The ranges are for the mean of many matches; one real match strays from them too.";
        }
        note
    }
}

pub(super) fn table(figures: &Figures) -> Table {
    let rows = |labels: &[Label]| labels.iter().filter_map(|label| figures.row(label)).collect();
    let groups: Vec<(_, Vec<_>)> = GROUPS.map(|(title, labels)| (title, rows(labels))).into();
    let heads =
        [Some("Both"), figures.is_scaled().then_some("Per 90"), Some("Real"), Some("Range")];
    let [ours, theirs] = figures.teams.each_ref().map(|team| team.possession_s);
    Table {
        heads: heads.into_iter().flatten().collect(),
        possession: (ours + theirs > 0.0).then(|| percent((ours / (ours + theirs)) as f32)),
        note: figures.note(&groups.iter().flat_map(|(_, rows)| rows).collect::<Vec<_>>()),
        groups,
    }
}
