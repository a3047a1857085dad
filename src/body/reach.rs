//! Who gets to the ball in this tick. Every contest is settled here, by a seeded draw.

use rand::RngExt;

use super::{Ability, Ball, Body, BodyConfig, Dice, running::DIVE_AIRBORNE, technique::Attempt};
use crate::pitch::{
    Act, Controls, Gesture, PLAYERS, Part, PlayerId, Restart, RestartKind, TICK_S, Tick, Touch,
    Vec2, geometry::nearest_along,
};

/// Nobody further from the ball than this can touch it within a tick.
pub(super) const OUT_OF_REACH_M: f32 = 3.0;
/// How far from the spot a throw-in may be taken.
const THROW_IN_LEEWAY_M: f32 = 2.0;

/// What a tick's physics has to tell the referee.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    Touch(Touch),
    /// A player took the man and not the ball.
    Challenge(Challenge),
    Feint(PlayerId),
    Woodwork,
    /// The ball hit the referee.
    Referee,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Challenge {
    pub by: PlayerId,
    pub on: PlayerId,
    /// Where they met.
    pub at: Vec2,
    /// Whether he held the man, with no attempt at the ball.
    pub holds: bool,
    /// The tackler's speed in m/s.
    pub speed: f32,
    /// From 0, face to face, to 1, straight from behind.
    pub from_behind: f32,
}

/// Who may play the ball.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Permit {
    Anyone,
    Nobody,
    /// The ball is on its spot for this restart.
    Restart(Restart),
}

/// The players around the ball, by [`PlayerId::index`].
pub(crate) struct BallContest<'a> {
    pub now: Tick,
    pub permit: Permit,
    pub bodies: &'a mut [Body; PLAYERS],
    pub controls: &'a [Controls; PLAYERS],
    pub abilities: &'a [Ability; PLAYERS],
    /// The scripted players, whose touches have no error.
    pub exact: [bool; PLAYERS],
    pub config: &'a BodyConfig,
}

/// Lets one player play the ball, if any wants to and can. `dice` settles a contest, and the
/// winner's own stream decides how well he plays it.
pub(crate) fn play_ball<'a>(
    ball: &mut Ball,
    scene: &mut BallContest,
    dice: &mut Dice,
    stream_of: impl FnOnce(PlayerId) -> &'a mut Dice,
) -> Option<Contact> {
    if matches!(scene.permit, Permit::Nobody) {
        return None;
    }
    if let Some(challenge) = PlayerId::all().find_map(|player| hold(player, scene)) {
        return Some(Contact::Challenge(challenge));
    }
    let mut winner = None;
    let mut total = 0.0;
    let spot = ball.state.position.truncate();
    let is_near = |player: &PlayerId| {
        scene.bodies[player.index()].figure.position.distance_squared(spot)
            <= OUT_OF_REACH_M.powi(2)
    };
    for player in PlayerId::all().filter(is_near) {
        let Some((part, stretch)) = claim(player, ball, scene) else { continue };
        let ability = &scene.abilities[player.index()];
        let strength = match part {
            Part::Hands => 3.0,
            Part::Head => 0.5 + ability.heading,
            Part::Foot | Part::Body => 0.5 + ability.control,
        } * (1.3 - stretch);
        total += strength;
        // Each claimant wins in proportion to his strength, whatever his number.
        if winner.is_none() || dice.random::<f32>() * total < strength {
            winner = Some(Attempt { player, part, stretch, exact: scene.exact[player.index()] });
        }
    }
    let attempt = winner?;
    if let (Permit::Restart(_), Act::Catch) =
        (scene.permit, scene.controls[attempt.player.index()].act)
    {
        (ball.holder, ball.in_hands) = (Some(attempt.player), true);
        scene.bodies[attempt.player.index()].begin(Gesture::HoldOverhead, f32::INFINITY);
        return None;
    }
    let contact = attempt.make(ball, scene, stream_of(attempt.player));
    if let Some(Contact::Touch(touch)) = contact {
        ball.touched(touch, scene.now, scene.config);
    }
    contact
}

/// Takes hold of an opponent within an arm's length, if that is what he wants.
fn hold(by: PlayerId, scene: &mut BallContest) -> Option<Challenge> {
    let body = &scene.bodies[by.index()];
    if !matches!(scene.controls[by.index()].act, Act::Hold)
        || scene.now < body.ready_at
        || !body.figure.playing
    {
        return None;
    }
    let (here, speed) = (body.figure.position, body.figure.velocity.length());
    let on = by.side().opponents().players().find(|opponent| {
        let figure = &scene.bodies[opponent.index()].figure;
        figure.playing && figure.position.distance(here) < scene.config.tackle.reach_m
    })?;
    scene.bodies[by.index()].ready_at = scene.now.after(3.0);
    scene.bodies[by.index()].begin(Gesture::Hold, 0.8);
    scene.bodies[on.index()].begin(Gesture::Fall, 2.0);
    Some(Challenge {
        by,
        on,
        at: scene.bodies[on.index()].figure.position,
        holds: true,
        speed,
        from_behind: 0.0,
    })
}

