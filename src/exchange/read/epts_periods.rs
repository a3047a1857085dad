//! The periods that EPTS metadata states, by their frames or by the time of day.

use super::{
    cdf::utc_seconds,
    epts_meta::{parameter_number, parameter_text},
    table::plain,
    xml::{Element, Fault},
};

const NAMES: [&str; 4] = ["firsthalf", "secondhalf", "firstextrahalf", "secondextrahalf"];
/// Times of day are given to the second.
const SLACK_S: f64 = 2.0;

/// A period, in frame counts.
#[derive(Clone, Copy)]
pub(super) struct Period {
    pub number: u8,
    pub start: f64,
    pub end: Option<f64>,
}

/// The last period to have started, unless it is over.
pub(super) fn period_at(periods: &[Period], count: f64) -> Option<&Period> {
    let period = periods.iter().rfind(|period| period.start <= count);
    period.filter(|period| period.end.is_none_or(|end| count <= end))
}

/// One end of a session, as far as it is stated.
#[derive(Clone, Copy, Default)]
struct Bound {
    frame: Option<f64>,
    /// In seconds of UTC.
    time: Option<f64>,
}

impl Bound {
    fn read(session: &Element, name: &str) -> Result<Self, Fault> {
        let read = |time: &str| utc_seconds(&format!("1970-01-01T{time}")).or(utc_seconds(time));
        let frame = parameter_number(session, &format!("{}frame", plain(name)))?;
        let frame = frame.or(session.number(&format!("{name}Frame"))?);
        let time = match session.text_of(name).map(read).transpose() {
            Err(cause) if frame.is_none() => return Err(session.fault(cause)),
            time => time.unwrap_or_default(),
        };
        Ok(Self { frame, time })
    }
}

struct Session {
    number: u8,
    start: Bound,
    end: Bound,
}

#[derive(Default)]
pub(super) struct Schedule {
    periods: Vec<Session>,
    /// The start of the session that holds them all.
    whole: Bound,
}

/// A period's number by what its session is called, if that says.
fn number_of(session: &Element) -> Option<u8> {
    let names =
        ["SessionType", "SessionName"].map(|name| session.text_of(name).unwrap_or_default());
    let name = plain(&names.concat());
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let label = parameter_text(session, "label").and_then(|label| label.parse().ok());
    let extra = if has(&["extra", "overtime"]) { 2 } else { 0 };
    match () {
        _ if has(&["penalt", "shootout"]) => Some(5),
        _ if has(&["first", "1"]) => Some(1 + extra),
        _ if has(&["second", "2"]) => Some(2 + extra),
        _ => label.filter(|number| (1..=5).contains(number)),
    }
}

impl Schedule {
    /// From the global parameters, as Metrica writes them, or else from the sessions.
    pub(super) fn read(document: &Element, config: &Element) -> Result<Self, Fault> {
        let mut schedule = Self::default();
        for (name, number) in NAMES.iter().zip(1..) {
            let [start, end] = ["start", "end"].map(|end| {
                parameter_number(config, &format!("{name}{end}"))
                    .map(|frame| Bound { frame, time: None })
            });
            let (start, end) = (start?, end?);
            schedule.periods.extend(start.frame.map(|_| Session { number, start, end }));
        }
        let sessions =
            if schedule.periods.is_empty() { document.all("Session") } else { Vec::new() };
        let mut found = Vec::new();
        for session in sessions {
            let kind = plain(session.text_of("SessionType").unwrap_or_default());
            let has = |words: &[&str]| words.iter().any(|word| kind.contains(word));
            if has(&["period", "half", "extratime", "shootout", "penalt"]) && !has(&["halftime"]) {
                let (start, end) = (Bound::read(session, "Start")?, Bound::read(session, "End")?);
                if start.frame.or(start.time).is_none() {
                    return Err(session.fault("a period needs a <Start> or a Start Frame"));
                }
                found.push((session, start, end));
            } else if has(&["match"]) {
                schedule.whole = Bound::read(session, "Start").unwrap_or_default();
            }
        }
        let is_timed = found.iter().all(|(_, start, _)| start.time.is_some());
        let when = |start: &Bound| if is_timed { start.time } else { start.frame };
        if found.iter().all(|(_, start, _)| when(start).is_some()) {
            found.sort_by(|a, b| when(&a.1).unwrap_or(0.0).total_cmp(&when(&b.1).unwrap_or(0.0)));
        }
        for (session, start, end) in found {
            let next = schedule.periods.last().map_or(1, |last| last.number + 1);
            let number = number_of(session).unwrap_or(next).max(next);
            if number > 5 {
                return Err(session.fault("a match has five periods at most"));
            }
            schedule.periods.push(Session { number, start, end });
        }
        Ok(schedule)
    }

