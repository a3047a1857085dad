//! Presses and directions in, `Controls` out.

use std::sync::Arc;

use bevy::prelude::{Vec2, Vec3, default};

use super::*;
use crate::{
    files::DataFolder,
    pitch::{
        Act, BallState, Clock, Figure, Flight, Gesture, Happening, MatchEvent, PlayerId, Purpose,
        Restart, RestartKind, Side, Snapshot, Strike, Tick, Touch, TouchKind,
    },
    scenario::{Choices, Setup},
    sim::Match,
};

const UPFIELD: Aim = Aim::Along(Vec2::X);

fn home(place: usize) -> PlayerId {
    PlayerId::new(Side::Home, place)
}

/// A still ball and only these players.
fn pitch(ball: (f32, f32), players: &[(PlayerId, (f32, f32))]) -> Snapshot {
    let mut snapshot = Snapshot {
        officials: Default::default(),
        shoot_out: None,
        tick: Tick(0),
        clock: Clock { period: 1, elapsed: Tick(0) },
        score: [0; 2],
        ball: BallState { position: Vec2::from(ball).extend(0.11), ..default() },
        holder: None,
        restart: None,
        players: default(),
    };
    for &(player, position) in players {
        snapshot.players[player.index()] =
            Figure { position: position.into(), facing: Vec2::X, playing: true, ..default() };
    }
    snapshot
}

fn ordered(player: PlayerId, order: Order) -> Pilot {
    let mut pilot = Pilot::new(player);
    pilot.order(order, UPFIELD, 0.0, Tick(0));
    pilot
}

fn strike_by(by: PlayerId, restart: Option<RestartKind>) -> MatchEvent {
    let touch = Touch {
        by,
        kind: TouchKind::Strike(Purpose::Pass),
        part: crate::pitch::Part::Foot,
        meant_for: None,
    };
    let clock = Clock { period: 1, elapsed: Tick(0) };
    MatchEvent { tick: Tick(0), clock, at: Vec3::ZERO, what: Happening::Touch { touch, restart } }
}

fn act(pilot: &mut Pilot, snapshot: &Snapshot) -> Act {
    pilot.controls(snapshot, &Intent::default()).act
}

#[test]
fn a_pass_is_for_the_team_mate_nearest_the_aim() {
    let opponent = PlayerId::new(Side::Away, 4);
    let players = [
        (home(9), (0.0, 0.0)),
        (home(7), (15.0, 3.0)),
        (home(8), (2.0, 9.0)),
        (opponent, (9.0, 0.0)),
    ];
    let snapshot = pitch((0.5, 0.0), &players);
    let aims = [UPFIELD, Aim::At(Vec2::new(0.0, 8.0)), Aim::Along(Vec2::NEG_X)];
    let receivers = aims.map(|aim| Pilot::new(home(9)).aiming(&snapshot, aim, 0.0).receiver());
    assert_eq!(receivers, [Some(home(7)), Some(home(8)), None]);
}

#[test]
fn more_power_finds_the_further_man_and_less_assistance_corrects_less() {
    let snapshot = pitch(
        (0.5, 0.0),
        &[(home(9), (0.0, 0.0)), (home(7), (10.0, 2.0)), (home(8), (35.0, -7.0))],
    );
    let mut pilot = Pilot::new(home(9));
    let receivers =
        [0.0, 1.0].map(|power| pilot.aiming(&snapshot, UPFIELD, power).pass().meant_for);
    assert_eq!(receivers, [Some(home(7)), Some(home(8))]);
    let aims = [Assistance::Full, Assistance::Half, Assistance::Manual].map(|assistance| {
        pilot.assistance = assistance;
        pilot.aiming(&snapshot, UPFIELD, 0.2).pass().aim.truncate().round()
    });
    assert_eq!(aims, [Vec2::new(10.0, 2.0), Vec2::new(15.0, 3.0), Vec2::new(15.0, 0.0)]);
}

