//! Who is credited with a goal. The Laws do not say, so this follows the custom of match records.

use super::{
    Field, Happening, MatchEvent, PlayerId, Purpose, Side, Tick, Touch, TouchKind, Vec3,
    geometry::{BALL_RADIUS, GRAVITY_MPS2},
};

/// A player's touches this close together are one attempt at the ball.
const ONE_ATTEMPT_S: f32 = 0.6;
/// A ball that is in the net this soon after he stopped it was never his.
const KEPT_S: f32 = 1.0;
/// The slowing of a ball on ordinary grass.
const ROLLING_MPS2: f32 = 1.1;
/// How far out the place of a touch may be. The shooter has the benefit of that doubt.
const DOUBT_M: f32 = 0.05;

/// The player credited with a goal for `side` at `now`, from the events before it, oldest first.
///
/// It is the last of `side` to touch the ball, unless an opponent then made the goal: by turning in
/// a ball that was not going in, or one that he had under control. That is his own goal. `None` if
/// the events since the last stoppage do not show whose it was.
pub(crate) fn scorer(
    earlier: &[MatchEvent],
    side: Side,
    now: Tick,
    field: &Field,
) -> Option<PlayerId> {
    let is_stoppage = |event: &MatchEvent| {
        use Happening::{Awarded, Goal, PeriodEnd};
        matches!(event.what, Awarded { .. } | Goal { .. } | PeriodEnd { .. })
    };
    let play = &earlier[earlier.iter().rposition(is_stoppage).map_or(0, |last| last + 1)..];
    let last = play.iter().rev().find_map(touch_of)?;
    let attackers_last = play.iter().enumerate().rev().find_map(|(index, event)| {
        touch_of(event).filter(|touch| touch.by.side() == side).map(|touch| (index, touch))
    });
    let Some((start, attacker)) = attackers_last else {
        // A keeper parries a shot, and here nothing says whose.
        let first = play.iter().find_map(touch_of)?;
        return (first.kind != TouchKind::Parry || last.kind.gives_possession()).then_some(last.by);
    };
    let is_a_shot =
        matches!(attacker.kind, TouchKind::Strike(Purpose::Shot) | TouchKind::Deflection);
    let contacts = || {
        let is_contact =
            |it: &&MatchEvent| touch_of(it).is_some() || it.what == Happening::Woodwork;
        play[start..].iter().filter(is_contact)
    };
    let stays_his = contacts().zip(contacts().skip(1)).all(|(from, to)| {
        let Some(touch) = touch_of(to) else { return true };
        let kept_it =
            matches!(touch.kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch)
                && now.since(to.tick) > KEPT_S;
        let same_attempt = touch_of(from).is_some_and(|before| before.by == touch.by)
            && to.tick.since(from.tick) <= ONE_ATTEMPT_S;
        // Further out, nobody can say that a pass or a cross would have gone in.
        let at_the_goal =
            touch.kind != TouchKind::Tackle && field.in_goal_area(side.turn(to.at.truncate()));
        !kept_it
            && (same_attempt || ((is_a_shot || at_the_goal) && was_going_in(from, to, side, field)))
    });
    Some(if stays_his { attacker.by } else { last.by })
}

fn touch_of(event: &MatchEvent) -> Option<Touch> {
    if let Happening::Touch { touch, .. } = event.what { Some(touch) } else { None }
}

/// Whether the ball that went from one contact to the next would have gone on into the goal.
fn was_going_in(from: &MatchEvent, to: &MatchEvent, side: Side, field: &Field) -> bool {
    let [start, end] = [from, to].map(|it| side.turn(it.at.truncate()).extend(it.at.z));
    let (way, seconds): (Vec3, f32) = (end - start, to.tick.since(from.tick));
    if way.x <= 0.0 || seconds <= 0.0 {
        return false;
    }
    // What is left to the goal line, as a multiple of what it has covered.
    let left = (field.half_length - end.x).max(0.0) / way.x;
    let (covered_m, left_s) = (way.truncate().length(), left * seconds);
    let rising_mps = way.z / seconds - 0.5 * GRAVITY_MPS2 * seconds;
    let height = end.z + rising_mps * left_s - 0.5 * GRAVITY_MPS2 * left_s * left_s;
    let doubt = (DOUBT_M * left).min(1.0);
    (end.y + way.y * left).abs() < field.goal_half_width + doubt
        && height < field.goal_height + BALL_RADIUS + doubt
        && (covered_m / seconds).powi(2) > 2.0 * ROLLING_MPS2 * covered_m * left
}

#[cfg(test)]
mod tests {
    use TouchKind::{Catch, Control, Deflection, Parry, Tackle};

    use super::*;
    use crate::pitch::{Clock, Part, RestartKind};

    const SHOT: TouchKind = TouchKind::Strike(Purpose::Shot);
    const PASS: TouchKind = TouchKind::Strike(Purpose::Pass);
    const CLEARANCE: TouchKind = TouchKind::Strike(Purpose::Clearance);

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Who {
        Striker,
        Winger,
        Defender,
        Keeper,
    }
    use Who::*;

    #[derive(Clone, Copy)]
    enum Step {
        By(Who, TouchKind),
        Post,
        Whistle,
    }
    use Step::*;

