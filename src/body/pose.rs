//! Where a player's joints are. The window draws this pose and the referee judges it.

use std::f32::consts::{PI, TAU};

use bevy::math::Quat;

use crate::pitch::{Figure, Gesture, Vec3, geometry::BALL_RADIUS};

const THIGH: f32 = 0.45;
const SHIN: f32 = 0.44;
const FOOT: f32 = 0.19;
const ANKLE_HEIGHT: f32 = 0.07;
const TRUNK: f32 = 0.55;
const UPPER_ARM: f32 = 0.30;
const FOREARM: f32 = 0.29;
pub(crate) const HEAD_RADIUS: f32 = 0.11;

pub(crate) const SHOULDER_RADIUS: f32 = 0.065;
pub(crate) const HIP_RADIUS: f32 = 0.11;
pub(crate) const KNEE_RADIUS: f32 = 0.06;
pub(crate) const BOOT_RADIUS: f32 = 0.045;
pub(crate) const ARM_RADIUS: f32 = 0.05;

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
}

/// Joint angles in radians. A swing is forward from hanging straight down.
#[derive(Clone, Copy, Default)]
struct Angles {
    lean: f32,
    /// The head bowed forward of the spine.
    nod: f32,
    /// The whole body tipped to its left.
    roll: f32,
    /// The whole body tipped forward.
    tip: f32,
    jump_m: f32,
    hips: [f32; 2],
    knees: [f32; 2],
    shoulders: [f32; 2],
    elbows: [f32; 2],
}

fn running(figure: &Figure) -> Angles {
    let speed = figure.velocity.length();
    let effort = (speed / 8.0).min(1.0);
    let moving = (speed / 1.2).min(1.0);
    let way = if figure.velocity.dot(figure.facing) < -0.3 { -1.0 } else { 1.0 };
    let phases = [0.0, PI].map(|offset| way * figure.stride * TAU + offset);
    let swing = moving * (0.32 + 0.55 * effort);
    // Mood shows while he walks: a dejected player stoops and hangs his head, and a proud one does not.
    let slump = -figure.spirit * (1.0 - speed / 4.0).max(0.0);
    Angles {
        lean: 0.04 + 0.26 * effort + (0.3 * slump).max(-0.08),
        nod: (1.3 * slump).clamp(-0.2, 0.9),
        hips: phases.map(|phase| swing * phase.sin() + 0.2 * effort + 0.05),
        // The knee folds while the leg swings through, and is nearly straight under load.
        knees: phases.map(|phase| {
            0.1 + 0.3 * effort + moving * (0.55 + 1.2 * effort) * (phase + 0.4).cos().max(0.0)
        }),
        shoulders: phases.map(|phase| -0.9 * swing * phase.sin()),
        elbows: [0.25 + 1.3 * (speed / 3.5).min(1.0); 2],
        ..Angles::default()
    }
}

fn with_gesture(mut angles: Angles, gesture: Gesture, progress: f32) -> Angles {
    let swell = (progress * PI).sin();
    // Quickly down, a while on the grass, slowly up.
    let down = (progress * 5.0).min((1.0 - progress) * 3.0).min(1.0);
    let blend = |angle: &mut f32, to: f32, by: f32| *angle += (to - *angle) * by;
    let fade = 1.0 - progress * progress;
    match gesture {
        Gesture::None => {}
        Gesture::Prod => {
            blend(&mut angles.hips[1], 0.55, fade);
            blend(&mut angles.knees[1], 0.2, fade);
        }
        Gesture::Kick => {
            blend(&mut angles.hips[1], 0.55 + 0.85 * swell, fade);
            blend(&mut angles.knees[1], 0.1, fade);
            blend(&mut angles.hips[0], 0.0, fade);
            blend(&mut angles.knees[0], 0.3, fade);
            blend(&mut angles.lean, -0.15, fade);
            angles.shoulders = [1.1 * fade, -0.7 * fade];
        }
        Gesture::Header => {
            angles.jump_m = 0.4 * fade;
            angles.lean = 0.45 * swell;
            angles.knees = [0.7 * fade; 2];
            angles.shoulders = [0.9 * fade; 2];
        }
        Gesture::Tackle => {
            blend(&mut angles.hips[1], 1.15, down);
            blend(&mut angles.knees[1], 0.05, down);
            blend(&mut angles.hips[0], 0.5, down);
            blend(&mut angles.knees[0], 1.6, down);
        }
        Gesture::DiveLeft | Gesture::DiveRight => {
            let way = if gesture == Gesture::DiveLeft { 1.0 } else { -1.0 };
            angles = Angles {
                roll: way * 1.4 * down,
                jump_m: 0.45 * (progress * 2.5 * PI).min(PI).sin(),
                knees: [0.3; 2],
                shoulders: [2.9 * down; 2],
                ..Angles::default()
            };
        }
        Gesture::Hold => (angles.shoulders, angles.elbows) = ([0.4; 2], [1.4; 2]),
        Gesture::HoldOverhead => (angles.shoulders, angles.elbows) = ([2.7; 2], [0.6; 2]),
        Gesture::Throw => {
            angles.shoulders = [2.7 * (1.0 - progress); 2];
            angles.lean = 0.3 * swell;
        }
        Gesture::RaiseArm | Gesture::ShowYellow | Gesture::ShowRed => {
            (angles.shoulders[1], angles.elbows[1]) = (3.0, 0.0);
        }
        Gesture::Point => (angles.shoulders[1], angles.elbows[1]) = (1.9, 0.0),
        Gesture::PlayOn => (angles.shoulders, angles.elbows) = ([1.5; 2], [0.0; 2]),
        Gesture::Fall => {
            angles.tip = 1.45 * down;
            angles.shoulders = [2.2 * down; 2];
        }
    }
    angles
}

