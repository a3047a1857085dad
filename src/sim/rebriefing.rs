//! Gives a team other cases, or a learned tree, while it plays.

use std::sync::Arc;

use super::{Match, state::Rules};
use crate::{
    agent::{Briefing, Mind, cases, imitation::Imitator},
    files::{FileError, Source},
    pitch::Side,
};

fn source(name: &str, text: &str) -> Source {
    Source { path: name.into(), text: text.to_owned() }
}

impl Match {
    pub(super) fn replace_cases(&mut self, side: Side, text: &str) -> Result<(), FileError> {
        let chapter = cases::read(&source("cases", text))?;
        let overlay = self.setup().overlay.clone();
        self.rebrief(side, |briefing| {
            briefing.tactics = chapter.heading.tactics.unwrap_or(briefing.tactics);
            if !chapter.heading.places.is_empty() {
                briefing.places =
                    Arc::new((*briefing.places).clone().with(&chapter.heading.places));
            }
            briefing.routines = chapter.heading.routines_over(&briefing.routines);
            briefing.playbook = Arc::new(chapter.playbook(&briefing.mind));
            briefing.lay_over(&overlay, |_| true);
        });
        Ok(())
    }

    pub(super) fn replace_tree(&mut self, side: Side, text: Option<&str>) -> Result<(), FileError> {
        let tree = text.map(|text| Imitator::read(&source("tree", text))).transpose()?;
        self.rebrief(side, |briefing| briefing.imitator = tree.map(Arc::new));
        Ok(())
    }

    fn rebrief(&mut self, side: Side, change: impl FnOnce(&mut Briefing)) {
        let mut rules = self.world.resource_mut::<Rules>();
        change(&mut Arc::make_mut(&mut rules.0).briefings[side as usize]);
        for player in side.players() {
            if let Some(mut mind) = self.world.get_mut::<Mind>(self.players[player.index()]) {
                mind.relearn();
            }
        }
    }
}
