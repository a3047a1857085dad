//! A person with the whistle or a flag, and officials who can err.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::{
    body::Dice,
    files::DataFolder,
    laws::offside::measure,
    pitch::{
        Card, Cause, Controls, Happening, Official, PlayerId, RestartKind, Side, Signal, Snapshot,
        Tick, Vec2,
    },
    record::{Recorder, Recording},
    refereeing::{
        Recommendation, video,
        whistle::{Appointment, Assessor, Call, Marks},
    },
    scenario::{Choices, Setup},
    sim::Match,
    timeline::verify,
};

fn game(choices: Choices, seed: u64) -> Match {
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), seed)
}

/// With a person as the referee, who gives these signals at these seconds.
fn last_man(signals: &[(f32, Signal)]) -> (Vec<Happening>, Snapshot, Vec<Call>) {
    let choices = Choices { scenario: Some("last-man".to_owned()), ..Choices::default() };
    let (mut it, mut events) =
        (Appointment::new(game(choices, 1), Official::Referee, None), Vec::new());
    while !it.is_over() {
        let now = it.game().tick();
        signals
            .iter()
            .filter(|due| Tick::from_seconds(due.0) == now)
            .for_each(|due| it.signal(due.1));
        it.step(Controls::default());
        events.extend(it.game().events().iter().map(|event| event.what));
    }
    (events, it.game().snapshot(), it.calls())
}

#[test]
fn a_foul_that_he_does_not_whistle_is_not_given() {
    let (events, end, calls) = last_man(&[]);
    assert!(!events.iter().any(|it| matches!(it, Happening::Foul(_) | Happening::Card { .. })));
    assert_eq!((end.restart, calls[0].credit()), (None, (0.0, "Missed")));
}

#[test]
fn play_follows_what_he_gives_whether_it_is_right_or_wrong() {
    use RestartKind::{FreeKick, Penalty};
    let offender = last_man(&[]).2[0].involved[0];
    for (restart, card, verdict) in [
        ((FreeKick, Side::Home), Some((offender, Card::Red)), "Right"),
        ((FreeKick, Side::Home), None, "Wrong card"),
        ((Penalty, Side::Home), Some((offender, Card::Red)), "Wrong restart"),
        ((FreeKick, Side::Away), None, "Given the wrong way"),
    ] {
        let (_, end, calls) = last_man(&[
            (1.8, Signal::Whistle),
            (2.0, Signal::Give { restart: Some(restart), card }),
        ]);
        let given = end.restart.unwrap();
        assert_eq!(((given.kind, given.side), calls[0].credit().1), (restart, verdict));
        assert_eq!(end.is_playing(offender), card.is_none());
        assert!(given.kind == Penalty || given.spot.distance(calls[0].at) < 0.1, "{given:?}");
        assert_eq!(calls[0].marked().is_right(), verdict == "Right");
    }
}

#[test]
fn a_free_kick_and_a_card_for_nothing_are_marked_though_the_ball_was_out() {
    let mut it = Appointment::new(game(Choices::default(), 1), Official::Referee, None);
    let is_a_plain_throw_in = |it: &Appointment| {
        let frame = it.game().snapshot();
        let is_a_fresh_offence = |call: &Call| {
            call.due.is_some_and(|it| it.cause.offender().is_some())
                && frame.tick.since(call.over) < 10.0
        };
        frame.restart.is_some_and(|it| it.kind == RestartKind::ThrowIn)
            && !it.calls().iter().any(is_a_fresh_offence)
    };
    while !is_a_plain_throw_in(&it) {
        it.step(Controls::default());
    }
    (0..50).for_each(|_| it.step(Controls::default()));
    let given = (Some((RestartKind::FreeKick, Side::Away)), Some((PlayerId::at(3), Card::Yellow)));
    it.signal(Signal::Whistle);
    it.signal(Signal::Give { restart: given.0, card: given.1 });
    it.step(Controls::default());
    let call = it.calls().pop().unwrap();
    assert_eq!((call.given.map(|it| (it.restart, it.card)), call.credit().0), (Some(given), 0.0));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Script {
    Sound,
    /// He gives what happened, from the centre spot.
    StandsStill,
    /// He runs as well as the first, and whistles a third of the tussles either way.
    Guesses,
    DoesNothing,
}

fn place_for(official: Official, frame: &Snapshot) -> Vec2 {
    let ball = frame.ball.position.truncate()
        + 0.7 * frame.ball.velocity.truncate().clamp_length_max(12.0);
    if let Some(side) = official.attackers() {
        let line = measure(PlayerId::new(side, 9), frame.ball.position, &frame.players.each_ref());
        return side.turn(Vec2::NEG_Y * 34.8).with_x(line.line_x);
    }
    // Side on to the two opponents who are nearest to the ball.
    let [home, away] = Side::BOTH.map(|side| {
        let places = frame.playing().filter(|it| it.0.side() == side).map(|it| it.1.position);
        places.min_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball))).unwrap()
    });
    let (across, here) =
        ((home - away).normalize_or(Vec2::X).perp() * 10.0, frame.officials[0].position);
    ball + across * across.dot(here - ball).signum()
}

