//! One tick, in order: perceive, confer, decide, act, move, referee, apply a drill's rules, appraise.

use bevy::ecs::{prelude::*, schedule::SingleThreadedExecutor};

use super::{
    drill::apply_drill_rules,
    driver::{Driver, act},
    feelings::appraise,
    rulings::referee,
    state::{Deciding, Impacts, Luck, Play, Rules},
    strategy::confer,
};
use crate::{
    agent::{Beliefs, Mind},
    body::{BallContest, Body, Contact, keep_apart, play_ball},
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
    schedule.add_systems(
        (perceive, confer, decide, act, move_bodies, referee, apply_drill_rules, appraise).chain(),
    );
    schedule
}

/// Query results by [`PlayerId::index`], whatever order the query gives them in.
pub(super) fn by_player<'a, T>(items: impl Iterator<Item = (&'a PlayerId, T)>) -> [T; PLAYERS] {
    let mut ordered = [const { None }; PLAYERS];
    items.for_each(|(player, item)| ordered[player.index()] = Some(item));
    ordered.map(|item| item.expect("every player is an entity"))
}

fn perceive(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    bodies: Query<(&PlayerId, &Body)>,
    mut minds: Query<(&PlayerId, &mut Beliefs, &mut Mind, &Driver)>,
) {
    play.now = play.now + Tick(1);
    let figures = by_player(bodies.iter().map(|(player, body)| (player, &body.figure)));
    let world = play.surroundings(&figures, &rules.0);
    let (ball, live) = (play.ball.state.position.truncate(), world.restart.is_none());
    for (&player, mut beliefs, mut mind, driver) in &mut minds {
        let figure = figures[player.index()];
        let range = if player.is_keeper() { KEEPER_ALERT_M } else { ALERT_M };
        let attends = (play.now.0 + player.place() as u32).is_multiple_of(IDLE_TICKS)
            || mind.is_on_the_ball()
            || (live && figure.position.distance_squared(ball) < range * range);
        let senses = &rules.0.briefings[player.side() as usize].mind.senses;
        if driver.has_rehearsed() {
            beliefs.look_round(&world, senses);
        }
        let has_news = attends && !driver.has_rehearsed() && beliefs.perceive(&world, senses);
        if !figure.playing || !matches!(driver, Driver::Mind) {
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

fn move_bodies(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut impacts: ResMut<Impacts>,
    mut bodies: Query<(&PlayerId, &mut Body)>,
    controls: Query<(&PlayerId, &Controls, &Driver)>,
    mut luck: Query<(&PlayerId, &mut Luck)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    let mut bodies = by_player(bodies.iter_mut().map(|(player, body)| (player, body.into_inner())));
    let orders = by_player(
        controls.iter().map(|(player, controls, driver)| (player, (controls, driver.is_exact()))),
    );
    let controls = orders.map(|(controls, _)| controls);
    for ((body, controls), ability) in bodies.iter_mut().zip(controls).zip(&play.abilities) {
        body.run(controls, ability, &setup.body);
    }
    keep_apart(&mut bodies);
    (play.ball_was, play.loose_s) = (play.ball.state, play.now.since(play.ball.touched_at));
    let mut scene = BallContest {
        now: play.now,
        permit: play.referee.permit(),
        bodies: &mut bodies,
        controls: &controls,
        abilities: &play.abilities,
        exact: orders.map(|(_, is_exact)| is_exact),
        config: &setup.body,
    };
    let luck = &mut luck;
    let luck_of = move |player: PlayerId| {
        let luck = luck;
        let found = luck.iter_mut().find(|(owner, _)| **owner == player);
        &mut found.expect("every player has a stream").1.into_inner().0
    };
    let touched = play_ball(&mut play.ball, &mut scene, &mut play.dice, luck_of);
    play.contact = touched;
    // A touch takes the whole tick, so that the frame of a pass shows the ball at the boot.
    if !matches!(touched, Some(Contact::Touch(_))) {
        let solid = play.referee.restart().is_none() && touched.is_none();
        let referee = &play.officials.bodies[0].figure;
        let hit =
            play.ball.travel(&mut bodies, referee, (play.now, solid), &mut impacts.0, &setup.body);
        play.contact = touched.or(hit);
    }
}
