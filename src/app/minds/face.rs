//! A small face for a player's feelings. Its mouth says what its colour does.

use bevy_egui::egui::{Color32, Label, Painter, Pos2, Sense, Ui, Vec2, vec2};

use super::{HIGH, LOW};
use crate::agent::Felt;

const PLAIN: Color32 = Color32::from_gray(225);
const INK: Color32 = Color32::from_gray(15);
/// A mood this many hundredths from neutral has the full colour.
const FULL_MOOD: f32 = 20.0;

/// From −1, miserable, to 1, elated.
fn cheer(mood: u8) -> f32 {
    ((f32::from(mood) - 50.0) / FULL_MOOD).clamp(-1.0, 1.0)
}

/// Blue for a bad mood, through pale grey, to orange for a good one.
pub(super) fn mood_colour(mood: u8) -> Color32 {
    let cheer = cheer(mood);
    PLAIN.lerp_to_gamma(if cheer < 0.0 { LOW } else { HIGH }, cheer.abs())
}

/// Anger knits the brows and fear widens the eyes.
pub(super) fn paint(painter: &Painter, centre: Pos2, radius: f32, felt: Felt) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let pen = (0.15 * radius, INK);
    painter.circle(centre, radius, mood_colour(felt.mood), (1.0_f32, INK));
    for side in [-1.0_f32, 1.0] {
        let eye = at(0.36 * side, -0.2);
        if felt.is_afraid() {
            painter.circle(eye, 0.26 * radius, Color32::WHITE, (0.1 * radius, INK));
        }
        painter.circle_filled(eye, 0.13 * radius, INK);
        if felt.is_angry() {
            painter.line_segment([at(0.68 * side, -0.66), at(0.08 * side, -0.34)], pen);
        }
    }
    let bend = 0.36 * cheer(felt.mood);
    let mouth = [-1.0_f32, -0.6, 0.0, 0.6, 1.0].map(|x| at(0.5 * x, 0.42 + bend * (0.5 - x * x)));
    painter.line(mouth.to_vec(), pen);
}

/// A line of text that starts with a face.
pub(crate) fn face_beside(ui: &mut Ui, felt: Felt, words: &str) {
    ui.horizontal(|ui| {
        let (room, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        paint(ui.painter(), room.center(), 9.0, felt);
        ui.add(Label::new(words).wrap());
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Blue against yellow is the contrast that red and green blindness both leave.
    #[test]
    fn moods_differ_without_telling_red_from_green() {
        let warmth = |mood| {
            let colour = mood_colour(mood);
            (i32::from(colour.r()) + i32::from(colour.g())) / 2 - i32::from(colour.b())
        };
        let scale = [30, 40, 50, 60, 70].map(warmth);
        assert!(scale.windows(2).all(|pair| pair[1] - pair[0] > 50), "{scale:?}");
    }
}
