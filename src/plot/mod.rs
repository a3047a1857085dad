//! Every plot and diagram is a [`drawing::Drawing`]. `svg` writes one, and the window paints one.

pub(crate) mod chart;
pub(crate) mod drawing;
pub(crate) mod svg;
