//! A player's body on the move, and the timing of his gestures.

use bevy::ecs::component::Component;

use super::{
    Ability, Physique,
    action::{Action, Stage},
    config::BodyConfig,
    lanes::{LANES, four},
    motion::{Asked, Motion},
};
use crate::pitch::{
    Act, Controls, Fading, Figure, Gesture, PlayerId, Reach, TICK_S, Tick, Vec2, Vec3,
};

/// The time in which a gesture gives way to the next, and in which he gathers a ball to him.
const FADE_S: f32 = 0.2;
const SETTLE_S: f32 = 0.45;
/// The most that a blow changes his velocity in a tick.
const SHOVE_MPS: f32 = 0.6;
/// The most that the aim of a limb moves in a tick, once the limb is well on its way.
const CORRECTION_M: f32 = 0.16;
/// The deceleration of a body that slides on the grass.
const SLIDING_MPS2: f32 = 4.5;

/// A player's physical state.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Body {
    pub figure: Figure,
    pub(super) physique: Physique,
    /// He cannot play the ball again before this.
    pub ready_at: Tick,
    /// What his feelings multiply his errors by.
    pub nerves: f32,
    /// Nobody can run into him for this many ticks.
    pub(super) clear_ticks: u8,
    /// Nor can this neighbour's trunk meet his before this tick.
    pub(super) apart: Option<(PlayerId, Tick)>,
    /// The change of velocity that he has been given and has yet to take up.
    pub(super) shove: Vec2,
    /// What his gesture advances by in a tick, before its contact and after.
    rates: [f32; 2],
    /// When he last met an opponent.
    pub(super) met_at: Option<Tick>,
    /// And when he last played the ball on purpose.
    pub(super) played_at: Option<Tick>,
    pub(super) action: Option<Action>,
    next: Option<(Gesture, [f32; 2], Reach)>,
    /// His gesture's progress and aim as this tick began, and what was left of the one before.
    pub(super) was: (f32, Vec3, f32),
}

impl Body {
    pub(crate) fn standing(position: Vec2, facing: Vec2) -> Self {
        let figure = Figure {
            position,
            facing,
            gaze: facing,
            stamina: 1.0,
            playing: true,
            ..Figure::default()
        };
        Self {
            figure,
            physique: Physique::STANDARD,
            ready_at: Tick(0),
            nerves: 1.0,
            clear_ticks: 0,
            apart: None,
            shove: Vec2::ZERO,
            rates: [0.0; 2],
            met_at: None,
            played_at: None,
            action: None,
            next: None,
            was: Default::default(),
        }
    }

    pub(crate) fn wearing(mut self, number: u8) -> Self {
        self.figure.number = number;
        self
    }

    pub(crate) fn built(mut self, physique: Physique) -> Self {
        (self.physique, self.figure.height_cm) = (physique, physique.height_cm());
        self
    }

    /// He stands here like a post, and nothing that meets him is a challenge.
    pub(crate) fn stand_like_a_post(&mut self, (position, facing): (Vec2, Vec2), now: Tick) {
        *self = Self::standing(position, facing).wearing(self.figure.number).built(self.physique);
        self.met_at = Some(now);
    }

    /// Becomes `fresh`, with the tiredness that half-time does not cure.
    pub(crate) fn after_interval(&mut self, fresh: Self, config: &BodyConfig) {
        let Figure { stamina, playing, number, .. } = self.figure;
        *self = fresh.wearing(number).built(self.physique);
        self.figure.stamina = stamina + (1.0 - stamina) * config.running.interval_recovery;
        self.figure.playing = playing;
    }

    /// Starts a gesture. One of infinite length is held until another replaces it.
    pub(crate) fn begin(&mut self, gesture: Gesture, seconds: f32) {
        self.perform(gesture, [0.5 * seconds; 2], Reach::default());
    }

    /// Starts an official's signal, or ends a gesture, as soon as the one before has faded.
    pub(crate) fn begin_in_turn(&mut self, gesture: Gesture, seconds: f32) {
        match self.figure.fading.share > 0.0 && gesture != self.figure.gesture {
            true => self.perform_next(gesture, [0.5 * seconds; 2], Reach::default()),
            false => self.begin(gesture, seconds),
        }
    }

