//! A team's file, as it is read, edited and written. `docs/squads.md` gives the format.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::format::Formations;
use crate::{
    agent::{
        Formation, Position, Role,
        cases::{as_entries, entries},
        feelings::Personality,
        routines::Routine,
    },
    body::{Ability, AgeGroup, Foot, HEIGHTS_CM, Sex},
    files::{FileError, Source, Version, Within, is_default, to_text},
    pitch::{Colour, Kit, Strategy, Vec2},
};

/// In characters, of a team and of a player.
const LONGEST_NAME: usize = 100;
pub(crate) const LONGEST_PLAYERS_NAME: usize = 60;
pub(crate) const NUMBERS: RangeInclusive<u8> = 1..=99;

/// Of a 90-minute match.
pub(super) type Minute = Within<1000, 120_000>;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum Wing {
    Left,
    Right,
}

fn average() -> Ability {
    Ability::AVERAGE
}

fn is_average(ability: &Ability) -> bool {
    *ability == average()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Member {
    pub number: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// With none he plays wherever he is needed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wing: Option<Wing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub foot: Option<Foot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub height_cm: Option<u8>,
    /// If it is not the team's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sex: Option<Sex>,
    /// When he is sent on, if he does not start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) minute: Option<Minute>,
    /// Against others of his age.
    #[serde(default = "average", skip_serializing_if = "is_average")]
    pub ability: Ability,
}

impl Member {
    pub(crate) fn new(number: u8) -> Self {
        let (name, role, wing, foot, height_cm, sex, minute) = Default::default();
        Self { number, name, role, wing, foot, height_cm, sex, minute, ability: average() }
    }

    /// His name, or else such as "number 9".
    pub(crate) fn called(&self) -> String {
        if self.name.trim().is_empty() {
            format!("number {}", self.number)
        } else {
            self.name.trim().to_owned()
        }
    }

    /// How badly he suits a position, from 0.
    fn misfit(&self, position: &Position) -> f32 {
        let anywhere = if position.role == Role::Keeper { 5.0 } else { 0.5 };
        let wing = self.wing.or((self.foot == Some(Foot::Left)).then_some(Wing::Left));
        let leftward = wing.map_or(0.0, |wing| if wing == Wing::Left { 1.0 } else { -1.0 });
        self.role.map_or(anywhere, |role| role.gap_to(position.role))
            + 0.3 * (-leftward * Vec2::from(position.attack).y).max(0.0)
            + 0.01 * (leftward - Vec2::from(position.attack).y).abs() * leftward.abs()
    }
}

/// Each is a name in `config/networks/`, a file beside the team's, or `none`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct NetworkNames {
    pub strategy: String,
    pub instincts: String,
}

impl Default for NetworkNames {
    fn default() -> Self {
        Self { strategy: "strategy".to_owned(), instincts: "instincts".to_owned() }
    }
}

/// It may be unfinished: [`Squad::fault`] says whether it can play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Squad {
    version: Version<2>,
    pub name: String,
    pub kit: Kit,
    pub formation: String,
    #[serde(default)]
    pub strategy: Strategy,
    /// With none, that of the scenario or of the other team.
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: Option<AgeGroup>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sex: Option<Sex>,
    #[serde(default, rename = "squad")]
    pub members: Vec<Member>,
    /// Shirts, in the formation's order. If they do not fill it, the team is picked by position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub line_up: Vec<u8>,
    /// Its own, beside those that every team has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formations: Formations,
    #[serde(default, skip_serializing_if = "is_default")]
    pub routines: Vec<Routine>,
    #[serde(
        default,
        deserialize_with = "entries",
        serialize_with = "as_entries",
        skip_serializing_if = "is_default"
    )]
    pub(super) personalities: Vec<(u8, Personality)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) networks: NetworkNames,
    /// Version 1's starters and bench, which `open` moves into the squad and the line-up.
    #[serde(default, skip_serializing)]
    players: Vec<(u8, Ability)>,
    #[serde(default, skip_serializing)]
    substitutes: Vec<Member>,
}

