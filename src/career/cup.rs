//! A knock-out of eight teams. The person's is at home in each of its ties, and the rest are simulated.

use std::sync::Arc;

use rand::{SeedableRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use crate::{
    body::Dice,
    files::{DataFolder, FileError, Within},
    pitch::Snapshot,
    scenario::{Choices, SIZES_OF_A_SIDE, Setup},
    sim::Match,
};

pub(crate) const ROUNDS: [&str; 3] = ["Quarter-final", "Semi-final", "Final"];
const ENTRANTS: usize = 1 << ROUNDS.len();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cup {
    pub team: String,
    /// His place in its formation.
    pub place: usize,
    pub a_side: usize,
    pub minutes: Within<100, 240_000>,
    seed: u64,
    /// Those that have been drawn. His team's tie is the first of any that it is in.
    pub rounds: Vec<Vec<Tie>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tie {
    pub teams: [String; 2],
    /// The goals, and then those of any shoot-out.
    pub result: Option<([u16; 2], [u16; 2])>,
}

impl Tie {
    pub(crate) fn winner(&self) -> Option<&String> {
        let (goals, kicks) = self.result?;
        let [home, away] = [0, 1].map(|it| (goals[it], kicks[it]));
        (home != away).then(|| &self.teams[usize::from(away > home)])
    }

    /// A shoot-out that was given up leaves it to be played again.
    fn settle(&mut self, end: &Snapshot) {
        self.result = Some((end.score, end.shoot_out.map_or([0; 2], |it| it.scored)));
        self.result = self.winner().and(self.result);
    }
}

fn paired(teams: &[String]) -> Vec<Tie> {
    teams.as_chunks().0.iter().map(|teams| Tie { teams: teams.clone(), result: None }).collect()
}

impl Cup {
    /// Against the shipped teams.
    pub(crate) fn draw(
        team: &str,
        (place, a_side): (usize, usize),
        minutes: f32,
        seed: u64,
    ) -> Self {
        let mut teams = DataFolder::shipped().names_in("teams");
        teams.retain(|it| it != team);
        teams.shuffle(&mut Dice::seed_from_u64(seed));
        teams.insert(0, team.to_owned());
        let rounds = vec![paired(&teams[..ENTRANTS])];
        Self { team: team.to_owned(), place, a_side, minutes: Within(minutes), seed, rounds }
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_whole =
            |(number, round): (usize, &Vec<Tie>)| round.len() == ENTRANTS >> (number + 1);
        match self.rounds.len() {
            _ if !SIZES_OF_A_SIDE.contains(&self.a_side) || self.place >= self.a_side => {
                Some("its size of a side, or his place in it, cannot be")
            }
            1..=3 if self.rounds.iter().enumerate().all(is_whole) => None,
            _ => Some("its rounds have four ties, two and one"),
        }
    }

    /// The one that he is to play, with the name of its round.
    pub(crate) fn next_tie(&self) -> Option<(&'static str, &Tie)> {
        let tie = self
            .rounds
            .last()?
            .first()
            .filter(|it| it.result.is_none() && it.teams[0] == self.team)?;
        Some((ROUNDS[self.rounds.len() - 1], tie))
    }

    pub(crate) fn winner(&self) -> Option<&String> {
        self.rounds.get(ROUNDS.len() - 1)?.first()?.winner()
    }

    /// Takes in the end of his tie, and plays every other that can be: the whole cup, if he is out.
    pub(crate) fn go_on(&mut self, end: &Snapshot, data: &DataFolder) -> Result<(), FileError> {
        if self.next_tie().is_some() {
            self.rounds.last_mut().into_iter().for_each(|round| round[0].settle(end));
        }
        while self.next_tie().is_none() && self.winner().is_none() {
            let (last, mut seed) = (self.rounds.len() - 1, self.seed);
            while let Some(tie) = self.rounds[last].iter_mut().find(|it| it.winner().is_none()) {
                let scenario =
                    format!("{}, {} a side, to a finish", tie.teams.join(" v "), self.a_side);
                let choices = Choices {
                    scenario: Some(scenario),
                    minutes: Some(self.minutes.0),
                    ..Choices::default()
                };
                seed = seed.wrapping_add(1);
                let mut game = Match::new(Arc::new(Setup::load(data, &choices)?), seed);
                while !game.is_over() {
                    game.step();
                }
                tie.settle(&game.snapshot());
            }
            let winners = Vec::from_iter(self.rounds[last].iter().filter_map(Tie::winner).cloned());
            self.rounds.extend((winners.len() > 1).then(|| paired(&winners)));
        }
        Ok(())
    }
}
