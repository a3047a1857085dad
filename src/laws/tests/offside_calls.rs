//! Law 11.

use super::{super::offside::measure, *};
use crate::body::pose::BodyPart;

/// A pass from (20, 0) with the number 9 reaching `x`.
fn passed_with_nine_at(p: &mut Pitch, x: f32) -> &mut Pitch {
    p.reach(A(9), x).touch(A(8), PASS, (20.0, 0.0))
}

fn margin(p: &Pitch) -> Option<f32> {
    p.log.iter().find_map(|event| match event.what {
        Happening::Offside { margin_m, .. } => Some(margin_m),
        _ => None,
    })
}

#[test]
fn level_is_onside_and_three_centimetres_is_a_kick_where_he_plays_it() {
    each_way(|p| _ = passed_with_nine_at(p, 30.0).controls(A(9), (38.0, 4.0)).plays_on());
    each_way(|p| {
        passed_with_nine_at(p, 30.03)
            .controls(A(9), (38.0, 4.0))
            .gives(IndirectFreeKick, DEFENCE)
            .at((38.0, 4.0));
        assert_eq!(margin(p), Some(0.03));
    });
    each_way(|p| {
        p.referee.config.limits.offside_tolerance_m = 0.05;
        passed_with_nine_at(p, 30.03).controls(A(9), (38.0, 4.0)).plays_on();
    });
}

#[test]
fn hands_count_for_neither_player_but_a_shoulder_does() {
    let hand = |p: &mut Pitch, who| Pose::of(p.figure(who)).arms[0].end.x * p.attackers.forward();
    each_way(|p| {
        p.figure(A(9)).gesture = Gesture::PlayOn;
        passed_with_nine_at(p, 29.9).controls(A(9), (35.0, 0.0)).plays_on();
        assert!(hand(p, A(9)) > 30.1);
    });
    each_way(|p| {
        p.figure(D(1)).gesture = Gesture::PlayOn;
        p.reach(D(1), 30.0);
        assert!(hand(p, D(1)) > 30.2);
        passed_with_nine_at(p, 30.2)
            .controls(A(9), (35.0, 0.0))
            .gives(IndirectFreeKick, DEFENCE)
            .at((35.0, 0.0));
    });
    each_way(|p| {
        p.figure(A(9)).facing = Vec2::Y;
        passed_with_nine_at(p, 30.1);
        let found = measure(p.id(A(9)), p.ball.position, &p.figures.each_ref());
        assert_eq!((found.attacker.part, found.margin_m), (BodyPart::Shoulder, 0.1));
        p.controls(A(9), (35.0, 0.0)).gives(IndirectFreeKick, DEFENCE);
    });
}

#[test]
fn nobody_is_offside_in_his_own_half_or_on_the_halfway_paint() {
    for (foot, onside) in [(-0.5, true), (0.05, true), (0.2, false)] {
        each_way(|p| {
            (1..TEAM_SIZE).for_each(|place| _ = p.reach(D(place), -5.0));
            p.reach(A(9), foot).touch(A(8), PASS, (-20.0, 0.0)).controls(A(9), (15.0, 0.0));
            _ = if onside {
                p.plays_on()
            } else {
                p.gives(IndirectFreeKick, DEFENCE).at((15.0, 0.0))
            };
        });
    }
}

#[test]
fn a_stranded_keeper_can_be_the_second_last_opponent() {
    let pass = |p: &mut Pitch| {
        p.reach(GK, 40.0)
            .reach(D(2), 52.5)
            .reach(A(9), 45.0)
            .touch(A(8), PASS, (35.0, 0.0))
            .controls(A(9), (46.0, 1.0));
    };
    each_way(|p| {
        pass(p);
        p.gives(IndirectFreeKick, DEFENCE).at((46.0, 1.0));
    });
    each_way(|p| {
        pass(p.reach(D(3), 48.0));
        p.plays_on();
    });
}

#[test]
fn with_no_keeper_on_the_pitch_two_outfield_players_still_make_the_line() {
    for (x, onside) in [(29.0, true), (31.0, false)] {
        each_way(|p| {
            p.figure(GK).playing = false;
            passed_with_nine_at(p.reach(D(2), 40.0), x).controls(A(9), (35.0, 0.0));
            assert_eq!(p.referee.restart().is_none(), onside);
        });
    }
}

#[test]
fn a_player_who_took_no_part_is_judged_afresh_at_the_next_pass_and_is_onside_behind_the_ball() {
    each_way(|p| {
        passed_with_nine_at(p.reach(A(7), 28.0), 33.0).controls(A(7), (36.0, 15.0));
        p.reach(A(9), 44.0)
            .touch(A(7), PASS, (48.0, 15.0))
            .touch(A(9), SHOT, (44.0, 0.0))
            .goes_in()
            .is_goal();
    });
}