/// The words in the file that it is about, and its cause.
type Fault = (String, String);

fn is_one_line(name: &str, lengths: RangeInclusive<usize>) -> bool {
    lengths.contains(&name.trim().chars().count()) && !name.contains(char::is_control)
}

impl Squad {
    /// With nobody in it yet.
    pub(crate) fn new(name: String, formation: String) -> Self {
        let (red, white) = (Colour(200, 32, 44), Colour(240, 240, 240));
        let kit = Kit { shirt: red, shorts: white, socks: red, keeper: Colour(40, 190, 110) };
        let (strategy, age, sex, members, line_up, formations) = Default::default();
        let (routines, personalities, networks, players, substitutes) = Default::default();
        Self {
            version: Version,
            name,
            kit,
            formation,
            strategy,
            age,
            sex,
            members,
            line_up,
            formations,
            routines,
            personalities,
            networks,
            players,
            substitutes,
        }
    }

    pub(crate) fn blank() -> Self {
        Self::new("My squad".to_owned(), "3-2-3".to_owned())
    }

    /// One with faults opens too. A starter who has no role gets the one that he starts in.
    pub(crate) fn open(source: &Source, formations: &Formations) -> Result<Self, FileError> {
        let mut squad: Self = source.parse()?;
        let starters = std::mem::take(&mut squad.players);
        let formation = squad.formations(formations).remove(&squad.formation);
        let wanted = formation.as_ref().map(Formation::a_side).filter(|_| !starters.is_empty());
        if let Some(wanted) = wanted.filter(|&wanted| wanted != starters.len()) {
            let cause = format!("a team has {wanted} players, not {}", starters.len());
            return Err(source.error_at("players:", cause));
        }
        for (place, (number, ability)) in starters.into_iter().enumerate() {
            let role = formation.as_ref().map(|it| it.at(place).role);
            squad.members.push(Member { ability, role, ..Member::new(number) });
            squad.line_up.push(number);
        }
        squad.members.append(&mut squad.substitutes);
        match squad.members.len() > NUMBERS.len() {
            true => Err(source.error_at("squad:", "a squad has 99 players at most")),
            false => Ok(squad),
        }
    }

    /// One that can play.
    pub(crate) fn read(source: &Source, formations: &Formations) -> Result<Self, FileError> {
        let squad = Self::open(source, formations)?;
        let Some((words, cause)) = squad.fault(formations) else { return Ok(squad) };
        // Version 1 gives a starter's number with no word before it.
        let starter = words.strip_prefix("number: ").map(|number| format!("({number} (pace"));
        let words = starter.filter(|_| !source.text.contains(&words)).unwrap_or(words);
        Err(match words.ends_with(':') {
            true => source.error_at(&words, cause),
            false => source.error_at_last(&words, cause),
        })
    }

    pub(crate) fn text(&self) -> String {
        to_text(self)
    }

    /// Those that every team has, and its own.
    pub(crate) fn formations(&self, shared: &Formations) -> Formations {
        shared.clone().into_iter().chain(self.formations.clone()).collect()
    }

    pub(crate) fn member(&self, number: u8) -> Option<&Member> {
        self.members.iter().find(|it| it.number == number)
    }

    /// The lowest number from `from` up that nobody wears.
    pub(crate) fn free_number(&self, from: u8) -> Option<u8> {
        (from..=*NUMBERS.end()).find(|&number| self.member(number).is_none())
    }

    /// The shirts that start in a formation: its own line-up, or else those who suit it best.
    pub(crate) fn starters(&self, formation: &Formation) -> Vec<u8> {
        let chosen = &self.line_up;
        let is_sound = |(place, number): (usize, &u8)| {
            self.member(*number).is_some() && !chosen[..place].contains(number)
        };
        if chosen.len() == formation.a_side() && chosen.iter().enumerate().all(is_sound) {
            return chosen.clone();
        }
        let picked = formation.fill(self.members.len(), |it, at| self.members[it].misfit(at));
        picked.into_iter().map(|it| self.members[it].number).collect()
    }

