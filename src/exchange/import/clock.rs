//! Times in order, and counted from each period's own kick-off.

use super::Hints;
use crate::{
    exchange::{
        conventions::Timing,
        tracking::{Frame, Tracking, to_microseconds},
    },
    files::FileError,
    pitch::{Side, Vec2},
};

const HALF_S: f64 = 2700.0;
/// A period's first frame comes this soon after its kick-off, even among stills.
const PROMPT_S: f64 = 10.0;
/// Few periods have more added time than this.
const ADDED_S: f64 = 600.0;
/// A period that runs longer than this is a string of stills, with invented times.
const LONGEST_PERIOD_S: f64 = 4500.0;
/// An event that is logged this long before the kick-off is the kick-off.
const EARLY_S: f64 = 1.0;
/// How far from their places the ball and the players may be at a kick-off.
const KICK_OFF_SLACK_M: f32 = 1.5;
/// About this many frames are looked at to tell whether times are in seconds.
const SAMPLED_FRAMES: usize = 2000;

pub(super) fn put_in_order(tracking: &mut Tracking) -> Result<(), FileError> {
    let frames = &mut tracking.frames;
    let when = |frame: &Frame| (frame.period, frame.time_s);
    if !frames.is_sorted_by_key(when) {
        frames.sort_by(|a, b| a.period.cmp(&b.period).then(a.time_s.total_cmp(&b.time_s)));
    }
    if let Some(pair) = frames
        .windows(2)
        .find(|pair| when(&pair[0]) == when(&pair[1]) && pair[0].marks != pair[1].marks)
    {
        let (line, cause) = (pair[1].line, format!("line {} has the same time", pair[0].line));
        return Err(tracking.fault(line, cause).adding("a match has one frame at each"));
    }
    if frames.iter().all(|frame| frame.marks.is_empty()) {
        let cause = "there is no player's position here; a recording needs tracking";
        return Err(FileError::new(&tracking.frames_path, cause));
    }
    Ok(())
}

/// The ball's place, if a player is at it and it parts the teams. `scale` makes metres.
pub(super) fn kick_off_spot(frame: &Frame, scale: Vec2) -> Option<Vec2> {
    let ball = frame.ball? * scale;
    let places = |side| frame.team(side).map(|(_, mark)| mark.at * scale - ball);
    let is_behind = |side, sign: f32| places(side).all(|at| sign * at.x < KICK_OFF_SLACK_M);
    let is_parted =
        [1.0, -1.0].iter().any(|&it| is_behind(Side::Home, it) && is_behind(Side::Away, -it));
    let has_taker = Side::BOTH.into_iter().flat_map(places).any(|at| at.length() < 3.0);
    let has_teams = Side::BOTH.into_iter().all(|side| places(side).count() >= 4);
    (is_parted && has_taker && has_teams).then_some(ball)
}

/// A period's frames, on the file's clock.
#[derive(Clone, Copy)]
struct Span {
    period: u8,
    first: f64,
    last: f64,
    /// The mean time between frames.
    step: f64,
    opens_with_kick_off: bool,
    /// When it is found to have kicked off.
    began: f64,
}

impl Span {
    fn of(frames: &[Frame]) -> Self {
        let (first, last) = (frames[0].time_s, frames[frames.len() - 1].time_s);
        let spot = kick_off_spot(&frames[0], Vec2::ONE);
        Self {
            period: frames[0].period,
            first,
            last,
            step: (last - first) / (frames.len() - 1).max(1) as f64,
            opens_with_kick_off: spot.is_some_and(|spot| spot.length() < KICK_OFF_SLACK_M),
            began: 0.0,
        }
    }

    /// Whether its first frame is at a time, as near as a provider starts a period.
    fn opens_at(&self, time_s: f64) -> bool {
        (self.first - time_s).abs() <= PROMPT_S.min(time_s.abs() / 20.0).max(EARLY_S)
    }

    fn is_from_its_start(&self) -> bool {
        self.first - self.began <= PROMPT_S
    }
}

/// When a period starts on the scoreboard.
fn scoreboard(period: u8, half_s: f64) -> f64 {
    half_s * [0.0, 1.0, 2.0, 7.0 / 3.0, 8.0 / 3.0][usize::from(period) - 1]
}

/// What is known of a file's clock, as its periods are gone through.
struct Reckoning {
    /// Stated, or shown by when the second half starts.
    half_s: Option<f64>,
    is_said_to_run_on: bool,
    is_ours: bool,
    before: Option<Span>,
}

