//! Fills in what was not tracked for a moment, and counts what stays unknown.

use super::course::{Course, Row};
use crate::{
    exchange::tracking::Tracking,
    pitch::{PLAYERS, Tick, geometry::BALL_RADIUS},
    record::LONGEST_JOIN,
};

/// A player who is lost for no longer than this is taken to have run straight.
const LONGEST_FILL: Tick = Tick(25);
/// Nobody runs this fast, so it is an error of tracking.
pub(super) const JUMP_MPS: f32 = 13.0;

/// The rows on either side of each run in which `is_there` fails.
fn gaps(rows: &[Row], is_there: impl Fn(&Row) -> bool) -> Vec<(Option<usize>, usize)> {
    let (mut all, mut last) = (Vec::new(), None);
    for index in (0..=rows.len()).filter(|&index| rows.get(index).is_none_or(&is_there)) {
        if index > last.map_or(0, |last| last + 1) {
            all.push((last, index));
        }
        last = Some(index);
    }
    all
}

/// How far through a gap each of its rows is, if it is short enough to be bridged.
fn shares(rows: &[Row], (from, to): (usize, usize), longest: Tick) -> Option<Vec<f32>> {
    let (start, end) = (&rows[from], rows.get(to)?);
    let share = |row: &Row| row.tick.since(start.tick) / end.tick.since(start.tick);
    (end.joins(start) && end.tick <= start.tick + longest)
        .then(|| rows[from + 1..to].iter().map(share).collect())
}

/// Returns the spans in which the ball was not seen.
pub(super) fn fill(
    course: &mut Course,
    tracking: &mut Tracking,
    has_height: bool,
) -> Vec<(Option<Tick>, Tick)> {
    describe_rate(course, tracking);
    let rows = &mut course.rows;
    let mut filled = 0;
    for place in 0..PLAYERS {
        for (from, to) in gaps(rows, |row| row.people[place].is_there) {
            let Some((from, shares)) =
                from.and_then(|from| Some((from, shares(rows, (from, to), LONGEST_FILL)?)))
            else {
                continue;
            };
            let [start, end] = [from, to].map(|index| rows[index].people[place]);
            for (row, share) in
                rows[from + 1..].iter_mut().zip(shares).filter(|_| start.number == end.number)
            {
                (row.people[place].at, row.people[place].is_there) =
                    (start.at.lerp(end.at, share), true);
                filled += 1;
            }
        }
    }
    tracking.tally(filled, "Players' positions filled in, across gaps of up to half a second");
    let (unseen, mut counts) = (gaps(rows, |row| row.sees_ball), [0; 2]);
    for &(from, to) in &unseen {
        let [start, end] =
            [from, Some(to)].map(|index| index.and_then(|it| rows.get(it)).map(|row| row.ball));
        let shares = from.and_then(|from| shares(rows, (from, to), LONGEST_JOIN));
        let (start, gap) = (start.or(end).unwrap_or_default(), from.map_or(0, |from| from + 1)..to);
        counts[usize::from(shares.is_none())] += gap.len();
        for (index, row) in rows[gap].iter_mut().enumerate() {
            row.ball = start
                .lerp(end.unwrap_or(start), shares.as_ref().map_or(0.0, |shares| shares[index]));
        }
    }
    tracking.tally(
        counts[0],
        "Frames with no ball, in which it is moved straight across a gap of up to 2 s",
    );
    tracking.tally(
        counts[1],
        "Frames with no ball for longer, in which it stays where it was last seen",
    );
    if !has_height {
        rows.iter_mut().for_each(|row| row.ball.z = BALL_RADIUS);
        tracking.note("The ball has no height, so it is shown on the grass.");
    }
    count_jumps(rows, tracking);
    let tick = |index: usize| rows.get(index).map_or(Tick(u32::MAX), |row| row.tick);
    unseen.into_iter().map(|(from, to)| (from.map(tick), tick(to))).collect()
}

fn describe_rate(course: &Course, tracking: &mut Tracking) {
    let steps = course.rows.windows(2).filter(|pair| pair[1].clock.period == pair[0].clock.period);
    let (joined, broken): (Vec<_>, Vec<_>) = steps.partition(|pair| pair[1].joins(&pair[0]));
    let seconds: f64 = joined.iter().map(|pair| f64::from(pair[1].tick.since(pair[0].tick))).sum();
    let rate = joined.len() as f64 / seconds;
    if !course.is_continuous() {
        return tracking.note("The frames are stills, so nobody has a velocity.");
    } else if rate < 24.0 {
        tracking.note(format!(
            "There are {rate:.1} frames a second, and those between are interpolated."
        ));
    }
    tracking.tally(broken.len(), "Breaks of more than 2 s in the tracking");
}

/// They are left as they are, since only the provider can say which side of one is right.
fn count_jumps(rows: &[Row], tracking: &mut Tracking) {
    let jumps = rows.windows(2).filter(|pair| pair[1].joins(&pair[0])).filter(|pair| {
        // Rounding alone can make a short step look fast.
        let reach = JUMP_MPS * pair[1].tick.since(pair[0].tick) + 0.3;
        let mut people = pair[0].people.iter().zip(&pair[1].people).take(PLAYERS);
        people.any(|(a, b)| {
            a.is_there && b.is_there && a.number == b.number && a.at.distance(b.at) > reach
        })
    });
    let mut jumps = jumps.map(|pair| pair[1].clock);
    if let Some(first) = jumps.next().filter(|_| !tracking.is_simulated) {
        let (period, seconds) = (first.period, first.elapsed.seconds());
        let what = format!(
            "Frames in which a player jumps, first at {seconds} s of period {period}, left as they are"
        );
        tracking.tally(1 + jumps.count(), what);
    }
}
