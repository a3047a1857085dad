//! A coach's hand on the pitch: the tasks that he gives, and the people and ball that he moves.

use bevy::ecs::component::Component;

use super::{Match, state::Play};
use crate::{
    agent::{Beliefs, Briefing, Errands, Mind, Task, cases::Skill},
    body::{Ball, Body, Forecast},
    pitch::{Controls, Figure, PlayerId, Tick, Vec2},
};

/// An order that he has not carried out in this time is dropped.
const ORDER_LAPSES_S: f32 = 2.5;
/// How long he keeps up an ordered carry or run.
const ORDER_S: f32 = 1.2;
/// A ball this near him when the order comes is struck first time.
const FIRST_TIME_M: f32 = 3.0;

/// When a player's cases take over from his tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Release {
    #[default]
    Already,
    /// When the tasks are done, or at this tick.
    WhenDone(Tick),
    /// When he is told.
    Later,
}

#[derive(Component, Clone, Debug, Default)]
pub(super) struct Routine {
    pub errands: Errands,
    pub release: Release,
}

impl Routine {
    pub(super) fn binds(&self) -> bool {
        self.release != Release::Already
    }

    pub(super) fn follow(&mut self, now: Tick, beliefs: &Beliefs, briefing: &Briefing) -> Controls {
        let controls = self.errands.pursue(beliefs, briefing);
        if matches!(self.release, Release::WhenDone(latest) if now >= latest || self.errands.are_done())
        {
            self.release = Release::Already;
        }
        controls
    }
}

impl Match {
    pub(super) fn order(&mut self, player: PlayerId, skill: Skill, with: Option<PlayerId>) {
        let (entity, Play { now, ball, .. }) = (self.players[player.index()], self.play());
        let gap =
            self.component::<Body>(entity).figure.position.distance(ball.state.position.truncate());
        let task = Task::Use { skill, with, seconds: ORDER_S };
        let routine = Routine {
            errands: Errands::new([task], *now, gap < FIRST_TIME_M),
            release: Release::WhenDone(now.after(ORDER_LAPSES_S)),
        };
        self.world.entity_mut(entity).insert(routine);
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
        self.control(self.avatar().filter(|&(controlled, _)| controlled != player));
        self.world.entity_mut(self.players[player.index()]).insert(Routine::default());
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
            beliefs.look_round(&world, &setup.briefings[player.side() as usize].mind.senses);
            mind.prompt();
        }
    }
}
