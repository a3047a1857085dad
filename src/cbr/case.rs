//! Cases and the perceptions that they are made of.

/// Generic agents in one case.
pub(crate) const MAX_AGENTS: usize = 4;
/// Weighted perceptions in one case. Guards come on top.
pub(crate) const MAX_PERCEPTIONS: usize = 16;
/// Labels of one predicate.
pub(crate) const MAX_LABELS: usize = 8;
/// The most that a case's similarity may be multiplied by.
pub(crate) const MOST_MERIT: f32 = 2.0;

/// A predicate, by its index in the domain's vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PredicateId(pub u8);

/// One of a predicate's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub u8);

/// A set of a predicate's values, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Labels(pub u8);

impl Labels {
    pub(crate) fn only(label: Label) -> Self {
        Self(1 << label.0)
    }

    /// The labels from `first` up to, and not including, `end`.
    pub(crate) fn between(first: u8, end: u8) -> Self {
        Self(((1_u16 << end) - (1 << first)) as u8)
    }

    pub(crate) fn each(self) -> impl Iterator<Item = Label> {
        Slot::each(self.0.into()).map(|slot| Label(slot.0))
    }

    /// These, and all that lie between them or within `slack` of them.
    pub(crate) fn spread(self, slack: u8) -> Self {
        let (first, end) = (self.0.trailing_zeros() as u8, 8 - self.0.leading_zeros() as u8);
        Self::between(first.saturating_sub(slack), (end + slack).clamp(first, MAX_LABELS as u8))
    }

    pub(crate) fn contains(self, label: Label) -> bool {
        self.0 >> label.0 & 1 == 1
    }
}

/// Something in a situation, numbered below 32: a fixed object or an individual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u8);

impl Slot {
    pub(crate) const COUNT: usize = 32;
    /// Stands in for an argument that the predicate does not take.
    pub(crate) const UNUSED: Self = Self(31);

    pub(crate) fn mask(self) -> Mask {
        1 << self.0
    }

    /// The members of a mask, lowest first.
    pub(crate) fn each(mut mask: Mask) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| Self(mask.trailing_zeros() as u8));
            mask &= mask.wrapping_sub(1);
            lowest
        })
    }
}

/// A set of slots, one bit each.
pub(crate) type Mask = u32;

/// A case's variable. Distinct agents bind distinct individuals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Agent(pub u8);

/// The individual for each agent of a case.
pub(crate) type Binding = [Option<Slot>; MAX_AGENTS];

/// A predicate's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Fixed(Slot),
    Agent(Agent),
}

impl Term {
    pub(crate) const UNUSED: Self = Self::Fixed(Slot::UNUSED);

    pub(crate) fn agent(self) -> Option<Agent> {
        match self {
            Self::Agent(agent) => Some(agent),
            Self::Fixed(_) => None,
        }
    }

    pub(crate) fn under(self, binding: &Binding) -> Option<Slot> {
        match self {
            Self::Fixed(slot) => Some(slot),
            Self::Agent(agent) => binding[usize::from(agent.0)],
        }
    }
}

/// A claim that a predicate of these terms has one of these labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Perception {
    pub predicate: PredicateId,
    pub terms: [Term; 2],
    pub labels: Labels,
}

impl Perception {
    /// What it is about, whatever it claims.
    pub(crate) fn question(&self) -> (PredicateId, [Term; 2]) {
        (self.predicate, self.terms)
    }

    pub(crate) fn agents(&self) -> impl Iterator<Item = Agent> {
        self.terms.into_iter().filter_map(Term::agent)
    }
}

/// A family of solutions, numbered below 32. A search finds the best case of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub u8);

impl Kind {
    pub(crate) const COUNT: usize = 32;
}

/// A remembered situation and what to do in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case<S> {
    /// Must all be known to hold. They add nothing to the score.
    pub guards: Vec<Perception>,
    /// From 1 to [`MAX_PERCEPTIONS`] of them, each with a positive weight.
    pub perceptions: Vec<(Perception, f32)>,
    pub kind: Kind,
    /// Its similarity is multiplied by this. It is positive, and at most [`MOST_MERIT`].
    pub merit: f32,
    pub solution: S,
}

impl<S> Case<S> {
    /// Guards, then weighted perceptions.
    pub(crate) fn claims(&self) -> impl Iterator<Item = &Perception> {
        self.guards.iter().chain(self.perceptions.iter().map(|(perception, _)| perception))
    }
}

/// Gives each agent in `agents` a different member of its mask, lowest slots first.
pub(super) fn bind(agents: u8, candidates: &[Mask; MAX_AGENTS]) -> Option<Binding> {
    fn from(agents: u8, candidates: &[Mask; MAX_AGENTS], taken: Mask) -> Option<Binding> {
        if agents == 0 {
            return Some([None; MAX_AGENTS]);
        }
        let agent = agents.trailing_zeros() as usize;
        Slot::each(candidates[agent] & !taken).find_map(|slot| {
            let mut binding = from(agents & (agents - 1), candidates, taken | slot.mask())?;
            binding[agent] = Some(slot);
            Some(binding)
        })
    }
    from(agents, candidates, 0)
}
