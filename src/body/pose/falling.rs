//! Losing balance, and getting up. He goes the way that `reach.to` points.

use bevy::math::FloatExt;

use super::stance::{Arm, FLAT, Foot, OUTWARD, Stance, ease};
use crate::pitch::{Gesture, Reach, Vec2};

/// Down on his haunches, between lying and standing.
fn rising(tip: Vec2) -> Stance {
    Stance {
        height: 0.48,
        lean: Vec2::X * 0.6,
        tip: tip * 0.2,
        feet: [Foot::new(0.3, 0.15, -0.43, FLAT), Foot::new(-0.2, -0.15, -0.43, 1.2)],
        arms: [Arm::new(0.5, 0.3, 0.25, 0.2); 2],
        ..Stance::default()
    }
}

/// Gets up from `down` by way of his haunches, between two points of the gesture.
pub(super) fn get_up(down: Stance, up: Stance, progress: f32, from: f32) -> Stance {
    let halfway = from.midpoint(1.0);
    down.toward(rising(down.tip), ease(from, halfway, progress))
        .toward(up, ease(halfway, 1.0, progress))
}

/// He lurches with his arms flung out, and his legs catch up.
pub(super) fn stumble(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let way = reach.to.truncate().normalize_or(Vec2::X);
    let lurching = Stance {
        lean: way * (0.5 + 0.4 * reach.effort) + Vec2::X * 0.1,
        nod: -0.3 * way.x,
        arms: [Arm::new(1.1, 0.3, 0.9, 0.9), Arm::new(-0.3, 0.3, 1.3, 1.2)],
        ..stance.crouched(0.14)
    };
    let share = ease(0.0, Gesture::CONTACT, progress) - ease(0.55, 1.0, progress);
    stance.toward(lurching, share)
}

/// The harder the blow, the higher his legs are thrown.
pub(super) fn tumble(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let way = reach.to.truncate().normalize_or(Vec2::X);
    // His hands go out to meet the grass.
    let arm = |side: f32| {
        let out = 0.5 + 0.5 * side * way.y;
        Arm::new(0.8 + 1.3 * way.x, 0.7, out, 0.5 * out)
    };
    let heels = 0.4 * way.x.max(0.0) - 0.3 * (-way.x).max(0.0);
    let lying = Stance {
        height: 0.15,
        lean: way * -0.22,
        tip: way * 1.55,
        feet: [Foot::new(-0.1 * way.x, 0.16, -1.0, 1.3), Foot::new(-heels, -0.14, -0.75, 1.6)],
        arms: OUTWARD.map(arm),
        ..Stance::default()
    };
    let flying = Stance {
        height: 0.62.lerp(1.0, reach.effort),
        tip: way * 0.85.lerp(1.3, reach.effort),
        ..lying
    };
    let down = stance
        .toward(flying, ease(0.0, 0.34, progress))
        .toward(lying, ease(0.24, Gesture::CONTACT, progress));
    get_up(down, stance, progress, 0.75)
}
