//! The parts that every screen is built from, so that all of them look and behave alike.
//!
//! A screen draws a [`Page`] first. That is its header, its tabs and its row of keys, and it returns the area
//! that is left for the body. The screen splits that area with the methods of [`Rect`](super::Rect), and
//! fills it with the other parts:
//!
//! | part | what it shows |
//! |---|---|
//! | [`TabBar`] | the titles of a page's tabs |
//! | [`List`] | rows in columns, of which one may be selected |
//! | [`StatTile`] | one number in a small frame, with a remark under it |
//! | [`Chart`] | a line and single points, with labelled axes |
//! | [`Card`] | a framed message in the middle of an area, such as a result |
//! | [`BoardPicture`] | the lowest rows of a board in a frame |
//! | [`PieceChart`] | the seven pieces side by side, with their letters |
//! | [`draw_panel`] | a frame with a title, around anything else |
//! | [`draw_progress_bar`] | how much of something is done |
//! | [`BigText`], [`draw_logo`] | large digits, and the game's name |
//!
//! Each part stays inside the area that it is given, and leaves things out if the area is small. Those that
//! can be clicked record that on the canvas. See [`Click`](super::Click).

mod big_text;
mod board_picture;
mod braille;
mod card;
mod chart;
mod list;
mod logo;
mod page;
mod panel;
mod piece_chart;
mod progress_bar;
mod stat_tile;
mod tab_bar;
#[cfg(test)]
mod tests;

pub use big_text::{BigText, DigitSize};
pub use board_picture::BoardPicture;
pub use card::{Card, CardLine};
pub use chart::{Chart, ChartLine, ChartMarker, ChartPoint};
pub use list::{Column, List, Row, ScrollPosition};
pub use logo::{LOGO_SIZE, SMALL_LOGO_COLUMNS, draw_logo, draw_small_logo};
pub use page::{Page, draw_page_footer, page_area};
pub use panel::{FRAME_ROWS, TITLE_MARGIN_COLUMNS, draw_panel};
pub use piece_chart::PieceChart;
pub(super) use piece_chart::{draw_letter, draw_shape};
pub use progress_bar::draw_progress_bar;
pub use stat_tile::{StatTile, draw_stat_tiles};
pub use tab_bar::TabBar;
