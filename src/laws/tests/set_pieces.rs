//! Laws 13, 15 and 16: free kicks, throw-ins and goal kicks.

use super::*;

#[test]
fn an_indirect_kick_needs_a_second_player_to_score_and_is_retaken_if_it_was_not_signalled() {
    let given = |p: &mut Pitch| _ = p.restart(IndirectFreeKick, ATTACK, (35.0, 0.0));
    each_way(|p| {
        given(p);
        p.touch(A(8), SHOT, (35.0, 0.0)).goes_in().gives(GoalKick, DEFENCE);
    });
    each_way(|p| {
        given(p);
        p.touch(A(8), SHOT, (35.0, 0.0))
            .touch(GK, TouchKind::Parry, (51.0, 1.0))
            .goes_in()
            .is_goal();
    });
    each_way(|p| {
        given(p);
        p.referee.stoppage.as_mut().unwrap().signalled = false;
        p.touch(A(8), SHOT, (35.0, 0.0)).goes_in().gives(IndirectFreeKick, ATTACK).at((35.0, 0.0));
    });
}

#[test]
fn the_arm_stays_up_for_an_indirect_kick_until_a_second_player_touches_it() {
    each_way(|p| {
        assert!(!p.restart(FreeKick, ATTACK, (0.0, 0.0)).referee.has_an_arm_up());
        assert!(p.restart(IndirectFreeKick, ATTACK, (0.0, 0.0)).referee.has_an_arm_up());
        assert!(p.touch(A(8), PASS, (0.0, 0.0)).wait(3.0).referee.has_an_arm_up());
        assert!(!p.controls(A(7), (9.0, 0.0)).referee.has_an_arm_up());
    });
}

#[test]
fn a_rebound_from_the_post_is_a_second_touch_for_the_taker() {
    each_way(|p| {
        p.restart(FreeKick, ATTACK, (30.0, 0.0))
            .touch(A(8), SHOT, (30.0, 0.0))
            .see(&[Fact::Woodwork]);
        p.controls(A(8), (44.0, 2.0)).gives(IndirectFreeKick, DEFENCE).at((44.0, 2.0));
    });
}

#[test]
fn attackers_keep_a_metre_from_a_wall_of_three_but_not_of_two() {
    let kick = |p: &mut Pitch, wall: &[f32]| {
        wall.iter().zip(2..).for_each(|(&y, place)| _ = p.put(D(place), (37.2, y)));
        p.put(A(9), (36.7, 0.0)).restart(FreeKick, ATTACK, (28.0, 0.0)).touch(
            A(8),
            SHOT,
            (28.0, 0.0),
        );
    };
    each_way(|p| {
        kick(p, &[-0.6, 0.0, 0.6]);
        p.gives(IndirectFreeKick, DEFENCE).at((36.7, 0.0));
    });
    each_way(|p| {
        kick(p, &[0.0, 0.6]);
        p.plays_on();
    });
}

/// The restart is taken before the referee has moved anybody back.
fn quickly(p: &mut Pitch) -> &mut Pitch {
    p.referee.stoppage.as_mut().unwrap().restart.ready = None;
    p
}

#[test]
fn a_defender_who_is_too_near_may_intercept_a_quick_free_kick_and_no_other() {
    let given = |p: &mut Pitch| _ = p.put(D(6), (33.0, 0.0)).restart(FreeKick, ATTACK, (28.0, 0.0));
    each_way(|p| {
        given(p);
        quickly(p).touch(A(8), PASS, (28.0, 0.0)).controls(D(6), (33.0, 0.0)).plays_on();
    });
    each_way(|p| {
        given(p);
        p.touch(A(8), PASS, (28.0, 0.0))
            .controls(D(6), (33.0, 0.0))
            .gives(FreeKick, ATTACK)
            .at((28.0, 0.0));
    });
}

#[test]
fn a_thrower_may_have_his_heels_on_the_line_but_no_whole_foot_inside_and_no_second_touch() {
    let throws = |p: &mut Pitch, y| {
        p.figure(A(2)).facing = p.point((0.0, -1.0));
        p.put(A(2), (10.0, y)).restart(ThrowIn, ATTACK, (10.0, 34.0));
        p.touch_as(A(2), PASS, (10.0, 34.0), |play| play.touch.part = Part::Hands);
    };
    each_way(|p| {
        throws(p, 33.88);
        p.controls(A(8), (12.0, 25.0)).plays_on();
    });
    each_way(|p| {
        throws(p, 33.75);
        p.gives(ThrowIn, DEFENCE).at((10.0, 34.0));
    });
    each_way(|p| {
        throws(p, 34.3);
        p.controls(A(2), (12.0, 31.0)).gives(IndirectFreeKick, DEFENCE).at((12.0, 31.0));
    });
    each_way(|p| {
        throws(p, 34.3);
        p.goes_in().gives(GoalKick, DEFENCE);
    });
}

#[test]
fn a_throw_in_or_goal_kick_is_lost_after_a_count_of_five_and_only_after_a_count() {
    each_way(|p| {
        p.restart(ThrowIn, ATTACK, (10.0, 34.0))
            .see(&[Fact::Stalling])
            .wait(5.0)
            .gives(ThrowIn, DEFENCE)
            .at((10.0, 34.0))
            .no_card();
    });
    each_way(|p| {
        p.restart(GoalKick, DEFENCE, (48.0, -5.0))
            .see(&[Fact::Stalling])
            .wait(5.0)
            .gives(Corner, ATTACK)
            .at((52.5, -34.0))
            .no_card();
    });
    each_way(|p| {
        p.put(A(2), (10.0, 34.3))
            .restart(ThrowIn, ATTACK, (10.0, 34.0))
            .wait(15.0)
            .touch(A(2), PASS, (10.0, 34.0))
            .plays_on();
    });
}

#[test]
fn an_attacker_may_go_for_a_goal_kick_once_it_is_kicked_and_not_before() {
    let given =
        |p: &mut Pitch, x| _ = p.put(A(9), (x, 0.0)).restart(GoalKick, DEFENCE, (48.0, 3.0));
    each_way(|p| {
        given(p, 35.0);
        p.touch(GK, PASS, (48.0, 3.0))
            .controls(D(4), (46.0, 10.0))
            .touch(A(9), TouchKind::Tackle, (46.0, 10.0))
            .plays_on();
    });
    each_way(|p| {
        given(p, 40.0);
        quickly(p).touch(GK, PASS, (48.0, 3.0)).controls(A(9), (40.0, 0.0)).plays_on();
    });
    each_way(|p| {
        given(p, 47.0);
        p.controls(A(9), (48.0, 3.0)).gives(GoalKick, DEFENCE);
    });
}