#[test]
fn a_through_ball_goes_beyond_its_man_and_a_loft_from_the_wing_is_a_cross_to_his_head() {
    let snapshot = pitch((40.5, 25.0), &[(home(7), (40.0, 25.0)), (home(9), (42.0, 2.0))]);
    let pilot = Pilot::new(home(7));
    let aiming = pilot.aiming(&snapshot, Aim::Along(Vec2::NEG_Y), 0.3);
    assert!(aiming.through_ball().aim.x > 46.0);
    let Strike { aim, flight, meant_for, .. } = aiming.loft();
    assert!(matches!(flight, Flight::Curled { .. }) && aim.z > 1.5 && meant_for == Some(home(9)));
}

#[test]
fn a_shot_aimed_wide_goes_for_that_corner_of_the_opponents_goal() {
    let striker = PlayerId::new(Side::Away, 9);
    let snapshot = pitch((-35.5, 0.0), &[(striker, (-35.0, 0.0))]);
    let Strike { aim, .. } = Pilot::new(striker).aiming(&snapshot, Aim::Along(Vec2::Y), 0.5).shot();
    assert!(aim.x == -52.5 && (2.5..3.5).contains(&aim.y), "{aim}");
}

#[test]
fn a_press_waits_for_the_ball_but_not_for_ever() {
    let mut snapshot = pitch((20.0, 0.0), &[(home(9), (0.0, 0.0))]);
    let mut pilot = ordered(home(9), Order::Pass);
    snapshot.tick = Tick(50);
    assert!(matches!(act(&mut pilot, &snapshot), Act::Strike(_)));
    snapshot.tick = Tick(100);
    assert!(matches!(act(&mut pilot, &snapshot), Act::Control(_)));
}

#[test]
fn one_press_is_one_kick() {
    let snapshot = pitch((0.5, 0.0), &[(home(9), (0.0, 0.0))]);
    let mut pilot = ordered(home(9), Order::Shoot);
    pilot.hear(&strike_by(home(9), None));
    assert!(matches!(act(&mut pilot, &snapshot), Act::Control(_)));
}

#[test]
fn he_is_steered_onto_a_near_ball_only_when_he_has_asked_to_play_it() {
    let snapshot = pitch((0.0, 2.0), &[(home(9), (0.0, 0.0))]);
    let intent = Intent { run: Vec2::X, ..default() };
    assert_eq!(Pilot::new(home(9)).controls(&snapshot, &intent).run, Vec2::X * JOG);
    assert_eq!(ordered(home(9), Order::Pass).controls(&snapshot, &intent).run, Vec2::Y * JOG);
}

#[test]
fn he_tackles_an_opponent_and_never_a_team_mate() {
    let mut snapshot = pitch((1.0, 0.0), &[(home(9), (0.0, 0.0))]);
    snapshot.holder = Some(PlayerId::new(Side::Away, 4));
    assert_eq!(act(&mut ordered(home(9), Order::Win), &snapshot), Act::Tackle);
    snapshot.holder = Some(home(4));
    assert_ne!(act(&mut ordered(home(9), Order::Win), &snapshot), Act::Tackle);
}

#[test]
fn a_throw_in_is_picked_up_held_for_the_whistle_and_thrown() {
    let mut snapshot = pitch((0.0, 34.0), &[(home(2), (0.0, 33.5))]);
    let spot = Vec2::new(0.0, 34.0);
    let throw_in = Restart { kind: RestartKind::ThrowIn, side: Side::Home, spot, ready: None };
    let mut pilot = ordered(home(2), Order::Shoot);
    snapshot.restart = Some(throw_in);
    assert_eq!(act(&mut pilot, &snapshot), Act::Catch);
    snapshot.players[2].gesture = Gesture::HoldOverhead;
    snapshot.tick = Tick(600);
    assert_eq!(act(&mut pilot, &snapshot), Act::None);
    snapshot.restart = Some(Restart { ready: Some(snapshot.tick), ..throw_in });
    let thrown = act(&mut pilot, &snapshot);
    assert!(matches!(thrown, Act::Strike(Strike { flight: Flight::Lofted { .. }, .. })));
}

#[test]
fn the_taker_of_a_restart_leaves_the_ball_for_someone_else() {
    let snapshot = pitch((0.5, 0.0), &[(home(9), (0.0, 0.0))]);
    let mut pilot = Pilot::new(home(9));
    pilot.hear(&strike_by(home(9), Some(RestartKind::KickOff)));
    assert_eq!(act(&mut pilot, &snapshot), Act::None);
}

