//! Films a lesson's incidents for a pack, one after another in one studio.

use std::path::Path;

use super::{
    Captions, FilmError,
    studio::{Studio, Subject},
    video::Video,
};
use crate::{
    app::{
        WindowSize,
        playback::{Disclosure, Footage, Moment, RUN_UP_S},
        viewer::still::png,
    },
    refereeing::{Excerpt, lesson::SavedAngle},
};

pub(crate) struct PackCamera {
    size: WindowSize,
    studio: Option<Studio>,
}

impl PackCamera {
    pub(crate) fn new(size: WindowSize) -> Self {
        Self { size, studio: None }
    }

    fn on(
        &mut self,
        footage: Footage,
        angle: SavedAngle,
        is_bare: bool,
    ) -> Result<&mut Studio, FilmError> {
        let subject = Subject {
            footage,
            angle,
            offside: None,
            captions: Captions { is_bare, ..Captions::default() },
        };
        let studio = match self.studio.take() {
            Some(mut studio) => {
                studio.turn_to(subject);
                studio
            }
            None => Studio::open(subject, self.size)?,
        };
        Ok(self.studio.insert(studio))
    }

    /// An MP4 with nothing in it that tells the answer. Returns what the user should know of it.
    pub(crate) fn clip(
        &mut self,
        excerpt: &Excerpt,
        angle: &SavedAngle,
        out: &Path,
    ) -> Result<Option<String>, FilmError> {
        let (mut footage, video) =
            (Footage::of_excerpt(excerpt, Disclosure::Hidden)?, Video::start(out, self.size)?);
        footage.frames.wind(Moment::from(excerpt.key).after(-RUN_UP_S))?;
        let span = (footage.frames.now(), footage.frames.end(), 1.0);
        self.on(footage, SavedAngle { lines: Vec::new(), ..angle.clone() }, true)?.record(
            video,
            span,
            |_, _| {},
        )
    }

    /// A PNG of the deciding moment, with its drawing.
    pub(crate) fn still(
        &mut self,
        excerpt: &Excerpt,
        angle: &SavedAngle,
    ) -> Result<Vec<u8>, FilmError> {
        let (footage, at) =
            (Footage::of_excerpt(excerpt, Disclosure::Whole)?, angle.at.unwrap_or(excerpt.key));
        png(self.on(footage, angle.clone(), false)?.shoot(Some(at.into()))?)
            .map_err(FilmError::CannotDraw)
    }
}
