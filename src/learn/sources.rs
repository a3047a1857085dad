//! What there is to learn from in recordings and in real data.

use std::path::Path;

use super::{
    Whose,
    passes::{Pass, Still},
    watch::{Action, Deed, each_action},
};
use crate::{
    agent::Backstory,
    exchange::{self, EventKind, LOFTED_BEYOND_M, Play},
    files::{DataFolder, FileError},
    pitch::{Flight, Layout, PlayerId, Purpose, Strike, Vec2},
    record::Recording,
    scenario::{Choices, Setup},
};

/// A completed pass that names nobody went to the team-mate within this of where it ended.
const RECEIVED_M: f32 = 10.0;

/// The balls that were played in one source.
pub(crate) struct Log {
    pub(super) plays: Vec<Play>,
    layout: Layout,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

/// Its recording, if it was played here and so holds every touch.
fn played(source: &Path) -> Result<Option<Recording>, FileError> {
    let recording = Recording::is_one(source).then(|| Recording::open(source)).transpose()?;
    Ok(recording.filter(|recording| recording.provenance().imported().is_none()))
}

/// Whether a person controlled a player in it.
pub(super) fn has_an_avatar(source: &Path) -> Result<bool, FileError> {
    Ok(played(source)?.is_some_and(|it| it.seatings().any(|(.., avatar)| avatar.is_some())))
}

/// Visits each of these players' actions, with the pitch and the teams that it was made among.
/// Returns what was assumed in reading them.
pub(super) fn actions(
    source: &Path,
    whose: Whose,
    (data, setup): (&DataFolder, &Setup),
    mut visit: impl FnMut(Action, &Layout, &Setup),
) -> Result<Vec<String>, FileError> {
    let Some(recording) = played(source)? else {
        let log = Log::read(source)?;
        let actions = log.plays.iter().filter_map(action);
        for action in actions.filter(|it| whose.admits(it.player, &it.frame)) {
            visit(action, &log.layout, setup);
        }
        return Ok(log.notes);
    };
    let scenario = recording.origin().0.scenario.clone();
    let own = Setup::load(data, &Choices { scenario, ..Choices::default() });
    let teams = own.as_ref().unwrap_or(setup);
    each_action(&recording, whose, |action| visit(action, recording.layout(), teams))?;
    let note = |error| format!("Roles are those of the shipped teams, because of {error}.");
    Ok(own.err().map(note).into_iter().collect())
}

fn receiver(play: &Play) -> Option<PlayerId> {
    let (passer, frame) = play.scene.as_ref()?;
    let nearest = || {
        let end = play.end.filter(|_| play.is_complete == Some(true))?;
        let gap = |mate: &PlayerId| frame.players[mate.index()].position.distance(end);
        let is_there = |mate: &PlayerId| mate != passer && frame.is_playing(*mate);
        let mates = passer.side().players().filter(is_there);
        mates.filter(|mate| gap(mate) < RECEIVED_M).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    play.receiver.or_else(nearest).filter(|mate| mate != passer && play.is_complete != Some(false))
}

/// A ball played in open play. A pass that failed does not show whom it was for.
fn action(play: &Play) -> Option<Action> {
    let (player, mut frame) = play.scene.clone()?;
    let goal = player.side().turn(Vec2::X * 100.0);
    let (purpose, meant_for) = match play.kind {
        EventKind::Pass => (Purpose::Pass, Some(receiver(play)?)),
        EventKind::Shot => (Purpose::Shot, None),
        EventKind::Clearance => (Purpose::Clearance, None),
        _ => return None,
    };
    let aim = meant_for.map_or(goal, |mate| frame.players[mate.index()].position);
    let flight = match aim.distance(frame.ball.position.truncate()) > LOFTED_BEYOND_M {
        true => Flight::Lofted { angle: 0.5 },
        false => Flight::Ground { arrival_speed: 0.0 },
    };
    frame.restart = None;
    let deed = Deed::Strike(Strike { purpose, aim: aim.extend(0.0), flight, meant_for });
    Some(Action { player, frame, story: Backstory::of_a_still(player.side()), deed, call: None })
}

impl Log {
    /// `source` is a recording, a tables folder, or anything else that can be imported.
    pub(crate) fn read(source: &Path) -> Result<Self, FileError> {
        let exchange::Plays { all, field, notes, .. } = exchange::plays(source)?;
        Ok(Self { plays: all, layout: Layout { field, ..Layout::default() }, notes })
    }

    fn passes(&self) -> impl Iterator<Item = (&Play, Option<Still>)> {
        self.plays.iter().filter(|play| play.kind == EventKind::Pass).map(|play| {
            let scene = play.scene.clone();
            (play, scene.map(|(passer, frame)| Still::new(passer, frame, self.layout.clone())))
        })
    }

    /// Each pass in order, by period and time, with nothing of how it ended. There is no still if
    /// the passer is not tracked.
    pub(crate) fn stills(&self) -> impl Iterator<Item = (u8, f64, Option<Still>)> {
        self.passes().map(|(play, still)| (play.period, play.time_s, still))
    }

    /// These players' completed passes.
    pub(crate) fn completed(&self, whose: Whose) -> impl Iterator<Item = Pass> {
        self.passes().filter_map(move |(play, still)| {
            let still = still.filter(|still| whose.admits(still.passer, &still.frame))?;
            Some(Pass { still, receiver: receiver(play)? })
        })
    }
}
