//! A drill's part of a match: its start, the release of scripted players, neutrals, and its end.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::{
    Match, SavedMatch,
    routine::{Release, Routine},
    start::Opening,
    state::{Play, Rules},
    systems::by_player,
    umpire::{Seen, Umpire},
};
use crate::{
    agent::{
        Beliefs, Errands, Mind,
        feelings::{Dial, Turn},
    },
    body::Body,
    pitch::{Controls, Happening, PlayerId, Tick},
    scenario::{
        Setup,
        drill::{Drill, LONGEST_S, Plays},
    },
};

/// The wait before a restart that a drill begins with.
const FIRST_WHISTLE_S: f32 = 1.0;
/// Play runs on for this long after the verdict, so that the end can be seen.
const FOLLOW_THROUGH_S: f32 = 1.0;

/// How a repetition ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub is_success: bool,
    pub tick: Tick,
    /// Such as "away wins the ball".
    pub why: String,
}

#[derive(Clone, Debug)]
pub(super) struct Drilling {
    pub umpire: Umpire,
    verdict: Option<Verdict>,
}

impl SavedMatch {
    pub(super) fn at_drill(setup: Arc<Setup>, drill: &Drill, seed: u64) -> Self {
        let opening = Opening::at(&drill.opening(), None, &setup, FIRST_WHISTLE_S);
        let opening = opening.possessed_by(drill.in_possession(), &setup);
        let mut saved = Self::opening(setup.clone(), opening, seed).under_way();
        let umpire = Umpire::new(drill.in_possession());
        saved.play.drilling = Some(Drilling { umpire, verdict: None });
        for (place, _, _, beliefs, _, _, _, feelings, _, routine) in &mut saved.players {
            let Some(player) = drill.in_place(*place) else { continue };
            beliefs.post = drill.post(player);
            if setup.briefings[place.side() as usize].has_feelings {
                feelings.turn(
                    Dial::Mood,
                    Turn::Set(player.mood),
                    saved.play.team(place.side(), &setup),
                );
            }
            let first_time = drill.rules.touches == Some(1);
            let release = match player.plays {
                Plays::ThenFree if player.script.is_empty() => Release::Already,
                Plays::ThenFree => Release::WhenDone(Tick(u32::MAX)),
                Plays::Until(_) | Plays::Scripted => Release::Later,
            };
            let tasks = drill.tasks(player, place.side());
            *routine = Routine { errands: Errands::new(tasks, Tick(0), first_time), release };
        }
        saved
    }
}

/// Why the ball has gone dead, if it has in this tick.
fn stoppage(seen: &Seen) -> Option<String> {
    let mut happenings = seen.events.iter().map(|event| event.what);
    happenings.clone().find(|what| matches!(what, Happening::Awarded { .. }))?;
    let why = happenings.find_map(|what| match what {
        Happening::Goal { side, .. } => Some(format!("{side} scores")),
        Happening::Out { .. } => Some("the ball goes out".to_owned()),
        Happening::Foul(foul) => Some(format!("{} fouls", foul.by.side())),
        Happening::Offside { by, .. } => Some(format!("{} is caught offside", by.side())),
        Happening::Offence { offence, side, .. } => Some(format!("{side}: {offence}")),
        _ => None,
    });
    Some(why.unwrap_or_else(|| "play is stopped".to_owned()))
}

fn verdict(umpire: &Umpire, drill: &Drill, seen: &Seen) -> Option<Verdict> {
    let holding =
        |all: &[_]| all.iter().find(|it| umpire.holds(it, drill, seen)).map(ToString::to_string);
    let limit = Tick::from_seconds(drill.rules.seconds.unwrap_or(LONGEST_S));
    let failure = || {
        holding(&drill.stop)
            .or_else(|| stoppage(seen).filter(|_| !drill.rules.restarts))
            .or_else(|| (seen.now >= limit).then(|| "time is up".to_owned()))
    };
    let success = holding(&drill.success);
    Some(Verdict { is_success: success.is_some(), tick: seen.now, why: success.or_else(failure)? })
}

type Parts<'a> =
    (&'a PlayerId, &'a mut Body, &'a mut Beliefs, &'a mut Mind, &'a mut Routine, &'a mut Controls);

pub(super) fn umpire(rules: Res<Rules>, mut play: ResMut<Play>, mut players: Query<Parts>) {
    let (setup, play) = (&*rules.0, &mut *play);
    let (Some(practice), Some(drilling)) = (&setup.practice, &mut play.drilling) else { return };
    let drill = &practice.drill;
    let figures = by_player(players.iter().map(|(place, body, ..)| (place, body.figure)));
    let ball = [play.ball_was.position, play.ball.state.position, play.ball.state.velocity];
    let seen =
        Seen { now: play.now, figures: &figures.each_ref(), ball, events: &play.referee.events };
    drilling.umpire.watch(&seen, &setup.layout);
    for (&place, _, _, mut mind, mut routine, _) in &mut players {
        if routine.release == Release::Later
            && let Some(Plays::Until(when)) = drill.in_place(place).map(|player| &player.plays)
            && drilling.umpire.holds(when, drill, &seen)
        {
            *routine = Routine::default();
            mind.prompt();
        }
    }
    if drilling.verdict.is_none() {
        drilling.verdict = verdict(&drilling.umpire, drill, &seen);
    }
    play.referee.is_over =
        drilling.verdict.as_ref().is_some_and(|it| play.now >= it.tick.after(FOLLOW_THROUGH_S));
    let side = play.referee.restart().map_or(play.ball.possession.0, |restart| restart.side);
    for twins in &setup.layout.neutrals {
        let (from, to) = (twins[side.opponents() as usize], twins[side as usize]);
        if figures[from.index()].playing {
            change_sides([from, to], (play, setup), &mut players);
        }
    }
}

/// A neutral player leaves his place in one team and takes his place in the other.
fn change_sides(
    [from, to]: [PlayerId; 2],
    (play, setup): (&Play, &Setup),
    players: &mut Query<Parts>,
) {
    let old = players.iter().find(|(place, ..)| **place == from);
    let Some((body, controls)) = old.map(|(_, body, .., controls)| (*body, *controls)) else {
        return;
    };
    for (&place, mut own, mut beliefs, _, _, mut own_controls) in players.iter_mut() {
        beliefs.see_change_of_sides(from, to);
        if place == to {
            (*own, *own_controls) = (body, Controls { run: controls.run, ..Controls::default() });
        } else if place == from {
            own.figure.playing = false;
        }
    }
    let figures = by_player(players.iter().map(|(place, body, ..)| (place, body.figure)));
    let figures = figures.each_ref();
    for (_, _, mut beliefs, mut mind, ..) in players.iter_mut().filter(|it| *it.0 == to) {
        let senses = &setup.briefings[to.side() as usize].mind.senses;
        beliefs.look_round(&play.surroundings(&figures, setup), senses);
        mind.prompt();
    }
}

impl Match {
    /// How a drill's repetition has ended, once it has.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.play().drilling.as_ref()?.verdict.as_ref()
    }
}
