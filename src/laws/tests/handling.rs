//! Law 12: handball, and the keeper's hands.

use TouchKind::{Catch, Deflection};

use super::*;

#[test]
fn an_arm_that_keeps_out_a_goal_is_judged_by_how_it_got_there() {
    let blocks = |p: &mut Pitch, arm| {
        p.touch(A(9), SHOT, (45.0, 0.0));
        p.touch_as(D(2), Deflection, (52.0, 1.0), |play| {
            (play.arm, play.stops) = (Some(arm), Threat::ObviousChance)
        });
    };
    for (arm, card) in [(Arm::Deliberate, Red), (Arm::Spread, Yellow)] {
        each_way(|p| {
            blocks(p, arm);
            p.gives(Penalty, ATTACK).shows(D(2), &[card]);
        });
    }
    each_way(|p| {
        blocks(p, Arm::Natural);
        p.plays_on().no_card();
    });
}

#[test]
fn a_shot_that_goes_in_off_a_defenders_hand_is_a_goal_and_one_that_is_then_caught_a_penalty() {
    let brushes = |p: &mut Pitch, arm| {
        p.touch(A(9), SHOT, (40.0, 0.0)).touch_as(D(2), Deflection, (48.0, 1.0), |play| {
            (play.arm, play.stops, play.advantage) = (Some(arm), Threat::ObviousChance, true);
        });
        p.plays_on();
    };
    for arm in [Arm::Deliberate, Arm::Spread] {
        each_way(|p| {
            brushes(p, arm);
            p.goes_in().is_goal().no_card();
        });
    }
    each_way(|p| {
        brushes(p, Arm::Spread);
        p.touch(GK, Catch, (51.0, 1.0)).gives(Penalty, ATTACK);
    });
}

#[test]
fn an_accidental_arm_rules_out_his_own_goal_at_once_but_not_a_team_mates() {
    let off_arm = |p: &mut Pitch| {
        _ = p
            .touch_as(A(9), Deflection, (44.0, 0.0), |play| play.arm = Some(Arm::Natural))
            .plays_on()
    };
    each_way(|p| {
        off_arm(p);
        p.touch(A(9), SHOT, (44.5, 0.0))
            .goes_in()
            .gives(FreeKick, DEFENCE)
            .at((44.0, 0.0))
            .no_card();
        assert_eq!(p.goals(ATTACK), 0);
    });
    each_way(|p| {
        off_arm(p);
        p.touch(A(9), SHOT, (44.5, 0.0)).touch(GK, TouchKind::Parry, (51.0, 1.0));
        p.goes_in().gives(FreeKick, DEFENCE);
    });
    each_way(|p| {
        off_arm(p);
        p.touch(A(10), SHOT, (43.0, 2.0)).goes_in().is_goal();
    });
}

#[test]
fn a_keeper_may_not_pick_up_a_kicked_back_pass_or_a_throw_in() {
    for (at, kick) in [((44.0, 6.0), (44.0, 6.0)), ((50.0, 2.0), (47.0, 2.0))] {
        each_way(|p| {
            _ = p
                .passes_back(D(4), (30.0, 0.0))
                .touch(GK, Catch, at)
                .gives(IndirectFreeKick, ATTACK)
                .at(kick)
                .no_card()
        });
    }
    each_way(|p| {
        p.passes_back(D(4), (30.0, 0.0))
            .controls(GK, (44.0, 6.0))
            .touch(GK, Catch, (44.0, 6.0))
            .gives(IndirectFreeKick, ATTACK);
    });
    each_way(|p| {
        p.put(D(2), (40.0, 34.4)).restart(ThrowIn, DEFENCE, (40.0, 34.0));
        p.touch_as(D(2), PASS, (40.0, 34.0), |play| play.touch.part = Part::Hands);
        p.touch(GK, Catch, (45.0, 15.0)).gives(IndirectFreeKick, ATTACK).at((45.0, 15.0)).no_card();
    });
}

#[test]
fn a_keeper_may_pick_up_a_header_or_a_back_pass_that_he_has_tried_to_clear() {
    each_way(|p| {
        _ = p
            .touch_as(D(4), PASS, (35.0, 0.0), |play| {
                (play.touch.part, play.to_keeper) = (Part::Head, true)
            })
            .touch(GK, Catch, (44.0, 6.0))
            .plays_on()
    });
    each_way(|p| {
        _ = p
            .passes_back(D(4), (30.0, 0.0))
            .touch(GK, CLEARANCE, (45.0, 0.0))
            .touch(GK, Catch, (44.0, 1.0))
            .plays_on()
    });
}

#[test]
fn holding_the_ball_beyond_eight_seconds_gives_a_corner_and_bouncing_it_counts() {
    each_way(|p| {
        _ = p
            .touch(GK, Catch, (45.0, -6.0))
            .wait(7.5)
            .touch(GK, CLEARANCE, (45.0, -6.0))
            .wait(2.0)
            .plays_on()
    });
    each_way(|p| {
        p.touch(GK, Catch, (45.0, -6.0))
            .wait(5.0)
            .touch(GK, Catch, (45.0, -6.0))
            .wait(2.0)
            .plays_on();
        p.wait(2.0).gives(Corner, ATTACK).at((52.5, -34.0));
    });
}

#[test]
fn a_keeper_may_not_pick_it_up_twice_nor_reach_outside_his_area() {
    each_way(|p| {
        p.touch(GK, Catch, (46.0, 0.0))
            .touch_as(GK, TouchKind::Carry, (45.0, 0.0), |play| play.touch.part = Part::Hands);
        p.touch(GK, Catch, (42.0, 0.0)).gives(IndirectFreeKick, ATTACK).at((42.0, 0.0)).no_card();
    });
    each_way(|p| {
        _ = p
            .put(GK, (36.3, 0.0))
            .touch(GK, Catch, (35.5, 0.0))
            .gives(FreeKick, ATTACK)
            .at((35.5, 0.0))
            .no_card()
    });
}

#[test]
fn the_referees_hand_counts_the_keepers_last_five_seconds() {
    each_way(|p| {
        assert!(!p.touch(GK, Catch, (45.0, -6.0)).wait(2.9).referee.has_an_arm_up());
        assert!(p.wait(0.2).referee.has_an_arm_up());
        assert!(!p.touch(GK, CLEARANCE, (45.0, -6.0)).referee.has_an_arm_up());
    });
}

#[test]
fn a_keeper_can_score_with_a_punt_but_not_with_a_throw() {
    let holds = |p: &mut Pitch| _ = p.touch(A(0), Catch, (-45.0, 0.0));
    each_way(|p| {
        holds(p);
        p.touch(A(0), CLEARANCE, (-45.0, 0.0)).goes_in().is_goal();
    });
    each_way(|p| {
        holds(p);
        p.touch_as(A(0), PASS, (-45.0, 0.0), |play| play.touch.part = Part::Hands);
        p.goes_in().gives(GoalKick, DEFENCE);
    });
}