    /// Starts a gesture that takes these times to its contact and from it. Whatever he was doing
    /// fades out.
    pub(super) fn perform(&mut self, gesture: Gesture, seconds: [f32; 2], reach: Reach) {
        let figure = &mut self.figure;
        let is_new = gesture != figure.gesture || gesture.eases_itself();
        // Only one gesture can fade, so he keeps the one that shows more.
        let shows = match figure.gesture {
            Gesture::Strike if figure.progress < Gesture::CONTACT => {
                (figure.progress / Gesture::BACK_LIFT).min(1.0)
            }
            it if it.eases_itself() => 1.0 - (figure.progress / Gesture::CONTACT - 1.0).abs(),
            _ => 1.0 - figure.fading.share,
        };
        let shows_more = shows >= figure.fading.share * (1.0 - shows);
        let is_empty = figure.fading.share == 0.0
            || figure.fading.gesture == Gesture::None && figure.gesture.eases_itself();
        if is_new && (is_empty || figure.gesture != Gesture::None && shows_more) {
            let Figure { gesture, progress, reach, .. } = *figure;
            let was_coming_in = figure.fading.gesture == Gesture::None && !gesture.eases_itself();
            let share = if was_coming_in && gesture != Gesture::None { shows } else { 1.0 };
            figure.fading = Fading { gesture, progress, reach, share };
        }
        (figure.gesture, figure.progress, figure.reach) = (gesture, 0.0, reach);
        self.rates = seconds.map(|it| Gesture::CONTACT * TICK_S / it);
        (self.action, self.next) = (None, None);
        self.was = (0.0, reach.to, figure.fading.share);
    }

    /// Brings a ball that is in his hands to where he holds it.
    pub(super) fn settle_into(&mut self, hold: Gesture, now: Tick) {
        self.perform_next(hold, [f32::INFINITY; 2], Reach::default());
        self.ready_at = self.ready_at.max(now.after(SETTLE_S * 2.0));
    }

    /// Starts a gesture in the next tick, which leaves this one's picture exactly as it was measured.
    pub(super) fn perform_next(&mut self, gesture: Gesture, seconds: [f32; 2], reach: Reach) {
        (self.next, self.action) = (Some((gesture, seconds, reach)), None);
    }

    /// Sets what his wind-up advances by in a tick. With nothing, it is timed from outside.
    pub(super) fn wind_up_by(&mut self, progress: f32) {
        self.rates[0] = progress;
    }

    pub(super) fn recover_within(&mut self, seconds: f32) {
        self.rates[1] = Gesture::CONTACT * TICK_S / seconds;
    }

    /// Moves the aim of his limb toward a place, as fast as a limb can follow.
    pub(super) fn aim_at(&mut self, to: Vec3) {
        let under_way = (self.figure.progress / Gesture::CONTACT).clamp(0.05, 1.0);
        self.figure.reach.to = self.figure.reach.to.move_towards(to, CORRECTION_M / under_way);
    }

    /// As he was this share of a tick ago.
    pub(super) fn earlier(&self, share: f32) -> Figure {
        let (mut figure, speed) = (self.figure, self.figure.velocity.length());
        figure.position -= figure.velocity * TICK_S * share;
        figure.stride = (figure.stride
            - speed * TICK_S * share / Figure::stride_m(speed, self.physique.size))
        .rem_euclid(1.0);
        let rate = self.rates[usize::from(figure.progress > Gesture::CONTACT)];
        figure.progress = (figure.progress - rate * share).max(0.0);
        figure
    }

    pub(super) fn was_met_within(&self, seconds: f32, now: Tick) -> bool {
        self.met_at.is_some_and(|met| now.since(met) < seconds)
    }

    /// How far through a wind-up for the ball he is, or nothing.
    pub(super) fn nearness_to_the_ball(&self) -> f32 {
        let is_reaching = |it: Action| it.stage == Stage::Reaching && it.act.is_at_the_ball();
        self.figure.progress * f32::from(self.action.is_some_and(is_reaching))
    }

    /// Whether he is getting the rest of himself out of the way of a ball that he means to play,
    /// or is hooking a leg over it.
    pub(super) fn is_making_way(&self) -> bool {
        let progress = self.nearness_to_the_ball();
        let is_tripping = self.action.is_some_and(|it| it.act.lunge().is_some());
        is_tripping
            || progress > 0.0 && progress < Gesture::CONTACT && self.figure.gesture != Gesture::Leap
    }

    /// Whether he has begun a kick, a header or a throw, which he cannot now take back.
    pub(crate) fn is_committed(&self) -> bool {
        self.action
            .is_some_and(|it| it.stage == Stage::Reaching && matches!(it.act, Act::Strike(_)))
    }

