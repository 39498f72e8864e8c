//! State in, a canvas of cells out. Nothing here has a side effect.

mod canvas;
mod court;
mod desk;
mod easel;
mod layout;
mod look;
mod messages;
mod page;
mod pair;
mod panels;
mod plain;
mod plot;
mod scene;
mod scoreboard;
mod slide;
#[cfg(test)]
pub mod tests;
mod well;
mod words;

pub use canvas::{Canvas, Cell, Rect, Size, showable, width_of};
pub use court::{Court, Seating};
pub use desk::{DESK_SMALLEST, Desk};
pub use easel::{Easel, PALETTE};
pub use look::{Abilities, Depth, Ink, Look, Style, Theme, Tile, Tone};
pub use messages::{
    draw_footer, draw_header, draw_key_row, draw_notice, draw_paragraphs, draw_prompt, draw_question,
    draw_too_small,
};
pub use page::{ListRow, Page};
pub use pair::{PAIR_SMALLEST, Pair, Queue};
pub use plot::{SCALE_WIDTH, bars, plot, progress_bar};
pub use scoreboard::{MatchFigure, Scoreboard};
pub use well::{EFFECT_FRAME, Tiles};
pub use words::{Figure, KeyHelp, Note, Stat, legend};
pub use {layout::Layout, layout::SMALLEST, scene::Scene, slide::Slide};
