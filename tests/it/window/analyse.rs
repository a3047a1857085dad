//! The analyst's work in the window.
