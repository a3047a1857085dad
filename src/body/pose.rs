//! Where a player's joints are. The window draws this pose and the referee judges it.

mod capsules;
mod challenging;
mod falling;
mod from_contact;
mod gait;
mod gestures;
mod handling;
mod playing;
mod stance;
#[cfg(test)]
mod tests;

pub(crate) use capsules::{Capsule, Gap, SKIN_M};

use self::stance::{Stance, ease};
use crate::pitch::{Fading, Figure, Segment, Vec3, geometry::BALL_RADIUS};

pub(crate) const THIGH: f32 = 0.45;
pub(crate) const SHIN: f32 = 0.44;
pub(crate) const FOOT: f32 = 0.19;
pub(crate) const TRUNK: f32 = 0.55;
/// From the top of the trunk to the middle of the head.
const NECK: f32 = 0.175;
pub(crate) const UPPER_ARM: f32 = 0.30;
pub(crate) const FOREARM: f32 = 0.29;
/// How far up the trunk the chest is deepest.
const CHEST_SHARE: f32 = 0.68;

pub(crate) const HEAD_RADIUS: f32 = 0.1;
pub(crate) const CHEST_RADIUS: f32 = 0.115;
pub(crate) const SHOULDER_RADIUS: f32 = 0.065;
pub(crate) const HIP_RADIUS: f32 = 0.105;
pub(crate) const KNEE_RADIUS: f32 = 0.06;
pub(crate) const BOOT_RADIUS: f32 = 0.045;
const ARM_RADIUS: f32 = 0.05;

/// A part of the body that counts for offside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BodyPart {
    Head,
    Shoulder,
    Body,
    Knee,
    Foot,
}

/// The point on a player's surface that is nearest to one goal line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extreme {
    pub part: BodyPart,
    pub point: Vec3,
}

/// The three joints of a leg or an arm, from the body outward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    /// Hip or shoulder.
    pub root: Vec3,
    /// Knee or elbow.
    pub middle: Vec3,
    /// Ankle or hand.
    pub end: Vec3,
}

/// Joint positions on the pitch. Pairs are left, then right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub pelvis: Vec3,
    pub neck: Vec3,
    pub head: Vec3,
    pub legs: [Limb; 2],
    pub toes: [Vec3; 2],
    pub arms: [Limb; 2],
    /// What every girth is multiplied by.
    pub size: f32,
}

impl Pose {
    /// With no ball in sight, which only the gestures that start at their contact need.
    pub(crate) fn of(figure: &Figure) -> Self {
        let ahead = figure.position + figure.facing * (0.5 + 8.0 * figure.progress);
        Self::playing(figure, ahead.extend(BALL_RADIUS))
    }

    /// A gesture that starts at its contact reaches for the ball, and follows it.
    pub(crate) fn playing(figure: &Figure, ball: Vec3) -> Self {
        Self::to_scale(figure, ball, Self::stance)
    }

    /// After a goal, while nothing is judged. `joy` runs from −1, beaten, to 1, and `seconds`
    /// keeps time for a pumping fist.
    pub(crate) fn reacting(figure: &Figure, ball: Vec3, joy: f32, seconds: f32) -> Self {
        Self::to_scale(figure, ball, |figure, ball| {
            gestures::react(Self::stance(figure, ball), figure, joy, seconds)
        })
    }

    /// A player of any height stands as a standard one would in a world that was scaled to suit.
    fn to_scale(figure: &Figure, ball: Vec3, stance: impl Fn(&Figure, Vec3) -> Stance) -> Self {
        if figure.height_cm == 0 {
            return stance(figure, ball).joints(figure);
        }
        let (size, feet, mut standard) = (figure.size(), figure.position.extend(0.0), *figure);
        standard.velocity /= size;
        standard.reach.to /= size;
        standard.fading.reach.to /= size;
        let pose = stance(&standard, feet + (ball - feet) / size).joints(&standard);
        let point = |point: Vec3| feet + (point - feet) * size;
        let limb =
            |it: Limb| Limb { root: point(it.root), middle: point(it.middle), end: point(it.end) };
        Self {
            pelvis: point(pose.pelvis),
            neck: point(pose.neck),
            head: point(pose.head),
            legs: pose.legs.map(limb),
            toes: pose.toes.map(point),
            arms: pose.arms.map(limb),
            size,
        }
    }

