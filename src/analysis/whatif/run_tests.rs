//! What a run's events are taken to mean. Home's 8 has the ball on the centre spot.

use super::{
    Order,
    run::{Follower, Footing, Run},
};
use crate::{
    agent::cases::Skill,
    pitch::{
        Field, Happening, MatchEvent, Part, PlayerId,
        Purpose::{Clearance, Pass, Shot},
        RestartKind,
        Side::{self, Away, Home},
        Snapshot, Tick, Touch,
        TouchKind::{self, Carry, Catch, Control, Deflection, Parry, Strike, Tackle},
        Vec2, Vec3,
    },
    sim::Match,
};

/// The second, the metres upfield, and what happened.
type Beat = (f32, f32, Happening);

fn touch(side: Side, place: usize, kind: TouchKind) -> Happening {
    let touch = Touch { by: PlayerId::new(side, place), kind, part: Part::Foot, meant_for: None };
    Happening::Touch { touch, restart: None }
}

fn his(kind: TouchKind) -> Beat {
    (0.2, 0.0, touch(Home, 8, kind))
}

fn given(side: Side, kind: RestartKind) -> Happening {
    Happening::Awarded { kind, side }
}

/// A run of five seconds, and how long it was followed for.
fn followed(skill: Skill, beats: &[Beat]) -> (Run, f64) {
    let player = PlayerId::new(Home, 8);
    let kick_off = Match::new(super::tests::teams().into(), 1).snapshot();
    let moment = Snapshot { restart: None, holder: Some(player), ..kick_off };
    let footing = Footing { side: Home, from: Vec2::ZERO, field: Field::FULL, length: Tick(250) };
    let order = Order { player, skill, with: None };
    let (mut follower, mut tick) =
        (Follower::new(footing, &moment, Some(player), Some(order)), Tick(0));
    while !follower.is_over() {
        tick.0 += 1;
        let due = beats.iter().filter(|beat| Tick::from_seconds(beat.0) == tick);
        let event =
            |&(_, x, what): &Beat| MatchEvent { tick, clock: moment.clock, at: Vec3::X * x, what };
        follower.hear(&Vec::from_iter(due.map(event)));
    }
    (follower.finish(), tick.seconds())
}

fn lost_and_gained(skill: Skill, beats: &[Beat]) -> (bool, f32) {
    let (run, _) = followed(skill, beats);
    (run.is_lost, run.gained_m)
}

#[test]
fn a_shot_or_a_clearance_that_the_other_team_gets_loses_the_ball_and_gains_nothing() {
    let endings = [
        touch(Away, 0, Catch),
        touch(Away, 3, Control),
        given(Away, RestartKind::GoalKick),
        given(Away, RestartKind::ThrowIn),
    ];
    for (skill, purpose) in [(Skill::Shoot, Shot), (Skill::Clear, Clearance), (Skill::Loft, Pass)] {
        // The later ones are still in the air when the five seconds are up.
        for (ending, second) in endings.into_iter().zip([3.0, 9.0, 4.0, 6.0]) {
            let beats = [his(Strike(purpose)), (second, 47.0, ending)];
            assert_eq!(lost_and_gained(skill, &beats), (true, 0.0), "{beats:?}");
        }
    }
}

#[test]
fn a_ball_that_is_left_to_nobody_is_lost() {
    assert_eq!(lost_and_gained(Skill::Clear, &[his(Strike(Clearance))]), (true, 0.0));
}

#[test]
fn a_tackle_a_clearance_or_a_parry_that_gives_us_the_restart_loses_nothing() {
    for kind in [Tackle, Strike(Clearance), Parry, Deflection] {
        let throw_in = given(Home, RestartKind::ThrowIn);
        let taken = (20.0, 20.0, touch(Home, 2, Control));
        let beats = [his(Carry), (1.0, 5.0, touch(Away, 4, kind)), (2.0, 20.0, throw_in), taken];
        assert_eq!(lost_and_gained(Skill::RunAtGoal, &beats), (false, 20.0), "{kind:?}");
    }
}

#[test]
fn ground_counts_until_the_ball_is_lost() {
    let dribble = [
        his(Carry),
        (2.0, 12.0, touch(Home, 8, Carry)),
        (3.0, 14.0, touch(Away, 4, Control)),
        (4.0, 30.0, touch(Home, 9, Control)),
    ];
    let (run, _) = followed(Skill::RunAtGoal, &dribble);
    assert_eq!((run.is_lost, run.gained_m, run.is_complete), (true, 12.0, None));
}

#[test]
fn the_wait_for_a_restart_is_no_play_so_a_penalty_that_is_won_is_taken() {
    let (run, seconds) = followed(
        Skill::RunAtGoal,
        &[
            his(Carry),
            // The defender has the ball as the whistle goes.
            (2.0, 40.0, touch(Away, 4, Control)),
            (2.0, 41.5, given(Home, RestartKind::Penalty)),
            (52.0, 41.5, touch(Home, 9, Strike(Shot))),
            (52.5, 52.6, Happening::Goal { side: Home, by: None }),
            (52.5, 0.0, given(Away, RestartKind::KickOff)),
        ],
    );
    assert!(run.has_scored && run.has_shot_in_the_box && !run.is_lost, "{run:?}");
    assert_eq!((run.gained_m, seconds), (52.5, 52.5));
}

#[test]
fn kicking_it_out_does_not_run_down_the_clock() {
    let (run, _) = followed(
        Skill::Clear,
        &[
            his(Strike(Clearance)),
            (1.0, -30.0, given(Away, RestartKind::ThrowIn)),
            (17.0, -30.0, touch(Away, 2, Strike(Pass))),
            (19.0, -40.0, touch(Away, 9, Strike(Shot))),
            (20.0, -52.6, Happening::Goal { side: Away, by: None }),
        ],
    );
    assert!(run.is_lost && run.has_conceded_a_shot && run.has_conceded && !run.has_scored);
}

#[test]
fn a_pass_is_complete_only_if_it_is_made_and_reaches_a_team_mate_who_is_onside() {
    let (pass, arrives) = (his(Strike(Pass)), (7.0, 30.0, touch(Home, 9, Control)));
    let flag = (7.0, 30.0, given(Away, RestartKind::IndirectFreeKick));
    let robbed = (0.2, 0.0, touch(Away, 4, Control));
    for (beats, is_complete, gained_m) in [
        (&[pass, arrives][..], true, 30.0),
        (&[pass, arrives, flag], false, 0.0),
        (&[robbed], false, 0.0),
    ] {
        let (run, _) = followed(Skill::Pass, beats);
        assert_eq!(
            (run.is_complete, run.is_lost, run.gained_m),
            (Some(is_complete), !is_complete, gained_m)
        );
    }
}
