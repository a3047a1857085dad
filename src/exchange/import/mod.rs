//! Makes a match of a provider's tracking: our units and direction, eleven places a side, and the
//! touches and stoppages that the files give or imply.

mod course;
mod ends;
mod figures;
mod fit;
mod gaps;
mod lineup;
mod logged;
mod measures;
mod placeholders;
mod stoppages;
mod touches;

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use self::course::Course;
use super::{
    entry::{Deed, Entry},
    read::read,
    tracking::{PitchSize, Tracking, Unit},
};
use crate::{
    files::FileError,
    pitch::{
        Clock, Colour, Field, Happening, Kit, Layout, MatchEvent, PlayerId, Side, Snapshot,
        TICKS_PER_SECOND, TeamSheet, TeamSheets, Tick,
    },
    record::{Cover, Imported, Provenance, Topic, assemble},
    scenario::Choices,
};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const KITS: [Kit; 2] = [
    Kit {
        shirt: Colour(24, 84, 196),
        shorts: Colour(240, 240, 240),
        socks: Colour(24, 84, 196),
        keeper: Colour(250, 214, 48),
    },
    Kit {
        shirt: Colour(240, 122, 24),
        shorts: Colour(28, 28, 32),
        socks: Colour(240, 122, 24),
        keeper: Colour(196, 96, 210),
    },
];
/// Longer names are cut, to fit a scoreboard.
const LONGEST_NAME: usize = 40;

/// What a user knows and the files may not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub unit: Option<Unit>,
    pub pitch: Option<PitchSize>,
    /// Whether the files are known to hold only a part of their match.
    pub is_partial: bool,
}

/// A match that has been read and checked, and not yet written.
pub(crate) struct Import {
    course: Course,
    events: Vec<MatchEvent>,
    /// The events as they were logged, in the order of their file.
    pub(super) entries: Vec<Entry>,
    pub(super) cover: Cover,
}

impl Import {
    /// `paths` are the files of one match, or folders that hold them. `progress` counts bytes.
    pub(crate) fn read(
        paths: &[PathBuf],
        hints: Hints,
        progress: &ProgressBar,
    ) -> Result<Self, FileError> {
        let mut tracking = read(paths, hints, progress)?;
        measures::put_in_order(&mut tracking)?;
        placeholders::remove(&mut tracking);
        let field = measures::into_metres(&mut tracking, hints)?;
        ends::turn_home_to_the_right(&mut tracking);
        let (mut course, mut events) = lineup::line_up(&mut tracking, field)?;
        let has_ball_height = course.rows.iter().any(|row| row.ball.z != 0.0);
        let logged = fit::fit(&mut tracking, &mut course, hints)?;
        let ball_unseen = gaps::fill(&mut course, &mut tracking, has_ball_height);
        let dead = stoppages::find(&mut course, &logged, &mut tracking);
        let has_inferred_touches = !tracking.entries.iter().any(|entry| entry.deed == Deed::Pass);
        let mut play = logged::events(&course, &logged);
        if has_inferred_touches {
            let inferred = touches::infer(&course, &dead, &play, has_ball_height);
            let passes =
                super::events::log(&inferred).iter().filter(|it| it.kind == "pass").count();
            tracking.note(format!(
                "No passes are logged, so touches are inferred from the ball's turns. Passes \
                 found: {passes}."
            ));
            play.extend(inferred);
            play.sort_by_key(|event| event.tick);
        }
        stoppages::rule(&course, &dead, &mut play, has_inferred_touches);
        events.extend(play);
        let stated = tracking.minutes.map(|minutes| Tick::from_seconds(30.0 * minutes));
        let half_length = stated.unwrap_or_else(|| half_length(&course));
        events.extend(whistles(&course, half_length.min(Tick(45 * MINUTE))));
        events.sort_by_key(|event| event.tick);
        let sheets = sheets(&tracking, &course);
        let mut topics = Topic::among(&events);
        if has_inferred_touches && course.is_continuous() {
            topics.extend(Topic::OF_THE_BALL);
        }
        let Tracking { format, is_simulated, notes, entries, .. } = tracking;
        let provenance = Provenance::Imported(Imported {
            format: format.to_owned(),
            is_simulated,
            has_ball_height,
            has_inferred_touches,
            ball_unseen,
            notes,
            topics,
        });
        let (layout, choices) = (Layout { field, ..Layout::default() }, Choices::default());
        let cover = Cover { sheets, half_length, layout, choices, provenance };
        Ok(Self { course, events, entries, cover })
    }

