//! A few seconds of a match that stand alone: they need no recording, and can be seen from anywhere.

use std::{path::Path, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{Decision, Resumption, Ruling};
use crate::{
    analysis::{
        considerations::considerations,
        incidents::{Incident, incidents},
    },
    files::FileError,
    pitch::{Happening, MatchEvent, Snapshot, Tick, TouchKind},
    record::{Cover, Provenance, Recording, assemble_into, is_a_frame},
};

/// What is kept of a match, before the key moment and after the incident.
const LEAD_S: f32 = 5.0;
const AFTERMATH_S: f32 = 3.0;
/// With the answer hidden it ends this long after the incident, before anybody can have reacted.
const GRACE_S: f32 = 1.1;
/// An event this near to the key moment is what the excerpt is about.
const NEAR_S: f32 = 0.5;
/// Several times the longest that is made, in seconds and in characters.
const LONGEST_S: f32 = 120.0;
const LONGEST_TEXT: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Excerpt {
    /// The contact, or the pass.
    pub key: Tick,
    /// The last moment that is shown while the answer is hidden.
    pub shown_to: Tick,
    /// The bytes of a recording, in Base64.
    recording: Arc<str>,
}

fn cover_of(recording: &Recording, at: Tick) -> Cover {
    Cover {
        sheets: recording.sheets_at(at),
        half_length: recording.half_length(),
        layout: recording.layout().clone(),
        choices: Default::default(),
        provenance: match recording.provenance() {
            Provenance::Branch(_) => Provenance::Played,
            other => other.clone(),
        },
    }
}

fn packed(cover: Cover, frames: Vec<Snapshot>, events: &[MatchEvent]) -> Vec<u8> {
    let mut bytes = Vec::new();
    // With no frame it stays empty, and `open` says so.
    _ = assemble_into(&mut bytes, cover, frames, events);
    bytes
}

fn unpacked(bytes: Vec<u8>) -> Result<Recording, FileError> {
    Recording::of_bytes(Path::new("the clip"), bytes)
}

impl Excerpt {
    /// It keeps the frames that a recording would.
    pub(crate) fn of(
        cover: Cover,
        mut frames: Vec<Snapshot>,
        events: &[MatchEvent],
        [key, shown_to]: [Tick; 2],
    ) -> Self {
        let last = frames.last().map(|it| it.tick);
        if !cover.provenance.is_of_tracking() {
            frames.retain(|it| {
                let is_marked = it.tick == key || Some(it.tick) == last;
                is_a_frame(it.tick, is_marked || events.iter().any(|event| event.tick == it.tick))
            });
        }
        Self { key, shown_to, recording: STANDARD.encode(packed(cover, frames, events)).into() }
    }

    /// An incident of a match, from its key moment until it was `over`.
    pub(crate) fn cut(recording: &Recording, [key, over]: [Tick; 2]) -> Result<Self, FileError> {
        let (from, to) =
            (Tick(key.0.saturating_sub(Tick::from_seconds(LEAD_S).0)), over.after(AFTERMATH_S));
        let mut frames = recording.frames_between(from, to)?;
        frames.retain(|it| (from..=to).contains(&it.tick));
        let Some((first, last)) = frames.first().zip(frames.last()) else {
            return Err(FileError::new(recording.path(), "it has no frame there"));
        };
        let ticks = first.tick..=last.tick;
        let events =
            Vec::from_iter(recording.events().filter(|it| ticks.contains(&it.tick)).copied());
        Ok(Self::of(cover_of(recording, from), frames, &events, [key, over.after(GRACE_S)]))
    }

    /// A hash of what it shows.
    pub(crate) fn identity(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.recording.as_bytes())
    }

    pub(crate) fn open(&self) -> Result<Recording, FileError> {
        let refuse = |cause: &str| FileError::new("the clip", cause);
        if self.recording.len() > LONGEST_TEXT {
            return Err(refuse("it is larger than 4 MiB"));
        }
        let recording =
            unpacked(STANDARD.decode(&*self.recording).map_err(|_| refuse("it is damaged"))?)?;
        let ticks = recording.first_tick()..=recording.last_tick();
        match ticks.contains(&self.key) && self.key <= self.shown_to {
            _ if ticks.end().since(*ticks.start()) > LONGEST_S => {
                Err(refuse("it is over two minutes long"))
            }
            true => Ok(recording),
            false => Err(refuse("its key moment is not in it")),
        }
    }

    /// With nothing in it that tells what was given: no official, restart, card or change in the
    /// score, and no event but the passes that lead up to it. What is not there cannot leak.
    pub(crate) fn hidden(&self) -> Result<Recording, FileError> {
        let whole = self.open()?;
        let mut frames = whole.frames_between(whole.first_tick(), self.shown_to)?;
        frames.retain(|it| it.tick <= self.shown_to);
        let before = frames.iter().rfind(|it| it.tick < self.key).or(frames.first()).cloned();
        for (frame, before) in frames.iter_mut().zip(before.iter().cycle()) {
            if frame.tick >= self.key {
                (frame.restart, frame.score, frame.officials) =
                    (None, before.score, before.officials);
                for (figure, was) in frame.players.iter_mut().zip(&before.players) {
                    (figure.playing, figure.is_leaving) = (was.playing, was.is_leaving);
                }
            }
            frame.officials.iter_mut().for_each(|it| it.playing = false);
        }
        let leads_up = |event: &&MatchEvent| {
            event.tick <= self.key
                && matches!(event.what, Happening::Touch { touch, .. } if matches!(touch.kind, TouchKind::Strike(_)))
        };
        let events = Vec::from_iter(whole.events().filter(leads_up).copied());
        unpacked(packed(cover_of(&whole, whole.first_tick()), frames, &events))
    }

    /// As a video assistant has it: all of the pictures and the touches, and no opinion of them.
    pub(crate) fn unjudged(&self) -> Result<Recording, FileError> {
        let whole = self.open()?;
        let frames = whole.frames_between(whole.first_tick(), whole.last_tick())?;
        let is_plain = |event: &&MatchEvent| match event.what {
            Happening::Touch { touch, .. } => {
                touch.kind.gives_possession() && touch.kind != TouchKind::Tackle
            }
            what => matches!(what, Happening::Goal { .. }),
        };
        let events = Vec::from_iter(whole.events().filter(is_plain).copied());
        unpacked(packed(cover_of(&whole, whole.first_tick()), frames, &events))
    }

    /// The ruling at its key moment. What was due goes before what was given.
    fn incident(&self, recording: &Recording) -> Option<Incident> {
        let all = incidents(recording.events(), recording.sheets(), &recording.layout().field);
        let away = |it: &Incident| it.key_tick.0.abs_diff(self.key.0);
        let near = all.into_iter().filter(|it| away(it) <= Tick::from_seconds(NEAR_S).0);
        near.min_by_key(|it| (!it.is_only_due, away(it)))
    }

    /// What the simulation's referee makes of it.
    pub(crate) fn ruling(&self) -> Result<Ruling, FileError> {
        let recording = self.open()?;
        let Some(incident) = self.incident(&recording) else { return Ok(Ruling::default()) };
        let due = recording.events().find_map(|event| match event.what {
            Happening::Due(due) if event.tick == incident.tick => Some(due),
            _ => None,
        });
        let decision = match (incident.kind, incident.offence) {
            _ if due.is_some() => return Ok(due.into()),
            ("foul", _) => Decision::Foul,
            ("handball", _) => Decision::Handball,
            ("offside", _) => Decision::Offside,
            ("offence", Some("simulation")) => Decision::Simulation,
            ("offence", _) => Decision::Other,
            _ => return Ok(Ruling::default()),
        };
        let restart = incident.restart.map_or(Resumption::Advantage, |it| it.0.into());
        Ok(Ruling { decision, restart, card: incident.cards.first().map(|it| it.1).into() })
    }

    /// What happened at its key moment and what bears on the ruling, each as a sentence.
    pub(crate) fn considerations(&self) -> Result<Vec<String>, FileError> {
        let recording = self.open()?;
        let Some(incident) = self.incident(&recording) else { return self.contacts() };
        let margin = incident.margin_in_words().map_or(String::new(), |it| format!(", {it}"));
        let lines = [incident.summary + &margin].into_iter().chain(incident.considerations);
        Ok(lines.map(|line| sentence(&recording.sheets().plainly(&line))).collect())
    }

    /// Who met whom and who played the ball at its key moment, whatever was given for it.
    pub(crate) fn contacts(&self) -> Result<Vec<String>, FileError> {
        let recording = self.open()?;
        let (sheets, mut lines) = (recording.sheets(), Vec::new());
        let is_near =
            |it: &&MatchEvent| it.tick.0.abs_diff(self.key.0) <= Tick::from_seconds(NEAR_S).0;
        for event in recording.events().filter(is_near) {
            match event.what {
                Happening::Touch { touch, .. } if let Some(deed) = played(touch.kind) => {
                    lines.push(format!("{} {deed}", sheets.shirt(touch.by)));
                }
                Happening::Challenge(it) if lines.len() < 3 => {
                    lines.extend(considerations(&it, sheets))
                }
                _ => {}
            }
        }
        Ok(lines.iter().map(|line| sentence(&sheets.plainly(line))).collect())
    }
}

fn played(kind: TouchKind) -> Option<&'static str> {
    match kind {
        TouchKind::Tackle => Some("played the ball"),
        TouchKind::Catch | TouchKind::Parry => Some("got his hands to the ball"),
        TouchKind::Deflection => Some("was hit by the ball"),
        _ => None,
    }
}

/// With a capital and a full stop.
pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
