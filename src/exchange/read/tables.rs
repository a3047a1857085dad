//! Reads the tracking of the tables format.

use std::{collections::HashMap, path::Path};

use super::{
    Reader, is_official,
    table::{Column, Table},
};
use crate::{
    exchange::tracking::{Frame, Mark, Who},
    files::FileError,
    pitch::Shirt,
};

/// The columns that say who a row of tracking is about.
struct Subject {
    team: Column,
    number: Column,
    keeper: Column,
}

/// The rows of the last two frames, to tell whether the file stops in the middle of one.
#[derive(Default)]
struct Tail {
    frame: usize,
    rows: [Vec<Option<Who>>; 2],
}

impl Tail {
    fn add(&mut self, frame: usize, row: Option<Who>) {
        if frame != std::mem::replace(&mut self.frame, frame) {
            self.rows.swap(0, 1);
            self.rows[1].clear();
        }
        self.rows[1].push(row);
    }

    fn is_cut(&self) -> bool {
        let [before, last] = &self.rows;
        last.len() < before.len() && before.starts_with(last)
    }
}

impl Reader<'_> {
    /// The rows may come in any order.
    pub(super) fn tables_tracking(&mut self, path: &Path) -> Result<(), FileError> {
        let mut table = Table::open(path, self.progress)?;
        let [period, time, team, number, x, y] =
            ["period", "time", "team", "number", "x", "y"].map(|name| table.required(name));
        let [keeper, z, in_play] = ["keeper", "z", "in_play"].map(|name| table.optional(name));
        let (period, time, x, y, z, in_play) = (period?, time?, x?, y?, z?, in_play?);
        let subject = Subject { team: team?, number: number?, keeper: keeper? };
        let tracking = &mut self.tracking;
        path.clone_into(&mut tracking.frames_path);
        let (mut frames, mut current) = (HashMap::new(), None);
        let (mut tail, mut unnumbered) = (Tail::default(), 0);
        let (mut halved, mut has_other_heights) = (0, false);
        while table.advance()? {
            let when = (table.period(period)?, table.needed_time(time)?);
            let key = (when.0, (when.1 * 1e4).round() as i64);
            let index = match current {
                Some((last, index)) if last == key => index,
                _ => *frames.entry(key).or_insert(tracking.frames.len()),
            };
            if index == tracking.frames.len() {
                tracking.push(Frame::new(table.lines.number, when.0, when.1))?;
            }
            current = Some((key, index));
            let (frame, at) = (&mut tracking.frames[index], table.point(x, y)?);
            halved += usize::from(at.is_none() && table.known(x).or(table.known(y)).is_some());
            frame.in_play = frame.in_play.or(table.flag(in_play)?);
            if table.text(subject.team).eq_ignore_ascii_case("ball") {
                if frame.ball.zip(at).is_some_and(|(first, second)| first != second) {
                    return Err(table.lines.fault("the ball has two places in this frame"));
                }
                frame.ball = at.or(frame.ball);
                frame.height = table.number(z)?.map(|z| z as f32).or(frame.height);
                tail.add(index, None);
            } else if let Some(who) = person(&table, &subject, frame)? {
                let is_keeper = table.flag(subject.keeper)? == Some(true);
                let added = at.map_or(Ok(()), |at| frame.add(Mark { who, is_keeper, at }));
                added.map_err(|cause| table.lines.fault(cause))?;
                has_other_heights |= table.known(z).is_some();
                tail.add(index, Some(who));
            } else {
                unnumbered += usize::from(at.is_some());
            }
        }
        tracking.tally(unnumbered, "Rows left out because they have no shirt number");
        tracking.tally(halved, "Rows with only one of x and y, taken as missing");
        let titles = table.above.iter().filter(|row| row.iter().any(|cell| !cell.is_empty()));
        tracking.tally(titles.count(), "Rows above the header, taken as titles");
        if has_other_heights {
            tracking.note("Only the ball's z is used, and not the players'.");
        }
        table.name_unused_columns(tracking);
        match tail.is_cut() {
            true => self.cut_short(&table.lines, "the last frame lacks the end of its rows"),
            false => Ok(()),
        }
    }
}

/// None for a player with no number.
fn person(table: &Table, subject: &Subject, frame: &Frame) -> Result<Option<Who>, FileError> {
    match table.side(subject.team) {
        Some(side) => {
            let number = table.shirt_number(subject.number)?;
            Ok(number.map(|number| Who::Player(Shirt { side, number })))
        }
        None if is_official(table.text(subject.team)) => {
            let before = frame.marks.iter().filter(|mark| matches!(mark.who, Who::Official(_)));
            Ok(Some(Who::Official(before.count() as u8)))
        }
        None => Err(table.fault(subject.team, "home, away, ball or referee")),
    }
}
