//! Touches, read from where the ball changes its velocity beside a player.

use super::{course::Course, logged::touch, stoppages::Dead};
use crate::pitch::{Happening, MatchEvent, PlayerId, Purpose, Tick, TouchKind, Vec2};

/// The ball's velocity is measured over this long, on each side of a frame.
const SPAN: Tick = Tick(6);
/// A change in it of this much is a touch. Air and grass take a share of a fast ball's anyway.
const LEAST_CHANGE_MPS: f32 = 1.6;
const DRAG_SHARE: f32 = 0.12;
/// A leg's reach with tracking's error, and the highest ball that a head or a hand gets to.
const REACH_M: f32 = 1.9;
const HIGHEST_M: f32 = 2.8;
/// A ball that leaves this fast and goes this far was played, and not just lost.
const STRUCK_MPS: f32 = 4.0;
const STRUCK_M: f32 = 3.0;
/// A shot is this fast, from within this range, and aimed within this of the middle of the goal.
const SHOT_MPS: f32 = 12.0;
const SHOT_RANGE_M: f32 = 35.0;
const SHOT_WIDTH_M: f32 = 8.0;
/// An opponent who gets to a struck ball this soon, and does not keep it, has only blocked it.
const BLOCK_S: f32 = 0.4;

#[derive(Clone, Copy)]
struct Contact {
    row: usize,
    by: PlayerId,
    leaves: Vec2,
    /// Whether it is the first since the ball was dead.
    restarts: bool,
}

fn contacts(course: &Course, dead: &[Dead], has_height: bool) -> Vec<Contact> {
    let rows = &course.rows;
    let turn = |index: usize| {
        let row = &rows[index];
        let [comes, leaves] = [false, true].map(|ahead| course.ball_velocity(index, SPAN, ahead));
        let (comes, leaves) = comes.zip(leaves).filter(|_| row.in_play != Some(false))?;
        let change = comes.distance(leaves) - DRAG_SHARE * comes.length();
        let is_low = !has_height || row.ball.z < HIGHEST_M;
        (change > LEAST_CHANGE_MPS && is_low).then_some((change, leaves))
    };
    let turns: Vec<_> = (0..rows.len()).map(turn).collect();
    let nearest = |index: usize| rows[index].nearest(rows[index].ball.truncate(), |_| true);
    let (mut all, mut resumed) =
        (Vec::<Contact>::new(), dead.iter().filter_map(|it| it.until).peekable());
    for index in 0..rows.len() {
        let is_near =
            |other: &usize| rows[*other].tick.0.abs_diff(rows[index].tick.0) <= SPAN.0 + 2;
        let leaves = || course.ball_velocity(index, SPAN, true).unwrap_or_default();
        if resumed.next_if_eq(&rows[index].tick).is_some() {
            // The ball has already left him, so he is looked for where it lay.
            let taker = nearest(index.saturating_sub(1)).filter(|_| rows[index].sees_ball);
            all.extend(taker.map(|(by, _)| Contact {
                row: index,
                by,
                leaves: leaves(),
                restarts: true,
            }));
        } else if let Some((change, leaves)) = turns[index] {
            let later = (index + 1..rows.len()).take_while(is_near);
            let mut around = (0..index).rev().take_while(is_near).chain(later);
            let is_peak = around.all(|other| {
                turns[other].is_none_or(|(rival, _)| (rival, index) < (change, other))
            });
            let is_new = all.last().is_none_or(|last| !(last.restarts && is_near(&last.row)));
            let by = nearest(index).filter(|&(_, gap)| gap < REACH_M && is_peak && is_new);
            all.extend(by.map(|(by, _)| Contact { row: index, by, leaves, restarts: false }));
        }
    }
    all
}

fn is_shot(course: &Course, contact: &Contact) -> bool {
    let side = contact.by.side();
    let (from, way) =
        (side.turn(course.rows[contact.row].ball.truncate()), side.turn(contact.leaves));
    let to_go = course.field.half_length - from.x;
    from.distance(course.field.goal()) < SHOT_RANGE_M
        && way.x > 0.0
        && way.length() > SHOT_MPS * if to_go < 12.0 { 0.6 } else { 1.0 }
        && (from.y + way.y / way.x * to_go).abs() < SHOT_WIDTH_M
        && from.y.abs() < to_go + course.field.penalty_area().y / 2.0
}

/// A touch that is among the `logged` already is not found again.
pub(super) fn infer(
    course: &Course,
    dead: &[Dead],
    logged: &[MatchEvent],
    has_height: bool,
) -> Vec<MatchEvent> {
    let (contacts, rows) = (contacts(course, dead, has_height), &course.rows);
    let (mut events, mut last) = (Vec::new(), None::<(Contact, TouchKind)>);
    for (index, contact) in contacts.iter().enumerate() {
        let (row, by) = (&rows[contact.row], contact.by);
        let next = contacts.get(index + 1);
        let flight = &rows[contact.row..=next.map_or(rows.len() - 1, |next| next.row)];
        let stop =
            flight.windows(2).position(|it| it[1].in_play == Some(false) || !it[1].joins(&it[0]));
        let (end, next) =
            (&flight[stop.unwrap_or(flight.len() - 1)], next.filter(|_| stop.is_none()));
        let travel = end.ball.truncate().distance(row.ball.truncate());
        let (keeps_it, finds_a_mate) =
            (next.is_some_and(|it| it.by == by), next.is_some_and(|it| it.by.side() == by.side()));
        let before = last.filter(|_| !contact.restarts);
        let against = before.filter(|(before, _)| before.by.side() != by.side());
        let is_save = by.is_keeper()
            && against.is_some_and(|(_, kind)| kind == TouchKind::Strike(Purpose::Shot));
        let is_block = against.is_some_and(|(before, kind)| {
            kind == TouchKind::Strike(Purpose::Shot)
                || matches!(kind, TouchKind::Strike(_))
                    && row.tick.since(rows[before.row].tick) < BLOCK_S
        });
        let had_it = before.is_some_and(|(before, _)| before.by == by);
        let pace = travel > STRUCK_M && (contact.leaves.length() > STRUCK_MPS || finds_a_mate);
        let kind = match () {
            _ if is_save => {
                if keeps_it {
                    TouchKind::Catch
                } else {
                    TouchKind::Parry
                }
            }
            _ if is_block && !keeps_it => TouchKind::Deflection,
            _ if contact.restarts || pace && !keeps_it => TouchKind::Strike(match () {
                _ if finds_a_mate => Purpose::Pass,
                _ if is_shot(course, contact) => Purpose::Shot,
                _ if against.is_some()
                    && by.side().turn(row.ball.truncate()).x < -course.field.half_length / 3.0 =>
                {
                    Purpose::Clearance
                }
                _ => Purpose::Pass,
            }),
            _ if had_it => TouchKind::Carry,
            _ if against.is_some() && !keeps_it => TouchKind::Tackle,
            _ => TouchKind::Control,
        };
        last = Some((*contact, kind));
        let is_logged = |event: &MatchEvent| {
            event.tick.0.abs_diff(row.tick.0) <= 25
                && matches!(event.what, Happening::Touch { touch, .. } if touch.by == by)
        };
        let from = logged.partition_point(|event| event.tick.0 + 25 < row.tick.0);
        if !logged[from..].iter().take(8).any(is_logged) {
            events.push(row.event(touch(by, kind)));
        }
    }
    events
}
