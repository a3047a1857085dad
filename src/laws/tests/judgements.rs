//! The referee's opinions of the physics, apart from the rules that follow from them.

use Severity::{Careless, ExcessiveForce, Reckless};
use Threat::{Nothing, ObviousChance, PromisingAttack};

use super::*;
use crate::{
    body::{BodyConfig, Clash, Contact, Contacts},
    pitch::{Challenge, Effect, Manner, Segment},
};

impl Pitch {
    /// The facts of a contact with a ball that came at `speed` after `loose_s` untouched.
    fn judges(
        &self,
        contacts: Contacts,
        (speed, loose_s): (f32, f32),
        fixed: Overrule,
    ) -> Vec<Fact> {
        let sight = Sight {
            now: self.now,
            ball: self.ball,
            figures: &self.figures.each_ref(),
            takers: [None; 2],
        };
        let before = BallState { velocity: self.point((0.0, speed)).extend(0.0), ..self.ball };
        let body: BodyConfig = DataFolder::shipped().config("body.ron").unwrap().parse().unwrap();
        let observed = Observed { before, loose_s, contacts, aim: None, air: &body.ball };
        judge(&self.referee, &sight, &observed, &fixed).to_vec()
    }

    /// The number 9 has the ball here, and is moving toward the goal line at `speed`.
    fn dribbles(&mut self, at: At, speed: f32) -> &mut Self {
        self.figure(A(9)).velocity = self.point((speed, 0.0));
        self.put(A(9), at).ball_at(at)
    }

    /// A standing tackle that takes the number 9's shin and fells him.
    fn tackle(&self, speed: f32, from_behind: f32) -> Challenge {
        Challenge {
            by: self.id(D(5)),
            on: self.id(A(9)),
            manner: Manner::Tackle,
            with: Segment::RightBoot,
            met: Segment::LeftShin,
            at: self.ball.position,
            speed,
            from_behind,
            has_studs_up: false,
            has_straight_leg: false,
            played_ball_first: false,
            ball_m: 0.5,
            effect: Effect::Falls,
        }
    }

    fn weighs(&self, clash: Clash, fixed: Overrule) -> Vec<Fact> {
        self.judges(Contacts { ball: None, men: Some(clash) }, (0.0, 0.0), fixed)
    }

    /// The foul that it is, if any, and whether he plays advantage.
    fn foul(&self, challenge: Challenge, fixed: Overrule) -> Option<(Foul, bool)> {
        match self.weighs(Clash::Challenge(challenge), fixed)[..] {
            [Fact::Challenged(_), Fact::Fouled { foul, advantage, .. }] => Some((foul, advantage)),
            [Fact::Challenged(_)] => None,
            ref other => panic!("{other:?}"),
        }
    }

    fn trip(&self, speed: f32, from_behind: f32, fixed: Overrule) -> (Foul, bool) {
        self.foul(self.tackle(speed, from_behind), fixed).unwrap()
    }

    fn contact(&self, kind: TouchKind, part: Part) -> Contacts {
        let touch = Touch { by: self.id(D(5)), kind, part, meant_for: None };
        Contacts { ball: Some(Contact::Touch(touch)), men: None }
    }

    fn play(&self, kind: TouchKind, arrival: (f32, f32), fixed: Overrule) -> Play {
        match self.judges(self.contact(kind, Part::Body), arrival, fixed)[..] {
            [Fact::Played(play)] => play,
            ref other => panic!("{other:?}"),
        }
    }
}

fn unfixed() -> Overrule {
    Overrule::default()
}

#[test]
fn a_trip_is_graded_by_its_speed_and_is_worse_from_behind() {
    each_way(|p| {
        let limits = p.dribbles((0.0, 0.0), 0.0).referee.config.judgement;
        for (speed, from_behind, severity) in [
            (limits.reckless_mps - 0.1, 0.0, Careless),
            (limits.reckless_mps - 0.1, 1.0, Reckless),
            (limits.excessive_mps - 0.1, 0.0, Reckless),
            (limits.excessive_mps + 0.1, 0.0, ExcessiveForce),
        ] {
            assert_eq!(p.trip(speed, from_behind, unfixed()).0.severity, severity);
        }
    });
}

