//! Laws 5 and 12: fouls, cards and advantage.

use FoulKind::{Holding, Trip};
use Severity::{Careless, ExcessiveForce, Reckless};
use Threat::{Nothing, ObviousChance, PromisingAttack};

use super::*;

#[test]
fn the_card_follows_the_force() {
    for (severity, cards) in [(Careless, &[][..]), (Reckless, &[Yellow]), (ExcessiveForce, &[Red])]
    {
        each_way(|p| {
            p.fouls(D(5), (10.0, 5.0), (Trip, severity, Nothing), false)
                .gives(FreeKick, ATTACK)
                .at((10.0, 5.0))
                .shows(D(5), cards);
        });
    }
}

#[test]
fn the_place_of_the_contact_decides_a_penalty_and_the_line_is_part_of_the_area() {
    let fouled = |p: &mut Pitch, kind, x| {
        _ = p.ball_at((34.0, 10.0)).fouls(D(5), (x, 10.0), (kind, Careless, Nothing), false)
    };
    each_way(|p| {
        fouled(p, Trip, 36.05);
        p.gives(Penalty, ATTACK).at((41.5, 0.0));
    });
    each_way(|p| {
        fouled(p.put(A(9), (37.0, 10.0)), Trip, 35.9);
        p.gives(FreeKick, ATTACK).at((35.9, 10.0));
    });
    each_way(|p| {
        let holding = (Holding, Careless, Nothing);
        p.fouls(D(5), (34.0, 10.0), holding, true)
            .fouls(D(5), (37.0, 10.0), holding, false)
            .gives(Penalty, ATTACK);
    });
}

#[test]
fn denying_an_obvious_chance_is_red_except_for_an_honest_tackle_that_gives_a_penalty() {
    for (kind, x, restart, card) in
        [(Trip, 33.0, FreeKick, Red), (Trip, 42.0, Penalty, Yellow), (Holding, 42.0, Penalty, Red)]
    {
        each_way(|p| {
            p.fouls(D(5), (x, 0.0), (kind, Careless, ObviousChance), false)
                .gives(restart, ATTACK)
                .shows(D(5), &[card]);
        });
    }
}

#[test]
fn stopping_a_promising_attack_is_a_booking() {
    each_way(|p| {
        _ = p
            .fouls(D(5), (15.0, 0.0), (Trip, Careless, PromisingAttack), false)
            .shows(D(5), &[Yellow])
    });
}

#[test]
fn play_goes_back_if_the_advantage_fails_at_once_and_not_if_it_was_had() {
    let fouled =
        |p: &mut Pitch| _ = p.fouls(D(5), (15.0, 0.0), (Trip, Careless, Nothing), true).plays_on();
    each_way(|p| {
        fouled(p);
        p.touch(A(9), TouchKind::Carry, (17.0, 0.0))
            .wait(2.0)
            .controls(D(4), (20.0, 0.0))
            .gives(FreeKick, ATTACK)
            .at((15.0, 0.0));
    });
    each_way(|p| {
        fouled(p);
        p.wait(3.1).gives(FreeKick, ATTACK).at((15.0, 0.0));
    });
    each_way(|p| {
        fouled(p);
        p.controls(A(10), (20.0, 0.0))
            .wait(10.0)
            .touch(A(10), SHOT, (40.0, 0.0))
            .goes_wide()
            .gives(GoalKick, DEFENCE);
    });
}

#[test]
fn after_advantage_recklessness_is_booked_at_the_next_stoppage_and_a_tactical_foul_is_not() {
    for (foul, cards) in
        [((Trip, Reckless, Nothing), &[Yellow][..]), ((Trip, Careless, PromisingAttack), &[])]
    {
        each_way(|p| {
            p.fouls(D(5), (15.0, 0.0), foul, true).controls(A(10), (20.0, 0.0)).wait(5.0).no_card();
            p.touch(D(3), TouchKind::Deflection, (25.0, 33.0))
                .rolls_to((25.0, 35.0))
                .gives(ThrowIn, ATTACK)
                .shows(D(5), cards);
        });
    }
}

#[test]
fn advantage_from_a_denied_chance_costs_no_card_if_they_score_and_a_yellow_if_they_miss() {
    let shot = |p: &mut Pitch| {
        p.fouls(D(5), (33.0, 0.0), (Holding, Careless, ObviousChance), true).touch(
            A(10),
            SHOT,
            (40.0, 0.0),
        );
    };
    each_way(|p| {
        shot(p);
        p.goes_in().is_goal().no_card();
    });
    each_way(|p| {
        shot(p);
        p.goes_wide().gives(GoalKick, DEFENCE).shows(D(5), &[Yellow]);
    });
}

#[test]
fn a_second_booking_is_a_sending_off_and_he_may_not_play_on_under_advantage() {
    let again = |p: &mut Pitch, advantage| {
        p.referee.already_cautioned(p.id(D(5)));
        p.fouls(D(5), (0.0, 10.0), (Trip, Reckless, Nothing), advantage);
    };
    each_way(|p| {
        again(p, false);
        p.gives(FreeKick, ATTACK).at((0.0, 10.0)).shows(D(5), &[Yellow, Red]);
        assert!(
            !p.figure(D(5)).playing && p.referee.ask_for_substitution(p.id(D(5)), (5, 15)).is_err()
        );
    });
    each_way(|p| {
        again(p, true);
        p.controls(A(10), (10.0, 5.0)).wait(4.0).touch(D(5), TouchKind::Tackle, (30.0, 5.0));
        p.gives(IndirectFreeKick, ATTACK).at((30.0, 5.0)).shows(D(5), &[Yellow, Red]);
    });
}

#[test]
fn holding_before_a_corner_is_warned_and_then_booked_but_after_it_is_a_penalty() {
    let holding = (Holding, Careless, Nothing);
    each_way(|p| {
        p.restart(Corner, ATTACK, (51.9, 33.5)).fouls(D(5), (45.0, 0.0), holding, false).no_card();
        assert!(p.happened(|what| what == Happening::Warning { to: p.id(D(5)) }));
        p.fouls(D(5), (45.0, 0.0), holding, false).shows(D(5), &[Yellow]);
        assert_eq!(p.referee.restart().unwrap().kind, Corner);
    });
    each_way(|p| {
        p.restart(Corner, ATTACK, (51.9, 33.5)).touch(A(7), PASS, (51.9, 33.5)).fouls(
            D(5),
            (45.0, 0.0),
            holding,
            false,
        );
        p.gives(Penalty, ATTACK);
    });
}

#[test]
fn a_goal_from_the_advantage_does_not_excuse_a_reckless_tackle() {
    each_way(|p| {
        p.fouls(D(5), (33.0, 0.0), (Trip, Reckless, Nothing), true);
        p.touch(A(10), PASS, (40.0, 9.0)).goes_in().is_goal().shows(D(5), &[Yellow]);
    });
}
