//! A limb that meets an opponent, or only just misses him.

use super::{
    Clash, Contest, Permit,
    action::{Action, Stage},
    balance::Blow,
    pose::{Pose, SKIN_M},
};
use crate::pitch::{
    Act, Effect, Gesture, Manner, Part, PlayerId, Segment, TICK_S, Vec2, geometry::nearest_along,
};

/// No limb reaches an opponent whose middle is further off than this.
const RANGE_M: f32 = 2.0;
/// A limb that ends a tick further from him than this has not passed through him in it.
const CLEAR_M: f32 = 0.3;
/// The sweep looks at these moments of a tick, as shares of it before its end.
const SWEEP: [f32; 3] = [2.0 / 3.0, 1.0 / 3.0, 0.0];
/// The part of a gesture in which its limb has weight behind it.
const LIVE: std::ops::RangeInclusive<f32> = 0.3..=0.7;
/// A boot that is raised to this height may be dangerous, and so may studs with this much effort.
const HIGH_BOOT_M: f32 = 0.95;
const BARED: f32 = 0.8;
/// A man who shields for this long, this near to a runner, is in his way.
const SCREENING_S: f32 = 0.4;
const SCREENING_M: f32 = 0.9;

/// The part of him that may hit a man, and the parts of the man that it may hit.
struct Weapon {
    manner: Manner,
    with: &'static [Segment],
    meets: &'static [Segment],
    /// What its speed is multiplied by.
    weight: f32,
}