#[test]
fn a_challenge_is_judged_by_what_met_what_and_how() {
    use Effect::{StaysUp, Stumbles};
    use FoulKind::{Charging, Impeding, JumpingAt, Kicking, Pushing, Striking, Trip};
    each_way(|p| {
        let trip = p.dribbles((0.0, 0.0), 0.0).tackle(5.5, 0.5);
        let studs = Challenge { manner: Manner::Slide, has_studs_up: true, ..trip };
        let flying =
            Challenge { speed: 8.0, has_straight_leg: true, at: trip.at.with_z(0.5), ..studs };
        let shoulder = Challenge {
            manner: Manner::Charge,
            with: Segment::Shoulders,
            effect: Stumbles,
            ..trip
        };
        for (challenge, ruling) in [
            (trip, Some((Trip, Careless))),
            (Challenge { effect: StaysUp, ..trip }, None),
            (Challenge { played_ball_first: true, ..trip }, None),
            (studs, Some((Kicking, Reckless))),
            (flying, Some((Kicking, ExcessiveForce))),
            (Challenge { played_ball_first: true, ..flying }, Some((Kicking, Reckless))),
            (shoulder, None),
            (Challenge { from_behind: 1.0, ..shoulder }, Some((Charging, Careless))),
            (Challenge { ball_m: 4.0, ..shoulder }, Some((Charging, Careless))),
            (Challenge { manner: Manner::Push, ..shoulder }, Some((Pushing, Careless))),
            (Challenge { manner: Manner::Shield, ..shoulder }, None),
            (
                Challenge { manner: Manner::Shield, ball_m: 4.0, ..shoulder },
                Some((Impeding, Careless)),
            ),
            (Challenge { manner: Manner::Jump, ..shoulder }, None),
            (
                Challenge { manner: Manner::Jump, with: Segment::Trunk, ..trip },
                Some((JumpingAt, Careless)),
            ),
            (
                Challenge { manner: Manner::Jump, with: Segment::LeftForearm, ..trip },
                Some((Striking, Reckless)),
            ),
        ] {
            let given = p.foul(challenge, unfixed()).map(|(foul, _)| (foul.kind, foul.severity));
            assert_eq!(given, ruling, "{challenge:?}");
        }
    });
}

#[test]
fn with_no_contact_it_may_be_dangerous_play_impeding_or_simulation() {
    each_way(|p| {
        let [by, alone] = [D(5), D(6)].map(|it| p.id(it));
        p.put(A(9), (0.0, 0.0)).put(D(5), (1.0, 0.0)).put(D(6), (0.0, 9.0));
        for (clash, offence) in [
            (Clash::NearMiss { by, gap_m: 0.1 }, Some(Offence::DangerousPlay)),
            (Clash::NearMiss { by, gap_m: 0.8 }, None),
            (Clash::Screen { by, ball_m: 4.0 }, Some(Offence::Impeding)),
            (Clash::Screen { by, ball_m: 1.0 }, None),
            (Clash::WentDown(by), Some(Offence::Simulation)),
            (Clash::WentDown(alone), None),
        ] {
            assert_eq!(
                p.weighs(clash, unfixed()),
                Vec::from_iter(offence.map(|it| Fact::Infringed(it, by)))
            );
        }
    });
}

#[test]
fn a_chance_is_obvious_only_near_goal_going_toward_it_and_with_no_cover() {
    for (at, speed, cover, threat) in [
        ((33.0, 0.0), 5.0, (20.0, 0.0), ObviousChance),
        ((33.0, 0.0), 5.0, (42.0, 2.0), PromisingAttack),
        ((33.0, 0.0), 0.0, (20.0, 0.0), ObviousChance),
        ((33.0, 0.0), -3.0, (20.0, 0.0), Nothing),
        ((50.0, 18.0), 5.0, (20.0, 0.0), Nothing),
        ((21.0, 0.0), 5.0, (10.0, 0.0), PromisingAttack),
        ((5.0, 0.0), 5.0, (20.0, 0.0), Nothing),
    ] {
        each_way(|p| {
            (2..TEAM_SIZE)
                .filter(|_| at.0 > 20.0)
                .for_each(|place| _ = p.put(D(place), (0.0, 9.0)));
            p.put(GK, (51.0, 0.0)).put(D(1), cover).dribbles(at, speed);
            assert_eq!(p.trip(3.0, 0.0, unfixed()).0.stops, threat, "{at:?} {speed} {cover:?}");
        });
    }
}

