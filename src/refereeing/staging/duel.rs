//! Two players on their way to meet, and the ways in which the last half second can go.
//!
//! Every finish starts from the same lead-in and has its contact in the same tick, so nothing
//! before that half second can tell one from another.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{ClipCast, ClipMaker, ClipRun, passing, run_on};
use crate::{
    agent::script::{Cue, Flat, Solid},
    body::{Dice, pose::Pose},
    files::Within,
    pitch::{
        Act, Cause, Challenge, Due, Happening, Lunge, Manner, MatchEvent, Offence, PlayerId,
        Segment, Snapshot, TICK_S, TICKS_PER_SECOND, Tick, TouchKind, Vec2, Vec3,
    },
};

/// Nothing of a finish begins longer than this before the contact.
const FORK_S: f32 = 0.46;
/// A clip goes on this long after it.
const SHOWN_AFTER_S: f32 = 1.4;
/// The most that the offender's run is bent in that time.
const SWERVE_MPS: f32 = 2.2;
const DAYLIGHT_M: f32 = 0.25;
/// The ball is kicked this long before it meets an arm, and this fast.
const FLIGHT_S: f32 = 0.2;
const SHOT_MPS: f32 = 20.0;
/// From the shooter to the defender.
pub(crate) const SHOT_M: f32 = 0.7 + SHOT_MPS * FLIGHT_S;

/// Where the arm is when the ball meets it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum ArmPosition {
    #[strum(to_string = "By his side")]
    AtHisSide,
    #[default]
    #[strum(to_string = "Out wide")]
    Spread,
    #[strum(to_string = "Above the shoulder")]
    Raised,
    #[strum(to_string = "Moved to the ball")]
    ToTheBall,
}

/// What passes between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    WinsTheBall {
        slides: bool,
    },
    Lunge(Lunge),
    /// A leg is put out and misses, and the attacker goes down.
    Dive,
    Charge,
    /// A shoulder that is too light to be called a challenge.
    Lean,
    Push,
    Hold,
    /// The attacker does the holding.
    IsHeld,
    Arm(ArmPosition),
    /// A keeper gets to the ball.
    Smother,
    /// A keeper is beaten to it, and takes the legs.
    Upend,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    pub deed: Deed,
    /// The least and the most that the defender speeds up by, and the same of the attacker.
    pub changes_mps: [[f32; 2]; 2],
    /// The velocity at which the attacker's last touch sends the ball: onward, and to his left.
    pub knock: Option<Vec2>,
}

impl From<Deed> for Finish {
    fn from(deed: Deed) -> Self {
        let (attacker, knock) = match deed {
            Deed::Smother => ([-4.0, -1.0], None),
            Deed::Upend => ([0.0, 2.5], Some(Vec2::new(4.5, 4.5))),
            _ => ([0.0; 2], None),
        };
        Self { deed, changes_mps: [[-0.6, 0.6], attacker], knock }
    }
}

/// One player's part in a lead-in.
#[derive(Clone, Copy)]
struct Run {
    player: PlayerId,
    /// At the key moment, if he keeps to his velocity.
    place: Vec2,
    velocity: Vec2,
}

#[derive(Clone)]
pub(crate) struct Duel {
    pub scene: ClipCast,
    /// The defender's, and the attacker's.
    runs: [Run; 2],
}

/// A finish that came off.
#[derive(Clone)]
pub(crate) struct Take {
    pub run: ClipRun,
    pub key: Tick,
    /// Where they, or the ball and an arm, met.
    pub at: Vec3,
    pub due: Option<Due>,
    pub contact: Option<Challenge>,
    scene: ClipCast,
}

impl Take {
    /// Whether no referee who knows the Laws would rule otherwise.
    pub(crate) fn is_clear(&self, studio: &ClipMaker) -> bool {
        studio.is_clearly(self.due.into(), &self.scene, SHOWN_AFTER_S)
    }
}

/// What is left to chance in one try at a finish.
#[derive(Clone, Copy)]
struct Nudge {
    changes: [Vec2; 2],
    /// Before the contact, when they change their runs.
    turns_s: f32,
    /// How late the deed is cued.
    late_s: f32,
    aim: Vec3,
}

