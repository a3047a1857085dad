//! A trace of a player's decisions on the ball: what he perceived, and what he did.

use strum::VariantArray;

use crate::{
    agent::{Briefing, imitation::Percepts},
    learn::watch::{Action, Deed},
    pitch::{Flight, Layout, Purpose, Vec2},
};

/// The cosine of the widest angle to upfield that is forward, and to downfield that is back.
const FORWARD: f32 = 0.25;
/// Slower than this he is holding the ball, whichever way he goes.
const CARRYING_MPS: f32 = 1.5;

/// What he did with the ball. A tree's moves are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Choice {
    Shoot,
    PassForward,
    LoftForward,
    CarryForward,
    PassAcross,
    PassBack,
    Hold,
    Clear,
}

/// One decision.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub percepts: Percepts,
    pub choice: Choice,
}

/// What a tree tells apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Task {
    /// Going forward from keeping it safe
    Two,
    /// All eight actions
    #[default]
    All,
}

impl Task {
    /// Each class by its name in files, and in a sentence.
    pub(crate) fn classes(self) -> Vec<(&'static str, &'static str)> {
        let sentences = [
            "shoots",
            "passes forward",
            "lofts it forward",
            "carries it forward",
            "passes across",
            "passes back",
            "holds it or turns away",
            "clears it",
        ];
        match self {
            Self::Two => vec![("goForward", "goes forward"), ("keepItSafe", "keeps it safe")],
            Self::All => Choice::VARIANTS.iter().map(Into::into).zip(sentences).collect(),
        }
    }

    pub(super) fn class(self, choice: Choice) -> usize {
        match self {
            Self::Two => (choice as usize > Choice::CarryForward as usize).into(),
            Self::All => choice as usize,
        }
    }
}

impl Action {
    /// `None` unless he had the ball at his feet in open play. The class is always what he did.
    pub(crate) fn trace(&self, layout: &Layout, briefings: &[Briefing; 2]) -> Option<Trace> {
        let frame = Some(&self.frame)
            .filter(|it| it.holder == Some(self.player) && it.restart.is_none())?;
        let upfield = |way: Vec2| self.player.side().turn(way).normalize_or_zero().x;
        let choice = match self.deed {
            Deed::Strike(strike) => {
                match (strike.purpose, upfield((strike.aim - frame.ball.position).truncate())) {
                    (Purpose::Shot, _) => Choice::Shoot,
                    (Purpose::Clearance, _) => Choice::Clear,
                    (_, FORWARD..) if matches!(strike.flight, Flight::Lofted { .. }) => {
                        Choice::LoftForward
                    }
                    (_, FORWARD..) => Choice::PassForward,
                    (_, way) if way > -FORWARD => Choice::PassAcross,
                    _ => Choice::PassBack,
                }
            }
            Deed::Carry(run) if run.length() > CARRYING_MPS && upfield(run) > FORWARD => {
                Choice::CarryForward
            }
            Deed::Carry(_) => Choice::Hold,
            Deed::Tackle | Deed::Run(_) => return None,
        };
        Some(Trace { percepts: self.glance(layout, briefings).reader().percepts(), choice })
    }
}
