//! Laws 8, 9, 10 and 17: kick-offs, dropped balls, the lines and corners.

use super::*;

fn kicks_off(p: &mut Pitch) -> &mut Pitch {
    p.restart(KickOff, ATTACK, (0.0, 0.0)).put(A(9), (0.5, 0.0)).touch(A(9), PASS, (0.0, 0.0))
}

#[test]
fn a_kick_off_can_score_but_not_against_its_own_team() {
    each_way(|p| _ = kicks_off(p).goes_in().is_goal());
    each_way(|p| {
        kicks_off(p)
            .rolls_to((-52.0, 1.0))
            .rolls_to((-53.0, 1.0))
            .gives(Corner, DEFENCE)
            .at((-52.5, 34.0));
        assert_eq!(p.referee.score, [0, 0]);
    });
}

#[test]
fn only_the_taker_may_be_in_the_other_half_at_a_kick_off_and_he_plays_it_once() {
    each_way(|p| _ = kicks_off(p).controls(A(8), (-8.0, 0.0)).plays_on());
    each_way(|p| _ = kicks_off(p.put(A(7), (2.0, 15.0))).gives(KickOff, ATTACK));
    each_way(|p| _ = kicks_off(p.put(D(7), (6.0, 5.0))).gives(KickOff, ATTACK));
    each_way(|p| {
        _ = kicks_off(p).controls(A(9), (1.0, 0.0)).gives(IndirectFreeKick, DEFENCE).at((1.0, 0.0))
    });
}

#[test]
fn a_stoppage_in_the_area_is_dropped_for_the_keeper_with_the_others_four_metres_off() {
    each_way(|p| {
        let going_to = Some(p.attackers);
        p.put(A(9), (40.0, 7.0)).controls(A(9), (40.0, 8.0)).see(&[Fact::Injury { going_to }]);
        p.gives(DroppedBall, DEFENCE).put(GK, (41.0, 8.0)).wait(100.0).gives(DroppedBall, DEFENCE);
        let station = p.referee.stations[p.id(A(9)).index()].unwrap();
        assert!(station.distance(p.point((40.0, 8.0))) >= 4.0);
    });
}

#[test]
fn a_dropped_ball_goes_to_the_team_that_would_have_had_it_or_else_the_last_to_touch() {
    each_way(|p| {
        let going_to = Some(p.attackers.opponents());
        p.touch(A(8), PASS, (10.0, 20.0))
            .see(&[Fact::Injury { going_to }])
            .gives(DroppedBall, DEFENCE)
            .at((10.0, 20.0));
    });
    each_way(|p| {
        p.touch(A(8), PASS, (10.0, 20.0))
            .see(&[Fact::Injury { going_to: None }])
            .gives(DroppedBall, ATTACK)
            .at((10.0, 20.0));
    });
}

#[test]
fn a_dropped_ball_may_be_dribbled_but_needs_a_second_player_to_score_and_must_land_first() {
    let dribbles = |p: &mut Pitch| {
        p.restart(DroppedBall, ATTACK, (30.0, 0.0)).see(&[]).plays_on();
        (30..33).for_each(|x| _ = p.controls(A(8), (x as f32, 0.0)).plays_on());
    };
    each_way(|p| {
        dribbles(p);
        p.goes_in().gives(GoalKick, DEFENCE);
    });
    each_way(|p| {
        dribbles(p);
        p.touch(A(7), SHOT, (33.0, 0.0)).goes_in().is_goal();
    });
    each_way(|p| {
        _ = p
            .restart(DroppedBall, ATTACK, (30.0, 0.0))
            .touch(A(8), PASS, (30.0, 0.0))
            .gives(DroppedBall, ATTACK)
    });
}

#[test]
fn the_ball_is_out_only_when_all_of_it_is_over_the_touchline() {
    each_way(|p| {
        _ = p
            .touch(A(7), PASS, (10.0, 30.0))
            .rolls_to((10.0, 34.10))
            .rolls_to((11.0, 33.0))
            .plays_on()
    });
    each_way(|p| {
        _ = p
            .touch(A(7), PASS, (10.0, 30.0))
            .rolls_to((10.0, 34.12))
            .gives(ThrowIn, DEFENCE)
            .at((10.0, 34.0))
    });
}

