//! Desires, emotion and trust: what a player makes of what he saw. They are simulated feelings.

mod config;
mod deeds;
mod formulas;
mod outlook;
mod personality;
#[cfg(test)]
mod tests;

use bevy::ecs::component::Component;
use strum::VariantArray;

pub(crate) use config::FeelingsConfig;
pub(crate) use deeds::{Craft, Deed, Deeds, Outcome};
pub(crate) use outlook::{Desire, Outlook, Sway};
pub(crate) use personality::{Dial, Personality, Turn};

use self::formulas::{Capability, Lasting, jolted};
use super::Position;
use crate::pitch::{Happening, Morale, NEUTRAL, PlayerId, TEAM_SIZE, geometry::GOAL};

/// His team as it is now.
#[derive(Clone, Copy)]
pub(crate) struct Team<'a> {
    pub numbers: &'a [u8; TEAM_SIZE],
    pub positions: &'a [Position],
    /// Its goals less the other's.
    pub lead: i32,
    pub config: &'a FeelingsConfig,
}

#[derive(Component, Clone, Debug)]
pub(crate) struct Feelings {
    me: PlayerId,
    morale: Morale,
    /// His happiness about the score.
    result: f32,
    /// For each place in his team, by [`Craft`].
    capabilities: [[Capability; 4]; TEAM_SIZE],
    personality: Personality,
    frozen: Vec<(Dial, f32)>,
}

fn unproven(config: &FeelingsConfig) -> [Capability; 4] {
    std::array::from_fn(|craft| Capability(config.usual[Craft::VARIANTS[craft]].min(1.0)))
}

impl Feelings {
    /// Those of a player who has just come on.
    pub(crate) fn fresh(me: PlayerId, personality: &Personality, team: Team) -> Self {
        let cheer = personality.cheer.0;
        let mut feelings = Self {
            me,
            morale: Morale { mood: cheer, happiness: [cheer; TEAM_SIZE], ..Morale::default() },
            result: cheer,
            capabilities: [unproven(team.config); TEAM_SIZE],
            personality: personality.clone(),
            frozen: Vec::new(),
        };
        personality.turns().for_each(|(dial, turn)| feelings.turn(dial, turn, team));
        feelings
    }

    pub(crate) fn morale(&self) -> &Morale {
        &self.morale
    }

    pub(crate) fn outlook(&self, config: &FeelingsConfig) -> Outlook {
        let shooting = self.capabilities[self.me.place()][Craft::Shoot as usize].0;
        Outlook {
            morale: self.morale,
            ambition: self.personality.ambition.0,
            finishing: shooting - config.usual[Craft::Shoot],
        }
    }

    /// Takes to heart a deed of his own or a team-mate's that he saw.
    pub(crate) fn appraise(&mut self, deed: &Deed, team: Team) {
        let (config, place) = (team.config, deed.by.place());
        let belief = &mut self.capabilities[place][deed.craft as usize];
        *belief = belief.after(deed.outcome, config.memory.capability_retention);
        let at = self.me.side().turn(deed.at);
        let strength = self.outlook(config).strength(deed.desire, (at, team.lead), config);
        let failed = deed.outcome == Outcome::Failure;
        let stake = if failed { config.stakes_lost } else { config.stakes_won }[deed.craft];
        let happiness = &mut self.morale.happiness[place];
        *happiness = jolted(
            *happiness,
            deed.outcome,
            strength * stake * (NEUTRAL + self.personality.sensitivity.0),
        );
        if failed && deed.by == self.me {
            let danger = 1.0 - at.distance(-GOAL) / config.desires.goal_range_m;
            self.upset(0.0, config.jolts.fear_after_mistake * danger);
        }
        self.hold_frozen(team);
    }

    /// Takes in a goal, a foul, a card or a new team-mate. Nobody misses these.
    pub(crate) fn hear(&mut self, what: Happening, team: Team) {
        let jolts = &team.config.jolts;
        match what {
            Happening::Goal { side, .. } => {
                let ours = side == self.me.side();
                let outcome = if ours { Outcome::Success } else { Outcome::Failure };
                self.result = jolted(
                    self.result,
                    outcome,
                    jolts.goal * (NEUTRAL + self.personality.sensitivity.0),
                );
                if !ours {
                    self.upset(jolts.anger_when_beaten, jolts.fear_when_beaten);
                }
            }
            Happening::Foul(foul) if foul.on == Some(self.me) => {
                self.upset(jolts.anger_when_fouled * (1.0 + f32::from(foul.severity as u8)), 0.0);
            }
            Happening::Card { to, .. } if to == self.me => {
                self.upset(jolts.anger_when_booked, jolts.fear_when_booked)
            }
            Happening::Substitution { place, .. } if place.side() == self.me.side() => {
                self.capabilities[place.place()] = unproven(team.config);
                self.morale.trust[place.place()] = NEUTRAL;
                self.morale.happiness[place.place()] = self.personality.cheer.0;
            }
            Happening::WentInGoal { from, .. } if from.side() == self.me.side() => {
                let keeper = PlayerId::new(from.side(), 0);
                self.capabilities.swap(from.place(), keeper.place());
                self.morale.trust.swap(from.place(), keeper.place());
                self.morale.happiness.swap(from.place(), keeper.place());
                self.me = if self.me == from { keeper } else { self.me };
            }
            _ => return,
        }
        self.hold_frozen(team);
    }

