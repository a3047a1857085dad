//! Attacking phases: one team's touches from winning the ball, or a restart, until it loses it.

use crate::pitch::{
    Cause, Due, Happening, MatchEvent, Part, PlayerId, Purpose, RestartKind, Side, Tick, Touch,
    TouchKind,
};

/// One touch of a phase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub tick: Tick,
    pub touch: Touch,
    pub restart: Option<RestartKind>,
    /// The team-mate who was next involved, and so the one whose position matters at this touch.
    pub receiver: Option<PlayerId>,
}

/// Its steps are never empty. They include opponents' touches that did not win the ball.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub side: Side,
    pub steps: Vec<Step>,
}

/// A video assistant goes back past a block, a save or a hurried clearance.
fn takes_control(kind: TouchKind) -> bool {
    kind.gives_possession()
        && !matches!(kind, TouchKind::Tackle | TouchKind::Strike(Purpose::Clearance))
}

/// Every phase, in order.
pub(crate) fn phases(events: &[MatchEvent]) -> Vec<Phase> {
    let mut all = Vec::<Phase>::new();
    for event in events {
        match event.what {
            Happening::Touch { touch, restart } => {
                let side = touch.by.side();
                let step = Step { tick: event.tick, touch, restart, receiver: None };
                let goes_on = |phase: &&mut Phase| {
                    restart.is_none() && (phase.side == side || !takes_control(touch.kind))
                };
                match all.last_mut().filter(goes_on) {
                    Some(phase) => phase.add(step),
                    None => all.push(Phase { side, steps: vec![step] }),
                }
            }
            // He may have interfered without a touch.
            Happening::Offside { by, played_at, .. }
            | Happening::Due(Due { cause: Cause::Offside { by, played_at, .. }, .. }) => {
                let steps = all.iter_mut().rev().flat_map(|phase| phase.steps.iter_mut().rev());
                let mut since = steps.take_while(|step| step.tick >= played_at);
                let is_the_pass =
                    |step: &&mut Step| step.tick == played_at && step.touch.by.side() == by.side();
                if let Some(pass) = since.find(is_the_pass) {
                    pass.receiver = Some(by);
                }
            }
            _ => {}
        }
    }
    all
}

impl Phase {
    fn add(&mut self, step: Step) {
        let by = step.touch.by;
        let last_own = self.steps.iter_mut().rfind(|last| last.touch.by.side() == self.side);
        if let Some(last) = last_own.filter(|last| by.side() == self.side && last.touch.by != by) {
            last.receiver = Some(by);
        }
        self.steps.push(step);
    }
}

impl Step {
    /// What the player did.
    pub(crate) fn deed(&self) -> String {
        let Touch { kind, part, .. } = self.touch;
        let deed = match (kind, part) {
            (TouchKind::Strike(Purpose::Pass), Part::Head) => "heads it on",
            (TouchKind::Strike(Purpose::Shot), Part::Head) => "heads for goal",
            (TouchKind::Strike(Purpose::Clearance), Part::Head) => "heads clear",
            (TouchKind::Strike(_), Part::Hands) => "throws",
            (TouchKind::Strike(Purpose::Pass), _) => "passes",
            (TouchKind::Strike(Purpose::Shot), _) => "shoots",
            (TouchKind::Strike(Purpose::Clearance), _) => "clears",
            (TouchKind::Control, _) => "controls",
            (TouchKind::Carry, _) => "runs with it",
            (TouchKind::Tackle, _) => "tackles",
            (TouchKind::Miscontrol, _) => "miscontrols",
            (TouchKind::Deflection, _) => "deflects it",
            (TouchKind::Parry, _) => "parries",
            (TouchKind::Catch, _) => "catches",
        };
        self.restart.map_or(deed.to_owned(), |restart| format!("takes the {restart}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Clock, Vec3};

    const PASS: TouchKind = TouchKind::Strike(Purpose::Pass);

    /// For each phase, its touches as the toucher's and the receiver's index.
    fn phases_of(touches: &[(usize, TouchKind)]) -> Vec<Vec<(usize, Option<usize>)>> {
        let event = |(&(by, kind), tick): (&(usize, TouchKind), u32)| {
            let touch = Touch { by: PlayerId::at(by), kind, part: Part::Foot, meant_for: None };
            let (tick, what) = (Tick(tick), Happening::Touch { touch, restart: None });
            MatchEvent { tick, clock: Clock { period: 1, elapsed: tick }, at: Vec3::ZERO, what }
        };
        let events: Vec<_> = touches.iter().zip(0..).map(event).collect();
        let people = |step: &Step| (step.touch.by.index(), step.receiver.map(PlayerId::index));
        phases(&events).iter().map(|phase| phase.steps.iter().map(people).collect()).collect()
    }

    #[test]
    fn a_save_does_not_end_the_attack_and_the_follow_up_is_judged_at_the_shot() {
        let touches = [
            (8, TouchKind::Strike(Purpose::Shot)),
            (11, TouchKind::Parry),
            (9, TouchKind::Control),
        ];
        assert_eq!(phases_of(&touches), [[(8, Some(9)), (11, None), (9, None)]]);
    }

    #[test]
    fn an_opponent_who_controls_the_ball_begins_a_new_phase() {
        let touches = [(8, PASS), (14, TouchKind::Control), (14, PASS), (15, TouchKind::Control)];
        assert_eq!(
            phases_of(&touches),
            [vec![(8, None)], vec![(14, None), (14, Some(15)), (15, None)]]
        );
    }
}
