//! Gives a drill's player or zone another name, wherever it is named.

use super::{Drill, Plays, Team, When, Who};

impl Drill {
    fn conditions_mut(&mut self) -> impl Iterator<Item = &mut When> {
        let triggers = self.players.iter_mut().filter_map(|player| match &mut player.plays {
            Plays::Until(when) => Some(when),
            _ => None,
        });
        let scoring = self.points.iter_mut().flat_map(|it| &mut it.after);
        self.success.iter_mut().chain(&mut self.stop).chain(scoring).chain(triggers)
    }

    /// Whoever has the new team and number gets the old.
    pub(crate) fn rename_player(&mut self, old: Who, new: Who) {
        let rename = |who: &mut Who| {
            *who =
                [(old, new), (new, old)].into_iter().find(|it| it.0 == *who).map_or(*who, |it| it.1)
        };
        self.conditions_mut().filter_map(|when| when.parts().who).for_each(rename);
        self.progressions.iter_mut().flat_map(|it| &mut it.without).for_each(rename);
        for player in &mut self.players {
            rename(&mut player.who);
            player.steps_mut().filter_map(|step| step.parts().who).for_each(rename);
        }
        rename(&mut self.trainee);
    }

    /// With the trainee in his own shirt, if he plays for home and no neutral wears it.
    pub(crate) fn starring(mut self, number: u8) -> Self {
        let is_free = self.player(Who { team: Team::Neutral, number }).is_none();
        if is_free && self.trainee.team == Team::Home {
            self.rename_player(self.trainee, Who { team: Team::Home, number });
        }
        self
    }

    pub(crate) fn rename_zone(&mut self, old: &str, new: &str) {
        let rename = |name: &mut String| {
            if name.eq_ignore_ascii_case(old) {
                new.clone_into(name);
            }
        };
        self.conditions_mut().filter_map(|when| when.parts().zone).for_each(rename);
        self.players.iter_mut().filter_map(|player| player.locked_in.as_mut()).for_each(rename);
        self.zones.iter_mut().for_each(|zone| rename(&mut zone.name));
    }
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
                drill.rename_player(
                    player.who,
                    Who { number: player.who.number + 50, ..player.who },
                );
            }
            drill
                .zones
                .clone()
                .iter()
                .for_each(|zone| drill.rename_zone(&zone.name, &format!("{}!", zone.name)));
            assert_eq!(drill.faults(), [], "{name}");
        }
    }
}
