//! The clips of a set differ only in what is taught, and nothing before that gives an answer away.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{STUDIO, paper, question};
use crate::{
    body::pose::Pose,
    pitch::{Happening, Segment, TICKS_PER_SECOND},
    refereeing::{
        Answer, Decision, Kind, Question, Resumption, Ruling, Sanction, exam::test_plan::Subject,
    },
};

const HALF_A_SECOND: usize = TICKS_PER_SECOND as usize / 2;

fn fouls() -> impl Iterator<Item = Kind> {
    Kind::EXAMINED.iter().copied().filter(|it| !it.is_of_offside())
}

fn sets(seed: u64, count: usize, kind: Kind) -> Vec<Vec<Question>> {
    let orders = paper(seed, count, &[kind]).orders().into_par_iter();
    orders.map(|it| it.make(&STUDIO).unwrap_or_else(|_| panic!("{it:?}"))).collect()
}

#[test]
fn a_sets_clips_are_the_same_until_half_a_second_before_the_contact_and_are_ruled_differently() {
    for (kind, set) in
        fouls().flat_map(|kind| sets(1, 3, kind).into_iter().map(move |it| (kind, it)))
    {
        let shared = set[0].key.0 as usize - HALF_A_SECOND;
        for other in &set[1..] {
            assert_eq!(other.key, set[0].key, "{kind}");
            assert!(other.run.frames[..=shared] == set[0].run.frames[..=shared], "{kind}");
            assert_eq!(other.views[..=shared], set[0].views[..=shared], "{kind}");
            assert!(other.run.frames != set[0].run.frames && other.finding != set[0].finding);
        }
        let rulings = BTreeSet::from_iter(set.iter().map(|it| it.ruling.to_string()));
        assert!(
            rulings.len() >= 2 && set.iter().all(|it| kind.allows(it.ruling)),
            "{kind}: {rulings:?}"
        );
        for clip in &set {
            let Answer::Whole(ruling) = clip.ruling else { continue };
            assert_eq!(ruling.contradiction(), None, "{kind}: {ruling:?}");
        }
    }
}

#[test]
fn an_offence_with_no_restart_and_a_penalty_for_nothing_are_contradictions() {
    let is_refused = |decision, restart| {
        Ruling { decision, restart, card: Sanction::NoCard }.contradiction().is_some()
    };
    assert!(is_refused(Decision::Foul, Resumption::PlayOn));
    assert!(is_refused(Decision::NoOffence, Resumption::Penalty));
    assert!(!is_refused(Decision::Foul, Resumption::Advantage));
}

#[test]
fn each_pair_about_involvement_has_one_offence_and_one_that_is_none() {
    for kind in [Kind::Attackers, Kind::Interference, Kind::Deflection, Kind::Save] {
        for set in sets(2, 4, kind) {
            let rulings = BTreeSet::from_iter(set.iter().map(|it| it.ruling.to_string()));
            let expected = ["No offence, play on, no card", "Offside, indirect free kick, no card"];
            assert_eq!(Vec::from_iter(rulings), expected, "{kind}");
        }
    }
}

#[test]
fn a_chance_is_a_yellow_card_by_a_trip_and_a_red_one_by_a_pull() {
    for clip in sets(3, 2, Kind::Chance).concat() {
        let Answer::Whole(ruling) = clip.ruling else { panic!() };
        let expected = match clip.finding.split(' ').nth(2).unwrap() {
            "tripped" => (Resumption::Penalty, Sanction::Yellow),
            "pulled" => (Resumption::Penalty, Sanction::Red),
            _ => (Resumption::PlayOn, Sanction::NoCard),
        };
        assert_eq!((ruling.restart, ruling.card), expected, "{}", clip.finding);
    }
}

#[test]
fn a_foul_is_a_penalty_when_the_leg_that_is_caught_is_in_the_area() {
    for clip in sets(4, 10, Kind::Place).concat() {
        let caught = clip.run.events.iter().find_map(|event| match event.what {
            Happening::Challenge(it) => Some((it.on, it.met)),
            _ => None,
        });
        let (on, part) = caught.unwrap();
        let leg = Pose::of(&clip.run.frames[clip.key.0 as usize].players[on.index()]).capsule(part);
        let is_inside = leg.middle().x * clip.attackers.forward() >= 36.0;
        assert_eq!(clip.ruling == Answer::Penalty, is_inside, "{}", clip.finding);
    }
}