impl Pose {
    pub(crate) fn of(figure: &Figure) -> Self {
        let angles = with_gesture(running(figure), figure.gesture, figure.progress);
        // Built about the pelvis with x forward, y to his left and z up.
        let hanging = |swing: f32| Vec3::new(swing.sin(), 0.0, -swing.cos());
        let spine = Vec3::new(angles.lean.sin(), 0.0, angles.lean.cos());
        let across = [Vec3::Y, Vec3::NEG_Y];
        let legs = [0, 1].map(|side| {
            let root = across[side] * 0.1;
            let middle = root + hanging(angles.hips[side]) * THIGH;
            let end = middle + hanging(angles.hips[side] - angles.knees[side]) * SHIN;
            Limb { root, middle, end }
        });
        let arms = [0, 1].map(|side| {
            let root = spine * (TRUNK - 0.05) + across[side] * 0.21;
            let middle = root + hanging(angles.shoulders[side]) * UPPER_ARM + across[side] * 0.05;
            let end = middle + hanging(angles.shoulders[side] + angles.elbows[side]) * FOREARM;
            Limb { root, middle, end: end - across[side] * 0.06 }
        });
        let toes = [0, 1].map(|side| {
            let shin = angles.hips[side] - angles.knees[side];
            legs[side].end + hanging(0.6 * shin + PI / 2.0 - 0.15) * FOOT
        });

        let turn = Quat::from_rotation_z(figure.facing.to_angle())
            * Quat::from_rotation_x(-angles.roll)
            * Quat::from_rotation_y(angles.tip);
        let lowest = legs.iter().map(|leg| (turn * leg.end).z).fold(-0.12, f32::min);
        let pelvis = figure.position.extend(ANKLE_HEIGHT - lowest + angles.jump_m);
        let place = |point: Vec3| pelvis + turn * point;
        let place_limb = |limb: Limb| Limb {
            root: place(limb.root),
            middle: place(limb.middle),
            end: place(limb.end),
        };
        Self {
            pelvis,
            neck: place(spine * TRUNK),
            head: place(spine * TRUNK - hanging(-angles.lean - angles.nod) * (0.06 + HEAD_RADIUS)),
            legs: legs.map(place_limb),
            toes: toes.map(place),
            arms: arms.map(place_limb),
        }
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
            point: centre + Vec3::X * forward * radius,
        };
        let head = extreme((BodyPart::Head, self.head, HEAD_RADIUS));
        pairs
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

    /// If a ball here is against an arm below the armpit, how far that part of the arm is from his trunk.
    pub(crate) fn arm_at(&self, ball: Vec3) -> Option<f32> {
        let nearest = |from: Vec3, to: Vec3, point: Vec3| {
            from.lerp(
                to,
                ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
            )
        };
        let from_trunk = |point: Vec3| nearest(self.pelvis, self.neck, point).distance(point);
        let bones = self
            .arms
            .iter()
            .flat_map(|arm| [(arm.root.midpoint(arm.middle), arm.middle), (arm.middle, arm.end)]);
        let points = bones.map(|(from, to)| nearest(from, to, ball));
        let point = points.min_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball)))?;
        let gap = point.distance(ball);
        (gap < BALL_RADIUS + ARM_RADIUS && gap < from_trunk(ball) - HIP_RADIUS)
            .then(|| from_trunk(point))
    }
}
