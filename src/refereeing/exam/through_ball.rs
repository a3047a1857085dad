//! The scene of an offside clip: a pass between four defenders, and a runner who goes for it.

use rand::RngExt;

use super::{Defender, Flank};
use crate::{
    agent::script::{Cue, Flat},
    body::Dice,
    files::Within,
    pitch::{PlayerId, Vec2, geometry::HALF_WIDTH},
    refereeing::staging::{ClipCast, run_on},
    scenario::stage::{Actor, Cues},
};

/// The clip ends this long after the pass. Until then the runner keeps to his line.
pub(crate) const SHOWN_AFTER_S: f32 = 0.9;
/// Where the assistant stands, for an attack toward +x.
pub(crate) const TOUCHLINE_Y: f32 = -HALF_WIDTH - 0.8;
/// How long before the pass the runner sets off, and the back line steps up.
const BURST_S: f32 = 1.2;
const STEP_S: f32 = 0.8;
const JOG_MPS: f32 = 1.8;

/// All of a clip but its margin.
pub(crate) struct ThroughBall {
    /// Everyone but the runner.
    pub scene: ClipCast,
    pub runner: PlayerId,
    run: Actor,
    /// The outfield defender who sets the line.
    pub last_defender: PlayerId,
}

/// A defender who is at `place` for the pass, and then turns to chase.
pub(super) fn back(place: Vec2, facing: Vec2, step_mps: f32, key_s: f32, dice: &mut Dice) -> Actor {
    let stepped_m = (step_mps * (STEP_S - step_mps / 10.0)).max(0.0);
    let cues = vec![
        (0.0, Cue::Face(Flat(facing))),
        (key_s - STEP_S, run_on(place, Vec2::NEG_X * step_mps)),
        (key_s + 0.35, Cue::Face(Flat(Vec2::ZERO))),
        (key_s + 0.35, run_on(place, Vec2::X * dice.random_range(4.0..5.5))),
    ];
    let cues = cues.into_iter().filter(|cue| step_mps > 0.0 || cue.0 != key_s - STEP_S);
    let (at, facing) = (Flat(place + Vec2::X * stepped_m), Some(Flat(facing)));
    Actor { at, facing, script: Cues(cues.collect()), ..Actor::default() }
}

impl ThroughBall {
    pub(crate) fn draw(flank: Flank, defender: Defender, dice: &mut Dice) -> Self {
        let line_x = dice.random_range(20.0..29.0);
        let (lane, last_y) = match flank {
            Flank::Near => (dice.random_range(0..2), dice.random_range(-17.0..-11.0)),
            Flank::Far => (dice.random_range(2..4), dice.random_range(7.0..14.0)),
        };
        let beside = if dice.random() { 1.0 } else { -1.0 };
        let crossing = Vec2::new(line_x, last_y + beside * dice.random_range(2.2..3.2));
        let sprint = Vec2::from_angle(dice.random_range(-0.12..0.12)) * dice.random_range(5.0..7.0);
        // A pass from the near side of a near runner would not fit in the assistant's picture.
        let from = if flank == Flank::Near || dice.random() { 1.0 } else { -1.0 };
        // The ball goes down the runner's channel, or the other side of the defender from him.
        let wide_m = if from == beside { 2.5..4.5 } else { 9.0..11.0 };
        let passer =
            crossing + Vec2::new(dice.random_range(-12.0..-8.0), from * dice.random_range(wide_m));
        let aim = crossing + sprint * 2.2;
        let pass = Cue::Pass(Flat(aim), Within(sprint.length() + 0.5));
        let dribble = (aim - passer).normalize() * dice.random_range(2.0..3.2);
        let mut scene = ClipCast::drawn(dice);
        let on_the_ball = scene.add_dribbler(7, (passer, dribble), 0.0);
        scene.cue(on_the_ball, 0.0, pass);
        let (attackers, key_s) = (scene.attackers, scene.key_s);
        let defenders = attackers.opponents();

        let jog = sprint.normalize() * JOG_MPS;
        let start = crossing - jog * (key_s - BURST_S) - sprint * 0.75 * BURST_S;
        let cues = vec![
            (0.0, run_on(start, jog)),
            (key_s - BURST_S, run_on(start, sprint)),
            (key_s + SHOWN_AFTER_S + 0.1, Cue::Chase(Within(8.0))),
            (key_s + SHOWN_AFTER_S + 0.1, Cue::Control(Flat(sprint * 0.5))),
        ];
        let run =
            Actor { at: Flat(start), velocity: Flat(jog), script: Cues(cues), ..Actor::default() };

        let step_mps = if defender == Defender::Still { 0.0 } else { dice.random_range(1.8..3.0) };
        let gap_m = if lane % 3 == 0 { 9.0 } else { 8.0 };
        for other in 0..4 {
            let across = (other as f32 - lane as f32) * gap_m;
            let mut place = Vec2::new(line_x, last_y + across);
            if other != lane {
                place += Vec2::new(dice.random_range(-2.2..-1.1), dice.random_range(-1.0..1.0));
            }
            let facing = (passer - place).normalize() + Vec2::NEG_X;
            let actor = back(place, facing, step_mps, key_s, dice);
            scene.add((defenders, 4 - other), actor);
            scene.keep_clear.push((place, place, 2.0));
        }

        let eye = Vec2::new(line_x, TOUCHLINE_Y);
        let dribbled = passer - dribble * key_s;
        scene.keep_clear.extend([
            (start - sprint.normalize() * 3.0, crossing, 3.0),
            (dribbled, aim, 2.5),
            (eye, passer, 1.5),
        ]);
        scene.add_row((attackers, &[8, 10]), line_x - 6.0..line_x - 3.5, dice);
        scene.add_row((defenders, &[7, 5, 6]), line_x - 11.0..line_x - 5.0, dice);
        scene.add_row((attackers, &[5, 6]), line_x - 20.0..line_x - 13.0, dice);
        scene.add_row((defenders, &[10, 9, 8]), line_x - 24.0..line_x - 16.0, dice);
        scene.add_row((attackers, &[1, 2, 3, 4]), line_x - 34.0..line_x - 27.0, dice);
        let last_defender = scene.player(defenders, 4 - lane);
        Self { runner: scene.player(attackers, 9), scene, run, last_defender }
    }

    /// The whole scene, with the runner's path moved this far toward the goal.
    pub(crate) fn with_runner(&self, shift_m: f32) -> ClipCast {
        let (mut scene, mut run) = (self.scene.clone(), self.run.clone());
        run.at.0.x += shift_m;
        for (_, cue) in &mut run.script.0 {
            if let Cue::Run(to, _) = cue {
                to.0.x += shift_m;
            }
        }
        scene.cast.push((self.runner, run));
        scene
    }
}
