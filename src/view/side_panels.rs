//! Arranges the panels beside the board of a [`Scene`], which is everything that is shown of one game.
//!
//! ```text
//!               with two panels                         with one panel
//!
//!   held piece  │       │  next pieces   legend       │       │  held piece
//!   statistics  │ board │  piece counts               │ board │  next pieces
//!   notes       │       │  (or the legend)            │       │  piece counts
//!   player keys └───────┘                             │       │  statistics, notes
//!                                                     └───────┘  player keys
//! ```
//!
//! A panel is filled from the top: each step draws into the area that is still free, and returns what
//! remains. The legend is the list of keys. It goes in the last row of the window if no panel has room for
//! it. Player keys ([`Scene::panel_legend`]) are a second list of keys, which only views with two boards use.
//! Notes are short messages, such as the name of the last line clear.
//!
//! The [`Scale`] is the size at which cells are drawn: half, normal or double. At half size, the held and
//! next pieces have no frames, and [`Scale::gap`], the space between the parts of a panel, is 0 instead of 1.

use super::layout::Scale;
use super::legend::draw_legend_if_it_fits;
use super::notes::{draw_notes, notes_height};
use super::piece_panels::{PieceCount, PieceList, draw_piece_counts};
use super::stats::draw_stats;
use super::{Appearance, Canvas, Layout, Rect, Scene, draw_legend_in_last_row};
use crate::game::{Action, Block, Piece, PieceKind};

/// The rows that are kept free for notes, so that the statistics do not move when a short note appears. This
/// applies when there are two panels at normal or double size.
const NOTE_ROWS_WHEN_SPACIOUS: i32 = 4;
/// The rows that are kept free for notes at half size, or when there is only one panel.
const NOTE_ROWS_WHEN_CRAMPED: i32 = 2;
/// The most next pieces in the NEXT frame when there is only one panel.
const MAX_PREVIEWS_IN_ONLY_PANEL: usize = 3;
/// The rows that a statistic takes in a narrow panel: its label, its value and an empty row.
const ROWS_PER_SPACED_STAT: usize = 3;
/// The order of the piece counts, which is the one that players know from the NES game.
const PIECE_COUNT_ORDER: [PieceKind; 7] =
    [PieceKind::T, PieceKind::J, PieceKind::Z, PieceKind::O, PieceKind::S, PieceKind::L, PieceKind::I];

