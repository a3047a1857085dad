//! A squad from a coach's spreadsheet.

use std::{collections::BTreeMap, path::Path};

use indicatif::ProgressBar;

use super::{
    squad_words::{self as words, ABILITIES},
    table::{Column, Table, header_with, plain},
};
use crate::{
    agent::Role,
    body::{Ability, AgeGroup, HEIGHTS_CM},
    files::{FileError, counted, has_extension},
    scenario::squad::{LONGEST_PLAYERS_NAME, Member, NUMBERS, Squad},
};

const NOT_CSV: &str = "in your spreadsheet, choose Save As and then CSV UTF-8";

/// The players of a spreadsheet.
pub(crate) struct Roll {
    pub members: Vec<Member>,
    /// That of the oldest.
    pub age: Option<AgeGroup>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// One row. His number is zero if it has none, and his marks are on the spreadsheet's own scale.
struct Entry {
    member: Member,
    line: usize,
    age: Option<AgeGroup>,
    marks: [Option<f64>; 8],
}

struct Sheet {
    table: Table,
    columns: BTreeMap<&'static str, usize>,
}

impl Sheet {
    fn open(path: &Path) -> Result<Self, FileError> {
        if ["xlsx", "xls", "ods", "numbers"].iter().any(|it| has_extension(path, it)) {
            return Err(FileError::new(path, format!("it is not a CSV file; {NOT_CSV}")));
        }
        // A title such as "Players" is the header only if no line names more columns.
        let headed = |least| {
            let is_known = |name: &str| words::column(name).is_some();
            Table::headed(path, &ProgressBar::hidden(), |line| header_with(line, least, is_known))
        };
        let table = headed(2)?.map_or_else(|| headed(1), |table| Ok(Some(table)))?;
        let cause = "no row names the columns; add one with any of name, number, position and foot";
        let mut table = table.ok_or_else(|| FileError::new(path, cause))?;
        if table.lines.text.contains('\0') {
            return Err(table.lines.fault(format!("this is not UTF-8 text; {NOT_CSV}")));
        }
        // A row that is typed stops at its last cell.
        table.width = 1;
        let mut columns = BTreeMap::new();
        let known =
            table.names.iter().enumerate().filter_map(|(at, it)| Some((words::column(it)?, at)));
        for (name, place) in known {
            if let Some(first) = columns.insert(name, place) {
                let [first, second] = [first, place].map(|it| &table.header[it]);
                let cause = format!("`{first}` and `{second}` are both the {name}; rename one");
                return Err(table.lines.fault(cause));
            }
        }
        Ok(Self { table, columns })
    }

    fn column(&self, name: &str) -> Column {
        self.columns.get(name).copied()
    }

    /// `None` for an empty cell.
    fn cell<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, FileError> {
        let text = self
            .table
            .known(self.column(name))
            .filter(|it| !["?", "tbc", "tbd", "any"].contains(&&*it.to_lowercase()));
        text.map(|text| read(text).ok_or_else(|| self.table.fault(self.column(name), wanted)))
            .transpose()
    }

    fn name(&self) -> Result<String, FileError> {
        let has_a_first_name = self.column("first name").is_some();
        let parts = match self.column("name") {
            Some(_) if has_a_first_name && self.column("last name").is_some() => ["name", ""],
            Some(_) if has_a_first_name => ["first name", "name"],
            _ => [if has_a_first_name { "first name" } else { "name" }, "last name"],
        };
        let words =
            parts.into_iter().flat_map(|it| self.table.text(self.column(it)).split_whitespace());
        let name = Vec::from_iter(words).join(" ");
        if name.contains(|it: char| it == char::REPLACEMENT_CHARACTER || it.is_control()) {
            Err(self.table.lines.fault(format!("the name is not UTF-8 text; {NOT_CSV}")))
        } else if name.chars().count() > LONGEST_PLAYERS_NAME {
            Err(self
                .table
                .lines
                .fault(format!("a name has {LONGEST_PLAYERS_NAME} characters at most")))
        } else {
            Ok(name)
        }
    }

    /// Whether the row is the header again, or a total under the players.
    fn is_no_player(&self) -> bool {
        let cells = (0..self.table.names.len()).map(|place| plain(self.table.text(Some(place))));
        let first = cells.clone().find(|it| !it.is_empty()).unwrap_or_default();
        let first = first.trim_end_matches(|it: char| it.is_ascii_digit());
        cells.eq(self.table.names.iter().cloned())
            || ["total", "totals", "totalplayers", "grandtotal"].contains(&first)
    }