#[test]
fn advantage_needs_a_team_mate_clearly_first_to_the_ball_and_no_penalty_to_give() {
    for (x, opponent_m, advantage) in [(5.0, 9.0, true), (5.0, 3.5, false), (40.0, 9.0, false)] {
        each_way(|p| {
            p.dribbles((x, 5.0), 0.0).put(A(10), (x, 8.0)).put(D(4), (x, 5.0 - opponent_m));
            assert_eq!(p.trip(3.0, 0.0, unfixed()).1, advantage);
        });
    }
}

#[test]
fn a_failed_touch_is_a_deliberate_play_only_if_he_had_time_for_it() {
    for (arrival, controlled) in [((8.0, 1.5), true), ((25.0, 1.5), false), ((8.0, 0.2), false)] {
        each_way(|p| {
            p.ball_at((25.0, 0.0));
            assert_eq!(p.play(TouchKind::Miscontrol, arrival, unfixed()).controlled, controlled);
            assert!(!p.play(TouchKind::Deflection, arrival, unfixed()).controlled);
        });
    }
}

/// A defender with his arms as `gesture` puts them, and the ball on the outside of one hand.
fn ball_on_the_hand(p: &mut Pitch, gesture: Gesture) -> &mut Pitch {
    p.figure(D(5)).gesture = gesture;
    let pose = Pose::of(&p.figure(D(5)).as_seen());
    let outward = (pose.arms[1].root - pose.arms[0].root).normalize();
    p.ball.position = pose.arms[1].end + 0.1 * outward;
    p
}

#[test]
fn an_arm_by_his_side_is_natural_and_one_above_his_head_is_not() {
    each_way(|p| {
        let arm = |p: &mut Pitch| p.play(TouchKind::Deflection, (20.0, 0.3), unfixed()).arm;
        assert_eq!(arm(ball_on_the_hand(p, Gesture::None)), Some(Arm::Natural));
        assert_eq!(arm(ball_on_the_hand(p, Gesture::RaiseArm)), Some(Arm::Spread));
        p.ball.position.z = 0.3;
        assert_eq!(arm(p), None);
    });
}

#[test]
fn after_a_head_injury_the_ball_was_going_to_whoever_is_clearly_nearest() {
    for (attacker_m, is_clear) in [(9.0, true), (3.0, false)] {
        each_way(|p| {
            p.ball_at((10.0, 20.0)).put(D(6), (12.0, 20.0)).put(A(8), (10.0 - attacker_m, 20.0));
            let blow = p.contact(TouchKind::Deflection, Part::Head);
            let going_to = is_clear.then_some(p.attackers.opponents());
            assert_eq!(p.judges(blow, (35.0, 0.2), unfixed())[1], Fact::Injury { going_to });
        });
    }
}

#[test]
fn an_instructor_can_overrule_each_judgement() {
    let fixed = "(severity: Some(Reckless), stops: Some(ObviousChance), advantage: Some(true), \
        controlled: Some(true), arm: Some(Deliberate))";
    let fixed: Overrule = ron::from_str(fixed).unwrap();
    each_way(|p| {
        let (foul, advantage) = p.dribbles((0.0, 0.0), 0.0).trip(1.0, 0.0, fixed);
        assert_eq!((foul.severity, foul.stops, advantage), (Reckless, ObviousChance, true));
        let play =
            ball_on_the_hand(p, Gesture::None).play(TouchKind::Miscontrol, (25.0, 0.1), fixed);
        assert_eq!((play.controlled, play.arm), (true, Some(Arm::Deliberate)));
    });
}
