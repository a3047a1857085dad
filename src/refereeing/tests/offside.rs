//! An offside clip shows what was ordered, and nothing else gives its answer away.

use super::paper;
use crate::{
    body::pose::Pose,
    pitch::{Figure, Gesture, PlayerId, Snapshot},
    refereeing::{
        Answer, Defender, Evidence, Flank, Kind, Mix, Question, TestPlan,
        exam::{
            offside::OffsideOrder,
            test_plan::{Order, Subject},
        },
    },
};

fn offside_orders(seed: u64, questions: usize) -> Vec<(Order, OffsideOrder)> {
    orders_of(&paper(seed, questions, &[Kind::Offside]))
}

fn orders_of(paper: &TestPlan) -> Vec<(Order, OffsideOrder)> {
    let orders = paper.orders().into_iter();
    let with_subject = |order: Order| match order.subject {
        Subject::Offside(subject) => (order, subject),
        Subject::OneOf(..) => panic!("a foul in an offside test"),
    };
    orders.map(with_subject).collect()
}

/// The attacker who is furthest forward at the pass.
fn runner(question: &Question) -> PlayerId {
    let (moment, attackers) = (&question.run.frames[question.key.0 as usize], question.attackers);
    let depth = |player: &PlayerId| attackers.turn(moment.players[player.index()].position).x;
    attackers.players().max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap()
}

/// How far toward a goal line his joints reach, but for elbows and hands. It knows nothing of the
/// referee's way of measuring.
fn reach_m(figure: &Figure, forward: f32) -> f32 {
    let pose = Pose::of(figure);
    let legs = pose.legs.iter().flat_map(|leg| [leg.middle, leg.end]);
    let slim = legs.chain(pose.toes).chain(pose.arms.map(|arm| arm.root));
    let stout = [pose.head, pose.pelvis].into_iter().chain(pose.legs.map(|leg| leg.root));
    let surfaces = slim.map(|joint| (joint, 0.055)).chain(stout.map(|joint| (joint, 0.11)));
    surfaces.map(|(joint, radius_m)| joint.x * forward + radius_m).fold(f32::MIN, f32::max)
}

#[test]
fn in_200_offside_clips_the_answer_agrees_with_the_pose_in_the_frame_of_the_pass() {
    for (order, ordered) in offside_orders(1, 200) {
        let question = super::question(order);
        let (attackers, forward) = (question.attackers, question.attackers.forward());
        let kicks = |frame: &Snapshot| {
            frame
                .players
                .iter()
                .any(|f| f.gesture == Gesture::Strike && f.progress == Gesture::CONTACT)
        };
        let (frame, view) = question
            .run
            .frames
            .iter()
            .zip(&question.views)
            .find(|(frame, _)| kicks(frame))
            .unwrap();
        assert_eq!(frame, &question.run.frames[question.key.0 as usize]);

        let figure = |player: PlayerId| &frame.players[player.index()];
        let mut defenders: Vec<_> = attackers.opponents().players().map(figure).collect();
        defenders.retain(|defender| defender.playing);
        defenders.sort_by(|a, b| reach_m(b, forward).total_cmp(&reach_m(a, forward)));
        let line_m = reach_m(defenders[1], forward).max(frame.ball.position.x * forward + 0.11);
        let margin_cm = 100.0 * (reach_m(figure(runner(&question)), forward) - line_m);
        assert_eq!(question.ruling == Answer::Offside, margin_cm > 0.0, "{ordered:?}");
        assert!((margin_cm - ordered.margin_cm as f32).abs() < 2.6, "{margin_cm} {ordered:?}");

        let mut others = attackers.players().filter(|&mate| mate != runner(&question)).map(figure);
        assert!(others.all(|mate| !mate.playing || reach_m(mate, forward) < line_m - 1.0));
        assert!((view.eye.x * forward - line_m).abs() < 0.02, "the assistant is on the line");
        let across_m = (figure(runner(&question)).position.y - view.eye.y).abs();
        assert_eq!(across_m < 34.0, ordered.flank == Flank::Near);
        let stepping = defenders[1].velocity.x * forward < -1.0;
        assert_eq!(stepping, ordered.defender == Defender::SteppingUp);
    }
}

