//! A coach steps onto the pitch: the orders that he gives, and the people and ball that he moves.

use super::{Match, driver::Driver, state::Play};
use crate::{
    agent::{Beliefs, Mind, Rehearsal, cases::Skill, script::ScriptStep},
    body::{Ball, Body, Forecast},
    pitch::{Figure, PlayerId, Vec2},
    scenario::Release,
};

/// An order that he has not carried out in this time is dropped.
const ORDER_LAPSES_S: f32 = 2.5;
/// How long he keeps up an ordered carry or run.
const ORDER_S: f32 = 1.2;
/// A ball this near him when the order comes is struck first time.
const FIRST_TIME_M: f32 = 3.0;

impl Match {
    /// A person takes no orders.
    pub(super) fn order(&mut self, player: PlayerId, skill: Skill, with: Option<PlayerId>) {
        let (entity, Play { now, ball, .. }) = (self.players[player.index()], self.play());
        let gap =
            self.component::<Body>(entity).figure.position.distance(ball.state.position.truncate());
        let step = [ScriptStep::Do(skill, with, ORDER_S)];
        let rehearsal = Rehearsal::new(&step, *now, gap < FIRST_TIME_M);
        let (release, driver) = (Release::WhenDone(now.after(ORDER_LAPSES_S)), self.driver(player));
        if !matches!(driver, Driver::Seat(..)) {
            *driver = Driver::script(rehearsal, release, Default::default());
        }
    }

    /// Nothing is moved to a place that is not a number.
    pub(super) fn move_player(&mut self, player: PlayerId, to: Vec2) {
        let entity = self.players[player.index()];
        let (setup, mut body) = (self.setup().clone(), *self.component::<Body>(entity));
        let to = if to.is_finite() { to } else { body.figure.position };
        let shift = setup.layout.field.within_lines(to, -2.0) - body.figure.position;
        body.figure.position += shift;
        self.world.entity_mut(entity).insert(body);
        let Play { ball, now, .. } = self.world.resource_mut::<Play>().into_inner();
        if ball.holder == Some(player) {
            ball.state.position += shift.extend(0.0);
            ball.forecast = Forecast::new(ball.state, *now, &setup.body.ball);
        }
        self.let_look(|_| true);
    }

    /// A ball that waits for a restart stays on its spot.
    pub(super) fn move_ball(&mut self, to: Vec2) {
        if self.play().referee.restart().is_some() || !to.is_finite() {
            return;
        }
        let to = self.setup().layout.field.within_lines(to, 0.0);
        let holder = self.play().ball.holder.map(|holder| self.players[holder.index()]);
        if let Some(mut body) = holder.and_then(|entity| self.world.get_mut::<Body>(entity)) {
            body.begin(Default::default(), f32::INFINITY);
        }
        let Play { ball, now, .. } = self.world.resource_mut::<Play>().into_inner();
        *ball = Ball { possession: ball.possession, ..Ball::placed(to, ball.possession.0, *now) };
        self.let_look(|_| true);
    }

    /// His cases decide from now on, whoever or whatever did, and he has just seen everybody.
    pub(crate) fn set_free(&mut self, player: PlayerId) {
        *self.driver(player) = Driver::Mind;
        self.let_look(|other| other == player);
    }

    fn let_look(&mut self, looks: impl Fn(PlayerId) -> bool) {
        let (setup, play) = (self.setup().clone(), self.play().clone());
        let figures: [Figure; _] = self.players.map(|entity| self.component::<Body>(entity).figure);
        let figures = figures.each_ref();
        let world = play.surroundings(&figures, &setup);
        let mut minds = self.world.query::<(&PlayerId, &mut Beliefs, &mut Mind)>();
        for (player, mut beliefs, mut mind) in
            minds.iter_mut(&mut self.world).filter(|it| looks(*it.0))
        {
            beliefs.look_round(&world, &setup.briefings[player.side() as usize]);
            mind.prompt();
        }
    }
}
