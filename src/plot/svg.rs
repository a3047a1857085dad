//! A drawing as inline SVG.

use maud::{Markup, html};

use super::drawing::{Align, Drawing, Ink, Mark, RIM};
use crate::{
    pitch::{Colour, Vec2},
    platform::fonts,
};

pub(crate) fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// To a tenth, which is finer than a printer shows.
fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn opacity(Ink(_, opacity): Ink) -> Option<String> {
    (opacity < 1.0).then(|| format!("{opacity:.2}"))
}

/// XML has no way to hold these.
fn is_unwritable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// Stretches that one font can set. A PDF gets wrong letters if two fonts share a stretch in which
/// either joins letters, as in "fl". Giving each its own `y` has it set apart.
fn runs_of(text: &str) -> Vec<String> {
    let mut runs: Vec<(bool, String)> = Vec::new();
    for letter in text.chars() {
        match runs.last_mut() {
            Some((is_carried, run))
                if letter == ' ' || *is_carried == fonts::is_carried(letter) =>
            {
                run.push(letter)
            }
            _ => runs.push((fonts::is_carried(letter), letter.into())),
        }
    }
    runs.into_iter().map(|(_, run)| run).collect()
}

fn listed(points: &[Vec2]) -> String {
    let pairs = points.iter().map(|point| format!("{},{}", short(point.x), short(point.y)));
    pairs.collect::<Vec<_>>().join(" ")
}

/// `title` stands for it with those who cannot see it. With none it is only an ornament.
pub(crate) fn svg(drawing: &Drawing, title: Option<&str>) -> Markup {
    let Vec2 { x: width, y: height } = drawing.size.map(short);
    let runs =
        drawing.marks.chunk_by(|a, b| matches!([a, b], [Mark::Block { .. }, Mark::Block { .. }]));
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
            role=[title.map(|_| "img")] aria-label=[title] aria-hidden=[title.is_none().then_some("true")] {
            @for run in runs {
                @match &run[0] {
                    Mark::Block { .. } => (blocks(run)),
                    Mark::Area { corners, ink } => {
                        polygon points=(listed(corners)) fill=(hex(ink.0)) fill-opacity=[opacity(*ink)] {}
                    }
                    Mark::Line { points, width, ink } => {
                        polyline points=(listed(points)) fill="none" stroke=(hex(ink.0))
                            stroke-width=(short(*width)) stroke-opacity=[opacity(*ink)] {}
                    }
                    Mark::Disc { centre, radius, ink, rim } => {
                        circle cx=(short(centre.x)) cy=(short(centre.y)) r=(short(*radius))
                            fill=(hex(ink.0)) fill-opacity=[opacity(*ink)]
                            stroke=(hex(rim.0)) stroke-width=(RIM) stroke-opacity=[opacity(*rim)] {}
                    }
                    Mark::Text { at, text, size, colour, align } => {
                        @let anchor = match align {
                            Align::Start => "start",
                            Align::Middle => "middle",
                            Align::End => "end",
                        };
                        text x=(short(at.x)) y=(short(at.y + 0.35 * size)) font-size=(short(*size))
                            fill=(hex(*colour)) text-anchor=(anchor) {
                            @let text = text.replace(is_unwritable, " ");
                            @match &runs_of(&text)[..] {
                                runs @ [_, _, ..] if *align == Align::Start => {
                                    @for run in runs { tspan y=(short(at.y + 0.35 * size)) { (run) } }
                                }
                                _ => (text),
                            }
                        }
                    }
                    Mark::Inset { at, drawing } => {
                        g transform={ "translate(" (short(at.x)) " " (short(at.y)) ")" } { (svg(drawing, None)) }
                    }
                }
            }
        }
    }
}

/// The text of a file that holds only this drawing.
pub(crate) fn standalone_svg(drawing: &Drawing, title: &str) -> String {
    let Vec2 { x: width, y: height } = drawing.size.map(short);
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) font-family="sans-serif" {
            (svg(drawing, Some(title)))
        }
    };
    file.into_string()
}

/// One path for each colour, in the order of their first use. Viewers leave seams between separate
/// rectangles, and a heat map has hundreds.
fn blocks(run: &[Mark]) -> Markup {
    let mut paths: Vec<(Colour, String)> = Vec::new();
    for mark in run {
        let Mark::Block { from, to, colour } = *mark else { continue };
        let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(short);
        let outline = format!("M{left} {top}H{right}V{bottom}H{left}z");
        match paths.iter_mut().find(|(known, _)| *known == colour) {
            Some((_, path)) => *path += &outline,
            None => paths.push((colour, outline)),
        }
    }
    html! {
        @for (colour, path) in paths {
            path d=(path) fill=(hex(colour)) {}
        }
    }
}
