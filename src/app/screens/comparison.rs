//! Shows the player's move and the move that the coach (the built-in adviser) recommends side by side, each
//! on its own board.
//!
//! The coach's move is the start of a *plan*, which also places the next few pieces, and the player can step
//! through it. This is not a screen of its own: the review screen shows it for a piece of a past game, and
//! the retry screen for a new attempt at such a piece.

use std::collections::VecDeque;

use crate::app::{App, hud};
use crate::coach::Verdict;
use crate::engine::{Placement, ShapeTable};
use crate::game::{Board, Game, HEIGHT, Piece, Point};
use crate::view::{Canvas, ComparisonView, LegendEntry, Note, Tile, TileGrid, Tone, VisiblePieces};

pub struct Comparison {
    /// The game at the moment when the piece spawned.
    pub game_before: Game,
    /// The player's move, its grade, and the coach's plan.
    pub verdict: Verdict,
    /// The index of the placement in the plan that the coach's board highlights.
    plan_index: usize,
}

impl Comparison {
    pub fn new(game_before: Game, verdict: Verdict) -> Comparison {
        Comparison { game_before, verdict, plan_index: 0 }
    }

    /// Returns the coach's placements for this piece and the next ones. There is always at least one.
    fn plan(&self) -> &[Placement] {
        &self.verdict.advice.placements
    }

    /// Shows the next placement of the plan, if there is one.
    pub fn step_forward_in_plan(&mut self) {
        self.plan_index = (self.plan_index + 1).min(self.plan().len() - 1);
    }

    /// Shows the previous placement of the plan, if there is one.
    pub fn step_back_in_plan(&mut self) {
        self.plan_index = self.plan_index.saturating_sub(1);
    }

    /// Draws the comparison over the whole window. `notes_on_move` are the caller's sentences about the
    /// player's move, which go first in the text beside the boards. `legend` lists the caller's keys.
    pub fn draw(&self, canvas: &mut Canvas, notes_on_move: Vec<Note>, legend: Vec<LegendEntry>, app: &App) {
        let game = &self.game_before;
        let plan = self.plan();
        let earlier_placements = &plan[..self.plan_index];
        let highlighted = plan[self.plan_index];

        let player_board = board_tiles(game, &[], self.verdict.played_move, app);
        let coach_board = board_tiles(game, earlier_placements, highlighted, app);
        // A sound move is one in which the coach finds nothing to correct.
        let coach_label = if self.verdict.is_sound() { "coach" } else { "better" };
        let coach_title = format!("{coach_label}, {} of {}", self.plan_index + 1, plan.len());

        let mut paragraphs = vec![notes_on_move, self.advice_notes(app)];
        if self.plan_index > 0 {
            paragraphs
                .push(vec![Note::new(format!("Then the {} goes here.", highlighted.kind), Tone::Plain)]);
        }
        let view = ComparisonView {
            rules: game.rules,
            visible_pieces: queue_after(game, earlier_placements),
            boards: [("yours".to_owned(), player_board), (coach_title, coach_board)],
            notes: paragraphs,
            legend,
        };
        view.draw(canvas);
    }

    /// Returns notes that say what the coach's move is good for, and which keys play it.
    fn advice_notes(&self, app: &App) -> Vec<Note> {
        let advice = &self.verdict.advice;
        let coach_move = advice.recommended_placement();
        // The purpose is a phrase such as "keeps the stack clean".
        let purpose = &advice.purpose;
        let sentence = if coach_move == self.verdict.played_move {
            format!("The coach's move too: it {purpose}.")
        } else if self.verdict.is_sound() {
            format!("The coach's {} {purpose}.", coach_move.kind)
        } else {
            format!("Better: this {} {purpose}.", coach_move.kind)
        };
        let keys = hud::keys::describe_input_sequence(&advice.inputs, app);
        vec![Note::new(sentence, Tone::Good), Note::new(keys, Tone::Strong)]
    }
}

/// Returns the board of `game` after `earlier_placements` have been played, with one more piece on it. That
/// piece is highlighted, and so are the holes that it makes. The lines that it completes are still shown.
fn board_tiles(game: &Game, earlier_placements: &[Placement], highlighted: Placement, app: &App) -> TileGrid {
    // The table turns a placement, which is the coach's compact form of a move, into a piece on the board.
    let shapes = ShapeTable::for_rules(game.rules);
    // This many rows above the visible board can hold blocks.
    let hidden_rows = game.rules.hidden_rows;
    let mut board = game.board.clone();
    for &placement in earlier_placements {
        board.add_piece(&shapes.to_piece(placement), hidden_rows);
        board.clear_full_rows();
    }

    // Under some rules the blocks change colour with the level, so they are given the colours of the level
    // that `game` is at.
    let appearance = app.appearance();
    let piece = shapes.to_piece(highlighted);
    let mut tiles = TileGrid::from_board_recoloured(game, &board, &appearance);
    for cell in new_holes(&board, &piece, hidden_rows) {
        tiles.set(cell, Tile::NewHole);
    }
    tiles.add_piece(&appearance.recolour_piece(game, piece), Tile::Highlighted);
    tiles
}

/// Returns the cells that become holes when `piece` locks on `before`. `hidden_rows` is the number of rows
/// above the visible board in which blocks can stay.
fn new_holes(before: &Board, piece: &Piece, hidden_rows: i32) -> Vec<Point> {
    let mut after = before.clone();
    after.add_piece(piece, hidden_rows);
    // A completed line is about to be cleared, so it makes no holes below it. Such lines are emptied but not
    // removed, so that every cell keeps its row.
    let completed_lines = after.full_rows();
    after.erase_rows(completed_lines);

    let remaining_cells = TileGrid::cells().filter(|cell| !completed_lines.contains(cell.y));
    remaining_cells.filter(|&cell| is_hole(&after, cell) && !is_hole(before, cell)).collect()
}

/// Returns whether a cell is empty and has a block somewhere above it.
fn is_hole(board: &Board, cell: Point) -> bool {
    // `y` grows downwards. The range can extend above the visible board, where `y` is negative.
    let mut rows_above = (cell.y - HEIGHT)..cell.y;
    board.is_free(cell) && rows_above.any(|y| board.block_at(Point { y, ..cell }).is_some())
}

/// Returns what is left of the pieces that the player could see in `game`, once `placements` have been
/// played.
fn queue_after(game: &Game, placements: &[Placement]) -> VisiblePieces {
    let mut current = game.piece().map(|piece| piece.kind);
    let mut hold = game.hold;
    let mut next: VecDeque<_> = game.queue.previews().map(|piece| piece.kind).collect();
    for placement in placements {
        let uses_hold = current != Some(placement.kind);
        if uses_hold {
            if hold.is_none() {
                // With nothing in hold to swap with, the piece that is placed comes from the queue.
                next.pop_front();
            }
            hold = current;
        }
        current = next.pop_front();
    }
    VisiblePieces { current, hold, next }
}
