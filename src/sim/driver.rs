//! Who drives each player: his mind, a person in a seat, or a script.

use bevy::ecs::prelude::*;

use super::{
    Seat,
    columns::{columns, each, each_mut},
    cues::{Cued, head_for},
    state::{Play, Rules},
};
use crate::{
    agent::{Beliefs, Mind, Rehearsal, script::ScriptStep},
    body::{Body, BodyConfig},
    pitch::{Act, Controls, Figure, PlayerId, Tick},
    scenario::{Release, Zeal},
};

/// The pace of a player whom the referee has sent somewhere.
const MARSHALLED_MPS: f32 = 4.5;
/// And of one who has been sent off, who hurries if play has gone on without him.
const WALKING_OFF_MPS: f32 = 1.7;

#[derive(Component, Clone, Debug, Default)]
pub(super) enum Driver {
    #[default]
    Mind,
    /// With the controls that hold until they are replaced.
    Seat(Seat, Controls),
    Script(Box<Script>),
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    rehearsal: Rehearsal,
    pub release: Release,
    zeal: Zeal,
    /// There is one from an exact step until the next step that is not.
    cued: Option<Cued>,
}

impl Driver {
    pub(super) fn script(rehearsal: Rehearsal, release: Release, zeal: Zeal) -> Self {
        let cued = (release == Release::OnCue).then(Cued::default);
        Self::Script(Box::new(Script { rehearsal, release, zeal, cued }))
    }

    /// If his touches come off with no error, the tick that the next is timed for.
    pub(super) fn cue(&self) -> Option<Tick> {
        let Self::Script(script) = self else { return None };
        script
            .cued
            .as_ref()
            .map(|cued| cued.due)
            .or((script.zeal == Zeal::Exact).then_some(Tick(0)))
    }

    /// Whether he has steps with the ball still to come off exactly.
    pub(super) fn has_more_to_show(&self) -> bool {
        let Self::Script(script) = self else { return false };
        script.zeal == Zeal::Exact && !script.rehearsal.steps.is_empty()
    }

    /// Whether he knows where everybody is without looking.
    pub(super) fn has_rehearsed(&self) -> bool {
        matches!(self, Self::Script(script) if script.cued.is_none())
    }
}

impl Script {
    /// Takes every exact step that is due, and gives what they leave him doing.
    fn take_cues(&mut self, now: Tick) -> Option<&mut Cued> {
        while let Some(&step) = self.rehearsal.steps.front() {
            let ScriptStep::Exactly(at_s, cue) = step else {
                self.cued = None;
                break;
            };
            if now < Tick::from_seconds(at_s) {
                break;
            }
            self.rehearsal.steps.pop_front();
            self.cued.get_or_insert_default().take(cue);
        }
        let cued = self.cued.as_mut()?;
        let exact = |step: &ScriptStep| match *step {
            ScriptStep::Exactly(at_s, cue) => Some((Tick::from_seconds(at_s), cue)),
            _ => None,
        };
        cued.wind_up(now, self.rehearsal.steps.iter().map_while(exact));
        Some(cued)
    }

    fn is_done(&self, now: Tick) -> bool {
        matches!(self.release, Release::WhenDone(latest) if now >= latest || self.rehearsal.steps.is_empty())
    }
}

/// He stays to see his card, and then leaves by the nearest line.
fn walking_off(figure: &Figure, play: &Play, body: &BodyConfig) -> Controls {
    let (field, referee) = (&body.field, &play.officials.bodies[0].figure);
    let is_on = field.within_lines(figure.position, 0.0) == figure.position;
    if is_on && play.officials.is_sending_off() {
        return Controls { face: referee.position - figure.position, ..Controls::default() };
    }
    let is_stopped = play.referee.restart().is_some_and(|restart| restart.ready.is_none());
    let pace = if is_stopped { WALKING_OFF_MPS } else { MARSHALLED_MPS };
    Controls {
        run: head_for(figure, field.way_off(figure.position), pace, body),
        ..Controls::default()
    }
}

pub(super) fn act(
    rules: Res<Rules>,
    play: Res<Play>,
    mut players: Query<(&Body, &Beliefs, &mut Mind, &mut Driver, &mut Controls)>,
) {
    let (bodies, beliefs, minds, drivers, controls) = columns(&mut players);
    let (bodies, beliefs) = (each(bodies), each(beliefs));
    let (minds, drivers, controls) = (each_mut(minds), each_mut(drivers), each_mut(controls));
    for player in PlayerId::all() {
        let index = player.index();
        let (figure, beliefs) = (&bodies[index].figure, &beliefs[index]);
        let (mind, driver) = (&mut minds[index], &mut drivers[index]);
        let (briefing, body) = (&rules.0.briefings[player.side() as usize], &rules.0.body);
        controls[index] = match (play.referee.stations[index], &mut *driver) {
            _ if figure.is_leaving => walking_off(figure, &play, body),
            (Some(station), _) => {
                let face = play.ball.state.position.truncate() - figure.position;
                let run = head_for(figure, station, MARSHALLED_MPS, body);
                Controls { run, face, ..Controls::default() }
            }
            (_, Driver::Mind) if !beliefs.are_of(play.now) => continue,
            (_, Driver::Mind) => beliefs.fenced(figure, mind.act(beliefs, briefing)),
            (_, Driver::Seat(_, given)) => beliefs.fenced(figure, *given),
            (_, Driver::Script(script)) => {
                if let Some(cued) = &mut script.cued {
                    cued.note(player, play.contacts);
                }
                let (asked, is_free) = match script.take_cues(play.now) {
                    Some(cued) => (cued.controls(play.now, figure, &play.ball, body), cued.is_free),
                    None => {
                        (beliefs.fenced(figure, script.rehearsal.pursue(beliefs, briefing)), false)
                    }
                };
                if script.is_done(play.now) {
                    mind.prompt();
                    *driver = Driver::Mind;
                } else if is_free {
                    *driver = Driver::Mind;
                }
                match asked {
                    _ if matches!(driver, Driver::Script(it) if it.zeal == Zeal::Passive) => {
                        Controls { act: Act::None, ..asked }
                    }
                    _ => asked,
                }
            }
        };
    }
}
