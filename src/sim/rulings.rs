//! The referee's part of a tick: he rules, and the match does as he says.

use bevy::ecs::prelude::*;

use super::{
    columns::{columns, each_mut, figures_of},
    officials::Officials,
    start::body_of,
    state::{Digest, Play, Rules},
};
use crate::{
    agent::{Beliefs, Mind, Role},
    body::{Ball, Body, Contact, scatter},
    laws::{Observed, Order, Sight, judge, misjudge},
    pitch::{Clock, Field, Figure, PLAYERS, PlayerId, Shirt, Side, TICKS_PER_SECOND, Tick, Vec2},
    scenario::Setup,
};

pub(super) fn referee(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut digest: ResMut<Digest>,
    mut players: Query<(&mut Body, &mut Beliefs, &mut Mind)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    let (bodies, beliefs, minds) = columns(&mut players);
    let bodies = each_mut(bodies);
    let figures = figures_of(bodies);
    let takers = setup.briefings.each_ref().map(|it| it.tactics.taker);
    let sight = Sight { now: play.now, ball: play.ball.state, figures: &figures, takers };
    let overrule = setup.incident().map(|stage| stage.overrule).unwrap_or_default();
    let touch =
        if let Some(Contact::Touch(touch)) = play.contacts.ball { Some(touch) } else { None };
    let aim = play.ball.aim.filter(|_| touch.is_some());
    let Play { ball_was: before, loose_s, contacts, .. } = *play;
    let observed = Observed { before, loose_s, contacts, aim, air: &setup.body.ball };
    let mut facts = judge(&play.referee, &sight, &observed, &overrule);
    if let (Some(drilling), Some(practice)) = (&mut play.drilling, setup.practice()) {
        let path = [play.ball_was.position, play.ball.state.position];
        // An extra touch follows the touch itself, and a mini goal comes before the ball is out.
        let place = usize::from(touch.is_some()) * facts.len();
        let fact = drilling.rules.fact(touch, path, (&practice.drill, &setup.layout));
        fact.into_iter().for_each(|fact| facts.insert(place, fact));
    }
    let stoppages = play.referee.stoppages;
    if play.referee.crew.can_err() {
        let officials = (play.officials.bodies.each_ref().map(|it| &it.figure), &mut play.dice);
        let seen = misjudge(&mut play.referee, (&sight, &observed), &facts, officials);
        play.referee.rule_as_seen([&facts, &seen], &sight);
    } else {
        play.referee.rule(&facts, &sight);
    }
    if play.referee.stoppages != stoppages {
        play.referee.vary_wait(scatter(&mut play.dice, 1.0));
    }
    play.referee.is_over |=
        setup.incident().is_some_and(|stage| play.now >= Tick::from_seconds(stage.seconds.0));
    play.officials.signal(play.now, &play.referee);
    play.officials.follow(play.now, (&play.ball, play.referee.restart()), &figures, &setup.body);
    ask_for_substitutes(play, &figures, setup);
    digest.add(
        figures.iter().map(|figure| figure.position).chain([play.ball.state.position.truncate()]),
    );
    for event in &mut play.referee.events {
        play.sheets.note(event);
        if play.is_turned {
            event.at = (-event.at).with_z(event.at.z);
        }
    }

    for Body { figure, .. } in bodies.iter_mut().filter(|body| body.figure.is_leaving) {
        figure.is_leaving =
            setup.body.field.way_off(figure.position).distance(figure.position) > 0.3;
    }
    let mut moved_everyone = false;
    for index in 0..play.referee.orders.len() {
        let order = play.referee.orders[index];
        moved_everyone |= matches!(order, Order::LineUp | Order::ChangeEnds);
        obey(order, play, bodies, setup);
    }
    if moved_everyone {
        let figures = figures_of(bodies);
        for ((player, beliefs), mind) in PlayerId::all().zip(beliefs).zip(minds) {
            let briefing = &setup.briefings[player.side() as usize];
            let (outlook, orders, whims) = (beliefs.outlook, beliefs.orders, beliefs.whims);
            *beliefs = Beliefs::lined_up(player, &play.surroundings(&figures, setup), briefing);
            (beliefs.outlook, beliefs.orders, beliefs.whims) = (outlook, orders, whims);
            mind.stand_down();
        }
    }
}

fn lined_up(player: PlayerId, setup: &Setup) -> Body {
    body_of(&setup.lined_up(player), player.side(), setup)
}

/// Where a substitute comes on: his own spot beside the halfway line, or the next that is free.
pub(super) fn entrance<'a>(
    player: PlayerId,
    others: impl Iterator<Item = &'a Body> + Clone,
    field: &Field,
) -> Vec2 {
    const APART_M: f32 = 0.9;
    let step = Vec2::NEG_X * player.side().forward() * APART_M;
    let mut spot = Vec2::NEG_Y * (field.half_width + 2.0) + step * (1 + player.place()) as f32;
    let drawn = others.map(|it| &it.figure).filter(|it| it.is_drawn());
    while drawn.clone().any(|it| it.position.distance(spot) < 0.8 * APART_M) {
        spot += step;
    }
    spot
}

