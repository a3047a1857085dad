//! Words and pictures that flow down sheets of A4.

use super::drawing::{Align, Drawing, FAINT, Mark};
use crate::{pitch::Vec2, platform::fonts::width_of};

/// A4, at 96 to the inch.
const SHEET: Vec2 = Vec2::new(794.0, 1123.0);
const MARGIN: f32 = 52.0;
pub(crate) const WIDTH: f32 = SHEET.x - 2.0 * MARGIN;
const BODY: f32 = 13.0;
const LEADING: f32 = 1.38;

#[derive(Default)]
pub(crate) struct Pages {
    sheets: Vec<Drawing>,
    /// How far down the last one is filled.
    filled: f32,
}

/// Lines no wider than `room`, which is in sizes of a letter. Only a word that is wider is broken.
fn wrapped(text: &str, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && width_of(&line) + width_of(word) > room {
                lines.push(std::mem::take(&mut line));
            }
            for letter in word.chars() {
                lines.extend((width_of(&line) > room).then(|| std::mem::take(&mut line)));
                line.push(letter);
            }
            line.push(' ');
        }
        lines.push(line);
    }
    lines
}

impl Pages {
    /// Turns to a new sheet, unless this one has so much room left.
    fn keep_together(&mut self, height: f32) {
        if self.sheets.is_empty() || self.filled + height > SHEET.y - MARGIN {
            self.sheets.push(Drawing::new(SHEET.x, SHEET.y));
            self.filled = MARGIN;
        }
    }

    pub(crate) fn turn(&mut self) {
        self.keep_together(SHEET.y);
    }

    /// The sheet that has room for something, and where its top left corner goes.
    fn take(&mut self, height: f32) -> (&mut Drawing, Vec2) {
        self.keep_together(height);
        let corner = Vec2::new(MARGIN, self.filled);
        self.filled += height;
        (self.sheets.last_mut().expect("there is a sheet by now"), corner)
    }

    /// Cells side by side, each with how far in it starts.
    fn cells(&mut self, cells: &[(f32, &str)], size: f32) {
        let ends = cells.iter().skip(1).map(|(start, _)| start - 8.0).chain([WIDTH]);
        let wrap = |(&(start, text), end): (_, f32)| (start, wrapped(text, (end - start) / size));
        let cells: Vec<(f32, _)> = cells.iter().zip(ends).map(wrap).collect();
        for row in 0..cells.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) {
            let (sheet, corner) = self.take(size * LEADING);
            for (start, line) in cells.iter().filter_map(|(at, lines)| Some((at, lines.get(row)?)))
            {
                let at = corner + Vec2::new(*start, size * LEADING / 2.0);
                sheet.text(at, line.trim_end(), size, Align::Start);
            }
        }
    }

    pub(crate) fn title(&mut self, text: &str) {
        self.filled += 14.0;
        self.cells(&[(0.0, text)], 24.0);
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.filled += 9.0;
        self.keep_together(4.0 * BODY * LEADING);
        self.cells(&[(0.0, text)], 16.0);
        let (sheet, corner) = self.take(4.0);
        sheet.line([corner, corner + Vec2::X * WIDTH], 1.0, FAINT);
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.row(&[(0.0, text)]);
    }

    pub(crate) fn small(&mut self, text: &str) {
        self.cells(&[(0.0, text)], 10.5);
    }

    /// Each cell has how far in it starts.
    pub(crate) fn row(&mut self, cells: &[(f32, &str)]) {
        self.cells(cells, BODY);
    }

    /// Nothing is written of an empty list. Each entry has its mark, such as a bullet or a number.
    pub(crate) fn list(
        &mut self,
        heading: &str,
        entries: impl IntoIterator<Item = (String, String)>,
    ) {
        let entries = Vec::from_iter(entries);
        let Some(widest) = entries.iter().map(|it| width_of(&it.0)).reduce(f32::max) else {
            return;
        };
        self.heading(heading);
        let start = (widest * BODY + 12.0).min(WIDTH / 3.0);
        entries.iter().for_each(|(mark, text)| self.row(&[(0.0, mark), (start, text)]));
    }

    pub(crate) fn picture(&mut self, drawing: Drawing) {
        let (sheet, corner) = self.take(drawing.size.y + 8.0);
        let at = corner + Vec2::new((WIDTH - drawing.size.x) / 2.0, 4.0);
        sheet.marks.push(Mark::Inset { at, drawing });
    }

    /// The sheets, each with its number after these words.
    pub(crate) fn finish(mut self, footer: &str) -> Vec<Drawing> {
        let count = self.sheets.len();
        for (sheet, number) in self.sheets.iter_mut().zip(1..) {
            let words = format!("{footer:.60}, page {number} of {count}");
            sheet.label(SHEET - Vec2::new(MARGIN, 0.6 * MARGIN), words, Align::End);
        }
        self.sheets
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn wrapping_loses_no_letter_and_keeps_to_its_room(text in "[a-zÖ李 \n]{0,300}", room in 4.0_f32..60.0) {
            let lines = wrapped(&text, room);
            prop_assert!(lines.iter().all(|line| width_of(line.trim_end()) <= room + 1.0));
            prop_assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
