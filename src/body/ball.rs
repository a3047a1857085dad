//! The ball, with what any onlooker knows about it: who has it and who touched it last.

use super::{
    Body, BodyConfig, Contact, Forecast, Physics, flight::feel_forces, impact::Impact, pose::Pose,
};
use crate::pitch::{
    BallState, Field, Gesture, PLAYERS, PlayerId, Side, TICK_S, Tick, Touch, TouchKind, Vec2, Vec3,
    geometry::BALL_RADIUS,
    geometry::{BOARD_HEIGHT, RUN_OFF},
};

/// A forecast of an untouched ball is renewed this often, so that it never runs out.
const FORECAST_LIFE_S: f32 = 1.0;

#[derive(Clone, Debug)]
pub(crate) struct Ball {
    pub state: BallState,
    /// Who has it at his feet or in his hands.
    pub holder: Option<PlayerId>,
    pub in_hands: bool,
    pub last_touch: Option<Touch>,
    pub touched_at: Tick,
    /// Where the last touch was meant to send it, if that was a strike.
    pub aim: Option<Vec2>,
    /// When it last left a player or came to a new one. Dribbling touches do not count.
    pub changed_at: Tick,
    /// The team that played it last on purpose, and since when it has been theirs.
    pub possession: (Side, Tick),
    pub forecast: Forecast,
}

impl Ball {
    /// At rest on `spot`, for `side` to restart.
    pub(crate) fn placed(spot: Vec2, side: Side, now: Tick) -> Self {
        let position = spot.extend(BALL_RADIUS);
        Self {
            state: BallState { position, ..BallState::default() },
            holder: None,
            in_hands: false,
            last_touch: None,
            touched_at: now,
            aim: None,
            changed_at: now,
            // Dated to the start, because a restart is no turnover.
            possession: (side, Tick(0)),
            forecast: Forecast::still(position, now),
        }
    }

    /// Notes a touch that has already changed `state`.
    pub(super) fn touched(&mut self, touch: Touch, now: Tick, config: &BodyConfig) {
        let keeps_it =
            matches!(touch.kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch);
        self.holder = keeps_it.then_some(touch.by);
        self.in_hands = touch.kind == TouchKind::Catch;
        self.last_touch = Some(touch);
        (self.touched_at, self.aim) = (now, None);
        if touch.kind != TouchKind::Carry {
            self.changed_at = now;
        }
        if touch.kind.gives_possession() && touch.by.side() != self.possession.0 {
            self.possession = (touch.by.side(), now);
        }
        self.look_ahead(now, config);
    }

    pub(super) fn look_ahead(&mut self, now: Tick, config: &BodyConfig) {
        self.forecast = Forecast::new(self.state, now, &config.ball);
    }

    /// It runs loose, if it was at the feet of this player who has fallen.
    pub(super) fn lose(&mut self, player: PlayerId, now: Tick) {
        if self.holder.take_if(|holder| *holder == player && !self.in_hands).is_some() {
            self.changed_at = now;
        }
    }

    /// Takes it from whoever has it, as when the whistle goes.
    pub(crate) fn release(&mut self, bodies: &mut [Body; PLAYERS]) {
        if let Some(holder) = self.holder.take()
            && std::mem::take(&mut self.in_hands)
            && !bodies[holder.index()].is_off_his_feet()
        {
            bodies[holder.index()].begin_in_turn(Gesture::None, f32::INFINITY);
        }
    }

    /// One tick of flight, or of being carried in the hands.
    pub(super) fn travel(
        &mut self,
        bodies: &mut [Body; PLAYERS],
        now: Tick,
        physics: &mut Physics,
        config: &BodyConfig,
    ) -> Option<Contact> {
        if let Some(holder) = self.holder {
            let body = &mut bodies[holder.index()];
            if self.in_hands {
                self.follow_hands(body, now, config.field.half_length);
                return None;
            }
            if body.figure.position.distance(self.state.position.truncate())
                > config.reach.possession_m
            {
                self.holder = None;
            }
        }
        let is_stale = now.since(self.forecast.made) >= FORECAST_LIFE_S;
        if self.state.velocity == Vec3::ZERO && self.state.position.z <= BALL_RADIUS && !is_stale {
            return None;
        }
        feel_forces(&mut self.state, TICK_S, &config.ball);
        rebound_from_the_surroundings(&mut self.state);
        let impact = physics.carry(&mut self.state, config);
        if impact.is_some() || is_stale {
            self.look_ahead(now, config);
        }
        (impact == Some(Impact::Woodwork)).then_some(Contact::Woodwork)
    }

    /// It is between his hands, until he drops it onto his boot.
    fn follow_hands(&mut self, body: &mut Body, now: Tick, goal_line: f32) {
        const ARM_MPS: f32 = 12.0;
        const DROP_MPS: f32 = 4.0;
        if body.figure.gesture == Gesture::None {
            body.begin(Gesture::Hold, f32::INFINITY);
        }
        let figure = body.figure.as_seen();
        let (held, speed) = match figure.gesture {
            Gesture::Strike => {
                let to = figure.reach.to;
                ((figure.position + figure.facing.rotate(to.truncate())).extend(to.z), DROP_MPS)
            }
            _ => (Pose::of(&figure).between_hands(), ARM_MPS),
        };
        // A keeper who falls back over his line holds the ball out in front of it.
        let held = held.move_towards(held.with_x(held.x.clamp(-goal_line, goal_line)), 1.0);
        let velocity = body.figure.velocity.extend(0.0);
        let carried = self.state.position + velocity * TICK_S;
        let position =
            carried.move_towards(held.max(Vec3::MIN.with_z(BALL_RADIUS)), speed * TICK_S);
        self.state = BallState { position, velocity, spin: Vec3::ZERO };
        if now.since(self.forecast.made) >= 0.2 * FORECAST_LIFE_S {
            self.forecast = Forecast::still(position, now);
        }
    }
}

/// The boards stop a low ball, and the stand behind them any other.
fn rebound_from_the_surroundings(ball: &mut BallState) {
    const TO_THE_STAND_M: f32 = 3.0;
    const KEPT_SPEED: f32 = 0.25;
    let beyond = ball.position.truncate().abs() - (Field::FULL.corner() + RUN_OFF);
    for axis in 0..2 {
        let is_at_the_boards = beyond[axis].abs() < 0.5 && ball.position.z < BOARD_HEIGHT;
        let is_leaving = ball.velocity[axis] * ball.position[axis] > 0.0;
        if is_leaving && (is_at_the_boards || beyond[axis] > TO_THE_STAND_M) {
            ball.velocity[axis] *= -KEPT_SPEED;
            ball.spin = Vec3::ZERO;
        }
    }
}