fn within([least, most]: [f32; 2], dice: &mut Dice) -> f32 {
    least + (most - least) * dice.random::<f32>()
}

impl Duel {
    /// An attacker who dribbles to `place`, and a defender who is then at `offset` from him.
    pub(crate) fn new(
        mut scene: ClipCast,
        (place, velocity): (Vec2, Vec2),
        (part, offset, approach): (usize, Vec2, Vec2),
    ) -> Self {
        let attacker = scene.add_dribbler(9, (place, velocity), 0.0);
        Self::with_defender(
            scene,
            Run { player: attacker, place, velocity },
            (part, offset, approach),
        )
    }

    /// The same for a dribbler who is about to shoot at the defender.
    pub(crate) fn at_a_shot(mut scene: ClipCast, place: Vec2, way: Vec2) -> Self {
        let (from, velocity) = (place - way * SHOT_M, way * 3.0);
        let attacker = scene.add_dribbler(9, (from, velocity), FLIGHT_S);
        let attacker = Run { player: attacker, place: from, velocity };
        Self::with_defender(scene, attacker, (5, place - from, -way * 0.9))
    }

    /// The same for an attacker who runs in for a cross.
    pub(crate) fn at_a_cross(
        mut scene: ClipCast,
        (place, velocity): (Vec2, Vec2),
        offset: Vec2,
    ) -> Self {
        let wing = Vec2::new(place.x + 1.0, 25.0_f32.copysign(place.y));
        let crosser = scene.add_dribbler(7, (wing, Vec2::X * 3.0), 0.6);
        scene.cue(crosser, -0.6, Cue::Loft(Solid((place + velocity * 1.1).extend(3.5))));
        let player = scene.add((scene.attackers, 9), passing(place, scene.key_s, velocity));
        Self::with_defender(scene, Run { player, place, velocity }, (5, offset, velocity))
    }

    fn with_defender(
        mut scene: ClipCast,
        attacker: Run,
        (part, offset, velocity): (usize, Vec2, Vec2),
    ) -> Self {
        let place = attacker.place + offset;
        let actor = passing(place, scene.key_s, velocity);
        scene.keep_clear.push((actor.at.0, place + velocity * 0.6, 2.0));
        let player = scene.add((scene.attackers.opponents(), part), actor);
        Self { scene, runs: [Run { player, place, velocity }, attacker] }
    }

    /// The defender and the attacker.
    pub(crate) fn pair(&self) -> [PlayerId; 2] {
        self.runs.map(|it| it.player)
    }

    /// The first of so many `tries` that has its contact on time, and is as `wanted`.
    pub(crate) fn play(
        &self,
        studio: &ClipMaker,
        (finish, tries): (Finish, usize),
        dice: &mut Dice,
        wanted: impl Fn(&Take) -> bool,
    ) -> Option<Take> {
        let due = Tick::from_seconds(self.scene.key_s);
        let arm = self.arm_to_hit(studio, finish.deed);
        let fork = (due.0 - TICKS_PER_SECOND / 2) as usize;
        let lead_in = studio.shoot(&self.scene, 0.0).frames.swap_remove(fork);
        (0..tries).find_map(|_| {
            let mut nudge = self.nudge(finish, dice);
            // A contact that comes early or late is cued again by as much.
            for _ in 0..3 {
                let scene = self.finished(finish, nudge, arm);
                let (key, at) = self.contact(&studio.shoot(&scene, 0.6), finish.deed, studio)?;
                if key == due {
                    let take = self.take(studio, scene, (key, at));
                    return take.filter(|it| {
                        it.run.frames[fork] == lead_in
                            && self.is_legible(finish.deed, it)
                            && wanted(it)
                    });
                }
                nudge.late_s += (due.0 as f32 - key.0 as f32) * TICK_S;
            }
            None
        })
    }

    /// A dive shows daylight between their legs. A handball leaves no advantage, which a clip is too
    /// short to bear out.
    fn is_legible(&self, deed: Deed, take: &Take) -> bool {
        let is_apart = |frame: &Snapshot| {
            let [one, other] = self.pair().map(|it| Pose::of(&frame.players[it.index()]));
            one.nearest_pair(Segment::LEGS, (&other, Segment::LEGS)).1.metres > DAYLIGHT_M
        };
        match deed {
            Deed::Dive => take.run.frames[take.key.0 as usize - 10..][..16].iter().all(is_apart),
            Deed::Arm(_) => take.due.is_none_or(|it| !it.is_advantage),
            _ => true,
        }
    }

