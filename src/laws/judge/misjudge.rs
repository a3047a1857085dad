//! What officials who can err make of a tick. The worse the view, the more they miss or mistake.

use rand::RngExt;
use smallvec::SmallVec;

use super::{Judge, Observed, Overrule};
use crate::{
    body::{Dice, scatter},
    laws::{Eyesight, Fact, Referee, Sight, View, facts::Arm, offside::rough_line},
    pitch::{
        Challenge, Figure, Foul, FoulKind, Manner, Offence, Official, PlayerId, Severity, Vec2,
    },
};

/// Nobody is quite sure, even from the best of places.
const LEAST_DOUBT: f32 = 0.04;
/// The chances, with no view at all, that he takes the ball to have been played when it was not or
/// the reverse, that he blames a team-mate who is this near, and that he takes a natural arm for spread.
const BALL_FIRST_CHANCE: f32 = 0.5;
const IDENTITY_CHANCE: f32 = 0.4;
const IDENTITY_M: f32 = 3.5;
const SPREAD_CHANCE: f32 = 0.4;
/// Standard deviations: of a speed with no view at all, and of a place for each metre away.
const SPEED_ERROR_MPS: f32 = 3.0;
const PLACE_ERROR_SHARE: f32 = 0.025;
/// Of an offside margin, from the best place and from the worst.
const LINE_ERROR_M: [f32; 2] = [0.2, 1.0];

struct Onlooker<'a> {
    judge: Judge<'a>,
    eye: &'a Figure,
    dice: &'a mut Dice,
}

impl Onlooker<'_> {
    fn doubt(&self, at: Vec2, involved: &[PlayerId]) -> f32 {
        (1.0 - View::of(self.eye, at, involved, self.judge.sight.figures).clarity())
            .max(LEAST_DOUBT)
    }

    fn errs(&mut self, chance: f32) -> bool {
        self.dice.random::<f32>() < chance
    }

    fn nearest(
        &self,
        to: PlayerId,
        among: impl Iterator<Item = PlayerId>,
    ) -> Option<(PlayerId, f32)> {
        let sight = self.judge.sight;
        let gaps =
            among.filter(|&it| it != to).map(|it| (it, sight.place(it).distance(sight.place(to))));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The foul that he sees in a challenge, if he sees one.
    fn challenge(&mut self, it: Challenge) -> Option<Fact> {
        let (at, sight) = (it.at.truncate(), self.judge.sight);
        let doubt = self.doubt(at, &[it.by, it.on]);
        if self.errs(doubt * doubt) {
            return None;
        }
        let is_at_the_ball = matches!(it.manner, Manner::Tackle | Manner::Slide | Manner::Dive);
        let mate = self.nearest(it.by, sight.team(it.by.side())).filter(|it| it.1 < IDENTITY_M);
        let error_m = PLACE_ERROR_SHARE * at.distance(self.eye.position);
        let seen = Challenge {
            by: mate.filter(|_| self.errs(IDENTITY_CHANCE * doubt)).map_or(it.by, |it| it.0),
            at: it.at + Vec2::from([0; 2].map(|_| scatter(self.dice, error_m))).extend(0.0),
            speed: it.speed + scatter(self.dice, SPEED_ERROR_MPS * doubt),
            has_studs_up: it.has_studs_up && !self.errs(doubt),
            played_ball_first: it.played_ball_first
                ^ (is_at_the_ball && self.errs(BALL_FIRST_CHANCE * doubt)),
            ..it
        };
        self.judge.challenge(seen).into_iter().find(|fact| matches!(fact, Fact::Fouled { .. }))
    }

    /// A dive that he does not see through is a trip.
    fn infringement(&mut self, offence: Offence, by: PlayerId) -> Option<Fact> {
        let (sight, at) = (self.judge.sight, self.judge.sight.place(by));
        let (rival, _) = self.nearest(by, sight.team(by.side().opponents()))?;
        if !self.errs(self.doubt(at, &[by, rival])) {
            return Some(Fact::Infringed(offence, by));
        }
        let (kind, severity, stops) =
            (FoulKind::Trip, Severity::Careless, self.judge.stopped_by_foul(rival, by));
        let foul = Foul { by: rival, on: Some(by), kind, severity, stops };
        (offence == Offence::Simulation).then_some(Fact::Fouled { foul, at, advantage: false })
    }

    fn arm(&mut self, arm: Arm, by: PlayerId) -> Option<Arm> {
        let doubt = self.doubt(self.judge.sight.spot(), &[by]);
        match arm {
            Arm::Natural if self.errs(SPREAD_CHANCE * doubt) => Some(Arm::Spread),
            _ => Some(arm).filter(|_| !self.errs(doubt)),
        }
    }
}

/// The facts as the officials have them. `officials` are the referee and then his assistants.
pub(crate) fn misjudge(
    referee: &mut Referee,
    (sight, observed): (&Sight, &Observed),
    truth: &[Fact],
    (officials, dice): ([&Figure; 3], &mut Dice),
) -> SmallVec<[Fact; 4]> {
    let is_silent = referee.crew.is_silent(Official::Referee);
    let is_limited = referee.crew.eyesight == Eyesight::Limited;
    for fact in truth.iter().filter(|_| is_limited) {
        let Fact::Played(play) = fact else { continue };
        let side = play.touch.by.side();
        let (eye, line_x) = (
            officials[Official::watching(side) as usize],
            rough_line(side, sight) * side.forward(),
        );
        let doubt = 1.0 - View::along_the_line(eye, Vec2::X * line_x, line_x).clarity();
        let deviation_m = LINE_ERROR_M[0] + (LINE_ERROR_M[1] - LINE_ERROR_M[0]) * doubt;
        referee.crew.line_errors_m[side as usize] = scatter(dice, deviation_m);
    }
    let (referee, overrule) = (&*referee, &Overrule::default());
    let judge = Judge { referee, sight, observed, limits: &referee.config.judgement, overrule };
    let (mut onlooker, mut seen) = (Onlooker { judge, eye: officials[0], dice }, SmallVec::new());
    for &fact in truth {
        match fact {
            _ if !is_silent && !is_limited => seen.push(fact),
            Fact::Fouled { .. } => {}
            Fact::Challenged(it) => {
                seen.push(fact);
                seen.extend((!is_silent).then(|| onlooker.challenge(it)).flatten());
            }
            Fact::Infringed(offence, by) => {
                seen.extend((!is_silent).then(|| onlooker.infringement(offence, by)).flatten());
            }
            Fact::Played(mut play) if !referee.may_handle_at(play.touch.by, sight.spot()) => {
                let arm = play.arm.filter(|_| !is_silent);
                play.arm = arm.and_then(|arm| onlooker.arm(arm, play.touch.by));
                seen.push(Fact::Played(play));
            }
            _ => seen.push(fact),
        }
    }
    seen
}
