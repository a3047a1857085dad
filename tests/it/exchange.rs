//! Importing, exporting and playing moments out.
