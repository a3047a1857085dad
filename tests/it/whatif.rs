//! Moments played out again from the command line.