impl Reckoning {
    /// When a later period kicked off on the file's clock. None if it has a clock of its own, on
    /// which it may well start late.
    fn kick_off(&mut self, span: &Span) -> Option<f64> {
        let half_s = self.half_s.unwrap_or(HALF_S);
        let board = scoreboard(span.period, half_s);
        let length = if span.period == 2 { half_s } else { half_s / 3.0 };
        let runs_on = self.is_said_to_run_on || self.before.is_some_and(|it| it.began > 0.0);
        if span.opens_at(board) && (runs_on || self.before.is_some() || !self.is_ours) {
            return Some(board);
        } else if span.opens_at(-board) {
            // The earlier periods were taken off a clock that did not run on.
            return Some(-board);
        } else if !runs_on && self.before.is_some_and(|it| it.last > LONGEST_PERIOD_S) {
            return None;
        }
        let minute = (span.first / 60.0).round() * 60.0;
        let is_on_the_minute = minute > 0.0 && (span.first - minute).abs() <= EARLY_S;
        let before = self.before.filter(|it| span.first > it.first && span.first > EARLY_S);
        if span.period == 2
            && self.half_s.is_none()
            && is_on_the_minute
            && (self.is_said_to_run_on && minute < HALF_S || is_half_time(minute, before, span))
        {
            self.half_s = Some(minute);
            return Some(minute);
        }
        let is_after = before.is_some_and(|before| {
            let played = before.last - before.began;
            let is_whole = before.is_from_its_start()
                && self.half_s.is_none_or(|half_s| before.period > 2 || played > 0.95 * half_s);
            let pause = span.first - before.last;
            let is_like_it = played > 900.0 && span.last - span.first > 0.8 * played.min(length);
            is_whole
                && pause > -EARLY_S
                && (pause <= (1.5 * before.step).clamp(EARLY_S, 2.0 * PROMPT_S)
                    || span.opens_with_kick_off
                    || is_like_it && span.first < board)
        });
        let is_too_late = span.first > board && span.last > length + 2.0 * ADDED_S.min(length);
        let is_running = runs_on && (self.is_said_to_run_on || before.is_some());
        match () {
            _ if is_after => Some(span.first),
            _ if !is_too_late && !is_running => None,
            // The scoreboard cannot hold it, so the clock ran through the interval.
            _ if span.first < board || span.last > board + length + ADDED_S => Some(span.first),
            _ => Some(if span.opens_with_kick_off { span.first } else { board }),
        }
    }
}

/// Whether a second half that opens on a whole minute does so because halves are that long.
fn is_half_time(minute: f64, first_half: Option<Span>, second: &Span) -> bool {
    let is_usual = (1200.0..HALF_S).contains(&minute) && minute % 300.0 == 0.0;
    let Some(first_half) = first_half else { return is_usual && second.opens_with_kick_off };
    let added = first_half.last - minute;
    let may_be = added <= ADDED_S.min(minute / 2.0) && first_half.last < HALF_S && minute < HALF_S;
    let is_played_out = added >= -(minute / 20.0).max(first_half.step);
    may_be
        && (second.opens_with_kick_off
            || first_half.is_from_its_start() && (is_usual || is_played_out))
}

/// Rebases a clock that runs on through the match, and leaves out what comes before a kick-off.
/// Places must be in metres from the centre spot.
pub(super) fn count_from_kick_offs(tracking: &mut Tracking, hints: Hints) -> Result<(), FileError> {
    check_the_unit(tracking)?;
    let timing = tracking.timing.or(hints.timing);
    let mut reckoning = Reckoning {
        half_s: tracking.minutes.map(|minutes| 30.0 * f64::from(minutes)),
        is_said_to_run_on: timing == Some(Timing::Match),
        is_ours: tracking.is_ours,
        before: None,
    };
    let spans = Vec::from_iter(tracking.frames.chunk_by(|a, b| a.period == b.period).map(Span::of));
    let mut found = [None; 5];
    for mut span in spans {
        let Span { period, first, .. } = span;
        let is_open = period > 1 && timing != Some(Timing::Period);
        if let Some(began) = is_open.then(|| reckoning.kick_off(&span)).flatten() {
            span.began = to_microseconds(began);
            tracking.note(format!(
                "Period {period} starts at {first} s, so it is taken to have kicked off at {} s \
                 on the files' clock (import --clock).",
                span.began
            ));
        } else if is_open && !tracking.is_ours && reckoning.before.is_none_or(|it| first > it.last)
        {
            tracking.note(format!(
                "Period {period} starts at {first} s. That is taken as written, from its own \
                 kick-off (import --clock)."
            ));
        }
        (found[usize::from(period) - 1], reckoning.before) = (Some(span), Some(span));
    }
    tracking.minutes = tracking.minutes.or(reckoning.half_s.map(|half_s| (half_s / 30.0) as f32));
    for frame in &mut tracking.frames {
        let began = found[usize::from(frame.period) - 1].map_or(0.0, |span| span.began);
        frame.time_s = to_microseconds(frame.time_s - began);
    }
    if timing != Some(Timing::Period) {
        rebase_entries(tracking, found, reckoning.half_s.unwrap_or(HALF_S));
    }
    leave_out_the_wait(tracking)
}

