//! Whether the picture bears out the events: measured on the frames that a recording keeps.

use crate::{
    body::pose::{Capsule, Pose},
    pitch::{Figure, Happening, MatchEvent, Part, Segment, Snapshot, Vec3},
};

/// Nobody's trunk reaches another's from further off than this.
const TRUNKS_MEET_M: f32 = 2.5;

/// The worst of each kind in a match.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    /// Between the two parts that a challenge names.
    pub challenge_gap_m: f32,
    /// Between the ball and the part that touched it.
    pub touch_gap_m: f32,
    pub limb_mps: f32,
    pub trunk_overlap_m: f32,
    last: Option<(Snapshot, Vec<Pose>)>,
}

fn everybody(frame: &Snapshot) -> impl Iterator<Item = &Figure> {
    frame.players.iter().chain(&frame.officials)
}

impl Audit {
    /// Takes in the next frame, with the events of its tick.
    pub(crate) fn see(&mut self, frame: Snapshot, events: &[MatchEvent]) {
        let poses =
            Vec::from_iter(everybody(&frame).map(|it| Pose::playing(it, frame.ball.position)));
        for event in events {
            self.see_event(event, &poses, frame.ball.position);
        }
        let drawn = || everybody(&frame).zip(&poses).filter(|(figure, _)| figure.is_drawn());
        for (index, (one, mine)) in drawn().enumerate() {
            let is_near =
                |(other, _): &(&Figure, _)| other.position.distance(one.position) < TRUNKS_MEET_M;
            for (_, his) in drawn().skip(index + 1).filter(is_near) {
                let gap = mine.capsule(Segment::Trunk).gap_to(&his.capsule(Segment::Trunk));
                self.trunk_overlap_m = self.trunk_overlap_m.max(-gap.metres);
            }
        }
        // The teams line up anew for each period.
        if let Some((last, before)) =
            self.last.take().filter(|it| it.0.clock.period == frame.clock.period)
        {
            let pairs = everybody(&last).zip(everybody(&frame)).zip(before.iter().zip(&poses));
            for (_, (from, to)) in pairs
                .filter(|((was, is), _)| was.is_drawn() && is.is_drawn() && was.number == is.number)
            {
                let mps = to.furthest_from(from) / frame.tick.since(last.tick);
                self.limb_mps = self.limb_mps.max(mps);
            }
        }
        self.last = Some((frame, poses));
    }

    fn see_event(&mut self, event: &MatchEvent, poses: &[Pose], ball: Vec3) {
        match event.what {
            Happening::Challenge(it) => {
                let gap = poses[it.by.index()]
                    .capsule(it.with)
                    .gap_to(&poses[it.on.index()].capsule(it.met));
                self.challenge_gap_m = self.challenge_gap_m.max(gap.metres);
            }
            Happening::Touch { touch, .. } => {
                let named =
                    Vec::from_iter(Segment::ALL.iter().copied().filter(
                        |segment| match touch.part {
                            Part::Hands => segment.is_of_an_arm(),
                            part => segment.part() == part,
                        },
                    ));
                let (_, gap) = poses[touch.by.index()].nearest(&named, &Capsule::ball(ball));
                self.touch_gap_m = self.touch_gap_m.max(gap.metres);
            }
            _ => {}
        }
    }
}
