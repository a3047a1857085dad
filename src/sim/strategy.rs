//! Once a second, feelings fade, and the networks choose each team's strategy and each man's instinct.

use bevy::ecs::prelude::*;

use super::state::{Play, Rules};
use crate::{
    agent::{
        Beliefs, Briefing,
        context::{Reader, View},
        feelings::Feelings,
        network::{Duty, Effects, Network, Orders, Sensing, Squad, Standing},
    },
    body::Body,
    cbr::Situation,
    pitch::{NEUTRAL, PlayerId, TICK_S, TICKS_PER_SECOND},
};

/// Feelings move on and networks are read this often.
const CONFER_TICKS: u32 = TICKS_PER_SECOND;

/// Where a player's instinct network stands.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Impulse(pub Standing);

/// Memory that every reading of a network reuses. It holds no state.
#[derive(Default)]
pub(super) struct Scratch(View, Situation);

impl Scratch {
    pub(super) fn sense<T>(
        &mut self,
        beliefs: &Beliefs,
        briefing: &Briefing,
        read: impl FnOnce(&mut Sensing) -> T,
    ) -> T {
        self.0.refresh(beliefs, briefing);
        self.1.clear();
        read(&mut Sensing::new(&mut Reader { view: &mut self.0, beliefs, briefing }, &mut self.1))
    }

    fn walk(
        &mut self,
        duty: Duty,
        standing: &mut Standing,
        beliefs: &Beliefs,
        briefing: &Briefing,
    ) -> Effects {
        let walk = |network| {
            self.sense(beliefs, briefing, |sensing| Network::walk(network, standing, sensing))
        };
        briefing.network(duty).map(walk).unwrap_or_default()
    }
}

pub(super) fn confer(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut scratch: Local<Scratch>,
    mut players: Query<(&PlayerId, &mut Body, &mut Beliefs, &mut Feelings, &mut Impulse)>,
) {
    if play.now.0 % CONFER_TICKS != 1 {
        return;
    }
    let (setup, play) = (&*rules.0, &mut *play);
    let mut squads = [Squad::default(); 2];
    for (&player, mut body, mut beliefs, mut feelings, _) in &mut players {
        let team = play.team(player.side(), setup);
        if setup.briefings[player.side() as usize].has_feelings {
            feelings.pass_time(CONFER_TICKS as f32 * TICK_S, team);
        }
        beliefs.outlook = feelings.outlook(team.config);
        body.nerves = beliefs.outlook.nerves(player, team.config);
        body.figure.spirit = 2.0 * (beliefs.outlook.morale.mood - NEUTRAL);
        squads[player.side() as usize].note(player, &body.figure, &beliefs.outlook);
    }
    let shown = play.referee.clock.shown(setup.half_length());
    let minute = 45.0 * shown.regular.0 as f32 / setup.half_length().0 as f32;
    let mut orders = [Orders::default(); 2];
    for (&keeper, _, mut beliefs, ..) in
        players.iter_mut().filter(|(player, ..)| player.is_keeper())
    {
        let (side, briefing) = (keeper.side() as usize, &setup.briefings[keeper.side() as usize]);
        squads[side].minute = minute;
        beliefs.orders.squad = squads[side];
        let Effects { order, target, .. } =
            scratch.walk(Duty::Strategy, &mut play.strategies[side], &beliefs, briefing);
        let order = briefing.tactics.ordered.map(|strategy| (strategy, 0.0)).or(order);
        let (strategy, push_m) = order.unwrap_or((briefing.tactics.strategy, 0.0));
        orders[side] =
            Orders { strategy, push_m, target, squad: squads[side], ..Orders::default() };
    }
    for (&player, _, mut beliefs, _, mut impulse) in &mut players {
        let side = player.side() as usize;
        beliefs.orders = Orders { instinct: beliefs.orders.instinct, ..orders[side] };
        beliefs.orders.instinct = scratch
            .walk(Duty::Instincts, &mut impulse.0, &beliefs, &setup.briefings[side])
            .instinct;
    }
}
