//! What the ball meets on its way through a tick: the limb that went for it, or a body in its path.

use smallvec::SmallVec;

use super::{
    Contact, Contest, Permit,
    action::{Action, Stage},
    pose::{Capsule, Pose},
};
use crate::pitch::{
    Act, Figure, Gesture, Part, PlayerId, Segment, Touch, TouchKind, Vec3,
    geometry::{BALL_RADIUS, nearest_along},
};

/// The ball does not rebound from the player who has just played it.
const FOLLOW_THROUGH_S: f32 = 0.4;
/// The share of its speed along a limb that a glancing ball keeps.
const GLANCE: f32 = 0.75;
/// An arm gives way, and leaves the ball this share of the speed at which it hit.
const THROUGH_AN_ARM: f32 = 0.45;
/// A ball that comes to a tackling leg faster than this has been kicked, and is only blocked.
const TACKLED_MPS: f32 = 9.0;

/// Where on its path the ball meets a body.
#[derive(Clone, Copy)]
struct Hit {
    /// Nobody is the referee.
    by: Option<PlayerId>,
    segment: Segment,
    along: f32,
    /// What he was doing, if he meant it.
    action: Option<Action>,
}

/// Whether any of him could be on the ball's path.
fn is_near(figure: &Figure, path: [Vec3; 2]) -> bool {
    let (range_m, height_m) =
        if figure.gesture == Gesture::None { (0.85, 2.0) } else { (1.9, 2.9) };
    let [from, to] = path.map(Vec3::truncate);
    figure.position.distance_squared(to) < 3.0 * 3.0
        && figure.playing
        && path[0].z.min(path[1].z) < height_m
        && from.lerp(to, nearest_along(from, to, figure.position)).distance_squared(figure.position)
            < range_m * range_m
}

