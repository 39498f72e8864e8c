//! Arranges the panels beside the board of a [`Scene`], which is everything that is shown of one game.
//!
//! ```text
//!               with two panels                         with one panel
//!
//!   logo, held  │       │  next pieces   legend       │       │  held piece
//!   statistics  │ board │  piece counts               │ board │  next pieces
//!   call-outs   │       │  (or the legend)            │       │  statistics
//!   notes       ╰───────╯                             ╰───────╯  call-outs, notes
//! ```
//!
//! A panel is filled from the top: each step draws into the area that is still free, and returns what
//! remains. The legend is the list of keys. It goes in the row under the board if no panel has room for it.
//!
//! The [`Scale`] is the size at which cells are drawn: half, normal or double. At half size, the held and
//! next pieces have no frames, and [`Scale::gap`], the space between the parts of a panel, is 0 instead of 1.

use super::callouts::draw_callouts;
use super::footer::Footer;
use super::layout::{MAX_GAP_COLUMNS, Scale};
use super::legend::draw_legend_rows_if_they_fit;
use super::piece_panels::{PieceCount, PieceList, draw_piece_counts};
use super::stats::draw_stats;
use super::{
    Appearance, Canvas, LOGO_SIZE, Layout, Note, Rect, SMALL_LOGO_COLUMNS, Scene, draw_legend_if_it_fits,
    draw_logo, draw_notes, draw_small_logo, notes_height,
};
use crate::game::{Action, Block, Piece, PieceKind};

/// The rows that are kept free for call-outs, so that the statistics do not move when one appears. This
/// applies when there are two panels at normal or double size.
const CALLOUT_ROWS_WHEN_SPACIOUS: i32 = 5;
/// The rows that are kept free for call-outs at half size, or when there is only one panel.
const CALLOUT_ROWS_WHEN_CRAMPED: i32 = 2;
/// The most next pieces in the NEXT frame when there is only one panel.
const MAX_PREVIEWS_IN_ONLY_PANEL: usize = 3;
/// The rows that a statistic takes in a narrow panel: its label, its value and an empty row.
const ROWS_PER_SPACED_STAT: usize = 3;
/// The order of the piece counts, which is the one that players know from the NES game.
const PIECE_COUNT_ORDER: [PieceKind; 7] =
    [PieceKind::T, PieceKind::J, PieceKind::Z, PieceKind::O, PieceKind::S, PieceKind::L, PieceKind::I];

