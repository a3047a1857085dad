//! CSV as programs and spreadsheets save it: any usual separator, and either decimal mark.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    fmt::Display,
    path::Path,
};

use csv_core::{ReadRecordResult, ReaderBuilder};
use indicatif::ProgressBar;

use super::lines::Lines;
use crate::{
    exchange::tracking::Tracking,
    files::FileError,
    pitch::{Side, Vec2},
};

/// How many lines of titles may stand above the header.
pub(super) const MOST_TITLES: usize = 30;
const MOST_CELLS: usize = 2000;
const LONGEST_ROW_BYTES: usize = 1 << 20;
/// Eleven days, since the stills of a whole season may share one period.
pub(super) const LATEST_S: f64 = 1e6;
const UNKNOWN: [&str; 8] = ["", "nan", "na", "n/a", "#n/a", "null", "none", "-"];

/// A word in lower case without spaces or marks, and without a unit that is ours anyway.
pub(super) fn plain(word: &str) -> String {
    let word = if word.trim() == "#" { "number".to_owned() } else { word.trim().to_lowercase() };
    let bare = ["[s]", "(s)", "[m]", "(m)"].iter().find_map(|unit| word.strip_suffix(unit));
    bare.unwrap_or(&word).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Whether it is empty, or a word that programs write in an empty cell.
pub(super) fn is_unknown(text: &str) -> bool {
    UNKNOWN.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A yes or a no, as programs write them.
pub(super) fn as_flag(text: &str) -> Option<bool> {
    let is = |words: [&str; 7]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    match text.replace(',', ".").parse::<f32>() {
        Ok(number) => (number == 0.0 || number == 1.0).then_some(number == 1.0),
        _ if is(["true", "yes", "y", "t", "alive", "live", "in_play"]) => Some(true),
        _ => is(["false", "no", "n", "f", "dead", "out", "out_of_play"]).then_some(false),
    }
}

fn cells_of(line: &str, separator: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(separator).has_headers(false).from_reader(line.as_bytes());
    let row = reader.records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// If the line is a header of match data: its separator, and its names made [`plain`].
pub(super) fn as_header(line: &str) -> Option<(u8, Vec<String>)> {
    const NAMES: [&str; 8] = ["period", "time", "frame", "team", "number", "type", "x", "y"];
    header_with(line, 3, |name| NAMES.contains(&name))
}

/// The same for any table, if at least so many of its names are known ones.
pub(super) fn header_with(
    line: &str,
    least: usize,
    is_known: impl Fn(&str) -> bool,
) -> Option<(u8, Vec<String>)> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|separator| {
        let names: Vec<_> = cells_of(line, separator).iter().map(|name| plain(name)).collect();
        let known = names.iter().filter(|name| is_known(name)).count();
        (known >= least).then_some((separator, names))
    })
}

/// A column's place, or none if the file leaves it out.
pub(super) type Column = Option<usize>;

/// A table, open at one row.
pub(super) struct Table {
    pub lines: Lines,
    pub names: Vec<String>,
    /// How many cells a row must have.
    pub width: usize,
    /// The rows above the header.
    pub above: Vec<Vec<String>>,
    /// The header as it is written, and the columns of it that a reader has taken.
    pub header: Vec<String>,
    taken: RefCell<BTreeSet<usize>>,
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    /// The row's cells end to end, and where each stops.
    row: String,
    ends: Vec<usize>,
    count: usize,
    /// The mark of the first number that had one.
    decimal: Cell<Option<char>>,
}

impl Table {
    pub(super) fn open(path: &Path, progress: &ProgressBar) -> Result<Self, FileError> {
        let missing =
            || FileError::new(path, "no row names the columns, as period,time,team,… would");
        Self::headed(path, progress, as_header)?.ok_or_else(missing)
    }

    /// From the first line that `as_header` takes for the header, if one of the first few is.
    pub(super) fn headed(
        path: &Path,
        progress: &ProgressBar,
        as_header: impl Fn(&str) -> Option<(u8, Vec<String>)>,
    ) -> Result<Option<Self>, FileError> {
        let (mut lines, mut titles) = (Lines::open(path, progress)?, Vec::<String>::new());
        while titles.len() <= MOST_TITLES && lines.advance()? {
            let Some((separator, names)) = as_header(&lines.text) else {
                titles.push(lines.text.clone());
                continue;
            };
            return Ok(Some(Self {
                header: cells_of(&lines.text, separator),
                taken: RefCell::default(),
                lines,
                width: names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1),
                names,
                above: titles.iter().map(|title| cells_of(title, separator)).collect(),
                parser: ReaderBuilder::new().delimiter(separator).build(),
                bytes: vec![0; LONGEST_ROW_BYTES],
                row: String::new(),
                ends: vec![0; MOST_CELLS],
                count: 0,
                decimal: Cell::new(None),
            }));
        }
        Ok(None)
    }

    pub(super) fn optional(&self, name: &str) -> Result<Column, FileError> {
        let wanted = plain(name);
        let mut places = (0..self.names.len()).filter(|&place| self.names[place] == wanted);
        match (places.next(), places.next()) {
            (_, Some(_)) => Err(self.lines.fault(format!("two columns are named `{name}`"))),
            (place, None) => Ok(place.inspect(|&place| self.take(place))),
        }
    }

    /// Counts a column as used.
    pub(super) fn take(&self, place: usize) {
        self.taken.borrow_mut().insert(place);
    }

    /// Names the columns that were not taken.
    pub(super) fn name_unused_columns(&self, tracking: &mut Tracking) {
        let unused = (0..self.width).filter(|place| !self.taken.borrow().contains(place));
        let names = unused.map(|place| match self.header[place].as_str() {
            "" => format!("column {}", place + 1),
            name => name.to_owned(),
        });
        let file = self.lines.path.file_name().unwrap_or_default().display();
        tracking.name_unused(format_args!("Columns of {file}"), names);
    }

    pub(super) fn required(&self, name: &str) -> Result<Column, FileError> {
        let missing = || self.lines.fault(format!("the header has no column `{name}`"));
        self.optional(name)?.map(Some).ok_or_else(missing)
    }

    /// Goes to the next row that has anything in it. False at the end of the file.
    pub(super) fn advance(&mut self) -> Result<bool, FileError> {
        while self.split()? {
            let last = (0..self.count).rfind(|&place| !self.text(Some(place)).is_empty());
            let Some(last) = last else { continue };
            // A spreadsheet may add or drop empty columns at the end.
            let (count, width) = (self.count, self.width);
            if count < width || last >= width.max(self.names.len()) {
                let cause = format!("the row has {count} cells, and the header has {width}");
                return Err(self.lines.fault(cause));
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn split(&mut self) -> Result<bool, FileError> {
        let (mut length, first) = (0, self.lines.number + 1);
        self.count = 0;
        // A quoted cell may run over several lines.
        while self.lines.advance()? {
            for input in [self.lines.text.as_bytes(), b"\n"] {
                let (output, ends) = (&mut self.bytes[length..], &mut self.ends[self.count..]);
                let (result, _, written, ended) = self.parser.read_record(input, output, ends);
                (length, self.count) = (length + written, self.count + ended);
                match result {
                    ReadRecordResult::Record => {
                        str::from_utf8(&self.bytes[..length])
                            .unwrap_or_default()
                            .clone_into(&mut self.row);
                        return Ok(true);
                    }
                    ReadRecordResult::InputEmpty => {}
                    _ => {
                        let cause = "the row is too long, or a quote is never closed";
                        return Err(FileError::at_line(&self.lines.path, first, cause));
                    }
                }
            }
        }
        match length + self.count {
            0 => Ok(false),
            _ => Err(FileError::at_line(&self.lines.path, first, "a quote is never closed")),
        }
    }

    pub(super) fn text(&self, column: Column) -> &str {
        let Some(place) = column.filter(|&place| place < self.count) else { return "" };
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        let cell = self.row.get(start..self.ends[place]).unwrap_or_default();
        if cell.bytes().all(|byte| byte.is_ascii_graphic()) { cell } else { cell.trim() }
    }

    /// None for an empty cell, and for the words that programs write in one.
    pub(super) fn known(&self, column: Column) -> Option<&str> {
        Some(self.text(column)).filter(|text| !is_unknown(text))
    }

    /// An error about a cell, which is not what `wanted` says.
    pub(super) fn fault(&self, column: Column, wanted: impl Display) -> FileError {
        let name = column.and_then(|place| self.names.get(place)).filter(|name| !name.is_empty());
        let name = name.cloned().unwrap_or(format!("column {}", column.unwrap_or(0) + 1));
        let text: String = self.text(column).chars().filter(|c| !c.is_control()).take(40).collect();
        let found = if text.is_empty() { "empty".to_owned() } else { format!("`{text}`") };
        self.lines.fault(format!("{name} is {found}, and must be {wanted}"))
    }

    pub(super) fn number(&self, column: Column) -> Result<Option<f64>, FileError> {
        self.known(column).map(|text| self.parse(column, text)).transpose()
    }

    fn parse(&self, column: Column, text: &str) -> Result<f64, FileError> {
        let mark = text.chars().rfind(|letter| matches!(letter, '.' | ','));
        // With both marks about, 1,234 could be either number.
        if mark.is_some() && self.decimal.replace(mark).is_some_and(|first| Some(first) != mark) {
            let wanted = "written with the same decimal mark as the numbers before it, \
                and no mark between thousands";
            return Err(self.fault(column, wanted));
        }
        let respelt = || {
            let thousands = if mark == Some(',') { '.' } else { ',' };
            let digits = text.replace([thousands, '\u{a0}', '\u{202f}'], "");
            digits.replace(',', ".").replace('−', "-").parse()
        };
        let number = text.parse::<f64>().or_else(|_| respelt()).ok();
        number.filter(|number| number.is_finite()).ok_or_else(|| self.fault(column, "a number"))
    }

    pub(super) fn whole(&self, column: Column, most: u32) -> Result<Option<u32>, FileError> {
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=most.into()).contains(number);
        let wrong = || self.fault(column, format_args!("a whole number from 0 to {most}"));
        let number = self.number(column)?;
        number.map(|it| Some(it).filter(is_whole).map(|it| it as u32).ok_or_else(wrong)).transpose()
    }

    pub(super) fn shirt_number(&self, column: Column) -> Result<Option<u8>, FileError> {
        Ok(self.whole(column, u8::MAX.into())?.map(|number| number as u8))
    }

    pub(super) fn period(&self, column: Column) -> Result<u8, FileError> {
        match self.number(column) {
            Ok(Some(period)) if [1.0, 2.0, 3.0, 4.0, 5.0].contains(&period) => Ok(period as u8),
            _ => Err(self.fault(column, "1 or 2, 3 or 4 in extra time, or 5 in a shoot-out")),
        }
    }

    /// Seconds, or minutes and seconds, or hours as well. It is negative before a kick-off.
    pub(super) fn time(&self, column: Column) -> Result<Option<f64>, FileError> {
        let Some(text) = self.known(column) else { return Ok(None) };
        let add = |sum: f64, part: &str| Ok::<_, FileError>(sum * 60.0 + self.parse(column, part)?);
        let (sign, text) = text.strip_prefix(['-', '−']).map_or((1.0, text), |rest| (-1.0, rest));
        match text.splitn(3, ':').try_fold(0.0, add)? {
            seconds if (0.0..=LATEST_S).contains(&seconds) => Ok(Some(sign * seconds)),
            _ => Err(self.fault(column, "seconds from the start of the period, up to a million")),
        }
    }

    pub(super) fn needed_time(&self, column: Column) -> Result<f64, FileError> {
        self.time(column)?.ok_or_else(|| self.fault(column, "a time in seconds"))
    }

    /// None unless both are known.
    pub(super) fn point(&self, x: Column, y: Column) -> Result<Option<Vec2>, FileError> {
        Ok(self.number(x)?.zip(self.number(y)?).map(|(x, y)| Vec2::new(x as f32, y as f32)))
    }

    pub(super) fn flag(&self, column: Column) -> Result<Option<bool>, FileError> {
        let flag = |text| as_flag(text).ok_or_else(|| self.fault(column, "1 or 0"));
        self.known(column).map(flag).transpose()
    }

    pub(super) fn side(&self, column: Column) -> Option<Side> {
        let is = |word| self.text(column).eq_ignore_ascii_case(word);
        is("home").then_some(Side::Home).or(is("away").then_some(Side::Away))
    }
}
