//! What the events of a tick do to the players' feelings.

use bevy::ecs::prelude::*;

use super::{
    columns::{columns, each_mut},
    state::{Play, Rules},
};
use crate::{
    agent::{
        Beliefs,
        feelings::{Feelings, Team},
    },
    body::Body,
    pitch::{Happening, PlayerId, Side, TEAM_SIZE},
    scenario::Setup,
};

impl Play {
    pub(super) fn team<'a>(&'a self, side: Side, setup: &'a Setup) -> Team<'a> {
        let (briefing, goals) =
            (&setup.briefings[side as usize], self.referee.score.map(i32::from));
        Team {
            numbers: &self.sheets[side].numbers,
            positions: &briefing.positions[side as usize * TEAM_SIZE..][..TEAM_SIZE],
            lead: goals[side as usize] - goals[side.opponents() as usize],
            config: &briefing.feelings,
        }
    }
}

pub(super) fn appraise(
    rules: Res<Rules>,
    mut play: ResMut<Play>,
    mut players: Query<(&PlayerId, &Body, &Beliefs, &mut Feelings)>,
) {
    let (setup, play) = (&*rules.0, &mut *play);
    play.deeds.follow(&play.referee.events);
    if play.referee.events.is_empty() {
        return;
    }
    for (&player, body, beliefs, mut feelings) in &mut players {
        let (team, briefing) =
            (play.team(player.side(), setup), &setup.briefings[player.side() as usize]);
        if !briefing.has_feelings {
            continue;
        }
        for deed in play.deeds.settled.iter().filter(|deed| deed.by.side() == player.side()) {
            if deed.by == player || beliefs.can_see(&body.figure, deed.at, &briefing.mind.senses) {
                feelings.appraise(deed, team);
            }
        }
        for event in &play.referee.events {
            match event.what {
                Happening::Substitution { place, .. } if place == player => {
                    *feelings = Feelings::fresh(
                        player,
                        &setup.personality(play.sheets.shirt(player)),
                        team,
                    );
                }
                what => feelings.hear(what, team),
            }
        }
    }
    for event in &play.referee.events {
        // It is the same man in another place, and his feelings go with him.
        if let Happening::WentInGoal { from, .. } = event.what {
            let all = each_mut(columns(&mut players).3);
            all[PlayerId::new(from.side(), 0).index()] = all[from.index()].clone();
        }
    }
}
