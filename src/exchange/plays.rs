//! Each ball that was played in a match, with the scene in which it was chosen.

use std::path::Path;

use indicatif::ProgressBar;

use super::{
    Hints, Import,
    entry::{Entry, EventKind, Outcome},
    events::log,
};
use crate::{
    files::FileError,
    pitch::{
        BallState, Clock, Field, MatchEvent, PlayerId, Shirt, Snapshot, TeamSheets, Tick, Vec2,
    },
    record::Recording,
};

/// A frame this little before a kick shows the ball not yet on its way.
const JUST_BEFORE: Tick = Tick(5);
/// Logs drift, so a ball that is further than this from the passer is put at his feet.
const AT_HIS_FEET_M: f32 = 1.5;
/// A log does not say how high a ball went, so one that is longer than this is taken to be lofted.
pub(crate) const LOFTED_BEYOND_M: f32 = 35.0;

pub(crate) struct Plays {
    /// In the order of the events' file, or of the match.
    pub all: Vec<Play>,
    pub sheets: TeamSheets,
    pub field: Field,
    /// What was assumed in reading them.
    pub notes: Vec<String>,
}

/// A pass, a shot, a clearance or a restart.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub period: u8,
    /// From the start of the period, as it was logged.
    pub time_s: f64,
    pub kind: EventKind,
    /// Who played it, with the ball at his feet and nothing to show where it went. `None` if he
    /// is in no frame near that time.
    pub scene: Option<(PlayerId, Snapshot)>,
    pub end: Option<Vec2>,
    pub is_complete: Option<bool>,
    pub receiver: Option<PlayerId>,
}

/// Somebody, by what a source knows of him.
#[derive(Clone, Copy)]
enum Named {
    Place(PlayerId),
    Shirt(Shirt),
}

/// A play that waits for its frame.
struct Pending {
    play: Play,
    tick: Option<Tick>,
    people: [Option<Named>; 2],
}

impl Named {
    fn place_in(self, frame: &Snapshot) -> Option<PlayerId> {
        PlayerId::all().zip(&frame.players).find_map(|(player, figure)| {
            let is_him = match self {
                Self::Place(place) => place == player,
                Self::Shirt(shirt) => shirt == Shirt { side: player.side(), number: figure.number },
            };
            (is_him && figure.playing).then_some(player)
        })
    }
}

fn of_events(events: &[MatchEvent]) -> Vec<Pending> {
    let pending =
        log(events).into_iter().filter(|row| row.kind.plays_the_ball()).map(|row| Pending {
            play: Play {
                period: row.clock.period,
                time_s: row.clock.elapsed.seconds(),
                kind: row.kind,
                scene: None,
                end: row.end.map(|(_, at)| at),
                is_complete: row.outcome.map(|outcome| outcome == Outcome::Complete),
                receiver: None,
            },
            tick: Some(row.tick),
            people: [row.player, row.receiver].map(|player| player.map(Named::Place)),
        });
    pending.collect()
}

fn of_entry(entry: &Entry, import: &Import) -> Option<Pending> {
    let kind = entry.deed;
    if entry.period == Clock::SHOOT_OUT || !kind.plays_the_ball() {
        return None;
    }
    let Entry { period, time_s, end, .. } = *entry;
    let is_complete = entry.outcome.map(|outcome| outcome == Outcome::Complete);
    let wearing = |number: Option<u8>| entry.shirt(number).map(Named::Shirt);
    Some(Pending {
        play: Play { period, time_s, kind, scene: None, end, is_complete, receiver: None },
        tick: import.tick_of(entry),
        people: [entry.number, entry.receiver].map(wearing),
    })
}

/// The frame as it was just before `passer` played the ball.
pub(crate) fn at_his_feet(mut frame: Snapshot, passer: PlayerId) -> Snapshot {
    let figure = frame.players[passer.index()];
    let mut position = frame.ball.position;
    if position.truncate().distance(figure.position) > AT_HIS_FEET_M {
        // Not by his facing, which depends on what the log says became of earlier passes.
        let ahead = figure.velocity.normalize_or(passer.side().turn(Vec2::X));
        position = (figure.position + ahead * 0.4).extend(0.0);
    }
    frame.ball =
        BallState { position, velocity: figure.velocity.extend(0.0), ..BallState::default() };
    frame.holder = Some(passer);
    frame
}

fn staged(
    mut pending: Vec<Pending>,
    frames: impl Iterator<Item = Result<Snapshot, FileError>>,
) -> Result<Vec<Play>, FileError> {
    let mut due: Vec<_> = pending.iter_mut().filter_map(|it| Some((it.tick?, it))).collect();
    due.sort_by_key(|(tick, _)| *tick);
    let (mut due, mut before) = (due.into_iter().peekable(), None::<Snapshot>);
    for frame in frames {
        let frame = frame?;
        while let Some((tick, it)) = due.next_if(|(tick, _)| *tick <= frame.tick) {
            let is_close = |it: &&Snapshot| {
                it.tick + JUST_BEFORE >= tick && it.clock.period == frame.clock.period
            };
            let scene = before.as_ref().filter(is_close).unwrap_or(&frame);
            let [passer, receiver] = it.people.map(|named| named?.place_in(scene));
            it.play.scene = passer.map(|passer| (passer, at_his_feet(scene.clone(), passer)));
            it.play.receiver = receiver;
        }
        before = Some(frame);
    }
    Ok(pending.into_iter().map(|it| it.play).collect())
}

/// `source` is a recording, or whatever can be imported.
pub(crate) fn plays(source: &Path) -> Result<Plays, FileError> {
    if Recording::is_one(source) {
        let recording = Recording::open(source)?;
        let frames = recording.frames().flat_map(|block| match block {
            Ok(frames) => frames.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        });
        let all = staged(of_events(&Vec::from_iter(recording.events().copied())), frames)?;
        let (sheets, field) = (recording.sheets().clone(), recording.layout().field);
        return Ok(Plays { all, sheets, field, notes: Vec::new() });
    }
    let import = Import::read(&[source.to_owned()], Hints::default(), &ProgressBar::hidden())?;
    let pending = match import.entries.iter().any(|entry| entry.deed == EventKind::Pass) {
        true => import.entries.iter().filter_map(|entry| of_entry(entry, &import)).collect(),
        false => of_events(import.events()),
    };
    let (all, notes) = (staged(pending, import.frames().map(Ok))?, import.notes().to_vec());
    Ok(Plays { all, sheets: import.cover.sheets, field: import.cover.layout.field, notes })
}

/// Visits every frame of the same in which the ball was seen. Returns what was assumed in reading them.
pub(crate) fn each_frame(
    source: &Path,
    mut visit: impl FnMut(&Snapshot, &Field),
) -> Result<Vec<String>, FileError> {
    if Recording::is_one(source) {
        let recording = Recording::open(source)?;
        for frames in recording.frames() {
            let seen = frames?.into_iter().filter(|it| recording.provenance().sees_ball(it.tick));
            seen.for_each(|frame| visit(&frame, &recording.layout().field));
        }
        return Ok(Vec::new());
    }
    let import = Import::read(&[source.to_owned()], Hints::default(), &ProgressBar::hidden())?;
    let seen = import.frames().filter(|frame| import.cover.provenance.sees_ball(frame.tick));
    seen.for_each(|frame| visit(&frame, &import.cover.layout.field));
    Ok(import.notes().to_vec())
}