fn obey(order: Order, play: &mut Play, bodies: &mut [Body; PLAYERS], setup: &Setup) {
    if let Order::Remove(leaver) | Order::Admit(leaver, _) | Order::GoInGoal(leaver) = order
        && play.ball.holder == Some(leaver)
    {
        play.ball.release(bodies);
    }
    match order {
        Order::Whistle => play.ball.release(bodies),
        Order::PlaceBall(restart) => play.ball = Ball::placed(restart.spot, restart.side, play.now),
        Order::DropBall(restart) => {
            play.ball = Ball::placed(restart.spot, restart.side, play.now);
            play.ball.state.position.z = 1.0;
        }
        Order::Remove(player) => {
            let figure = &mut bodies[player.index()].figure;
            (figure.is_leaving, figure.playing) = (figure.is_drawn(), false);
        }
        Order::Admit(player, number) => {
            let body = match play.referee.is_interval() {
                true => lined_up(player, setup),
                false => {
                    let others = bodies.iter().chain(&play.officials.bodies);
                    Body::standing(entrance(player, others, &setup.body.field), Vec2::Y)
                }
            };
            let physique = setup.physique(Shirt { side: player.side(), number });
            bodies[player.index()] = body.wearing(number).built(physique);
            let bench = &setup.benches[player.side() as usize];
            if let Some(substitute) = bench.iter().find(|substitute| substitute.number == number) {
                play.abilities[player.index()] = substitute.ability;
            }
        }
        Order::GoInGoal(player) => {
            let (from, to) = (player.index(), PlayerId::new(player.side(), 0).index());
            bodies.swap(to, from);
            play.abilities[to] = play.abilities[from];
        }
        Order::LineUp => {
            for (player, body) in PlayerId::all().zip(bodies.iter_mut()) {
                body.after_interval(lined_up(player, setup), &setup.body);
            }
            let centre = Ball::placed(Vec2::ZERO, Side::Home, play.now);
            let (restart, field) = (play.referee.restart(), &setup.body.field);
            let fresh = Officials::in_place((&centre, restart), &figures_of(bodies), field);
            play.officials = Officials { driven: play.officials.driven, ..fresh };
        }
        Order::ChangeEnds => {
            play.is_turned ^= true;
            play.ball.state = play.ball.state.turned();
            let everyone = bodies.iter_mut().chain(&mut play.officials.bodies);
            everyone.for_each(|body| body.figure = body.figure.turned());
            play.officials.bodies.swap(1, 2);
        }
    }
}

/// At the minute that the team's file gives, a substitute replaces the most tired starter in his role,
/// or in the one that is most like it.
fn ask_for_substitutes(play: &mut Play, figures: &[&Figure; PLAYERS], setup: &Setup) {
    let Clock { period, elapsed } = play.referee.clock;
    let (start, length) = Clock::span(period, setup.half_length());
    if !(start + elapsed).0.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    // One who is due as a period ends is asked for as the next begins, which is the interval.
    for side in Side::BOTH.into_iter().filter(|_| elapsed < length && setup.incident().is_none()) {
        for substitute in &setup.benches[side as usize] {
            if substitute.due(setup.half_length()) != start + elapsed || period == Clock::SHOOT_OUT
            {
                continue;
            }
            let positions = &setup.briefings[side as usize].positions;
            let misfit = |player: &PlayerId| positions[player.index()].role.gap_to(substitute.role);
            let mut starters: Vec<_> = side
                .players()
                .filter(|&player| player.is_keeper() == (substitute.role == Role::Keeper))
                .filter(|&player| {
                    figures[player.index()].number == setup.sheets().shirt(player).number
                })
                .collect();
            let stamina = |player: &PlayerId| figures[player.index()].stamina;
            starters.sort_by(|a, b| {
                misfit(a).total_cmp(&misfit(b)).then(stamina(a).total_cmp(&stamina(b)))
            });
            // If the referee refuses them all, the substitute stays on the bench.
            starters.into_iter().find(|&player| {
                play.referee
                    .ask_for_substitution(
                        player,
                        (figures[player.index()].number, substitute.number),
                    )
                    .is_ok()
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{files::DataFolder, scenario::Choices, sim::Match};

    #[test]
    fn a_player_who_leaves_the_pitch_leaves_the_ball_behind() {
        let setup = Arc::new(Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap());
        let [thrower, other] = [3, 4].map(|place| PlayerId::new(Side::Home, place));
        for (order, keeps_it) in [
            (Order::Remove(thrower), false),
            (Order::Admit(thrower, 14), false),
            (Order::GoInGoal(thrower), false),
            (Order::Remove(other), true),
        ] {
            let mut play = Match::new(setup.clone(), 1).save().play;
            (play.ball.holder, play.ball.in_hands) = (Some(thrower), true);
            let mut bodies = [Body::standing(Vec2::ZERO, Vec2::X); PLAYERS];
            obey(order, &mut play, &mut bodies, &setup);
            assert_eq!((play.ball.holder.is_some(), play.ball.in_hands), (keeps_it, keeps_it));
        }
    }
}
