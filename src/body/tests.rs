mod contact;

use std::sync::LazyLock;

use rand::SeedableRng;

use super::{flight::Launch, pose::Pose, *};
use crate::{
    files::DataFolder,
    pitch::{
        Act, BallState, Controls, Figure, Flight, PLAYERS, PlayerId, Purpose, Side, Strike, Tick,
        Touch, TouchKind, Vec2, Vec3,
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

/// A few players and the ball, with nobody else near.
struct Scene {
    now: Tick,
    ball: Ball,
    bodies: [Body; PLAYERS],
    controls: [Controls; PLAYERS],
    abilities: [Ability; PLAYERS],
    luck: [Luck; PLAYERS],
}

struct Luck(Dice);

impl AsMut<Dice> for Luck {
    fn as_mut(&mut self) -> &mut Dice {
        &mut self.0
    }
}

impl Scene {
    fn new(state: BallState, seed: u64) -> Self {
        Self {
            now: Tick(100),
            ball: Ball { state, ..Ball::placed(Vec2::ZERO, Side::Home, Tick(0)) },
            bodies: bystanders(),
            controls: [Controls::default(); PLAYERS],
            abilities: [ability(0.5); PLAYERS],
            luck: std::array::from_fn(|index| Luck(Dice::seed_from_u64(seed << 8 | index as u64))),
        }
    }

    /// He keeps up this run.
    fn with(mut self, player: PlayerId, (place, run): (Vec2, Vec2), act: Act) -> Self {
        let facing = run.normalize_or((-place).normalize_or(Vec2::X));
        self.bodies[player.index()] = Body::standing(place, facing);
        self.bodies[player.index()].figure.velocity = run;
        self.controls[player.index()] = Controls { run, act, ..Controls::default() };
        self
    }

    fn tick(&mut self) -> Contacts {
        static CONTACT: LazyLock<ContactConfig> =
            LazyLock::new(|| DataFolder::shipped().config("contact.ron").unwrap().parse().unwrap());
        static BODY: LazyLock<BodyConfig> = LazyLock::new(config);
        self.now = self.now + Tick(1);
        Body::run_all(&mut self.bodies, &self.controls, &self.abilities, &BODY);
        let mut contest = Contest {
            now: self.now,
            permit: Permit::Anyone,
            ball: &mut self.ball,
            bodies: &mut self.bodies,
            controls: &self.controls,
            abilities: &self.abilities,
            cues: [None; PLAYERS],
            referee: &Figure::default(),
            config: &BODY,
            contact: &CONTACT,
        };
        contest.play(&mut Physics::default(), &mut self.luck)
    }

    /// Plays on for up to a second, until something is found.
    fn until<T>(&mut self, found: impl Fn(Contacts) -> Option<T>) -> Option<T> {
        (0..50).find_map(|_| found(self.tick()))
    }

    fn next_touch(&mut self) -> Option<Touch> {
        self.until(|it| if let Some(Contact::Touch(touch)) = it.ball { Some(touch) } else { None })
    }

    fn pose(&self, player: PlayerId) -> Pose {
        Pose::of(&self.bodies[player.index()].figure.as_seen())
    }
}

/// The ball's state after each tick, with what it hit.
fn fly(state: BallState, ticks: u32, bodies: &[Body; PLAYERS]) -> (Vec<BallState>, Vec<Contact>) {
    let (mut scene, mut contacts) = (Scene { bodies: *bodies, ..Scene::new(state, 0) }, Vec::new());
    let path = (0..ticks).map(|_| {
        contacts.extend(scene.tick().ball);
        scene.ball.state
    });
    (path.collect(), contacts)
}

fn struck(position: Vec3, velocity: Vec3) -> BallState {
    BallState { position, velocity, spin: Vec3::ZERO }
}

#[test]
fn a_ball_dropped_from_two_metres_rebounds_as_on_grass_and_comes_to_rest() {
    let (path, _) = fly(struck(Vec3::Z * (2.0 + BALL_RADIUS), Vec3::ZERO), 300, &bystanders());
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
        let (path, _) = fly(launch.ball(from), 200, &bystanders());
        let miss = path.iter().map(|ball| ball.position.distance(aim)).fold(f32::MAX, f32::min);
        assert!(miss < 0.45, "{flight:?} misses by {miss}");
    }
}

#[test]
fn side_spin_bends_a_ball_in_the_air() {
    let straight = struck(Vec3::Z, Vec3::new(25.0, 0.0, 6.0));
    let (path, _) = fly(BallState { spin: Vec3::Z * 50.0, ..straight }, 50, &bystanders());
    assert!(path[49].position.y > 1.5, "{}", path[49].position);
}

#[test]
fn the_hardest_shot_stays_in_the_net() {
    for across in [-3.0, 0.0, 2.0, 6.0] {
        let shot = struck(Vec3::new(48.0, 0.0, 0.5), Vec3::new(33.0, across, 5.0));
        let (path, contacts) = fly(shot, 200, &bystanders());
        let rest = path[199].position;
        assert!(rest.x > HALF_LENGTH && rest.x < HALF_LENGTH + GOAL_DEPTH, "{rest}");
        assert!(rest.y.abs() < GOAL_HALF_WIDTH && contacts.is_empty(), "{rest} {contacts:?}");
    }
}

#[test]
fn a_shot_comes_back_off_the_post() {
    let shot = struck(Vec3::new(47.0, GOAL_HALF_WIDTH + 0.06, 1.0), Vec3::X * 30.0);
    let (path, contacts) = fly(shot, 20, &bystanders());
    assert_eq!(contacts, [Contact::Woodwork]);
    assert!(path[19].velocity.x < -10.0, "{}", path[19].velocity);
}

#[test]
fn a_shot_is_blocked_by_a_body_in_its_path() {
    let mut bodies = bystanders();
    bodies[15] = Body::standing(Vec2::new(6.0, 0.0), Vec2::NEG_X);
    let (path, contacts) = fly(struck(Vec3::Z * 1.3, Vec3::X * 30.0), 20, &bodies);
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
fn pass(players: &[(PlayerId, Vec2, Act)], level: f32, seed: u64) -> Ball {
    let scene = Scene::new(struck(Vec3::Z * BALL_RADIUS, Vec3::ZERO), seed);
    let mut scene =
        players.iter().fold(scene, |it, &(player, at, act)| it.with(player, (at, Vec2::ZERO), act));
    scene.abilities = [ability(level); PLAYERS];
    scene.next_touch().unwrap();
    scene.ball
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
        (0..100).map(|seed| pass(players, level, seed).state.velocity.y.abs()).sum::<f32>()
    };
    assert!(spread(&[passer], 0.2) > 1.5 * spread(&[passer], 0.9));
    assert!(spread(&[passer, presser], 0.5) > 1.3 * spread(&[passer], 0.5));
}

#[test]
fn a_fifty_fifty_ball_goes_to_either_team() {
    let rivals = Side::BOTH.map(|side| (PlayerId::new(side, 5), side.turn(Vec2::Y * 0.4), PASS));
    let winners = (0..200).map(|seed| pass(&rivals, 0.5, seed).last_touch.unwrap().by.side());
    let home_wins = winners.filter(|&side| side == Side::Home).count();
    assert!((75..125).contains(&home_wins), "{home_wins}");
}
