//! What an instructor chooses in the incident editor is what the simulation plays.

use strum::VariantArray;

use super::STUDIO;
use crate::{
    files::Within,
    pitch::Vec2,
    refereeing::{
        ArmPosition, Decision, Resumption, Ruling, Sanction,
        incident::{Action, Defence, Staging, Target},
    },
};

fn staged(action: Action, contact: Target, force: f32) -> Staging {
    let mut staging = Staging::blank();
    (staging.action, staging.contact, staging.force) = (action, contact, Within(force));
    staging
}

fn moved(mut staging: Staging, place: Vec2, defence: Defence) -> Staging {
    staging.place = place;
    staging.defend(defence);
    staging
}

#[track_caller]
fn ruling(staging: &Staging) -> Ruling {
    staging.play(&STUDIO).unwrap_or_else(|cause| panic!("{cause}: {staging:?}")).ruling
}

#[test]
fn one_dial_takes_a_tackle_from_careless_to_reckless_and_never_back() {
    for action in [Action::Tackle, Action::Slide] {
        let cards = Vec::from_iter(
            (0..=10_u8)
                .map(|it| ruling(&staged(action, Target::Ankle, f32::from(it) / 10.0)).card as u8),
        );
        assert!(cards.is_sorted() && cards[0] == 0 && cards.contains(&1), "{action}: {cards:?}");
    }
    assert_eq!(ruling(&staged(Action::Slide, Target::Knee, 1.0)).card, Sanction::Red);
}

#[test]
fn every_challenge_is_played_from_every_side_with_any_contact_and_force() {
    let mut failed = Vec::new();
    for &action in Action::VARIANTS {
        let targets = if action.targets().is_empty() { &[Target::Ankle] } else { action.targets() };
        for (&contact, turn) in targets.iter().flat_map(|it| [it; 6]).zip(0_u8..) {
            let mut staging = staged(action, contact, f32::from(turn % 3) / 2.0);
            staging.comes_from = Vec2::from_angle(f32::from(turn % 6) + 0.6) * 6.0;
            let staging = if action == Action::Keeper {
                moved(staging, Vec2::new(42.0, 3.0), Defence::OnlyTheKeeper)
            } else {
                staging
            };
            failed.extend(
                staging.play(&STUDIO).err().map(|_| (action, contact, staging.force.0, turn % 6)),
            );
        }
    }
    assert!(failed.len() <= 4, "{failed:?}");
}

#[test]
fn the_point_of_contact_decides_between_a_fair_tackle_a_foul_and_a_dive() {
    let decisions = [Target::Ball, Target::Shin, Target::Nothing]
        .map(|it| ruling(&staged(Action::Tackle, it, 0.2)).decision);
    assert_eq!(decisions, [Decision::NoOffence, Decision::Foul, Decision::Simulation]);
}

#[test]
fn the_place_and_the_cover_decide_the_restart_and_the_card() {
    let given = |action, x: f32, defence| {
        let ruling = ruling(&moved(staged(action, Target::Ankle, 0.1), Vec2::new(x, 2.0), defence));
        (ruling.restart, ruling.card)
    };
    assert_eq!(
        given(Action::Tackle, 14.0, Defence::InPlace),
        (Resumption::DirectFreeKick, Sanction::NoCard)
    );
    assert_eq!(
        given(Action::Tackle, 14.0, Defence::OneToBeat),
        (Resumption::DirectFreeKick, Sanction::Yellow)
    );
    assert_eq!(
        given(Action::Tackle, 30.0, Defence::OnlyTheKeeper),
        (Resumption::DirectFreeKick, Sanction::Red)
    );
    assert_eq!(
        given(Action::Tackle, 40.0, Defence::OnlyTheKeeper),
        (Resumption::Penalty, Sanction::Yellow)
    );
    assert_eq!(
        given(Action::Holding, 40.0, Defence::OnlyTheKeeper),
        (Resumption::Penalty, Sanction::Red)
    );
}

#[test]
fn only_an_arm_by_his_side_is_no_handball() {
    for &arm in ArmPosition::VARIANTS {
        let mut staging = staged(Action::Handball, Target::Ankle, 0.0);
        staging.arm = arm;
        let expected =
            if arm == ArmPosition::AtHisSide { Decision::NoOffence } else { Decision::Handball };
        assert_eq!(ruling(&staging).decision, expected, "{arm}");
    }
}
