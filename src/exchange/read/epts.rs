//! The raw half of FIFA's EPTS format: a line for each frame, laid out as the metadata says.

use std::path::Path;

use super::{
    Reader,
    epts_meta::{Metadata, Register},
    from_top_left,
    lines::Lines,
    xml::Element,
};
use crate::{
    exchange::tracking::{Frame, Mark, Unit},
    files::{FileError, Source},
    pitch::Vec2,
};

/// What one line holds. Whatever it lacks is not a number.
struct Values {
    count: f64,
    ball: [f32; 3],
    people: Vec<[f32; 3]>,
}

fn number(text: &str) -> Result<f64, String> {
    match text.trim() {
        "" => Ok(f64::NAN),
        text => text.parse().map_err(|_| format!("`{text:.40}` is not a number")),
    }
}

impl Values {
    fn take(&mut self, register: &Register, text: &str) -> Result<(), String> {
        match *register {
            Register::FrameCount => self.count = number(text)?,
            Register::Person { index, axis } => self.people[index][axis] = number(text)? as f32,
            Register::Ball { axis } => self.ball[axis] = number(text)? as f32,
            Register::Other => {}
            // Somebody who is not tracked may be left out whole.
            Register::Split { .. } if text.is_empty() => {}
            Register::Split { ref separator, ref parts } => {
                let mut pieces = text.split(separator.as_str());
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
        }
        Ok(())
    }

    /// Reads a line by the layout that holds for its frame.
    fn read(&mut self, text: &str, metadata: &Metadata) -> Result<(), String> {
        let mut first_fault = None;
        for (frames, layout) in &metadata.layouts {
            let Register::Split { separator, parts } = layout else { continue };
            let place = parts.iter().position(|part| matches!(part, Register::FrameCount));
            let count =
                number(text.split(separator.as_str()).nth(place.unwrap_or(0)).unwrap_or(""));
            match count {
                Ok(count) if frames.contains(&count) => {
                    self.people.fill([f32::NAN; 3]);
                    (self.count, self.ball) = (count, [f32::NAN; 3]);
                    return self.take(layout, text);
                }
                Ok(count) => first_fault.get_or_insert(Ok(count)),
                Err(cause) => first_fault.get_or_insert(Err(cause)),
            };
        }
        let count = first_fault.unwrap_or(Ok(f64::NAN))?;
        Err(format!("the metadata has no layout for frame {count}, so it is of another match"))
    }
}

impl Reader<'_> {
    pub(super) fn epts(&mut self, xml: &Path, raw: &Path) -> Result<(), FileError> {
        let document = Element::read(&Source::read(xml)?)?;
        let mut metadata = Metadata::read(&document, &mut self.tracking)
            .map_err(|(line, cause)| FileError::at_line(xml, line, cause))?;
        let place = self.epts_places(&metadata);
        raw.clone_into(&mut self.tracking.frames_path);
        let mut lines = Lines::open(raw, self.progress)?;
        let people = vec![[f32::NAN; 3]; metadata.people.len()];
        let (mut values, mut outside) = (Values { count: f64::MIN, ball: [0.0; 3], people }, 0);
        while lines.advance()? {
            let before = values.count;
            values.read(lines.text.trim(), &metadata).map_err(|cause| lines.fault(cause))?;
            let count = values.count;
            if count <= before {
                return Err(lines.fault(format!("frame {count} comes after frame {before}")));
            } else if metadata.periods.is_empty() {
                self.tracking.note("No periods are stated, so it is one, from the first frame.");
                metadata.periods.push((1, count, None));
            }
            let period = metadata.periods.iter().rfind(|&&(_, start, _)| start <= count);
            let Some(&(period, start, _)) = period.filter(|it| it.2.is_none_or(|end| count <= end))
            else {
                outside += 1;
                continue;
            };
            let mut frame = Frame::new(lines.number, period, (count - start) / metadata.rate_hz);
            let point = |[x, y, _]: [f32; 3]| Some(Vec2::new(x, y)).filter(|at| at.is_finite());
            frame.ball = point(values.ball).map(&place);
            frame.height = Some(values.ball[2]).filter(|z| z.is_finite());
            for (&(who, is_keeper), &value) in metadata.people.iter().zip(&values.people) {
                let mark = point(value).map(|at| Mark { who, is_keeper, at: place(at) });
                mark.map_or(Ok(()), |mark| frame.add(mark)).map_err(|cause| lines.fault(cause))?;
            }
            self.tracking.push(frame)?;
        }
        if self.tracking.frames.is_empty() {
            let cause = format!("no frame lies in a period of {}", xml.display());
            return Err(lines.fault(cause).adding("the files are not of the same match"));
        }
        self.tracking.tally(outside, "Frames left out because they lie in no period");
        match metadata.periods.last().and_then(|&(_, _, end)| end) {
            // Providers differ on whether a period's last frame belongs to it.
            Some(end) if values.count + 1.0 < end => {
                let last = values.count;
                self.cut_short(&lines, &format!("it ends at frame {last}, and the match at {end}"))
            }
            _ => Ok(()),
        }
    }

    /// What puts x along the pitch and y up it.
    fn epts_places(&mut self, metadata: &Metadata) -> impl Fn(Vec2) -> Vec2 + use<> {
        let is_fraction = self.tracking.unit == Some(Unit::Fraction);
        let centre = metadata.centre.unwrap_or_default();
        let is_sideways = centre.x < centre.y;
        if is_sideways {
            self.tracking.note("The file's y runs along the pitch, so it is given a quarter turn.");
        }
        move |at| match is_fraction {
            true => from_top_left(at),
            false if is_sideways => -(at - centre).perp(),
            false => at - centre,
        }
    }
}
