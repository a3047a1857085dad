//! One tick, in order: perceive, decide, act, move, play the ball, referee.

use bevy::ecs::{prelude::*, schedule::SingleThreadedExecutor};

use super::state::{Avatar, Course, Deciding, Impacts, Luck, Play, Rules, lined_up};
use crate::{
    agent::{Beliefs, Mind},
    body::{Ball, Body, Scene, keep_apart, play_ball},
    laws::{Order, Sight},
    pitch::{Controls, PLAYERS, PlayerId, Tick},
};

/// A player who is neither near the ball nor going for it perceives and steers every so many ticks.
const IDLE_TICKS: u32 = 5;
/// Within this range of the ball he does so in every tick, as does a keeper in shooting range.
const ALERT_M: f32 = 4.0;
const KEEPER_ALERT_M: f32 = 35.0;

pub(super) fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    // Handing such small systems to threads costs far more than running them.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((perceive, decide, act, move_bodies, referee).chain());
    schedule
}

/// Query results by [`PlayerId::index`], whatever order the query gives them in.
fn by_player<'a, T>(items: impl Iterator<Item = (&'a PlayerId, T)>) -> [T; PLAYERS] {
    let mut ordered = [const { None }; PLAYERS];
    items.for_each(|(player, item)| ordered[player.index()] = Some(item));
    ordered.map(|item| item.expect("every player is an entity"))
}

fn perceive(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    avatar: Res<Avatar>,
    bodies: Query<(&PlayerId, &Body)>,
    mut minds: Query<(&PlayerId, &mut Beliefs, &mut Mind)>,
) {
    play.now = play.now + Tick(1);
    let figures = by_player(bodies.iter().map(|(player, body)| (player, &body.figure)));
    let world = play.surroundings(&figures);
    let (ball, live) = (play.ball.state.position.truncate(), world.restart.is_none());
    for (&player, mut beliefs, mut mind) in &mut minds {
        let figure = figures[player.index()];
        let range = if player.is_keeper() { KEEPER_ALERT_M } else { ALERT_M };
        let attends = (play.now.0 + player.place() as u32).is_multiple_of(IDLE_TICKS)
            || mind.is_on_the_ball()
            || (live && figure.position.distance_squared(ball) < range * range);
        let senses = &rules.0.briefings[player.side() as usize].mind.senses;
        let has_news = attends && beliefs.perceive(&world, senses);
        if !figure.playing || avatar.0.is_some_and(|(controlled, _)| controlled == player) {
            mind.stand_down();
        } else if has_news {
            mind.prompt();
        }
    }
}

fn decide(
    rules: Res<Rules>,
    play: Res<Play>,
    mut deciding: ResMut<Deciding>,
    mut minds: Query<(&mut Mind, &Beliefs)>,
) {
    let minds = minds.iter_mut().map(|(mind, beliefs)| (mind.into_inner(), beliefs));
    deciding.0.run(play.now, minds, &rules.0.briefings);
}

fn act(
    rules: Res<Rules>,
    play: Res<Play>,
    avatar: Res<Avatar>,
    mut players: Query<(&PlayerId, &Beliefs, &mut Mind, &mut Controls)>,
) {
    for (&player, beliefs, mut mind, mut controls) in &mut players {
        if let Some((_, given)) = avatar.0.filter(|&(controlled, _)| controlled == player) {
            *controls = given;
        } else if beliefs.are_of(play.now) {
            *controls = mind.act(beliefs, &rules.0.briefings[player.side() as usize]);
        }
    }
}

fn move_bodies(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut impacts: ResMut<Impacts>,
    mut bodies: Query<(&PlayerId, &mut Body)>,
    controls: Query<(&PlayerId, &Controls)>,
    mut luck: Query<(&PlayerId, &mut Luck)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    let mut bodies = by_player(bodies.iter_mut().map(|(player, body)| (player, body.into_inner())));
    let controls = by_player(controls.iter());
    for ((body, controls), ability) in bodies.iter_mut().zip(controls).zip(&setup.abilities) {
        body.run(controls, ability, &setup.body);
    }
    keep_apart(&mut bodies);
    play.ball_was = play.ball.state.position;
    let mut scene = Scene {
        now: play.now,
        permit: play.referee.permit(),
        bodies: &mut bodies,
        controls: &controls,
        abilities: &setup.abilities,
        config: &setup.body,
    };
    let luck = &mut luck;
    let luck_of = move |player: PlayerId| {
        let luck = luck;
        let found = luck.iter_mut().find(|(owner, _)| **owner == player);
        &mut found.expect("every player has a stream").1.into_inner().0
    };
    let touched = play_ball(&mut play.ball, &mut scene, &mut play.dice, luck_of);
    // One contact a tick is all that the referee is told, so a ball just played hits nobody.
    let solid = play.referee.restart().is_none() && touched.is_none();
    let hit = play.ball.travel(&mut bodies, (play.now, solid), &mut impacts.0, &setup.body);
    play.contact = touched.or(hit);
}

fn referee(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut course: ResMut<Course>,
    mut bodies: Query<(&PlayerId, &mut Body)>,
    mut minds: Query<(&PlayerId, &mut Beliefs, &mut Mind)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    let mut bodies = by_player(bodies.iter_mut().map(|(player, body)| (player, body.into_inner())));
    let figures = bodies.each_ref().map(|body| &body.figure);
    let Play { now, ball_was, contact, .. } = *play;
    play.referee.watch(&Sight { now, ball: &play.ball, ball_was, contact, figures: &figures });
    let places =
        figures.iter().map(|figure| figure.position).chain([play.ball.state.position.truncate()]);
    course.0 = places.fold(course.0, |hash, place| {
        let bits = u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits());
        (hash.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });

    for &order in &play.referee.orders {
        match order {
            Order::Whistle => play.ball.release(&mut bodies),
            Order::PlaceBall(restart) => play.ball = Ball::placed(restart.spot, restart.side, now),
            Order::SendOff(player) => bodies[player.index()].figure.playing = false,
            Order::LineUp => {
                for (player, body) in PlayerId::all().zip(&mut bodies) {
                    body.after_interval(lined_up(player, setup), &setup.body);
                }
            }
        }
    }
    if play.referee.orders.contains(&Order::LineUp) {
        let figures = bodies.each_ref().map(|body| &body.figure);
        for (&player, mut beliefs, mut mind) in &mut minds {
            let senses = &setup.briefings[player.side() as usize].mind.senses;
            *beliefs = Beliefs::lined_up(player, &play.surroundings(&figures), senses);
            mind.stand_down();
        }
    }
}
