//! Results as a CSV file that a spreadsheet opens safely.

use std::path::Path;

use crate::files::{FileError, save};

/// A spreadsheet would run `=1+1`, and turn `007` or `1-2` into a number. An apostrophe stops it.
pub(crate) fn as_text(cell: String) -> String {
    if cell.starts_with(char::is_alphabetic) { cell } else { format!("'{cell}") }
}

pub(crate) fn optional(cell: Option<impl ToString>) -> String {
    cell.map_or(String::new(), |cell| cell.to_string())
}

pub(crate) fn write_table<const N: usize>(
    path: &Path,
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<(), FileError> {
    save(path, |file| {
        // Without the byte order mark Excel garbles any name that is not ASCII.
        writeln!(file, "\u{feff}{}", columns.join(","))?;
        // Quotes keep a name in one cell where the spreadsheet also splits at semicolons.
        let quoted = csv::QuoteStyle::NonNumeric;
        let mut table = csv::WriterBuilder::new().quote_style(quoted).from_writer(file);
        rows.into_iter().try_for_each(|row| table.write_record(row))?;
        table.flush()
    })
}
