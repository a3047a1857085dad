//! The coach's work in the window.
