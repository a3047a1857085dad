//! Raw pictures in, an MP4 out, through the user's own ffmpeg.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use super::FilmError;
use crate::{
    app::WindowSize,
    files::{Draft, FileError},
};

pub(super) const FRAMES_PER_SECOND: u32 = 25;

/// Stops ffmpeg if the film is given up.
struct Encoder(Child);

impl Drop for Encoder {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An MP4 being made. The file takes its name when it is finished.
pub(super) struct Video {
    encoder: Encoder,
    /// A file, since a pipe that nobody reads would fill and stall ffmpeg.
    complaints: File,
    draft: Draft,
    path: PathBuf,
}

impl Video {
    pub(super) fn start(
        path: &Path,
        WindowSize(width, height): WindowSize,
    ) -> Result<Self, FilmError> {
        let fail = |cause: io::Error| FileError::new(path, format!("ffmpeg cannot start: {cause}"));
        let (draft, complaints) = (Draft::create(path)?, tempfile::tempfile().map_err(fail)?);
        // Without the protocol, a name such as `-y` or `rtmp:x` would be read as an instruction.
        let mut target = OsString::from("file:");
        target.push(draft.path_so_far());
        let started = Command::new("ffmpeg")
            .args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba", "-video_size"])
            .args([format!("{width}x{height}"), "-framerate".into(), FRAMES_PER_SECOND.to_string()])
            // Players expect 4:2:0 colour, which needs even sides.
            .args(["-i", "pipe:0", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"])
            .args(["-movflags", "+faststart", "-f", "mp4", "-y"])
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone().map_err(fail)?)
            .spawn();
        match started {
            Ok(child) => {
                Ok(Self { encoder: Encoder(child), complaints, draft, path: path.to_owned() })
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(FilmError::NoFfmpeg),
            Err(cause) => Err(fail(cause).into()),
        }
    }

    /// Adds a picture of four bytes a pixel.
    pub(super) fn add(&mut self, pixels: &[u8]) -> Result<(), FileError> {
        match self.encoder.0.stdin.as_mut().map(|input| input.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.failure()),
        }
    }

    pub(super) fn finish(mut self) -> Result<(), FileError> {
        match self.encoder.0.wait() {
            Ok(status) if status.success() => self.draft.finish(),
            _ => Err(self.failure()),
        }
    }

    fn failure(&mut self) -> FileError {
        let mut words = Vec::new();
        let ended = self.encoder.0.wait().and_then(|status| {
            self.complaints.rewind()?;
            (&self.complaints).take(2000).read_to_end(&mut words)?;
            Ok(status)
        });
        let how = ended.map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let words = String::from_utf8_lossy(&words);
        FileError::new(&self.path, format!("ffmpeg failed ({how}) {words}").trim())
    }
}
