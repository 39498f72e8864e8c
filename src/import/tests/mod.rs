//! Tests of importing, and the builders and the [`samples`] with which any test can make a file to import.

pub mod jstris_builder;
mod real_files;
pub mod samples;
pub mod tetrio_builder;
