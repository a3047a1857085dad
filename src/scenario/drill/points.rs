//! What scores in a drill: "four passes, then reach the far end, one point".

use std::fmt;

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Drill, When};
use crate::{
    files::{counted, is_default},
    pitch::Side,
};

fn one() -> u8 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scoring {
    /// In this order, without losing the ball between them.
    pub after: Vec<When>,
    #[serde(default = "one")]
    pub worth: u8,
    /// Whether the other team scores by doing the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub either_team: bool,
}

impl Scoring {
    /// The first team that it names, or else home.
    pub(crate) fn side(&self) -> Side {
        let named = self.after.iter().find_map(|when| {
            let mut when = when.clone();
            let parts = when.parts();
            parts.side.copied().or(parts.who.and_then(|who| who.team.side()))
        });
        named.unwrap_or(Side::Home)
    }

    /// As it is for each team that can score by it.
    pub(crate) fn for_each_team(&self) -> impl Iterator<Item = (Side, Self)> + use<> {
        let mut theirs = self.clone();
        let sides = theirs.after.iter_mut().filter_map(|when| when.parts().side);
        sides.for_each(|side| *side = side.opponents());
        let theirs = self.either_team.then_some((self.side().opponents(), theirs));
        [(self.side(), self.clone())].into_iter().chain(theirs)
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let subject = format!("{} ", self.side());
        let steps = self.after.iter().enumerate().map(|(place, when)| {
            let words = when.to_string();
            match words.strip_prefix(&subject) {
                Some(deed) if place > 0 => deed.to_owned(),
                Some(deed) if self.either_team => format!("a team {deed}"),
                _ => words,
            }
        });
        write!(f, "{} when {}", counted(self.worth, "point"), Vec::from_iter(steps).join(", then "))
    }
}

impl Drill {
    pub(super) fn has_ends(&self) -> bool {
        self.conditions().any(|it| matches!(it, When::FarEnd(_)))
    }

    /// Everything that scores a point or ends a repetition.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &When> {
        self.points.iter().flat_map(|it| &it.after).chain(&self.success).chain(&self.stop)
    }

    /// The two ends, to be marked out, if it matters who reaches them and no zone shows them.
    pub(super) fn ends(&self) -> impl Iterator<Item = (String, Rect)> {
        let (corner, inner) = (self.pitch / 2.0, self.pitch / 2.0 * Vec2::new(When::AN_END, -1.0));
        let ends = [-1.0, 1.0].map(|way| Rect::from_corners(corner * way, inner * way));
        let is_bare = |end: &Rect| self.zones.iter().all(|it| !it.area().contains(end.center()));
        ends.into_iter()
            .filter(move |end| self.has_ends() && is_bare(end))
            .map(|end| ("end".to_owned(), end))
    }

    /// Its ways to succeed and to score, a sentence each.
    pub(crate) fn aims(&self) -> Vec<String> {
        let any = Vec::from_iter(self.success.iter().map(When::to_string)).join(", or ");
        let success = (!any.is_empty()).then(|| format!("It succeeds when {any}."));
        let ending = (!self.points.is_empty()).then(|| match self.rules.play_to {
            Some(points) => format!("The first to {} wins.", counted(points, "point")),
            None => "The team with most points at the end wins.".to_owned(),
        });
        success
            .into_iter()
            .chain(self.points.iter().map(|it| format!("{it}.")))
            .chain(ending)
            .collect()
    }
}
