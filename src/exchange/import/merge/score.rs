//! Holds the goals that were found against the score that the files state.

use super::{
    Extent,
    goals::{Goal, Witness},
};
use crate::{
    exchange::{Hints, tracking::Tracking},
    files::FileError,
    pitch::Side,
};

fn score_of(goals: &[Goal]) -> [u16; 2] {
    Side::BOTH.map(|side| goals.iter().filter(|goal| goal.side == side).count() as u16)
}

/// Refuses a result that does not add up, unless the user has allowed that.
pub(super) fn dispute(
    cause: String,
    tracking: &mut Tracking,
    hints: Hints,
) -> Result<(), FileError> {
    if hints.is_partial {
        tracking.note(format!("In {}, {cause}.", tracking.stated.path.display()));
        return Ok(());
    }
    let error = FileError::new(&tracking.stated.path, cause);
    Err(error.adding("correct one of them, or --partial imports what there is"))
}

/// Leaves out the doubtful goals that the stated result has no room for. Returns whether the goals
/// are then the match's score, if anything states that.
pub(super) fn check(
    goals: &mut Vec<Goal>,
    tracking: &mut Tracking,
    extent: Extent,
    hints: Hints,
) -> Result<Option<bool>, FileError> {
    let is_sheet_whole = tracking.stated.lists_goals && tracking.stated.score.is_some();
    let on_sheet = Vec::from_iter(goals.iter().filter(|it| it.has(Witness::Sheet)).cloned());
    let listed = (!on_sheet.is_empty()).then(|| score_of(&on_sheet));
    let Some(stated) = tracking.stated.score.or(listed) else { return Ok(None) };
    let count = goals.len();
    let doubts: [&dyn Fn(&Goal) -> bool; 3] = [
        &|goal| goal.is_only_tracked() && !goal.is_seen(),
        &Goal::is_only_tracked,
        // A log may have a goal that was then disallowed.
        &|goal| is_sheet_whole && !goal.has(Witness::Sheet),
    ];
    for (is_doubtful, side) in doubts.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
        let is_spare = |goal: &Goal| goal.side == side && !goal.is_proved() && is_doubtful(goal);
        while score_of(goals)[side as usize] > stated[side as usize]
            && let Some(spare) = goals.iter().rposition(is_spare)
        {
            goals.remove(spare);
        }
    }
    tracking.tally(count - goals.len(), "Doubtful goals that the stated result lacks, left out");
    let found = score_of(goals);
    if found == stated || tracking.stated.score.is_none() {
        return Ok(Some(true));
    }
    let [stated_words, found_words] = [stated, found].map(|[home, away]| format!("{home}–{away}"));
    let cause = format!(
        "the score is stated as {stated_words}, and the events and the tracking give {found_words}"
    );
    let has_too_many = found[0] > stated[0] || found[1] > stated[1];
    let has_a_whole_log = tracking.is_ours && !tracking.entries.is_empty();
    if has_too_many || extent.is_whole || has_a_whole_log || !on_sheet.is_empty() {
        dispute(cause, tracking, hints)?;
    } else {
        tracking.note(format!("The files do not show the whole match: {cause}."));
    }
    Ok(Some(false))
}
