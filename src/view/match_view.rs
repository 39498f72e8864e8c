//! Draws a match: two boards, each player's pieces and call-outs, and the scoreboard between them.

use super::callouts::draw_callouts;
use super::footer::{Footer, draw_notice_beside_card};
use super::garbage_meter::draw_garbage_meter;
use super::layout::Scale;
use super::match_layout::SideLayout;
use super::piece_panels::{PieceList, draw_piece};
use super::stats::draw_stats;
use super::{Canvas, LocalPlayers, MatchLayout, Rect, Scene, Scoreboard, Tone, draw_notes, notes_height};
use crate::game::{Action, BlockColour, Piece};

/// The colours of the first and the second player, for their borders, their names and their scores.
pub const PLAYER_TONES: [Tone; 2] = [Tone::Accent, Tone::Block(BlockColour::Orange)];

pub struct MatchView<'a> {
    /// The first player's scene and the second's. The legend, the footer's message and the result card are
    /// taken from the first.
    pub scenes: [Scene<'a>; 2],
    pub scoreboard: Scoreboard,
    pub local_players: LocalPlayers,
}

impl MatchView<'_> {
    /// Draws the match as large as it fits in `area`, and finds room for the canvas's notice.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let first_scene = &self.scenes[0];
        let layout = MatchLayout::fit(area, first_scene.game.rules, self.local_players);
        if let Some(result) = &first_scene.result {
            let card_area = result.card.area_in(area, canvas);
            for (scene, side) in self.scenes.iter().zip(&layout.sides) {
                scene.draw_board_behind_card(canvas, &side.board, card_area);
            }
            draw_notice_beside_card(canvas, layout.footer, card_area);
            result.draw(canvas, area);
            return;
        }

        for (scene, side) in self.scenes.iter().zip(&layout.sides) {
            scene.draw_board(canvas, &side.board);
            draw_garbage_meter(canvas, side.garbage_meter, scene.game, side.board.scale);
            draw_pieces_and_stats(canvas, scene, side);
        }
        self.draw_messages(canvas, &layout);
    }

    /// Draws the scoreboard, the call-outs, the notes and the footer.
    fn draw_messages(&self, canvas: &mut Canvas, layout: &MatchLayout) {
        let first_scene = &self.scenes[0];
        let mut footer = Footer::new(canvas, layout.footer, first_scene.footer_message.as_ref());
        // The notes, such as a hint, take the place of the scoreboard's last statistics. So does what the
        // footer has no room for.
        let text_column = layout.scoreboard.inset(1, 0);
        let notes = [first_scene.notes.clone(), footer.take_overflow(text_column.width)].concat();
        let (scoreboard_area, _) = layout.scoreboard.split_bottom(notes_height(&notes, text_column.width));
        self.scoreboard.draw(canvas, scoreboard_area, layout.sides[0].board.scale.digit_size());
        draw_notes(canvas, text_column.skip_rows(scoreboard_area.height), &notes);

        for (scene, side) in self.scenes.iter().zip(&layout.sides) {
            draw_callouts(canvas, side.callouts, &scene.callouts, side.board.scale);
        }
        footer.draw(canvas, &first_scene.legend);
    }
}

/// Draws a player's held and next pieces, and under them any statistics of their own that there is room for.
fn draw_pieces_and_stats(canvas: &mut Canvas, scene: &Scene, side: &SideLayout) {
    let scale = side.board.scale;
    let mut free = side.pieces;
    if free.width == 0 {
        return;
    }
    if scene.game.rules.allows(Action::Hold) {
        free = draw_piece_column(canvas, free, scale, "HOLD", 1, scene.held_piece().as_slice());
    }
    let slots = scene.preview_count(&canvas.appearance);
    if slots > 0 {
        free = draw_piece_column(canvas, free, scale, "NEXT", slots, &scene.next_pieces(&canvas.appearance));
    }
    if scale != Scale::Half {
        let no_large_digits = None;
        draw_stats(canvas, free.skip_rows(1), &scene.stats, no_large_digits);
    }
}

/// Draws a title and as many of `pieces` as fit under it, and returns the part of `area` below them.
fn draw_piece_column(
    canvas: &mut Canvas,
    area: Rect,
    scale: Scale,
    title: &str,
    slots: usize,
    pieces: &[Piece],
) -> Rect {
    if scale != Scale::Half {
        let slots = slots.min(PieceList::slots_that_fit(area, scale));
        return PieceList { title, slots, pieces }.draw(canvas, area, scale);
    }
    // At half size a piece takes one row, and an empty row follows it.
    canvas.draw_centred(area, 0, title, canvas.tone_style(Tone::Dim));
    let mut free = area.skip_rows(1);
    for index in 0..slots {
        if let Some(piece) = pieces.get(index).filter(|_| free.height > 0) {
            draw_piece(canvas, free, scale, piece);
        }
        free = free.skip_rows(2);
    }
    free
}
