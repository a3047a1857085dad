//! One tick, in order: perceive, confer, decide, act, move, referee, apply a drill's rules, appraise.

use bevy::ecs::{prelude::*, schedule::SingleThreadedExecutor};

use super::{
    columns::{columns, each, each_mut, figures_of},
    drill::apply_drill_rules,
    driver::{Driver, act},
    feelings::appraise,
    rulings::referee,
    state::{Deciding, Luck, Play, Rules},
    strategy::confer,
};
use crate::{
    agent::{Beliefs, Mind},
    body::{Body, Contest, Physics},
    pitch::{Controls, PlayerId, Tick},
};

pub(super) fn schedule(is_a_drill: bool) -> Schedule {
    let mut schedule = Schedule::default();
    // Handing such small systems to threads costs far more than running them.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((perceive, confer, decide, act, move_bodies, referee, appraise).chain());
    if is_a_drill {
        schedule.add_systems(apply_drill_rules.after(referee).before(appraise));
    }
    schedule
}

fn perceive(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut players: Query<(&Body, &mut Beliefs, &mut Mind, &Driver)>,
) {
    play.now = play.now + Tick(1);
    let (bodies, beliefs, minds, drivers) = columns(&mut players);
    let (beliefs, minds, drivers) = (each_mut(beliefs), each_mut(minds), each(drivers));
    let figures = figures_of(bodies);
    let world = play.surroundings(&figures, &rules.0);
    let (ball, live) = (play.ball.state.position.truncate(), world.restart.is_none());
    for player in PlayerId::all() {
        let index = player.index();
        let (figure, mind, driver) = (figures[index], &mut minds[index], &drivers[index]);
        let (beliefs, briefing) = (&mut beliefs[index], &rules.0.briefings[player.side() as usize]);
        let attends = beliefs.is_due(play.now, live.then(|| ball - figure.position), briefing)
            || mind.is_on_the_ball();
        if driver.has_rehearsed() {
            beliefs.look_round(&world, briefing);
        } else if attends
            && (beliefs.perceive(&world, briefing) || mind.lacks_a_plan())
            && !bodies[index].is_committed()
        {
            mind.prompt();
        }
        if !figure.playing || !matches!(driver, Driver::Mind) {
            mind.stand_down();
        }
    }
}

fn decide(
    rules: Res<Rules>,
    play: Res<Play>,
    mut deciding: ResMut<Deciding>,
    mut players: Query<(&mut Mind, &Beliefs)>,
) {
    let (minds, beliefs) = columns(&mut players);
    deciding.0.run(play.now, each_mut(minds).iter_mut().zip(beliefs), &rules.0.briefings);
}

fn move_bodies(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut impacts: Local<Physics>,
    mut players: Query<(&mut Body, &Controls, &Driver, &mut Luck)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    let (bodies, controls, drivers, luck) = columns(&mut players);
    let (bodies, luck) = (each_mut(bodies), each_mut(luck));
    Body::run_all(bodies, each(controls), &play.abilities, &setup.body);
    (play.ball_was, play.loose_s) = (play.ball.state, play.now.since(play.ball.touched_at));
    let mut contest = Contest {
        now: play.now,
        permit: play.referee.permit(),
        ball: &mut play.ball,
        bodies,
        controls: each(controls),
        abilities: &play.abilities,
        cues: std::array::from_fn(|index| drivers[index].cue()),
        referee: &play.officials.bodies[0].figure,
        config: &setup.body,
        contact: &setup.contact,
    };
    play.contacts = contest.play(&mut impacts, luck);
}
