//! Matches and drills with random teams, formats, styles and `Controls`, checked at every tick.

use std::{fs, path::Path, sync::Arc};

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;
use touchline::{
    DataFolder,
    pitch::{Act, Call, Controls, Flight, PlayerId, Purpose, Snapshot, Strike, Tick, Vec2, Vec3},
    scenario::{Choices, Setup},
    sim::{Match, Seat},
};

use crate::support::{faults_among, package};

/// Half the length and width of the ground, up to the stands.
const GROUND_M: Vec2 = Vec2::new(61.0, 42.5);
const HIGHEST_BALL_M: f32 = 70.0;
/// Nothing happening for this long is a stall.
const LONGEST_SILENCE_S: f64 = 180.0;

fn pick<T: Copy>(dice: &mut Dice, all: &[T]) -> T {
    *all.choose(dice).unwrap()
}

/// Mostly within `usual` of zero, and now and then absurd.
fn number(dice: &mut Dice, usual: f32) -> f32 {
    match dice.random_ratio(1, 100) {
        true => pick(dice, &[0.0, 1e-30, 1e6, -1e6, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN]),
        false => dice.random_range(-usual..usual),
    }
}

fn controls(dice: &mut Dice, frame: &Snapshot, player: PlayerId) -> Controls {
    let flat = |dice: &mut Dice, usual| Vec2::new(number(dice, usual), number(dice, usual));
    let aim = flat(dice, 60.0).extend(number(dice, 3.0));
    let (speed, angle, spin) = (number(dice, 40.0), number(dice, 2.0), number(dice, 80.0));
    let flights = [
        Flight::Ground { arrival_speed: speed },
        Flight::Lofted { angle },
        Flight::Driven { speed },
        Flight::Curled { angle, spin },
    ];
    let strike = Act::Strike(Strike {
        purpose: pick(dice, &[Purpose::Pass, Purpose::Shot, Purpose::Clearance]),
        aim,
        flight: pick(dice, &flights),
        meant_for: PlayerId::all().choose(dice).filter(|_| dice.random()),
    });
    let acts = [
        Act::None,
        Act::Control(flat(dice, 9.0)),
        strike,
        strike,
        Act::Tackle,
        Act::Trip,
        pick(dice, &[Act::Slide, Act::Block, Act::Charge, Act::Push, Act::Shield, Act::GoDown]),
        Act::Hold,
        Act::Feint,
        Act::Catch,
        Act::Dive(aim),
    ];
    let to_the_ball = frame.ball.position.truncate() - frame.players[player.index()].position;
    Controls {
        run: if dice.random() { 3.0 * to_the_ball } else { flat(dice, 12.0) },
        face: flat(dice, 1.0),
        look: flat(dice, 1.0),
        act: pick(dice, &acts),
        call: pick(
            dice,
            &[None, None, Some(Call::ForBall), Some(Call::ForSupport), Some(Call::OneTwo)],
        ),
    }
}

fn team(dice: &mut Dice, name: &str) -> String {
    let skills =
        ["pace", "stamina", "control", "passing", "shooting", "heading", "tackling", "keeping"];
    let players = String::from_iter((1..=11).map(|number| {
        let ability = skills.map(|skill| {
            format!("{skill}: {:?}", dice.random_range(-0.2_f32..1.2).clamp(0.0, 1.0))
        });
        format!("({number}, ({})), ", ability.join(", "))
    }));
    let formation = pick(dice, &["4-3-3", "4-4-2", "4-2-3-1", "3-5-2"]);
    let kit = "(shirt: (0, 0, 0), shorts: (0, 0, 0), socks: (0, 0, 0), keeper: (9, 9, 9))";
    format!(
        "(version: 1, name: {name:?}, kit: {kit}, formation: {formation:?}, strategy: Balanced, players: [{players}])"
    )
}

fn choices(dice: &mut Dice, scenario: &Path) -> Choices {
    let mut choices = Choices::default();
    choices.scenario = Some(scenario.display().to_string());
    choices.cases =
        [(); 2].map(|()| Some(pick(dice, &["standard", "counter", "direct", "possession"]).into()));
    choices.think = [(); 2].map(|()| pick(dice, &[None, None, Some(30), Some(300)]));
    choices.no_feelings = dice.random_ratio(1, 4);
    choices
}

