//! Which way the teams play in each period.

use crate::{
    exchange::tracking::{Frame, Tracking},
    pitch::{Clock, Side},
};

/// With fewer players of a team in view, their order along the pitch says little.
const LEAST_PLAYERS: usize = 7;
/// Two keepers behind their lines give about 50 m. This much outweighs what a file states.
const CLEAR_M: f32 = 20.0;

/// How far away's hindmost and foremost players are to the right of home's, added up.
fn stagger(frame: &Frame, least: usize) -> Option<f32> {
    let [home, away] = Side::BOTH.map(|side| {
        let xs = frame.team(side).map(|(_, mark)| mark.at.x);
        let ends = xs.clone().reduce(f32::min)? + xs.clone().reduce(f32::max)?;
        (xs.count() >= least).then_some(ends)
    });
    Some(away? - home?)
}

fn mean_stagger(frames: &[Frame], least: usize) -> f32 {
    let each = frames.iter().step_by(frames.len() / 1000 + 1).filter_map(|it| stagger(it, least));
    let (sum, count) = each.fold((0.0, 0.0), |(sum, count), stagger| (sum + stagger, count + 1.0));
    if count > 0.0 { sum / count } else { 0.0 }
}

/// Gives half a turn to each period in which home attacks toward −x.
pub(super) fn turn_home_to_the_right(tracking: &mut Tracking) {
    let (mut turned, mut notes) = ([false; 5], Vec::new());
    for frames in tracking.frames.chunk_by(|a, b| a.period == b.period) {
        let period = frames[0].period;
        let stated = tracking.home_attacks_right[usize::from(period) - 1];
        let seen = mean_stagger(frames, LEAST_PLAYERS);
        let is_clear = seen.abs() >= CLEAR_M && !tracking.is_simulated;
        let (right, ground) = match stated {
            // Both teams shoot at one goal.
            _ if period == Clock::SHOOT_OUT => continue,
            Some(right) if is_clear && right != (seen > 0.0) => {
                (!right, "by where the teams stand, although the files say otherwise")
            }
            Some(true) => continue,
            Some(false) => (false, "as the files say"),
            None if is_clear => (seen > 0.0, "by where the teams stand"),
            None => (mean_stagger(frames, 1) >= 0.0, "at a guess from where the teams stand"),
        };
        turned[usize::from(period) - 1] = !right;
        let way = if right { "right" } else { "left, so it is turned round" };
        notes.push(format!("In period {period}, {ground}, home attacks to the {way}."));
    }
    tracking.notes.extend(notes);
    if turned.contains(&true) {
        tracking.shift(|period, at| if turned[usize::from(period) - 1] { -at } else { at });
    }
}
