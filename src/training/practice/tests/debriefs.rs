//! Trainees who are played through `Controls`, as a person is, and what they are told.

use rand::{SeedableRng, seq::IteratorRandom};

use super::*;
use crate::{
    body::Dice,
    pitch::{Act, Controls, Flight, Purpose, Snapshot, Strike, Tick, Vec2},
};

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

/// He goes to meet the ball and plays it on to the man that `pick` gives, first time. If he
/// `looks`, he turns his head to each side while he waits.
fn trainee(
    drill: &Drill,
    seed: u64,
    looks: bool,
    mut pick: impl FnMut(&Snapshot) -> PlayerId,
) -> Tape {
    let (mut take, mut receiver) = (Take::new(set_up(drill), seed), None);
    while !take.game().is_over() {
        let frame = take.game().snapshot();
        let me = frame.players[take.tape().trainee.index()].position;
        let (to_ball, seconds) = (frame.ball.position.truncate() - me, frame.tick.seconds());
        let glance = match seconds {
            1.0..1.6 if looks => Vec2::new(0.8, 0.6),
            2.0..2.6 if looks => Vec2::new(0.8, -0.6),
            _ => to_ball,
        };
        let mut controls = Controls { face: glance, look: glance, ..Controls::default() };
        if to_ball.length() < 4.0 {
            let mate = *receiver.get_or_insert_with(|| pick(&frame));
            let aim = frame.players[mate.index()].position.extend(0.0);
            let flight = Flight::Ground { arrival_speed: 7.0 };
            controls.run = to_ball.with_x(0.0) * 4.0;
            controls.act =
                Act::Strike(Strike { purpose: Purpose::Pass, aim, flight, meant_for: Some(mate) });
        }
        take.step(Some(controls));
    }
    take.tape().clone()
}

#[test]
fn picking_the_open_man_scores_better_than_passing_at_random() {
    let (mut dice, mut sums) = (Dice::seed_from_u64(1), [0_u32; 2]);
    for seed in 0..12 {
        let drill = choosing(seed as usize % 3);
        let (me, ahead) = (place(&drill, "home:9"), ["home:7", "home:10", "home:11"]);
        let ahead = ahead.map(|who| place(&drill, who));
        let open = |frame: &Snapshot| ahead.into_iter().find(|&it| is_open(frame, [me, it], false));
        let tapes = [
            trainee(&drill, seed, true, |frame| open(frame).unwrap()),
            trainee(&drill, seed, true, |_| ahead.into_iter().choose(&mut dice).unwrap()),
        ];
        for (sum, tape) in sums.iter_mut().zip(tapes) {
            *sum += u32::from(Debrief::of(&tape).score().unwrap());
        }
    }
    let [picking, random] = sums.map(|sum| sum / 12);
    println!("decision scores: {picking} for the open man, {random} at random");
    assert!(picking >= 85 && picking >= random + 20, "{picking} and {random}");
}

#[test]
fn one_who_never_looks_is_told_whom_he_did_not_see() {
    let drill = choosing(0);
    let told = |looks| {
        let tape = trainee(&drill, 1, looks, |_| place(&drill, "home:10"));
        let moment = &Debrief::of(&tape).moments[0];
        (moment.looks, tape.remarks(moment).join(" "))
    };
    let (looks, words) = told(false);
    assert_eq!(looks, Some(0));
    for part in ["You did not see 7, open", "It was better to pass to 7", "The case base would"] {
        assert!(words.contains(part), "{words}");
    }
    let (looks, words) = told(true);
    assert!(looks >= Some(1) && !words.contains("You did not see 7"), "{looks:?}: {words}");
}

#[test]
fn a_good_choice_keeps_its_score_when_it_does_not_come_off() {
    let drill = choosing(0);
    let tape = trainee(&drill, 1, true, |_| place(&drill, "home:7"));
    let moment = Debrief::of(&tape).moments.remove(0);
    // The same repetition, with an opponent set down in the ball's way after it was struck.
    let mut take = Take::new(set_up(&drill), 1);
    for tick in (1..=tape.last_tick().0).map(Tick) {
        take.step(Some(tape.beat(tick).controls));
        let ball = take.game().snapshot().ball;
        if ball.position.y > 2.0 && !take.tape().is_tampered_with() {
            let to = (ball.position + ball.velocity.normalize() * 5.0).truncate();
            take.change(crate::sim::Intervention::Move { player: place(&drill, "away:10"), to });
        }
    }
    let spoilt = Debrief::of(take.tape()).moments.remove(0);
    assert_ne!(spoilt.outcome, moment.outcome);
    assert_eq!(spoilt.score(), moment.score());
}

#[test]
fn every_shipped_drill_has_something_to_say_to_its_trainee() {
    for name in DataFolder::shipped().names_in("drills") {
        let take = played(Take::new(set_up(&shipped(&name)), 5));
        let last = *take.tape().occasions().last().unwrap_or_else(|| panic!("{name}"));
        let moment = take.tape().judge(last);
        assert!(moment.options.len() > 1, "{name}");
        assert!(take.tape().remarks(&moment).iter().all(|line| !line.contains('_')), "{name}");
    }
}
