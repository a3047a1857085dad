//! How often something happened in each part of the pitch.

use crate::{
    analysis::average::add_each,
    pitch::{
        Vec2,
        geometry::{HALF_LENGTH, HALF_WIDTH},
    },
};

const COLUMNS: usize = 42;
const ROWS: usize = 28;
const CORNER: Vec2 = Vec2::new(-HALF_LENGTH, -HALF_WIDTH);
const CELL: Vec2 = Vec2::new(2.0 * HALF_LENGTH / COLUMNS as f32, 2.0 * HALF_WIDTH / ROWS as f32);
/// The darkest shade. Zero is bare grass.
pub(super) const SHADES: u8 = 7;

/// A count for each cell, row after row.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heat(Vec<f64>);

/// Neighbouring cells of one shade, between two opposite corners on the pitch.
#[derive(Debug, PartialEq)]
pub(super) struct Patch {
    pub corners: [Vec2; 2],
    pub shade: u8,
}

impl Default for Heat {
    fn default() -> Self {
        Self(vec![0.0; COLUMNS * ROWS])
    }
}

impl Heat {
    /// A place beyond the lines counts in the nearest cell.
    pub(super) fn note(&mut self, place: Vec2) {
        let cell = (place - CORNER) / CELL;
        let (column, row) = ((cell.x as usize).min(COLUMNS - 1), (cell.y as usize).min(ROWS - 1));
        self.0[row * COLUMNS + column] += 1.0;
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        add_each(&mut self.0, &other.0);
    }

    /// The shares in each third of the pitch, from the −x end.
    pub(super) fn thirds(&self) -> Option<[f64; 3]> {
        let mut thirds = [0.0; 3];
        for (cell, count) in self.0.iter().enumerate() {
            thirds[cell % COLUMNS * 3 / COLUMNS] += count;
        }
        let total: f64 = thirds.iter().sum();
        (total > 0.0).then(|| thirds.map(|count| count / total))
    }

    /// Each cell shares with its four neighbours. An edge keeps what would fall off the pitch.
    fn blurred(&self) -> Self {
        let at = |column: usize, row: usize| {
            self.0[row.min(ROWS - 1) * COLUMNS + column.min(COLUMNS - 1)]
        };
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
        let shared = cells.map(|(column, row)| {
            let along = at(column.saturating_sub(1), row) + at(column + 1, row);
            let across = at(column, row.saturating_sub(1)) + at(column, row + 1);
            (2.0 * at(column, row) + along + across) / 6.0
        });
        Self(shared.collect())
    }

    /// The map after so many blurs, shaded in proportion to its busiest cell.
    pub(super) fn patches(&self, blurs: usize) -> Vec<Patch> {
        let smooth = (0..blurs).fold(self.clone(), |heat, _| heat.blurred());
        let most = smooth.0.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let shade = |count: &f64| (count / most * f64::from(SHADES)).round() as u8;
        let mut patches = Vec::new();
        for (row, counts) in smooth.0.chunks(COLUMNS).enumerate() {
            let mut column = 0;
            for run in counts.chunk_by(|a, b| shade(a) == shade(b)) {
                let from = CORNER + CELL * Vec2::new(column as f32, row as f32);
                let corners = [from, from + CELL * Vec2::new(run.len() as f32, 1.0)];
                patches.push(Patch { corners, shade: shade(&run[0]) });
                column += run.len();
            }
        }
        patches.retain(|patch| patch.shade > 0);
        patches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_darkest_patch_is_where_he_stood_and_an_empty_map_has_none() {
        let (mut heat, place) = (Heat::default(), Vec2::new(31.0, -20.0));
        assert_eq!(heat.patches(3), []);
        heat.note(place);
        assert_eq!(heat.thirds(), Some([0.0, 0.0, 1.0]));
        let patches = heat.patches(3);
        let [from, to] = patches.iter().find(|patch| patch.shade == SHADES).unwrap().corners;
        assert_eq!(place.clamp(from, to), place);
        assert!(patches.iter().all(|patch| patch.corners[0].distance(place) < 12.0));
    }

    #[test]
    fn nothing_is_lost_beyond_the_lines_or_to_blurring() {
        let mut heat = Heat::default();
        [Vec2::splat(-99.0), Vec2::splat(99.0), Vec2::NAN].into_iter().for_each(|at| heat.note(at));
        assert!((heat.blurred().blurred().0.iter().sum::<f64>() - 3.0).abs() < 1e-9);
    }
}
