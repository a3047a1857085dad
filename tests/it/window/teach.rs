//! Teaching in the window.
