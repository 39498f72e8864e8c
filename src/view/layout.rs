//! Decides how large a board is drawn, and where it and its side panels go in a window of any size.
//!
//! ```text
//!      left panel      board area       right panel
//!                                                      <- spawn rows, if the rules have any
//!       ┌ HOLD ┐    │              │    ┌ NEXT ┐  legend
//!       └──────┘    │              │    │      │
//!    statistics     │  playfield   │    │      │
//!    notes          │              │    └──────┘
//!                   └─── title ────┘
//! ```
//!
//! The playfield is the 10 by 20 cells inside the border. Under some rules pieces spawn above it, and those
//! *spawn rows* are shown too. The *board area* is the playfield with its border and its spawn rows. A window
//! that is too narrow for both panels has only the right one. The *legend* is the list of keys, and the
//! *notes* are short messages, such as the name of the last line clear.

use super::{DigitSize, Rect, Size};
use crate::game::{HEIGHT, Rules, WIDTH};

/// The greatest number of the board's rows that are shown above the playfield.
pub const MAX_SPAWN_ROWS: i32 = 2;
/// The smallest window that a game can be shown in: a board at half size with one panel.
pub const MIN_WINDOW_SIZE: Size = Size::new(22, 12);
/// The width of a panel that has room for the name of a statistic and its value in the same row.
pub const WIDE_PANEL_COLUMNS: i32 = 18;
/// The width that the legend needs in the right panel.
const LEGEND_COLUMNS: i32 = 16;
/// The most empty columns between a panel and the board, or between two parts of a panel.
pub const MAX_GAP_COLUMNS: i32 = 2;
/// The columns that the left and right sides of the border take together.
const BORDER_COLUMNS: i32 = 2;

// These are the numbers of side panels that a board can have.
const ONE_PANEL: i32 = 1;
const BOTH_PANELS: i32 = 2;

/// How large the cells of a board are drawn. A character is about twice as high as it is wide, so a cell is
/// square at each scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A cell is one column by half a row, so a character shows two cells.
    Half,
    /// A cell is two columns by one row.
    Normal,
    /// A cell is four columns by two rows.
    Double,
}

impl Scale {
    /// Returns the number of columns that `cells` cells take side by side.
    pub fn columns(self, cells: i32) -> i32 {
        match self {
            Scale::Half => cells,
            Scale::Normal => 2 * cells,
            Scale::Double => 4 * cells,
        }
    }

    /// Returns the number of rows that `cells` cells take one above the other, rounded down at half size.
    pub fn rows(self, cells: i32) -> i32 {
        self.columns(cells) / 2
    }

    /// Returns the number of empty rows or columns that separate two parts of a panel. At half size there is
    /// no room for any.
    pub fn gap(self) -> i32 {
        match self {
            Scale::Half => 0,
            Scale::Normal | Scale::Double => 1,
        }
    }

    /// Returns the width of the playfield together with its border.
    pub fn board_area_width(self) -> i32 {
        self.columns(WIDTH) + BORDER_COLUMNS
    }

    /// Returns the size of the playfield together with its border and its spawn rows.
    pub fn board_area_size(self, rules: &Rules) -> Size {
        // Without spawn rows, the top of the border takes one row.
        let rows_above = self.rows(visible_spawn_rows(rules)).max(1);
        let floor_rows = 1;
        Size::new(self.board_area_width(), rows_above + self.rows(HEIGHT) + floor_rows)
    }

    /// Returns the least width of a side panel, which is enough to show a next piece.
    pub fn panel_width(self) -> i32 {
        const LONGEST_PIECE_CELLS: i32 = 4;
        const FRAME_AND_PADDING_COLUMNS: i32 = 4;
        // At half size there is no frame. The piece is drawn in the same row as its label, such as NEXT.
        const HALF_SIZE_COLUMNS: i32 = 10;
        match self {
            Scale::Half => HALF_SIZE_COLUMNS,
            Scale::Normal | Scale::Double => self.columns(LONGEST_PIECE_CELLS) + FRAME_AND_PADDING_COLUMNS,
        }
    }

    /// Returns the width of the left panel in a wide window. At normal and double size that is enough for a
    /// score of six large digits.
    fn full_left_panel_width(self) -> i32 {
        match self {
            Scale::Half => WIDE_PANEL_COLUMNS,
            Scale::Normal => 23,
            Scale::Double => 46,
        }
    }

    /// Returns the size of the large digits that go with a board at this scale, or `None` at half size.
    pub fn digit_size(self) -> Option<DigitSize> {
        match self {
            Scale::Half => None,
            Scale::Normal => Some(DigitSize::Normal),
            Scale::Double => Some(DigitSize::Double),
        }
    }

