//! Providers' files, read into one [`Tracking`].

mod cdf;
mod cdf_events;
mod cdf_sheet;
mod cdf_tracking;
mod epts;
mod epts_channels;
mod epts_meta;
mod epts_periods;
mod event_names;
mod identify;
mod lines;
mod metrica;
mod metrica_events;
mod metrica_json;
mod squad;
mod squad_words;
mod table;
mod tables;
mod tables_events;
mod xml;

use std::path::PathBuf;

use indicatif::ProgressBar;

pub(crate) use identify::with_partners;
pub(crate) use squad::Roll;

use self::{
    cdf_sheet::MatchSheet,
    identify::{Files, Format, Part},
    lines::Lines,
};
use super::{
    Hints,
    conventions::Way,
    tracking::{Tracking, Who},
};
use crate::{
    files::FileError,
    pitch::{Shirt, Side, Vec2},
    platform::storage,
};

/// Each format adds its own methods.
struct Reader<'a> {
    hints: Hints,
    /// Counts bytes.
    progress: &'a ProgressBar,
    tracking: Tracking,
    ids: metrica_json::Ids,
}

pub(super) fn read(
    paths: &[PathBuf],
    hints: Hints,
    progress: &ProgressBar,
) -> Result<Tracking, FileError> {
    let (files, mut others) = Files::gather(paths)?;
    let first = files.leading().ok_or_else(|| FileError::new("", "no file was named"))?;
    let sizes = files.0.iter().filter_map(|file| storage::inspect(&file.path).ok());
    progress.set_length(sizes.map(|file| file.bytes).sum());
    let (format, frames_path) = (first.format.into(), first.path.clone());
    let tracking = Tracking { format, frames_path, origin: hints.origin, ..Tracking::default() };
    let mut reader = Reader { hints, progress, tracking, ids: Default::default() };
    let [frames, events, metadata] =
        [Part::Tracking, Part::Events, Part::Metadata].map(|part| files.first(part));
    match first.format {
        Format::Tables => {
            reader.tracking.ways = [Some(Way::Right); 5];
            let about = files.about(&mut others);
            about.map_or(Ok(()), |path| super::about::read(&path, &mut reader.tracking))?;
            frames.map_or(Ok(()), |path| reader.tables_tracking(path))?;
            events.map_or(Ok(()), |path| reader.tables_events(path))?;
        }
        Format::Metrica => {
            let both = frames.zip(files.all(Part::Tracking).nth(1));
            reader.metrica(both.ok_or_else(|| files.lacks("both teams' files"))?.into(), events)?;
        }
        Format::Epts => {
            let both = metadata.zip(frames);
            let (xml, raw) = both.ok_or_else(|| files.lacks("both its XML and its raw data"))?;
            let starts = reader.epts(xml, raw)?;
            events.map_or(Ok(()), |path| reader.metrica_events(path, starts))?;
        }
        Format::Cdf => {
            let meta = metadata.filter(|_| frames.or(events).is_some());
            let meta = meta.ok_or_else(|| files.lacks("both its meta file and its tracking"))?;
            let mut register = reader.cdf_meta(meta)?;
            let sheet =
                files.first(Part::MatchSheet).map(|path| MatchSheet::read(path, &mut register));
            let sheet = sheet.transpose()?;
            frames.map_or(Ok(()), |path| reader.cdf_tracking(path, &mut register))?;
            events.map_or(Ok(()), |path| reader.cdf_events(path, &mut register))?;
            sheet.map_or(Ok(()), |sheet| sheet.add_to(&mut reader.tracking, &mut register))?;
        }
    }
    let names = others.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy()));
    reader.tracking.name_unused("Other files", names);
    Ok(reader.tracking)
}

impl Reader<'_> {
    /// For a file that stops at the end of a line, and before the end of its match.
    fn cut_short(&mut self, lines: &Lines, sign: &str) -> Result<(), FileError> {
        if !self.hints.is_partial {
            let error = FileError::at_line(&lines.path, lines.number, sign);
            return Err(error.adding("it is cut short, and --partial imports what there is"));
        }
        self.tracking.note(format!("{} is cut short: {sign}.", lines.path.display()));
        Ok(())
    }
}

fn is_official(name: &str) -> bool {
    let name = table::plain(name);
    matches!(name.as_str(), "ref" | "refs")
        || ["referee", "official", "linesm", "assistant"].iter().any(|word| name.contains(word))
}

/// A fraction of the pitch whose y runs down the picture, with its y turned up.
fn from_top_left(at: Vec2) -> Vec2 {
    Vec2::new(at.x, 1.0 - at.y)
}

/// Hands out identities to the people on a team sheet.
#[derive(Default)]
struct Squads {
    enrolled: Vec<Who>,
    renumbered: usize,
}

impl Squads {
    /// Somebody of no side is an official. A number that is missing or taken is made up.
    fn enrol(&mut self, side: Option<Side>, number: Option<f64>) -> Result<Who, String> {
        let wearing =
            |number| side.map_or(Who::Official(number), |side| Who::Player(Shirt { side, number }));
        let own = number.filter(|it| it.fract() == 0.0 && (0.0..=255.0).contains(it));
        let own = own.map(|it| wearing(it as u8)).filter(|who| !self.enrolled.contains(who));
        self.renumbered += usize::from(own.is_none() && side.is_some());
        let spare = || (1..=99).rev().map(wearing).find(|who| !self.enrolled.contains(who));
        let who = own.or_else(spare).ok_or("a squad may have 99 people at most")?;
        self.enrolled.push(who);
        Ok(who)
    }

    fn note(&self, tracking: &mut Tracking) {
        let what = "Players with no shirt number of their own, given one from 99 down";
        tracking.tally(self.renumbered, what);
    }
}
