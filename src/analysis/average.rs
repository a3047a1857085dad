//! Means that can be pooled over matches.

use std::ops::AddAssign;

use crate::pitch::Vec2;

/// The weighted means of `N` quantities that are measured together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Average<const N: usize> {
    sums: [f64; N],
    weight: f64,
}

impl<const N: usize> Default for Average<N> {
    fn default() -> Self {
        Self { sums: [0.0; N], weight: 0.0 }
    }
}

impl<const N: usize> Average<N> {
    pub(crate) fn of(values: [f64; N], weight: f64) -> Self {
        Self { sums: values.map(|value| value * weight), weight }
    }

    pub(crate) fn get(self) -> Option<[f64; N]> {
        (self.weight > 0.0).then(|| self.sums.map(|sum| sum / self.weight))
    }

    pub(crate) fn weight(self) -> f64 {
        self.weight
    }
}

pub(crate) type Mean = Average<1>;

/// `None` if there are no values.
pub(crate) fn mean<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Option<f64> {
    let mut mean = Mean::default();
    values.into_iter().for_each(|value| mean.add(value));
    mean.value()
}

impl Mean {
    pub(crate) fn add(&mut self, value: impl Into<f64>) {
        *self += Self::of([value.into()], 1.0);
    }

    /// Nothing measured weighs nothing.
    pub(crate) fn measured(value: Option<f64>, weight: f64) -> Self {
        value.map_or(Self::default(), |value| Self::of([value], weight))
    }

    pub(crate) fn value(self) -> Option<f64> {
        self.get().map(|[value]| value)
    }
}

impl Average<2> {
    pub(crate) fn at(place: Vec2) -> Self {
        Self::of(place.to_array().map(f64::from), 1.0)
    }

    pub(crate) fn place(self) -> Option<Vec2> {
        self.get().map(|[x, y]| Vec2::new(x as f32, y as f32))
    }
}

impl<const N: usize> AddAssign for Average<N> {
    fn add_assign(&mut self, other: Self) {
        add_each(&mut self.sums, &other.sums);
        self.weight += other.weight;
    }
}

/// Adds each of `more` to the sum in the same place.
pub(crate) fn add_each<T: AddAssign + Copy>(sums: &mut [T], more: &[T]) {
    sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
}
