//! Tests of importing.

mod real_files;
