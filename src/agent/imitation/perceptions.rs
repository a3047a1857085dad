//! Computational perceptions of the player on the ball: each is a label and its degree of validity.
//!
//! A first-order one is a predicate seen through trapezoids that cross at the edges of its bands,
//! so its label is the one that a case would see. A second-order one follows from two by rules.

use super::senses::{Of, Order, SENSES};
use crate::{
    agent::context::{Predicate, Reader, vocabulary::ME},
    cbr::{Label, Slot},
};

/// A label, by its place in its sense's labels, and how valid it is, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Percept {
    pub label: u8,
    pub degree: u8,
}

/// All that he perceives, in the order of [`SENSES`].
pub(crate) type Percepts = [Percept; SENSES.len()];

/// A half at an edge of its band. It rises to one over half of the narrower band at that edge.
fn validity(edges: &[f32], Label(label): Label, value: f32) -> f32 {
    let width = |band: usize| Some(edges.get(band)? - edges.get(band.checked_sub(1)?)?);
    let beside = usize::from(label).saturating_sub(1)..edges.len().min(usize::from(label) + 1);
    let degrees = beside.map(|edge| {
        let narrower = [width(edge), width(edge + 1)].into_iter().flatten().reduce(f32::min);
        0.5 + (value - edges[edge]).abs() / narrower.unwrap_or(1.0)
    });
    degrees.fold(1.0, f32::min)
}

impl Reader<'_> {
    fn most_open(&mut self, ahead: bool) -> Option<Slot> {
        let mut best = None;
        for mate in Slot::each(self.view.teams(ME).0 & !ME.mask()) {
            let mut is = |predicate: Predicate, second, labels: std::ops::Range<u8>| {
                let label = crate::cbr::Context::label(self, predicate.into(), mate, second);
                label.is_some_and(|label| labels.contains(&label.0))
            };
            if is(Predicate::RelativePosition, ME, 3..5) == ahead
                && is(Predicate::Distance, ME, 1..5)
                && is(Predicate::Offside, Slot::UNUSED, 0..1)
                && let Some(margin) = self.measure(Predicate::Lane, mate, Slot::UNUSED)
            {
                best = best.filter(|&(_, most)| most >= margin).or(Some((mate, margin)));
            }
        }
        best.map(|(mate, _)| mate)
    }

    pub(crate) fn percepts(&mut self) -> Percepts {
        let (man_ahead, safe_man) = (self.most_open(true), self.most_open(false));
        let mut all = Percepts::default();
        for (place, sense) in SENSES.iter().enumerate() {
            all[place] = match sense.order {
                Order::First(predicate, of) => self.first_order(
                    predicate,
                    match of {
                        Of::Him => Some([ME, Slot::UNUSED]),
                        Of::HimAnd(object) => Some([ME, object]),
                        Of::ManAhead => man_ahead.map(|mate| [mate, ME]),
                        Of::SafeMan => safe_man.map(|mate| [mate, ME]),
                    },
                ),
                Order::Second(inputs, _, rules) => {
                    let [row, column] = inputs.map(|input| all[input]);
                    let label = rules[usize::from(row.label)][usize::from(column.label)];
                    Percept { label, degree: row.degree.midpoint(column.degree) }
                }
            };
        }
        all
    }

    fn first_order(&mut self, predicate: Predicate, slots: Option<[Slot; 2]>) -> Percept {
        let Some([first, second]) = slots else {
            return Percept { label: predicate.labels().len() as u8, degree: 100 };
        };
        let (value, bands) =
            (self.measure(predicate, first, second), &self.briefing.mind.predicates);
        // Only the time on the ball can be unknown, when he plays it first time.
        let value = value.unwrap_or(0.0);
        let label = bands.band(predicate, value);
        let degree = validity(bands.edges(predicate), label, value);
        Percept { label: label.0, degree: (100.0 * degree).round() as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_half_valid_at_its_edges_and_wholly_valid_well_inside() {
        let edges = [2.0, 6.0, 14.0];
        let degrees = [(0, 0.0), (0, 1.0), (1, 2.0), (1, 4.0), (2, 7.0), (2, 13.0), (3, 30.0)]
            .map(|(label, value)| validity(&edges, Label(label), value));
        assert_eq!(degrees, [1.0, 0.75, 0.5, 1.0, 0.75, 0.625, 1.0]);
    }
}
