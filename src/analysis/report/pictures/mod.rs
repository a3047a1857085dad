//! The report's maps and charts.

mod feelings;
pub(super) mod ground;
mod heat_maps;
mod places;
mod shots;

use super::{
    figures::{Figures, Team},
    sheet::{DASH, Picture, Section},
};
use crate::{
    analysis::statistics::Basis,
    pitch::{Colour, Side},
    plot::drawing::Drawing,
    record::Topic,
};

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

impl Section {
    /// An empty map would say that there was none of what it shows.
    fn only_if(self, is_told: bool, why_not: &str) -> Self {
        if is_told {
            self
        } else {
            Self { caption: format!("{DASH} {why_not}"), rows: Vec::new(), ..self }
        }
    }
}

pub(super) fn sections(figures: &Figures, colours: [Colour; 2]) -> Vec<Section> {
    let pair = |about: &str, draw: &dyn Fn(Subject) -> Drawn| {
        Side::BOTH.map(|side| {
            let (team, colour) = (&figures.teams[side as usize], colours[side as usize]);
            let (drawing, note) = draw(Subject { figures, side, team, colour });
            Picture { title: format!("{}: {about}", team.name), drawing, note }
        })
    };
    let section = |title, caption: &str, rows| Section { title, caption: caption.to_owned(), rows };
    let [shots, passes] = [Topic::Shots, Topic::Passes].map(|it| figures.tells(Basis::Count(it)));
    vec![
        section(
            "Shot map",
            "Where each shot was struck, penalties included. A shoot-out is left out.",
            vec![pair("shots", &shots::map)],
        ).only_if(shots, "The data does not show shots."),
        section(
            "Pass network",
            "Both teams attack to the right. Each player is where he passed and received on \
             average, and is larger the more he did. The strongest links are drawn, thicker for more \
             passes. A substitute counts under the starter's number.",
            vec![pair("completed passes", &places::network)],
        ).only_if(passes, "The data does not show passes."),
        section(
            "Heat maps",
            "While the ball was in play, attacking to the right. Each map is shaded against its \
             own busiest spot.",
            [pair("where the outfield players were", &heat_maps::outfield)].into_iter()
                .chain(passes.then(|| pair("where they touched the ball", &heat_maps::touches))).collect(),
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
        ).only_if(passes, "The data does not show who had the ball."),
        section(
            "Mood and trust",
            "Simulated feelings by the match clock, from 0 to 100; 50 is neutral. The line is the \
             team's mean, and the band runs from its lowest player to its highest. Trust is what a \
             player's team-mates have in him.",
            vec![
                pair("mood", &|subject| feelings::chart(subject, 0)),
                pair("trust", &|subject| feelings::chart(subject, 1)),
            ],
        ).only_if(figures.with_minds > 0, "Feelings are recorded only in a match that was played here."),
    ]
}
