//! Whom a trainee saw, and the looks that he took.

use super::Repetition;
use crate::pitch::{Figure, PlayerId, Snapshot, Tick, Vec2};

/// The width of the first-person picture.
pub(crate) const FIELD_OF_VIEW_DEG: f32 = 100.0;
/// Somebody counts as seen if he was in the picture within this time.
const REMEMBERED_S: f32 = 2.5;
/// Looks are counted for this long before the ball arrives.
const BEFORE_RECEIVING_S: f32 = 3.0;
/// A look turns his view at least this far from the ball. The next begins once he has turned back so far.
const LOOK_DEG: f32 = 30.0;
/// A ball this near is under the picture, whichever way he looks.
const AT_FEET_M: f32 = 2.0;
/// Turning a view that is within the angle of this cosine of his run is steering.
const STEERING: f32 = 0.9;

fn is_in_view(eyes: &Figure, place: Vec2) -> bool {
    eyes.gaze.angle_to(place - eyes.position).abs() <= FIELD_OF_VIEW_DEG.to_radians() / 2.0
}

pub(crate) fn team_mates(frame: &Snapshot, of: PlayerId) -> impl Iterator<Item = PlayerId> + '_ {
    of.side().players().filter(move |&other| other != of && frame.is_playing(other))
}

fn ticks_before(tick: Tick, seconds: f32) -> impl Iterator<Item = Tick> {
    (tick.0.saturating_sub(Tick::from_seconds(seconds).0)..=tick.0).map(Tick)
}

impl Repetition {
    /// Everybody on the pitch at `tick` who had not been in his picture of late.
    pub(super) fn unseen(&self, tick: Tick) -> Vec<PlayerId> {
        let was_seen = |player: PlayerId| {
            ticks_before(tick, REMEMBERED_S)
                .map(|tick| &self.frame(tick).players)
                .any(|all| is_in_view(&all[self.trainee.index()], all[player.index()].position))
        };
        let others = self.frame(tick).playing().map(|(player, _)| player);
        others.filter(|&player| player != self.trainee && !was_seen(player)).collect()
    }

    /// How often, shortly before `tick`, the person turned his view so that the ball was out of
    /// it. Only his own turning counts, so neither a moving ball nor a turning body makes a look.
    /// `None` if nobody was at the controls.
    pub(super) fn looks_before(&self, tick: Tick) -> Option<u8> {
        self.beat(tick).intent?;
        let (mut looks, mut is_looking, mut turned_deg) = (0_u8, false, 0.0_f32);
        for tick in ticks_before(tick, BEFORE_RECEIVING_S).skip(1) {
            let [before, now] = [tick.0 - 1, tick.0].map(|tick| self.beat(Tick(tick)));
            let to_ball = now.frame.ball.position.truncate() - self.place(tick);
            let (Some(earlier), Some(intent)) = (before.intent, now.intent) else { continue };
            let views = [earlier, intent].map(|it| it.aim.direction(self.place(tick)));
            if to_ball.length() < AT_FEET_M || intent.run.dot(views[1]) > STEERING {
                continue;
            }
            let [was_deg, is_deg] = views.map(|view| view.angle_to(to_ball).abs().to_degrees());
            turned_deg = (turned_deg + is_deg - was_deg).clamp(0.0, LOOK_DEG);
            if !is_looking && turned_deg >= LOOK_DEG && is_deg > FIELD_OF_VIEW_DEG / 2.0 {
                (looks, is_looking) = (looks.saturating_add(1), true);
            }
            is_looking &= turned_deg > 0.0;
        }
        Some(looks)
    }
}