impl Contest<'_> {
    pub(super) fn touch_the_ball(
        &mut self,
        acting: &[PlayerId],
        path: [Vec3; 2],
    ) -> Option<Contact> {
        let has_come = |player: PlayerId| {
            let body = &self.bodies[player.index()];
            body.action.filter(|it| {
                it.stage == Stage::Reaching && body.figure.progress >= Gesture::CONTACT
            })
        };
        if self.ball.in_hands {
            let player = self.ball.holder?;
            let action =
                has_come(player).filter(|it| matches!(it.act, Act::Strike(_) | Act::Control(_)))?;
            let is_kicked = action.plan.gesture == Gesture::Strike;
            return Some(self.make(
                player,
                action,
                if is_kicked { Part::Foot } else { Part::Hands },
            ));
        }
        let feints = |&&player: &&PlayerId| has_come(player).is_some_and(|it| it.act == Act::Feint);
        if let Some(&player) = acting.iter().find(feints) {
            self.bodies[player.index()].action = None;
            return Some(Contact::Feint(player));
        }
        // Of two who meet it together, the one whose timing was the sooner has it.
        let when = |hit: &Hit| hit.along + hit.action.map_or(0.0, |it| 0.3 * it.errors.timing);
        let meant: SmallVec<[Hit; 2]> =
            acting.iter().filter_map(|&player| self.meant_hit(player, path)).collect();
        let stray = self.stray_hit(path, |player| meant.iter().all(|hit| hit.by != Some(player)));
        let first = meant.into_iter().chain(stray).min_by(|a, b| when(a).total_cmp(&when(b)))?;
        self.ball.state.position = path[0].lerp(path[1], first.along);
        let (Some(player), Some(action)) = (first.by, first.action) else {
            return self.rebound(first);
        };
        if matches!((self.permit, action.act), (Permit::Restart(_), Act::Catch)) {
            (self.ball.holder, self.ball.in_hands) = (Some(player), true);
            self.bodies[player.index()].settle_into(Gesture::HoldOverhead, self.now);
            return None;
        }
        let by_hand = first.segment.is_of_an_arm();
        Some(self.make(player, action, if by_hand { Part::Hands } else { first.segment.part() }))
    }

    fn meant_hit(&self, player: PlayerId, path: [Vec3; 2]) -> Option<Hit> {
        let body = &self.bodies[player.index()];
        let (action, figure) =
            (body.action.filter(|it| it.stage == Stage::Reaching)?, &body.figure);
        let leg = Segment::LEG[figure.reach.side()];
        let can_be_tackled = match self.ball.holder {
            Some(owner) => owner.side() != player.side(),
            None => self.ball.state.velocity.length() < TACKLED_MPS,
        };
        let (segments, from) = match figure.gesture {
            _ if matches!(self.permit, Permit::Nobody) => return None,
            Gesture::Touch | Gesture::Strike => (&leg[..2], Gesture::CONTACT),
            Gesture::Thigh => (leg, Gesture::CONTACT),
            Gesture::Chest => (Segment::TORSO, Gesture::CONTACT),
            Gesture::Jump => (&[Segment::Head][..], Gesture::CONTACT),
            Gesture::Gather => (Segment::HANDS, Gesture::CONTACT),
            Gesture::Leap => (Segment::ARMS, 0.3),
            Gesture::Lunge if action.act == Act::Tackle && can_be_tackled => (leg, 0.3),
            Gesture::Slide if can_be_tackled => (Segment::LEGS, 0.3),
            _ => return None,
        };
        if figure.progress < from {
            return None;
        }
        let (segment, along) = self.pose(player).stops(segments, path)?;
        Some(Hit { by: Some(player), segment, along, action: Some(action) })
    }

    /// The first body that the ball runs into, of those that `may` be.
    fn stray_hit(&self, path: [Vec3; 2], may: impl Fn(PlayerId) -> bool) -> Option<Hit> {
        if matches!(self.permit, Permit::Restart(_))
            || path[0] == path[1] && matches!(self.permit, Permit::Nobody)
        {
            return None;
        }
        let ball = &*self.ball;
        let is_recent = self.now.since(ball.touched_at) < FOLLOW_THROUGH_S;
        let exempt = ball.holder.or(ball.last_touch.filter(|_| is_recent).map(|touch| touch.by));
        let hit = |by: Option<PlayerId>, figure: &Figure| {
            let pose = Pose::of(&figure.as_seen());
            // A ball that has just been played from between two men's legs gets clear of them.
            let is_clear =
                |&(_, along): &(_, f32)| along > 0.0 || self.now.since(ball.touched_at) > 0.1;
            let (segment, along) = pose.stops(Segment::ALL, path).filter(is_clear)?;
            let away =
                pose.capsule(segment).gap_to(&Capsule::ball(path[0].lerp(path[1], along))).way;
            let closing = (figure.velocity.extend(0.0) - ball.state.velocity).dot(away);
            (closing > 0.4).then_some(Hit { by, segment, along, action: None })
        };
        let players = PlayerId::all().filter(|&player| {
            let body = &self.bodies[player.index()];
            is_near(&body.figure, path)
                && Some(player) != exempt
                && !body.is_making_way()
                && may(player)
        });
        let official =
            Some(self.referee).filter(|it| is_near(it, path)).and_then(|it| hit(None, it));
        let hits = players.filter_map(|player| hit(Some(player), self.figure(player)));
        hits.chain(official).min_by(|a, b| a.along.total_cmp(&b.along))
    }

    /// A dead ball comes off him too, but that is no touch.
    fn rebound(&mut self, Hit { by, segment, .. }: Hit) -> Option<Contact> {
        let figure = by.map_or(self.referee, |player| self.figure(player)).as_seen();
        let ball = &mut self.ball.state;
        let away = Pose::of(&figure).capsule(segment).gap_to(&Capsule::ball(ball.position)).way;
        let bounce =
            if segment.is_of_an_arm() { -THROUGH_AN_ARM } else { self.config.ball.body_bounce };
        let carried = figure.velocity.extend(0.0);
        let against = (ball.velocity - carried).project_onto_normalized(away);
        ball.velocity = carried + (ball.velocity - carried - against) * GLANCE - against * bounce;
        ball.spin *= 0.5;
        if ball.position.z < BALL_RADIUS + 0.02 {
            ball.velocity.z = ball.velocity.z.abs();
        }
        let is_live = matches!(self.permit, Permit::Anyone);
        let Some(by) = by.filter(|_| is_live) else {
            self.ball.look_ahead(self.now, self.config);
            return is_live.then_some(Contact::Referee);
        };
        let touch =
            Touch { by, kind: TouchKind::Deflection, part: segment.part(), meant_for: None };
        self.ball.touched(touch, self.now, self.config);
        Some(Contact::Touch(touch))
    }
}
