//! Every plot, diagram and printed page is a [`drawing::Drawing`]. `svg` and `pdf` write them, and
//! the window paints them.

pub(crate) mod chart;
pub(crate) mod drawing;
pub(crate) mod pages;
pub(crate) mod pdf;
pub(crate) mod svg;
