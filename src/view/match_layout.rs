//! Decides where the parts of a match go, in a window of any size.
//!
//! ```text
//!   │ first │▌ HOLD   score-   HOLD ▐│ second │
//!   │ board │▌ NEXT   board    NEXT ▐│ board  │
//!   ╰───────╯ call-outs    call-outs ╰────────╯
//!                     footer
//! ```
//!
//! The boards are on the outside, so that each player's pieces and garbage meter are between them. Both have
//! the same scale: half, normal or double size. As the window narrows, an opponent's pieces are left out
//! before the boards shrink.

use super::layout::{Scale, visible_spawn_rows};
use super::piece_panels::PIECE_WIDTH_CELLS;
use super::{Layout, MIN_WINDOW_SIZE, Rect, Size};
use crate::game::Rules;

const MIN_SCOREBOARD_COLUMNS: i32 = 10;
/// The width of the scoreboard in a wide window, in cells of the boards. It is never less than at normal
/// size.
const MAX_SCOREBOARD_CELLS: i32 = 10;
const METER_COLUMNS: i32 = 1;
/// The rows at the bottom of the space between the boards that are kept for call-outs. At double size there
/// is room for large letters.
const CALLOUT_ROWS: i32 = 3;
const CALLOUT_ROWS_AT_DOUBLE_SIZE: i32 = 6;

/// How many of a match's two players are looking at this screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LocalPlayers {
    /// Only the player of the first board sees this screen, so a narrow window leaves out the opponent's
    /// pieces.
    One,
    /// Both players share the screen, so their boards always have the same panels.
    Both,
}

impl LocalPlayers {
    /// Returns the smallest window that the match can be shown in.
    pub fn min_window_size(self) -> Size {
        let narrowest = Arrangement { scale: Scale::Half, shows_second_pieces: self == LocalPlayers::Both };
        Size::new(narrowest.sides_width() + MIN_SCOREBOARD_COLUMNS, MIN_WINDOW_SIZE.height)
    }
}

/// A choice of scale and panels for the two boards.
#[derive(Clone, Copy)]
struct Arrangement {
    scale: Scale,
    shows_second_pieces: bool,
}

impl Arrangement {
    /// Returns the arrangement with the largest scale that fits in `window`, or else the narrowest.
    fn best_for(window: Rect, rules: &Rules, local_players: LocalPlayers) -> Arrangement {
        let must_show_second_pieces = local_players == LocalPlayers::Both;
        for scale in [Scale::Double, Scale::Normal, Scale::Half] {
            for shows_second_pieces in [true, must_show_second_pieces] {
                let arrangement = Arrangement { scale, shows_second_pieces };
                let width = arrangement.sides_width() + MIN_SCOREBOARD_COLUMNS;
                if window.size().is_at_least(Size::new(width, scale.min_window_height(rules))) {
                    return arrangement;
                }
            }
        }
        Arrangement { scale: Scale::Half, shows_second_pieces: must_show_second_pieces }
    }

    /// Returns the width of a column of pieces. At half size it has no frame, but a gap on each side.
    fn pieces_width(self) -> i32 {
        self.scale.columns(PIECE_WIDTH_CELLS) + 2
    }

    fn second_pieces_width(self) -> i32 {
        if self.shows_second_pieces { self.pieces_width() } else { 0 }
    }

    /// Returns the width of everything but the scoreboard.
    fn sides_width(self) -> i32 {
        2 * (self.scale.board_area_width() + METER_COLUMNS) + self.pieces_width() + self.second_pieces_width()
    }
}

/// The positions of one player's parts of a match.
pub struct SideLayout {
    /// The position of the board. Its panels are not used.
    pub board: Layout,
    pub garbage_meter: Rect,
    /// The column for the held and the next pieces. Its width is 0 if they are left out.
    pub pieces: Rect,
    pub callouts: Rect,
}

/// The positions of the parts of a match.
pub struct MatchLayout {
    /// The first player's side, on the left, and the second player's, on the right.
    pub sides: [SideLayout; 2],
    pub scoreboard: Rect,
    /// The rows under the boards, of which there may be none.
    pub footer: Rect,
}

impl MatchLayout {
    /// Lays a match out in the middle of `window`, as large as it fits.
    pub fn fit(window: Rect, rules: &Rules, local_players: LocalPlayers) -> MatchLayout {
        let arrangement = Arrangement::best_for(window, rules, local_players);
        let scale = arrangement.scale;
        let max_scoreboard_width =
            scale.columns(MAX_SCOREBOARD_CELLS).max(Scale::Normal.columns(MAX_SCOREBOARD_CELLS));
        let width = window.width.min(arrangement.sides_width() + max_scoreboard_width);
        let content = window.centred(Size::new(width, scale.board_area_size(rules).height));

        let (first_board, rest) = content.split_left(scale.board_area_width());
        let (rest, second_board) = rest.split_right(scale.board_area_width());
        let (first_meter, rest) = rest.split_left(METER_COLUMNS);
        let (middle, second_meter) = rest.split_right(METER_COLUMNS);

        let callout_rows = if scale == Scale::Double { CALLOUT_ROWS_AT_DOUBLE_SIZE } else { CALLOUT_ROWS };
        let (upper, callouts) = middle.split_bottom(callout_rows);
        let (first_callouts, second_callouts) = callouts.split_left(middle.width / 2);
        let (first_pieces, rest) = upper.split_left(arrangement.pieces_width());
        let (scoreboard, second_pieces) = rest.split_right(arrangement.second_pieces_width());

        let side = |board_area: Rect, meter: Rect, pieces: Rect, callouts: Rect| {
            let spawn_rows = visible_spawn_rows(rules);
            let board = Layout { scale, board_area, spawn_rows, left_panel: None, right_panel: pieces };
            let garbage_meter = Rect { x: meter.x, width: meter.width, ..board.playfield() };
            SideLayout { board, garbage_meter, pieces, callouts }
        };
        MatchLayout {
            sides: [
                side(first_board, first_meter, first_pieces, first_callouts.skip_columns(scale.gap())),
                side(second_board, second_meter, second_pieces, second_callouts.skip_columns(1)),
            ],
            scoreboard,
            footer: window.skip_rows(content.bottom() - window.y),
        }
    }
}