fn officiate(mut it: Appointment, script: Script, mut see: impl FnMut(&Match)) -> Vec<Call> {
    let (official, mut dice) = (it.official, Dice::seed_from_u64(1));
    let (mut seen, mut intended) = (0, None);
    while !it.is_over() {
        if it.is_between_passages() {
            it.skip(&mut see);
            continue;
        }
        let frame = it.game().snapshot();
        let here = frame.officials[official as usize].position;
        let place = if matches!(script, Script::Sound | Script::Guesses) {
            place_for(official, &frame)
        } else {
            Vec2::ZERO
        };
        let to_ball = frame.ball.position.truncate() - here;
        let look = official.attackers().map_or(to_ball, |side| side.turn(Vec2::Y));
        it.step(Controls {
            run: ((place - here) * 3.0).clamp_length_max(7.5),
            face: look,
            look,
            ..Controls::default()
        });
        see(it.game());
        if it.game().events().is_empty() {
            continue;
        }
        let calls = it.calls();
        let due =
            it.game().events().iter().find_map(|event| {
                if let Happening::Due(due) = event.what { Some(due) } else { None }
            });
        let due = due.filter(|_| calls.last().is_some_and(|it| it.over == frame.tick + Tick(1)));
        let is_new = std::mem::replace(&mut seen, calls.len()) < calls.len();
        let stop =
            if official == Official::Referee { Signal::Whistle } else { Signal::Flag(official) };
        match (script, due) {
            (Script::DoesNothing, _) => {}
            (Script::Guesses, _) if is_new && dice.random_ratio(1, 3) => {
                intended = Some(Signal::Give {
                    restart: Some((RestartKind::FreeKick, Side::BOTH[dice.random_range(0..2)])),
                    card: None,
                });
                it.signal(stop);
            }
            (Script::Guesses, _) | (_, None) => {}
            (_, Some(due)) if due.is_advantage => it.signal(Signal::Advantage),
            (_, Some(due)) => {
                intended = Some(Signal::Give {
                    restart: Some((due.restart, due.side)),
                    card: due.cause.offender().zip(due.card),
                });
                (!matches!(due.cause, Cause::Out { .. })).then(|| it.signal(stop));
            }
        }
        intended
            .take_if(|_| it.game().awaits_a_restart())
            .into_iter()
            .for_each(|given| it.signal(given));
    }
    it.calls()
}

fn marks(official: Official, script: Script, seeds: std::ops::Range<u64>, minutes: f32) -> Marks {
    let play = |seed| {
        let game = game(Choices { minutes: Some(minutes), ..Choices::default() }, seed);
        officiate(Appointment::new(game, official, None), script, |_| {})
    };
    let calls: Vec<_> = seeds.into_par_iter().flat_map(play).collect();
    let marks = Marks::of(&calls).unwrap();
    println!(
        "{official}, {script:?}: {marks:.0?} in {} decisions",
        calls.iter().filter(|it| it.is_a_decision()).count()
    );
    marks
}

