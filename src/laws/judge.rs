//! The referee's opinions, formed from the physics. The thresholds are in `config/referee.ron`.

use serde::Deserialize;
use smallvec::SmallVec;

use super::{
    Fact, Referee, Sight,
    config::Judgement,
    facts::{Arm, Play},
};
use crate::{
    body::{Challenge, Contact, pose::Pose},
    pitch::{
        BallState, Foul, FoulKind, Part, PlayerId, Purpose, Severity, Side, Threat, Touch,
        TouchKind, Vec2, geometry::nearest_along,
    },
};

/// A defender this near to an attacker's route to goal can still stop him.
const COVERING_M: f32 = 6.0;

/// Opinions that an instructor has fixed for a staged incident.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Overrule {
    pub severity: Option<Severity>,
    pub stops: Option<Threat>,
    pub advantage: Option<bool>,
    /// Whether a defender's failed touch is a deliberate play, and so ends an offside.
    pub controlled: Option<bool>,
    /// How a ball that comes off an arm got there.
    pub arm: Option<Arm>,
}

struct Judge<'a> {
    referee: &'a Referee,
    sight: &'a Sight<'a>,
    limits: &'a Judgement,
    overrule: &'a Overrule,
}

/// The facts of one tick. `before` is the ball as the tick began, `loose_s` the time since it was
/// last touched, and `contact` what it or a player met.
pub(crate) fn judge(
    referee: &Referee,
    sight: &Sight,
    (before, loose_s, contact): (&BallState, f32, Option<Contact>),
    overrule: &Overrule,
) -> SmallVec<[Fact; 4]> {
    let judge = Judge { referee, sight, limits: &referee.config.judgement, overrule };
    let mut facts = SmallVec::new();
    match contact {
        Some(Contact::Touch(touch)) => {
            facts.extend(judge.challenger(touch).map(Fact::Interfered));
            facts.push(Fact::Played(judge.play(touch, before, loose_s)));
            facts.extend(judge.screen(touch).map(Fact::Interfered));
            let felled = touch.kind == TouchKind::Deflection && touch.part == Part::Head;
            let injured = felled && before.velocity.length() > judge.limits.head_injury_mps;
            let injury = || Fact::Injury { going_to: judge.first_to_the_ball(&[Some(touch.by)]) };
            facts.extend(injured.then(injury));
        }
        Some(Contact::Challenge(challenge)) => facts.push(judge.foul(&challenge)),
        Some(Contact::Feint(by)) => facts.push(Fact::Feinted(by)),
        Some(Contact::Woodwork) => facts.push(Fact::Woodwork),
        Some(Contact::Referee) => facts.push(Fact::HitReferee),
        None => {}
    }
    // A throw-in is released outside the pitch, and has not yet moved in the tick of its release.
    if before.position != sight.ball.position || contact.is_none() {
        facts.push(Fact::Travelled { from: before.position, to: sight.ball.position });
    }
    let waited =
        referee.restart().and_then(|restart| restart.ready).map(|ready| sight.now.since(ready));
    facts.extend(waited.filter(|&waited| waited > judge.limits.stalling_s).map(|_| Fact::Stalling));
    facts
}

impl Referee {
    /// Whether a ball is flying into the goal that `attackers` attack.
    pub(super) fn is_goal_bound(&self, ball: &BallState, attackers: Side) -> bool {
        let field = self.field();
        let (from, way) =
            (attackers.turn(ball.position.truncate()), attackers.turn(ball.velocity.truncate()));
        let seconds = (field.half_length - from.x) / way.x;
        let height = ball.position.z + ball.velocity.z * seconds - 4.9 * seconds * seconds;
        way.x > 1.0
            && seconds < 2.0
            && (from.y + way.y * seconds).abs() < field.goal_half_width
            && height < field.goal_height
    }
}