    /// The frame at which the match ends, if that is stated as a frame.
    pub(super) fn last_frame(&self) -> Option<f64> {
        self.periods.last()?.end.frame
    }

    /// With a frame that is known to be at a time of day.
    fn anchored(&self, frame: f64, time: f64, rate_hz: f64) -> Vec<Period> {
        let count =
            |it: Bound| it.frame.or(it.time.map(|it| frame + ((it - time) * rate_hz).round()));
        let period = |it: &Session| {
            Some(Period { number: it.number, start: count(it.start)?, end: count(it.end) })
        };
        self.periods.iter().filter_map(period).collect()
    }

    /// As if no frames were counted in the intervals. None unless they then end with the frames.
    fn end_to_end(&self, counts: &[f64], rate_hz: f64) -> Option<Vec<Period>> {
        let (mut next, mut periods) = (*counts.first()?, Vec::new());
        for Session { number, start, end } in &self.periods {
            periods.push(Period { number: *number, start: next, end: None });
            next += ((end.time? - start.time?) * rate_hz).round();
        }
        (periods.len() > 1 && (next - counts.last()?).abs() <= SLACK_S * rate_hz).then_some(periods)
    }

    /// The periods of a file that has these frames, and what was assumed to find them. `first` is
    /// the frame that the metadata lays out first.
    pub(super) fn periods(
        &self,
        counts: &[f64],
        first: f64,
        rate_hz: f64,
    ) -> (Vec<Period>, Option<String>) {
        let starts = || self.periods.iter().map(|it| it.start).chain([self.whole]);
        let (Some(opening), Some(&tracked)) = (self.periods.first(), counts.first()) else {
            let note = "No periods are stated, so it is one, from the first frame.".to_owned();
            let start = counts.first().copied().unwrap_or_default();
            return (vec![Period { number: 1, start, end: None }], Some(note));
        };
        if let Some((frame, time)) = starts().find_map(|it| it.frame.zip(it.time)) {
            return (self.anchored(frame, time, rate_hz), None);
        } else if self.periods.iter().all(|it| it.start.frame.is_some()) {
            let mut periods = self.anchored(0.0, 0.0, rate_hz);
            periods
                .iter_mut()
                .zip(&self.periods)
                .for_each(|(it, stated)| it.end = stated.end.frame);
            return (periods, None);
        }
        // Counting may start with the whole session or with the kick-off, and at either frame.
        let frames = [if (tracked - first).abs() <= 1.0 { tracked } else { first }, tracked];
        let times = [self.whole.time, opening.start.time].into_iter().flatten();
        let readings =
            times.flat_map(|time| frames.map(|frame| self.anchored(frame, time, rate_hz)));
        let outside = |periods: &[Period]| {
            counts.iter().filter(|&&it| period_at(periods, it).is_none()).count()
        };
        let best =
            readings.reduce(|best, it| if 2 * outside(&it) < outside(&best) { it } else { best });
        let periods = self.end_to_end(counts, rate_hz).or(best).unwrap_or_default();
        let starts = Vec::from_iter(periods.iter().map(|it| it.start.to_string())).join(", ");
        let note = format!(
            "The periods are stated by the time of day, and are taken to start at frames {starts}."
        );
        (periods, Some(note))
    }
}
