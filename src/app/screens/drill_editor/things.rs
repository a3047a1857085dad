//! The things on a drill's pitch: finding, moving and removing them.

use bevy::math::Vec2;

use crate::scenario::drill::{Drill, Player, Step};

/// Each holds a place in one of the drill's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Thing {
    Ball,
    Player(usize),
    /// The end of a player's run or pass.
    Step(usize, usize),
    Cone(usize),
    Label(usize),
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
    let last = script(player, variant)
        .iter()
        .rfind(|step| matches!(step, Step::Run(..) | Step::Dribble(_)));
    last.and_then(|step| step.place()).unwrap_or(player.at)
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
        all.extend(drill.labels.iter().enumerate().map(|(place, it)| (Self::Label(place), it.0)));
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
            Self::Label(place) => &mut drill.labels.get_mut(place)?.0,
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

    pub(super) fn remove(self, drill: &mut Drill, variant: Option<&str>) -> Option<()> {
        self.place(drill, variant)?;
        match self {
            Self::Ball => {}
            Self::Player(place) => drill.remove(drill.players[place].who),
            Self::Step(place, rank) => _ = script(&mut drill.players[place], variant).remove(rank),
            Self::Cone(place) => _ = drill.cones.remove(place),
            Self::Label(place) => _ = drill.labels.remove(place),
            Self::Goal(place) => _ = drill.mini_goals.remove(place),
            Self::Zone(place) | Self::Corner(place, _) => _ = drill.zones.remove(place),
        }
        Some(())
    }
}

pub(super) fn to_a_tenth(place: Vec2) -> Vec2 {
    (place * 10.0).round() / 10.0
}
