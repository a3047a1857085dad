//! Where the referee and his assistants go, and how they signal. They change no ruling.

use super::cues::head_for;
use crate::{
    body::{Ability, Ball, Body, BodyConfig},
    laws::Referee,
    pitch::{
        Card, Controls, Figure, Gesture, Happening, PLAYERS, RestartKind, Side, Tick, Vec2,
        geometry::{HALF_LENGTH, HALF_WIDTH},
    },
};

const SIGNAL_S: f32 = 2.5;
/// They choose where to go every so many ticks.
const STEERING_TICKS: u32 = 5;

/// The referee, then the assistants for the ends that home and away attack.
#[derive(Clone, Debug)]
pub(super) struct Officials {
    pub bodies: [Body; 3],
    controls: [Controls; 3],
    /// The way that each faces while he signals.
    pointing: [Vec2; 3],
}

/// An assistant stays level with the second-last defender, or with the ball if that is deeper.
fn assistant_place(
    attackers: Side,
    ball: Vec2,
    figures: &[&Figure; PLAYERS],
    ahead_s: f32,
) -> Vec2 {
    let defenders = attackers.opponents().players().map(|player| figures[player.index()]);
    let (mut last, mut second_last) = (0.0_f32, 0.0_f32);
    for figure in defenders.filter(|figure| figure.playing) {
        let depth = attackers.turn(figure.position + figure.velocity * ahead_s).x;
        (last, second_last) = (last.max(depth), second_last.max(depth.min(last)));
    }
    let depth = second_last.max(attackers.turn(ball).x).min(HALF_LENGTH);
    attackers.turn(Vec2::new(depth, -HALF_WIDTH - 0.8))
}

/// The referee runs a diagonal, behind the ball and on the far side of it from an assistant.
fn referee_place(ball: &Ball) -> Vec2 {
    let spot = ball.state.position.truncate();
    let diagonal =
        Vec2::new(0.7 * spot.x - 5.0 * ball.possession.0.forward(), 0.25 * spot.x + 0.4 * spot.y);
    spot + (diagonal - spot).normalize_or(Vec2::Y) * diagonal.distance(spot).max(12.0)
}

impl Officials {
    pub(super) fn in_place(ball: &Ball, figures: &[&Figure; PLAYERS]) -> Self {
        let spot = ball.state.position.truncate();
        let [home, away] = Side::BOTH.map(|side| {
            Body::standing(assistant_place(side, spot, figures, 0.0), side.turn(Vec2::Y))
        });
        let place = referee_place(ball);
        let referee = Body::standing(place, (spot - place).normalize_or(Vec2::X));
        Self {
            bodies: [referee, home, away],
            controls: Default::default(),
            pointing: [Vec2::ZERO; 3],
        }
    }

    pub(super) fn follow(
        &mut self,
        now: Tick,
        ball: &Ball,
        figures: &[&Figure; PLAYERS],
        config: &BodyConfig,
    ) {
        if now.0 % STEERING_TICKS == 1 {
            let spot = ball.state.position.truncate();
            let [home, away] = Side::BOTH.map(|side| assistant_place(side, spot, figures, 0.6));
            let plans = [(referee_place(ball), 4.5_f32), (home, 8.0), (away, 8.0)];
            for (index, (place, speed)) in plans.into_iter().enumerate() {
                let figure = &self.bodies[index].figure;
                let to_ball = spot - figure.position;
                let across = Vec2::NEG_Y * figure.position.y;
                let (run, face) = match figure.gesture {
                    Gesture::None | Gesture::PlayOn | Gesture::RaiseArm if index == 0 => (
                        head_for(
                            figure,
                            place,
                            speed.min(0.5 * figure.position.distance(place)),
                            config,
                        ),
                        to_ball,
                    ),
                    Gesture::None => (head_for(figure, place, speed, config), across),
                    _ => (Vec2::ZERO, self.pointing[index]),
                };
                let look = if index == 0 { to_ball } else { across };
                self.controls[index] = Controls { run, face, look, ..Controls::default() };
            }
        }
        Body::run_all(&mut self.bodies, &self.controls, &[Ability::AVERAGE; _], config);
    }

    /// Signals this tick's rulings. A later signal waits for nobody, so cards come last.
    pub(super) fn signal(&mut self, referee: &Referee) {
        let is_card = |what: &Happening| matches!(what, Happening::Card { .. });
        let events = || referee.events.iter();
        for event in events()
            .filter(|event| !is_card(&event.what))
            .chain(events().filter(|event| is_card(&event.what)))
        {
            let assistant = if event.at.x > 0.0 { 1 } else { 2 };
            let toward_event =
                |index: usize| event.at.truncate() - self.bodies[index].figure.position;
            let (index, gesture, way) = match event.what {
                Happening::Offside { .. } => {
                    (assistant, Gesture::RaiseArm, toward_event(assistant))
                }
                Happening::Advantage { side } => (0, Gesture::PlayOn, side.turn(Vec2::X)),
                Happening::Card { card: Card::Yellow, .. } => {
                    (0, Gesture::ShowYellow, toward_event(0))
                }
                Happening::Card { card: Card::Red, .. } => (0, Gesture::ShowRed, toward_event(0)),
                Happening::Awarded { kind, side } => match kind {
                    RestartKind::ThrowIn => (assistant, Gesture::Point, side.turn(Vec2::X)),
                    RestartKind::Corner | RestartKind::GoalKick => {
                        (assistant, Gesture::Point, toward_event(assistant))
                    }
                    RestartKind::FreeKick => (0, Gesture::Point, side.turn(Vec2::X)),
                    RestartKind::IndirectFreeKick => (0, Gesture::RaiseArm, toward_event(0)),
                    _ => (0, Gesture::Point, toward_event(0)),
                },
                _ => continue,
            };
            self.bodies[index].begin(gesture, SIGNAL_S);
            self.pointing[index] = way;
        }
        if referee.has_an_arm_up() {
            self.bodies[0].begin(Gesture::RaiseArm, 0.3);
        }
    }
}
