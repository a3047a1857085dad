//! The kicks of a shoot-out, which are no goals of the match.

use super::{apart_s, by_shirt, score::dispute};
use crate::{
    exchange::{
        Hints,
        entry::{EventKind, Outcome},
        import::{course::Course, fit::Fitted},
        tracking::Tracking,
    },
    files::FileError,
    pitch::{Clock, Happening, MatchEvent, RestartKind, Shirt, ShootOut, Side, Tick},
};

/// A kick's rows of different kinds are this close together, and its repeats this.
const ONE_KICK_S: f32 = 10.0;
const REPEAT_S: f32 = 1.0;

#[derive(Clone, Copy)]
struct Kick {
    tick: Tick,
    deed: EventKind,
    side: Side,
    by: Option<Shirt>,
    scored: bool,
}

fn kicks(rows: &[Fitted], is_on_sheet: bool) -> Vec<Kick> {
    use EventKind::{Goal, Restart, ShootOutKick, Shot};
    let rows = rows.iter().filter(|it| it.entry.is_on_sheet() == is_on_sheet);
    let mut kicks = Vec::from_iter(rows.filter_map(|&Fitted { entry, tick, .. }| {
        let is_a_kick =
            matches!(entry.deed, ShootOutKick | Shot | Goal | Restart(RestartKind::Penalty));
        let (side, by) = (entry.side.filter(|_| is_a_kick)?, entry.shirt(entry.number));
        let scored = entry.deed == Goal || entry.outcome == Some(Outcome::Goal);
        Some(Kick { tick, deed: entry.deed, side, by, scored })
    }));
    kicks.dedup_by(|again, first| {
        let reach = if again.deed == first.deed { REPEAT_S } else { ONE_KICK_S };
        let is_same = again.side == first.side
            && again.by.zip(first.by).is_none_or(|(a, b)| a == b)
            && apart_s(again.tick, first.tick) <= reach;
        if is_same {
            *first =
                Kick { by: first.by.or(again.by), scored: first.scored || again.scored, ..*again };
        }
        is_same
    });
    kicks
}

/// Whether the teams took turns until one could no longer be caught.
fn is_complete(kicks: &[Kick], ShootOut { taken, scored }: ShootOut) -> bool {
    let round = taken[0].max(taken[1]).max(5);
    let has_won = |side: usize| scored[side] > scored[1 - side] + round - taken[1 - side];
    kicks.windows(2).all(|pair| pair[0].side != pair[1].side) && (has_won(0) || has_won(1))
}

/// How often the ball comes into play in it.
fn tracked_kicks(course: &Course) -> usize {
    let pairs = course.rows.windows(2).filter(|pair| pair[0].clock.period == Clock::SHOOT_OUT);
    pairs.filter(|pair| (pair[0].in_play, pair[1].in_play) == (Some(false), Some(true))).count()
}

/// The kicks among the `rows` of its period, and how it ended. `None` if there was no shoot-out,
/// or nothing tells its result.
pub(super) fn reconcile(
    course: &Course,
    rows: &[Fitted],
    tracking: &mut Tracking,
    hints: Hints,
) -> Result<(Vec<MatchEvent>, Option<ShootOut>), FileError> {
    // A sheet has only those that scored.
    let kicks = Some(kicks(rows, false))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| self::kicks(rows, true));
    let (mut events, mut tally) = (Vec::new(), ShootOut::default());
    for &Kick { tick, side, by, scored, .. } in &kicks {
        tally.count(side, scored);
        let kick = |by| Happening::ShootOutKick { by, scored };
        let nearest = || {
            let row = course.at(tick);
            let (taker, _) = row.nearest(row.ball.truncate(), |player| player.side() == side)?;
            Some(vec![row.event(kick(taker))])
        };
        events.extend(
            by.and_then(|by| by_shirt(course, (tick, by), kick))
                .or_else(nearest)
                .into_iter()
                .flatten(),
        );
    }
    let words = |[home, away]: [u16; 2]| format!("{home}–{away}");
    let found = words(tally.scored);
    let is_tracked = course.rows.last().is_some_and(|row| row.clock.period == Clock::SHOOT_OUT);
    match tracking.stated.shoot_out {
        Some(stated) if stated == tally.scored => {}
        Some(stated) if stated[0] < tally.scored[0] || stated[1] < tally.scored[1] => {
            let cause = format!("the shoot-out is stated as {}, and its kicks give {found}", words(stated));
            dispute(cause, tracking, hints)?;
        }
        Some(stated) => {
            tracking.note(format!(
                "The log lacks some of the shoot-out's kicks, so it ends {} as stated, and not {found}.",
                words(stated)
            ));
            let taken = [0, 1].map(|side| tally.taken[side].saturating_add(stated[side] - tally.scored[side]));
            tally = ShootOut { taken, scored: stated };
        }
        None if kicks.is_empty() => {
            if is_tracked {
                tracking.note("No kick of the shoot-out is logged, so its result is not known.");
            }
            return Ok((events, None));
        }
        None if is_complete(&kicks, tally) && kicks.len() >= tracked_kicks(course) => {}
        None => tracking.note(format!(
            "The shoot-out's kicks give {found}, but are fewer than Law 10 or the tracking needs, so some may be missing."
        )),
    }
    Ok((events, Some(tally)))
}
