//! The raw half of FIFA's EPTS format: a line for each frame, laid out as the metadata says.

use std::path::Path;

use super::{
    Reader,
    epts_channels::Register,
    epts_meta::Metadata,
    epts_periods::{Period, period_at},
    from_top_left,
    identify::is_raw,
    lines::Lines,
    table::{MOST_TITLES, as_flag, is_unknown},
    xml::Element,
};
use crate::{
    exchange::{
        conventions::{Origin, Timing, Unit},
        tracking::{Frame, Mark, to_microseconds},
    },
    files::{FileError, Source},
    pitch::Vec2,
};

/// What one line holds. Whatever it lacks is not a number.
struct Values {
    count: f64,
    ball: [f32; 3],
    in_play: Option<bool>,
    people: Vec<[f32; 3]>,
    /// Whether no layout has a use for commas, so that one may be a decimal mark.
    is_comma_free: bool,
}

/// XML reads a tab that is typed into an attribute as a space.
fn pieces<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(if separator == " " && text.contains('\t') { "\t" } else { separator })
}

/// The piece of a line that counts its frame, if the line is laid out in this way.
fn count_in<'a>(register: &'a Register, text: &'a str) -> Option<&'a str> {
    match register {
        Register::FrameCount => Some(text),
        Register::Split { separator, parts } => parts
            .iter()
            .zip(pieces(text, separator))
            .find_map(|(part, piece)| count_in(part, piece)),
        _ => None,
    }
}

impl Values {
    fn number(&self, text: &str) -> Result<f64, String> {
        let text = text.trim();
        text.parse().or_else(|_| match text.replace(',', ".").parse() {
            Ok(number) if self.is_comma_free => Ok(number),
            _ if is_unknown(text) => Ok(f64::NAN),
            _ => Err(format!("`{text:.40}` is not a number")),
        })
    }

