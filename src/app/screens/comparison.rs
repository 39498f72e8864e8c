//! Shows the player's move and the move that the coach (the built-in adviser) recommends side by side, each
//! on its own board.
//!
//! The coach's move is the start of a *plan*, which also places the next few pieces, and the player can step
//! through it. This is not a screen of its own: the review screen shows it for a piece of a past game, and
//! the retry screen for a new attempt at such a piece.

use std::collections::VecDeque;

use crate::app::{App, hud};
use crate::coach::{Grade, Verdict};
use crate::engine::{Placement, ShapeTable};
use crate::game::{Block, Board, Game, HEIGHT, Piece, Point};
use crate::support::text::count_with_noun;
use crate::terminal::KeyCode;
use crate::view::{
    Canvas, Click, ComparedBoard, ComparisonView, Note, Rect, Size, Tile, TileGrid, Tone, VisiblePieces,
    draw_notes, notes_height, truncate,
};

/// The key that shows the coach's answer, and then each further move of its plan.
pub const SHOW_KEY: KeyCode = KeyCode::Char('s');
pub const SHOW_KEY_NAME: &str = "s";

const HOLE_EXPLANATION: &str = "× is a hole: an empty cell under a block.";
/// The smallest area that spends a row on explaining the grade and the mark of a hole.
const MIN_AREA_FOR_EXPLANATION: Size = Size::new(60, 13);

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

    /// Shows the next placement of the plan, or the first again after the last.
    pub fn cycle_through_plan(&mut self) {
        self.plan_index = (self.plan_index + 1) % self.plan().len();
    }

    /// Returns whether the plan places more than the current piece.
    pub fn has_later_placements(&self) -> bool {
        self.plan().len() > 1
    }

    /// Returns whether the player's move is not the coach's, but has the best grade all the same.
    fn are_moves_different_but_equal(&self) -> bool {
        let Verdict { grade, played_move, advice, .. } = &self.verdict;
        *grade == Grade::Best && *played_move != advice.recommended_placement()
    }

    /// Draws the two boards in `area`, and under them a line with `grade_meaning` and the meaning of a hole's
    /// mark. Returns the part of the area beside the boards, which is for the caller's text.
    pub fn draw_boards(&self, canvas: &mut Canvas, area: Rect, grade_meaning: &str, app: &App) -> Rect {
        let game = &self.game_before;
        let plan = self.plan();
        let earlier_placements = &plan[..self.plan_index];
        let player_move = ShownMove::new(game, &[], self.verdict.played_move, app);
        let coach_move = ShownMove::new(game, earlier_placements, plan[self.plan_index], app);

        let mut explanation = grade_meaning.to_owned();
        if player_move.new_hole_count + coach_move.new_hole_count > 0 {
            explanation = format!("{explanation} {HOLE_EXPLANATION}");
        }
        let has_room_to_explain = area.size().is_at_least(MIN_AREA_FOR_EXPLANATION);
        let (area, explanation_row) = area.split_bottom(if has_room_to_explain { 1 } else { 0 });
        let explanation_row = explanation_row.inset(1, 0);
        let explanation = truncate(explanation.trim_start(), explanation_row.width);
        canvas.draw_line(explanation_row, 0, &explanation, canvas.tone_style(Tone::Dim));

        let (coach_title, short_coach_title) = if self.are_moves_different_but_equal() {
            ("Equally good", "Equal")
        } else if self.verdict.flaw.is_none() {
            ("Coach's move", "Coach")
        } else {
            ("Better move", "Better")
        };
        let coach_title = if self.plan_index == 0 {
            coach_title.to_owned()
        } else {
            format!("Move {} of {}", self.plan_index + 1, plan.len())
        };
        let player_board =
            player_move.into_board("Your move".to_owned(), "Yours", grade_tone(self.verdict.grade));
        let mut coach_board = coach_move.into_board(coach_title, short_coach_title, Tone::Good);
        coach_board.click = Some(Click::Key(SHOW_KEY_NAME.to_owned()));
        // The earlier moves of the plan have cancelled the garbage or let it rise.
        coach_board.shows_garbage = earlier_placements.is_empty();
        let view = ComparisonView {
            game,
            visible_pieces: queue_after(game, earlier_placements),
            boards: [player_board, coach_board],
        };
        view.draw(canvas, area)
    }

    /// Returns a note with the rows of garbage that were waiting when the piece spawned, if there were any.
    pub fn note_on_garbage(&self) -> Option<Note> {
        let rows = self.game_before.incoming_garbage.row_count();
        (rows > 0).then(|| Note::new(format!("Garbage waiting: {rows}"), Tone::Bad))
    }

    /// Returns a sentence that says what is wrong with the player's move or what excuses it, if anything.
    pub fn note_on_player_move(&self) -> Option<Note> {
        let reason = self.verdict.reason()?;
        let sentence = format!("Your {} piece {reason}.", self.verdict.played_move.kind);
        let tone = if self.verdict.flaw.is_none() { Tone::Plain } else { grade_tone(self.verdict.grade) };
        Some(Note::new(sentence, tone))
    }

    /// Returns notes that say what the coach's move is good for and which keys play it, or which later
    /// placement of the plan is shown.
    pub fn notes_on_coach_move(&self, app: &App) -> Vec<Note> {
        if self.plan_index > 0 {
            let kind = self.plan()[self.plan_index].kind;
            return vec![Note::new(format!("Then the {kind} piece goes here."), Tone::Good)];
        }
        let advice = &self.verdict.advice;
        let coach_move = advice.recommended_placement();
        // The purpose is a phrase such as "makes the stack flatter".
        let purpose = &advice.purpose;
        let sentence = if coach_move == self.verdict.played_move {
            format!("The coach plays this too: it {purpose}.")
        } else if self.are_moves_different_but_equal() {
            format!("Both moves are equally good. The coach's {} piece {purpose}.", coach_move.kind)
        } else if self.verdict.flaw.is_none() {
            format!("The coach's {} piece {purpose}.", coach_move.kind)
        } else {
            format!("Better: this {} piece {purpose}.", coach_move.kind)
        };
        let mut notes = vec![Note::new(sentence, Tone::Good)];
        let keys = hud::input_advice::describe_input_sequence(&advice.inputs, app);
        if !keys.is_empty() {
            notes.push(Note::new(format!("Keys: {keys}"), Tone::Plain));
        }
        notes
    }
}

