//! Laws 3, 7 and 10: numbers, substitutes, added time and shoot-outs.

use super::{super::shoot_out::Kicks, *};

const VIOLENT: (FoulKind, Severity, Threat) =
    (FoulKind::Trip, Severity::ExcessiveForce, Threat::Nothing);

impl Pitch {
    fn defenders_down_to(&mut self, count: usize) -> &mut Self {
        (count..TEAM_SIZE).for_each(|place| self.referee.lose_player(self.id(D(place))));
        self
    }

    fn asks(&mut self, who: Who) -> Result<(), &'static str> {
        let place = self.id(who);
        self.referee.ask_for_substitution(place, (place.place() as u8, 20 + place.place() as u8))
    }

    fn ball_goes_out(&mut self) -> &mut Self {
        self.ball_at((10.0, 33.0)).rolls_to((10.0, 35.0))
    }

    fn play_resumes(&mut self) -> &mut Self {
        self.restart(FreeKick, ATTACK, (-5.0, 30.0))
            .touch(A(1), PASS, (-5.0, 30.0))
            .controls(A(10), (-6.0, 30.0))
    }

    fn replaces(&mut self, who: Who) -> &mut Self {
        self.asks(who).unwrap();
        self.ball_goes_out().put(who, (0.0, 35.0)).wait(2.5).put(who, (-9.0, 0.0)).play_resumes()
    }

    fn substitutions(&self) -> usize {
        self.log.iter().filter(|event| matches!(event.what, Happening::Substitution { .. })).count()
    }

    fn skips_to(&mut self, period: u8, seconds: f32) -> &mut Self {
        self.referee.clock = Clock { period, elapsed: Tick::from_seconds(seconds) };
        self
    }

    /// Level at full time. Whoever is attacking in this reflection has the next kick.
    pub(super) fn reaches_shoot_out(&mut self) -> Who {
        self.skips_to(2, 2700.0).see(&[]);
        if self.attackers == Side::Away {
            self.referee.count_shoot_out_kick(false);
        }
        A(self.referee.kicks.as_ref().unwrap().taker().place())
    }
}

#[test]
fn a_sending_off_ends_the_match_at_six_players_but_not_at_seven() {
    each_way(|p| {
        p.defenders_down_to(7).fouls(D(5), (10.0, 5.0), VIOLENT, false);
        assert!(p.referee.is_over && p.referee.restart().is_none());
        assert!(p.happened(|what| what == Happening::Abandoned { side: p.attackers.opponents() }));
    });
    each_way(|p| {
        _ = p.defenders_down_to(8).fouls(D(5), (10.0, 5.0), VIOLENT, false).gives(FreeKick, ATTACK)
    });
}

#[test]
fn a_move_may_finish_after_a_seventh_player_walks_off_but_play_does_not_restart() {
    each_way(|p| {
        p.defenders_down_to(7)
            .controls(A(9), (40.0, 0.0))
            .defenders_down_to(6)
            .wait(2.0)
            .plays_on();
        p.touch(A(9), SHOT, (45.0, 0.0)).goes_in();
        assert!(p.goals(ATTACK) == 1 && p.referee.is_over && p.referee.restart().is_none());
    });
}

#[test]
fn a_fourth_stoppage_for_substitutes_is_refused_but_half_time_is_not_counted() {
    each_way(|p| {
        p.skips_to(2, 600.0).replaces(A(2)).replaces(A(3)).replaces(A(4));
        assert!(p.substitutions() == 3 && p.asks(A(5)).is_err());
    });
    each_way(|p| {
        p.asks(A(2)).unwrap();
        p.skips_to(1, 2700.0).see(&[]).play_resumes().replaces(A(3)).replaces(A(4));
        assert!(p.substitutions() == 3 && p.asks(A(5)).is_ok());
    });
}

#[test]
fn a_slow_walk_off_leaves_his_team_short_until_a_stoppage_after_a_minute() {
    each_way(|p| {
        p.asks(A(7)).unwrap();
        p.put(A(7), (0.0, 24.0)).ball_goes_out().wait(16.0).put(A(7), (0.0, 35.0)).see(&[]);
        p.play_resumes().wait(35.0).ball_goes_out();
        assert!(p.substitutions() == 0 && !p.figure(A(7)).playing);
        p.play_resumes().wait(45.0).ball_goes_out().no_card();
        assert!(p.substitutions() == 1 && p.figure(A(7)).playing);
    });
}

