//! What is settled from the dugout: substitutes, tactics, difficulty and the wait at restarts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Intervention, Match,
    state::{Play, Rules},
};
use crate::{
    agent::Beliefs,
    body::Ability,
    pitch::{Clock, PlayerId, Side, Strategy, TeamSheets, Vec2},
    scenario::{MOST_THOUGHT, Setup, Substitute},
};

/// The furthest that a team's line is moved, in metres.
const LONGEST_SHIFT_M: f32 = 20.0;

/// How quickly and how cleanly a team plays. It runs no faster or slower, and the ball is the same.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum Difficulty {
    Beginner,
    Easy,
    /// As the team's file has it.
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// The multiples of the thinking budget and the reaction time, and what is added to technique.
    fn handicap(self) -> (f32, f32, f32) {
        match self {
            Self::Beginner => (0.15, 2.5, -0.45),
            Self::Easy => (0.4, 1.6, -0.22),
            Self::Normal => (1.0, 1.0, 0.0),
            Self::Hard => (3.0, 0.6, 0.2),
        }
    }
}

/// One of a manager's decisions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Instruction {
    /// At the next stoppage. From then on the team makes only the changes that it is told to.
    Substitute {
        place: PlayerId,
        on: u8,
    },
    /// The team makes only the changes that it is told to.
    KeepBench(Side),
    /// With no strategy, the team's network chooses one. `line_m` is how far upfield it defends.
    Tactics {
        side: Side,
        strategy: Option<Strategy>,
        line_m: f32,
    },
    Difficulty(Side, Difficulty),
    /// Restarts come in a third of the time that they really take.
    Brisk,
    /// How much wider than usual a team plays, in metres.
    Width(Side, f32),
    /// The one at this place among those that the team knows, in the order of their names.
    Formation(Side, usize),
    /// He takes the corners, the penalties, and the free kicks in the other half.
    Taker(PlayerId),
}

impl Instruction {
    pub(super) fn in_words(self, sheets: &TeamSheets) -> String {
        match self {
            Self::Substitute { place, on } => format!("{on} sent on for {}", sheets.shirt(place)),
            Self::KeepBench(side) => format!("{}'s substitutes held back", sheets[side].name),
            Self::Tactics { side, strategy, line_m } => {
                let how = strategy.map_or("read the game".to_owned(), |it| it.to_string());
                format!("{}'s tactics: {how}, with the line at {line_m:+.0} m", sheets[side].name)
            }
            Self::Difficulty(side, level) => format!("{} set to {level}", sheets[side].name),
            Self::Width(side, metres) => {
                format!("{}'s width changed by {metres:+.0} m", sheets[side].name)
            }
            Self::Formation(side, _) => format!("{}'s formation changed", sheets[side].name),
            Self::Taker(player) => format!("{} put on set pieces", sheets.shirt(player)),
            Self::Brisk => "restarts made brisk".to_owned(),
        }
    }
}

fn with_technique(ability: &mut Ability, change: f32) {
    let Ability { control, passing, shooting, heading, tackling, keeping, .. } = ability;
    for level in [control, passing, shooting, heading, tackling, keeping] {
        *level = (*level + change).clamp(0.0, 1.0);
    }
}

impl Match {
    /// Those who have been neither sent on nor asked for. If substitutes roll, whoever is not playing.
    pub(crate) fn substitutes(&self, side: Side) -> impl Iterator<Item = &Substitute> {
        let is_asked_for = move |number: u8| {
            self.interventions().iter().any(|(_, intervention)| {
                matches!(intervention, &Intervention::Instruction(Instruction::Substitute { place, on })
                    if place.side() == side && on == number)
            })
        };
        let (half_length, Clock { period, elapsed }) =
            (self.setup().half_length(), self.play().referee.clock);
        let (start, length) = Clock::span(period, half_length);
        self.setup().benches[side as usize].iter().filter(move |substitute| {
            let number = substitute.number;
            match self.setup().terms.has_rolling_substitutes {
                true => {
                    !self.sheets()[side].numbers.contains(&number)
                        && !self.play().referee.is_coming_on(side, number)
                }
                false => {
                    substitute.due(half_length) > start + elapsed.min(length)
                        && !is_asked_for(number)
                }
            }
        })
    }

