//! Metrica's CSV: a file for each team, with fractions of the pitch from its top left corner.

use std::path::Path;

use super::{
    Reader, from_top_left, is_official,
    table::{Column, Table, plain},
};
use crate::{
    exchange::{
        conventions::{Timing, Unit},
        tracking::{Frame, Mark, Who, to_microseconds},
    },
    files::FileError,
    pitch::{Shirt, Side, Vec2},
};

/// Metrica's own rate, for a period of one frame.
const FRAME_S: f64 = 0.04;

/// One team's file.
struct Half {
    table: Table,
    /// Each with the column of his x.
    people: Vec<(Who, usize)>,
    ball: usize,
    period: Column,
    frame: Column,
    time: Column,
}

/// The cell over a column, in the row of teams or in the row of numbers.
fn above(table: &Table, rows_up: usize, column: usize) -> &str {
    let row = table.above.len().checked_sub(rows_up).map(|row| &table.above[row]);
    row.and_then(|row| row.get(column)).map_or("", String::as_str)
}

/// The number in a name such as `Player11`.
pub(super) fn number_in(name: &str) -> Option<u8> {
    name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()
}

/// The first name in the row of teams that stands over a player, which a title does not.
fn label(table: &Table) -> &str {
    let is_a_players = |column: &usize| {
        let is_time = ["period", "frame", "time"].contains(&table.names[*column].as_str());
        !is_time && number_in(above(table, 1, *column)).is_some()
    };
    let mut names = (0..table.names.len()).filter(is_a_players).map(|it| above(table, 2, it));
    names.find(|name| !name.is_empty() && !is_official(name)).unwrap_or_default()
}

impl Half {
    fn new(mut table: Table, side: Side) -> Result<Self, FileError> {
        let [period, frame, time, ball] =
            ["Period", "Frame", "Time", "Ball"].map(|it| table.required(it));
        let (period, frame, time, ball) = (period?, frame?, time?, ball?.unwrap_or_default());
        // An x has a name, and the y after it has none.
        let has_y = |column: usize| {
            table.names.get(column + 1).is_none_or(|it| it.is_empty() || it.starts_with("unnamed"))
        };
        if !has_y(ball) {
            return Err(table
                .lines
                .fault("the column after `Ball` is its y, and must have no name"));
        }
        let (mut people, mut width) = (Vec::new(), table.width.max(ball + 2));
        table.take(ball + 1);
        for column in
            (0..table.width).filter(|&it| ![period, frame, time, Some(ball)].contains(&Some(it)))
        {
            let name = &table.names[column];
            let number = number_in(above(&table, 1, column)).or(number_in(name));
            let is_second = name.starts_with("unnamed") || name.is_empty() && number.is_none();
            let who = match number {
                _ if is_second || people.last().is_some_and(|&(_, x)| x + 1 == column) => continue,
                _ if is_official(name) || is_official(above(&table, 2, column)) => {
                    Who::Official((column + side as usize) as u8)
                }
                Some(number) => Who::Player(Shirt { side, number }),
                None if !has_y(column) || column > ball => continue,
                None => {
                    let cause = format!("column {} has no shirt number above it", column + 1);
                    return Err(table.lines.fault(cause));
                }
            };
            if !has_y(column) && !table.names[column + 1].ends_with('y') {
                let cause = format!("the column after `{name}` is his y, and must have no name");
                return Err(table.lines.fault(cause));
            }
            [column, column + 1].into_iter().for_each(|place| table.take(place));
            width = width.max(column + 2);
            people.push((who, column));
        }
        table.width = width;
        Ok(Self { table, people, ball, period, frame, time })
    }

    fn point(&self, column: usize) -> Result<Option<Vec2>, FileError> {
        Ok(self.table.point(Some(column), Some(column + 1))?.map(from_top_left))
    }

    /// The period and the frame's number.
    fn when(&self) -> Result<(u8, Option<u32>), FileError> {
        Ok((self.table.period(self.period)?, self.table.whole(self.frame, u32::MAX)?))
    }

    fn add_to(&self, frame: &mut Frame) -> Result<(), FileError> {
        for &(who, column) in &self.people {
            if let Some(at) = self.point(column)? {
                let added = frame.add(Mark { who, is_keeper: false, at });
                added.map_err(|cause| self.table.lines.fault(cause))?;
            }
        }
        Ok(())
    }
}

