//! The steps of the tutorial. Each is a shipped drill, and the control that it teaches.

use crate::{
    app::{input::Action, seat::Inputs},
    files::{DataFolder, FileError},
    scenario::drill::Drill,
};

/// With the drill's name in `config/tutorial/`.
pub(super) const STEPS: [(Action, &str); 6] = [
    (Action::Forward, "dribble"),
    (Action::Pass, "pass"),
    (Action::CallForBall, "call"),
    (Action::CallForSupport, "one-two"),
    (Action::Shoot, "shoot"),
    (Action::Tackle, "tackle"),
];

pub(super) fn drill(step: usize) -> Result<Drill, FileError> {
    Drill::read(&DataFolder::shipped().config(&format!("tutorial/{}.ron", STEPS[step].1))?)
}

pub(super) fn instruction(step: usize, inputs: &Inputs) -> String {
    let (bindings, has_a_pad) = (&inputs.settings.bindings, inputs.has_a_pad());
    let key = |action| bindings.name(action, has_a_pad);
    match STEPS[step].0 {
        Action::Forward => format!(
            "You have the blue ring. Run between the cones with {}. {} sprints.",
            bindings.ways(has_a_pad),
            key(Action::Sprint)
        ),
        Action::Pass => format!(
            "Turn toward your team-mate until he has a white ring, and tap {}.",
            key(Action::Pass)
        ),
        Action::CallForBall => format!(
            "You are free, so call with {}. A marked player's call is not answered.",
            key(Action::CallForBall)
        ),
        Action::CallForSupport => format!(
            "Hold {} as you pass with {}, and run on for the return.",
            key(Action::CallForSupport),
            key(Action::Pass)
        ),
        Action::Shoot => format!(
            "Hold {} for power, and let go. With {} held it curls, and with {} it is a chip.",
            key(Action::Shoot),
            key(Action::CallForBall),
            key(Action::CallForSupport)
        ),
        _ => format!(
            "Hold {} to close him down. When you are on him, tackle with {}.",
            key(Action::Chase),
            key(Action::Tackle)
        ),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        coaching::{Repetition, Steering},
        pilot::{Aim, Intent, Order, Pilot},
        pitch::{Call, Vec2},
        scenario::Setup,
    };

    /// Whether a step is won by one who does as he is told, or else nothing.
    fn is_won(step: usize, seed: u64, obeys: bool) -> bool {
        let setup =
            Setup::of_drill_with(&DataFolder::shipped(), &drill(step).unwrap(), Default::default());
        let mut it = Repetition::new(Arc::new(setup.unwrap()), seed);
        let mut pilot = Pilot::new(it.trainee);
        pilot.layout.clone_from(&it.setup.layout);
        while !it.game().is_over() {
            let (frame, aim) = (it.game().snapshot(), Aim::Along(Vec2::new(1.0, 0.3).normalize()));
            let (mut intent, is_time) =
                (Intent { aim, ..Intent::default() }, frame.tick.0 % 100 == 50);
            let mut press =
                |order| is_time.then(|| pilot.order(order, aim, 0.3, frame.tick)).is_some();
            match STEPS[step].0 {
                _ if !obeys => {}
                Action::Forward => intent.run = Vec2::X,
                Action::Pass => _ = press(Order::Pass),
                Action::CallForBall => pilot.call(Call::ForBall, frame.tick),
                Action::CallForSupport if frame.holder == Some(it.trainee) => {
                    _ = press(Order::OneTwo)
                }
                Action::CallForSupport => intent.run = Vec2::X,
                Action::Shoot if is_time => {
                    pilot.order(Order::Shoot, Aim::Along(Vec2::X), 0.3, frame.tick)
                }
                Action::Shoot => {}
                _ => (intent.chase, _) = (true, press(Order::Win)),
            }
            let controls = pilot.controls(&frame, &intent);
            it.step(Some(Steering { intent, controls }));
            it.game().events().iter().for_each(|event| pilot.hear(event));
        }
        it.verdict().unwrap().is_success
    }

    #[test]
    fn each_step_is_mostly_won_by_doing_as_it_says_and_never_by_doing_nothing() {
        for (step, written) in STEPS.iter().enumerate() {
            let wins = [true, false]
                .map(|obeys| (0..10).filter(|&seed| is_won(step, seed, obeys)).count());
            assert!(wins[0] >= 7 && wins[1] == 0, "{}: {wins:?}", written.1);
        }
    }
}
