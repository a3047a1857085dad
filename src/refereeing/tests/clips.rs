//! A clip shows what was ordered, and nothing else gives its answer away.

use strum::VariantArray;

use super::{STUDIO, paper};
use crate::{
    body::pose::Pose,
    pitch::{Figure, Gesture, PlayerId, Snapshot},
    refereeing::{
        Answer, ClipMaker, Defender, Flank, Kind, Mix, Question, TestPlan,
        foul_script::FoulScript,
        offside::OffsideOrder,
        test_plan::{Order, Subject},
    },
};

fn offside_orders(seed: u64, questions: usize) -> Vec<(Order, OffsideOrder)> {
    orders_of(&paper(seed, questions, &[Kind::Offside]))
}

fn orders_of(paper: &TestPlan) -> Vec<(Order, OffsideOrder)> {
    let orders = paper.orders().into_iter();
    let with_subject = |order: Order| match order.subject {
        Subject::Offside(subject) => (order, subject),
        Subject::Foul(_) => panic!("a foul in an offside test"),
    };
    orders.map(with_subject).collect()
}

/// The attacker who is furthest forward at the pass.
fn runner(question: &Question) -> PlayerId {
    let (moment, attackers) = (&question.frames[question.key].0, question.attackers);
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
        let question = STUDIO.make(order).unwrap();
        let (attackers, forward) = (question.attackers, question.attackers.forward());
        let kicks = |frame: &Snapshot| {
            frame
                .players
                .iter()
                .any(|f| f.gesture == Gesture::Strike && f.progress == Gesture::CONTACT)
        };
        let (frame, view) = question.frames.iter().find(|(frame, _)| kicks(frame)).unwrap();
        assert_eq!(frame, &question.frames[question.key].0);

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
        let [one, other] = [order, Order { subject, ..order }].map(|o| STUDIO.make(o).unwrap());
        assert_ne!(one.ruling, other.ruling);
        assert_eq!(one.frames.len(), other.frames.len());
        let runner = runner(&one);
        let apart_m = 0.02 * ordered.margin_cm as f32 * runner.side().forward();
        for ((frame, view), (twin, twins_view)) in one.frames.iter().zip(&other.frames) {
            let [his, twins] = [frame, twin].map(|frame| frame.players[runner.index()]);
            assert!((his.position.x - twins.position.x - apart_m).abs() < 0.025);
            assert!((his.position.y - twins.position.y).abs() < 0.015);
            let mut rest = Snapshot::clone(twin);
            rest.players[runner.index()] = his;
            assert_eq!((frame, view), (&rest, twins_view));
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
            let clip = STUDIO.make(order).unwrap().particulars;
            assert!(wanted_cm.contains(&clip.margin_cm.unwrap().abs()), "{clip:?}");
            assert_eq!((clip.flank, clip.defender), (Some(flank), Some(defender)));
        }
    }
}

#[test]
fn one_seed_gives_one_test_however_its_kinds_are_listed() {
    let clips = |seed, kinds: &[Kind]| {
        let studio = ClipMaker::open().unwrap();
        let orders = paper(seed, 3, kinds).orders();
        orders.into_iter().map(|order| studio.make(order).unwrap()).collect::<Vec<_>>()
    };
    let test = clips(7, &[Kind::Offside, Kind::Card]);
    assert_eq!(test.len(), 3);
    assert!(test == clips(7, &[Kind::Card, Kind::Offside, Kind::Card]));
    assert!(test != clips(8, &[Kind::Offside, Kind::Card]));
}

#[test]
fn no_official_whistle_or_sending_off_is_shown() {
    for order in paper(3, 40, Kind::VARIANTS).orders() {
        let frames = STUDIO.make(order).unwrap().frames;
        let on_the_pitch = |frame: &Snapshot| frame.players.map(|figure| figure.playing);
        for (frame, _) in &frames {
            assert!(frame.officials.iter().all(|official| !official.playing));
            assert_eq!((frame.restart, on_the_pitch(frame)), (None, on_the_pitch(&frames[0].0)));
        }
    }
}

#[test]
fn every_kind_of_foul_can_be_staged_and_ends_with_the_attacker_down() {
    for &answer in Kind::VARIANTS.iter().flat_map(|kind| kind.answers()) {
        for (&plot, scene) in FoulScript::leading_to(answer).iter().flat_map(|p| [p; 10]).zip(0..) {
            let question = STUDIO.make(Order { subject: Subject::Foul(plot), scene });
            let question = question.unwrap_or_else(|_| panic!("{plot:?} {scene}"));
            assert_eq!(question.ruling, answer);
            let falls = |frame: &Snapshot| frame.players.iter().any(|f| f.is_down());
            let fall = question.frames.iter().position(|(frame, _)| falls(frame));
            assert_eq!(fall, Some(question.key + 1));
        }
    }
}

#[test]
fn a_foul_is_a_penalty_when_both_of_the_fouled_players_feet_are_in_the_area() {
    for order in paper(4, 40, &[Kind::Place]).orders() {
        let question = STUDIO.make(order).unwrap();
        let [at_the_contact, after] =
            [0, 1].map(|it| &question.frames[question.key + it].0.players);
        let fouled = &at_the_contact[after.iter().position(Figure::is_down).unwrap()];
        for leg in Pose::of(fouled).legs {
            let inside = leg.end.x * question.attackers.forward() >= 36.0;
            assert_eq!(question.ruling == Answer::Penalty, inside, "{}", question.finding);
        }
    }
}