/// How a player can meet the ball now, with how far he must stretch, from 0 to 1.
fn claim(player: PlayerId, ball: &Ball, scene: &BallContest) -> Option<(Part, f32)> {
    let (body, act) = (&scene.bodies[player.index()], scene.controls[player.index()].act);
    let offset = ball.state.position.truncate() - body.figure.position;
    if !body.figure.playing || scene.now < body.ready_at || !is_allowed(player, act, ball, scene) {
        return None;
    }
    if ball.in_hands {
        let lets_go = matches!(act, Act::Strike(_) | Act::Control(_));
        return (ball.holder == Some(player) && lets_go && !body.is_off_his_feet())
            .then_some((Part::Hands, 0.0));
    }
    let config = scene.config;
    let (reach, height) = (&config.reach, ball.state.position.z);
    let owner = ball.holder.filter(|&holder| holder != player);
    let airborne = body.is_diving() && body.figure.progress < DIVE_AIRBORNE;
    let (part, limit) = match act {
        _ if airborne => {
            let extension = (body.figure.progress * 6.0).min(1.0);
            let extra = (config.keeper.dive_reach_m - config.keeper.reach_m) * extension;
            (Part::Hands, config.keeper.reach_m + extra)
        }
        _ if body.is_off_his_feet() => return None,
        Act::None | Act::Dive(_) | Act::Hold => return None,
        Act::Catch => (Part::Hands, config.keeper.reach_m),
        Act::Tackle | Act::Trip => {
            let opposed = owner.is_some_and(|owner| owner.side() != player.side());
            let within = offset.length() < config.tackle.reach_m && height < reach.foot_height_m;
            return (opposed && within).then_some((Part::Foot, 0.0));
        }
        // Nobody stretches for a ball that he has had no time to see.
        _ if ball.holder.is_none() && scene.now.since(ball.touched_at) < reach.reflex_s => {
            if height > reach.chest_height_m {
                return None;
            }
            (if height < reach.foot_height_m { Part::Foot } else { Part::Body }, reach.easy_m)
        }
        _ if height < reach.foot_height_m => (Part::Foot, reach.foot_m),
        _ if height < reach.chest_height_m => (Part::Body, reach.body_m),
        _ => (Part::Head, reach.body_m),
    };
    let ceiling =
        if part == Part::Hands { config.keeper.reach_height_m } else { reach.head_height_m };
    // A ball under another's control is only there to take when he has let it run too far.
    let guarded = owner.is_some_and(|owner| {
        let gap =
            scene.bodies[owner.index()].figure.position.distance(ball.state.position.truncate());
        owner.side() == player.side() || gap < reach.foot_m.max(offset.length())
    });
    if height > ceiling || guarded {
        return None;
    }
    // The ball covers up to 0.7 m in a tick, so its whole path is tested.
    let next = offset + (ball.state.velocity.truncate() - body.figure.velocity) * TICK_S;
    let along = nearest_along(offset, next, Vec2::ZERO);
    // A high ball uses up some of a keeper's reach, which leaves the top corners open.
    let rise = if part == Part::Hands { (height - reach.chest_height_m).max(0.0) } else { 0.0 };
    let gap = offset.lerp(next, along).length().hypot(0.7 * rise);
    // He waits for an easier touch only if one is quickly coming.
    let still_coming =
        along >= 1.0 && gap > reach.easy_m && offset.length() - next.length() > 0.5 * TICK_S;
    let stretch = ((gap - reach.easy_m) / (limit - reach.easy_m).max(0.01)).clamp(0.0, 1.0);
    (gap <= limit && !still_coming).then_some((part, stretch))
}

fn is_allowed(player: PlayerId, act: Act, ball: &Ball, scene: &BallContest) -> bool {
    let Permit::Restart(restart) = scene.permit else {
        return act != Act::Feint;
    };
    let at_spot =
        scene.bodies[player.index()].figure.position.distance(restart.spot) < THROW_IN_LEEWAY_M;
    let in_position = restart.kind != RestartKind::ThrowIn || (ball.in_hands && at_spot);
    player.side() == restart.side
        && match act {
            Act::Catch => restart.kind == RestartKind::ThrowIn,
            Act::Feint => restart.ready.is_some() && restart.kind == RestartKind::Penalty,
            Act::Strike(_) => restart.ready.is_some() && in_position,
            _ => false,
        }
}
