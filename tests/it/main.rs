//! Tests of the whole product, through its public items and its command line.

#[cfg(feature = "app")]
mod window;
