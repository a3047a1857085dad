//! What a player makes of a team-mate who calls to him for the ball.

use super::{Predicate, Reader, View};
use crate::{
    agent::{Beliefs, Briefing},
    cbr::{Context, Slot},
    pitch::PlayerId,
};

/// What stands in the way of a pass, as the passer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NotSeen,
    Offside,
    Marked,
    NoLane,
    LittleTrust,
}

impl Beliefs {
    /// It is read from the predicates that his cases test.
    pub(crate) fn obstacle_to(&self, caller: PlayerId, briefing: &Briefing) -> Option<Obstacle> {
        let mut view = View::default();
        view.refresh(self, briefing);
        let slot = Slot::each(view.ours).find(|&it| view.player(it) == Some(caller));
        let Some(slot) = slot.filter(|_| self.people[caller.index()].call.is_some()) else {
            return Some(Obstacle::NotSeen);
        };
        let mut reader = Reader { view: &mut view, beliefs: self, briefing };
        let tests = [
            (Predicate::Offside, "true", Obstacle::Offside),
            (Predicate::IsMarked, "true", Obstacle::Marked),
            (Predicate::Lane, "blocked", Obstacle::NoLane),
            (Predicate::Trusted, "little", Obstacle::LittleTrust),
        ];
        tests.into_iter().find_map(|(predicate, label, obstacle)| {
            let found = reader.label(predicate.into(), slot, Slot::UNUSED);
            (found == predicate.label(label).ok()).then_some(obstacle)
        })
    }
}
