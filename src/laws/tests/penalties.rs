//! Law 14.

use TouchKind::{Deflection, Parry};

use super::*;

const MARK: At = (41.5, 0.0);

impl Pitch {
    pub(super) fn penalty(&mut self) -> &mut Self {
        self.figure(GK).facing = self.point((-1.0, 0.0));
        self.put(GK, (52.5, 0.0)).restart(Penalty, ATTACK, MARK)
    }

    pub(super) fn takes_penalty(&mut self, taker: Who) -> &mut Self {
        self.touch(taker, SHOT, MARK)
    }

    fn saved(&mut self) -> &mut Self {
        self.touch(GK, Parry, (52.0, 1.0))
    }
}

#[test]
fn an_attacker_who_encroaches_is_punished_only_if_he_gets_involved() {
    let taken = |p: &mut Pitch| _ = p.penalty().put(A(10), (37.0, 8.0)).takes_penalty(A(9));
    each_way(|p| {
        taken(p);
        p.goes_in().is_goal();
    });
    each_way(|p| {
        taken(p);
        p.saved().touch(A(10), SHOT, (46.0, 3.0)).gives(IndirectFreeKick, DEFENCE).at((46.0, 3.0));
    });
}

#[test]
fn a_defender_who_encroaches_causes_a_retake_only_if_he_gets_involved() {
    let taken = |p: &mut Pitch| _ = p.penalty().put(D(5), (37.0, -8.0)).takes_penalty(A(9));
    each_way(|p| {
        taken(p);
        p.saved().touch(D(5), CLEARANCE, (46.0, -2.0)).gives(Penalty, ATTACK);
    });
    each_way(|p| {
        taken(p);
        p.goes_wide().gives(GoalKick, DEFENCE);
    });
}

#[test]
fn a_keeper_off_his_line_is_punished_only_if_he_saves_and_is_warned_before_he_is_booked() {
    let taken = |p: &mut Pitch, x| _ = p.penalty().put(GK, (x, 0.0)).takes_penalty(A(9));
    each_way(|p| {
        taken(p, 51.9);
        p.saved().gives(Penalty, ATTACK).no_card();
        taken(p, 51.9);
        p.saved().gives(Penalty, ATTACK).shows(GK, &[Yellow]);
    });
    each_way(|p| {
        taken(p, 51.9);
        p.goes_wide().gives(GoalKick, DEFENCE);
    });
    each_way(|p| {
        taken(p, 51.9);
        p.goes_in().is_goal();
    });
    // Striding out, with the back heel in the air above the line.
    each_way(|p| {
        let velocity = p.point((-3.0, 0.0));
        (p.figure(GK).velocity, p.figure(GK).stride) = (velocity, 0.875);
        taken(p, 52.0);
        p.saved().plays_on();
    });
}

#[test]
fn a_slip_onto_the_standing_foot_is_retaken_if_it_scores_and_punished_if_not() {
    let slips = |p: &mut Pitch, taker| {
        _ = p.penalty().takes_penalty(taker).touch(taker, Deflection, MARK).plays_on()
    };
    each_way(|p| {
        slips(p, A(9));
        p.goes_in().gives(Penalty, ATTACK);
        assert_eq!(p.goals(ATTACK), 0);
    });
    each_way(|p| {
        slips(p, A(9));
        p.saved().gives(IndirectFreeKick, DEFENCE).at(MARK);
    });
    each_way(|p| {
        let taker = p.reaches_shoot_out();
        slips(p, taker);
        p.saved();
        assert!(
            p.happened(|what| what == Happening::ShootOutKick { by: p.id(taker), scored: false })
        );
    });
}

#[test]
fn a_keeper_off_his_line_answers_for_a_ball_that_he_tips_wide_and_for_a_slip_but_not_for_a_miss() {
    let taken = |p: &mut Pitch| _ = p.penalty().put(GK, (51.9, 0.0)).takes_penalty(A(9));
    each_way(|p| {
        taken(p);
        p.touch_as(GK, Parry, (52.0, 3.0), |play| play.is_going_in = true).plays_on();
        p.see(&[Fact::Woodwork]).goes_wide().gives(Penalty, ATTACK);
    });
    each_way(|p| {
        taken(p);
        p.touch(A(9), Deflection, MARK).goes_wide().gives(Penalty, ATTACK);
    });
    each_way(|p| {
        taken(p);
        p.touch_as(GK, TouchKind::Catch, (51.0, 5.0), |play| play.was_going_in = false).plays_on();
    });
}

#[test]
fn the_taker_may_score_a_rebound_from_the_keeper_but_not_from_the_post() {
    each_way(|p| {
        p.penalty().takes_penalty(A(9)).see(&[Fact::Woodwork]).wait(0.5).touch(
            A(9),
            SHOT,
            (45.0, 1.0),
        );
        p.gives(IndirectFreeKick, DEFENCE).at((45.0, 1.0));
    });
    each_way(|p| {
        _ = p
            .penalty()
            .takes_penalty(A(9))
            .saved()
            .touch(A(9), SHOT, (45.0, 1.0))
            .goes_in()
            .is_goal()
    });
}

#[test]
fn he_may_check_his_run_up_but_not_fake_the_kick() {
    each_way(|p| {
        _ = p.penalty().put(A(9), (40.0, 0.0)).wait(1.0).takes_penalty(A(9)).goes_in().is_goal()
    });
    each_way(|p| {
        let by = p.id(A(9));
        p.penalty()
            .see(&[Fact::Feinted(by)])
            .gives(IndirectFreeKick, DEFENCE)
            .at(MARK)
            .shows(A(9), &[Yellow]);
    });
}

#[test]
fn a_penalty_must_go_forward() {
    each_way(|p| {
        p.penalty();
        p.ball.velocity = p.point((-3.0, 1.0)).extend(0.0);
        p.touch(A(9), PASS, MARK).gives(IndirectFreeKick, DEFENCE).at(MARK).no_card();
    });
}
