//! The values of a network's percepts and selections, from one player's beliefs.

use strum::EnumCount;

use super::{
    MOST_PARTS, Network, Wire,
    written::{Input, Preference, Sense, Vital},
};
use crate::{
    agent::{
        Role,
        context::{Reader, vocabulary::ME},
        feelings::Outlook,
    },
    cbr::{Context, MAX_AGENTS, Perception, Situation, Slot},
    pitch::{Figure, PlayerId, TEAM_SIZE, geometry::GOAL},
};

/// What goes round a team in talk: the time, and how each player is doing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Squad {
    /// Of a 90-minute match.
    pub minute: f32,
    /// For each place on the pitch, by [`Vital`].
    vitals: [Option<[f32; Vital::COUNT]>; TEAM_SIZE],
}

impl Squad {
    pub(crate) fn note(&mut self, player: PlayerId, figure: &Figure, outlook: &Outlook) {
        let (morale, depth) = (&outlook.morale, player.side().turn(figure.position).x);
        let vitals = [
            figure.stamina,
            morale.mood,
            morale.anger,
            morale.fear,
            outlook.confidence(player),
            outlook.ambition,
            depth,
        ];
        self.vitals[player.place()] = figure.playing.then_some(vitals);
    }
}

/// One player's reading of a network's percepts. Each is worked out once, if it is needed.
pub(crate) struct Sensing<'a, 'b> {
    pub(super) reader: &'a mut Reader<'b>,
    situation: &'a mut Situation,
    known: [Option<f32>; MOST_PARTS],
}

impl<'a, 'b> Sensing<'a, 'b> {
    /// The reader's view must be fresh, and the situation of this moment.
    pub(crate) fn new(reader: &'a mut Reader<'b>, situation: &'a mut Situation) -> Self {
        Self { reader, situation, known: [None; MOST_PARTS] }
    }

    pub(crate) fn percept(&mut self, network: &Network, index: usize) -> f32 {
        if let Some(value) = self.known[index] {
            return value;
        }
        let value = network.design.percepts[index].shaped(self.input(network, index));
        *self.known[index].insert(value)
    }

    /// What goes into a percept's curve.
    pub(crate) fn input(&mut self, network: &Network, index: usize) -> f32 {
        let parts = match &network.wires[index] {
            Wire::Percepts(parts) => parts,
            Wire::Claims(claims) if claims.iter().any(|claim| claim.agents().next().is_some()) => {
                return u8::from(
                    Slot::each(self.reader.individuals()).any(|slot| self.holds(claims, slot)),
                )
                .into();
            }
            Wire::Claims(claims) => return u8::from(self.holds(claims, Slot::UNUSED)).into(),
        };
        let beliefs = self.reader.beliefs;
        match &network.design.percepts[index].from {
            Input::Sense(sense) => self.sense(*sense),
            Input::Own(vital) => beliefs.orders.squad.vitals[beliefs.me.place()]
                .map_or(0.0, |all| all[*vital as usize]),
            Input::Least(vital, roles) => self.team(*vital, roles).reduce(f32::min).unwrap_or(0.0),
            Input::Most(vital, roles) => self.team(*vital, roles).reduce(f32::max).unwrap_or(0.0),
            Input::Mean(vital, roles) => {
                self.team(*vital, roles).sum::<f32>()
                    / self.team(*vital, roles).count().max(1) as f32
            }
            Input::Max(_) => {
                parts.iter().map(|&part| self.percept(network, part)).fold(0.0, f32::max)
            }
            Input::Not(_) => 1.0 - self.least(network, parts),
            Input::Min(_) | Input::Holds(_) => self.least(network, parts),
        }
    }

    /// Stops at a zero, so that a cheap percept can spare a costly one after it.
    fn least(&mut self, network: &Network, parts: &[usize]) -> f32 {
        parts.iter().fold(1.0, |least, &part| {
            if least > 0.0 { self.percept(network, part).min(least) } else { least }
        })
    }

    fn sense(&self, sense: Sense) -> f32 {
        let beliefs = self.reader.beliefs;
        match sense {
            Sense::Minute => beliefs.orders.squad.minute,
            Sense::Lead => beliefs.lead as f32,
            Sense::BallDepth => beliefs.ball_spot().x,
            Sense::BallDistance => beliefs.ball_spot().distance(beliefs.own.position),
            Sense::GoalDistance => GOAL.distance(beliefs.own.position),
            Sense::Room => self.reader.view.room(),
            Sense::Spell => beliefs.now.since(beliefs.ball.possession.1),
        }
    }

    fn team(&self, vital: Vital, roles: &[Role]) -> impl Iterator<Item = f32> {
        let Reader { beliefs, briefing, .. } = *self.reader;
        let counts = move |player: &PlayerId| {
            roles.is_empty() || roles.contains(&briefing.position(*player).role)
        };
        beliefs.me.side().players().filter(counts).filter_map(move |player| {
            Some(beliefs.orders.squad.vitals[player.place()]?[vital as usize])
        })
    }

    fn holds(&mut self, claims: &[Perception], target: Slot) -> bool {
        claims.iter().all(|claim| {
            let slots =
                claim.terms.map(|term| term.under(&[Some(target); MAX_AGENTS]).unwrap_or(ME));
            self.situation
                .label(self.reader, claim.predicate, slots)
                .is_some_and(|label| claim.labels.contains(label))
        })
    }

    /// The preferred player of those of whom the claims hold; of equals, the nearest.
    pub(in crate::agent) fn select(
        &mut self,
        claims: &[Perception],
        by: Preference,
    ) -> Option<PlayerId> {
        let mut best = None;
        for slot in Slot::each(self.reader.individuals()) {
            if !self.holds(claims, slot) {
                continue;
            }
            let (view, beliefs) = (&*self.reader.view, self.reader.beliefs);
            let player = view.player(slot)?;
            let worth = match by {
                Preference::Nearest => return Some(player),
                Preference::Foremost => view.position(slot).x,
                Preference::Hindmost => -view.position(slot).x,
                Preference::MostRoom => view.gap(slot, view.teams(slot).1),
                Preference::MostTrusted if player.side() == beliefs.me.side() => {
                    beliefs.outlook.morale.trust[player.place()]
                }
                Preference::MostTrusted => 0.0,
            };
            best = best.filter(|&(_, most)| most >= worth).or(Some((player, worth)));
        }
        best.map(|(player, _)| player)
    }
}
