//! Drawings as the pages of a PDF, with their text as text.

use std::collections::HashMap;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::{ConversionOptions, usvg};

use super::{drawing::Drawing, svg::standalone_svg};
use crate::platform::fonts;

/// A drawing has 96 lengths to the inch, and a PDF 72.
const POINTS: f32 = 0.75;

pub(crate) fn pdf(pages: &[Drawing], title: &str) -> Result<Vec<u8>, String> {
    let mut options = usvg::Options { fontdb: fonts::ALL.clone(), ..Default::default() };
    options.fontdb_mut().set_sans_serif_family(fonts::OWN_FAMILY);
    let (mut pdf, mut ids, mut sheets) = (Pdf::new(), Ref::new(1), Vec::new());
    let (catalog, tree, name) = (ids.bump(), ids.bump(), Name(b"Page"));
    for drawing in pages {
        let picture = usvg::Tree::from_str(&standalone_svg(drawing, ""), &options);
        let picture = picture.map_err(|cause| cause.to_string())?;
        let (chunk, root) = svg2pdf::to_chunk(&picture, ConversionOptions::default())
            .map_err(|cause| cause.to_string())?;
        let mut renumbered = HashMap::new();
        pdf.extend(&chunk.renumber(|old| *renumbered.entry(old).or_insert_with(|| ids.bump())));

        let (sheet, contents, size) = (ids.bump(), ids.bump(), drawing.size * POINTS);
        let mut page = pdf.page(sheet);
        page.parent(tree).contents(contents).media_box(Rect::new(0.0, 0.0, size.x, size.y));
        page.resources().x_objects().pair(name, renumbered[&root]);
        page.finish();
        let mut content = Content::new();
        content.transform([size.x, 0.0, 0.0, size.y, 0.0, 0.0]).x_object(name);
        pdf.stream(contents, &content.finish());
        sheets.push(sheet);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(sheets.len() as i32).kids(sheets);
    pdf.document_info(ids.bump()).title(TextStr(title)).producer(TextStr("Touchline"));
    Ok(pdf.finish())
}
