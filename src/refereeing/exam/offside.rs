//! An offside clip, with the runner an ordered distance beyond the line or short of it.

use rand::RngExt;

use super::{
    Defender, Evidence, Flank, Question, Viewpoint,
    question::{EYE_HEIGHT_M, Particulars},
    through_ball::{SHOWN_AFTER_S, TOUCHLINE_Y, ThroughBall},
};
use crate::{
    body::Dice,
    laws::offside::{Line, Measure, measure},
    pitch::{Happening, PlayerId, Purpose, Side, Snapshot, Tick, TouchKind, Vec2},
    refereeing::{Answer, ClipMaker, Kind, staging::ClipRun},
};

const LAW: &str = "Law 11: he is in an offside position if any part of his head, body or feet is \
    nearer the goal line than both the ball and the second-last opponent when the pass is played. \
    Arms do not count, and level is onside.";
/// The runner has reached the ball this long after the pass.
const RECEIVED_S: f32 = 3.2;
/// A shift moves the margin by just as much, so only rounding calls for a second.
const MOST_SHIFTS: usize = 4;
/// A defender who let the ball run nearer than this would look asleep.
const OUT_OF_REACH_M: f32 = 1.3;
/// How far from the line a badly placed assistant is.
const OFF_THE_LINE_M: std::ops::Range<f32> = 2.0..4.5;
/// The slowest that counts as stepping up.
const STEPPING_MPS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OffsideOrder {
    /// Positive is offside.
    pub margin_cm: i32,
    pub flank: Flank,
    pub defender: Defender,
    /// Whether the assistant is in line with the defender.
    pub is_level: bool,
}

/// A take, the tick of its pass, and the runner's place against the line then.
struct Pass {
    take: ClipRun,
    key: usize,
    at: Measure,
}

impl Pass {
    fn play(studio: &ClipMaker, play: &ThroughBall, shift_m: f32, after_s: f32) -> Option<Self> {
        let scene = play.with_runner(shift_m);
        let take = studio.shoot(&scene, after_s);
        let pass = take.events.iter().find(|event| {
            let is_pass = |kind| kind == TouchKind::Strike(Purpose::Pass);
            matches!(event.what, Happening::Touch { touch, .. } if is_pass(touch.kind))
        });
        let key = pass?.tick.0 as usize;
        let moment = take.frames.get(key)?;
        let at = measure(play.runner, moment.ball.position, &moment.players.each_ref());
        Some(Self { take, key, at })
    }

    /// Moves the runner until he has this margin. `unshifted_m` is the one that he was drawn with.
    fn fit(
        studio: &ClipMaker,
        play: &ThroughBall,
        margin_cm: i32,
        unshifted_m: f32,
    ) -> Option<Self> {
        let wanted_m = margin_cm as f32 / 100.0;
        let mut shift_m = wanted_m - unshifted_m;
        for _ in 0..MOST_SHIFTS {
            let pass = Self::play(studio, play, shift_m, RECEIVED_S)?;
            let error_m = wanted_m - pass.at.margin_m;
            if error_m.abs() < 0.005 {
                return Some(pass);
            }
            shift_m += 0.8 * error_m;
        }
        None
    }

    fn last_shown(&self) -> usize {
        self.key + Tick::from_seconds(SHOWN_AFTER_S).0 as usize
    }

    /// What the simulation's referee gives, if the next touch is the runner's and is not shown.
    fn ruling(&self, runner: PlayerId) -> Option<Answer> {
        let mut later = self.take.events.iter().filter(|event| event.tick.0 as usize > self.key);
        let next = later.next().filter(|next| {
            next.tick.0 as usize > self.last_shown()
                && matches!(next.what, Happening::Touch { touch, .. } if touch.by == runner)
        })?;
        let flagged =
            later.any(|event| event.tick == next.tick && matches!(event.what, Happening::Due(_)));
        Some(if flagged { Answer::Offside } else { Answer::Onside })
    }

    /// Whether the defence did as it was ordered to, and could not have cut the pass out.
    fn is_as_ordered(&self, play: &ThroughBall, defender: Defender) -> bool {
        let (attackers, frames) = (play.scene.attackers, &self.take.frames);
        let pace = -attackers.turn(frames[self.key].players[play.last_defender.index()].velocity).x;
        let out_of_reach = |frame: &Snapshot| {
            let figures = attackers.opponents().players().map(|one| frame.players[one.index()]);
            let mut places = figures.filter(|figure| figure.playing).map(|figure| figure.position);
            places.all(|place| place.distance(frame.ball.position.truncate()) > OUT_OF_REACH_M)
        };
        matches!(self.at.line, Line::Defender(setter, _) if setter == play.last_defender)
            && if defender == Defender::Still { pace == 0.0 } else { pace > STEPPING_MPS }
            && frames.iter().take(self.last_shown() + 1).all(out_of_reach)
    }

