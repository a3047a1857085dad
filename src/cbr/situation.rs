//! What is true now, asked lazily and remembered.

use smallvec::SmallVec;

use super::{
    Degree, Label, MAX_AGENTS, MAX_LABELS, Mask, Measure, Perception, PredicateId, Slot, Term,
};

/// Effort: one unit for each question asked of the context, node visited and binding tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub u32);

/// The domain's side of a situation.
pub(crate) trait Context {
    /// The individuals that agents may bind. Ties go to the lowest slot.
    fn individuals(&self) -> Mask;

    /// The predicate's value, or `None` if it cannot be told.
    fn label(&mut self, predicate: PredicateId, first: Slot, second: Slot) -> Option<Label>;
}

/// One predicate with one argument fixed: for each label, the slots that give it.
/// A slot that was asked about and is in no label's mask is unknown, which is not false.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    key: u16,
    asked: Mask,
    by_label: [Mask; MAX_LABELS],
}

/// The answers so far. Clearing keeps the memory, so that later searches allocate nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Situation {
    /// For each key, one more than its index in `rows`, or zero.
    index: Vec<u16>,
    rows: Vec<Row>,
    pub(super) work: Work,
}

/// A perception made ready to test: the labels grouped by how well they match, best first.
#[derive(Clone, Debug)]
pub(super) struct Test {
    pub perception: Perception,
    pub is_guard: bool,
    grades: SmallVec<[(Degree, u8); 4]>,
}

impl Test {
    pub(super) fn guard(perception: Perception) -> Self {
        let grades = SmallVec::from_slice(&[(Degree::FULL, perception.labels.0)]);
        Self { perception, is_guard: true, grades }
    }

    pub(super) fn weighted(perception: Perception, measure: &Measure) -> Self {
        let mut grades = SmallVec::<[(Degree, u8); 4]>::new();
        for (label, degree) in measure.degrees(&perception).into_iter().enumerate() {
            match grades.iter_mut().find(|(grade, _)| *grade == degree) {
                Some((_, labels)) => *labels |= 1 << label,
                None if degree > Degree::NONE => grades.push((degree, 1 << label)),
                None => {}
            }
        }
        grades.sort_by_key(|&(degree, _)| std::cmp::Reverse(degree));
        Self { perception, is_guard: false, grades }
    }
}

/// For each agent, the individuals that it may still bind.
pub(super) type Candidates = [Mask; MAX_AGENTS];

impl Situation {
    pub(crate) fn clear(&mut self) {
        for row in self.rows.drain(..) {
            self.index[usize::from(row.key)] = 0;
        }
        self.work = Work(0);
    }

    /// The effort since it was cleared.
    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// The labels of `among` as the predicate's `free` argument, with the other one `fixed`.
    #[inline]
    fn row(
        &mut self,
        context: &mut impl Context,
        predicate: PredicateId,
        (free, fixed): (usize, Slot),
        among: Mask,
    ) -> &[Mask; MAX_LABELS] {
        let key = (usize::from(predicate.0) * 2 + free) * Slot::COUNT + usize::from(fixed.0);
        if self.index.len() <= key {
            self.index.resize(key + 1, 0);
        }
        if self.index[key] == 0 {
            self.rows.push(Row { key: key as u16, ..Row::default() });
            self.index[key] = self.rows.len() as u16;
        }
        let row = &mut self.rows[usize::from(self.index[key]) - 1];
        for slot in Slot::each(among & !row.asked) {
            self.work.0 += 1;
            let (first, second) = if free == 0 { (slot, fixed) } else { (fixed, slot) };
            if let Some(label) = context.label(predicate, first, second) {
                row.by_label[usize::from(label.0)] |= slot.mask();
            }
        }
        row.asked |= among;
        &row.by_label
    }

    /// The label of a predicate for these two slots.
    pub(crate) fn label(
        &mut self,
        context: &mut impl Context,
        predicate: PredicateId,
        [first, second]: [Slot; 2],
    ) -> Option<Label> {
        let row = self.row(context, predicate, (0, second), first.mask());
        row.iter().position(|mask| mask & first.mask() != 0).map(|label| Label(label as u8))
    }

    /// Every answer so far about slots in `about` alone.
    pub(crate) fn known(
        &self,
        about: Mask,
    ) -> impl Iterator<Item = (PredicateId, [Slot; 2], Label)> + '_ {
        let rows = self.rows.iter().map(|row| (row, Slot(row.key as u8 % Slot::COUNT as u8)));
        let about = about | Slot::UNUSED.mask();
        rows.filter(move |(_, fixed)| fixed.mask() & about != 0).flat_map(move |(row, fixed)| {
            let family = usize::from(row.key) / Slot::COUNT;
            Slot::each(row.asked & about).filter_map(move |slot| {
                let label = row.by_label.iter().position(|mask| mask & slot.mask() != 0)?;
                let slots = if family.is_multiple_of(2) { [slot, fixed] } else { [fixed, slot] };
                Some((PredicateId((family / 2) as u8), slots, Label(label as u8)))
            })
        })
    }

    /// Divides the bindings in `candidates` into groups on which `test` holds to one degree.
    /// A guard leaves out those on which it fails.
    #[inline]
    pub(super) fn split(
        &mut self,
        context: &mut impl Context,
        test: &Test,
        candidates: &Candidates,
        mut group: impl FnMut(Candidates, Degree),
    ) {
        let mut divide = |sides, among, mut candidates: Candidates, agent: Option<u8>| {
            let row = self.row(context, test.perception.predicate, sides, among);
            let mut emit = |members: Mask, degree| {
                if members != 0 {
                    if let Some(agent) = agent {
                        candidates[usize::from(agent)] = members;
                    }
                    group(candidates, degree);
                }
            };
            let mut rest = among;
            for &(degree, labels) in &test.grades {
                let labels = Slot::each(labels.into());
                let members = rest & labels.fold(0, |all, label| all | row[usize::from(label.0)]);
                emit(members, degree);
                rest &= !members;
            }
            if !test.is_guard {
                emit(rest, Degree::NONE);
            }
        };
        let of = |agent: super::Agent| candidates[usize::from(agent.0)];
        match test.perception.terms {
            [Term::Fixed(first), Term::Fixed(second)] => {
                divide((0, second), first.mask(), *candidates, None);
            }
            [Term::Agent(agent), Term::Fixed(fixed)] => {
                divide((0, fixed), of(agent), *candidates, Some(agent.0));
            }
            [Term::Fixed(fixed), Term::Agent(agent)] => {
                divide((1, fixed), of(agent), *candidates, Some(agent.0));
            }
            [Term::Agent(first), Term::Agent(second)] => {
                // Masks cannot hold a relation, so settle the agent with fewer candidates.
                let first_is_free = of(first).count_ones() > of(second).count_ones();
                let (free, settled) = if first_is_free { (first, second) } else { (second, first) };
                for slot in Slot::each(of(settled)) {
                    let mut narrowed = *candidates;
                    narrowed[usize::from(settled.0)] = slot.mask();
                    let sides = (usize::from(!first_is_free), slot);
                    divide(sides, of(free) & !slot.mask(), narrowed, Some(free.0));
                }
            }
        }
    }
}
