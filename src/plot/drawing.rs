//! A picture as plain shapes, which the page writes as SVG and the window paints.

use crate::pitch::{Colour, Vec2};

/// Every picture is drawn for this background, in the window too.
pub(crate) const PAPER: Colour = Colour(255, 255, 255);
pub(crate) const BLACK: Colour = Colour(28, 35, 43);
pub(crate) const GREY: Colour = Colour(98, 108, 118);
pub(crate) const FAINT: Colour = Colour(222, 227, 231);

/// A colour and its opacity, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ink(pub Colour, pub f32);

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self(colour, 1.0)
    }
}

/// The colour `share` of the way from one to another.
pub(crate) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let part = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
    Colour(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

/// Which part of a text stands at its place. It is always centred from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// An upright rectangle that meets its neighbours with no seam.
    Block {
        from: Vec2,
        to: Vec2,
        colour: Colour,
    },
    /// A convex polygon.
    Area {
        corners: Vec<Vec2>,
        ink: Ink,
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
        ink: Ink,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        ink: Ink,
        rim: Ink,
    },
    Text {
        at: Vec2,
        text: String,
        size: f32,
        colour: Colour,
        align: Align,
    },
    /// Another drawing, cut off at its edges, with its top left corner here.
    Inset {
        at: Vec2,
        drawing: Drawing,
    },
}

/// The width of a disc's rim.
pub(crate) const RIM: f32 = 1.1;

/// Lengths are about a pixel each at the usual size, from the top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub size: Vec2,
    /// From the back to the front.
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub(crate) fn new(width: f32, height: f32) -> Self {
        Self { size: Vec2::new(width, height), marks: Vec::new() }
    }

    /// Between any two opposite corners.
    pub(crate) fn block(&mut self, [a, b]: [Vec2; 2], colour: Colour) {
        self.marks.push(Mark::Block { from: a.min(b), to: a.max(b), colour });
    }

    pub(crate) fn line(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        ink: impl Into<Ink>,
    ) {
        let points = points.into_iter().collect();
        self.marks.push(Mark::Line { points, width, ink: ink.into() });
    }

    pub(crate) fn disc(
        &mut self,
        centre: Vec2,
        radius: f32,
        ink: impl Into<Ink>,
        rim: impl Into<Ink>,
    ) {
        self.marks.push(Mark::Disc { centre, radius, ink: ink.into(), rim: rim.into() });
    }

    /// Small grey words, for an axis or a key.
    pub(crate) fn label(&mut self, at: Vec2, text: impl ToString, align: Align) {
        self.marks.push(Mark::Text { at, text: text.to_string(), size: 9.5, colour: GREY, align });
    }

    pub(crate) fn text(&mut self, at: Vec2, text: impl ToString, size: f32, align: Align) {
        self.marks.push(Mark::Text { at, text: text.to_string(), size, colour: BLACK, align });
    }

    /// A player's disc, with his number if he has one.
    pub(crate) fn shirt(&mut self, at: Vec2, radius: f32, number: Option<u8>, colour: Colour) {
        self.disc(at, radius, colour, PAPER);
        self.marks.extend(number.map(|number| Mark::Text {
            at,
            text: number.to_string(),
            size: (radius * 1.2).min(10.5),
            colour: PAPER,
            align: Align::Middle,
        }));
    }
}