    /// A refused instruction changes nothing.
    pub(super) fn instruct(&mut self, instruction: Instruction) -> Result<(), &'static str> {
        match instruction {
            Instruction::Substitute { place, on } => {
                if self.substitutes(place.side()).all(|substitute| substitute.number != on) {
                    return Err("that substitute is not on the bench");
                }
                let off = self.sheets().shirt(place).number;
                self.world.resource_mut::<Play>().referee.ask_for_substitution(place, (off, on))?;
                return self.instruct(Instruction::KeepBench(place.side()));
            }
            Instruction::KeepBench(side) => {
                let waiting: Vec<_> = self.substitutes(side).map(|it| it.number).collect();
                let bench = self.setup_mut().benches[side as usize].iter_mut();
                bench.filter(|it| waiting.contains(&it.number)).for_each(Substitute::hold_back);
            }
            Instruction::Tactics { side, strategy, line_m } => {
                if !(-LONGEST_SHIFT_M..=LONGEST_SHIFT_M).contains(&line_m) {
                    return Err("a line moves by 20 m at most");
                }
                let tactics = &mut self.setup_mut().briefings[side as usize].tactics;
                (tactics.ordered, tactics.line_m.0) = (strategy, line_m);
            }
            Instruction::Width(side, metres) => {
                if !(-LONGEST_SHIFT_M..=LONGEST_SHIFT_M).contains(&metres) {
                    return Err("a team's width changes by 20 m at most");
                }
                self.setup_mut().briefings[side as usize].tactics.width_m.0 = metres;
            }
            Instruction::Formation(side, place) => self.change_formation(side, place)?,
            Instruction::Difficulty(side, level) => self.handicap(side, level),
            Instruction::Taker(player) => {
                self.setup_mut().briefings[player.side() as usize].tactics.taker = Some(player);
            }
            Instruction::Brisk => self.world.resource_mut::<Play>().referee.hurry(),
        }
        Ok(())
    }

    /// Each player takes the position that is most like the one that he had.
    fn change_formation(&mut self, side: Side, place: usize) -> Result<(), &'static str> {
        let setup = self.setup_mut();
        let (known, playing) = &mut setup.formations[side as usize];
        let (name, formation) = known.iter().nth(place).ok_or("the team has no such formation")?;
        let had = |place| setup.briefings[0].positions[PlayerId::new(side, place).index()];
        let takers = formation.fill(formation.a_side(), |place, new| {
            let old = had(place);
            old.role.gap_to(new.role) + Vec2::from(old.attack).distance_squared(new.attack.into())
        });
        playing.clone_from(name);
        for (place, &position) in takers.into_iter().zip(formation.positions()) {
            let index = PlayerId::new(side, place).index();
            setup.briefings.iter_mut().for_each(|it| it.positions[index] = position);
        }
        let setup = self.setup().clone();
        for entity in side.players().map(|player| self.players[player.index()]) {
            let beliefs = self.world.get_mut::<Beliefs>(entity);
            beliefs
                .into_iter()
                .for_each(|mut it| it.hear_of_a_formation(&setup.briefings[side as usize]));
        }
        Ok(())
    }

    fn handicap(&mut self, side: Side, level: Difficulty) {
        let (thought, reaction, technique) = level.handicap();
        let setup = self.setup_mut();
        let briefing = &mut setup.briefings[side as usize];
        briefing.thinking_budget =
            ((briefing.thinking_budget as f32 * thought) as u32).clamp(1, MOST_THOUGHT);
        briefing.mind.senses.reaction_s *= reaction;
        for substitute in &mut setup.benches[side as usize] {
            with_technique(&mut substitute.ability, technique);
        }
        let mut play = self.world.resource_mut::<Play>();
        side.players().for_each(|it| with_technique(&mut play.abilities[it.index()], technique));
    }

    fn setup_mut(&mut self) -> &mut Setup {
        Arc::make_mut(&mut self.world.resource_mut::<Rules>().into_inner().0)
    }
}