/// A log may count as its tracking does, or in the other way. It is read in the one that fits.
fn rebase_entries(tracking: &mut Tracking, spans: [Option<Span>; 5], half_s: f64) {
    let runs_on = spans.iter().flatten().any(|span| span.began > 0.0);
    for (period, span) in (1..).zip(spans).skip(1) {
        let board = scoreboard(period, half_s);
        let times = tracking.entries.iter().filter(|it| it.period == period).map(|it| it.time_s);
        let misses = |began: &f64| {
            let (from, to) =
                span.map_or((0.0, f64::MAX), |it| (it.first - it.began, it.last - it.began));
            times
                .clone()
                .filter(|it| !(from - EARLY_S..to + EARLY_S).contains(&(it - began)))
                .count()
        };
        let tracked = span.map_or(if runs_on { board } else { 0.0 }, |span| span.began);
        let best = [0.0, board].into_iter().min_by_key(misses);
        let began = best.filter(|it| 2 * misses(it) < misses(&tracked)).unwrap_or(tracked);
        if began != tracked {
            tracking.note(format!(
                "In period {period} the events have a clock of their own, on which it kicked off \
                 at {began} s."
            ));
        }
        for entry in tracking.entries.iter_mut().filter(|entry| entry.period == period) {
            entry.time_s = to_microseconds(entry.time_s - began);
            entry.end_s = entry.end_s.map(|end_s| to_microseconds(end_s - began));
        }
    }
}

fn leave_out_the_wait(tracking: &mut Tracking) -> Result<(), FileError> {
    let is_play = |it: &&Frame| it.time_s < -ADDED_S && it.in_play == Some(true);
    let is_all = tracking.frames.iter().all(|it| it.time_s < 0.0 || it.marks.is_empty());
    if let Some(frame) = tracking.frames.iter().find(|it| is_all || is_play(it)) {
        let cause = format!(
            "there is play at {} s, before period {} kicks off",
            frame.time_s, frame.period
        );
        return Err(tracking.fault(frame.line, cause).adding("count times from the kick-off"));
    }
    let (frames, entries) = (tracking.frames.len(), tracking.entries.len());
    tracking.frames.retain(|frame| frame.time_s >= 0.0);
    tracking.entries.retain(|entry| entry.time_s >= -EARLY_S || entry.is_decisive());
    tracking.entries.iter_mut().for_each(|entry| entry.time_s = entry.time_s.max(0.0));
    tracking.tally(frames - tracking.frames.len(), "Frames before a kick-off, left out");
    tracking.tally(entries - tracking.entries.len(), "Events before a kick-off, left out");
    Ok(())
}

/// Milliseconds, or frame numbers, would be read as stills or as play in slow motion.
fn check_the_unit(tracking: &Tracking) -> Result<(), FileError> {
    let steps = tracking.frames.windows(2).filter(|pair| pair[0].period == pair[1].period);
    let (mut slow, mut all, mut travel) = (0, 0, 0.0);
    for pair in steps.take(SAMPLED_FRAMES) {
        let moves = pair[0].marks.iter().zip(&pair[1].marks).filter(|(a, b)| a.who == b.who);
        let furthest = moves.map(|(a, b)| a.at.distance(b.at)).fold(0.0, f32::max);
        let seconds = (pair[1].time_s - pair[0].time_s) as f32;
        slow += usize::from(
            seconds >= 1.0 && (0.01..0.6).contains(&furthest) && pair[0].marks.len() >= 14,
        );
        (all, travel) = (all + 1, travel + furthest);
    }
    if all >= 100 && 4 * slow > 3 * all {
        let (step, mean) =
            (tracking.frames[1].time_s - tracking.frames[0].time_s, travel / all as f32);
        let cause = format!(
            "frames are {step} apart and the fastest player moves {mean:.2} m between them, so the \
             time is not in seconds"
        );
        return Err(tracking.fault(tracking.frames[1].line, cause));
    }
    Ok(())
}