    fn stance(figure: &Figure, ball: Vec3) -> Stance {
        let ball = figure.sees(ball.truncate() - figure.position).extend(ball.z);
        let (running, Fading { gesture, progress, reach, share }) =
            (gait::stance(figure), figure.fading);
        if share == 0.0 {
            return gestures::apply(running, figure, ball);
        }
        let before =
            gestures::apply(running, &Figure { gesture, progress, reach, ..*figure }, ball);
        let share = ease(0.0, 1.0, share);
        match figure.gesture.eases_itself() {
            true => gestures::apply(running.toward(before, share), figure, ball),
            false => gestures::apply(running, figure, ball).toward(before, share),
        }
    }

    /// Where a ball is when he has it between his hands.
    pub(crate) fn between_hands(&self) -> Vec3 {
        let [left, right] = self.arms.map(|arm| arm.middle.lerp(arm.end, 1.08));
        left.midpoint(right)
    }

    /// Whether the studs of one boot lead, and whether that knee is locked.
    pub(crate) fn studs_and_knee(&self, side: usize) -> (bool, bool) {
        let leg = self.legs[side];
        let is_turned_up = self.toes[side].z - leg.end.z > 0.5 * FOOT * self.size;
        (is_turned_up, leg.root.distance(leg.end) > (THIGH + SHIN - 0.02) * self.size)
    }

    /// His part that reaches furthest along x, times `forward`. Arms do not count.
    pub(crate) fn foremost(&self, forward: f32) -> Extreme {
        let pairs = [0, 1].into_iter().flat_map(|side| {
            [
                (BodyPart::Shoulder, self.arms[side].root, SHOULDER_RADIUS),
                (BodyPart::Body, self.legs[side].root, HIP_RADIUS),
                (BodyPart::Knee, self.legs[side].middle, KNEE_RADIUS),
                (BodyPart::Foot, self.legs[side].end, BOOT_RADIUS),
                (BodyPart::Foot, self.toes[side], BOOT_RADIUS),
            ]
        });
        let extreme = |(part, centre, radius): (_, Vec3, f32)| Extreme {
            part,
            point: centre + Vec3::X * forward * radius * self.size,
        };
        let head = extreme((BodyPart::Head, self.head, HEAD_RADIUS));
        pairs
            .chain([(BodyPart::Body, self.pelvis.lerp(self.neck, CHEST_SHARE), CHEST_RADIUS)])
            .map(extreme)
            .fold(head, |a, b| if b.point.x * forward > a.point.x * forward { b } else { a })
    }

    /// The heel and toe of each foot.
    pub(crate) fn feet(&self) -> [[Vec3; 2]; 2] {
        [0, 1].map(|side| {
            let (ankle, toe) = (self.legs[side].end, self.toes[side]);
            let along = (toe - ankle).normalize_or_zero() * BOOT_RADIUS;
            [ankle - along, toe + along]
        })
    }

    /// If a ball here is against an arm below the armpit, how far that part of the arm is from his spine.
    pub(crate) fn arm_at(&self, ball: Vec3) -> Option<f32> {
        let (segment, gap) = self.nearest(Segment::ALL, &Capsule::ball(ball));
        let is_below_the_armpit =
            self.arms.iter().all(|arm| arm.root.distance(gap.at) > 0.5 * UPPER_ARM * self.size);
        let spine = Capsule { ends: [self.pelvis, self.neck], radius: 0.0 };
        let from_spine = spine.gap_to(&Capsule { ends: [gap.at; 2], radius: 0.0 }).metres;
        (segment.is_of_an_arm() && is_below_the_armpit && gap.metres < 2.0 * SKIN_M)
            .then_some(from_spine)
    }
}
