//! A person in the seat of the referee or of an assistant.

use super::{Input, Match, inputs::RecentInputs, officials::SIGNAL_S, state::Play};
use crate::pitch::{Controls, Gesture, Official, Signal, Vec2};

/// More than this in one tick is nobody's doing.
const MOST_SIGNALS: usize = 8;

impl Match {
    /// The controls of the person who is this official, if one is.
    pub(crate) fn officiated(&self, official: Official) -> Option<Controls> {
        self.play().officials.driven[official as usize]
    }

    /// He only runs and looks. While a person has his seat he gives nothing by himself.
    pub(crate) fn officiate(&mut self, official: Official, controls: Option<Controls>) {
        let sane = |Controls { run, face, look, .. }| {
            let moving = Controls { run, face, look, ..Controls::default() };
            Some(moving).filter(Controls::is_finite).unwrap_or_default()
        };
        let controls = controls.map(sane);
        if self.officiated(official) != controls {
            let play = self.world.resource_mut::<Play>().into_inner();
            play.officials.driven[official as usize] = controls;
            play.referee.crew.is_seated[official as usize] = controls.is_some();
            self.world
                .resource_mut::<RecentInputs>()
                .coming
                .push(Input::Official(official, controls));
        }
    }

    /// It is obeyed in the coming tick, if it then makes sense.
    pub(crate) fn signal(&mut self, signal: Signal) {
        let Play { referee, officials, .. } = self.world.resource_mut::<Play>().into_inner();
        if !referee.crew.is_seated.contains(&true) || referee.crew.signals.len() >= MOST_SIGNALS {
            return;
        }
        if let Signal::Flag(by) = signal {
            officials.bodies[by as usize].begin_in_turn(Gesture::RaiseArm, SIGNAL_S);
        }
        referee.crew.signals.push(signal);
        self.world.resource_mut::<RecentInputs>().coming.push(Input::Signal(signal));
    }

    /// Whether play waits for a person to give the restart.
    pub(crate) fn awaits_a_restart(&self) -> bool {
        self.play().referee.is_held()
    }

    /// Where a whistle would be for, or the stoppage is.
    pub(crate) fn place_in_question(&self) -> Vec2 {
        self.play().referee.place_in_question(self.play().ball.state.position.truncate())
    }
}
