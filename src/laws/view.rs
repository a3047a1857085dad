//! How well an official is placed to see something.

use crate::pitch::{Figure, PlayerId, Vec2, geometry::nearest_along};

/// He loses nothing up to the first distance, and nearly everything by the second.
const NEAR_M: f32 = 16.0;
const FAR_M: f32 = 48.0;
/// From this far round he sees daylight between two players.
const OPEN_DEGREES: f32 = 45.0;
/// He attends to what is within the first angle of his gaze, and is blind beyond the second.
const GAZE_DEGREES: [f32; 2] = [35.0, 75.0];
/// Half of the width of a body in the way, and of what he needs to see past it.
const BODY_M: f32 = 0.3;
const SUBJECT_M: f32 = 0.4;
/// An assistant loses nothing within the first distance of the line, and nearly all by the second.
const LEVEL_M: [f32; 2] = [0.75, 5.0];

/// One official's view of one place at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub distance_m: f32,
    /// From 0, with one player behind the other, to 90, side on to both.
    pub angle_degrees: f32,
    /// The share of it that other players hide.
    pub hidden: f32,
    /// How far from it he is looking.
    pub aside_degrees: f32,
    /// For an offside, how far along the touchline he is from the line.
    pub off_the_line_m: Option<f32>,
}

/// From 1 at the first of `ends` to 0 at the second.
fn fading([from, to]: [f32; 2], value: f32) -> f32 {
    ((to - value) / (to - from)).clamp(0.0, 1.0)
}

impl View {
    /// Of what happens `at` a place, between the players who are `involved`.
    pub(crate) fn of(eye: &Figure, at: Vec2, involved: &[PlayerId], figures: &[&Figure]) -> Self {
        let (way, distance_m) = (at - eye.position).normalize_and_length();
        let way = if distance_m > 0.01 { way } else { eye.gaze };
        let place = |player: PlayerId| figures[player.index()].position;
        let angle_degrees = match *involved {
            [one, other] => way.perp_dot((place(one) - place(other)).normalize_or(way.perp())),
            _ => 1.0,
        };
        let is_hidden = |to: Vec2| {
            let others = PlayerId::all().filter(|it| !involved.contains(it));
            others.filter(|it| figures[it.index()].playing).map(place).any(|body| {
                let along = nearest_along(eye.position, to, body);
                along > 0.0 && along < 1.0 && eye.position.lerp(to, along).distance(body) < BODY_M
            })
        };
        let rays = [-1.0, 0.0, 1.0].map(|side| is_hidden(at + way.perp() * side * SUBJECT_M));
        Self {
            distance_m,
            angle_degrees: angle_degrees.abs().min(1.0).asin().to_degrees(),
            hidden: rays.map(f32::from).iter().sum::<f32>() / 3.0,
            aside_degrees: eye.gaze.angle_to(way).abs().to_degrees(),
            off_the_line_m: None,
        }
    }

    /// An assistant's, of an attacker against the line at `line_x`.
    pub(crate) fn along_the_line(eye: &Figure, attacker: Vec2, line_x: f32) -> Self {
        Self {
            distance_m: eye.position.distance(attacker),
            angle_degrees: 90.0,
            hidden: 0.0,
            aside_degrees: eye.gaze.angle_to(attacker - eye.position).abs().to_degrees(),
            off_the_line_m: Some((eye.position.x - line_x).abs()),
        }
    }

    /// From 0, for nothing to go by, to 1, for as good a view as there is.
    pub(crate) fn clarity(&self) -> f32 {
        let place = match self.off_the_line_m {
            Some(metres) => fading(LEVEL_M, metres),
            None => {
                fading([NEAR_M, FAR_M], self.distance_m)
                    * (0.5 + 0.5 * (self.angle_degrees / OPEN_DEGREES).min(1.0))
            }
        };
        place * (1.0 - 0.85 * self.hidden) * fading(GAZE_DEGREES, self.aside_degrees)
    }

    pub(crate) fn in_words(&self) -> String {
        let place = match self.off_the_line_m {
            Some(metres) => format!("{metres:.1} m from the line"),
            None => format!("{:.0} m away, at {:.0}°", self.distance_m, self.angle_degrees),
        };
        place
            + match self.hidden {
                _ if self.aside_degrees > GAZE_DEGREES[0] => ", looking elsewhere",
                0.0 if self.off_the_line_m.is_some_and(|it| it > 2.0 * LEVEL_M[0]) => {
                    ", which is not level"
                }
                0.0 if self.off_the_line_m.is_none() && self.distance_m > 1.5 * NEAR_M => {
                    ", which is too far"
                }
                0.0 if self.angle_degrees < 0.5 * OPEN_DEGREES => {
                    ", with one player behind the other"
                }
                0.0 => ", with a clear view",
                ..0.5 => ", partly screened",
                _ => ", screened",
            }
    }
}
