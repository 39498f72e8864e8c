//! Files, text and locks, which every other part may use.

pub mod error;
pub mod files;
pub mod names;
pub mod places;
pub mod sync;
pub mod text;