#[test]
fn with_its_stoppages_used_a_team_may_still_change_players_at_an_interval() {
    let uses_all = |p: &mut Pitch| _ = p.replaces(A(2)).replaces(A(3)).replaces(A(4));
    each_way(|p| {
        uses_all(p);
        p.asks(A(5)).unwrap();
        assert_eq!(p.ball_goes_out().wait(30.0).play_resumes().substitutions(), 3);
        assert_eq!(p.skips_to(1, 3000.0).see(&[]).substitutions(), 4);
        p.asks(A(6)).unwrap();
        assert_eq!(p.see(&[]).substitutions(), 5);
    });
    for period in [2, 3] {
        each_way(|p| {
            p.referee.terms.decider = Decider::ExtraTime;
            uses_all(p.skips_to(2, 600.0));
            if period == 3 {
                p.skips_to(3, 60.0).replaces(A(5));
            }
            let before = p.substitutions();
            p.skips_to(period, 3000.0).see(&[]).asks(A(6)).unwrap();
            assert_eq!(p.see(&[]).substitutions(), before + 1);
            // The stoppage that extra time brings is still there, unless it was used.
            assert_eq!(p.play_resumes().asks(A(7)).is_ok(), period == 2);
        });
    }
}

#[test]
fn a_second_request_in_the_same_stoppage_uses_no_other_window() {
    each_way(|p| {
        p.skips_to(2, 600.0).replaces(A(2)).replaces(A(3)).asks(A(4)).unwrap();
        p.ball_goes_out().put(A(4), (0.0, 35.0)).wait(1.0).asks(A(5)).unwrap();
        assert_eq!(p.put(A(5), (2.0, 35.0)).wait(2.5).substitutions(), 4);
    });
}

#[test]
fn a_slow_keeper_is_replaced_at_once_and_anybody_is_booked_only_for_an_excessive_delay() {
    for (who, seconds, cards) in
        [(A(0), 16.0, &[][..]), (A(0), 25.0, &[Yellow]), (A(7), 25.0, &[Yellow])]
    {
        each_way(|p| {
            p.asks(who).unwrap();
            p.ball_goes_out().wait(seconds).put(who, (-53.0, 8.0)).wait(2.5).shows(who, cards);
            assert_eq!(p.substitutions(), usize::from(who == A(0)));
            assert!(who != A(0) || !p.referee.is_cautioned(p.id(who)));
        });
    }
}

#[test]
fn a_player_who_is_booked_again_on_his_way_off_is_not_replaced() {
    each_way(|p| {
        p.referee.already_cautioned(p.id(A(0)));
        p.asks(A(0)).unwrap();
        p.ball_goes_out().wait(25.0).put(A(0), (-53.0, 8.0)).wait(1.0).shows(A(0), &[Yellow, Red]);
        assert_eq!(p.substitutions(), 0);
        assert!(p.happened(|what| matches!(what, Happening::WentInGoal { .. })));
    });
}

#[test]
fn a_stand_in_keeper_uses_no_substitution() {
    each_way(|p| {
        p.fouls(GK, (10.0, 5.0), VIOLENT, false).wait(5.0);
        assert!(p.happened(|what| matches!(what, Happening::WentInGoal { .. })));
        assert_eq!(p.substitutions(), 0);
        assert!((1..=5).all(|place| p.asks(D(place)).is_ok()));
    });
}

#[test]
fn a_restart_is_allowed_in_the_end_though_a_player_never_takes_his_place() {
    each_way(|p| {
        p.put(D(6), (12.0, 5.0)).fouls(D(5), (10.0, 5.0), VIOLENT, false).wait(100.0);
        assert!(p.referee.restart().unwrap().ready.is_none());
        assert!(p.wait(40.0).referee.restart().unwrap().ready.is_some());
    });
}

#[test]
fn lost_time_is_added_to_its_own_half_and_throw_ins_add_nothing() {
    each_way(|p| {
        let waits = &mut p.referee.config.waits;
        (waits.substitution_s, waits.injury_s, waits.kick_off_s) = (45.0, 90.0, 45.0);
        p.replaces(A(2))
            .see(&[Fact::Injury { going_to: None }])
            .play_resumes()
            .goes_in()
            .play_resumes();
        (0..20).for_each(|_| _ = p.ball_goes_out().play_resumes());
        p.skips_to(1, 2699.0).wait(61.0);
        assert!(p.happened(|what| what == Happening::AddedTime { minutes: 3 }));
        p.referee.config.waits.injury_s = 40.0;
        p.see(&[Fact::Injury { going_to: None }]).play_resumes().wait(170.0);
        let whistle =
            p.log.iter().find(|event| matches!(event.what, Happening::PeriodEnd { .. })).unwrap();
        assert_eq!(whistle.clock.elapsed.seconds(), 48.0 * 60.0 + 40.0);
        assert_eq!((p.referee.clock.period, p.referee.watch.lost_s), (2, 0.0));
    });
}

