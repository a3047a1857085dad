//! Scripted trainees. Each holds keys and presses buttons, and has a person's pilot and assists.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::{
    body::Dice,
    coaching::{choice::Choice, options::DRIBBLE_S},
    pilot::{Aim, Intent, Order, Pilot},
    pitch::{Happening, Snapshot, Tick, Vec2},
    timeline::Branch,
};

/// The seeds that he picks on, which are not those that he is judged on.
const PICKING_SEEDS: std::ops::Range<u64> = 1000..1008;
/// He thinks again about where to run every so many ticks.
const THINKING_TICKS: u32 = 15;

/// Plays a repetition to its end. In each tick `hands` may press, and change what is held down.
pub(super) fn steered(
    mut take: Repetition,
    mut hands: impl FnMut(&Repetition, &mut Pilot, &mut Intent),
) -> Repetition {
    let mut pilot = take.pilot_at(Tick(0));
    // As in the window, his view stays as it began until he turns it.
    let ahead = take.frame(Tick(0)).players[pilot.player.index()].facing;
    let mut intent = Intent { aim: Aim::Along(ahead), face: ahead, ..Intent::default() };
    while !take.game().is_over() {
        hands(&take, &mut pilot, &mut intent);
        let controls = pilot.controls(now(&take), &intent);
        take.step(Some(Steering { intent, controls }));
        take.game().events().iter().for_each(|event| pilot.hear(event));
    }
    take.clone()
}

pub(super) fn now(repetition: &Repetition) -> &Snapshot {
    repetition.frame(repetition.last_tick())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trainee {
    /// Touches nothing.
    Idle,
    /// Runs about at random, and never plays the ball.
    Wandering,
    /// Presses pass twice a second, and neither moves nor aims.
    Blind,
    /// Picks the best option on the ball, runs where the cases would, and defends by rule of thumb.
    Sensible,
}

impl Trainee {
    pub(super) fn plays(self, setup: &Arc<Setup>, seed: u64) -> Repetition {
        let (mut dice, mut busy_until) = (Dice::seed_from_u64(seed), Tick(0));
        steered(Repetition::new(setup.clone(), seed), |repetition, pilot, intent| {
            let tick = repetition.last_tick();
            match self {
                Self::Wandering if tick.0.is_multiple_of(50) => {
                    intent.run = Vec2::from_angle(dice.random_range(0.0..std::f32::consts::TAU));
                }
                Self::Blind if tick.0.is_multiple_of(25) => {
                    pilot.order(Order::Pass, intent.aim, 0.0, tick);
                }
                Self::Sensible if repetition.verdict().is_none() => {
                    play_sensibly(repetition, pilot, intent, &mut busy_until);
                }
                _ => {}
            }
        })
    }
}

fn play_sensibly(
    repetition: &Repetition,
    pilot: &mut Pilot,
    intent: &mut Intent,
    busy_until: &mut Tick,
) {
    let (frame, me, tick) = (now(repetition), repetition.trainee, repetition.last_tick());
    let (here, ball) = (repetition.place(tick), frame.ball.position);
    let has_it = frame.holder == Some(me)
        || pilot.restart_to_take(frame).is_some_and(|restart| restart.ready.is_some());
    if pilot.has_an_order() || has_it && tick < *busy_until {
        return;
    }
    if !has_it && !tick.0.is_multiple_of(THINKING_TICKS) {
        return;
    }
    let touches = repetition.happenings().filter_map(|(_, what)| match what {
        Happening::Touch { touch, .. } => Some(touch).filter(|it| it.kind.gives_possession()),
        _ => None,
    });
    let last = touches.last();
    let is_defending = repetition.is_defending_at(tick);
    let is_for_him = last.is_some_and(|touch| touch.meant_for == Some(me));
    let must_head = is_for_him && ball.z > 1.5 && ball.truncate().distance(here) < 8.0;
    if repetition.is_a_defender() && has_it {
        pilot.order(Order::Loft, Aim::Along(me.side().turn(Vec2::X)), 1.0, tick);
    } else if has_it || must_head {
        let options = repetition.start(tick).options(None, PICKING_SEEDS);
        let choice = options.first().map_or(Choice::Control, |best| best.choice);
        (*intent, *busy_until) = (choice.press(pilot, frame), tick.after(DRIBBLE_S));
    } else {
        let place = match !is_defending {
            true => {
                repetition
                    .stand_in(
                        &Branch::of(&repetition.branch(tick).run(1000)),
                        tick.after(1.4),
                        None,
                    )
                    .place
            }
            false => defending_place(repetition, frame),
        };
        let to_ball = ball.truncate() - here;
        if pilot.is_defending(frame) && to_ball.length() < 2.5 {
            pilot.order(crate::pilot::Order::Win, Aim::At(ball.truncate()), 0.0, frame.tick);
        }
        *intent = Intent {
            run: if place.distance(here) > 1.0 { (place - here).normalize() } else { Vec2::ZERO },
            sprint: place.distance(here) > 4.0,
            chase: is_defending && to_ball.length() < 2.5,
            aim: Aim::Along(to_ball.normalize_or(Vec2::X)),
            face: to_ball,
            ..Intent::default()
        };
    }
}

/// The nearest man goes to the ball. The others keep the line, or get between a man and the goal,
/// or with no goal between him and the ball. It owes nothing to the cases that judge it.
fn defending_place(repetition: &Repetition, frame: &Snapshot) -> Vec2 {
    let (me, field) = (repetition.trainee, repetition.setup.layout.field);
    let here = frame.players[me.index()].position;
    let ball = (frame.ball.position + 0.6 * frame.ball.velocity).truncate();
    let mates = team_mates(frame, me).filter(|mate| !mate.is_keeper());
    let mates: Vec<_> = mates.map(|mate| frame.players[mate.index()].position).collect();
    let is_nearest = mates.iter().all(|mate| mate.distance(ball) > here.distance(ball));
    if is_nearest && here.distance(ball) < 15.0 {
        return ball;
    }
    let men = frame.playing().filter(|&(it, _)| it.side() != me.side() && frame.holder != Some(it));
    let men = men.map(|(_, man)| man.position + 0.6 * man.velocity);
    let man = men.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here))).unwrap_or(ball);
    if !field.has_goals() {
        return man.lerp(ball, 0.3);
    }
    let goal_side = man.move_towards(-me.side().turn(field.goal()), 2.0);
    let line = mates.iter().map(|mate| mate.x).sum::<f32>() / mates.len().max(1) as f32;
    let holds_a_line = repetition.practice.drill.rules.offside && man.distance(here) > 5.0;
    if holds_a_line { Vec2::new(line, here.y.midpoint(man.y)) } else { goal_side }
}
