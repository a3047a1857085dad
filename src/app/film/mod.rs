//! Pictures of a recording, drawn with no window: one as a PNG, or many as an MP4.

mod lens;
mod pack;
mod studio;
mod video;

use std::path::PathBuf;

use self::{
    studio::{Studio, Subject},
    video::Video,
};
use super::{WindowSize, playback::Footage};
use crate::{
    app::viewer::still::save_png,
    files::FileError,
    pitch::{PlayerId, Tick},
    record::Recording,
};

pub(crate) use lens::Lens;
pub(crate) use pack::PackCamera;

/// What to draw, and where to put it.
pub(crate) struct Film {
    pub recording: Recording,
    pub at: Tick,
    pub lens: Lens,
    /// The attacker through whom offside planes are drawn.
    pub offside: Option<PlayerId>,
    pub captions: Captions,
    pub size: WindowSize,
    pub out: PathBuf,
}

/// What is written on the picture, beside the score.
#[derive(Default)]
pub(crate) struct Captions {
    pub title: Option<String>,
    pub has_names: bool,
    /// Those that the coach drew, and one for each pass as it is played.
    pub has_arrows: bool,
    /// Whether the score and every measure are left out.
    pub is_bare: bool,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FilmError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("nothing can be drawn, because {0}")]
    CannotDraw(String),
    #[error("an MP4 needs ffmpeg, and there is none on the PATH; install it, or render a PNG")]
    NoFfmpeg,
    #[error("this ffmpeg has none of libx264, libopenh264 and mpeg4; install one that has libx264")]
    NoEncoder,
}

impl Film {
    fn studio(self) -> Result<Studio, FilmError> {
        let Self { recording, at, lens, offside, captions, size, .. } = self;
        let angle = lens.angle(&recording.sheets_at(at));
        let angle = angle.map_err(|cause| FileError::new(recording.path(), cause))?.into();
        let subject = Subject { footage: Footage::new(recording, at)?, angle, offside, captions };
        Studio::open(subject, size)
    }

    /// Saves the recorded frame that is nearest to its moment.
    pub(crate) fn still(self) -> Result<(), FilmError> {
        let out = self.out.clone();
        Ok(save_png(self.studio()?.shoot(None)?, &out)?)
    }

    /// Saves the play up to `to`, at `speed` times real speed. `progress` hears of each frame that
    /// is done, and how many there will be. Returns what the user should know of it, if anything.
    pub(crate) fn clip(
        self,
        to: Tick,
        speed: f64,
        progress: impl Fn(u64, u64),
    ) -> Result<Option<String>, FilmError> {
        let (from, video) = (self.at.into(), Video::start(&self.out, self.size)?);
        self.studio()?.record(video, (from, to, speed), progress)
    }
}
