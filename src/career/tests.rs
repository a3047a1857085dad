//! What is kept, and that nothing is lost or won for nothing.

use std::{fs, sync::Arc};

use super::{
    challenges::{CHALLENGES, TRIES},
    *,
};
use crate::{
    coaching::{Repetition, Steering},
    pilot::{Intent, Pilot},
    pitch::Snapshot,
    scenario::{Choices, Setup},
};

fn game(scenario: &str) -> Match {
    let choices =
        Choices { scenario: Some(scenario.to_owned()), minutes: Some(1.0), ..Choices::default() };
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1)
}

#[test]
fn a_cup_is_won_in_three_ties_and_is_played_out_without_him_if_he_loses() {
    let ended = |score| Snapshot { score, ..game("match").snapshot() };
    let (mut cup, data) = (Cup::draw("harbour", (4, 5), 1.0, 7), DataFolder::shipped());
    let mut lost = cup.clone();
    for round in cup::ROUNDS {
        assert_eq!(cup.next_tie().unwrap().0, round);
        cup.go_on(&ended([0, 0]), &data).unwrap();
        assert_eq!(cup.next_tie().unwrap().0, round, "a tie with no winner is played again");
        cup.go_on(&ended([2, 1]), &data).unwrap();
    }
    assert_eq!(
        (cup.winner().unwrap().as_str(), cup.next_tie(), cup.fault()),
        ("harbour", None, None)
    );
    lost.go_on(&ended([0, 1]), &data).unwrap();
    assert!(lost.next_tie().is_none() && lost.winner().is_some_and(|it| it != "harbour"));
}

#[test]
fn team_mates_bring_their_trust_to_the_next_match_whatever_his_shirt() {
    let (folder, mate) = (tempfile::tempdir().unwrap(), PlayerId::at(6));
    let (data, mut first) = (DataFolder::at(folder.path()), game("match"));
    let turn = Turn::Set(0.2);
    first.intervene(Intervention::Feeling { player: mate, dial: Dial::Trust(9), turn }).unwrap();
    Career::change(&data, |it| {
        it.note(PlayerId::at(9), &first, ("2026-08-01T18:30:00Z".into(), 6.5))
    })
    .unwrap();
    for (scenario, expected) in [("uplands v harbour", 0.2), ("harbour v foundry", 0.5)] {
        let (mut next, [him, mate]) = (game(scenario), [PlayerId::at(21), PlayerId::at(17)]);
        Career::open(&data)
            .unwrap()
            .trust_to_restore(him, &next)
            .into_iter()
            .for_each(|it| next.intervene(it).unwrap());
        assert_eq!(
            next.dial(mate, Dial::Trust(next.sheets().shirt(him).number)).unwrap().0,
            expected
        );
    }
}

#[test]
fn a_damaged_or_newer_file_is_named_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (data, path) = (DataFolder::at(folder.path()), folder.path().join(FILE));
    Career::change(&data, |it| it.cup = Some(Cup::draw("harbour", (9, 11), 4.0, 1))).unwrap();
    let sound = fs::read_to_string(&path).unwrap();
    for (from, to) in [("version: 1", "version: 2"), ("place: 9", "place: 11"), ("rounds", "round")]
    {
        fs::write(&path, sound.replace(from, to)).unwrap();
        assert!(Career::change(&data, |_| {}).unwrap_err().to_string().contains(FILE));
        assert_eq!(fs::read_to_string(&path).unwrap(), sound.replace(from, to));
    }
}

#[test]
fn doing_nothing_earns_no_star() {
    for name in CHALLENGES {
        let choices = Choices { scenario: Some(name.to_owned()), ..Choices::default() };
        let (setup, mut best) =
            (Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), Best::default());
        for seed in 0..TRIES {
            let mut repetition = Repetition::new(setup.clone(), seed.into());
            let (mut pilot, intent) = (Pilot::new(repetition.trainee), Intent::default());
            while !repetition.game().is_over() {
                let controls = pilot.controls(&repetition.game().snapshot(), &intent);
                repetition.step(Some(Steering { intent, controls }));
            }
            best.add(&repetition);
        }
        assert_eq!(best.stars(), 0, "{name}");
    }
}
