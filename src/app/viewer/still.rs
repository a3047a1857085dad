//! A drawn picture as a PNG file.

use std::{io::Cursor, path::Path};

use bevy::{image::ImageFormat, prelude::*};

use crate::files::{FileError, save};

pub(crate) fn png(picture: Image) -> Result<Vec<u8>, String> {
    let fail = |cause: &dyn ToString| cause.to_string();
    let picture = picture.try_into_dynamic().map_err(|cause| fail(&cause))?.into_rgb8();
    let format = ImageFormat::Png.as_image_crate_format();
    let format = format.ok_or_else(|| fail(&"this build cannot write a PNG"))?;
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, format).map_err(|cause| fail(&cause))?;
    Ok(png.into_inner())
}

pub(crate) fn save_png(picture: Image, out: &Path) -> Result<(), FileError> {
    let bytes = png(picture).map_err(|cause| FileError::new(out, cause))?;
    save(out, |file| file.write_all(&bytes))
}
