//! A squad as it takes the field: who starts where, who waits on the bench, and how each is built.

use std::collections::BTreeMap;

use super::{
    format::{Format, Formations},
    squad::{Member, Squad},
};
use crate::{
    agent::{Formation, Role, feelings::Personality},
    body::{Ability, AgeGroup, Growth, Physique, Sex},
    files::{FileError, Source},
    pitch::{TEAM_SIZE, TICKS_PER_SECOND, TeamSheet, Tick},
};

/// When those who have no minute of their own come on, in a match of 90: all at half-time if
/// substitutes roll, and otherwise in turn.
const HALF_TIME: f32 = 45.0;
const USUAL_MINUTES: [f32; 5] = [60.0, 60.0, 70.0, 70.0, 80.0];

/// By shirt number.
pub(super) type Personalities = BTreeMap<u8, Personality>;
pub(super) type Physiques = BTreeMap<u8, Physique>;

/// A player on the bench, and when he is sent on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substitute {
    pub number: u8,
    pub role: Role,
    /// Of a 90-minute match.
    minute: f32,
    pub ability: Ability,
}

impl Substitute {
    /// His minute never comes, so he waits to be asked for.
    pub(crate) fn hold_back(&mut self) {
        self.minute = f32::INFINITY;
    }

    /// His minute on the scoreboard of a match with these halves, to a whole second.
    pub(crate) fn due(&self, half_length: Tick) -> Tick {
        let seconds = (half_length.seconds() as f32 * self.minute / HALF_TIME).ceil() as u32;
        Tick(seconds.saturating_mul(TICKS_PER_SECOND))
    }
}

pub(super) struct Team {
    pub squad: Squad,
    pub source: Source,
    /// All that it knows for this number of players, and the name of the one that it starts in.
    pub formations: Formations,
    pub formation: String,
    pub starters: Vec<u8>,
    /// Its own, or else those that it is given.
    pub people: (AgeGroup, Sex),
}

impl Team {
    /// The squad is a sound one.
    pub(super) fn field(
        (squad, source): (Squad, Source),
        (a_side, format): (usize, &Format),
        (shared, (age, sex)): (&Formations, (AgeGroup, Sex)),
    ) -> Result<Self, FileError> {
        if squad.members.len() < a_side {
            let (name, count) = (&squad.name, squad.members.len());
            let cause = format!("{name} has {count} players, which is too few for {a_side} a side");
            return Err(source.error_at("squad:", cause));
        }
        let mut formations = squad.formations(shared);
        formations.retain(|_, it| it.a_side() == a_side);
        let own = [&squad.formation, &format.formation]
            .into_iter()
            .find(|it| formations.contains_key(*it));
        let formation = own.or(formations.keys().next()).cloned();
        let missing = || source.error_at("formation:", format!("none is for {a_side} a side"));
        let formation = formation.ok_or_else(missing)?;
        let people = (squad.age.unwrap_or(age), squad.sex.unwrap_or(sex));
        let starters = squad.starters(&formations[&formation]);
        Ok(Self { squad, source, formations, formation, starters, people })
    }

    pub(super) fn shape(&self) -> &Formation {
        &self.formations[&self.formation]
    }

    /// With how each is built, by shirt number.
    pub(super) fn sheet(&self, growth: &Growth) -> (TeamSheet, Physiques) {
        let numbers = std::array::from_fn(|place| self.starters.get(place).copied().unwrap_or(0));
        let (mut sheet, mut physiques) =
            (TeamSheet::new(self.squad.name.clone(), self.squad.kit, numbers), Physiques::new());
        self.squad
            .members
            .iter()
            .for_each(|it| it.enrol(self.people, growth, (&mut sheet, &mut physiques)));
        (sheet, physiques)
    }

    pub(super) fn abilities(&self) -> [Ability; TEAM_SIZE] {
        let starter = |place: usize| self.squad.member(*self.starters.get(place)?);
        std::array::from_fn(|place| starter(place).map_or(Ability::AVERAGE, |it| it.ability))
    }

    /// If substitutes roll, the starters are on it too, since they may come back.
    pub(super) fn bench(&self, is_rolling: bool) -> Vec<Substitute> {
        let mut turns = USUAL_MINUTES.into_iter();
        let seat = |member: &Member| {
            let usual = || if is_rolling { Some(HALF_TIME) } else { turns.next() };
            let minute = match self.starters.contains(&member.number) {
                true => is_rolling.then_some(None)?,
                false => member.minute.map(|it| it.0).filter(|_| !is_rolling).or_else(usual),
            };
            Some(Substitute {
                number: member.number,
                role: member.role.unwrap_or(Role::Midfielder),
                minute: minute.unwrap_or(f32::INFINITY),
                ability: member.ability,
            })
        };
        self.squad.members.iter().filter_map(seat).collect()
    }
}

impl Member {
    /// Notes his name, his looks and his body, in a team of this age and sex.
    pub(super) fn enrol(
        &self,
        (age, sex): (AgeGroup, Sex),
        growth: &Growth,
        (sheet, physiques): (&mut TeamSheet, &mut Physiques),
    ) {
        let (number, sex) = (self.number, self.sex.unwrap_or(sex));
        sheet.names.extend((!self.name.trim().is_empty()).then(|| (number, self.called())));
        sheet.looks.extend(age.looks(sex).map(|looks| (number, looks)));
        physiques.insert(number, growth.physique((age, sex), self.height_cm, self.foot));
    }
}