    fn take(&mut self, register: &Register, text: &str) -> Result<(), String> {
        match *register {
            Register::Person { index, axis, scale } => {
                self.people[index][axis] = self.number(text)? as f32 * scale
            }
            // Of a measure and an estimate, the first that is there stands.
            Register::Ball { axis, scale } if self.ball[axis].is_nan() => {
                self.ball[axis] = self.number(text)? as f32 * scale
            }
            Register::State { is_inverted } if !is_unknown(text.trim()) => {
                let flag = as_flag(text.trim()).ok_or_else(|| {
                    format!(
                        "`{text:.40}` does not say whether the ball is in play, as 1 or 0 would"
                    )
                })?;
                self.in_play = self.in_play.or(Some(flag != is_inverted));
            }
            // Somebody who is not tracked may be left out whole.
            Register::Split { ref separator, ref parts } if !text.trim().is_empty() => {
                let mut pieces =
                    pieces(text.trim_matches(|it| it == ' ' && separator != " "), separator);
                let mut found = 0;
                for (part, piece) in parts.iter().zip(&mut pieces) {
                    self.take(part, piece)?;
                    found += 1;
                }
                found += pieces.filter(|piece| !piece.trim().is_empty()).count();
                if found != parts.len() {
                    return Err(format!(
                        "the metadata has {} values between `{separator}` here, and the line has \
                         {found}",
                        parts.len()
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads a line by the layout that holds for its frame. Where two do, the later is tried first.
    fn read(&mut self, text: &str, metadata: &Metadata) -> Result<(), String> {
        let (mut misfit, mut unplaced) = (None, None);
        for layout in metadata.layouts.iter().rev() {
            match self.number(count_in(&layout.line, text).unwrap_or_default()) {
                Ok(count) if layout.frames.contains(&count) => {
                    self.people.fill([f32::NAN; 3]);
                    (self.count, self.ball, self.in_play) = (count, [f32::NAN; 3], None);
                    let Err(cause) = self.take(&layout.line, text) else { return Ok(()) };
                    misfit = misfit.or(Some(cause));
                }
                count => unplaced = Some(count),
            }
        }
        let count = misfit.map(Err).or(unplaced).unwrap_or(Ok(f64::NAN))?;
        Err(format!("the metadata has no layout for frame {count}, so it is of another match"))
    }
}

impl Reader<'_> {
    /// Returns when each period started, in seconds on the clock of the frames' counts.
    pub(super) fn epts(&mut self, xml: &Path, raw: &Path) -> Result<[Option<f64>; 5], FileError> {
        let document = Element::read(&Source::read(xml)?)?;
        let metadata = Metadata::read(&document, self.hints, &mut self.tracking)
            .map_err(|(line, cause)| FileError::at_line(xml, line, cause))?;
        xml.clone_into(&mut self.tracking.stated.path);
        raw.clone_into(&mut self.tracking.frames_path);
        let mut lines = Lines::open(raw, self.progress)?;
        let counts = self.epts_frames(&mut lines, &metadata)?;
        let first = metadata.layouts.iter().map(|it| *it.frames.start()).fold(f64::MAX, f64::min);
        let (periods, assumed) = metadata.schedule.periods(&counts, first, metadata.rate_hz);
        self.tracking.notes.extend(assumed);
        self.tracking.timing = Some(Timing::Period);
        let mut each = counts.iter();
        self.tracking.frames.retain_mut(|frame| {
            let placed = each.next().and_then(|&count| Some((count, period_at(&periods, count)?)));
            let Some((count, period)) = placed else { return false };
            frame.period = period.number;
            frame.time_s = to_microseconds((count - period.start) / metadata.rate_hz);
            true
        });
        if self.tracking.frames.is_empty() {
            let cause = format!("no frame lies in a period of {}", xml.display());
            return Err(lines.fault(cause).adding("the files are not of the same match"));
        }
        let outside = counts.len() - self.tracking.frames.len();
        self.tracking.tally(outside, "Frames left out because they lie in no period");
        // Providers differ on whether a period's last frame belongs to it.
        if let Some((end, last)) = metadata.schedule.last_frame().zip(counts.last())
            && last + 1.0 < end
        {
            self.cut_short(&lines, &format!("it ends at frame {last}, and the match at {end}"))?;
        }
        let mut starts = [None; 5];
        for Period { number, start, .. } in periods {
            starts[usize::from(number) - 1] = Some(start / metadata.rate_hz);
        }
        self.ids = metadata.ids;
        Ok(starts)
    }

    /// Reads every frame, as yet with no period or time, and returns their counts.
    fn epts_frames(
        &mut self,
        lines: &mut Lines,
        metadata: &Metadata,
    ) -> Result<Vec<f64>, FileError> {
        let (place, mut counts) = (self.epts_places(metadata), Vec::new());
        let has_comma = |it: &Register| matches!(it, Register::Split { separator, .. } if separator.contains(','));
        let mut values = Values {
            count: 0.0,
            ball: [0.0; 3],
            in_play: None,
            people: vec![[f32::NAN; 3]; metadata.people.len()],
            is_comma_free: !metadata.layouts.iter().any(|layout| layout.line.has(&has_comma)),
        };
        let (is_empty, mut titles) = (|text: &str| !text.contains(char::is_alphanumeric), 0);
        let is_a_title =
            |text: &str| text.starts_with(|it: char| !it.is_numeric()) && !is_raw(text);
        while lines.advance()? {
            if is_empty(&lines.text) {
                continue;
            } else if counts.is_empty() && titles < MOST_TITLES && is_a_title(&lines.text) {
                titles += 1;
                continue;
            }
            values.read(&lines.text, metadata).map_err(|cause| lines.fault(cause))?;
            if let Some(before) = counts.last().filter(|&&before| values.count <= before) {
                return Err(
                    lines.fault(format!("frame {} comes after frame {before}", values.count))
                );
            }
            counts.push(values.count);
            let mut frame = Frame::new(lines.number, 1, 0.0);
            let point = |[x, y, _]: [f32; 3]| Some(Vec2::new(x, y)).filter(|at| at.is_finite());
            (frame.ball, frame.in_play) = (point(values.ball).map(&place), values.in_play);
            frame.height = Some(values.ball[2]).filter(|z| z.is_finite());
            for (&(who, is_keeper), &value) in metadata.people.iter().zip(&values.people) {
                let mark = point(value).map(|at| Mark { who, is_keeper, at: place(at) });
                mark.map_or(Ok(()), |mark| frame.add(mark)).map_err(|cause| lines.fault(cause))?;
            }
            self.tracking.push(frame)?;
        }
        self.tracking.tally(titles, "Lines above the first frame that are taken as titles");
        Ok(counts)
    }

    /// What puts x along the pitch and y up it.
    fn epts_places(&mut self, metadata: &Metadata) -> impl Fn(Vec2) -> Vec2 + use<> {
        let is_fraction = self.tracking.unit == Some(Unit::Fraction);
        let is_sideways =
            !is_fraction && metadata.centre.is_some_and(|it| 0.0 < it.x && it.x < it.y);
        if is_sideways {
            self.tracking.note("The file's y runs along the pitch, so it is given a quarter turn.");
        }
        let place = move |at: Vec2| match is_fraction {
            true => from_top_left(at),
            false if is_sideways => -at.perp(),
            false => at,
        };
        self.tracking.origin = match (self.hints.origin, metadata.centre) {
            (Some(Origin::CentreAt(spot)), _) | (None, Some(spot)) => {
                Some(Origin::CentreAt(place(spot)))
            }
            (Some(Origin::Corner), Some(spot)) if is_sideways => {
                Some(Origin::CentreAt(place(spot)))
            }
            (origin, _) => origin,
        };
        place
    }
}