impl Contest<'_> {
    /// `is_pinned` if a touch in this tick needs everybody to stay as he is.
    pub(super) fn meet_a_man(&mut self, by: PlayerId, is_pinned: bool) -> Option<Clash> {
        let (action, figure) = (self.bodies[by.index()].action?, *self.figure(by));
        match figure.gesture {
            Gesture::Shield => return self.screen(by, &action),
            Gesture::Grab => return self.hold(by, action),
            _ if figure.progress < *LIVE.start() || matches!(self.permit, Permit::Nobody) => {
                return None;
            }
            _ if figure.progress > *LIVE.end() => {
                self.bodies[by.index()].action = None;
                let is_bared = action.act == Act::Slide
                    && action.stage == Stage::Reaching
                    && figure.reach.effort >= BARED;
                return is_bared.then_some(Clash::NearMiss { by, gap_m: 2.0 * action.nearest_m });
            }
            _ => {}
        }
        let weapon = self.weapon(by, &action)?;
        by.side().opponents().players().find_map(|on| {
            let (body, other) = (&self.bodies[on.index()], self.figure(on));
            let is_open = other.playing && !other.is_down() && !body.was_met_within(0.3, self.now);
            (is_open && other.position.distance(figure.position) < RANGE_M)
                .then(|| self.sweep([by, on], &weapon, is_pinned))?
        })
    }

    /// The gap from a boot that has just been raised for the ball to the nearest opponent's head.
    pub(super) fn high_boot(&self, by: PlayerId) -> Option<Clash> {
        let figure = self.figure(by);
        let is_raised = matches!(figure.gesture, Gesture::Touch | Gesture::Strike)
            && figure.progress == Gesture::CONTACT
            && figure.reach.to.z > HIGH_BOOT_M;
        let (on, _) =
            is_raised.then(|| self.nearest_opponent(by))?.filter(|it| it.1.length() < RANGE_M)?;
        let boot = self.pose(by).capsule(Segment::LEG[figure.reach.side()][0]);
        Some(Clash::NearMiss {
            by,
            gap_m: self.pose(on).capsule(Segment::Head).gap_to(&boot).metres,
        })
    }

    fn weapon(&self, by: PlayerId, action: &Action) -> Option<Weapon> {
        let (figure, weights) = (self.figure(by), &self.contact.balance);
        let (leg, body) = (&Segment::LEG[figure.reach.side()][..2], Segment::BELOW_THE_NECK);
        let (manner, with, meets, weight) = match figure.gesture {
            // A man who has the ball taken off his toe pulls out of his kick.
            Gesture::Touch | Gesture::Strike if action.had_ball => return None,
            // A scripted tackle wins the ball.
            _ if action.is_exact && action.act.is_a_tackle() && action.stage == Stage::Reaching => {
                return None;
            }
            Gesture::Lunge => (Manner::Tackle, leg, body, weights.lunge),
            Gesture::Slide => (Manner::Slide, leg, body, weights.slide),
            Gesture::Touch if action.stage == Stage::Late => {
                (Manner::Swing, leg, body, weights.poke)
            }
            Gesture::Strike if action.stage == Stage::Late => {
                (Manner::Swing, leg, body, weights.kick)
            }
            Gesture::Leap if figure.reach.to.z < 0.6 => {
                (Manner::Dive, Segment::ARMS, Segment::LEGS, weights.lunge)
            }
            Gesture::Jump if figure.reach.effort > 0.0 => (
                Manner::Jump,
                Segment::ARM[figure.reach.side()],
                &[Segment::Head][..],
                weights.elbow,
            ),
            Gesture::Push => (Manner::Push, Segment::HANDS, Segment::TORSO, 0.0),
            _ => return None,
        };
        Some(Weapon { manner, with, meets, weight })
    }

    /// Finds when in this tick the limb met him, and leaves both of them at that moment.
    fn sweep(&mut self, pair: [PlayerId; 2], weapon: &Weapon, is_pinned: bool) -> Option<Clash> {
        let at = |before: f32| pair.map(|it| self.bodies[it.index()].earlier(before));
        let poses = |before: f32| at(before).map(|figure| Pose::of(&figure.as_seen()));
        let nearest = |[mine, his]: [Pose; 2]| mine.nearest_pair(weapon.with, (&his, weapon.meets));
        let (ends, by, on) = (poses(0.0), pair[0], pair[1]);
        let (_, last) = nearest(ends);
        let moments = if last.metres > CLEAR_M {
            &[]
        } else if is_pinned {
            &SWEEP[2..]
        } else {
            &SWEEP[..]
        };
        let mut found = moments.iter().map(|&before| (before, nearest(poses(before))));
        let Some((before, (parts, gap))) = found.find(|(_, (_, gap))| gap.metres <= SKIN_M) else {
            let action = self.bodies[by.index()].action.as_mut()?;
            action.nearest_m = action.nearest_m.min(last.metres);
            return None;
        };
        let (starts, figures) = (poses(1.0), at(before));
        let moved = |it: usize| {
            ends[it].capsule(parts[it]).middle() - starts[it].capsule(parts[it]).middle()
        };
        let (speed, weights) = (moved(0).distance(moved(1)) / TICK_S, &self.contact.balance);
        let action = self.bodies[by.index()].action?;
        let onward = (figures[1].position - figures[0].position).normalize_or(Vec2::X);
        // Legs that are taken leave him falling the way that he was going, or over the tackle.
        let over = (figures[1].velocity - onward).normalize_or(onward);
        let (way, mps) = match parts[1] {
            _ if weapon.manner == Manner::Push => {
                let arms = &self.contact.arms;
                let mps = arms.push_mps * (1.0 + arms.push_error * action.errors.weight).max(0.0);
                self.bodies[on.index()].shove = onward * 0.6 * mps;
                (onward, mps * self.footing(pair))
            }
            Segment::Head => (onward, speed * weapon.weight),
            met if met.part() == Part::Foot => (over, speed * weapon.weight),
            _ => (over, speed * weapon.weight * weights.above_the_knee),
        };
        let is_meant = action.act.lunge().is_some() || action.is_exact && action.act == Act::Push;
        let least = if is_meant { Effect::Falls } else { Effect::StaysUp };
        for (player, figure) in pair.into_iter().zip(figures) {
            self.bodies[player.index()].figure = figure;
        }
        let challenge =
            self.challenge(pair, (weapon.manner, parts, gap.at), Blow { way, mps, least });
        // A leg that only brushes him can still get to the ball.
        if challenge.effect > Effect::StaysUp || weapon.manner == Manner::Push {
            let body = &mut self.bodies[by.index()];
            body.action = None;
            body.wind_up_by(action.quickest(0.1));
        }
        Some(Clash::Challenge(challenge))
    }

    /// What a blow to his upper body is multiplied by, for the side that it comes from and how he stands.
    pub(super) fn footing(&self, [by, on]: [PlayerId; 2]) -> f32 {
        let (weights, behind) = (&self.contact.balance, 2.0 * self.how_far_behind(by, on) - 1.0);
        let full_on = if behind > 0.0 { weights.in_the_back } else { 1.0 };
        (weights.on_the_shoulder + (full_on - weights.on_the_shoulder) * behind.abs())
            * match self.figure(on).gesture {
                Gesture::Shield | Gesture::Charge => weights.braced,
                Gesture::Jump => weights.in_the_air,
                _ => 1.0,
            }
    }

    /// A hand that has his shirt drags him back, until he breaks free or it tells.
    fn hold(&mut self, by: PlayerId, mut action: Action) -> Option<Clash> {
        let (on, figure) = (action.plan.on?, *self.figure(by));
        if figure.progress < Gesture::CONTACT {
            return None;
        }
        let hand = &Segment::ARM[figure.reach.side()][2..];
        let (parts, gap) = self.pose(by).nearest_pair(hand, (&self.pose(on), Segment::TORSO));
        let (held, has_him) = (*self.figure(on), gap.metres <= SKIN_M);
        let back = (figure.position - held.position).normalize_or(Vec2::X);
        if has_him && action.gripped.is_none() {
            action.gripped = Some((self.now, held.velocity.length()));
        }
        self.bodies[by.index()].action = Some(action).filter(|_| figure.progress < 0.8);
        let (since, mps) = action.gripped?;
        let parting = (figure.velocity - held.velocity).dot(back).max(0.0);
        self.bodies[on.index()].shove = back * 0.5 * parting - 0.06 * held.velocity;
        self.bodies[by.index()].shove = -back * 0.5 * parting - 0.04 * figure.velocity;
        if self.now.since(since) < self.contact.arms.hold_s || !has_him {
            return None;
        }
        self.bodies[by.index()].action = None;
        self.bodies[by.index()].ready_at = self.now.after(2.0);
        let least = if action.is_exact { Effect::Falls } else { Effect::Stumbles };
        let blow = Blow { way: back, mps, least };
        Some(Clash::Challenge(self.challenge([by, on], (Manner::Hold, parts, gap.at), blow)))
    }

    /// Whether he has put himself between the ball and a man who is running for it.
    fn screen(&self, by: PlayerId, action: &Action) -> Option<Clash> {
        let (on, way) = self.nearest_opponent(by)?;
        let (runner, to_ball) =
            (self.figure(on), self.ball.state.position.truncate() - self.figure(by).position);
        let off_his_line = way.lerp(to_ball, nearest_along(way, to_ball, Vec2::ZERO)).length();
        let is_in_his_way = self.now.since(action.began) >= SCREENING_S
            && way.length() < SCREENING_M
            && off_his_line < 0.5 * way.length()
            && runner.velocity.dot((to_ball - way).normalize_or_zero()) > 2.0;
        is_in_his_way.then_some(Clash::Screen { by, ball_m: to_ball.length() })
    }
}