#[test]
fn the_clip_with_the_other_answer_differs_only_in_how_far_forward_the_runner_is() {
    for (order, ordered) in offside_orders(2, 24) {
        let subject = Subject::Offside(OffsideOrder { margin_cm: -ordered.margin_cm, ..ordered });
        let [one, other] = [order, Order { subject, ..order }].map(super::question);
        assert_ne!(one.ruling, other.ruling);
        assert_eq!(one.views, other.views);
        let runner = runner(&one);
        let apart_m = 0.02 * ordered.margin_cm as f32 * runner.side().forward();
        for (frame, twin) in one.run.frames.iter().zip(&other.run.frames) {
            let [his, twins] = [frame, twin].map(|frame| frame.players[runner.index()]);
            assert!((his.position.x - twins.position.x - apart_m).abs() < 0.025);
            assert!((his.position.y - twins.position.y).abs() < 0.015);
            let mut rest = Snapshot::clone(twin);
            rest.players[runner.index()] = his;
            assert_eq!(frame, &rest);
        }
    }
}

#[test]
fn half_are_onside_and_nothing_else_about_an_order_tells_which() {
    let tests: Vec<_> = (0..400).map(|seed| offside_orders(seed, 20)).collect();
    for test in &tests {
        assert_eq!(test.iter().filter(|(_, order)| order.margin_cm < 0).count(), 10);
        assert!(test.iter().all(|(_, order)| (5..=100).contains(&order.margin_cm.abs())));
    }
    let clues: [fn(usize, &OffsideOrder) -> bool; 5] = [
        |_, order| order.flank == Flank::Near,
        |_, order| order.defender == Defender::Still,
        |_, order| order.margin_cm.abs() <= 30,
        |index, _| index % 2 == 0,
        |index, _| index < 10,
    ];
    for clue in clues {
        let orders = tests.iter().flat_map(|test| test.iter().enumerate());
        let told = orders.filter(|(at, (_, order))| clue(*at, order) == (order.margin_cm > 0));
        // Chance gives 4,000, give or take 45.
        assert!(told.count().abs_diff(4000) < 180);
    }
}

#[test]
fn an_instructor_gets_the_margins_side_and_defender_that_he_orders() {
    let (flank, defender) = (Flank::Far, Defender::SteppingUp);
    for (margins, wanted_cm) in [("12-20", 12..=20), ("5", 5..=5), ("100-100", 100..=100)] {
        let margins_cm = margins.parse().unwrap();
        let offside = Mix { margins_cm, flank: Some(flank), defender: Some(defender) };
        let orders = orders_of(&TestPlan { offside, ..paper(6, 10, &[Kind::Offside]) });
        assert_eq!(orders.iter().filter(|(_, order)| order.margin_cm < 0).count(), 5);
        for (order, _) in orders {
            let clip = super::question(order).particulars;
            assert!(wanted_cm.contains(&clip.margin_cm.unwrap().abs()), "{clip:?}");
            assert_eq!((clip.flank, clip.defender), (Some(flank), Some(defender)));
        }
    }
}

#[test]
fn a_badly_placed_assistant_is_metres_from_the_line_on_either_side() {
    let off_the_line = |order| {
        let question = super::question(order);
        let Evidence::Offside(_, at) = question.evidence else { panic!() };
        (question.views[question.key.0 as usize].eye.x - at.line_x) * question.attackers.forward()
    };
    let all = Vec::from_iter(paper(8, 12, &[Kind::Angle]).orders().into_iter().map(off_the_line));
    assert!(all.iter().all(|it| (1.9..4.6).contains(&it.abs())), "{all:?}");
    assert!(all.iter().any(|&it| it < 0.0) && all.iter().any(|&it| it > 0.0));
}