    /// What was assumed, filled in or left out, each as a sentence.
    pub(crate) fn notes(&self) -> &[String] {
        self.cover.provenance.imported().map_or(&[], |imported| &imported.notes)
    }

    /// What it holds, in one line.
    pub(crate) fn summary(&self) -> String {
        let format = self.cover.provenance.imported().map_or("", |imported| &imported.format);
        let [home, away] = Side::BOTH.map(|side| &self.cover.sheets[side].name);
        let rows = &self.course.rows;
        let [from, to] =
            [0, rows.len() - 1].map(|row| rows[row].clock.shown(self.cover.half_length));
        let (frames, events) = (rows.len(), self.entries.len());
        format!(
            "{format}, {home} v {away}, {from} to {to}: {frames} frames, {events} logged events"
        )
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), FileError> {
        assemble(path, self.cover.clone(), self.frames(), &self.events)
    }

    /// A tracked moment by which this match can be told from another.
    pub(crate) fn scene_after_kick_off(&self) -> Option<Snapshot> {
        let (first, last) = (self.course.rows[0].clock, self.course.rows.len() - 1);
        let is_whole_second = |it: &Snapshot| it.clock.elapsed.0.is_multiple_of(TICKS_PER_SECOND);
        let opening = self.frames().take_while(|frame| {
            frame.clock.period == first.period && frame.clock.elapsed <= first.elapsed.after(20.0)
        });
        opening.filter(is_whole_second).last().filter(|it| it.clock != first || last == 0)
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = Snapshot> {
        figures::animate(&self.course, &self.events)
    }

    pub(super) fn events(&self) -> &[MatchEvent] {
        &self.events
    }

    /// The tick of a logged event. `None` if there is no frame near it.
    pub(super) fn tick_of(&self, entry: &Entry) -> Option<Tick> {
        self.course.tick_near(entry.period, entry.time_s)
    }
}

fn sheets(tracking: &Tracking, course: &Course) -> TeamSheets {
    TeamSheets(Side::BOTH.map(|side| {
        let index = side as usize;
        let name = tracking.names[index].as_deref().map(str::trim).filter(|name| !name.is_empty());
        let name = name.unwrap_or(["Home", "Away"][index]).chars().filter(|it| !it.is_control());
        let shirt = tracking.colours[index].unwrap_or(KITS[index].shirt);
        TeamSheet {
            name: name.take(LONGEST_NAME).collect(),
            kit: Kit { shirt, socks: shirt, ..KITS[index] },
            numbers: std::array::from_fn(|place| {
                course.rows[0].people[PlayerId::new(side, place).index()].number
            }),
        }
    }))
}

/// 45 minutes, unless a period runs too long to be a half with added time.
fn half_length(course: &Course) -> Tick {
    match course.rows.iter().map(|row| row.clock.elapsed.0).max().unwrap_or(0) {
        longest if longest > 75 * MINUTE => Tick((longest / MINUTE + 1) * MINUTE),
        _ => Tick(45 * MINUTE),
    }
}

/// A period is over if another follows it, and the match if a second half has run its time.
fn whistles(course: &Course, half_length: Tick) -> impl Iterator<Item = MatchEvent> {
    let last = course.rows[course.rows.len() - 1].clock;
    let is_full_time = last.period.is_multiple_of(2)
        && last.elapsed + Tick(10) >= Clock::span(last.period, half_length).1;
    let periods = course.rows.chunk_by(|a, b| a.clock.period == b.clock.period);
    periods.filter_map(move |rows| {
        let row = rows.last()?;
        let is_last = row.clock == last;
        (!is_last || is_full_time).then(|| row.event(Happening::PeriodEnd { is_last }))
    })
}

/// A pitch that grown players use has the Laws' areas, whatever its size.
fn field_of(PitchSize(size): PitchSize) -> Field {
    let goal = crate::pitch::Vec2::new(2.0 * Field::FULL.goal_half_width, Field::FULL.goal_height);
    let field = Field::new(size, Some(goal));
    if size.x >= 90.0 { Field { scale: 1.0, ..field } } else { field }
}
