//! What a coach can change and look into while a match runs, and the branching of a saved one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Match, SavedMatch,
    dugout::Instruction,
    inputs::{Input, RecentInputs},
    state::{Play, Player, Rules},
    strategy::Impulse,
};
use crate::{
    agent::{
        cases::Skill,
        feelings::{Deed, Dial, Feelings, Turn},
        network::{Duty, Network},
    },
    files::{FileError, Source},
    pitch::{Happening, PlayerId, Side, TeamSheets, Tick, Vec2, percent},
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
    /// The team goes on without one. With no brain network it decides by its cases.
    NoNetwork {
        side: Side,
        duty: Duty,
    },
    /// He keeps his velocity, and the ball if he has it.
    Move {
        player: PlayerId,
        to: Vec2,
    },
    /// It lies still there, for whoever gets to it.
    MoveBall {
        to: Vec2,
    },
    /// He does this next, and then his cases decide again.
    Order {
        player: PlayerId,
        skill: Skill,
        with: Option<PlayerId>,
    },
    /// The text of a whole case base, with nothing beneath it.
    Cases {
        side: Side,
        text: Arc<str>,
    },
    /// The text of a learned tree's file, or none to go back to the cases.
    Tree {
        side: Side,
        text: Option<Arc<str>>,
    },
    Instruction(Instruction),
}

impl Intervention {
    /// What was done, such as "home:9's mood frozen at 10".
    pub(crate) fn in_words(&self, sheets: &TeamSheets) -> String {
        let network = |side: Side, duty: Duty, fate: &str| {
            format!("{}'s {} network {fate}", sheets[side].name, duty.to_string().to_lowercase())
        };
        match *self {
            Self::Feeling { player, dial, turn } => {
                let (how, value) = match turn {
                    Turn::Set(value) => ("set to", value),
                    Turn::Freeze(value) => ("frozen at", value),
                };
                let shirt = sheets.shirt(player);
                format!("{shirt}'s {} {how} {}", dial_in_words(dial, shirt.number), percent(value))
            }
            Self::Network { side, duty, .. } => network(side, duty, "changed"),
            Self::NoNetwork { side, duty } => network(side, duty, "switched off"),
            Self::Cases { side, .. } => format!("{}'s cases changed", sheets[side].name),
            Self::Tree { side, .. } => format!("{}'s learned tree changed", sheets[side].name),
            Self::Move { player, to } => {
                format!("{} moved to {:.1}, {:.1}", sheets.shirt(player), to.x, to.y)
            }
            Self::Instruction(instruction) => instruction.in_words(sheets),
            Self::MoveBall { to } => format!("the ball moved to {:.1}, {:.1}", to.x, to.y),
            Self::Order { player, skill, with } => {
                let whom = with.map(|other| sheets.shirt(other).to_string()).unwrap_or_default();
                format!("{} told to {}", sheets.shirt(player), skill.phrase().replace('_', &whom))
            }
        }
    }

    /// Whether both are of one dial or one network, so that the later undoes the earlier.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let subject = |intervention: &Self| match *intervention {
            Self::Feeling { player, dial, .. } => (Some((player, dial)), None),
            Self::Network { side, duty, .. } | Self::NoNetwork { side, duty } => {
                (None, Some((side, duty)))
            }
            _ => (None, None),
        };
        subject(self) == subject(other) && subject(self) != (None, None)
    }
}

fn dial_in_words(dial: Dial, own: u8) -> String {
    let who =
        |number: u8| if number == own { "himself".into() } else { format!("number {number}") };
    match dial {
        Dial::Trust(number) => format!("trust in {}", who(number)),
        Dial::Happiness(number) => format!("happiness about {}", who(number)),
        Dial::Capability(number, craft) => {
            format!("belief in {} to {}", who(number), format!("{craft:?}").to_lowercase())
        }
        _ => format!("{dial:?}").to_lowercase(),
    }
}

/// A running network, as its editor shows it.
pub(crate) struct Reading {
    /// The state that it is in, after those that a brain went through to reach it.
    pub route: Vec<usize>,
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
                let old = self.network(*side, *duty);
                let name = old.map_or(duty.usual_name(), |old| &old.name);
                let source = Source { path: format!("{name}.ron").into(), text: text.clone() };
                self.replace_network(*side, *duty, Some(Arc::new(Network::read(&source)?)));
            }
            Intervention::NoNetwork { side, duty } => self.replace_network(*side, *duty, None),
            Intervention::Cases { side, text } => self.replace_cases(*side, text)?,
            Intervention::Tree { side, text } => self.replace_tree(*side, text.as_deref())?,
            Intervention::Move { player, to } => self.move_player(*player, *to),
            Intervention::Instruction(instruction) => {
                self.instruct(*instruction).map_err(|cause| FileError::new("the dugout", cause))?;
            }
            Intervention::MoveBall { to } => self.move_ball(*to),
            Intervention::Order { player, skill, with } => self.order(*player, *skill, *with),
        }
        let now = self.tick();
        self.world.resource_mut::<RecentInputs>().coming.push(Input::Change(intervention.clone()));
        self.world.resource_mut::<Play>().interventions.push((now, intervention));
        Ok(())
    }

    pub(crate) fn network(&self, side: Side, duty: Duty) -> Option<&Network> {
        self.setup().briefings[side as usize].network(duty)
    }

    fn replace_network(&mut self, side: Side, duty: Duty, network: Option<Arc<Network>>) {
        let mut rules = self.world.resource_mut::<Rules>();
        let networks = &mut Arc::make_mut(&mut rules.0).briefings[side as usize].networks;
        let old = std::mem::replace(&mut networks[duty as usize], network.clone());
        let carried = |standing| {
            let both = network.as_ref().zip(old.as_ref());
            both.map(|(new, old)| new.carry_over(standing, old)).unwrap_or_default()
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

    /// Where a dial stands, and whether it is frozen. `None` in a team without feelings.
    pub(crate) fn dial(&self, player: PlayerId, dial: Dial) -> Option<(f32, bool)> {
        let (setup, side) = (self.setup(), player.side());
        let mut feelings = self.feelings(player).clone();
        let level = *feelings.level(dial, self.play().team(side, setup))?;
        setup.briefings[side as usize].has_feelings.then(|| (level, feelings.is_frozen(dial)))
    }

    /// A network as it runs in a player's head now. A team's strategy runs in its keeper's.
    pub(crate) fn read_network(&self, player: PlayerId, duty: Duty) -> Option<Reading> {
        let side = player.side();
        let player = if duty == Duty::Strategy { PlayerId::new(side, 0) } else { player };
        let ((beliefs, mind), briefing) =
            (self.mind_of(player), &self.setup().briefings[side as usize]);
        let network = briefing.network(duty)?;
        let route = match duty {
            Duty::Strategy => vec![self.play().strategies[side as usize].state],
            Duty::Instincts => {
                vec![self.component::<Impulse>(self.players[player.index()]).0.state]
            }
            Duty::Brain => mind.route().unwrap_or_default(),
        };
        let percepts = super::strategy::Scratch::default().sense(beliefs, briefing, |sensing| {
            let all = 0..network.design.percepts.len();
            all.map(|index| (sensing.input(network, index), sensing.percept(network, index)))
                .collect()
        });
        Some(Reading { route, percepts })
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
        let Player { beliefs, feelings, .. } = &mut self.players[deed.by.index()];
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
