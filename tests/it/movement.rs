//! Places, routines and first-time play, as they show in a match.

use std::{fs, sync::Arc};

use tempfile::tempdir;
use touchline::{
    DataFolder,
    pitch::{Happening, MatchEvent, Purpose, RestartKind, Side, Snapshot, TouchKind, Vec2},
    scenario::{Choices, Setup},
    sim::Match,
};

use crate::support::{package, touchline};

const SAMPLE: &str = "tests/samples/v2/style.ron";

/// Shows each event of a match with its frame, until `watch` has seen enough.
fn watch(
    cases: [Option<String>; 2],
    seed: u64,
    mut watch: impl FnMut(&MatchEvent, &Snapshot) -> bool,
) {
    let mut choices = Choices::default();
    choices.cases = cases;
    let mut game =
        Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), seed);
    while !game.is_over() {
        game.step();
        if game.events().iter().any(|event| watch(event, &game.snapshot())) {
            return;
        }
    }
}

fn sample() -> Option<String> {
    Some(package().join(SAMPLE).to_string_lossy().into_owned())
}

#[test]
fn the_named_man_takes_the_goal_kick_when_his_target_is_on_his_spot() {
    let mut taken = 0;
    watch([sample(), None], 3, |event, frame| {
        if let Happening::Touch { touch, restart: Some(RestartKind::GoalKick) } = event.what
            && touch.by.side() == Side::Home
        {
            let target = &frame.players[touch.meant_for.unwrap().index()];
            let spot = Vec2::new(-12.5, 25_f32.copysign(event.at.y));
            assert_eq!([frame.players[touch.by.index()].number, target.number], [4, 7]);
            assert!(target.position.distance(spot) < 5.0, "{}", target.position);
            taken += 1;
        }
        taken == 2
    });
    assert_eq!(taken, 2);
}

#[test]
fn a_wall_has_no_hole() {
    let mut walls = 0;
    watch([sample(), None], 3, |event, frame| {
        if let Happening::Touch { touch, restart: Some(RestartKind::FreeKick) } = event.what
            && touch.by.side() == Side::Away
        {
            let wall = [6, 7, 8, 10].map(|place| frame.players[place].position);
            let gaps = wall.map(|man| wall.map(|other| man.distance(other)));
            let width = gaps.as_flattened().iter().copied().fold(0.0, f32::max);
            assert!((1.5..2.6).contains(&width), "{wall:?}");
            walls += 1;
        }
        walls == 2
    });
    assert_eq!(walls, 2);
}

#[test]
fn passes_are_played_at_once_and_after_every_length_of_time() {
    let (mut held, mut received) = (Vec::new(), None);
    watch([None, None], 1, |event, _| {
        if let Happening::Touch { touch, restart: None } = event.what {
            let since = received.filter(|&(by, _)| by == touch.by).map(|(_, tick)| tick);
            let since = received.insert((touch.by, since.unwrap_or(event.tick))).1;
            if touch.kind == TouchKind::Strike(Purpose::Pass) {
                held.push(event.tick.seconds() - since.seconds());
            }
        }
        held.len() == 400
    });
    let share = |from: f64, to: f64| {
        held.iter().filter(|it| (from..to).contains(it)).count() as f64 / 400.0
    };
    assert!((0.15..0.45).contains(&share(0.0, 0.1)), "{}", share(0.0, 0.1));
    for from in [0.5, 1.0, 1.5, 2.0, 2.5] {
        assert!(
            (0.02..0.27).contains(&share(from, from + 0.5)),
            "{from}: {}",
            share(from, from + 0.5)
        );
    }
}

#[test]
fn a_teams_places_are_learned_from_its_match_and_named_by_explain() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    let narrow = "(version: 2, standard_without: [], tactics: (width_m: -18))";
    fs::write(folder.path().join("narrow.ron"), narrow).unwrap();
    run("simulate --minutes 1 --out short").ok();
    run("teach short --from home --learn places --out few.ron")
        .refuses(1, &["sightings", "places need 1000"]);
    run("simulate --minutes 20 --home-cases narrow.ron --out .").ok();
    let wing_of = |team: &str| {
        let said =
            run(&format!("teach match-1.tlr --from {team} --learn places --out {team}.ron")).ok();
        assert!(said.contains("588 places"), "{said}");
        let text = fs::read_to_string(folder.path().join(format!("{team}.ron"))).unwrap();
        let across =
            |case: &str| case.split([',', ')']).nth(1).unwrap().trim().parse::<f32>().unwrap();
        let all = Vec::from_iter(text.split("NearWing), at: (").skip(1).map(across));
        all.iter().sum::<f32>() / all.len() as f32
    };
    assert!(wing_of("home") < wing_of("away") - 1.0);

    run("simulate --minutes 0.5 --home-cases home.ron --out taught").ok();
    let words = run("explain taught/match-1.tlr --at 00:10 --player home:4").ok();
    assert!(words.contains("His place was at") && words.contains("from: A defender"), "{words}");
}