fn compare_scripts(seeds: std::ops::Range<u64>, minutes: f32) {
    let of = |official, script| marks(official, script, seeds.clone(), minutes).overall;
    let sound = of(Official::Referee, Script::Sound);
    for script in [Script::StandsStill, Script::Guesses, Script::DoesNothing] {
        assert!(sound > of(Official::Referee, script) + 20.0, "{script:?}");
    }
    let sound = of(Official::FirstAssistant, Script::Sound);
    assert!(sound > 80.0 && of(Official::FirstAssistant, Script::DoesNothing) < 10.0);
}

#[test]
fn a_referee_who_runs_and_gives_what_happened_is_marked_far_above_one_who_stands_or_guesses() {
    compare_scripts(1..3, 30.0);
}

#[test]
#[ignore = "takes a minute; `.ci/referee` runs it"]
fn scripted_officials_are_marked_over_ten_matches() {
    compare_scripts(9000..9010, 90.0);
}

#[test]
fn his_passages_each_hold_an_incident_and_their_match_records_and_verifies() {
    for official in [Official::Referee, Official::SecondAssistant] {
        let (game, file) = (game(Choices::default(), 4), tempfile::NamedTempFile::new().unwrap());
        let mut recorder = Recorder::create(file.path(), &game).unwrap();
        let calls = officiate(Appointment::new(game, official, Some(8)), Script::Sound, |it| {
            recorder.add(it).unwrap()
        });
        recorder.finish().unwrap();
        assert!(calls.len() >= 4 && calls.iter().any(|it| it.given.is_some()), "{calls:?}");
        verify(&Recording::open(file.path()).unwrap(), &DataFolder::shipped()).unwrap();
    }
}

/// The share of his decisions that are wrong: near and clear, far, and screened or looking elsewhere.
fn error_rates(matches: std::ops::Range<u64>) -> [f32; 3] {
    let play = |seed| {
        let mut game = game(Choices { limited_referee: true, ..Choices::default() }, seed);
        let mut assessor = Assessor::default();
        while !game.is_over() {
            game.step();
            assessor.watch(&game);
        }
        assessor.calls
    };
    let calls: Vec<_> = matches.into_par_iter().flat_map(play).collect();
    let mut counts = [[0_u16; 2]; 3];
    for call in calls.iter().filter(|it| it.official == Official::Referee && it.is_a_decision()) {
        let view = call.view.unwrap();
        let sort = match view.distance_m {
            _ if view.hidden > 0.5 || view.aside_degrees > 55.0 => 2,
            ..20.0 => 0,
            _ => 1,
        };
        // To go back for an advantage, or to stop for one, is no error of sight.
        let is_wrong =
            call.credit().0 < 1.0 && !call.credit().1.contains("advantage") || call.given.is_none();
        counts[sort] = [counts[sort][0] + u16::from(is_wrong), counts[sort][1] + 1];
    }
    println!("Wrong, of all, when near, far and unsighted: {counts:?}");
    counts.map(|[wrong, all]| f32::from(wrong) / f32::from(all))
}

#[test]
fn a_limited_referee_errs_more_when_he_is_far_away_or_unsighted() {
    let [near, far, unsighted] = error_rates(1..9);
    assert!(near < far && near + 0.2 < unsighted, "{near} {far} {unsighted}");
}

#[test]
#[ignore = "takes a minute; `.ci/referee` runs it"]
fn a_limited_referees_errors_are_counted_over_sixty_matches() {
    let [near, far, unsighted] = error_rates(9000..9060);
    assert!(near + 0.05 < far && near + 0.2 < unsighted, "{near} {far} {unsighted}");
}

#[test]
fn a_video_assistant_is_given_errors_and_sound_decisions_with_no_opinion_of_either() {
    let checks = video::checks(3, 6).unwrap();
    let reviews = checks.iter().filter(|it| it.right != Recommendation::NoReview).count();
    assert!(checks.len() == 6 && (2..=3).contains(&reviews), "{reviews}");
    for check in checks {
        let is_plain =
            |it: &Happening| matches!(it, Happening::Touch { .. } | Happening::Goal { .. });
        assert!(check.excerpt.unjudged().unwrap().events().all(|it| is_plain(&it.what)));
        let is_due = |it: &Happening| matches!(it, Happening::Due(_) | Happening::Foul(_));
        assert!(
            check.right == Recommendation::NoReview
                || check.excerpt.open().unwrap().events().any(|it| is_due(&it.what))
        );
    }
}