#[test]
fn a_penalty_after_time_is_taken_but_a_rebound_is_not_played() {
    let taken = |p: &mut Pitch| _ = p.penalty().skips_to(1, 2700.0).wait(5.0).takes_penalty(A(9));
    each_way(|p| {
        taken(p);
        p.touch(GK, TouchKind::Parry, (52.0, 1.0)).plays_on().touch(A(10), SHOT, (48.0, 1.0));
        assert_eq!((p.goals(ATTACK), p.referee.clock.period), (0, 2));
    });
    each_way(|p| {
        taken(p);
        p.see(&[Fact::Woodwork]).touch(GK, TouchKind::Deflection, (52.0, 2.0)).goes_in();
        assert_eq!((p.goals(ATTACK), p.referee.clock.period), (1, 2));
    });
}

fn after(outcomes: &str, gone: Players) -> Kicks {
    let mut kicks = Kicks::new(gone);
    for outcome in outcomes.chars().filter(|c| *c != ' ') {
        assert_eq!(kicks.winner(), None);
        kicks.count(outcome == 'o');
    }
    kicks
}

#[test]
fn a_shoot_out_ends_when_a_team_cannot_be_caught_and_not_before() {
    let winner = |outcomes| after(outcomes, Players::default()).winner();
    assert_eq!(winner("ox ox ox"), Some(Side::Home));
    assert_eq!(winner("xo xo xo"), Some(Side::Away));
    assert_eq!(winner("oo oo xx oo oo o"), None);
    assert_eq!(winner("oo oo xx oo oo ox"), Some(Side::Home));
    assert_eq!(winner("oo oo xx oo oo xo"), Some(Side::Away));
}

#[test]
fn teams_kick_with_equal_numbers_and_nobody_goes_twice_before_the_keeper() {
    for short in Side::BOTH {
        let mut kicks = Kicks::new([PlayerId::new(short, 5)].into_iter().collect());
        let takers = [(); 22].map(|()| (kicks.taker(), kicks.count(true)).0);
        let distinct: std::collections::BTreeSet<_> = takers[..20].iter().collect();
        assert!(distinct.len() == 20 && takers[18].is_keeper() && takers[19].is_keeper());
        assert_eq!(takers[20..], takers[..2]);
    }
}

#[test]
fn a_feint_in_a_shoot_out_is_a_miss_and_a_first_booking() {
    each_way(|p| {
        (0..TEAM_SIZE).for_each(|place| p.referee.already_cautioned(p.id(A(place))));
        let taker = p.reaches_shoot_out();
        let by = p.id(taker);
        p.penalty().see(&[Fact::Feinted(by)]).shows(taker, &[Yellow]);
        assert!(p.happened(|what| what == Happening::ShootOutKick { by, scored: false }));
    });
}

#[test]
fn a_keeper_sent_off_in_a_shoot_out_is_replaced_by_a_kicker_and_the_other_team_drops_one() {
    each_way(|p| {
        p.reaches_shoot_out();
        p.referee.show(p.id(GK), Red);
        p.wait(5.0);
        assert!(p.happened(|what| matches!(what, Happening::WentInGoal { .. })));
        let kicks = p.referee.kicks.as_ref().unwrap();
        let eligible = |side: Side| side.players().filter(|&it| kicks.is_eligible(it)).count();
        assert!(Side::BOTH.map(eligible) == [10, 10] && kicks.is_eligible(p.id(GK)));
    });
}

#[test]
fn a_shoot_out_that_stays_level_ends_and_says_why() {
    each_way(|p| {
        p.skips_to(2, 2700.0).see(&[]);
        (0..66).for_each(|_| p.referee.count_shoot_out_kick(true));
        let why = Happening::ShootOutUndecided(Undecided::StillLevel { kicks: 33 });
        assert!(p.referee.is_over && p.referee.events.last().unwrap().what == why);
    });
}