#[test]
fn a_keeper_catches_an_opponents_ball_and_takes_a_back_pass_with_his_feet() {
    let snapshot = pitch((-49.0, 0.0), &[(home(0), (-50.0, 0.0))]);
    let mut pilot = Pilot::new(home(0));
    pilot.hear(&strike_by(PlayerId::new(Side::Away, 9), None));
    assert_eq!(act(&mut pilot, &snapshot), Act::Catch);
    pilot.hear(&strike_by(home(4), None));
    assert!(matches!(act(&mut pilot, &snapshot), Act::Control(_)));
}

/// One tick of a real match.
fn play(game: &mut Match, pilot: &mut Pilot, intent: Intent) -> Snapshot {
    game.control(Some((pilot.player, pilot.controls(&game.snapshot(), &intent))));
    game.step();
    game.events().iter().for_each(|event| pilot.hear(event));
    game.snapshot()
}

/// A match that a pilot has kicked off within five seconds. The others have no cases, so they
/// leave the ball alone.
fn kicked_off(order: Order, toward: Vec2) -> Match {
    let cases = ["none", "none"].map(|cases| Some(cases.to_owned()));
    let setup = Setup::load(&DataFolder::shipped(), &Choices { cases, ..default() }).unwrap();
    let mut game = Match::new(Arc::new(setup), 1);
    let mut pilots = Side::Home.players().map(Pilot::new);
    let mut pilot = pilots.find(|it| it.restart_to_take(&game.snapshot()).is_some()).unwrap();
    pilot.order(order, Aim::At(toward), 0.6, Tick(0));
    assert!((0..250).any(|_| play(&mut game, &mut pilot, Intent::default()).restart.is_none()));
    game
}

#[test]
fn one_press_takes_a_throw_in() {
    let mut game = kicked_off(Order::Loft, Vec2::new(25.0, 45.0));
    let mut pilot = Pilot::new(PlayerId::new(Side::Away, 8));
    let restart = (0..500).find_map(|_| play(&mut game, &mut pilot, Intent::default()).restart);
    assert_eq!(restart.map(|restart| restart.kind), Some(RestartKind::ThrowIn));
    let chase = Intent { chase: true, sprint: true, ..default() };
    (0..500).for_each(|_| _ = play(&mut game, &mut pilot, chase));
    pilot.order(Order::Pass, Aim::Along(Vec2::NEG_Y), 0.0, game.tick());
    assert!((0..1000).any(|_| play(&mut game, &mut pilot, Intent::default()).restart.is_none()));
    assert_eq!(pilot.strikes, 1);
}

#[test]
fn a_dribble_with_turns_loses_the_ball_only_to_someone_in_the_way() {
    let mut game = kicked_off(Order::Pass, Vec2::new(-12.0, -8.0));
    let (mut pilot, chase) = (Pilot::new(home(6)), Intent { chase: true, ..default() });
    let mut gained_m = 0.0;
    for (run, sprint) in
        [(Vec2::NEG_X, false), (Vec2::Y, false), (Vec2::X, true), (Vec2::ZERO, false)]
    {
        assert!((0..1000).any(|_| play(&mut game, &mut pilot, chase).holder == Some(home(6))));
        let (from, intent) = (game.snapshot().ball.position, Intent { run, sprint, ..default() });
        let lost = (0..200).any(|_| play(&mut game, &mut pilot, intent).holder.is_none());
        let blocked = |event: &MatchEvent| matches!(event.what, Happening::Touch { touch, .. } if touch.by != home(6));
        assert!(!lost || game.events().iter().any(blocked), "it got away, running {run}");
        gained_m += (game.snapshot().ball.position - from).truncate().dot(run);
    }
    assert!(gained_m > 15.0, "{gained_m}");
    assert!((0..3000).any(|_| play(&mut game, &mut pilot, chase).holder == Some(home(6))));
    pilot.order(Order::Shoot, UPFIELD, 0.5, game.tick());
    assert!((0..75).any(|_| play(&mut game, &mut pilot, chase).ball.velocity.x > 15.0));
}