    fn entry(&self) -> Result<Entry, FileError> {
        let whole = |text: &str| {
            let number: f32 =
                text.trim_start_matches(['#', '\'']).replace(',', ".").parse().ok()?;
            (number.fract() == 0.0 && (0.0..=99.0).contains(&number)).then_some(number as u8)
        };
        let number = |text: &str| whole(text).filter(|it| NUMBERS.contains(it));
        let height = |text: &str| {
            Some(words::height_cm(text)?.round() as u8).filter(|it| HEIGHTS_CM.contains(it))
        };
        let positions = "a position such as GK, CB, left back, CM, winger or striker";
        let position = self.cell("position", positions, words::position)?;
        let mut member =
            Member::new(self.cell("number", "a whole number from 1 to 99", number)?.unwrap_or(0));
        (member.name, member.role) = (self.name()?, position.map(|it| it.0));
        member.wing = position.and_then(|it| it.1);
        member.foot = self.cell("foot", "left, right or both", words::foot)?;
        member.height_cm =
            self.cell("height", "from 100 to 210 cm, such as 152, 1.52 or 5'0\"", height)?;
        member.sex = self.cell("sex", "F or M", words::sex)?;
        let group = |text: &str, more: u8| {
            text.parse().ok().or_else(|| AgeGroup::under(whole(text)? + more))
        };
        let age = self.cell("age group", "from U6 to U19, or adult", |it| group(it, 0))?;
        let age = age.or(self.cell("age", "in years, or a group such as U14", |it| group(it, 1))?);
        let mut marks = [None; 8];
        for (mark, name) in marks.iter_mut().zip(ABILITIES) {
            let read =
                |text: &str| text.trim_end_matches(['%', ' ']).replace(',', ".").parse().ok();
            *mark = self.cell(name, "from 0 to 100", |it| {
                read(it).filter(|it| (0.0..=100.0).contains(it))
            })?;
        }
        Ok(Entry { member, line: self.table.lines.number, age, marks })
    }
}

impl Roll {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let (mut sheet, mut entries, mut notes) =
            (Sheet::open(path)?, Vec::<Entry>::new(), Vec::new());
        while sheet.table.advance()? {
            if sheet.is_no_player() {
                continue;
            }
            let entry = sheet.entry()?;
            let number = entry.member.number;
            if let Some(first) = entries.iter().find(|it| it.member.number == number && number != 0)
            {
                let cause = format!("number {number} is already worn on line {}", first.line);
                return Err(sheet.table.lines.fault(cause));
            } else if entries.len() == NUMBERS.len() {
                return Err(sheet.table.lines.fault("a squad has 99 players at most"));
            }
            let is_blank = entry.member == Member::new(0) && entry.marks == [None; 8];
            entries.extend((!is_blank).then_some(entry));
        }
        if entries.is_empty() {
            return Err(FileError::new(path, "there is no player under the header"));
        }
        let headings = sheet.table.header.iter().enumerate();
        let unused = headings
            .filter(|(at, it)| !it.is_empty() && sheet.columns.values().all(|used| used != at));
        let unused = Vec::from_iter(unused.map(|(_, it)| it.as_str())).join(", ");
        notes
            .extend((!unused.is_empty()).then(|| format!("These columns are not used: {unused}.")));
        notes.extend(give_abilities(&mut entries));
        notes.extend(give_numbers(&mut entries));
        let age = entries.iter().filter_map(|it| it.age).max();
        Ok(Self { members: entries.into_iter().map(|it| it.member).collect(), age, notes })
    }

    /// They take the place of the squad's players, but for those with a name that is not among them.
    pub(crate) fn join(self, squad: &mut Squad) {
        let is_listed = |name: &str| {
            self.members.iter().any(|it| it.name.to_lowercase() == name.trim().to_lowercase())
        };
        let mut others = squad.members.clone();
        others.retain(|it| !it.name.trim().is_empty() && !is_listed(&it.name));
        squad.keep(|number| self.members.iter().chain(&others).any(|it| it.number == number));
        (squad.members, squad.age) = (self.members, self.age.or(squad.age));
        let sex = squad.members[0].sex;
        if sex.is_some() && squad.members.iter().all(|it| it.sex == sex) {
            squad.members.iter_mut().for_each(|it| it.sex = None);
            squad.sex = sex;
        }
        for mut other in others {
            let Some(number) = squad.free_number(other.number).or(squad.free_number(1)) else {
                break;
            };
            other.number = number;
            squad.members.push(other);
        }
    }
}

/// Marks are out of the least of the usual scales that holds them all.
fn give_abilities(entries: &mut [Entry]) -> Option<String> {
    let best = entries.iter().flat_map(|it| it.marks).flatten().reduce(f64::max)?;
    let scale = [1.0, 5.0, 10.0, 20.0, 100.0].into_iter().find(|&scale| best <= scale)?;
    for Entry { member, marks, .. } in entries {
        let [pace, stamina, control, passing, shooting, heading, tackling, keeping] =
            marks.map(|mark| mark.map_or(0.5, |mark| (mark / scale) as f32));
        member.ability =
            Ability { pace, stamina, control, passing, shooting, heading, tackling, keeping };
    }
    Some(format!("Abilities are taken to be out of {scale}."))
}

/// Those who have none get the lowest that are free, and 1 is left for a keeper.
fn give_numbers(entries: &mut [Entry]) -> Option<String> {
    let lacking = Vec::from_iter((0..entries.len()).filter(|&it| entries[it].member.number == 0));
    let has_a_keeper = entries.iter().any(|it| it.member.role == Some(Role::Keeper));
    for &place in &lacking {
        let may_wear_one = !has_a_keeper || entries[place].member.role == Some(Role::Keeper);
        let mut numbers = NUMBERS.skip(usize::from(!may_wear_one)).chain([1]);
        let free = numbers.find(|&number| entries.iter().all(|it| it.member.number != number));
        entries[place].member.number = free?;
    }
    let count = counted(lacking.len(), "player");
    (!lacking.is_empty()).then(|| format!("{count} had no number, and got the lowest free ones."))
}
