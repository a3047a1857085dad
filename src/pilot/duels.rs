//! One against one: jockeying, shielding and the feint.

use super::{Intent, footwork::pace};
use crate::pitch::{Act, Controls, Layout, PlayerId, Snapshot, Tick, Vec2};

/// He jockeys a carrier who is within the first distance, and keeps the second goal-side of the ball.
const JOCKEYING_M: [f32; 2] = [6.0, 1.3];
/// He shields from an opponent this near, at no more than this pace.
const SHIELDING_M: f32 = 3.0;
const SHIELDING_MPS: f32 = 1.6;
/// A feint shows the ball this far to the other side of the defender, for this long, and then
/// he bursts away for the rest of its time.
const SHOWING_RAD: f32 = 0.9;
const SHOWING_S: f32 = 0.2;
const FEINT_S: f32 = 1.5;

/// From him to the nearest opponent.
fn rival(player: PlayerId, frame: &Snapshot) -> Option<Vec2> {
    let here = frame.players[player.index()].position;
    let opponents = frame.playing().filter(|it| it.0.side() != player.side());
    opponents.map(|it| it.1.position - here).min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// Jockeying or shielding, if he is in a duel. It never makes a tackle.
pub(super) fn stance(
    player: PlayerId,
    frame: &Snapshot,
    (intent, layout): (&Intent, &Layout),
) -> Option<Controls> {
    let (me, holder) = (&frame.players[player.index()], frame.holder?);
    let (ball, rolling) = (frame.ball.position.truncate(), frame.ball.velocity.truncate());
    let to_ball = ball - me.position;
    if player.is_keeper() {
        None
    } else if holder.side() != player.side() {
        let goal = holder.side().turn(layout.target(holder.side(), ball).at);
        let place =
            ball + (goal - ball).normalize_or(-to_ball.normalize_or_zero()) * JOCKEYING_M[1];
        let run = (rolling + 3.0 * (place - me.position)).clamp_length_max(pace(intent));
        (to_ball.length() < JOCKEYING_M[0]).then(|| Controls {
            run,
            face: to_ball,
            ..Controls::default()
        })
    } else {
        let away = -rival(player, frame)
            .filter(|it| holder == player && it.length() < SHIELDING_M)?
            .normalize_or(Vec2::X);
        let wanted = intent.run * SHIELDING_MPS;
        let run = rolling + (4.0 * (to_ball - away * 0.5)).clamp_length_max(3.0);
        let is_off_course = rolling.distance(wanted) > 0.9;
        let act = if is_off_course { Act::Control(wanted) } else { Act::Shield };
        Some(Controls { run, face: away, act, ..Controls::default() })
    }
}

/// Two real touches: one that draws the defender, and one past him.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feint {
    shown: Vec2,
    meant: Vec2,
    began: Tick,
    touched: Option<Tick>,
}

impl Feint {
    pub(super) fn toward(meant: Vec2, player: PlayerId, frame: &Snapshot) -> Self {
        let rival = rival(player, frame).unwrap_or(meant.perp());
        let shown = Vec2::from_angle(SHOWING_RAD.copysign(meant.perp_dot(rival))).rotate(meant);
        Self { shown, meant, began: frame.tick, touched: None }
    }

    pub(super) fn note_a_touch(&mut self, now: Tick) {
        self.touched.get_or_insert(now);
    }

    pub(super) fn is_over(&self, now: Tick) -> bool {
        now.since(self.began) > FEINT_S
    }

    /// In place of the person's own. Once the ball has been shown he may steer again.
    pub(super) fn intent(&self, now: Tick, own: &Intent) -> Intent {
        let is_shown = self.touched.is_some_and(|it| now.since(it) >= SHOWING_S);
        let run = if is_shown { own.run.normalize_or(self.meant) } else { self.shown };
        Intent { run, sprint: is_shown || own.sprint, chase: false, easing: 0.0, ..*own }
    }
}
