//! Draws the state of the game on a grid of styled characters.
//!
//! This module decides where everything goes and what it looks like, in a window of any size. It does no I/O
//! and keeps nothing between frames. For each frame, a screen in `app` fills in one of the view structs below
//! and draws it on a [`Canvas`]. The `terminal` module then writes the characters that changed. A whole frame
//! is drawn for every key press, so the code that runs for each cell must not allocate.
//!
//! | view | what it shows |
//! |---|---|
//! | [`Scene`] | one game: its board, and side panels with pieces, statistics, notes and keys |
//! | [`Court`], [`Scoreboard`] | a match: where its two scenes go, and the column between them |
//! | [`Desk`] | a training exercise: a board with instructions beside it |
//! | [`Pair`] | two boards that compare the player's move with the coach's |
//! | [`Slide`] | one page of a fumen (a board diagram in the format that players share) |
//! | [`Easel`] | what the board editor adds to a scene |
//! | [`Page`] | a scrolling list in a frame, for menus, scores and help |
//!
//! A board reaches the canvas in three steps. [`Tiles`] says what each cell of the board shows, such as a
//! block or the ghost. [`Layout`] picks one of three scales and a position that suit the window. [`Look`]
//! turns each tile into characters and colours, according to the player's theme and to what the terminal can
//! display.
//!
//! Positions and sizes are in the terminal's columns and rows, counted from the top left corner, unless they
//! are said to be in cells of the board. Start reading at `scene.rs`, and then `layout.rs` and `canvas.rs`.

mod appearance;
mod bare;
mod board;
mod canvas;
mod charts;
mod comparison_view;
mod editor_view;
mod fumen_page_view;
mod geometry;
mod glyphs;
mod half_size;
mod layout;
mod legend;
mod list_page;
mod match_layout;
mod messages;
mod notes;
mod piece_panels;
mod scene;
mod scoreboard;
mod side_panels;
mod stats;
mod style;
#[cfg(test)]
pub mod tests;
mod tile;
mod tile_grid;
mod training_view;

pub use appearance::{Abilities, Depth, Look, Theme};
pub use canvas::{Canvas, Cell};
pub use charts::{SCALE_WIDTH, bars, plot, progress_bar};
pub use comparison_view::{PAIR_SMALLEST, Pair, Queue};
pub use editor_view::{Easel, PALETTE};
pub use fumen_page_view::Slide;
pub use geometry::{Rect, Size};
pub use glyphs::{showable, width_of};
pub use layout::{Layout, SMALLEST};
pub use legend::{KeyHelp, draw_key_row, legend};
pub use list_page::{ListRow, Page};
pub use match_layout::{Court, Seating};
pub use messages::{
    draw_footer, draw_header, draw_notice, draw_paragraphs, draw_prompt, draw_question, draw_too_small,
};
pub use notes::Note;
pub use scene::Scene;
pub use scoreboard::{MatchFigure, Scoreboard};
pub use stats::{Figure, Stat};
pub use style::{Ink, Style, Tone};
pub use tile::Tile;
pub use tile_grid::{EFFECT_FRAME, Tiles};
pub use training_view::{DESK_SMALLEST, Desk};
