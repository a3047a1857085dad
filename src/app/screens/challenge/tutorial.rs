//! The steps of the tutorial. Each is a shipped drill, and the control that it teaches.

use crate::{
    app::{input::Action, seat::Inputs},
    coaching::Repetition,
    files::{DataFolder, FileError},
    pitch::{Call, Tick},
    scenario::drill::Drill,
};

pub(super) struct Step {
    pub teaches: Action,
    /// Its name in `config/tutorial/`.
    drill: &'static str,
    /// What he must have shouted, where the drill could be won without.
    call: Option<Call>,
}

pub(super) const STEPS: [Step; 6] = [
    Step::of(Action::Forward, "dribble"),
    Step::of(Action::Pass, "pass"),
    Step::of(Action::CallForBall, "call"),
    Step { call: Some(Call::OneTwo), ..Step::of(Action::CallForSupport, "one-two") },
    Step::of(Action::Shoot, "shoot"),
    Step::of(Action::Tackle, "tackle"),
];

impl Step {
    const fn of(teaches: Action, drill: &'static str) -> Self {
        Self { teaches, drill, call: None }
    }

    pub(super) fn is_won(&self, it: &Repetition) -> bool {
        let mut shouts = (0..=it.last_tick().0)
            .map(|tick| it.frame(Tick(tick)).players[it.trainee.index()].call);
        it.verdict().is_some_and(|it| it.is_success)
            && (self.call.is_none() || shouts.any(|it| it == self.call))
    }
}

pub(super) fn drill(step: usize) -> Result<Drill, FileError> {
    Drill::read(&DataFolder::shipped().config(&format!("tutorial/{}.ron", STEPS[step].drill))?)
}

pub(super) fn instruction(step: usize, inputs: &Inputs) -> String {
    let (bindings, has_a_pad) = (&inputs.settings.bindings, inputs.has_a_pad());
    let key = |action| bindings.name(action, has_a_pad);
    match STEPS[step].teaches {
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
        coaching::Steering,
        pilot::{Aim, Intent, Order, Pilot},
        pitch::Vec2,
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
            match STEPS[step].teaches {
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
        STEPS[step].is_won(&it)
    }

    #[test]
    fn each_step_is_mostly_won_by_doing_as_it_says_and_never_by_doing_nothing() {
        for (step, written) in STEPS.iter().enumerate() {
            let wins = [true, false]
                .map(|obeys| (0..10).filter(|&seed| is_won(step, seed, obeys)).count());
            assert!(wins[0] >= 7 && wins[1] == 0, "{}: {wins:?}", written.drill);
        }
    }
}
