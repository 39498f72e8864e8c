//! Decides where the two boards of a match and the scoreboard between them go, in a window of any size.
//!
//! ```text
//!   left  │ first │ right   score-   left  │ second │ right
//!   panel │ board │ panel   board    panel │ board  │ panel
//!         └───────┘                        └────────┘
//! ```
//!
//! The side panels show things such as the held piece and the next pieces. A *board area* is a board together
//! with its border and with any rows above it in which the rules spawn pieces.
//!
//! Both boards have the same scale: half, normal or double size. As the window narrows, side panels are left
//! out before the boards shrink.

use super::layout::{Scale, visible_spawn_rows};
use super::{Layout, MIN_WINDOW_SIZE, Rect, Size};
use crate::game::Rules;

const MIN_SCOREBOARD_COLUMNS: i32 = 12;
const MIN_SCOREBOARD_COLUMNS_AT_HALF_SIZE: i32 = 10;
const MAX_SCOREBOARD_COLUMNS: i32 = 18;

/// How many of a match's two players are looking at this screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LocalPlayers {
    /// Only the player of the first board sees this screen. In a narrow window, the opponent's board loses
    /// its panels first.
    One,
    /// Both players share the screen, so their boards always have the same panels.
    Both,
}

/// How many side panels each board has: 0, 1 (the right one) or 2.
#[derive(Clone, Copy)]
struct PanelCounts {
    first_board: i32,
    second_board: i32,
}

impl LocalPlayers {
    /// Returns the ways to share out the panels, from the widest to the narrowest.
    fn panel_options(self) -> &'static [PanelCounts] {
        match self {
            LocalPlayers::One => &[
                PanelCounts { first_board: 2, second_board: 2 },
                PanelCounts { first_board: 2, second_board: 1 },
                PanelCounts { first_board: 2, second_board: 0 },
                PanelCounts { first_board: 1, second_board: 0 },
            ],
            LocalPlayers::Both => &[
                PanelCounts { first_board: 2, second_board: 2 },
                PanelCounts { first_board: 1, second_board: 1 },
            ],
        }
    }

    /// Returns the smallest window that the match can be shown in.
    pub fn min_window_size(self) -> Size {
        let width = Arrangement::narrowest(self).boards_width() + MIN_SCOREBOARD_COLUMNS_AT_HALF_SIZE;
        Size::new(width, MIN_WINDOW_SIZE.height)
    }
}

/// A choice of scale and panels for the two boards.
#[derive(Clone, Copy)]
struct Arrangement {
    scale: Scale,
    panels: PanelCounts,
}

impl Arrangement {
    /// Returns the arrangement with the largest scale that fits in `window`, and the most panels at that
    /// scale.
    fn best_for(window: Rect, rules: &Rules, local_players: LocalPlayers) -> Arrangement {
        for scale in [Scale::Double, Scale::Normal, Scale::Half] {
            for &panels in local_players.panel_options() {
                let arrangement = Arrangement { scale, panels };
                if arrangement.fits_in(window, rules) {
                    return arrangement;
                }
            }
        }
        Arrangement::narrowest(local_players)
    }

    fn narrowest(local_players: LocalPlayers) -> Arrangement {
        let options = local_players.panel_options();
        Arrangement { scale: Scale::Half, panels: options[options.len() - 1] }
    }

    fn fits_in(self, window: Rect, rules: &Rules) -> bool {
        let scoreboard_width = match self.scale {
            Scale::Half => MIN_SCOREBOARD_COLUMNS_AT_HALF_SIZE,
            Scale::Normal | Scale::Double => MIN_SCOREBOARD_COLUMNS,
        };
        let needed = Size::new(self.boards_width() + scoreboard_width, self.scale.min_window_height(rules));
        window.size().is_at_least(needed)
    }

    /// Returns the width of both boards with their panels, without the scoreboard.
    fn boards_width(self) -> i32 {
        let panel_count = self.panels.first_board + self.panels.second_board;
        2 * self.scale.board_area_width() + panel_count * self.scale.panel_width()
    }
}

/// The positions of the parts of a match.
pub struct MatchLayout {
    /// The layouts of the first player's board, on the left, and of the second player's, on the right.
    pub boards: [Layout; 2],
    pub scoreboard: Rect,
}

impl MatchLayout {
    /// Lays a match out in the middle of `window`, as large as it fits.
    pub fn fit(window: Rect, rules: &Rules, local_players: LocalPlayers) -> MatchLayout {
        let arrangement = Arrangement::best_for(window, rules, local_players);
        let Arrangement { scale, panels } = arrangement;
        let width = window.width.min(arrangement.boards_width() + MAX_SCOREBOARD_COLUMNS);

        let mut free = window.centred(Size::new(width, scale.board_area_size(rules).height));
        let first_board = take_board(&mut free, scale, rules, panels.first_board);
        let scoreboard = take_columns(&mut free, width - arrangement.boards_width());
        let second_board = take_board(&mut free, scale, rules, panels.second_board);
        MatchLayout { boards: [first_board, second_board], scoreboard }
    }
}

/// Cuts `width` columns off the left of `free` and returns them.
fn take_columns(free: &mut Rect, width: i32) -> Rect {
    let taken = Rect { width, ..*free };
    *free = free.skip_columns(width);
    taken
}

/// Cuts the room for one board and its panels off the left of `free`, and returns their layout.
fn take_board(free: &mut Rect, scale: Scale, rules: &Rules, panel_count: i32) -> Layout {
    let left_panel = if panel_count == 2 { Some(take_columns(free, scale.panel_width())) } else { None };
    let board_area = take_columns(free, scale.board_area_width());
    let right_panel_width = if panel_count == 0 { 0 } else { scale.panel_width() };
    let right_panel = take_columns(free, right_panel_width);
    let spawn_rows = visible_spawn_rows(rules);
    Layout { scale, board_area, spawn_rows, left_panel, right_panel }
}