impl Reader<'_> {
    fn metrica_halves(&mut self, paths: [&Path; 2]) -> Result<[Half; 2], FileError> {
        let [first, second] = paths.map(|path| Table::open(path, self.progress));
        let mut tables = [first?, second?];
        if let Some(table) =
            tables.iter().find(|it| label(it).contains(char::REPLACEMENT_CHARACTER))
        {
            let cause = "the team's name is not UTF-8 text; save the file as UTF-8";
            return Err(FileError::at_line(&table.lines.path, 1, cause));
        }
        let labels = tables.each_ref().map(|table| plain(label(table)));
        if labels[0] == labels[1] && !labels[0].is_empty() {
            let cause = format!("both files are of the team `{}`", label(&tables[1]));
            return Err(FileError::at_line(paths[1], 1, cause));
        } else if labels[0] == "away" || labels[1] == "home" {
            tables.swap(0, 1);
        } else if labels[0] != "home" && labels[1] != "away" {
            self.tracking.note("Neither file is marked Home, so the first is taken to be.");
        }
        self.tracking.names = tables.each_ref().map(|table| Some(label(table).to_owned()));
        let [home, away] = tables;
        Ok([Half::new(home, Side::Home)?, Half::new(away, Side::Away)?])
    }

    pub(super) fn metrica(
        &mut self,
        paths: [&Path; 2],
        events: Option<&Path>,
    ) -> Result<(), FileError> {
        let [mut home, mut away] = self.metrica_halves(paths)?;
        self.tracking.unit = Some(Unit::Fraction);
        self.tracking.frames_path.clone_from(&home.table.lines.path);
        loop {
            let (more, also) = (home.table.advance()?, away.table.advance()?);
            if more != also {
                let (short, long) = if more { (&away, &home) } else { (&home, &away) };
                let cause =
                    format!("it ends here, and {} goes on", long.table.lines.path.display());
                self.cut_short(&short.table.lines, &cause)?;
            }
            if !(more && also) {
                break;
            }
            let (when, ball, other) =
                (home.when()?, home.point(home.ball)?, away.point(away.ball)?);
            let differs = match ball.zip(other) {
                _ if when != away.when()? => Some("the period or the frame"),
                Some((ball, other)) if ball.distance(other) > 1e-4 => Some("the ball's place"),
                _ => None,
            };
            if let Some(what) = differs {
                let (path, line) = (home.table.lines.path.display(), home.table.lines.number);
                return Err(away.table.lines.fault(format!(
                    "{what} is not that of {path}:{line}, so the files are not of the same match"
                )));
            }
            let time_s = home.table.needed_time(home.time)?;
            let mut frame = Frame::new(home.table.lines.number, when.0, time_s);
            frame.ball = ball.or(other);
            home.add_to(&mut frame)?;
            away.add_to(&mut frame)?;
            self.tracking.push(frame)?;
        }
        [home, away].iter().for_each(|half| half.table.name_unused_columns(&mut self.tracking));
        let starts = self.count_from_each_kick_off();
        events.map_or(Ok(()), |path| self.metrica_events(path, starts))
    }

    /// Metrica's time runs on through the match, and its first frame comes one frame after the
    /// start. Returns when each period started.
    fn count_from_each_kick_off(&mut self) -> [Option<f64>; 5] {
        let (frames, mut starts) = (&mut self.tracking.frames, [None; 5]);
        frames.sort_by(|a, b| a.period.cmp(&b.period).then(a.time_s.total_cmp(&b.time_s)));
        let (mut ended, mut runs_on) = (0.0, false);
        for period in frames.chunk_by_mut(|a, b| a.period == b.period) {
            let first = period[0].time_s;
            let step = period.get(1).map_or(FRAME_S, |second| second.time_s - first);
            // A file that has been through other hands may count each period by itself.
            let is_later = period[0].period > 1
                && first > ended / 2.0
                && self.hints.timing != Some(Timing::Period);
            let start = if is_later { first - step.min(FRAME_S) } else { 0.0 };
            starts[usize::from(period[0].period) - 1] = Some(start);
            (ended, runs_on) = (period[period.len() - 1].time_s, runs_on || is_later);
            period
                .iter_mut()
                .for_each(|frame| frame.time_s = to_microseconds(frame.time_s - start));
        }
        if runs_on {
            self.tracking.note("A later period is taken to begin at its first frame.");
        }
        self.tracking.timing = Some(Timing::Period);
        starts
    }
}