/// Returns the colour in which a grade is shown.
pub fn grade_tone(grade: Grade) -> Tone {
    match grade {
        Grade::Best | Grade::Good | Grade::Book => Tone::Good,
        Grade::Inaccuracy => Tone::Gold,
        Grade::Mistake => Tone::Warning,
        Grade::Blunder => Tone::Bad,
    }
}

/// Draws paragraphs from the top of `area`, with an empty row between them if there is room for that.
pub fn draw_note_groups(canvas: &mut Canvas, mut area: Rect, paragraphs: &[Vec<Note>]) {
    let paragraphs: Vec<&Vec<Note>> = paragraphs.iter().filter(|notes| !notes.is_empty()).collect();
    let rows_with_gaps: i32 = paragraphs.iter().map(|notes| notes_height(notes, area.width) + 1).sum();
    let gap_rows = if rows_with_gaps - 1 <= area.height { 1 } else { 0 };
    for notes in paragraphs {
        area = draw_notes(canvas, area, notes).skip_rows(gap_rows);
    }
}

/// A board with one move on it.
struct ShownMove {
    tiles: TileGrid,
    new_hole_count: u32,
    cleared_line_count: u32,
}

impl ShownMove {
    /// Shows the board of `game` after `earlier_placements` have been played, with `placement` on it. Only
    /// that piece has its colour, and the holes that it makes are marked. The lines that it completes are
    /// still shown.
    fn new(game: &Game, earlier_placements: &[Placement], placement: Placement, app: &App) -> ShownMove {
        // The table turns a placement, which is the coach's compact form of a move, into a piece on the
        // board.
        let shapes = ShapeTable::for_rules(game.rules);
        // This many rows above the visible board can hold blocks.
        let hidden_rows = game.rules.hidden_rows;
        let mut board = game.board.clone();
        for &earlier in earlier_placements {
            board.add_piece(&shapes.to_piece(earlier), hidden_rows);
            board.clear_full_rows();
        }

        let mut tiles = TileGrid::from_board(&board, &app.appearance());
        for cell in TileGrid::cells().filter(|&cell| board.block_at(cell).is_some()) {
            tiles.set(cell, Tile::Locked(Block::GREY));
        }
        let piece = shapes.to_piece(placement);
        let holes = new_holes(&board, &piece, hidden_rows);
        for &cell in &holes {
            tiles.set(cell, Tile::NewHole);
        }
        // The piece has its standard colour, because some rules have colours that are close to grey.
        for (cell, _) in piece.blocks() {
            tiles.set(cell, Tile::Highlighted(Block::from_kind(piece.kind)));
        }
        board.add_piece(&piece, hidden_rows);
        ShownMove { tiles, new_hole_count: holes.len() as u32, cleared_line_count: board.full_rows().count() }
    }

    fn into_board(self, title: String, short_title: &'static str, tone: Tone) -> ComparedBoard {
        let holes = count_with_noun(self.new_hole_count, "hole");
        let lines = count_with_noun(self.cleared_line_count, "line");
        let (caption, short_caption) = if self.new_hole_count > 0 {
            (Note::new(format!("× {}", count_with_noun(self.new_hole_count, "new hole")), Tone::Bad), holes)
        } else if self.cleared_line_count > 0 {
            (Note::new(format!("clears {lines}"), Tone::Good), lines)
        } else {
            (Note::new("no new holes", Tone::Dim), holes)
        };
        ComparedBoard {
            title,
            short_title,
            tone,
            tiles: self.tiles,
            caption,
            short_caption,
            shows_garbage: true,
            click: None,
        }
    }
}

/// Returns how many holes a board of `game` marks as new when it shows `placement`.
pub fn count_new_holes(game: &Game, placement: Placement) -> usize {
    let piece = ShapeTable::for_rules(game.rules).to_piece(placement);
    new_holes(&game.board, &piece, game.rules.hidden_rows).len()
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
