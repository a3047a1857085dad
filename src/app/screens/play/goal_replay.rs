//! The replay that follows a goal.

use std::collections::VecDeque;

use crate::{
    app::viewer::{
        camera::{Outlook, behind_the_net},
        shown::between,
    },
    pitch::{Field, Happening, MatchEvent, Snapshot, TICK_S, Tick},
};

/// It shows this long before the goal and after it, once the celebration has had its time.
const BUILD_UP_S: f32 = 4.5;
const AFTER_S: f32 = 1.0;
const CELEBRATION_S: f32 = 4.0;
/// The last of the build-up is in slow motion.
const SLOW_S: f32 = 1.5;

/// The last seconds of play, and a goal among them.
#[derive(Default)]
pub(super) struct Recent {
    frames: VecDeque<Snapshot>,
    goal: Option<(Tick, f32)>,
}

pub(crate) struct GoalReplay {
    frames: Vec<Snapshot>,
    /// The sign of x at the goal.
    end: f32,
    /// In frames.
    position: f32,
}

impl Recent {
    /// Takes in one tick, and returns a replay when one is due.
    pub(super) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent]) -> Option<GoalReplay> {
        if self.frames.len() as f32 * TICK_S >= BUILD_UP_S + CELEBRATION_S {
            self.frames.pop_front();
        }
        self.frames.push_back(frame.clone());
        let goal = events.iter().find(|event| matches!(event.what, Happening::Goal { .. }));
        self.goal = goal.map(|goal| (goal.tick, goal.at.x.signum())).or(self.goal);
        let (tick, end) = self.goal.take_if(|(tick, _)| frame.tick >= tick.after(CELEBRATION_S))?;
        let frames = self.frames.iter().filter(|frame| frame.tick <= tick.after(AFTER_S));
        Some(GoalReplay { frames: frames.cloned().collect(), end, position: 0.0 })
    }
}

impl GoalReplay {
    /// The moment after one more drawn frame, and the play that passed. `None` once it is over.
    pub(super) fn advance(&mut self, frame_s: f32) -> Option<(Snapshot, f32)> {
        let left_s = (self.frames.len() as f32 - self.position) * TICK_S;
        let play_s = frame_s.min(1.0) * if left_s < SLOW_S + AFTER_S { 0.5 } else { 1.0 };
        self.position += play_s / TICK_S;
        let [earlier, later] = self.frames.get(self.position as usize..)?.first_chunk()?;
        Some((between(earlier, later, self.position.fract()), play_s))
    }

    pub(super) fn outlook(&self, field: &Field) -> Outlook {
        let now = self.position as usize;
        let near = &self.frames[now.saturating_sub(25)..(now + 15).min(self.frames.len())];
        let ball = near.iter().map(|frame| frame.ball.position).sum::<bevy::math::Vec3>();
        behind_the_net(field, self.end, ball / near.len() as f32).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        pitch::{Side, Vec3},
        scenario::drill::Drill,
    };

    #[test]
    fn a_goal_is_shown_again_from_its_build_up_to_just_after_it() {
        let (mut recent, mut frame) = (Recent::default(), Drill::blank().opening());
        let what = Happening::Goal { side: Side::Home, by: None };
        let goal = [MatchEvent { tick: Tick(600), clock: frame.clock, at: Vec3::X, what }];
        let mut reruns = (1..2000).filter_map(|tick| {
            frame.tick = Tick(tick);
            recent.see(&frame, if tick == 600 { &goal } else { &[] })
        });
        let mut rerun = reruns.next().unwrap();
        assert!(reruns.next().is_none());
        let shown: Vec<_> =
            std::iter::from_fn(|| rerun.advance(0.02)).map(|(it, _)| it.tick.0).collect();
        assert!(shown[0].abs_diff(375) <= 4 && shown.last() == Some(&650), "{shown:?}");
    }
}