#[test]
fn hiding_a_shot_from_the_keeper_is_offside_and_standing_clear_is_not() {
    let shot = |p: &mut Pitch, y| {
        _ = p.reach(D(1), 42.0).put(A(9), (49.0, y)).touch(A(8), SHOT, (32.0, 0.0))
    };
    each_way(|p| {
        shot(p, 0.0);
        p.see(&[Fact::Interfered(p.id(A(9)))])
            .goes_in()
            .gives(IndirectFreeKick, DEFENCE)
            .at((49.0, 0.0));
        assert_eq!(p.goals(ATTACK), 0);
    });
    each_way(|p| {
        shot(p, 12.0);
        p.goes_in().is_goal();
    });
}

#[test]
fn a_botched_play_by_a_defender_ends_the_offside_but_a_deflection_or_a_punch_does_not() {
    each_way(|p| {
        passed_with_nine_at(p, 33.0)
            .touch_as(D(5), TouchKind::Miscontrol, (28.0, 0.0), |play| play.controlled = true);
        p.controls(A(9), (36.0, 3.0)).plays_on();
    });
    for (who, kind, at) in
        [(D(5), TouchKind::Miscontrol, (23.0, 0.0)), (GK, TouchKind::Parry, (50.0, 0.0))]
    {
        each_way(|p| {
            passed_with_nine_at(p, 33.0).touch(who, kind, at).controls(A(9), (36.0, 3.0));
            p.gives(IndirectFreeKick, DEFENCE).at((36.0, 3.0));
        });
    }
}

#[test]
fn throw_ins_goal_kicks_and_corners_are_exempt_and_free_kicks_are_not() {
    for (kind, at, x) in [
        (ThrowIn, (20.0, 34.0), 33.0),
        (GoalKick, (-47.0, 0.0), 33.0),
        (Corner, (51.9, 33.5), 52.2),
    ] {
        each_way(|p| {
            p.put(A(2), (at.0, at.1 * 1.01)).reach(A(9), x).restart(kind, ATTACK, at).touch(
                A(2),
                PASS,
                at,
            );
            p.controls(A(9), (x, 0.0)).plays_on();
        });
    }
    each_way(|p| {
        passed_with_nine_at(p.restart(FreeKick, ATTACK, (20.0, 0.0)), 33.0)
            .controls(A(9), (35.0, 0.0));
        p.gives(IndirectFreeKick, DEFENCE).at((35.0, 0.0));
    });
}

#[test]
fn a_defender_who_has_slid_over_the_goal_line_counts_as_on_it() {
    each_way(|p| {
        p.put(D(2), (53.5, 8.0)).reach(D(1), 44.0).reach(A(9), 48.0).touch(
            A(8),
            PASS,
            (40.0, 10.0),
        );
        p.touch(A(9), SHOT, (48.0, 0.0)).goes_in().is_goal().no_card();
    });
}

#[test]
fn a_kick_is_judged_when_boot_meets_ball_and_a_keepers_throw_when_he_lets_go() {
    each_way(|p| {
        _ = passed_with_nine_at(p, 29.95)
            .reach(A(9), 30.03)
            .see(&[])
            .controls(A(9), (35.0, 0.0))
            .plays_on()
    });
    each_way(|p| {
        (1..TEAM_SIZE).for_each(|place| _ = p.reach(D(place), -1.0));
        p.reach(A(9), -0.3).touch(A(0), TouchKind::Catch, (-45.0, 0.0)).reach(A(9), 0.4);
        p.touch_as(A(0), PASS, (-44.0, 0.0), |play| play.touch.part = Part::Hands);
        p.controls(A(9), (8.0, 0.0)).gives(IndirectFreeKick, DEFENCE).at((8.0, 0.0));
    });
}

#[test]
fn of_a_foul_and_an_offside_the_earlier_counts() {
    let trip = (FoulKind::Trip, Severity::Careless, Threat::Nothing);
    each_way(|p| {
        _ = passed_with_nine_at(p, 33.0)
            .fouls(D(5), (38.0, 0.0), trip, false)
            .gives(Penalty, ATTACK)
    });
    each_way(|p| {
        passed_with_nine_at(p, 33.0).controls(A(9), (37.0, 0.0)).fouls(
            D(5),
            (38.0, 0.0),
            trip,
            false,
        );
        p.gives(IndirectFreeKick, DEFENCE).at((37.0, 0.0));
    });
}