    #[inline]
    pub(super) fn is_off_his_feet(&self) -> bool {
        match self.figure.gesture {
            Gesture::Leap | Gesture::Slide | Gesture::Tumble => true,
            Gesture::Lunge => (Gesture::CONTACT..0.9).contains(&self.figure.progress),
            _ => false,
        }
    }

    /// One tick of doing what the controls ask, as far as a body can.
    pub(crate) fn run_all<const N: usize>(
        bodies: &mut [Self; N],
        controls: &[Controls; N],
        abilities: &[Ability; N],
        config: &BodyConfig,
    ) {
        bodies.iter_mut().zip(controls).for_each(|(body, asked)| body.take_controls(asked));
        for first in (0..N).step_by(LANES) {
            // The last of them fills any spare lanes.
            let at = four(|lane| (first + lane).min(N - 1));
            let mut motion = Motion::of(four(|lane| &bodies[at[lane]].figure));
            let asked = four(|lane| bodies[at[lane]].able(&controls[at[lane]]));
            let physiques = four(|lane| &bodies[at[lane]].physique);
            motion.advance(asked, (four(|lane| &abilities[at[lane]]), physiques), config);
            for (lane, index) in (first..N).take(LANES).enumerate() {
                motion.store(
                    lane,
                    &mut bodies[index].figure,
                    controls[index].look,
                    &config.running,
                );
            }
        }
    }

    #[inline]
    fn take_controls(&mut self, controls: &Controls) {
        self.figure.call = controls.call;
        let is_only_running = self.figure.gesture == Gesture::None
            && self.figure.fading.share == 0.0
            && self.next.is_none()
            && self.shove == Vec2::ZERO;
        if !is_only_running {
            self.follow_gesture();
        }
    }

    fn follow_gesture(&mut self) {
        // Only one gesture can fade out, so a third waits for the first to.
        let must_wait = |gesture: Gesture| match gesture.is_a_signal() || gesture == Gesture::None {
            true => self.figure.fading.share > 0.0,
            false => self.figure.gesture != Gesture::None && self.is_between_gestures(),
        };
        if let Some((gesture, seconds, reach)) = self.next.filter(|it| !must_wait(it.0)) {
            self.perform(gesture, seconds, reach);
        }
        let figure = &mut self.figure;
        self.was = (figure.progress, figure.reach.to, figure.fading.share);
        if self.shove != Vec2::ZERO {
            let taken = self.shove.clamp_length_max(SHOVE_MPS);
            (figure.velocity, self.shove) = (figure.velocity + taken, self.shove - taken);
        }
        if figure.fading.share > 0.0 {
            let is_gathered = matches!(figure.gesture, Gesture::Hold | Gesture::HoldOverhead);
            figure.fading.share -= TICK_S / if is_gathered { SETTLE_S } else { FADE_S };
            if figure.fading.share <= 0.0 {
                figure.fading = Fading::default();
            }
        }
        if figure.gesture == Gesture::None {
            return;
        }
        figure.progress = match figure.progress < Gesture::CONTACT {
            true => (figure.progress + self.rates[0]).min(Gesture::CONTACT),
            false => (figure.progress + self.rates[1]).min(1.0),
        };
        // A touch that has missed is soon over.
        let has_missed = figure.progress > 0.6 && self.nearness_to_the_ball() > 0.0;
        self.action.take_if(|_| has_missed);
        if self.figure.progress >= 1.0 {
            self.begin(Gesture::None, f32::INFINITY);
        }
    }

    /// As much of what he asks as a man in his state can do.
    #[inline]
    fn able(&self, &Controls { run, face, look, .. }: &Controls) -> Asked {
        let Figure { gesture, progress, velocity, .. } = self.figure;
        let (run, footing) = match gesture {
            Gesture::None => (run, 1.0),
            Gesture::Stumble => (0.6 * velocity, 0.3),
            Gesture::Leap | Gesture::Slide if progress < 0.58 => (velocity, 0.0),
            Gesture::Slide | Gesture::Tumble => {
                (velocity.move_towards(Vec2::ZERO, SLIDING_MPS2 * TICK_S), 0.0)
            }
            _ if self.is_off_his_feet() => (Vec2::ZERO, 0.0),
            // With a limb out he turns less readily.
            _ if gesture.eases_itself() && gesture != Gesture::Touch => (run, 0.6),
            _ => (run, 1.0),
        };
        Asked { run, face, look, footing }
    }
}
