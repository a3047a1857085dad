//! Divides passes into the kinds that a coach would name. Each kind becomes one case.

use rand::{RngExt, SeedableRng};

use super::{DISTANCE, HEADING, LANE, PRESSURE, QUESTIONS, ZONE, boost::Row};
use crate::{
    body::Dice,
    cbr::{Label, Labels, Perception},
};

/// A kind is divided only if each part would have about this many passes.
const FEWEST: f32 = 20.0;
const LONG: &str = " long";

/// In the order that they are made: the question, and the first label and the words of each part.
const DIVISIONS: [(usize, &[(u8, &str)]); 4] = [
    (HEADING, &[(0, " back"), (3, " square"), (4, " forward")]),
    (PRESSURE, &[(0, " under pressure"), (2, " with time")]),
    (DISTANCE, &[(0, " short"), (3, " medium"), (4, LONG)]),
    (ZONE, &[(0, " in our half"), (3, " in their half")]),
];

/// The team-mates, chosen or not, for whom a pass would have been of one kind.
pub(super) struct Kind {
    pub rows: Vec<Row>,
    /// For each division that was made, the labels and their words.
    parts: [Option<(Labels, &'static str)>; DIVISIONS.len()],
    tried: usize,
}

impl Kind {
    pub(super) fn any(rows: &[Row]) -> Self {
        Self { rows: rows.to_vec(), parts: Default::default(), tried: 0 }
    }

    /// With `most` of its rows at most, by a fixed draw.
    pub(super) fn thinned(&self, most: usize) -> Self {
        let (mut dice, share) = (Dice::seed_from_u64(0), most as f32 / self.rows.len() as f32);
        let rows = self.rows.iter().filter(|_| dice.random::<f32>() < share);
        Self { rows: rows.take(most).copied().collect(), ..*self }
    }

    pub(super) fn passes(&self) -> u32 {
        self.rows.iter().filter(|row| row.is_chosen).count() as u32
    }

    pub(super) fn guards(&self) -> impl Iterator<Item = Perception> {
        let parts = self.parts.iter().zip(DIVISIONS);
        parts.filter_map(|(part, (question, _))| {
            Some(Perception { labels: part.as_ref()?.0, ..QUESTIONS[question] })
        })
    }

    pub(super) fn name(&self) -> String {
        let [heading, pressure, length, zone] =
            self.parts.map(|part| part.map_or("", |part| part.1));
        format!("A{length} pass{heading}{pressure}{zone}")
    }

    /// Whether it is a long pass that mostly had no way along the ground.
    pub(super) fn goes_over_the_top(&self) -> bool {
        let blocked = self.rows.iter().filter(|row| row.is_chosen && row.answers[LANE] == 0);
        self.parts.iter().flatten().any(|part| part.1 == LONG)
            && 2 * blocked.count() as u32 > self.passes()
    }

    /// Its parts by the next division. A part with too few passes joins its neighbour.
    fn divided(&self) -> Vec<Self> {
        let (question, parts) = DIVISIONS[self.tried];
        let count =
            crate::agent::context::Predicate::from(QUESTIONS[question].predicate).labels().len();
        let within = |first, end| {
            let labels = Labels::between(first, end);
            self.rows.iter().filter(move |row| labels.contains(Label(row.answers[question])))
        };
        let is_enough =
            |first, end| within(first, end).map(|row| row.chance).sum::<f32>() >= FEWEST;
        let mut starts = vec![parts[0]];
        for &part in &parts[1..] {
            let open = starts[starts.len() - 1].0;
            starts.extend(
                (is_enough(open, part.0) && is_enough(part.0, count as u8)).then_some(part),
            );
        }
        let ends = starts.iter().skip(1).map(|part| part.0).chain([count as u8]);
        let kinds = starts.iter().zip(ends).map(|(&(first, _), end)| {
            // A merged part takes the words of the one with the most passes.
            let named = parts.iter().enumerate().filter(|(_, part)| (first..end).contains(&part.0));
            let size = |place: usize| {
                let end = parts.get(place + 1).map_or(count as u8, |next| next.0);
                within(parts[place].0, end).filter(|row| row.is_chosen).count()
            };
            let words = named.max_by_key(|&(place, _)| size(place)).map_or("", |(_, part)| part.1);
            let mut kind = Self {
                rows: within(first, end).copied().collect(),
                tried: self.tried + 1,
                ..*self
            };
            kind.parts[self.tried] =
                (starts.len() > 1).then_some((Labels::between(first, end), words));
            kind
        });
        kinds.collect()
    }
}

/// At most `most` kinds, which between them cover every pass. The commonest are divided first.
pub(super) fn divide(rows: &[Row], most: usize) -> Vec<Kind> {
    let mut kinds = vec![Kind::any(rows)];
    loop {
        let open = (0..kinds.len()).filter(|&place| kinds[place].tried < DIVISIONS.len());
        let Some(place) = open.max_by_key(|&place| kinds[place].passes()) else { return kinds };
        let parts = kinds[place].divided();
        if kinds.len() - 1 + parts.len() <= most {
            kinds.splice(place..=place, parts);
        } else {
            kinds[place].tried += 1;
        }
    }
}