    fn nudge(&self, finish: Finish, dice: &mut Dice) -> Nudge {
        let mut changes = [0, 1].map(|it| {
            self.runs[it].velocity.normalize_or_zero() * within(finish.changes_mps[it], dice)
        });
        if !matches!(finish.deed, Deed::Arm(_)) {
            let across = self.runs[0].velocity.normalize_or_zero().perp();
            changes[0] += across * within([-SWERVE_MPS, SWERVE_MPS], dice);
        }
        let aim = Vec3::from([0; 3].map(|_| within([-1.0, 1.0], dice)));
        Nudge { changes, turns_s: FORK_S - 0.2 * dice.random::<f32>().powi(2), late_s: 0.0, aim }
    }

    /// Where a shot must go to meet the defender's arm.
    fn arm_to_hit(&self, studio: &ClipMaker, deed: Deed) -> Vec3 {
        let Deed::Arm(position) = deed else { return Vec3::ZERO };
        let mut scene = self.scene.clone();
        self.put_arm(&mut scene, position, 0.0);
        let (run, defender) = (studio.shoot(&scene, 0.0), self.runs[0].player);
        let figure = run.frames[run.frames.len() - 1].players[defender.index()];
        let part =
            if position == ArmPosition::Raised { Segment::LeftHand } else { Segment::LeftForearm };
        let point = Pose::of(&figure).capsule(part).middle();
        let outward = match position {
            ArmPosition::AtHisSide => 0.1,
            ArmPosition::ToTheBall => 0.45,
            _ => 0.03,
        };
        scene
            .attackers
            .turn(point.truncate() + figure.facing.perp() * outward)
            .extend(point.z + outward)
    }

    fn put_arm(&self, scene: &mut ClipCast, position: ArmPosition, late_s: f32) {
        let to = match position {
            ArmPosition::Spread => Vec3::new(0.1, 0.85, 1.3),
            ArmPosition::Raised => Vec3::new(0.1, 0.85, 1.95),
            _ => return,
        };
        scene.cue(self.runs[0].player, late_s.min(0.0) - 0.06, Cue::Act(Act::Arm(to)));
    }

    fn finished(&self, finish: Finish, nudge: Nudge, arm: Vec3) -> ClipCast {
        let (mut scene, [defender, attacker]) = (self.scene.clone(), self.pair());
        for (Run { player, place, velocity }, change) in self.runs.into_iter().zip(nudge.changes) {
            if change != Vec2::ZERO {
                let from = place - velocity * nudge.turns_s;
                scene.cue(player, -nudge.turns_s, run_on(from, velocity + change));
            }
        }
        let Run { place, velocity, .. } = self.runs[1];
        if let Some(knock) = finish.knock {
            let knock = velocity.normalize_or_zero().rotate(knock) + 0.5 * nudge.aim.truncate();
            scene.cue(attacker, -0.2, Cue::Control(Flat(knock)));
        }
        let (who, late_s) =
            (if finish.deed == Deed::IsHeld { attacker } else { defender }, nudge.late_s);
        let (after_s, cue) = match finish.deed {
            Deed::WinsTheBall { slides } => (late_s, if slides { Cue::Slide } else { Cue::Tackle }),
            Deed::Lunge(lunge) => (late_s, Cue::Act(Act::Lunge(lunge))),
            Deed::Dive => {
                scene.cue(attacker, late_s, Cue::GoDown);
                (0.0, Cue::Act(Act::Lunge(Lunge { short_m: 0.8, height: 0.0, ..Lunge::TRIP })))
            }
            Deed::Charge | Deed::Lean => (late_s, Cue::Charge),
            Deed::Push => (late_s, Cue::Push),
            Deed::Hold | Deed::IsHeld => (late_s, Cue::Hold),
            Deed::Smother => {
                let at = (place + velocity * 0.08 + 0.4 * nudge.aim.truncate()).extend(0.15);
                (late_s - FORK_S, Cue::Dive(Solid(at)))
            }
            Deed::Upend => (late_s, Cue::Act(Act::Lunge(Lunge::TRIP))),
            Deed::Arm(position) => {
                let shot = Cue::Shoot(Solid(arm + 0.05 * nudge.aim), Within(SHOT_MPS));
                scene.cue(attacker, late_s - FLIGHT_S, shot);
                scene.cue(attacker, 0.1, Cue::Stop);
                self.put_arm(&mut scene, position, 0.0);
                (
                    -0.02,
                    if position == ArmPosition::ToTheBall {
                        Cue::Catch
                    } else {
                        Cue::Face(Flat::default())
                    },
                )
            }
        };
        scene.cue(who, after_s, cue);
        let runs_on = matches!(finish.deed, Deed::Hold | Deed::IsHeld | Deed::Charge | Deed::Lean);
        scene.cue(defender, if runs_on { 0.9 } else { 0.25 }, Cue::Stop);
        scene
    }

