//! Which stance each gesture gives, with those that are simply held.

use super::{
    challenging, falling, from_contact, handling, playing,
    stance::{Arm, CRADLING, OVERHEAD, Stance, ease},
};
use crate::pitch::{Figure, Gesture, Vec2, Vec3};

const STRAIGHT_UP: Arm = Arm::new(3.0, 0.0, 0.05, 0.05);

/// `ball` is as the player sees it: forward, left and up.
pub(super) fn apply(stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
    let Figure { progress, reach, .. } = *figure;
    let with_arms = |arms| Stance { arms, ..stance };
    match figure.gesture {
        Gesture::None => stance,
        Gesture::Hold => with_arms([CRADLING; 2]),
        Gesture::HoldOverhead => {
            Stance { lean: stance.lean - Vec2::X * 0.08, ..with_arms([OVERHEAD; 2]) }
        }
        Gesture::RaiseArm | Gesture::ShowYellow | Gesture::ShowRed => {
            with_arms([stance.arms[0], STRAIGHT_UP])
        }
        Gesture::Point => with_arms([stance.arms[0], Arm::new(1.9, 0.0, 0.0, 0.0)]),
        Gesture::PlayOn => with_arms([Arm::new(1.5, 0.0, 0.1, 0.1); 2]),

        Gesture::Touch => playing::touch(stance, progress, reach),
        Gesture::Strike => playing::strike(stance, figure),
        Gesture::Thigh => playing::thigh(stance, progress, reach),
        Gesture::Chest => playing::chest(stance, progress, reach),
        Gesture::Jump => playing::jump(stance, progress, reach),
        Gesture::Release => handling::release(stance, progress),
        Gesture::Gather => handling::gather(stance, progress, reach),
        Gesture::Leap => handling::leap(stance, progress, reach),
        Gesture::Shield => challenging::shield(stance),
        Gesture::Lunge => challenging::lunge(stance, progress, reach),
        Gesture::Slide => challenging::slide(stance, progress, reach),
        Gesture::Charge => challenging::charge(stance, progress, reach),
        Gesture::Push => challenging::push(stance, progress, reach),
        Gesture::Grab => challenging::grab(stance, progress, reach),
        Gesture::Stumble => falling::stumble(stance, progress, reach),
        Gesture::Tumble => falling::tumble(stance, progress, reach),

        Gesture::Prod => from_contact::prod(stance, figure, ball),
        Gesture::Kick => from_contact::kick(stance, figure, ball),
        Gesture::Header => {
            stance.toward(from_contact::header(progress, ball), 1.0 - ease(0.55, 1.0, progress))
        }
        Gesture::Tackle => {
            let share = ease(-0.1, 0.1, progress) - ease(0.65, 1.0, progress);
            stance.toward(from_contact::tackle(figure), share)
        }
        Gesture::DiveLeft => from_contact::dive(stance, 1.0, progress, ball),
        Gesture::DiveRight => from_contact::dive(stance, -1.0, progress, ball),
        Gesture::Throw => from_contact::throw(stance, progress),
        Gesture::Fall => from_contact::fall(stance, progress),
    }
}

/// Each number has its own way of taking a goal. Nobody celebrates in the middle of a dive.
pub(super) fn react(stance: Stance, figure: &Figure, joy: f32, seconds: f32) -> Stance {
    let beat = (7.0 * seconds + f32::from(figure.number)).sin();
    let (arms, lean, nod) = match (joy > 0.0, figure.number % 3) {
        (true, 0) => ([Arm::new(2.8, 0.2 + 0.15 * beat, 0.45, 0.4); 2], -0.1, -0.3),
        (true, 1) => {
            ([stance.arms[0], Arm::new(2.3 + 0.5 * beat, 0.9 - 0.6 * beat, 0.3, 0.0)], -0.05, -0.2)
        }
        (true, _) => ([Arm::new(2.0 + 0.3 * beat, 1.1, 0.8, 0.05); 2], -0.08, -0.25),
        // Hands on his head, hands on his hips, and arms hanging.
        (false, 0) => ([Arm::new(2.5, 1.3, 0.75, -1.1); 2], 0.03, 0.3),
        (false, 1) => ([Arm::new(-0.35, 0.9, 0.65, -0.7); 2], 0.14, 0.75),
        (false, _) => ([Arm::new(0.08, 0.1, 0.06, 0.02); 2], 0.24, 0.85),
    };
    let felt = Stance { arms, nod, lean: Vec2::X * lean, twist: 0.0, ..stance };
    let is_free = figure.gesture == Gesture::None;
    let free = if is_free { 1.0 } else { ease(0.8, 1.0, figure.progress) };
    stance.toward(felt, joy.abs() * free)
}
