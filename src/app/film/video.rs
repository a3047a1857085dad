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

/// Players expect 4:2:0 colour, which needs even sides, and take a clip to be in BT.709.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,\
    scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
const COLOUR_TAGS: &str =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// An encoder that an ffmpeg may have, with the options that keep a picture sharp.
struct Codec {
    name: &'static str,
    quality: &'static str,
    /// What the user should know of a clip that is made with it.
    drawback: Option<&'static str>,
}

/// The best first. Left to itself, each but the first has a bit rate that blurs the pitch.
static CODECS: [Codec; 3] = [
    Codec { name: "libx264", quality: "-crf 18", drawback: None },
    Codec { name: "libopenh264", quality: "-b:v 40M", drawback: Some("the clip is larger") },
    Codec {
        name: "mpeg4",
        quality: "-qscale:v 1 -qmin 1",
        drawback: Some("the clip is larger, and a web browser may not play it"),
    },
];

fn best_codec() -> Result<&'static Codec, FilmError> {
    let mut ffmpeg = Command::new("ffmpeg");
    let listed = ffmpeg.args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output();
    let listed = listed.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => FilmError::NoFfmpeg,
        _ => FileError::new("ffmpeg", format!("it cannot start: {cause}")).into(),
    })?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    let has =
        |codec: &&Codec| listed.lines().any(|it| it.split_whitespace().nth(1) == Some(codec.name));
    CODECS.iter().find(has).ok_or(FilmError::NoEncoder)
}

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
    codec: &'static Codec,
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
        let codec = best_codec()?;
        let (draft, complaints) = (Draft::create(path)?, tempfile::tempfile().map_err(fail)?);
        // Without the protocol, a name such as `-y` or `rtmp:x` would be read as an instruction.
        let mut target = OsString::from("file:");
        target.push(draft.path_so_far());
        let started = Command::new("ffmpeg")
            .args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba", "-video_size"])
            .args([format!("{width}x{height}"), "-framerate".into(), FRAMES_PER_SECOND.to_string()])
            .args(["-i", "pipe:0", "-vf", FILTERS, "-codec:v", codec.name])
            .args(codec.quality.split(' ').chain(COLOUR_TAGS.split(' ')))
            .args(["-movflags", "+faststart+write_colr", "-f", "mp4", "-y"])
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone().map_err(fail)?)
            .spawn();
        let encoder = Encoder(started.map_err(fail)?);
        Ok(Self { encoder, codec, complaints, draft, path: path.to_owned() })
    }

    /// Adds a picture of four bytes a pixel.
    pub(super) fn add(&mut self, pixels: &[u8]) -> Result<(), FileError> {
        match self.encoder.0.stdin.as_mut().map(|input| input.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.failure()),
        }
    }

    /// Returns what the user should know of it, if anything.
    pub(super) fn finish(mut self) -> Result<Option<String>, FileError> {
        let Codec { name, drawback, .. } = self.codec;
        let note = drawback.map(|it| format!("This ffmpeg has no libx264, so with {name} {it}."));
        match self.encoder.0.wait() {
            Ok(status) if status.success() => self.draft.finish().map(|()| note),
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
