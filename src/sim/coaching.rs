//! What a coach can change and look into while a match runs, and the branching of a saved one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Match, SavedMatch,
    spirits::Impulse,
    state::{Play, Rules},
};
use crate::{
    agent::{
        feelings::{Deed, Dial, Feelings, Turn},
        network::{Duty, Network},
    },
    files::{FileError, Source},
    pitch::{Happening, PlayerId, Side, Tick},
    scenario::Setup,
};

/// A change from outside. A recording keeps it, so that the match can be played again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Intervention {
    Feeling {
        player: PlayerId,
        dial: Dial,
        turn: Turn,
    },
    /// The text of a network's file.
    Network {
        side: Side,
        duty: Duty,
        text: String,
    },
}

/// A running network, as its editor shows it.
#[cfg(any(feature = "app", test))]
pub(crate) struct Reading {
    pub state: Option<usize>,
    /// Each percept's input and value.
    pub percepts: Vec<(f32, f32)>,
}

impl Match {
    /// A faulty network changes nothing. A feeling is not set in a team that has none.
    pub(crate) fn intervene(&mut self, intervention: Intervention) -> Result<(), FileError> {
        match &intervention {
            Intervention::Feeling { player, dial, turn } => {
                let (setup, entity) = (self.setup().clone(), self.players[player.index()]);
                if setup.briefings[player.side() as usize].has_feelings {
                    let mut feelings = self.component::<Feelings>(entity).clone();
                    feelings.turn(*dial, *turn, self.play().team(player.side(), &setup));
                    self.world.entity_mut(entity).insert(feelings);
                }
            }
            Intervention::Network { side, duty, text } => {
                let source = Source { path: "the edited network".into(), text: text.clone() };
                self.replace_network(*side, *duty, Network::read(&source)?);
            }
        }
        let now = self.tick();
        self.world.resource_mut::<Play>().interventions.push((now, intervention));
        Ok(())
    }

    fn replace_network(&mut self, side: Side, duty: Duty, network: Network) {
        let network = Arc::new(network);
        let mut rules = self.world.resource_mut::<Rules>();
        let old = Arc::make_mut(&mut rules.0).briefings[side as usize].networks[duty as usize]
            .replace(network.clone());
        let carried = |standing| {
            old.as_ref().map(|old| network.carry_over(standing, old)).unwrap_or_default()
        };
        if duty == Duty::Strategy {
            let standing =
                &mut self.world.resource_mut::<Play>().into_inner().strategies[side as usize];
            *standing = carried(*standing);
        }
        for player in side.players() {
            let mut entity = self.world.entity_mut(self.players[player.index()]);
            match duty {
                Duty::Strategy => {}
                Duty::Instincts => entity
                    .get_mut::<Impulse>()
                    .into_iter()
                    .for_each(|mut impulse| impulse.0 = carried(impulse.0)),
                // His last decision names states of the old network.
                Duty::Brain => entity
                    .get_mut::<crate::agent::Mind>()
                    .into_iter()
                    .for_each(|mut mind| mind.stand_down()),
            }
        }
    }

    pub(crate) fn interventions(&self) -> &[(Tick, Intervention)] {
        &self.play().interventions
    }

    /// What players tried that was settled in the last tick.
    pub(crate) fn deeds(&self) -> &[Deed] {
        &self.play().deeds.settled
    }

    pub(crate) fn feelings(&self, player: PlayerId) -> &Feelings {
        self.component(self.players[player.index()])
    }

    /// A network as it runs in a player's head now. A team's strategy runs in its keeper's.
    #[cfg(any(feature = "app", test))]
    pub(crate) fn read_network(&self, player: PlayerId, duty: Duty) -> Option<Reading> {
        let side = player.side();
        let player = if duty == Duty::Strategy { PlayerId::new(side, 0) } else { player };
        let ((beliefs, mind), briefing) =
            (self.mind_of(player), &self.setup().briefings[side as usize]);
        let network = briefing.network(duty)?;
        let state = match duty {
            Duty::Strategy => Some(self.play().strategies[side as usize].state),
            Duty::Instincts => {
                Some(self.component::<Impulse>(self.players[player.index()]).0.state)
            }
            Duty::Brain => mind.state(),
        };
        let percepts = super::spirits::Scratch::default().sense(beliefs, briefing, |sensing| {
            let all = 0..network.design.percepts.len();
            all.map(|index| (sensing.input(network, index), sensing.percept(network, index)))
                .collect()
        });
        Some(Reading { state, percepts })
    }
}

/// Branches for experiments. A recording cannot start from one.
impl SavedMatch {
    /// The same moment under another setup, which has the same networks or fewer.
    pub(crate) fn under(mut self, setup: Arc<Setup>) -> Self {
        self.rules = Rules(setup);
        self
    }

    pub(crate) fn with_score(mut self, score: [u16; 2]) -> Self {
        self.play.referee.score = score;
        self
    }

    /// As if the doer had lived through this deed and its sequel some seconds ago.
    pub(crate) fn remembering(mut self, deed: &Deed, sequel: Happening, seconds: u32) -> Self {
        let (setup, side) = (&*self.rules.0, deed.by.side());
        let (_, _, _, beliefs, _, _, _, feelings, _) = &mut self.players[deed.by.index()];
        if setup.briefings[side as usize].has_feelings {
            let team = self.play.team(side, setup);
            feelings.appraise(deed, team);
            feelings.hear(sequel, team);
            (0..seconds).for_each(|_| feelings.pass_time(1.0, team));
            beliefs.outlook = feelings.outlook(team.config);
        }
        self
    }
}