    /// When and where the deed was done, if it was the first thing to pass between anybody.
    fn contact(&self, run: &ClipRun, deed: Deed, studio: &ClipMaker) -> Option<(Tick, Vec3)> {
        let ([defender, attacker], due) = (self.pair(), Tick::from_seconds(self.scene.key_s));
        let counts = |event: &&MatchEvent| match event.what {
            Happening::Touch { touch, .. } => {
                touch.by.side() == defender.side() || touch.kind == TouchKind::Deflection
            }
            Happening::Challenge(_) | Happening::Due(_) => true,
            _ => false,
        };
        if deed == Deed::Lean {
            let figure = run.frames[due.0 as usize].players[attacker.index()];
            return Some((due, figure.position.extend(1.3)));
        }
        let first = run.events.iter().find(counts)?;
        let is_it = match (first.what, deed) {
            (Happening::Touch { touch, .. }, _) if touch.by != defender => false,
            (Happening::Touch { touch, .. }, Deed::WinsTheBall { .. }) => {
                touch.kind == TouchKind::Tackle
            }
            (Happening::Touch { touch, .. }, Deed::Smother | Deed::Arm(ArmPosition::ToTheBall)) => {
                matches!(touch.kind, TouchKind::Catch | TouchKind::Parry)
            }
            (Happening::Touch { .. }, Deed::Arm(_)) => {
                let frame = &run.frames[first.tick.0 as usize];
                Pose::of(&frame.players[defender.index()]).arm_at(frame.ball.position).is_some()
            }
            (Happening::Due(Due { cause: Cause::Offence { offence, .. }, .. }), Deed::Dive) => {
                offence == Offence::Simulation
            }
            (Happening::Challenge(it), Deed::IsHeld) => {
                (it.by, it.manner) == (attacker, Manner::Hold)
            }
            (Happening::Challenge(it), _) => {
                (it.by, it.on) == (defender, attacker)
                    && matches!(
                        (deed, it.manner),
                        (Deed::Lunge(_), Manner::Tackle | Manner::Slide)
                            | (Deed::Charge, Manner::Charge)
                            | (Deed::Push, Manner::Push)
                            | (Deed::Hold, Manner::Hold)
                            | (Deed::Upend, Manner::Dive)
                    )
            }
            _ => false,
        };
        // A hold is called when it tells, some time after the hand first has the shirt.
        let held_s =
            studio.setup.contact.arms.hold_s * f32::from(matches!(deed, Deed::Hold | Deed::IsHeld));
        is_it.then(|| (Tick(first.tick.0.saturating_sub(Tick::from_seconds(held_s).0)), first.at))
    }

    /// Nothing may be due but for the deed itself.
    fn take(&self, studio: &ClipMaker, scene: ClipCast, (key, at): (Tick, Vec3)) -> Option<Take> {
        let run = studio.shoot(&scene, SHOWN_AFTER_S);
        let is_stopped = run.frames.iter().any(|it| it.restart.is_some());
        let is_alone =
            run.dues().enumerate().all(|(place, it)| place == 0 && it.0.tick <= key.after(0.4));
        let contact = run.events.iter().find_map(|event| match event.what {
            Happening::Challenge(it) if event.tick <= key.after(0.4) => Some(it),
            _ => None,
        });
        (is_alone && !is_stopped).then(|| Take { due: run.due(), run, key, at, contact, scene })
    }
}