impl Scene<'_> {
    /// Draws the panels, and the rows `below_board`. A notice or a message that those rows have no room for
    /// goes among the notes.
    pub(super) fn draw_panels_and_footer(&self, canvas: &mut Canvas, layout: &Layout, below_board: Rect) {
        let mut footer = Footer::new(canvas, below_board, self.footer_message.as_ref());
        let notes = [self.notes.clone(), footer.take_overflow(layout.right_panel.width)].concat();

        let is_legend_drawn = match layout.left_panel {
            Some(left_panel) => {
                self.draw_left_panel(canvas, layout.scale, left_panel, &notes);
                self.draw_right_panel(canvas, layout, below_board.height > 0)
            }
            None => {
                self.draw_only_panel(canvas, layout, &notes);
                false
            }
        };
        let footer_keys = if is_legend_drawn { &[] } else { self.legend.as_slice() };
        footer.draw(canvas, footer_keys);
    }

    fn draw_left_panel(&self, canvas: &mut Canvas, scale: Scale, panel: Rect, notes: &[Note]) {
        if scale == Scale::Half {
            let below_hold = self.draw_held_piece(canvas, panel, scale);
            self.draw_stats_and_notes(canvas, below_hold, scale, notes, CALLOUT_ROWS_WHEN_CRAMPED);
            return;
        }
        // The frame of the held piece is next to the board, and the logo is in the same rows if there is
        // room.
        let hold_columns = if self.game.rules.allows(Action::Hold) { scale.panel_width() } else { 0 };
        let (logo_area, hold_area) = panel.split_right(hold_columns);
        let below_hold = self.draw_held_piece(canvas, hold_area, scale);
        let below_logo = draw_panel_logo(canvas, logo_area, scale);
        let free = panel.skip_rows(below_hold.y.max(below_logo.y) - panel.y);
        self.draw_stats_and_notes(canvas, free, scale, notes, CALLOUT_ROWS_WHEN_SPACIOUS);
    }

    /// Draws the next pieces, the piece counts and the legend. Returns `false` if the legend does not fit.
    fn draw_right_panel(&self, canvas: &mut Canvas, layout: &Layout, has_footer_row: bool) -> bool {
        let scale = layout.scale;
        let unlimited_slots = usize::MAX;
        let mut free = self.draw_next_pieces(canvas, layout.right_panel, scale, unlimited_slots);
        if let Some(counts) = self.piece_counts(&canvas.appearance) {
            free = draw_piece_counts(canvas, free.skip_rows(scale.gap()), &counts);
        }
        if draw_legend_if_it_fits(canvas, free.skip_rows(scale.gap()), &self.legend) {
            return true;
        }
        // At half size the next pieces are side by side, and the piece counts are wide too.
        let has_room_beside_pieces = scale != Scale::Half && self.spawn_counts.is_none();
        let beside_pieces =
            layout.right_panel.skip_columns(scale.panel_width() + MAX_GAP_COLUMNS).skip_rows(1);
        if has_room_beside_pieces && draw_legend_if_it_fits(canvas, beside_pieces, &self.legend) {
            return true;
        }
        // With no row under the board, this is the last place in which the keys can be shown.
        !has_footer_row && draw_legend_rows_if_they_fit(canvas, free.skip_rows(1), &self.legend)
    }

    /// Draws everything but the legend in the right panel, for a window that has no room for the left one.
    fn draw_only_panel(&self, canvas: &mut Canvas, layout: &Layout, notes: &[Note]) {
        let scale = layout.scale;
        let mut free = Rect { width: scale.panel_width(), ..layout.right_panel };

        free = self.draw_held_piece(canvas, free, scale);
        free = self.draw_next_pieces(canvas, free, scale, MAX_PREVIEWS_IN_ONLY_PANEL);
        if let Some(counts) = self.piece_counts(&canvas.appearance) {
            // The counts matter least, so they are shown only if the statistics and notes still fit.
            let heading_rows = 1;
            let rows_for_all =
                heading_rows + counts.len() + ROWS_PER_SPACED_STAT * self.stats.len() + notes.len();
            if free.height > rows_for_all as i32 {
                free = draw_piece_counts(canvas, free.skip_rows(scale.gap()), &counts);
                free = free.skip_rows(scale.gap());
            }
        }
        self.draw_stats_and_notes(canvas, free, scale, notes, CALLOUT_ROWS_WHEN_CRAMPED);
    }

    fn draw_held_piece(&self, canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
        if !self.game.rules.allows(Action::Hold) {
            return area;
        }
        PieceList { title: "HOLD", slots: 1, pieces: self.held_piece().as_slice() }.draw(canvas, area, scale)
    }

    /// Draws as many next pieces as the rules and the settings allow, in a frame that has room for at most
    /// `max_slots` of them.
    fn draw_next_pieces(&self, canvas: &mut Canvas, area: Rect, scale: Scale, max_slots: usize) -> Rect {
        let slots = self.preview_count(&canvas.appearance).min(max_slots);
        if slots == 0 {
            return area;
        }
        PieceList { title: "NEXT", slots, pieces: &self.next_pieces(&canvas.appearance) }
            .draw(canvas, area, scale)
    }

    /// Returns the piece in hold. A pause hides all pieces, so that the player cannot plan ahead.
    pub(super) fn held_piece(&self) -> Option<Piece> {
        let kind = self.game.hold.filter(|_| !self.is_board_hidden)?;
        Some(self.game.rules.spawn_piece(kind))
    }

    pub(super) fn preview_count(&self, appearance: &Appearance) -> usize {
        self.game.rules.previews.min(appearance.max_previews)
    }

    /// Returns the next pieces that are to be shown, which in a pause are none.
    pub(super) fn next_pieces(&self, appearance: &Appearance) -> Vec<Piece> {
        if self.is_board_hidden {
            return Vec::new();
        }
        // Some rules change the colours of the pieces with the level.
        let previews = self.game.queue.previews().take(self.preview_count(appearance));
        previews.map(|&piece| appearance.recolour_piece(self.game, piece)).collect()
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

    /// Draws the statistics, the call-outs and the notes. The statistics give way to the notes, and always
    /// leave `callout_rows` free.
    fn draw_stats_and_notes(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scale: Scale,
        notes: &[Note],
        callout_rows: i32,
    ) {
        let note_rows = notes_height(notes, area.width);
        let (stats_area, _) = area.split_bottom(note_rows.max(callout_rows));
        let below_stats = draw_stats(canvas, stats_area, &self.stats, scale.digit_size());

        let mut free = area.skip_rows(below_stats.y - area.y);
        if !self.stats.is_empty() && free.height > note_rows + self.callouts.len() as i32 {
            free = free.skip_rows(scale.gap());
        }
        // The notes matter more than the call-outs, which only confirm what the player has seen.
        let (callout_area, _) = free.split_bottom(note_rows);
        let below_callouts = draw_callouts(canvas, callout_area, &self.callouts, scale);
        draw_notes(canvas, free.skip_rows(below_callouts.y - free.y), notes);
    }
}

/// Draws the logo at the top left of `area` if it fits, and returns the part of the area below it and a gap.
fn draw_panel_logo(canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
    if scale == Scale::Double && area.width > LOGO_SIZE.width {
        draw_logo(canvas, area.x, area.y);
        area.skip_rows(LOGO_SIZE.height + 2)
    } else if area.width > SMALL_LOGO_COLUMNS {
        draw_small_logo(canvas, area.x, area.y);
        area.skip_rows(2)
    } else {
        area
    }
}

/// Draws the logo where the left panel has it, unless a card that covers `card_area` is in the way.
pub(super) fn draw_logo_beside_card(canvas: &mut Canvas, layout: &Layout, card_area: Rect) {
    if let Some(panel) = layout.left_panel
        && !card_area.overlaps(panel.first_rows(LOGO_SIZE.height))
    {
        draw_panel_logo(canvas, panel, layout.scale);
    }
}
