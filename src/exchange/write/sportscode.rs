//! Sportscode XML: a timeline of coded events, on the clock of a video that `render` makes.

use std::{
    io::{self, Write},
    path::Path,
};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::logged;
use crate::{
    exchange::{about::source_of, events::Logged},
    files::{FileError, save},
    pitch::{Colour, Side, TeamSheets, Tick},
    record::Recording,
};

/// An instance begins this long before its event, and ends this long after the ball arrives.
const LEAD: Tick = Tick(150);
const LAG: Tick = Tick(100);

/// The part of a recording that a video shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clip {
    pub from: Tick,
    pub to: Tick,
    /// 0.25 is slow motion.
    pub speed: f64,
}

impl Clip {
    /// Seconds into the video.
    fn time(&self, tick: Tick) -> String {
        let tick = tick.clamp(self.from, self.to);
        format!("{:.2}", Tick(tick.0 - self.from.0).seconds() / self.speed)
    }
}

type Xml<'a> = Writer<&'a mut dyn Write>;

/// XML has no way to write most control characters.
fn leaf(xml: &mut Xml, name: &str, text: &str) -> io::Result<()> {
    let text = text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    xml.create_element(name).write_text_content(BytesText::new(&text)).map(drop)
}

fn branch(
    xml: &mut Xml,
    name: &str,
    fill: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(name).write_inner_content(fill).map(drop)
}

/// A row of the timeline, such as "Harbour free kick".
fn code(row: &Logged, sheets: &TeamSheets) -> String {
    let is_ambiguous = sheets[Side::Home].name == sheets[Side::Away].name;
    let team = if is_ambiguous { row.side.to_string() } else { sheets[row.side].name.clone() };
    format!("{team} {}", row.kind.name().replace('_', " "))
}

fn instance(
    xml: &mut Xml,
    id: usize,
    (row, sheets): &(Logged, TeamSheets),
    recording: &Recording,
    clip: Clip,
) -> io::Result<()> {
    let flight = row.end.map_or(0, |(end, _)| end.elapsed.0.saturating_sub(row.clock.elapsed.0));
    leaf(xml, "ID", &id.to_string())?;
    leaf(xml, "start", &clip.time(Tick(row.tick.0.saturating_sub(LEAD.0))))?;
    leaf(xml, "end", &clip.time(row.tick + Tick(flight) + LAG))?;
    leaf(xml, "code", &code(row, sheets))?;
    let shirt = |player| sheets.shirt(player).to_string();
    let third =
        (1.5 * (row.side.turn(row.at).x / recording.layout().field.half_length + 1.0)) as usize;
    let labels = [
        ("Team", Some(sheets[row.side].name.clone())),
        ("Player", row.player.map(shirt)),
        ("Receiver", row.receiver.map(shirt)),
        ("Outcome", row.outcome_name().map(|outcome| outcome.replace('_', " "))),
        ("Third", Some(["defensive", "middle", "attacking"][third.min(2)].to_owned())),
        ("Clock", Some(format!("{:.2}", recording.time_at(row.tick)))),
        ("Moment", Some(clip.time(row.tick))),
        ("Source", Some(source_of(recording))),
    ];
    labels.iter().filter_map(|(group, text)| Some((group, text.as_ref()?))).try_for_each(
        |(group, text)| {
            branch(xml, "label", |xml| {
                leaf(xml, "group", group).and_then(|()| leaf(xml, "text", text))
            })
        },
    )
}

pub(crate) fn export_sportscode(
    recording: &Recording,
    clip: Clip,
    path: &Path,
) -> Result<(), FileError> {
    let mut rows = logged(recording);
    rows.retain(|(row, _)| (clip.from..=clip.to).contains(&row.tick));
    let mut codes: Vec<_> =
        rows.iter().map(|(row, sheets)| (row.side as usize, code(row, sheets))).collect();
    codes.sort();
    codes.dedup();
    let timeline_row = |xml: &mut Xml, (side, code): &(usize, String)| {
        let Colour(red, green, blue) = recording.sheets().0[*side].kit.shirt;
        leaf(xml, "code", code)?;
        // Its colours have sixteen bits.
        let mut parts = ["R", "G", "B"].into_iter().zip([red, green, blue]);
        parts.try_for_each(|(name, part)| leaf(xml, name, &(u16::from(part) * 257).to_string()))
    };
    save(path, |file| {
        let mut xml = Writer::new_with_indent(file, ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        branch(&mut xml, "file", |xml| {
            branch(xml, "ALL_INSTANCES", |xml| {
                rows.iter().zip(1..).try_for_each(|(row, id)| {
                    branch(xml, "instance", |xml| instance(xml, id, row, recording, clip))
                })
            })?;
            branch(xml, "ROWS", |xml| {
                codes.iter().try_for_each(|code| branch(xml, "row", |xml| timeline_row(xml, code)))
            })
        })?;
        writeln!(xml.get_mut())
    })
}
