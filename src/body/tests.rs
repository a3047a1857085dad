use rand::SeedableRng;

use super::{flight::Launch, *};
use crate::{
    files::DataFolder,
    pitch::{
        Act, BallState, Controls, Flight, PLAYERS, PlayerId, Purpose, Side, Strike, Tick,
        TouchKind, Vec2, Vec3,
        geometry::{BALL_RADIUS, GOAL_DEPTH, GOAL_HALF_WIDTH, HALF_LENGTH},
    },
};

fn config() -> BodyConfig {
    DataFolder::shipped().config("body.ron").unwrap().parse().unwrap()
}

fn ability(level: f32) -> Ability {
    let [pace, stamina, control, passing, shooting, heading, tackling, keeping] = [level; 8];
    Ability { pace, stamina, control, passing, shooting, heading, tackling, keeping }
}

/// Everybody lined up out of the way, beyond a touchline.
fn bystanders() -> [Body; PLAYERS] {
    std::array::from_fn(|index| Body::standing(Vec2::new(index as f32, -37.0), Vec2::X))
}

/// The ball's state after each tick, with what it hit.
fn fly(
    state: BallState,
    ticks: u32,
    bodies: &mut [Body; PLAYERS],
) -> (Vec<BallState>, Vec<Contact>) {
    let mut ball = Ball { state, ..Ball::placed(Vec2::ZERO, Side::Home, Tick(0)) };
    let (config, mut physics, mut contacts) = (config(), Physics::default(), Vec::new());
    let path = (1..=ticks).map(|tick| {
        contacts.extend(ball.travel(
            bodies,
            &bystanders()[0].figure,
            (Tick(tick), true),
            &mut physics,
            &config,
        ));
        ball.state
    });
    (path.collect(), contacts)
}

fn struck(position: Vec3, velocity: Vec3) -> BallState {
    BallState { position, velocity, spin: Vec3::ZERO }
}

#[test]
fn a_ball_dropped_from_two_metres_rebounds_as_on_grass_and_comes_to_rest() {
    let (path, _) = fly(struck(Vec3::Z * (2.0 + BALL_RADIUS), Vec3::ZERO), 300, &mut bystanders());
    let rebound = path[40..].iter().map(|ball| ball.position.z - BALL_RADIUS).fold(0.0, f32::max);
    assert!((0.55..1.0).contains(&rebound), "{rebound}");
    assert_eq!(path[299].velocity, Vec3::ZERO);
}

#[test]
fn each_kind_of_flight_passes_through_its_aim() {
    let from = Vec3::Z * BALL_RADIUS;
    for (flight, height) in [
        (Flight::Ground { arrival_speed: 8.0 }, BALL_RADIUS),
        (Flight::Lofted { angle: 0.5 }, 1.8),
        (Flight::Driven { speed: 27.0 }, 1.0),
    ] {
        let aim = Vec3::new(24.0, 7.0, height);
        let launch = Launch::aimed(from, aim, flight, 32.0, &config().ball);
        let (path, _) = fly(launch.ball(from), 200, &mut bystanders());
        let miss = path.iter().map(|ball| ball.position.distance(aim)).fold(f32::MAX, f32::min);
        assert!(miss < 0.45, "{flight:?} misses by {miss}");
    }
}

#[test]
fn side_spin_bends_a_ball_in_the_air() {
    let straight = struck(Vec3::Z, Vec3::new(25.0, 0.0, 6.0));
    let (path, _) = fly(BallState { spin: Vec3::Z * 50.0, ..straight }, 50, &mut bystanders());
    assert!(path[49].position.y > 1.5, "{}", path[49].position);
}

#[test]
fn the_hardest_shot_stays_in_the_net() {
    for across in [-3.0, 0.0, 2.0, 6.0] {
        let shot = struck(Vec3::new(48.0, 0.0, 0.5), Vec3::new(33.0, across, 5.0));
        let (path, contacts) = fly(shot, 200, &mut bystanders());
        let rest = path[199].position;
        assert!(rest.x > HALF_LENGTH && rest.x < HALF_LENGTH + GOAL_DEPTH, "{rest}");
        assert!(rest.y.abs() < GOAL_HALF_WIDTH && contacts.is_empty(), "{rest} {contacts:?}");
    }
}

#[test]
fn a_shot_comes_back_off_the_post() {
    let shot = struck(Vec3::new(47.0, GOAL_HALF_WIDTH + 0.06, 1.0), Vec3::X * 30.0);
    let (path, contacts) = fly(shot, 20, &mut bystanders());
    assert_eq!(contacts, [Contact::Woodwork]);
    assert!(path[19].velocity.x < -10.0, "{}", path[19].velocity);
}

