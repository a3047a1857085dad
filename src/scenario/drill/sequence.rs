//! A drill's scripts as one move: where each step starts and ends, and the order of the ball's.

use super::{Drill, Player, Step, Who};
use crate::{
    agent::script::Service,
    pitch::{Arrow, Vec2},
};

/// One step of a script, on the pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub who: Who,
    pub step: Step,
    /// Both are his own place, for a step that goes nowhere.
    pub ends: [Vec2; 2],
    /// The team-mate whom the ball is for.
    pub receiver: Option<Who>,
    /// Its place in the ball's journey, from 1.
    pub order: Option<usize>,
    /// Whether it is played to the end of a run, and not to where the man is.
    pub is_ahead: bool,
}

impl Stroke {
    pub(crate) fn arrow(&self) -> Option<Arrow> {
        let is_drawn = self.ends[0] != self.ends[1] && !self.step.is_against();
        is_drawn.then_some(Arrow { ends: self.ends, is_a_run: matches!(self.step, Step::Run(..)) })
    }

    /// The step as it is carried out.
    pub(super) fn aimed(&self) -> Step {
        let service = match self.step {
            Step::Flick(_) => Service::Flick,
            _ if !self.is_ahead => return self.step,
            Step::Loft(_) => Service::Loft,
            Step::Cross(_) => Service::Cross,
            _ => Service::Ground,
        };
        self.receiver.map_or(self.step, |mate| Step::Serve(service, mate, self.ends[1]))
    }
}

/// A player's script, and how far along it the move has got.
struct Part<'a> {
    player: &'a Player,
    script: &'a [Step],
    done: usize,
}

impl Part<'_> {
    /// Where he is before the step at this place.
    fn place(&self, rank: usize) -> Vec2 {
        let moves =
            self.script[..rank].iter().filter(|it| matches!(it, Step::Run(..) | Step::Dribble(_)));
        moves.filter_map(|step| step.place()).next_back().unwrap_or(self.player.at)
    }

    /// The place in his script of the next step that needs the ball, or else its end.
    fn next_with_the_ball(&self) -> usize {
        (self.done..self.script.len())
            .find(|&it| self.script[it].needs_the_ball())
            .unwrap_or(self.script.len())
    }
}

impl Drill {
    fn stroke(&self, parts: &[Part], (own, rank): (usize, usize), is_exact: bool) -> Stroke {
        let (part, step) = (&parts[own], parts[own].script[rank]);
        let (who, from) = (part.player.who, part.place(rank));
        let side = who.team.side().unwrap_or(self.ball.side);
        let mut stroke =
            Stroke { who, step, ends: [from; 2], receiver: None, order: None, is_ahead: false };
        match (parts.iter().find(|it| Some(it.player.who) == step.who()), step.place()) {
            (Some(other), _) if step.is_against() => stroke.ends[1] = other.player.at,
            (Some(mate), _) => {
                let next = mate.next_with_the_ball();
                let [now, later] = [mate.done, next].map(|rank| mate.place(rank));
                let meets_it = mate.script.get(next).is_some_and(|it| it.is_first_time());
                let is_for_his_run = matches!(step, Step::PassToRun(_) | Step::Flick(_))
                    || meets_it
                    || is_exact && matches!(step, Step::Cross(_) | Step::Loft(_));
                stroke.is_ahead = is_for_his_run && (later != now || meets_it);
                stroke.ends[1] = if stroke.is_ahead { later } else { now };
                stroke.receiver = Some(mate.player.who);
            }
            (None, Some(to)) => {
                let mates = parts
                    .iter()
                    .filter(|it| it.player.who != who && it.player.who.team.plays_for(side));
                let gap = |it: &&Part| it.place(it.next_with_the_ball()).distance(to);
                let nearest = mates.min_by(|a, b| gap(a).total_cmp(&gap(b)));
                (stroke.ends[1], stroke.receiver) =
                    (to, nearest.filter(|_| step.is_a_strike()).map(|it| it.player.who));
            }
            _ if matches!(step, Step::Shoot | Step::Header) => {
                stroke.ends[1] = side.turn(self.equipment().target(side, from).at);
            }
            _ => {}
        }
        stroke
    }

    /// Every step of every player's script, by player. `is_exact` is for a drill as it is drawn.
    pub(crate) fn strokes(&self, variant: Option<&str>, is_exact: bool) -> Vec<Vec<Stroke>> {
        let mut parts = Vec::from_iter(self.players.iter().map(|player| {
            let script =
                variant.and_then(|name| player.variants.get(name)).unwrap_or(&player.script);
            Part { player, script, done: 0 }
        }));
        let of_one = |own: usize| {
            (0..parts[own].script.len())
                .map(|rank| self.stroke(&parts, (own, rank), is_exact))
                .collect()
        };
        let mut all: Vec<Vec<Stroke>> = (0..parts.len()).map(of_one).collect();
        let taker = self.holder().or(self.ball.restart.and(self.nearest_the_ball()));
        let mut holder = taker.map(|it| it.who);
        for order in 1.. {
            let Some(own) = parts.iter().position(|it| Some(it.player.who) == holder) else {
                break;
            };
            let rank = parts[own].next_with_the_ball();
            if rank == parts[own].script.len() {
                break;
            }
            let stroke = self.stroke(&parts, (own, rank), is_exact);
            (all[own][rank], parts[own].done) = (Stroke { order: Some(order), ..stroke }, rank + 1);
            holder = if stroke.step.is_a_strike() { stroke.receiver } else { holder };
        }
        all
    }

    /// The steps that the ball goes through, in their order.
    pub(crate) fn journey(&self) -> Vec<Stroke> {
        let mut steps = self.strokes(None, true).concat();
        steps.retain(|it| it.order.is_some());
        steps.sort_by_key(|it| it.order);
        steps
    }
}
