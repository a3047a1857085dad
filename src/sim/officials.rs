//! Where the referee and his assistants go, and how they signal. They change no ruling.

use super::{
    cues::head_for,
    officials_places::{assistant_place, out_of_the_way, referee_place},
};
use crate::{
    body::{Ability, Ball, Body, BodyConfig},
    laws::Referee,
    pitch::{
        Card, Controls, Field, Figure, Gesture, Happening, PLAYERS, Restart, RestartKind, Side,
        Tick, Vec2,
    },
};

pub(super) const SIGNAL_S: f32 = 2.5;
/// The referee points for the restart for this long, and only then reaches for a card.
const BEFORE_A_CARD_S: f32 = 1.6;
/// They choose where to go every so many ticks.
const STEERING_TICKS: u32 = 5;

/// The referee, then the assistants for the ends that home and away attack.
#[derive(Clone, Debug)]
pub(super) struct Officials {
    pub bodies: [Body; 3],
    /// What a person in his seat asks of each.
    pub driven: [Option<Controls>; 3],
    pub controls: [Controls; 3],
    /// The way that each faces while he signals.
    pub pointing: [Vec2; 3],
    /// A card that is still in the referee's pocket: when it comes out, and toward which place.
    pub card: Option<(Card, Tick, Vec2)>,
}

impl Officials {
    pub(super) fn in_place(
        play @ (ball, restart): (&Ball, Option<Restart>),
        figures: &[&Figure; PLAYERS],
        field: &Field,
    ) -> Self {
        let spot = ball.state.position.truncate();
        let [home, away] = Side::BOTH.map(|side| {
            Body::standing(
                assistant_place(side, (spot, restart), figures, (field, 0.0)),
                side.turn(Vec2::Y),
            )
        });
        let place = referee_place(play, field);
        let referee = Body::standing(place, (spot - place).normalize_or(Vec2::X));
        Self {
            bodies: [referee, home, away],
            driven: [None; 3],
            controls: Default::default(),
            pointing: [Vec2::ZERO; 3],
            card: None,
        }
    }

    pub(super) fn follow(
        &mut self,
        now: Tick,
        play @ (ball, restart): (&Ball, Option<Restart>),
        figures: &[&Figure; PLAYERS],
        config: &BodyConfig,
    ) {
        if now.0 % STEERING_TICKS == 1 {
            let spot = ball.state.position.truncate();
            let [home, away] = Side::BOTH
                .map(|side| assistant_place(side, (spot, restart), figures, (&config.field, 0.6)));
            let referee = &self.bodies[0].figure;
            let dodge =
                restart.is_none().then(|| out_of_the_way(referee, (ball, now), figures)).flatten();
            let plans = [(referee_place(play, &config.field), 5.0_f32), (home, 8.0), (away, 8.0)];
            for (index, (place, speed)) in plans.into_iter().enumerate() {
                let figure = &self.bodies[index].figure;
                let to_ball = spot - figure.position;
                let across = Vec2::NEG_Y * figure.position.y;
                let (run, face) = match figure.gesture {
                    _ if index == 0 && dodge.is_some() => (dodge.unwrap_or_default(), to_ball),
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
        let controls = [0, 1, 2].map(|index| self.driven[index].unwrap_or(self.controls[index]));
        Body::run_all(&mut self.bodies, &controls, &[Ability::AVERAGE; _], config);
        let [referee, assistants @ ..] = &mut self.bodies;
        assistants.iter_mut().for_each(|body| body.give_way(figures.iter().copied()));
        referee.give_way(figures.iter().copied().chain(assistants.iter().map(|body| &body.figure)));
    }

    /// Whether a red card is up, or about to be.
    pub(super) fn is_sending_off(&self) -> bool {
        matches!(self.card, Some((Card::Red, ..)))
            || self.bodies[0].figure.gesture == Gesture::ShowRed
    }

    /// Signals this tick's rulings.
    pub(super) fn signal(&mut self, now: Tick, referee: &Referee) {
        for event in &referee.events {
            let assistant = if event.at.x > 0.0 { 1 } else { 2 };
            let toward_event =
                |index: usize| event.at.truncate() - self.bodies[index].figure.position;
            let (index, gesture, way) = match event.what {
                Happening::Offside { .. } => {
                    (assistant, Gesture::RaiseArm, toward_event(assistant))
                }
                Happening::Advantage { side } => (0, Gesture::PlayOn, side.turn(Vec2::X)),
                Happening::Card { card, .. } => {
                    self.card = Some((card, now.after(BEFORE_A_CARD_S), event.at.truncate()));
                    continue;
                }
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
            self.bodies[index].begin_in_turn(gesture, SIGNAL_S);
            self.pointing[index] = way;
        }
        if let Some((card, _, at)) = self.card.take_if(|it| now >= it.1) {
            let gesture = if card == Card::Red { Gesture::ShowRed } else { Gesture::ShowYellow };
            self.bodies[0].begin_in_turn(gesture, SIGNAL_S);
            self.pointing[0] = at - self.bodies[0].figure.position;
        } else if referee.has_an_arm_up() {
            self.bodies[0].begin_in_turn(Gesture::RaiseArm, 0.3);
        }
    }
}