#[test]
fn a_shot_is_blocked_by_a_body_in_its_path() {
    let mut bodies = bystanders();
    bodies[15] = Body::standing(Vec2::new(6.0, 0.0), Vec2::NEG_X);
    let (path, contacts) = fly(struck(Vec3::Z, Vec3::X * 30.0), 20, &mut bodies);
    let [Contact::Touch(touch)] = contacts[..] else { panic!("{contacts:?}") };
    assert_eq!((touch.by.index(), touch.kind), (15, TouchKind::Deflection));
    assert!(path[19].position.x < 6.0);
}

fn step(body: &mut Body, controls: Controls, config: &BodyConfig) {
    Body::run_all(std::array::from_mut(body), &[controls], &[ability(0.5)], config);
}

#[test]
fn a_sprinter_takes_seconds_to_reach_top_speed_and_cannot_turn_on_the_spot() {
    let (mut body, config) = (Body::standing(Vec2::new(-50.0, 0.0), Vec2::X), config());
    let mut run = |way: Vec2, ticks| {
        for _ in 0..ticks {
            step(&mut body, Controls { run: way * 20.0, ..Controls::default() }, &config);
        }
        body.figure
    };
    assert!((3.5..5.5).contains(&run(Vec2::X, 50).velocity.x));
    let flat_out = run(Vec2::X, 250);
    assert!((7.8..8.4).contains(&flat_out.velocity.x) && flat_out.stamina < 0.97, "{flat_out:?}");
    assert!(run(Vec2::NEG_X, 25).velocity.x > 3.5);
}

#[test]
fn the_eyes_cannot_look_straight_behind() {
    let mut body = Body::standing(Vec2::ZERO, Vec2::X);
    let controls = Controls { face: Vec2::X, look: Vec2::new(-1.0, 0.1), ..Controls::default() };
    for _ in 0..50 {
        step(&mut body, controls, &config());
    }
    assert!(body.figure.gaze.x > -0.2 && body.figure.gaze.y > 0.9, "{}", body.figure.gaze);
}

/// Has each of `players`, standing at the given place, try to pass a still ball along x.
fn pass(players: &[(PlayerId, Vec2, Act)], level: f32, dice: &mut Dice) -> Ball {
    let (mut bodies, mut controls) = (bystanders(), [Controls::default(); PLAYERS]);
    for &(player, place, act) in players {
        bodies[player.index()] = Body::standing(place, Vec2::X);
        controls[player.index()].act = act;
    }
    let mut ball = Ball::placed(Vec2::ZERO, Side::Home, Tick(0));
    let mut scene = BallContest {
        now: Tick(100),
        permit: Permit::Anyone,
        bodies: &mut bodies,
        controls: &controls,
        abilities: &[ability(level); PLAYERS],
        exact: [false; PLAYERS],
        config: &config(),
    };
    let mut contest = dice.clone();
    contest.jump();
    play_ball(&mut ball, &mut scene, &mut contest, |_| dice);
    ball
}

const PASS: Act = Act::Strike(Strike {
    purpose: Purpose::Pass,
    aim: Vec3::new(20.0, 0.0, 0.0),
    flight: Flight::Ground { arrival_speed: 9.0 },
    meant_for: None,
});

#[test]
fn passes_stray_more_with_less_ability_and_under_pressure() {
    let passer = (PlayerId::new(Side::Home, 5), Vec2::X * -0.4, PASS);
    let presser = (PlayerId::new(Side::Away, 5), Vec2::Y, Act::None);
    let spread = |players: &[_], level| {
        let mut dice = Dice::seed_from_u64(1);
        (0..100).map(|_| pass(players, level, &mut dice).state.velocity.y.abs()).sum::<f32>()
    };
    assert!(spread(&[passer], 0.2) > 1.5 * spread(&[passer], 0.9));
    assert!(spread(&[passer, presser], 0.5) > 1.3 * spread(&[passer], 0.5));
}

#[test]
fn a_fifty_fifty_ball_goes_to_either_team() {
    let rivals = Side::BOTH.map(|side| (PlayerId::new(side, 5), side.turn(Vec2::Y * 0.4), PASS));
    let mut dice = Dice::seed_from_u64(2);
    let winners = (0..200).map(|_| pass(&rivals, 0.5, &mut dice).last_touch.unwrap().by.side());
    let home_wins = winners.filter(|&side| side == Side::Home).count();
    assert!((75..125).contains(&home_wins), "{home_wins}");
}