    fn upset(&mut self, anger: f32, fear: f32) {
        let (Personality { temper, nerve, .. }, morale) = (&self.personality, &mut self.morale);
        morale.anger = jolted(morale.anger, Outcome::Success, anger * 2.0 * temper.0);
        morale.fear = jolted(morale.fear, Outcome::Success, fear * 2.0 * (1.0 - nerve.0));
    }

    /// Mood follows happiness and trust follows capabilities, while the rest fade.
    pub(crate) fn pass_time(&mut self, seconds: f32, team: Team) {
        let (config, morale) = (team.config, &mut self.morale);
        let (memory, weights) = (&config.memory, &config.mood);
        let lasting = |half_life_s| Lasting::over(seconds, half_life_s);
        let own = morale.happiness[self.me.place()];
        let mates = (morale.happiness.iter().sum::<f32>() - own) / (TEAM_SIZE - 1) as f32;
        let sum = weights.own * own + weights.team_mates * mates + weights.result * self.result;
        lasting(memory.mood_half_life_s)
            .ease(&mut morale.mood, sum / (weights.own + weights.team_mates + weights.result));
        let (happiness, trust) =
            (lasting(memory.happiness_half_life_s), lasting(memory.trust_half_life_s));
        for place in 0..TEAM_SIZE {
            happiness.ease(&mut morale.happiness[place], self.personality.cheer.0);
            let weights = config.trust_weights(team.positions[place].role);
            let beliefs = Craft::VARIANTS.iter().zip(self.capabilities[place]);
            let standing: f32 = beliefs
                .map(|(&craft, belief)| weights[craft] * (belief.0 - config.usual[craft]))
                .sum();
            trust.ease(&mut morale.trust[place], (NEUTRAL + standing).clamp(0.0, 1.0));
        }
        // The scoreboard keeps reminding him.
        happiness.ease(
            &mut self.result,
            (self.personality.cheer.0 + 0.15 * team.lead as f32).clamp(0.0, 1.0),
        );
        lasting(memory.anger_half_life_s).ease(&mut morale.anger, 0.0);
        lasting(memory.fear_half_life_s).ease(&mut morale.fear, 0.0);
        self.hold_frozen(team);
    }

    /// A dial about a shirt that is not on the pitch waits for it if frozen, and is ignored if set.
    pub(crate) fn turn(&mut self, dial: Dial, turn: Turn, team: Team) {
        let (Turn::Set(value) | Turn::Freeze(value)) = turn;
        let value = if value.is_nan() { NEUTRAL } else { value.clamp(0.0, 1.0) };
        self.frozen.retain(|(frozen, _)| *frozen != dial);
        self.frozen.extend(matches!(turn, Turn::Freeze(_)).then_some((dial, value)));
        self.put(dial, value, team);
    }

    pub(crate) fn is_frozen(&self, dial: Dial) -> bool {
        self.frozen.iter().any(|(frozen, _)| *frozen == dial)
    }

    /// The number behind a dial. `None` if it is about a shirt that is not on the pitch.
    pub(crate) fn level(&mut self, dial: Dial, team: Team) -> Option<&mut f32> {
        let place = team.numbers.iter().position(|&number| Some(number) == dial.shirt());
        Some(match dial {
            Dial::Mood => &mut self.morale.mood,
            Dial::Anger => &mut self.morale.anger,
            Dial::Fear => &mut self.morale.fear,
            Dial::Happiness(_) => &mut self.morale.happiness[place?],
            Dial::Trust(_) => &mut self.morale.trust[place?],
            Dial::Capability(_, craft) => &mut self.capabilities[place?][craft as usize].0,
            Dial::Cheer => &mut self.personality.cheer.0,
            Dial::Sensitivity => &mut self.personality.sensitivity.0,
            Dial::Temper => &mut self.personality.temper.0,
            Dial::Nerve => &mut self.personality.nerve.0,
            Dial::Ambition => &mut self.personality.ambition.0,
        })
    }

    fn put(&mut self, dial: Dial, value: f32, team: Team) {
        if let Some(level) = self.level(dial, team) {
            *level = value;
        }
    }

    fn hold_frozen(&mut self, team: Team) {
        for index in 0..self.frozen.len() {
            let (dial, value) = self.frozen[index];
            self.put(dial, value, team);
        }
    }
}
