//! The things on a drill's pitch: finding, moving and removing them, and keeping names in step.

use bevy::math::Vec2;

use crate::scenario::drill::{Drill, Player, Plays, Step, When, Who};

/// Each holds a place in one of the drill's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Thing {
    Ball,
    Player(usize),
    /// The end of a player's run or pass.
    Step(usize, usize),
    Cone(usize),
    Goal(usize),
    Zone(usize),
    /// A zone's first corner, or its second.
    Corner(usize, bool),
}

/// The script that is being edited: his own for this variant, or else his usual one.
pub(super) fn script<'a>(player: &'a mut Player, variant: Option<&str>) -> &'a mut Vec<Step> {
    match variant.and_then(|name| player.variants.get_mut(name)) {
        Some(own) => own,
        None => &mut player.script,
    }
}

/// Where his runs leave him.
pub(super) fn end_of_runs(player: &mut Player, variant: Option<&str>) -> Vec2 {
    let last = script(player, variant).iter().rfind(|step| matches!(step, Step::Run(..)));
    last.and_then(|step| step.place()).unwrap_or(player.at)
}

fn conditions(drill: &mut Drill) -> impl Iterator<Item = &mut When> {
    let triggers = drill.players.iter_mut().filter_map(|player| match &mut player.plays {
        Plays::Until(when) => Some(when),
        _ => None,
    });
    drill.success.iter_mut().chain(&mut drill.stop).chain(triggers)
}

/// Gives a player another team or number, wherever he is named.
pub(super) fn rename_player(drill: &mut Drill, old: Who, new: Who) {
    let rename = |who: &mut Who| *who = if *who == old { new } else { *who };
    conditions(drill).filter_map(|when| when.parts().who).for_each(rename);
    for player in &mut drill.players {
        rename(&mut player.who);
        player.steps_mut().filter_map(|step| step.parts().who).for_each(rename);
    }
    rename(&mut drill.trainee);
}

pub(super) fn rename_zone(drill: &mut Drill, old: &str, new: &str) {
    let rename = |name: &mut String| {
        if name.eq_ignore_ascii_case(old) {
            new.clone_into(name);
        }
    };
    conditions(drill).filter_map(|when| when.parts().zone).for_each(rename);
    drill.players.iter_mut().filter_map(|player| player.locked_in.as_mut()).for_each(rename);
    drill.zones.iter_mut().for_each(|zone| rename(&mut zone.name));
}

impl Thing {
    /// Those that are held by a point.
    pub(super) fn points(drill: &mut Drill, variant: Option<&str>) -> Vec<(Self, Vec2)> {
        let mut all = Vec::new();
        for (place, player) in drill.players.iter_mut().enumerate() {
            all.push((Self::Player(place), player.at));
            let steps = script(player, variant).iter().enumerate();
            all.extend(
                steps.filter_map(|(rank, step)| Some((Self::Step(place, rank), step.place()?))),
            );
        }
        all.extend(drill.cones.iter().enumerate().map(|(place, &at)| (Self::Cone(place), at)));
        all.extend(
            drill.mini_goals.iter().enumerate().map(|(place, goal)| (Self::Goal(place), goal.at)),
        );
        for (place, zone) in drill.zones.iter().enumerate() {
            all.extend([
                (Self::Corner(place, false), zone.from),
                (Self::Corner(place, true), zone.to),
            ]);
        }
        all
    }

    pub(super) fn place<'a>(
        self,
        drill: &'a mut Drill,
        variant: Option<&str>,
    ) -> Option<&'a mut Vec2> {
        Some(match self {
            Self::Ball => &mut drill.ball.at,
            Self::Player(place) => &mut drill.players.get_mut(place)?.at,
            Self::Step(place, rank) => {
                script(drill.players.get_mut(place)?, variant).get_mut(rank)?.parts().place?
            }
            Self::Cone(place) => drill.cones.get_mut(place)?,
            Self::Goal(place) => &mut drill.mini_goals.get_mut(place)?.at,
            Self::Zone(place) | Self::Corner(place, false) => &mut drill.zones.get_mut(place)?.from,
            Self::Corner(place, true) => &mut drill.zones.get_mut(place)?.to,
        })
    }

    /// A zone moves whole, and a player who has the ball takes it along.
    pub(super) fn put(
        self,
        to: Vec2,
        drill: &mut Drill,
        variant: Option<&str>,
        has_ball: bool,
    ) -> Option<()> {
        let shift = to - std::mem::replace(self.place(drill, variant)?, to);
        match self {
            Self::Zone(place) => drill.zones[place].to = to_a_tenth(drill.zones[place].to + shift),
            _ if has_ball => {
                drill.ball.at = to_a_tenth(drill.field().within_lines(drill.ball.at + shift, 0.0))
            }
            _ => {}
        }
        Some(())
    }

    /// A player's passes and markers go with him. A trigger that names him stays, as a fault.
    pub(super) fn remove(self, drill: &mut Drill, variant: Option<&str>) -> Option<()> {
        self.place(drill, variant)?;
        match self {
            Self::Ball => {}
            Self::Player(place) => {
                let gone = drill.players.remove(place).who;
                for player in &mut drill.players {
                    let scripts = player.variants.values_mut().chain([&mut player.script]);
                    scripts.for_each(|script| script.retain(|step| step.who() != Some(gone)));
                }
            }
            Self::Step(place, rank) => _ = script(&mut drill.players[place], variant).remove(rank),
            Self::Cone(place) => _ = drill.cones.remove(place),
            Self::Goal(place) => _ = drill.mini_goals.remove(place),
            Self::Zone(place) | Self::Corner(place, _) => _ = drill.zones.remove(place),
        }
        Some(())
    }
}

pub(super) fn to_a_tenth(place: Vec2) -> Vec2 {
    (place * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::DataFolder;

    #[test]
    fn every_shipped_drill_is_still_sound_with_each_player_and_zone_renamed() {
        let data = DataFolder::shipped();
        for name in data.names_in("drills") {
            let mut drill = Drill::read(&Drill::source(&data, &name).unwrap()).unwrap();
            for player in drill.players.clone() {
                rename_player(
                    &mut drill,
                    player.who,
                    Who { number: player.who.number + 50, ..player.who },
                );
            }
            drill
                .zones
                .clone()
                .iter()
                .for_each(|zone| rename_zone(&mut drill, &zone.name, &format!("{}!", zone.name)));
            assert_eq!(drill.faults(), [], "{name}");
        }
    }
}
