//! Makes a match of a provider's tracking: our units and direction, eleven places a side, and the
//! touches and stoppages that the files give or imply.

mod clock;
mod course;
mod ends;
mod figures;
mod fit;
mod gaps;
mod lineup;
mod logged;
mod measures;
mod merge;
mod origin;
mod placeholders;
mod stoppages;
mod touches;
mod untracked;
mod whistles;

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use self::{
    course::Course,
    merge::{Account, Extent},
    whistles::Ending,
};
use super::{
    conventions::{Directions, Origin, PitchSize, Timing, Unit},
    entry::Entry,
    read::read,
    tracking::Tracking,
};
use crate::{
    files::FileError,
    pitch::{
        Colour, Field, Happening, Kit, Layout, MatchEvent, PlayerId, ShootOut, Side, Snapshot,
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
    pub origin: Option<Origin>,
    pub directions: Directions,
    pub timing: Option<Timing>,
    /// Whether the files are known to hold only a part of their match.
    pub is_partial: bool,
}

/// A match that has been read and checked, and not yet written.
pub(crate) struct Import {
    course: Course,
    events: Vec<MatchEvent>,
    shoot_out: Option<ShootOut>,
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
        clock::put_in_order(&mut tracking)?;
        let field = measures::into_metres(&mut tracking, hints)?;
        clock::count_from_kick_offs(&mut tracking, hints)?;
        ends::turn_home_to_the_right(&mut tracking, &field, hints)?;
        fit::remove_repeats(&mut tracking);
        let (mut course, mut events) = lineup::line_up(&mut tracking, field)?;
        let has_ball_height = course.rows.iter().any(|row| row.ball.z != 0.0);
        let stated = tracking.minutes.map(|minutes| Tick::from_seconds(30.0 * minutes));
        let half_length = stated.unwrap_or_else(|| half_length(&course));
        let ending = Ending::of(&course, &tracking, half_length.min(Tick(45 * MINUTE)));
        let extent = Extent { has_ball_height, is_whole: ending.is_whole };
        untracked::make_room(&mut course, &mut events, &tracking);
        let fitted = fit::fit(&mut tracking, &mut course, hints)?;
        let ball_unseen = gaps::fill(&mut course, &mut tracking, has_ball_height);
        let Account { events: play, shoot_out, topics, has_inferred_touches } =
            merge::merge(&mut course, &fitted, &mut tracking, (extent, hints))?;
        events.extend(play);
        events.extend(ending.whistles(&course, shoot_out));
        events.sort_by_key(|event| event.tick);
        let sheets = sheets(&tracking, &course);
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
        Ok(Self { course, events, shoot_out, entries, cover })
    }

    /// What was assumed, filled in or left out, each as a sentence.
    pub(crate) fn notes(&self) -> &[String] {
        self.cover.provenance.imported().map_or(&[], |imported| &imported.notes)
    }

    /// What it holds, in one line.
    pub(crate) fn summary(&self) -> String {
        let format = self.cover.provenance.imported().map_or("", |imported| &imported.format);
        let [home, away] = Side::BOTH.map(|side| &self.cover.sheets[side].name);
        let [from, to] = self.course.tracked_span().map(|it| it.shown(self.cover.half_length));
        let (frames, events) = (self.course.tracked().count(), self.entries.len());
        let [ours, theirs] = Side::BOTH.map(|team| {
            let is_theirs =
                |it: &&MatchEvent| matches!(it.what, Happening::Goal { side, .. } if side == team);
            self.events.iter().filter(is_theirs).count()
        });
        let mut words = format!(
            "{format}, {home} v {away}, {from} to {to}: {frames} frames, {events} logged events"
        );
        if self.cover.provenance.tells(Topic::Score) {
            let is_inferred =
                self.cover.provenance.imported().is_some_and(|it| it.has_inferred_touches);
            words += &format!(
                ", {ours}–{theirs}{}",
                if is_inferred { " in what is tracked" } else { "" }
            );
        }
        if let Some(ShootOut { scored: [ours, theirs], .. }) = self.shoot_out {
            words += &format!(", {ours}–{theirs} on penalties");
        }
        words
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
        figures::animate(&self.course, &self.events, self.shoot_out)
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
            names: Default::default(),
            looks: Default::default(),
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

/// A pitch that grown players use has the Laws' areas, whatever its size.
fn field_of(PitchSize(size): PitchSize) -> Field {
    let goal = crate::pitch::Vec2::new(2.0 * Field::FULL.goal_half_width, Field::FULL.goal_height);
    let field = Field::new(size, Some(goal));
    if size.x >= 90.0 { Field { scale: 1.0, ..field } } else { field }
}