    /// Each step has its second and its place. The goal comes 0.4 s after the last.
    #[track_caller]
    fn credits(expected: Option<Who>, steps: &[(f32, Step, [f32; 3])]) {
        for (side, wing) in Side::BOTH.into_iter().flat_map(|side| [(side, 1.0), (side, -1.0)]) {
            let id = |who| match who {
                Striker => PlayerId::new(side, 9),
                Winger => PlayerId::new(side, 7),
                Defender => PlayerId::new(side.opponents(), 4),
                Keeper => PlayerId::new(side.opponents(), 0),
            };
            let events = steps.iter().map(|&(seconds, step, [x, y, z])| {
                let tick = Tick::from_seconds(seconds);
                let what = match step {
                    By(who, kind) => Happening::Touch {
                        touch: Touch { by: id(who), kind, part: Part::Foot, meant_for: None },
                        restart: None,
                    },
                    Post => Happening::Woodwork,
                    Whistle => Happening::Awarded { kind: RestartKind::Corner, side },
                };
                let at = Vec3::new(x * side.forward(), y * wing, z);
                MatchEvent { tick, clock: Clock { period: 1, elapsed: tick }, at, what }
            });
            let events: Vec<_> = events.collect();
            let now = events.last().map_or(Tick(0), |last| last.tick.after(0.4));
            assert_eq!(scorer(&events, side, now, &Field::FULL), expected.map(id));
        }
    }

    const SHOOTS: (f32, Step, [f32; 3]) = (0.0, By(Striker, SHOT), [40.0, 0.0, 0.1]);

    #[test]
    fn a_shot_that_was_going_in_stays_the_shooters() {
        credits(Some(Striker), &[SHOOTS]);
        for kind in [Deflection, CLEARANCE, PASS, Control] {
            credits(Some(Striker), &[SHOOTS, (0.4, By(Defender, kind), [48.0, 2.0, 0.6])]);
        }
        let parry = (0.6, By(Keeper, Parry), [51.5, 3.0, 1.0]);
        credits(Some(Striker), &[SHOOTS, parry, (0.7, Post, [52.4, 3.6, 1.0])]);
        credits(Some(Striker), &[SHOOTS, (0.2, By(Defender, Deflection), [44.0, 0.5, 0.4]), parry]);
        credits(Some(Striker), &[SHOOTS, parry, (1.1, By(Keeper, Deflection), [51.4, 2.8, 0.3])]);
    }

    #[test]
    fn a_shot_that_was_going_wide_or_over_or_coming_back_out_is_an_own_goal() {
        credits(Some(Defender), &[SHOOTS, (0.4, By(Defender, Deflection), [48.0, 3.0, 0.6])]);
        credits(Some(Keeper), &[SHOOTS, (0.45, By(Keeper, Parry), [50.0, 0.0, 2.6])]);
        let post = (0.6, Post, [52.3, 3.6, 0.5]);
        credits(Some(Keeper), &[SHOOTS, post, (0.7, By(Keeper, Deflection), [51.5, 2.8, 0.4])]);
        let parry = (0.6, By(Keeper, Parry), [51.5, 1.0, 1.0]);
        credits(
            Some(Defender),
            &[SHOOTS, parry, (0.9, By(Defender, Deflection), [49.0, 2.0, 1.0])],
        );
    }

    #[test]
    fn a_cross_a_pass_or_a_dribble_that_is_turned_in_is_an_own_goal() {
        let cross = (0.0, By(Winger, PASS), [47.0, 25.0, 0.1]);
        credits(Some(Defender), &[cross, (1.2, By(Defender, CLEARANCE), [49.0, 1.0, 1.7])]);
        let pass = (0.0, By(Winger, PASS), [30.0, 0.0, 0.1]);
        credits(Some(Defender), &[pass, (0.8, By(Defender, Deflection), [42.0, 0.0, 0.1])]);
        let dribble = (0.0, By(Striker, TouchKind::Carry), [47.0, 0.0, 0.1]);
        credits(Some(Defender), &[dribble, (0.3, By(Defender, Tackle), [49.0, 0.0, 0.1])]);
    }

    #[test]
    fn a_cross_that_is_dropping_in_is_the_wingers_though_the_keeper_touches_it() {
        let cross = (0.0, By(Winger, PASS), [35.0, 20.0, 0.1]);
        credits(Some(Winger), &[cross, (1.5, By(Keeper, Parry), [51.5, 1.0, 2.4])]);
    }

    #[test]
    fn a_ball_that_an_opponent_had_made_his_own_is_an_own_goal() {
        let catch = (0.6, By(Keeper, Catch), [50.0, 0.0, 1.0]);
        credits(Some(Keeper), &[SHOOTS, catch, (3.0, By(Keeper, PASS), [51.0, 0.0, 1.2])]);
        credits(Some(Defender), &[(0.0, By(Defender, PASS), [40.0, 0.0, 0.1])]);
    }

    #[test]
    fn a_team_mate_who_touches_it_last_has_the_goal() {
        credits(Some(Winger), &[SHOOTS, (0.4, By(Winger, Deflection), [48.0, 1.0, 0.5])]);
    }

    #[test]
    fn nobody_is_named_unless_play_since_the_last_stoppage_shows_him() {
        credits(None, &[]);
        credits(None, &[SHOOTS, (1.0, Whistle, [52.0, 33.0, 0.0])]);
        credits(None, &[(0.0, By(Keeper, Parry), [51.0, 0.0, 1.0])]);
    }
}