fn fault_in(frame: &Snapshot, silent_s: f64, longest_s: f64) -> Option<&'static str> {
    let Vec3 { x, y, z } = frame.ball.position;
    let is_on_the_ground = |place: Vec2| place.abs().cmple(GROUND_M).all();
    let people = || frame.players.iter().filter(|it| it.playing).chain(&frame.officials);
    let faults = [
        (
            !is_on_the_ground(Vec2::new(x, y)) || !(0.0..HIGHEST_BALL_M).contains(&z),
            "the ball has escaped",
        ),
        (!(frame.ball.velocity + frame.ball.spin).is_finite(), "the ball's motion is no number"),
        (!people().all(|it| is_on_the_ground(it.position)), "somebody has escaped"),
        (!people().all(|it| it.velocity.length() < 15.0), "somebody is too fast"),
        (
            !people()
                .all(|it| (it.facing + it.gaze + it.stamina + it.spirit + it.stride).is_finite()),
            "a pose is no number",
        ),
        (
            frame.holder.is_some_and(|it| !frame.players[it.index()].playing),
            "an absent player has the ball",
        ),
        (silent_s > LONGEST_SILENCE_S, "nothing happens"),
        (frame.tick.seconds() > longest_s, "it does not end"),
    ];
    faults.into_iter().find_map(|(is_so, fault)| is_so.then_some(fault))
}

/// Each seat takes over one player after another, and now and then lets go.
fn play(choices: &Choices, dice: &mut Dice, longest_s: f64) -> Result<(), String> {
    let setup = Setup::load(&DataFolder::shipped(), choices).map_err(|error| error.to_string())?;
    let mut game = Match::new(Arc::new(setup), dice.random());
    let (mut seats, mut heard) = (vec![None; pick(dice, &[1, 1, 2, 4, 22])], Tick(0));
    while !game.is_over() {
        game.step();
        let frame = game.snapshot();
        heard = game.events().last().map_or(heard, |event| event.tick);
        if let Some(fault) = fault_in(&frame, frame.tick.seconds() - heard.seconds(), longest_s) {
            return Err(format!(
                "{fault} at {:?}: {:?}, {:?}",
                frame.tick,
                frame.ball,
                game.avatar()
            ));
        }
        for (held, seat) in seats.iter_mut().zip(0..) {
            if dice.random_ratio(1, 200) {
                let anybody = PlayerId::all().choose(dice);
                *held = pick(dice, &[anybody, anybody, frame.holder, None]);
            }
            if dice.random_ratio(1, 12) {
                game.drive(Seat(seat), held.map(|player| (player, controls(dice, &frame, player))));
            }
        }
    }
    Ok(())
}

fn a_match(seed: u64) -> Result<(), String> {
    let (dice, folder) = (&mut Dice::seed_from_u64(seed), tempfile::tempdir().unwrap());
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    ["a.ron", "b.ron"].into_iter().for_each(|name| write(name, team(dice, name)));
    let minutes = pick(dice, &[2, 5, 10, 20, 90]);
    let (decider, a_side) =
        (pick(dice, &["Draw", "ShootOut", "ExtraTime"]), [11, 9, 7, 5][seed as usize % 4]);
    write(
        "match.ron",
        format!(
            "(version: 2, a_side: {a_side}, minutes: {minutes}, home: \"a.ron\", away: \"b.ron\", if_level: {decider})"
        ),
    );
    let mut choices = choices(dice, &folder.path().join("match.ron"));
    choices.brains[1] = pick(dice, &[None, None, None, Some("rules")]).map(str::to_owned);
    play(&choices, dice, f64::from(minutes) * 120.0 + 3600.0)
        .map_err(|fault| format!("match {seed}: {fault}"))
}

fn a_drill(seed: u64) -> Result<(), String> {
    let drills = fs::read_dir(package().join("config/drills")).unwrap();
    let mut drills = Vec::from_iter(drills.map(|entry| entry.unwrap().path()));
    drills.sort();
    let (dice, drill) = (&mut Dice::seed_from_u64(seed), &drills[seed as usize % drills.len()]);
    play(&choices(dice, drill), dice, 610.0).map_err(|fault| format!("drill {seed}: {fault}"))
}

fn soak(matches: u64, drills: u64) {
    let faults = [faults_among(drills, a_drill), faults_among(matches, a_match)].concat();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_few_matches_and_every_drill_survive_random_hands() {
    soak(4, 120);
}

#[test]
#[ignore = "takes minutes"]
fn long_soak_of_500_matches_and_5000_drills() {
    soak(500, 5000);
}