impl Scene<'_> {
    pub(super) fn draw_side_panels(&self, canvas: &mut Canvas, layout: &Layout) {
        let is_legend_drawn = match layout.left_panel {
            Some(left_panel) => {
                let free_on_right = self.draw_two_panels(canvas, layout, left_panel);
                self.draw_legend_in_right_panel(canvas, layout, free_on_right)
            }
            None => {
                self.draw_only_panel(canvas, layout);
                false
            }
        };
        let is_last_row_free = layout.board_area.bottom() < canvas.size.height;
        if !is_legend_drawn && is_last_row_free {
            draw_legend_in_last_row(canvas, &self.legend);
        }
    }

    /// Draws everything but the legend in two panels. Returns the part of the right panel that is still free.
    fn draw_two_panels(&self, canvas: &mut Canvas, layout: &Layout, mut left: Rect) -> Rect {
        let scale = layout.scale;
        let mut right = layout.right_panel;

        left = self.draw_held_piece(canvas, left, scale);
        let unlimited_slots = usize::MAX;
        right = self.draw_next_pieces(canvas, right, scale, unlimited_slots);
        left = self.draw_player_keys(canvas, left, scale);
        if let Some(counts) = self.piece_counts(&canvas.appearance) {
            right = draw_piece_counts(canvas, right.skip_rows(scale.gap()), &counts);
        }
        let note_rows = if scale == Scale::Half { NOTE_ROWS_WHEN_CRAMPED } else { NOTE_ROWS_WHEN_SPACIOUS };
        self.draw_stats_and_notes(canvas, left.skip_rows(scale.gap()), note_rows);
        right
    }

    /// Draws everything but the legend in the right panel, for a window that has no room for the left one.
    fn draw_only_panel(&self, canvas: &mut Canvas, layout: &Layout) {
        let scale = layout.scale;
        let mut free = Rect { width: scale.panel_width(), ..layout.right_panel };

        free = self.draw_held_piece(canvas, free, scale);
        free = self.draw_next_pieces(canvas, free, scale, MAX_PREVIEWS_IN_ONLY_PANEL);
        free = self.draw_player_keys(canvas, free, scale);
        if let Some(counts) = self.piece_counts(&canvas.appearance) {
            // The counts matter least, so they are shown only if the statistics and notes still fit.
            let rows_for_all = counts.len() + ROWS_PER_SPACED_STAT * self.stats.len() + self.notes.len();
            if free.height > rows_for_all as i32 {
                free = draw_piece_counts(canvas, free.skip_rows(scale.gap()), &counts);
                free = free.skip_rows(scale.gap());
            }
        }
        self.draw_stats_and_notes(canvas, free, NOTE_ROWS_WHEN_CRAMPED);
    }

    fn draw_held_piece(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        let rules = self.game.rules;
        if !rules.allows(Action::Hold) {
            return area;
        }
        // A pause hides all pieces, so that the player cannot plan ahead.
        let held_piece =
            if self.is_board_hidden { None } else { self.game.hold.map(|kind| rules.spawn_piece(kind)) };
        // A frame is aligned to the right, next to the board. At half size there is no frame.
        let x = if scale == Scale::Half { area.x } else { area.right() - scale.panel_width() };
        let list = PieceList { title: "HOLD", slots: 1, pieces: held_piece.as_slice() };
        let below = list.draw(canvas, Rect { x, ..area }, scale);
        Rect { x: area.x, ..below }
    }

    /// Draws as many next pieces as the rules and the settings allow, in a frame that has room for at most
    /// `max_slots` of them.
    fn draw_next_pieces(&self, canvas: &mut Canvas, area: Rect, scale: Scale, max_slots: usize) -> Rect {
        let game = self.game;
        let preview_count = game.rules.previews.min(canvas.appearance.max_previews);
        if preview_count == 0 {
            return area;
        }
        let pieces: Vec<Piece> = if self.is_board_hidden {
            Vec::new()
        } else {
            // Some rules change the colours of the pieces with the level.
            let previews = game.queue.previews().take(preview_count);
            previews.map(|&piece| canvas.appearance.recolour_piece(game, piece)).collect()
        };
        let list = PieceList { title: "NEXT", slots: preview_count.min(max_slots), pieces: &pieces };
        list.draw(canvas, area, scale)
    }

    /// Draws the player's keys at the bottom of `area`, and returns the part of the area above them.
    fn draw_player_keys(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        let (above, bottom) = area.split_bottom(self.panel_legend.len() as i32);
        if draw_legend_if_it_fits(canvas, bottom.skip_columns(scale.gap()), &self.panel_legend) {
            above
        } else {
            area
        }
    }

    /// Returns how many pieces of each kind have spawned, or `None` if that is not to be shown.
    fn piece_counts(&self, appearance: &Appearance) -> Option<[PieceCount; 7]> {
        // The counts would give away the falling piece, which a pause hides.
        if self.is_board_hidden {
            return None;
        }
        let spawn_counts = self.spawn_counts?;
        Some(PIECE_COUNT_ORDER.map(|kind| PieceCount {
            block: appearance.recolour_block(self.game, Block::from_kind(kind)),
            count: spawn_counts[kind as usize],
        }))
    }

    /// Draws the statistics and then the notes. The statistics give way, so that the notes have all the rows
    /// that they need, and at least `min_note_rows`.
    fn draw_stats_and_notes(&self, canvas: &mut Canvas, area: Rect, min_note_rows: i32) {
        let note_rows = notes_height(&self.notes, area.width).max(min_note_rows);
        let below_stats = draw_stats(canvas, area, &self.stats, note_rows);
        draw_notes(canvas, below_stats, &self.notes);
    }

    /// Draws the legend either in `free`, which is the unused bottom of the right panel, or beside the next
    /// pieces. Returns `false` if it fits in neither place.
    fn draw_legend_in_right_panel(&self, canvas: &mut Canvas, layout: &Layout, free: Rect) -> bool {
        let scale = layout.scale;
        let below_pieces = free.skip_rows(scale.gap());
        let next_frame_width = scale.panel_width();
        let beside_pieces = layout.right_panel.skip_columns(next_frame_width + 1).skip_rows(scale.gap());

        // A legend in one column beside the pieces is better than one in several columns below them. At half
        // size, though, the pieces are drawn side by side, and would overlap a legend beside them.
        let needs_several_columns_below = below_pieces.height < self.legend.len() as i32;
        let candidates = if needs_several_columns_below && scale != Scale::Half {
            [beside_pieces, below_pieces]
        } else {
            [below_pieces, beside_pieces]
        };
        for area in candidates {
            if draw_legend_if_it_fits(canvas, area, &self.legend) {
                return true;
            }
        }
        false
    }
}
