//! A decision in words, which stands without the case base that made it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::pitch::{Morale, PlayerId, Tick, percent};

/// Why a player chose what he did. `Text` is `String` except inside a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation<Text = String> {
    /// When he decided.
    pub tick: Tick,
    /// Who.
    pub player: PlayerId,
    /// The winning case, then its rivals. Empty if no case applied.
    pub ranking: Vec<Candidate<Text>>,
    /// If a feeling preferred the winner to the most similar case, which is second, that feeling.
    pub overturned_because: Option<Text>,
    /// The winner's guards, which all held.
    pub guards: Vec<Text>,
    /// The winner's weighted perceptions.
    pub perceptions: Vec<Weighed<Text>>,
    /// The predicates that he evaluated about himself and the ball.
    pub context: Vec<Text>,
    /// How he felt.
    pub felt: Felt,
    /// Units of work spent.
    pub work: u32,
    /// Units of work that his thinking budget allowed.
    pub allowed: u32,
    /// Why the search ended.
    pub stop: Stop,
    /// No case scored more than this.
    pub upper_bound: f32,
    /// Where the team wanted him, if a case of places or a routine said so.
    #[serde(default = "Option::default")]
    pub place: Option<Placed<Text>>,
}

/// A player's place, and where it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placed<Text = String> {
    /// The situation of the case that counted for most, or the routine's name.
    pub case: Text,
    /// In whole metres, in the pitch's own directions.
    pub at: [i8; 2],
}

/// A case that a search returned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate<Text = String> {
    /// The case's name.
    pub case: Text,
    /// Its plan, as written.
    pub plan: Text,
    /// Its similarity, from 0 to 1.
    pub score: f32,
    /// What his feelings added to that.
    pub sway: f32,
    /// The player for each of its agents.
    pub bound: Vec<(char, PlayerId)>,
}

/// One weighted perception of the winning case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weighed<Text = String> {
    /// The perception, as written.
    pub claim: Text,
    /// Its weight in the case.
    pub weight: f32,
    /// How well it held, from 0 to 1.
    pub degree: f32,
}

/// A player's simulated feelings at a decision, in hundredths. It prints as plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Felt {
    pub mood: u8,
    pub confidence: u8,
    pub anger: u8,
    pub fear: u8,
}

impl Felt {
    pub(crate) fn of(me: PlayerId, morale: &Morale) -> Self {
        let [mood, confidence, anger, fear] =
            [morale.mood, morale.trust[me.place()], morale.anger, morale.fear].map(percent);
        Self { mood, confidence, anger, fear }
    }

    pub(crate) fn is_angry(self) -> bool {
        self.anger > 20
    }

    pub(crate) fn is_afraid(self) -> bool {
        self.fear > 20
    }

    pub(crate) fn is_calm(self) -> bool {
        self.words().next().is_none()
    }

    fn words(self) -> impl Iterator<Item = &'static str> {
        let words = [
            (self.mood > 60, "in a good mood"),
            (self.mood < 42, "in a bad mood"),
            (self.confidence > 56, "confident"),
            (self.confidence < 44, "unsure of himself"),
            (self.is_angry(), "angry"),
            (self.is_afraid(), "afraid"),
        ];
        words.into_iter().filter_map(|(is_so, words)| is_so.then_some(words))
    }
}

impl fmt::Display for Felt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_calm() {
            true => f.write_str("calm"),
            false => f.write_str(&self.words().collect::<Vec<_>>().join(" and ")),
        }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// No better case was left.
    #[strum(to_string = "the search finished")]
    Finished,
    /// The thinking budget ran out.
    #[strum(to_string = "he ran out of thinking time")]
    OutOfThought,
    /// The frame budget kept him waiting, so he took the best so far.
    #[strum(to_string = "the frame budget cut the search short")]
    FrameCut,
}

impl<Text> Explanation<Text> {
    /// The same explanation with its words in another form.
    pub(crate) fn map<To>(&self, mut convert: impl FnMut(&Text) -> To) -> Explanation<To> {
        let ranking = self.ranking.iter().map(|candidate| Candidate {
            case: convert(&candidate.case),
            plan: convert(&candidate.plan),
            score: candidate.score,
            sway: candidate.sway,
            bound: candidate.bound.clone(),
        });
        let ranking = ranking.collect();
        let perceptions = self.perceptions.iter().map(|weighed| Weighed {
            claim: convert(&weighed.claim),
            weight: weighed.weight,
            degree: weighed.degree,
        });
        Explanation {
            perceptions: perceptions.collect(),
            guards: self.guards.iter().map(&mut convert).collect(),
            context: self.context.iter().map(&mut convert).collect(),
            overturned_because: self.overturned_because.as_ref().map(&mut convert),
            place: self.place.as_ref().map(|it| Placed { case: convert(&it.case), at: it.at }),
            felt: self.felt,
            ranking,
            tick: self.tick,
            player: self.player,
            work: self.work,
            allowed: self.allowed,
            stop: self.stop,
            upper_bound: self.upper_bound,
        }
    }
}
