//! The ball, with what any onlooker knows about it: who has it and who touched it last.

use super::{
    Body, BodyConfig, Contact, Forecast, Physics,
    flight::feel_forces,
    impact::{Impact, is_in_the_way},
};
use crate::pitch::{
    BallState, Field, Figure, Gesture, PLAYERS, Part, PlayerId, Side, TICK_S, Tick, Touch,
    TouchKind, Vec2, Vec3,
    geometry::BALL_RADIUS,
    geometry::{BOARD_HEIGHT, RUN_OFF},
};

/// A forecast of an untouched ball is renewed this often, so that it never runs out.
const FORECAST_LIFE_S: f32 = 1.0;
/// The ball does not rebound from the player who has just played it.
const FOLLOW_THROUGH_S: f32 = 0.4;

#[derive(Clone, Debug)]
pub(crate) struct Ball {
    pub state: BallState,
    /// Who has it at his feet or in his hands.
    pub holder: Option<PlayerId>,
    pub in_hands: bool,
    pub last_touch: Option<Touch>,
    pub touched_at: Tick,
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
        self.touched_at = now;
        if touch.kind != TouchKind::Carry {
            self.changed_at = now;
        }
        if touch.kind.gives_possession() && touch.by.side() != self.possession.0 {
            self.possession = (touch.by.side(), now);
        }
        self.forecast = Forecast::new(self.state, now, &config.ball);
    }

    /// Takes it from whoever has it, as when the whistle goes.
    pub(crate) fn release(&mut self, bodies: &mut [Body; PLAYERS]) {
        if let Some(holder) = self.holder.take()
            && std::mem::take(&mut self.in_hands)
            && !bodies[holder.index()].is_off_his_feet()
        {
            bodies[holder.index()].begin(Gesture::None, f32::INFINITY);
        }
    }

    /// One tick of flight, or of being carried in the hands. A dead ball touches nobody.
    pub(crate) fn travel(
        &mut self,
        bodies: &mut [Body; PLAYERS],
        referee: &Figure,
        (now, live): (Tick, bool),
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
        if !live && self.state.velocity == Vec3::ZERO && self.state.position.z <= BALL_RADIUS {
            return None;
        }
        feel_forces(&mut self.state, TICK_S, &config.ball);
        let following_through = now.since(self.touched_at) < FOLLOW_THROUGH_S;
        let exempt = self.holder.or(self.last_touch.filter(|_| following_through).map(|t| t.by));
        let obstacle = PlayerId::all().take_while(|_| live).find(|&player| {
            let figure = &bodies[player.index()].figure;
            is_in_the_way(figure, &self.state) && figure.playing && Some(player) != exempt
        });
        let official = Some(referee)
            .filter(|referee| live && referee.playing && is_in_the_way(referee, &self.state));
        let figure = obstacle.map(|player| &bodies[player.index()].figure).or(official);
        rebound_from_the_surroundings(&mut self.state);
        let impact = physics.carry(&mut self.state, figure, config);
        if let (Some(Impact::Body), Some(by)) = (impact, obstacle) {
            let part = match self.state.position.z {
                height if height < config.reach.foot_height_m => Part::Foot,
                height if height < config.reach.chest_height_m => Part::Body,
                _ => Part::Head,
            };
            let touch = Touch { by, kind: TouchKind::Deflection, part, meant_for: None };
            self.touched(touch, now, config);
            return Some(Contact::Touch(touch));
        }
        if impact.is_some() || now.since(self.forecast.made) >= FORECAST_LIFE_S {
            self.forecast = Forecast::new(self.state, now, &config.ball);
        }
        match impact? {
            Impact::Woodwork => Some(Contact::Woodwork),
            Impact::Body => Some(Contact::Referee),
            Impact::TurfOrNet => None,
        }
    }

    /// The hands draw the ball in at an arm's speed, so that it never jumps.
    fn follow_hands(&mut self, body: &mut Body, now: Tick, goal_line: f32) {
        const ARM_MPS: f32 = 12.0;
        if body.figure.gesture == Gesture::None {
            body.begin(Gesture::Hold, f32::INFINITY);
        }
        let figure = &body.figure;
        let hands = match figure.gesture {
            Gesture::HoldOverhead => figure.position.extend(2.15),
            _ if body.is_off_his_feet() => (figure.position + figure.facing * 0.4).extend(0.4),
            _ => (figure.position + figure.facing * 0.4).extend(1.25),
        };
        // A keeper who falls back over his line holds the ball out in front of it.
        let hands = hands.move_towards(hands.with_x(hands.x.clamp(-goal_line, goal_line)), 1.0);
        let position = self.state.position.move_towards(hands, ARM_MPS * TICK_S);
        self.state =
            BallState { position, velocity: figure.velocity.extend(0.0), spin: Vec3::ZERO };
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
