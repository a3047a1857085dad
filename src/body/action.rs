//! An action's life: a plan, the errors that it starts with, a wind-up, contact and recovery.

use rand::RngExt;

use super::{Clash, Contest, Dice, Permit, scatter};
use crate::pitch::{Act, Gesture, PlayerId, Reach, TICK_S, Tick, Vec2, Vec3};

/// A movement that he could start now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub gesture: Gesture,
    /// Until the contact, and from then until he has recovered.
    pub seconds: [f32; 2],
    pub reach: Reach,
    /// From 0, comfortable, to 1, at full stretch.
    pub stretch: f32,
    /// The opponent whom it concerns.
    pub on: Option<PlayerId>,
}

impl Plan {
    pub(super) fn new(gesture: Gesture, seconds: [f32; 2], to: Vec3) -> Self {
        let reach = Reach { to, effort: 0.0, is_left: to.y > 0.0 };
        Self { gesture, seconds, reach, stretch: 0.0, on: None }
    }
}

/// All the luck of one action, drawn before he moves. But for `care`, in standard deviations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errors {
    pub line: Vec2,
    pub weight: f32,
    pub lift: f32,
    pub timing: f32,
    /// From 0, as well as he can, to 1, as badly.
    pub care: f32,
}

impl Errors {
    const NONE: Self = Self { line: Vec2::ZERO, weight: 0.0, lift: 0.0, timing: 0.0, care: 0.5 };

    fn drawn(dice: &mut Dice) -> Self {
        let [x, y, weight, lift, timing] = [1.0; 5].map(|deviation| scatter(dice, deviation));
        Self { line: Vec2::new(x, y), weight, lift, timing, care: dice.random() }
    }
}

/// How an action stands with the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Reaching,
    /// Somebody else has played it, and he cannot stop.
    Late,
    Played,
}

/// What he has set out to do, for as long as its limb can still meet anything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    pub act: Act,
    pub plan: Plan,
    pub errors: Errors,
    /// Whether a script has him do it with no error.
    pub is_exact: bool,
    pub began: Tick,
    /// Whether the ball was his when he began.
    pub had_ball: bool,
    pub stage: Stage,
    /// How far beside the ball's middle he is aiming.
    pub stray_m: f32,
    /// The place on the pitch that a tackling foot is going to.
    pub spot: Vec3,
    /// Since when he has had hold of a shirt, and how fast its wearer was then going.
    pub gripped: Option<(Tick, f32)>,
    /// The nearest that his limb has come to an opponent.
    pub nearest_m: f32,
}

impl Action {
    /// The most that his wind-up can advance in a tick.
    pub(super) fn quickest(&self, least_s: f32) -> f32 {
        Gesture::CONTACT * TICK_S / (self.plan.seconds[0] - 2.0 * TICK_S).max(least_s)
    }
}

/// Errors are multiplied by this: 1.5 for no ability, 0.5 for the best.
pub(super) fn clumsiness(ability: f32) -> f32 {
    1.5 - ability
}

impl Contest<'_> {
    /// What he can start now of what he asks.
    pub(super) fn plan(&self, player: PlayerId, path: [Vec3; 2]) -> Option<Plan> {
        let (body, act) = (&self.bodies[player.index()], self.controls[player.index()].act);
        // A touch that he has not yet made can still become a kick, and a catch a dive.
        let is_busy = body.action.is_some_and(|it| match (it.act, act) {
            (Act::Control(_), Act::Strike(_)) => body.figure.progress > 0.3,
            (Act::Catch, Act::Dive(_)) => false,
            _ => true,
        });
        let is_busy = is_busy
            || body.figure.gesture != Gesture::None
                && body.is_between_gestures()
                && !matches!(act, Act::Dive(_));
        let is_dead = matches!(self.permit, Permit::Nobody);
        if is_busy || is_dead || !body.figure.playing || body.is_off_his_feet() {
            return None;
        }
        match act.is_at_the_ball() {
            true => self.plan_for_the_ball(player, act, path),
            false => {
                self.plan_for_the_man(player, act).filter(|it| it.seconds[0] >= self.wait_s(player))
            }
        }
    }

    pub(super) fn set_out(
        &mut self,
        player: PlayerId,
        plan: Plan,
        path: [Vec3; 2],
        dice: &mut Dice,
    ) -> Option<Clash> {
        let is_exact = self.cues[player.index()].is_some();
        let mut action = Action {
            act: self.controls[player.index()].act,
            plan,
            is_exact,
            errors: if is_exact { Errors::NONE } else { Errors::drawn(dice) },
            began: self.now,
            had_ball: self.ball.holder == Some(player),
            stage: Stage::Reaching,
            stray_m: 0.0,
            spot: Vec3::ZERO,
            gripped: None,
            nearest_m: f32::INFINITY,
        };
        if action.act.is_at_the_ball() {
            action.stray_m = self.stray_m(player, &action);
        }
        let body = &mut self.bodies[player.index()];
        body.perform(plan.gesture, plan.seconds, plan.reach);
        body.action = Some(action);
        if !action.act.is_at_the_ball() {
            return self.go_for_the_man(player, action);
        }
        self.go_for_the_ball(player, action);
        self.follow_the_ball(player, path);
        None
    }
}