    /// Gives a player a number that is free, wherever he is named.
    pub(crate) fn renumber(&mut self, old: u8, new: u8) {
        self.personalities.iter_mut().for_each(|(_, it)| it.renumber(old, new));
        self.routines.iter_mut().for_each(|it| it.renumber(old, new));
        let numbers = self.members.iter_mut().map(|it| &mut it.number).chain(&mut self.line_up);
        let numbers = numbers.chain(self.personalities.iter_mut().map(|(number, _)| number));
        numbers.filter(|number| **number == old).for_each(|number| *number = new);
    }

    /// Keeps only these players, and nothing that is about the rest.
    pub(crate) fn keep(&mut self, stays: impl Fn(u8) -> bool) {
        self.members.retain(|it| stays(it.number));
        self.line_up.retain(|&number| stays(number));
        self.personalities.retain(|&(number, _)| stays(number));
        self.personalities.iter_mut().for_each(|(_, it)| it.keep_to(&stays));
    }

    fn members_fault(&self, (place, member): (usize, &Member)) -> Option<Fault> {
        let Member { number, name, height_cm, .. } = member;
        let is_repeated = self.members[..place].iter().any(|it| it.number == *number);
        let cause = if is_repeated || !NUMBERS.contains(number) {
            format!("shirt number {number} is repeated or not from 1 to 99")
        } else if !is_one_line(name, 0..=LONGEST_PLAYERS_NAME) {
            format!(
                "number {number}'s name must be one line of up to {LONGEST_PLAYERS_NAME} characters"
            )
        } else {
            let (cm, (least, most)) =
                (height_cm.filter(|it| !HEIGHTS_CM.contains(it))?, HEIGHTS_CM.into_inner());
            format!("number {number}'s height is {cm} cm; make it {least} to {most}")
        };
        Some((format!("number: {number},"), cause))
    }

    fn personalitys_fault(
        &self,
        (place, (number, it)): (usize, &(u8, Personality)),
    ) -> Option<String> {
        if self.personalities[..place].iter().any(|(earlier, _)| earlier == number) {
            return Some(format!("number {number} has two personalities"));
        }
        let mut named = it.turns().filter_map(|(dial, _)| dial.shirt()).chain([*number]);
        let stranger = named.find(|&shirt| self.member(shirt).is_none())?;
        Some(format!("nobody in this team wears {stranger}"))
    }

    /// Why it cannot play, if it cannot.
    pub(crate) fn fault(&self, shared: &Formations) -> Option<Fault> {
        let at = |field: &str, cause: String| Some((format!("{field}:"), cause));
        if !is_one_line(&self.name, 1..=LONGEST_NAME) {
            return at(
                "name",
                format!("a team's name is 1 to {LONGEST_NAME} characters on one line"),
            );
        }
        let formations = self.formations(shared);
        let Some(formation) = formations.get(&self.formation) else {
            let known = Vec::from_iter(formations.into_keys()).join(", ");
            return at(
                "formation",
                format!("unknown formation `{}`; there are {known}", self.formation),
            );
        };
        let (has, needs) = (self.members.len(), formation.a_side());
        let stranger = self.line_up.iter().find(|&&number| self.member(number).is_none());
        let routine = |it: &Routine| Some(format!("in the routine {:?}, {}", it.name, it.fault()?));
        let personality =
            self.personalities.iter().enumerate().find_map(|it| self.personalitys_fault(it));
        (self.members.iter().enumerate().find_map(|it| self.members_fault(it)))
            .or(at(
                "formation",
                format!("a {} needs {needs} players, and the squad has {has}", self.formation),
            )
            .filter(|_| has < needs))
            .or(stranger.and_then(|it| at("line_up", format!("nobody in this team wears {it}"))))
            .or(personality.and_then(|cause| at("personalities", cause)))
            .or(self.routines.iter().find_map(routine).and_then(|cause| at("routines", cause)))
    }
}
