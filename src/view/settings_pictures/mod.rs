//! The pictures beside the list on the settings screen, which show what the settings do.
//!
//! Each is drawn as large as it fits at the top of an area, and is left out if the area is too small.

mod keyboard;
mod look_preview;
mod repeat_chart;

pub use keyboard::{KeyGroup, KeyboardPicture};
pub use look_preview::{MIN_PREVIEW_COLUMNS, draw_look_preview};
pub use repeat_chart::RepeatChart;

/// The least width of every picture but the preview.
pub const MIN_PICTURE_COLUMNS: i32 = 36;