impl Judge<'_> {
    /// What a team has if `player` runs on with the ball, leaving `beaten` behind.
    fn threat(&self, player: PlayerId, beaten: Option<PlayerId>) -> Threat {
        let side = player.side();
        let (here, figure) =
            (side.turn(self.sight.place(player)), self.sight.figures[player.index()]);
        let goal = self.referee.field().goal();
        let (way, distance) = (goal - here).normalize_and_length();
        let defenders = self
            .sight
            .team(side.opponents())
            .filter(|&other| Some(other) != beaten && !other.is_keeper());
        let ahead: SmallVec<[Vec2; 10]> = defenders
            .map(|other| side.turn(self.sight.place(other)))
            .filter(|place| place.x > here.x - 1.0)
            .collect();
        let covers = |place: &Vec2| {
            here.lerp(goal, nearest_along(here, goal, *place)).distance(*place)
                < COVERING_M + 0.5 * (place.x - here.x)
        };
        if side.turn(figure.velocity).dot(way) < 2.0 || !self.referee.field().has_goals() {
            Threat::Nothing
        } else if distance < self.limits.obvious_chance_m
            && way.x > 0.6
            && !ahead.iter().any(covers)
        {
            Threat::ObviousChance
        } else if distance < self.limits.promising_attack_m
            && ahead.len() as f32 <= self.limits.promising_defenders
        {
            Threat::PromisingAttack
        } else {
            Threat::Nothing
        }
    }

    fn foul(&self, challenge: &Challenge) -> Fact {
        let Challenge { by, on, at, holds, speed, from_behind } = *challenge;
        let severity = match speed + self.limits.from_behind_mps * from_behind {
            _ if holds => Severity::Careless,
            force if force >= self.limits.excessive_mps => Severity::ExcessiveForce,
            force if force >= self.limits.reckless_mps => Severity::Reckless,
            _ => Severity::Careless,
        };
        let has_ball = self.sight.place(on).distance(self.sight.spot()) < 4.0;
        let stops = if has_ball { self.threat(on, Some(by)) } else { Threat::Nothing };
        let (severity, stops) =
            (self.overrule.severity.unwrap_or(severity), self.overrule.stops.unwrap_or(stops));
        let kind = if holds { FoulKind::Holding } else { FoulKind::Trip };
        let foul = Foul { by, on: Some(on), kind, severity, stops };
        Fact::Fouled {
            foul,
            at,
            advantage: self.overrule.advantage.unwrap_or_else(|| self.is_advantage(&foul, at)),
        }
    }

    /// The team that will clearly get to a loose ball first and soon, without those who are `down`.
    fn first_to_the_ball(&self, down: &[Option<PlayerId>]) -> Option<Side> {
        let ball = self.sight.spot() + self.sight.ball.velocity.truncate();
        let nearest = |team: Side| {
            let others = self.sight.team(team).filter(|&player| !down.contains(&Some(player)));
            others.map(|player| self.sight.place(player).distance(ball)).fold(100.0, f32::min)
        };
        Side::BOTH.into_iter().find(|&side| {
            let in_time = nearest(side) < 3.0 * self.referee.config.limits.advantage_s;
            in_time && nearest(side) + self.limits.advantage_lead_m < nearest(side.opponents())
        })
    }

    /// Play goes on when a team-mate will get to the ball first, well away from his own goal, and
    /// there is neither a penalty nor a sending-off to give.
    fn is_advantage(&self, foul: &Foul, at: Vec2) -> bool {
        let side = foul.by.side().opponents();
        let dismissal = foul.severity == Severity::ExcessiveForce
            || foul.stops == Threat::ObviousChance
            || self.referee.is_cautioned(foul.by) && foul.severity == Severity::Reckless;
        let leads = self.first_to_the_ball(&[Some(foul.by), foul.on]) == Some(side);
        leads
            && !dismissal
            && side.turn(at).x > -10.0
            && !self.referee.field().in_penalty_area(side.turn(at))
    }

    fn play(&self, touch: Touch, before: &BallState, loose_s: f32) -> Play {
        let (by, attackers) = (touch.by, touch.by.side().opponents());
        let saves = self.referee.is_goal_bound(before, attackers)
            && self.referee.field().in_penalty_area(attackers.turn(self.sight.spot()));
        let had_time = loose_s >= self.limits.controlled_play_s
            && before.velocity.length() <= self.limits.controlled_play_mps;
        let controlled = match touch.kind {
            TouchKind::Miscontrol => self.overrule.controlled.unwrap_or(had_time && !saves),
            TouchKind::Deflection | TouchKind::Parry => false,
            TouchKind::Tackle => had_time,
            // Kicking a shot off the line is a save, however well it is struck.
            TouchKind::Strike(Purpose::Clearance) if saves => had_time,
            _ => true,
        };
        let arm = match touch.kind {
            TouchKind::Catch | TouchKind::Parry => Some(Arm::Deliberate),
            TouchKind::Deflection | TouchKind::Miscontrol => self.arm(by),
            _ => None,
        };
        let stops = match arm {
            // A shot that the keeper could still have saved is a promising attack, and no more.
            Some(_) if saves && self.is_behind_keeper(by) => Threat::ObviousChance,
            Some(Arm::Deliberate) if saves => Threat::PromisingAttack,
            Some(_) => Threat::Nothing,
            None if self.referee.phase.hit_referee.is_some() => self.threat(by, None),
            None => Threat::Nothing,
        };
        Play {
            touch,
            controlled,
            arm,
            stops: self.overrule.stops.filter(|_| arm.is_some()).unwrap_or(stops),
        }
    }

    fn is_behind_keeper(&self, player: PlayerId) -> bool {
        let attackers = player.side().opponents();
        let to_goal =
            |player| attackers.turn(self.sight.place(player)).distance(self.referee.field().goal());
        let keeper = self.sight.team(player.side()).find(|mate| mate.is_keeper());
        keeper.is_none_or(|keeper| keeper == player || to_goal(player) < to_goal(keeper))
    }

    /// Whether the ball is against an arm, and whether that arm is where running puts it.
    fn arm(&self, player: PlayerId) -> Option<Arm> {
        let pose =
            Pose::playing(&self.sight.figures[player.index()].as_seen(), self.sight.ball.position);
        let reach = pose.arm_at(self.sight.ball.position)?;
        let judged = if reach > self.limits.natural_arm_m { Arm::Spread } else { Arm::Natural };
        Some(self.overrule.arm.unwrap_or(judged))
    }

    /// An attacker in an offside position who is close enough to challenge the defender playing it.
    fn challenger(&self, touch: Touch) -> Option<PlayerId> {
        let near = |&player: &PlayerId| {
            self.sight.place(player).distance(self.sight.spot()) < self.limits.challenging_m
        };
        self.sight
            .team(touch.by.side().opponents())
            .filter(near)
            .find(|&player| self.referee.is_flagged(player))
    }

    /// A team-mate of the shooter who hides a goal-bound shot from the keeper.
    fn screen(&self, touch: Touch) -> Option<PlayerId> {
        let side = touch.by.side();
        if touch.kind != TouchKind::Strike(Purpose::Shot)
            || !self.referee.is_goal_bound(&self.sight.ball, side)
        {
            return None;
        }
        let keeper =
            self.sight.place(self.sight.team(side.opponents()).find(|player| player.is_keeper())?);
        self.sight.team(side).filter(|&mate| mate != touch.by).find(|&mate| {
            let (place, ball) = (self.sight.place(mate), self.sight.spot());
            let along = nearest_along(ball, keeper, place);
            (0.5..1.0).contains(&along)
                && ball.lerp(keeper, along).distance(place) < self.limits.screening_m
        })
    }
}
