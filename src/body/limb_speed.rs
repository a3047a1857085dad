//! No limb moves faster than a limb can, whatever its gesture asks.

use bevy::math::FloatExt;

use super::{Body, pose::Pose};
use crate::pitch::{Figure, Gesture, TICK_S};

/// About that of the boot in a hard kick.
const FASTEST_MPS: f32 = 20.0;
/// A foot that is aimed this high, or this far behind him, has its knee to fold out of the way.
const RAISED_M: f32 = 0.3;
const BEHIND_M: f32 = 0.2;

impl Body {
    /// Whether he is still part of the way through another gesture than his present one.
    pub(super) fn is_between_gestures(&self) -> bool {
        let fading = self.figure.fading;
        fading.gesture.eases_itself()
            && fading.share > 0.4
            && (0.15..0.8).contains(&fading.progress)
    }

    /// Holds back as much of this tick's gesture as would whip a limb.
    pub(super) fn keep_to_limb_speed(&mut self) {
        let to = self.figure.reach.to;
        let could_whip = match self.figure.gesture {
            Gesture::Leap | Gesture::Gather | Gesture::Jump | Gesture::Grab | Gesture::Push => true,
            Gesture::Touch | Gesture::Strike | Gesture::Lunge | Gesture::Slide => {
                to.z > RAISED_M || to.x < -BEHIND_M || self.is_between_gestures()
            }
            _ => false,
        };
        if !could_whip {
            return;
        }
        let (progress, to, share) = self.was;
        let held_back = |mut figure: Figure, by: f32| {
            figure.progress = figure.progress.lerp(progress, by);
            figure.reach.to = figure.reach.to.lerp(to, by);
            figure.fading.share = figure.fading.share.lerp(share, by);
            figure
        };
        let before = Pose::of(&held_back(self.earlier(1.0), 1.0).as_seen());
        let is_possible = |figure: &Figure| {
            Pose::of(&figure.as_seen()).furthest_from(&before) <= FASTEST_MPS * TICK_S
        };
        let tries = [0.0, 0.25, 0.5].into_iter().map(|by| held_back(self.figure, by));
        self.figure = { tries }.find(is_possible).unwrap_or_else(|| held_back(self.figure, 0.75));
    }
}