    /// Returns the least height of a window in which a board is drawn at this scale.
    pub fn min_window_height(self, rules: &Rules) -> i32 {
        let board_height = self.board_area_size(rules).height;
        match self {
            Scale::Half | Scale::Normal => board_height,
            // Double size is only used if it leaves the window's last row free for the legend and messages.
            Scale::Double => board_height + 1,
        }
    }

    /// Returns whether a board at this scale fits in `area` together with `panel_count` side panels.
    fn fits_with_panels(self, area: Rect, rules: &Rules, panel_count: i32) -> bool {
        let width = self.board_area_width() + panel_count * self.panel_width();
        area.size().is_at_least(Size::new(width, self.min_window_height(rules)))
    }

    /// Returns the scale for a board in `area`. Double size needs room for both panels, and normal size for
    /// one.
    fn largest_for(area: Rect, rules: &Rules) -> Scale {
        if Scale::Double.fits_with_panels(area, rules, BOTH_PANELS) {
            Scale::Double
        } else if Scale::Normal.fits_with_panels(area, rules, ONE_PANEL) {
            Scale::Normal
        } else {
            Scale::Half
        }
    }
}

/// Returns how many of the board's rows are shown above the playfield under the given rules.
pub fn visible_spawn_rows(rules: &Rules) -> i32 {
    // `hidden_rows` is the number of rows above the playfield in which the rules keep blocks.
    rules.hidden_rows.min(MAX_SPAWN_ROWS)
}

/// The positions of one board and its side panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub scale: Scale,
    /// The area of the playfield together with its border and its spawn rows.
    pub board_area: Rect,
    /// The number of the board's rows that are shown above the playfield.
    pub spawn_rows: i32,
    /// The left panel, or `None` if there is no room for it. Its contents then go in the right panel, as far
    /// as they fit.
    pub left_panel: Option<Rect>,
    /// The right panel, which reaches to the edge of the area.
    pub right_panel: Rect,
}

impl Layout {
    /// Lays a board out in `area`, as large as it fits and as near to the centre as its panels allow.
    pub fn fit(area: Rect, rules: &Rules) -> Layout {
        let scale = Scale::largest_for(area, rules);
        let has_left_panel = scale.fits_with_panels(area, rules, BOTH_PANELS);
        let mut board_area = area.centred(scale.board_area_size(rules));

        let spare_columns = area.width - board_area.width;
        let columns_wanted_on_left = scale.full_left_panel_width() + MAX_GAP_COLUMNS;
        let columns_on_left = if has_left_panel {
            // The board moves left of centre to make room for the legend, but not into the left panel's room.
            let on_left_if_legend_fits = spare_columns - columns_wanted_on_right(scale, rules);
            let on_left_if_centred = spare_columns / 2;
            let max_on_left = on_left_if_legend_fits.max(columns_wanted_on_left);
            on_left_if_centred.min(max_on_left)
        } else {
            // The board and its only panel are centred together.
            (spare_columns - scale.panel_width()) / 2
        };
        board_area.x = area.x + columns_on_left;

        // Empty columns separate a panel from the board if that side has them to spare.
        let gap_within = |columns: i32| ((columns - scale.panel_width() + 1) / 2).clamp(0, MAX_GAP_COLUMNS);
        let used_on_left = columns_on_left.min(columns_wanted_on_left);
        let left_panel = Rect {
            x: board_area.x - used_on_left,
            width: used_on_left - gap_within(columns_on_left),
            ..board_area
        };
        let right_side =
            Rect { x: board_area.right(), width: area.right() - board_area.right(), ..board_area };

        Layout {
            scale,
            board_area,
            spawn_rows: visible_spawn_rows(rules),
            left_panel: has_left_panel.then_some(left_panel),
            right_panel: right_side.skip_columns(gap_within(right_side.width)),
        }
    }

    /// Returns the row of the border that holds the title. It is the floor if the border is open at the top.
    pub fn title_row(&self) -> Rect {
        if self.spawn_rows > 0 { self.board_area.last_row() } else { self.board_area.first_rows(1) }
    }

    /// Returns the area of the 10 by 20 cells inside the border.
    pub fn playfield(&self) -> Rect {
        let height = self.scale.rows(HEIGHT);
        let floor_y = self.board_area.bottom() - 1;
        Rect::new(self.board_area.x + 1, floor_y - height, self.board_area.width - BORDER_COLUMNS, height)
    }
}

/// Returns the width that the right side needs in order to show the legend.
fn columns_wanted_on_right(scale: Scale, rules: &Rules) -> i32 {
    // At normal size, a frame with several next pieces is so tall that the legend goes beside it.
    let is_legend_beside_previews = scale == Scale::Normal && rules.previews > 1;
    let columns_before_legend =
        if is_legend_beside_previews { scale.panel_width() + MAX_GAP_COLUMNS } else { 0 };
    MAX_GAP_COLUMNS + columns_before_legend + LEGEND_COLUMNS
}
