//! Four players' vectors side by side, so that one instruction serves them all.

use std::ops::{Add, Mul, Sub};

use bevy::math::{BVec4A, Vec2, Vec4};

pub(super) const LANES: usize = 4;

/// One for each lane. `array::map` would do, but is not always inlined.
#[inline(always)]
pub(super) fn four<T>(each: impl Fn(usize) -> T) -> [T; LANES] {
    [each(0), each(1), each(2), each(3)]
}

#[inline(always)]
pub(super) fn gather(each: impl Fn(usize) -> f32) -> Vec4 {
    four(each).into()
}

#[derive(Clone, Copy)]
pub(super) struct Vec2s {
    pub x: Vec4,
    pub y: Vec4,
}

impl Vec2s {
    #[inline(always)]
    pub(super) fn of(each: impl Fn(usize) -> Vec2) -> Self {
        Self { x: gather(|lane| each(lane).x), y: gather(|lane| each(lane).y) }
    }

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_ref()[lane], self.y.as_ref()[lane])
    }

    #[inline]
    pub(super) fn select(first: BVec4A, one: Self, other: Self) -> Self {
        Self { x: Vec4::select(first, one.x, other.x), y: Vec4::select(first, one.y, other.y) }
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    /// Never quite zero, so that it can be divided by.
    #[inline]
    pub(super) fn length(self) -> Vec4 {
        (self.dot(self) + 1e-12).sqrt()
    }

    #[inline]
    pub(super) fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

impl Add for Vec2s {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2s {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Vec4> for Vec2s {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Vec4) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
