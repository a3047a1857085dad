//! What trainees are told, in situations whose right answer is known.

use rand::{SeedableRng, seq::IteratorRandom};

use super::{
    contradictions::checked,
    trainees::{Trainee, now, steered},
    *,
};
use crate::{
    body::Dice,
    coaching::{
        choice::{Choice, Delivery},
        decision::Decision,
    },
    pilot::{Aim, Intent},
    pitch::{Tick, Vec2},
};

const AHEAD: [&str; 3] = ["home:7", "home:10", "home:11"];

/// He gets the ball in the middle. Of three team-mates ahead, two have a man in the way.
fn choosing(open: usize) -> Drill {
    let places = [(7.0, 9.0), (11.0, 0.0), (7.0, -9.0)];
    let mates = places.iter().zip([7, 10, 11]).enumerate().map(|(index, ((x, y), number))| {
        let marker = format!(r#"(who: "away:{number}", at: ({}, {})),"#, x * 0.65, y * 0.65);
        let marker = if index == open { "" } else { &marker };
        format!(
            r#"(who: "home:{number}", at: ({x}, {y}), plays: Until(Passes(Home, 1))), {marker}"#
        )
    });
    let mut drill = written(&format!(
        r#"pitch: (30, 24), rules: (seconds: 6), ball: (at: (-12, 0)), vary: (place_m: 0.3),
        success: [Gets("home:7"), Gets("home:10"), Gets("home:11")], stop: [Wins(Away)],
        players: [(who: "home:9", at: (0, 0), skill: 0.9), {}
            (who: "home:4", at: (-12.6, 0), skill: 1, plays: Scripted, script: [Wait(2.5), Pass("home:9")])]"#,
        String::from_iter(mates)
    ));
    let waits = crate::scenario::drill::Plays::Until(crate::scenario::drill::When::Passes(
        crate::pitch::Side::Home,
        1,
    ));
    let markers = drill.players.iter_mut().filter(|it| it.who.to_string().starts_with("away"));
    markers.for_each(|marker| marker.plays = waits.clone());
    drill
}

/// He holds what `waiting` gives for each second until the ball is his, and then passes to `mate`.
fn passing(drill: &Drill, seed: u64, mate: &str, waiting: impl Fn(f64) -> Intent) -> Repetition {
    let pass = Choice::Pass(place(drill, mate), Delivery::ToFeet);
    steered(Repetition::new(set_up(drill), seed), |repetition, pilot, intent| {
        if now(repetition).holder == Some(repetition.trainee) {
            pass.press(pilot, now(repetition));
        } else if pilot.strikes == 0 {
            *intent = waiting(repetition.last_tick().seconds());
        }
    })
}

fn watching(_: f64) -> Intent {
    Intent { aim: Aim::Along(Vec2::NEG_X), face: Vec2::NEG_X, ..Intent::default() }
}

/// Over one shoulder and then the other.
fn scanning(seconds: f64) -> Intent {
    let view = match seconds {
        1.0..1.6 => Vec2::new(0.15, 1.0),
        2.0..2.6 => Vec2::new(0.15, -1.0),
        _ => Vec2::NEG_X,
    };
    Intent { aim: Aim::Along(view.normalize()), ..watching(seconds) }
}

/// His first decision, and what he is told of it.
fn first(repetition: &Repetition) -> (Decision, String) {
    let decision = checked(repetition).decisions().next().expect("he had the ball").clone();
    let words = repetition.remarks(&decision).join(" ");
    (decision, words)
}

#[test]
fn picking_the_open_man_scores_better_than_passing_at_random() {
    let (mut dice, mut sums) = (Dice::seed_from_u64(1), [0_u32; 2]);
    for seed in 0..6 {
        let open = seed as usize % 3;
        let mates = [AHEAD[open], AHEAD.into_iter().choose(&mut dice).unwrap()];
        for (sum, mate) in sums.iter_mut().zip(mates) {
            let repetition = passing(&choosing(open), seed, mate, scanning);
            *sum += u32::from(first(&repetition).0.score().unwrap());
        }
    }
    let [picking, random] = sums.map(|sum| sum / 6);
    assert!(picking >= 85 && picking >= random + 20, "{picking} and {random}");
}

#[test]
fn one_who_never_looks_is_told_whom_he_did_not_see() {
    let (decision, words) = first(&passing(&choosing(0), 1, "home:10", watching));
    assert_eq!(decision.looks, Some(0));
    for part in ["You had not seen your number 7", "It was better to pass to your number 7"] {
        assert!(words.contains(part), "{words}");
    }
    let (decision, words) = first(&passing(&choosing(0), 1, "home:10", scanning));
    assert!(decision.looks == Some(2) && !words.contains("not seen your number 7"), "{words}");
}

#[test]
fn turning_to_run_somewhere_is_no_look() {
    let steering = |seconds| match seconds {
        1.0..1.2 => Intent { run: Vec2::X, ..Intent::default() },
        _ => watching(seconds),
    };
    assert_eq!(first(&passing(&choosing(0), 1, "home:7", steering)).0.looks, Some(0));
}

#[test]
fn a_good_choice_keeps_its_score_when_it_does_not_come_off() {
    let drill = choosing(0);
    let repetition = passing(&drill, 1, "home:7", scanning);
    // The same repetition, with an opponent set down in the ball's way after it was struck.
    let mut take = Repetition::new(set_up(&drill), 1);
    for beat in &repetition.beats[1..] {
        take.step(beat.intent.map(|intent| Steering { intent, controls: beat.controls }));
        let ball = take.game().snapshot().ball;
        if ball.position.y > 2.0 && !take.timeline.has_changes() {
            let to = (ball.position + ball.velocity.normalize() * 5.0).truncate();
            take.change(crate::sim::Intervention::Move { player: place(&drill, "away:10"), to });
        }
    }
    let [(clean, _), (spoilt, words)] = [&repetition, &take].map(first);
    assert!(words.contains("a good choice that did not come off"), "{words}");
    assert_eq!(spoilt.score(), clean.score());
}

#[test]
fn the_frozen_picture_has_the_same_open_men_as_the_debrief() {
    let drill = choosing(2);
    let repetition = passing(&drill, 1, "home:11", scanning);
    let decision = first(&repetition).0;
    assert_eq!(repetition.open(decision.tick), decision.open());
    // Before the ball is his, it is put at his feet.
    let ahead = AHEAD.map(|who| repetition.open(Tick(10)).contains(&place(&drill, who)));
    assert_eq!(ahead, [false, false, true]);
}

#[test]
fn one_who_stands_on_the_ball_in_the_rondo_is_told_what_he_could_have_done() {
    let setup = set_up(&shipped("rondo-4v2"));
    let debriefs = (0..8).map(|seed| checked(&Trainee::Idle.plays(&setup, seed)));
    let decisions: Vec<_> =
        debriefs.flat_map(|it| Vec::from_iter(it.decisions().cloned())).collect();
    assert!(decisions.len() >= 3);
    for decision in decisions {
        assert_eq!((decision.choice, decision.score()), (Choice::Nothing, Some(0)));
        assert!(decision.best().choice.receiver().is_some() && decision.looks == Some(0));
    }
}

#[test]
fn where_every_pass_is_as_good_there_is_no_score_and_he_is_told_so() {
    let drill = written(
        r#"pitch: (30, 24), rules: (seconds: 6, touches: 2), ball: (at: (0.6, 0)),
        success: [Passes(Home, 1)], players: [(who: "home:9", at: (0, 0), skill: 1),
            (who: "home:7", at: (6, 3), skill: 1), (who: "home:11", at: (6, -3), skill: 1)]"#,
    );
    let (decision, words) = first(&passing(&drill, 1, "home:7", watching));
    assert!(decision.score().is_none() && words.contains("as good as another"), "{words}");
    // Unchallenged as he is, never playing it is still a decision.
    assert_eq!(first(&Trainee::Idle.plays(&set_up(&drill), 1)).0.score(), Some(0));
}

#[test]
fn a_free_kick_that_he_never_takes_is_a_decision() {
    let drill = written(
        r#"pitch: (30, 24), rules: (seconds: 6), ball: (at: (0, 0), restart: FreeKick),
        success: [Gets("home:7")],
        players: [(who: "home:9", at: (-1, 0)), (who: "home:7", at: (8, 3), plays: Until(Kicked))]"#,
    );
    assert_eq!(checked(&Trainee::Idle.plays(&set_up(&drill), 1)).score(), Some(0));
}

#[test]
fn the_defenders_of_the_shipped_drills_are_judged_once_over_the_whole_move() {
    let mut defending = Vec::new();
    for name in DataFolder::shipped().names_in("drills") {
        let take = Repetition::new(set_up(&shipped(&name)), 5);
        if take.is_a_defender() {
            // Nobody is at the controls, as when a drill is watched.
            let moments = checked(&played(take)).moments;
            assert!(matches!(&moments[..], [Moment::OffTheBall(it)] if it.is_defending), "{name}");
            defending.push(name);
        }
    }
    assert_eq!(
        defending,
        ["back-four", "defend-corner", "holding-a-line", "pressing", "pressing-pair"]
    );
}