#[test]
fn any_outfield_player_is_the_one_who_is_fouled() {
    let fouled = |clip: &Question| {
        let last = clip.run.frames.last().unwrap();
        last.players.iter().find(|it| it.is_down()).unwrap().number
    };
    let numbers = BTreeSet::from_iter(sets(5, 30, Kind::Advantage).iter().map(|it| fouled(&it[0])));
    assert!(numbers.len() >= 8, "{numbers:?}");
}

#[test]
fn one_seed_gives_one_test_however_its_kinds_are_listed() {
    let clips = |seed, kinds: &[Kind]| {
        Vec::from_iter(paper(seed, 3, kinds).orders().into_iter().map(question))
    };
    let test = clips(7, &[Kind::Offside, Kind::Card]);
    assert_eq!(test.len(), 3);
    assert!(test == clips(7, &[Kind::Card, Kind::Offside, Kind::Card]));
    assert!(test != clips(8, &[Kind::Offside, Kind::Card]));
}

#[test]
fn no_official_whistle_or_sending_off_is_shown() {
    for order in paper(3, 15, Kind::EXAMINED).orders() {
        let frames = question(order).run.frames;
        for frame in &frames {
            assert!(frame.officials.iter().all(|official| !official.playing));
            let [now, at_first] =
                [frame, &frames[0]].map(|it| it.players.map(|figure| figure.playing));
            assert_eq!((frame.restart, frame.score, now), (None, [0; 2], at_first));
        }
    }
}

/// Every place, shirt and pose, five times a second back from `last`.
fn features(clip: &Question, last: usize) -> Vec<f32> {
    let mut all = vec![last as f32];
    for frame in (0..4).map(|back| &clip.run.frames[last - 10 * back]) {
        let ball = frame.ball.position;
        all.extend([ball.x.abs(), ball.y, ball.z, frame.ball.velocity.length()]);
        let mut figures = Vec::from_iter(frame.players);
        // By their distance from the ball, so that a part is the same column whoever takes it.
        figures.sort_by_key(|it| {
            (!it.playing, (1000.0 * it.position.distance(ball.truncate())) as u32)
        });
        for (rank, figure) in figures.iter().enumerate() {
            let offset = clip.attackers.turn(figure.position - ball.truncate());
            all.extend([offset.x, offset.y, figure.velocity.length(), figure.number.into()]);
            for &part in Segment::ALL.iter().filter(|_| rank < 4) {
                let at = Pose::of(figure).capsule(part).middle();
                all.extend(
                    clip.attackers.turn(at.truncate() - figure.position).extend(at.z).to_array(),
                );
            }
        }
    }
    all
}

/// The table that `tests/python/leaks.py` tries to tell the answers from.
#[test]
#[ignore = "takes minutes; `.ci/referee` runs it"]
fn a_thousand_clips_of_each_kind_are_written_for_the_classifier() {
    let folder = std::path::PathBuf::from(std::env::var_os("TOUCHLINE_CLIPS").unwrap());
    for kind in fouls() {
        let orders = (9000..9005).flat_map(|seed| paper(seed, 200, &[kind]).orders());
        let rows = Vec::from_iter(orders).into_par_iter().map(|order| {
            let (Subject::OneOf(_, story), clip) = (order.subject, question(order)) else {
                panic!()
            };
            let key = clip.key.0 as usize;
            let row =
                |last| Vec::from_iter(features(&clip, last).iter().map(f32::to_string)).join(",");
            [key - HALF_A_SECOND, key + 10].map(|last| format!("{story},{}\n", row(last)))
        });
        let rows: Vec<_> = rows.collect();
        assert_eq!(rows.len(), 1000);
        for (place, when) in ["before", "after"].into_iter().enumerate() {
            let table = String::from_iter(rows.iter().map(|it| &*it[place]));
            std::fs::write(folder.join(format!("{kind}-{when}.csv")), table).unwrap();
        }
    }
}
