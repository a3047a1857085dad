//! A drill's part of a match: the release of scripted players, neutrals, and its end.

use std::cmp::Ordering;

use bevy::ecs::prelude::*;

use super::{
    Match,
    columns::{columns, each, each_mut, figures_of},
    drill_points::Points,
    drill_rules::{DrillRules, Seen},
    driver::Driver,
    state::{Play, Rules},
};
use crate::{
    agent::{Beliefs, Mind},
    body::Body,
    pitch::{Controls, Happening, PlayerId, Side, Tick, Vec2},
    scenario::{
        Release, Setup, Start,
        drill::{Drill, LONGEST_S, Plays},
    },
};

/// Play runs on for this long after the verdict, so that the end can be seen.
const FOLLOW_THROUGH_S: f32 = 1.0;
/// A drawing ends this long after its last step, which is time for the ball to arrive.
const LAST_BALL_S: f32 = 2.5;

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
    pub rules: DrillRules,
    points: Points,
    /// When the last step of a drawing was done.
    shown_at: Option<Tick>,
    verdict: Option<Verdict>,
}

impl Drilling {
    pub(super) fn new(start: &Start, setup: &Setup) -> Self {
        let rules = DrillRules::new(start.possession, start.moment.ball.position);
        let points = Points::new(setup.practice().map_or(&[], |it| &it.drill.points));
        Self { rules, points, shown_at: None, verdict: None }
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

fn verdict(
    Drilling { rules, points, shown_at, .. }: &Drilling,
    drill: &Drill,
    seen: &Seen,
) -> Option<Verdict> {
    let holding =
        |all: &[_]| all.iter().find(|it| rules.holds(it, drill, seen)).map(ToString::to_string);
    let limit = Tick::from_seconds(drill.rules.seconds.unwrap_or(LONGEST_S));
    let failure = || {
        holding(&drill.stop)
            .or_else(|| stoppage(seen).filter(|_| !drill.rules.restarts))
            .or_else(|| {
                shown_at
                    .filter(|it| seen.now.since(*it) >= LAST_BALL_S)
                    .map(|_| "the drawing ends there".to_owned())
            })
            .or_else(|| (seen.now >= limit).then(|| "time is up".to_owned()))
    };
    let success = holding(&drill.success);
    if success.is_some() || drill.points.is_empty() {
        return Some(Verdict {
            is_success: success.is_some(),
            tick: seen.now,
            why: success.or_else(failure)?,
        });
    }
    let ours = drill.trainee.team.side().unwrap_or(Side::Home);
    let [own, theirs] = [ours, ours.opponents()].map(|side| points.tally[side as usize]);
    let is_reached = drill.rules.play_to.is_some_and(|most| own.max(theirs) >= most.into());
    let why = if is_reached { "the points are reached".to_owned() } else { failure()? };
    let standing = match own.cmp(&theirs) {
        Ordering::Greater => format!("{ours} has more points"),
        Ordering::Equal => "the points are level".to_owned(),
        Ordering::Less => format!("{} has more points", ours.opponents()),
    };
    Some(Verdict {
        is_success: own > theirs,
        tick: seen.now,
        why: format!("{why}, and {standing}"),
    })
}

type Parts<'a> =
    (&'a PlayerId, &'a mut Body, &'a mut Beliefs, &'a mut Mind, &'a mut Driver, &'a mut Controls);

pub(super) fn apply_drill_rules(
    setup: Res<Rules>,
    mut play: ResMut<Play>,
    mut players: Query<Parts>,
) {
    let (setup, play) = (&*setup.0, &mut *play);
    let (Some(practice), Some(drilling)) = (setup.practice(), &mut play.drilling) else { return };
    let drill = &practice.drill;
    let figures = each(&columns(&mut players).1).map(|body| body.figure);
    let ball = [play.ball_was.position, play.ball.state.position, play.ball.state.velocity];
    let seen =
        Seen { now: play.now, figures: &figures.each_ref(), ball, events: &play.referee.events };
    drilling.rules.watch(&seen, &setup.layout);
    let is_on = drilling.verdict.is_none();
    let scored = if is_on {
        drilling.points.watch(&drilling.rules, (drill, &seen))
    } else {
        Default::default()
    };
    let mut has_more_to_show = !practice.is_as_drawn;
    for (&place, mut body, _, mut mind, mut driver, _) in &mut players {
        has_more_to_show |= body.figure.playing && driver.has_more_to_show();
        if setup.layout.mannequins.contains(&place)
            && let Some(it) = drill.in_place(place)
        {
            body.stand_like_a_post((it.at, place.side().turn(Vec2::X)), play.now);
        }
        if !practice.is_as_drawn
            && matches!(&*driver, Driver::Script(script) if script.release == Release::WhenTold)
            && let Some(Plays::Until(when)) = drill.in_place(place).map(|player| &player.plays)
            && drilling.rules.holds(when, drill, &seen)
        {
            *driver = Driver::Mind;
            mind.prompt();
        }
    }
    drilling.shown_at = drilling.shown_at.or((!has_more_to_show).then_some(play.now));
    if is_on {
        drilling.verdict = verdict(drilling, drill, &seen);
    }
    scored.into_iter().for_each(|(side, points)| play.referee.give_points(side, points, ball[1]));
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
    let (_, bodies, beliefs, minds, _, controls) = columns(players);
    let (bodies, beliefs, controls) = (each_mut(bodies), each_mut(beliefs), each_mut(controls));
    bodies[to.index()] = bodies[from.index()];
    bodies[from.index()].figure.playing = false;
    controls[to.index()] = Controls { run: controls[from.index()].run, ..Controls::default() };
    beliefs.iter_mut().for_each(|beliefs| beliefs.see_change_of_sides(from, to));
    let figures = figures_of(bodies);
    let briefing = &setup.briefings[to.side() as usize];
    beliefs[to.index()].look_round(&play.surroundings(&figures, setup), briefing);
    each_mut(minds)[to.index()].prompt();
}

impl Match {
    /// Home's and away's, in a drill.
    pub(crate) fn points(&self) -> [u16; 2] {
        self.play().drilling.as_ref().map_or([0; 2], |it| it.points.tally)
    }

    /// The team that has the ball in a drill, and the passes that it has made in a row.
    pub(crate) fn passes_in_a_row(&self) -> Option<(Side, u8)> {
        self.play().drilling.as_ref().map(|it| (it.rules.possession, it.rules.passes))
    }

    /// How a drill's repetition has ended, once it has.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.play().drilling.as_ref()?.verdict.as_ref()
    }
}
