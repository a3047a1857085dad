//! The font that Touchline carries, and the system's for the letters that it lacks.

use std::sync::{Arc, LazyLock};

use epaint_default_fonts::UBUNTU_LIGHT;
use fontdb::Database;
use ttf_parser::Face;

pub(crate) const OWN_FAMILY: &str = "Ubuntu";

static OWN: LazyLock<Face> =
    LazyLock::new(|| Face::parse(UBUNTU_LIGHT, 0).expect("the carried font is sound"));

/// The carried one is first.
pub(crate) static ALL: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut all = Database::new();
    all.load_font_data(UBUNTU_LIGHT.to_vec());
    all.load_system_fonts();
    Arc::new(all)
});

/// Whether the carried font has it.
pub(crate) fn is_carried(letter: char) -> bool {
    OWN.glyph_index(letter).is_some()
}

/// For letters of size 1. One that the carried font lacks is taken to be square.
pub(crate) fn width_of(text: &str) -> f32 {
    let advance = |letter| OWN.glyph_hor_advance(OWN.glyph_index(letter)?);
    let units = f32::from(OWN.units_per_em());
    text.chars().map(|letter| advance(letter).map_or(1.0, |it| f32::from(it) / units)).sum()
}

/// The plainest font that has this letter: its name, its file and its place in the file.
#[cfg(feature = "app")]
pub(crate) fn having(letter: char) -> Option<(String, Vec<u8>, u32)> {
    let mut faces = Vec::from_iter(ALL.faces());
    faces.sort_by_key(|it| {
        let is_sans = it.post_script_name.contains("Sans");
        (it.style != fontdb::Style::Normal, it.weight.0.abs_diff(400), it.monospaced, !is_sans)
    });
    faces.into_iter().find_map(|face| {
        ALL.with_face_data(face.id, |file, place| {
            Face::parse(file, place).ok()?.glyph_index(letter)?;
            Some((face.post_script_name.clone(), file.to_vec(), place))
        })?
    })
}
