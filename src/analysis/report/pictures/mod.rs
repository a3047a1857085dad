//! The report's maps and charts.

mod feelings;
pub(super) mod ground;
mod heat_maps;
mod places;
mod shots;

use super::{
    drawing::Drawing,
    figures::{Figures, Team},
    sheet::{Picture, Section},
};
use crate::pitch::{Colour, Side};

/// Of every picture, so that their words come out the same size.
const WIDTH: f32 = 360.0;
/// The height of the key under a picture.
const KEY: f32 = 20.0;

/// The team that a picture is of.
#[derive(Clone, Copy)]
struct Subject<'a> {
    figures: &'a Figures,
    side: Side,
    team: &'a Team,
    colour: Colour,
}

/// A drawing and the note under it.
type Drawn = (Drawing, String);

pub(super) fn sections(figures: &Figures, colours: [Colour; 2]) -> Vec<Section> {
    let pair = |about: &str, draw: &dyn Fn(Subject) -> Drawn| {
        Side::BOTH.map(|side| {
            let (team, colour) = (&figures.teams[side as usize], colours[side as usize]);
            let (drawing, note) = draw(Subject { figures, side, team, colour });
            Picture { title: format!("{}: {about}", team.name), drawing, note }
        })
    };
    let section = |title, caption, rows| Section { title, caption, rows };
    vec![
        section(
            "Shot map",
            "Where each shot was struck, penalties included. A shoot-out is left out.",
            vec![pair("shots", &shots::map)],
        ),
        section(
            "Pass network",
            "Both teams attack to the right. Each player is where he passed and received on \
             average, and is larger the more he did. The strongest links are drawn, thicker for more \
             passes. A substitute counts under the starter's number.",
            vec![pair("completed passes", &places::network)],
        ),
        section(
            "Heat maps",
            "While the ball was in play, attacking to the right. Each map is shaded against its \
             own busiest spot.",
            vec![
                pair("where the outfield players were", &heat_maps::outfield),
                pair("where they touched the ball", &heat_maps::touches),
            ],
        ),
        section(
            "Each player",
            "Where each player, and whoever replaced him, spent his time while the ball was in play.",
            vec![pair("each player", &heat_maps::each_player)],
        ),
        section(
            "Team shape",
            "Mean positions while the ball was in play, attacking to the right. Means lie closer \
             together than the players do at any one moment. The upright line is the last defender.",
            vec![
                pair("with the ball", &|subject| places::shape(subject, true)),
                pair("without the ball", &|subject| places::shape(subject, false)),
            ],
        ),
        section(
            "Mood and trust",
            "Simulated feelings by the match clock, from 0 to 100; 50 is neutral. The line is the \
             team's mean, and the band runs from its lowest player to its highest. Trust is what a \
             player's team-mates have in him.",
            vec![
                pair("mood", &|subject| feelings::chart(subject, 0)),
                pair("trust", &|subject| feelings::chart(subject, 1)),
            ],
        ),
    ]
}