    /// `ahead_m` is how far beyond the line the assistant stands.
    fn ask(&self, play: &ThroughBall, order: OffsideOrder, ahead_m: f32) -> Option<Question> {
        let (runner, attackers, at) = (play.runner, play.scene.attackers, self.at);
        let ruling = self.ruling(runner).filter(|_| self.is_as_ordered(play, order.defender))?;
        let Line::Defender(defender, part) = at.line else { return None };
        let moment = &self.take.frames[self.key];
        let place = |frame: &Snapshot| attackers.turn(frame.players[defender.index()].position);
        let line_x = at.line_x * attackers.forward();
        let ball = attackers.turn(moment.ball.position.truncate());
        // The assistant moves with the defender, and is exactly where he is meant to be at the pass.
        let views = self.take.frames.get(..=self.last_shown())?.iter().map(|frame| {
            let eye_x = line_x + place(frame).x - place(moment).x;
            from_the_touchline([eye_x, ahead_m], ball - Vec2::X * line_x, attackers)
        });
        let mut run = self.take.clone();
        run.end_at(Tick(self.last_shown() as u32));
        let stood = match ahead_m {
            0.0 => String::new(),
            ..0.0 => format!(" You stood {:.1} m behind the line.", -ahead_m),
            _ => format!(" You stood {ahead_m:.1} m ahead of the line."),
        };
        let shirt = |player: PlayerId| moment.players[player.index()].number;
        let finding = format!(
            "Attacker {}'s {} was {} cm {} defender {}'s {}.{stood}",
            shirt(runner),
            at.attacker.part,
            order.margin_cm.abs(),
            if order.margin_cm > 0 { "beyond" } else { "behind" },
            shirt(defender),
            part.part,
        );
        Some(Question {
            views: views.collect(),
            run,
            key: Tick(self.key as u32),
            attackers,
            close_up: in_line(&at, attackers),
            evidence: Evidence::Offside(runner, at),
            ruling,
            particulars: Particulars {
                margin_cm: Some(order.margin_cm),
                flank: Some(order.flank),
                defender: Some(order.defender),
                kind: (!order.is_level).then_some(Kind::Angle),
                view: None,
            },
            finding,
            law: LAW,
        })
    }
}

/// Close up, and in the plane of the line.
pub(super) fn in_line(at: &Measure, attackers: Side) -> Viewpoint {
    let other = if let Line::Defender(_, part) = at.line { part.point } else { at.attacker.point };
    let target = at.attacker.point.midpoint(other).with_x(at.line_x).with_z(0.7);
    let away_m = 9.5 + 0.6 * at.attacker.point.distance(other);
    Viewpoint {
        eye: target + attackers.turn(Vec2::NEG_Y * away_m).extend(3.2),
        target,
        across_rad: 0.75,
    }
}

/// The assistant's view, wide enough for the line and for a pass from `ball`, whose x is from it.
pub(super) fn from_the_touchline(
    [line_x, ahead_m]: [f32; 2],
    ball: Vec2,
    attackers: Side,
) -> Viewpoint {
    let to_ball_rad = (-ball.x).atan2(ball.y - TOUCHLINE_Y);
    let eye = Vec2::new(line_x, TOUCHLINE_Y);
    let target = eye + Vec2::from_angle(0.5 * to_ball_rad).perp() * 30.0;
    Viewpoint {
        eye: attackers.turn(eye + Vec2::X * ahead_m).extend(EYE_HEIGHT_M),
        target: attackers.turn(target).extend(0.8),
        across_rad: 1.6 * to_ball_rad + 0.2,
    }
}

/// Draws a move without knowing the margin. It is used only if it also works with the opposite
/// margin, so that not even the choice of move depends on the answer.
pub(super) fn set(
    studio: &ClipMaker,
    order: OffsideOrder,
    dice: &mut Dice,
) -> Option<Vec<Question>> {
    let play = ThroughBall::draw(order.flank, order.defender, dice);
    let ahead_m = match order.is_level {
        true => 0.0,
        false => dice.random_range(OFF_THE_LINE_M) * if dice.random() { 1.0 } else { -1.0 },
    };
    let unshifted_m = Pass::play(studio, &play, 0.0, 0.3)?.at.margin_m;
    let with_margin = |margin_cm| {
        let pass = Pass::fit(studio, &play, margin_cm, unshifted_m)?;
        pass.ask(&play, OffsideOrder { margin_cm, ..order }, ahead_m)
    };
    [order.margin_cm, -order.margin_cm].into_iter().map(with_margin).collect()
}
