//! Follows each decision on the ball to see what came of it.

use std::{collections::VecDeque, sync::Arc};

use super::{Experience, retain::Trial};
use crate::{
    cbr::Degree,
    pitch::{
        PlayerId, Side, Snapshot, Tick, Vec2,
        geometry::{GOAL, HALF_LENGTH},
    },
    sim::Match,
};

/// A decision is judged by how things stand this much later.
const VERDICT_S: f32 = 5.0;
const PRESSED_M: f32 = 4.0;

/// Roughly the goals that having the ball here leads to, attacking toward +x.
fn threat(ball: Vec2) -> f32 {
    0.012 + 0.0001 * ball.x + 0.45 * (-ball.distance(GOAL) / 8.0).exp()
}

/// What a side's position is worth in goals, those that it has scored included.
fn worth(side: Side, frame: &Snapshot, possession: Side) -> f32 {
    let (owner, ball) =
        frame.restart.map_or((possession, frame.ball.position.truncate()), |restart| {
            (restart.side, restart.spot)
        });
    let lead =
        f32::from(frame.score[side as usize]) - f32::from(frame.score[side.opponents() as usize]);
    lead + threat(owner.turn(ball)) * if owner == side { 1.0 } else { -1.0 }
}

/// The kind of place that a choice is compared within: how far up, how wide, and whether pressed.
fn place(player: PlayerId, frame: &Snapshot) -> u8 {
    let here = frame.players[player.index()].position;
    let mut opponents =
        player.side().opponents().players().map(|other| &frame.players[other.index()]);
    let pressed =
        opponents.any(|figure| figure.playing && figure.position.distance(here) < PRESSED_M);
    let band = ((player.side().turn(here).x / HALF_LENGTH + 1.0) * 5.0).clamp(0.0, 9.0) as u8;
    band * 4 + 2 * u8::from(here.y.abs() > 16.0) + u8::from(pressed)
}

/// Watches one match. It learns from home, and from away too if that plays the same cases.
#[derive(Default)]
pub(crate) struct Reviser {
    /// When each is judged, for which side, and what the position was worth before it.
    open: VecDeque<(Tick, Side, f32, Trial)>,
    experience: Experience,
}

impl Reviser {
    /// Call it after every step.
    pub(crate) fn watch(&mut self, game: &Match) {
        while let Some((_, side, before, trial)) =
            self.open.pop_front_if(|(due, ..)| *due <= game.tick())
        {
            self.experience.note(trial, worth(side, &game.snapshot(), game.possession()) - before);
        }
        let playbook = &game.setup().briefings[0].playbook;
        for player in game.deciders() {
            let side = player.side();
            let own = Arc::ptr_eq(playbook, &game.setup().briefings[side as usize].playbook);
            let Some(choice) = game.mind_of(player).1.choice().filter(|_| own) else { continue };
            let case = &playbook[choice.case];
            if !case.solution.plan[0].skill.family().plays_the_ball() {
                continue;
            }
            // Restarts and headers leave few choices, and nothing fair to compare them with.
            let frame = game.snapshot();
            if frame.holder != Some(player) || frame.restart.is_some() {
                continue;
            }
            let unmatched = choice.degrees.iter().take(case.perceptions.len()).zip(0..);
            let unmatched =
                unmatched.map(|(&degree, bit)| u16::from(degree < Degree::FULL) << bit).sum();
            let trial = Trial { case: choice.case, unmatched, place: place(player, &frame) };
            self.open.push_back((
                game.tick().after(VERDICT_S),
                side,
                worth(side, &frame, game.possession()),
                trial,
            ));
        }
    }

    pub(crate) fn finish(self) -> Experience {
        self.experience
    }
}