#[test]
fn a_ball_off_the_referee_is_dropped_only_if_it_matters() {
    let hits = |p: &mut Pitch| {
        _ = p.touch(A(8), PASS, (0.0, 0.0)).ball_at((5.0, 3.0)).see(&[Fact::HitReferee])
    };
    each_way(|p| {
        hits(p);
        p.controls(D(6), (7.0, 3.0)).gives(DroppedBall, ATTACK).at((5.0, 3.0));
        assert!(p.happened(|what| what == Happening::OffTheReferee));
    });
    each_way(|p| {
        hits(p);
        p.controls(A(4), (3.0, 3.0)).controls(D(6), (7.0, 3.0)).plays_on();
    });
    each_way(|p| {
        hits(p);
        p.touch_as(A(4), TouchKind::Control, (9.0, 3.0), |play| {
            play.stops = Threat::PromisingAttack
        })
        .gives(DroppedBall, ATTACK);
    });
}

#[test]
fn a_goal_needs_the_whole_ball_over_the_line_if_only_for_an_instant() {
    let shot = |p: &mut Pitch, furthest: f32| {
        p.touch(A(9), SHOT, (45.0, 1.0)).rolls_to((furthest, 1.0));
    };
    each_way(|p| {
        shot(p, 52.60);
        p.touch(GK, TouchKind::Parry, (52.60, 1.0)).rolls_to((52.0, 1.0)).plays_on();
    });
    each_way(|p| {
        shot(p, 52.62);
        p.is_goal();
    });
    // At both ticks it is outside the posts' span, and between them it is over the line inside.
    each_way(|p| {
        p.touch(A(9), SHOT, (52.55, 3.4)).rolls_to((52.75, 3.9)).is_goal();
    });
    each_way(|p| {
        let (from, furthest) =
            (p.point((52.3, 1.0)).extend(0.5), p.point((52.62, 1.0)).extend(0.5));
        p.touch(A(9), SHOT, (45.0, 1.0))
            .ball_at((52.4, 1.0))
            .see(&[Fact::Travelled { from, to: furthest }])
            .is_goal();
    });
}

#[test]
fn a_ball_over_the_bar_is_no_goal() {
    each_way(|p| {
        let (from, to) = (p.point((52.3, 0.0)).extend(2.7), p.point((52.9, 0.0)).extend(2.3));
        p.touch(A(9), SHOT, (40.0, 0.0))
            .see(&[Fact::Travelled { from, to }])
            .gives(GoalKick, DEFENCE);
    });
}

#[test]
fn a_deflected_shot_is_a_corner_on_that_side_and_a_corner_can_score() {
    each_way(|p| {
        p.touch(A(9), SHOT, (35.0, 0.0))
            .touch(D(4), TouchKind::Deflection, (45.0, -8.0))
            .rolls_to((53.0, -8.0));
        p.gives(Corner, ATTACK).at((52.5, -34.0));
        p.restart(Corner, ATTACK, (51.9, -33.4))
            .touch(A(7), SHOT, (51.9, -33.4))
            .goes_in()
            .is_goal();
    });
}

#[test]
fn a_corner_is_in_play_once_it_moves_so_another_may_take_it_on_but_not_the_taker() {
    let taps = |p: &mut Pitch| {
        _ = p
            .restart(Corner, ATTACK, (51.9, 33.5))
            .touch(A(7), PASS, (51.9, 33.5))
            .rolls_to((51.7, 33.5))
    };
    each_way(|p| {
        taps(p);
        p.controls(A(10), (51.7, 33.5)).touch(A(10), TouchKind::Carry, (50.0, 32.0)).plays_on();
    });
    each_way(|p| {
        taps(p);
        p.controls(A(7), (51.7, 33.5)).gives(IndirectFreeKick, DEFENCE).at((51.7, 33.5));
    });
}
