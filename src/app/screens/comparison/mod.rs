//! Shows the player's move and the move that the coach (the built-in adviser) recommends side by side, each
//! on its own board.
//!
//! The coach's move is the start of a *plan*, which also places the next few pieces, and the player can step
//! through it. This is not a screen of its own: the review screen shows it for a piece of a past game, and
//! the retry screen for a new attempt at such a piece. An attempt can have several moves, and its board then
//! keeps in step with the plan.
//!
//! The coach's *answer*, which is its plan with the keys and the purpose, can be hidden so that the player
//! can look for it first. The second board then shows only the position.

mod answer;
mod shown_move;

use std::collections::VecDeque;

use crate::app::{App, hud};
use crate::coach::{Grade, JudgedMove, Verdict};
use crate::engine::{Objective, Placement};
use crate::game::Game;
use crate::terminal::KeyCode;
use crate::view::{
    Canvas, Click, ComparedBoard, ComparisonView, Note, Rect, Size, Tone, VisiblePieces, draw_notes,
    notes_height, truncate,
};
pub use answer::AnswerVisibility;
use shown_move::marks_new_holes;
pub use shown_move::{ShownMove, count_new_holes, grey_tiles};

/// The key that shows the coach's answer, and then each further move of its plan.
pub const SHOW_KEY: KeyCode = KeyCode::Char('s');
pub const SHOW_KEY_NAME: &str = "s";

const HOLE_EXPLANATION: &str = "× is a hole: an empty cell under a block.";
/// The smallest area that spends a row on explaining the grade and the mark of a hole.
const MIN_AREA_FOR_EXPLANATION: Size = Size::new(60, 13);

pub struct Comparison {
    /// The player's moves, of which there is at least one, and no more than the plan has. The advice in the
    /// verdict on the first is the coach's plan.
    moves: Vec<JudgedMove>,
    /// The index of the placement in the plan that the coach's board highlights. The player's board shows
    /// their move with the same index, or else their last.
    plan_index: usize,
    answer: AnswerVisibility,
}

impl Comparison {
    /// Creates the comparison for one move of a game. `game_before` is the game when its piece spawned.
    pub fn new(game_before: Game, verdict: Verdict, answer: AnswerVisibility) -> Comparison {
        let moves = vec![JudgedMove { game_before, verdict, is_out_of_reach: false }];
        Comparison { moves, plan_index: 0, answer }
    }

    /// Creates the comparison for the moves of an attempt, and shows the one with `shown_index` first.
    pub fn for_moves(moves: Vec<JudgedMove>, shown_index: usize, answer: AnswerVisibility) -> Comparison {
        Comparison { moves, plan_index: shown_index, answer }
    }

    pub fn is_answer_hidden(&self) -> bool {
        self.answer.is_hidden()
    }

    fn first_move(&self) -> &JudgedMove {
        &self.moves[0]
    }

    fn shown_move_index(&self) -> usize {
        self.plan_index.min(self.moves.len() - 1)
    }

    fn shown_move(&self) -> &JudgedMove {
        &self.moves[self.shown_move_index()]
    }

    /// Returns the coach's placements for this piece and the next ones. There is always at least one.
    fn plan(&self) -> &[Placement] {
        &self.first_move().verdict.advice.placements
    }

    /// Returns whether the shown placement of the plan is made with the piece that hold swaps in.
    fn does_planned_move_need_hold(&self) -> bool {
        let game = &self.first_move().game_before;
        let mut queue = game
            .piece()
            .into_iter()
            .map(|piece| piece.kind)
            .chain(game.queue.previews().map(|piece| piece.kind));
        let mut held = game.hold;
        let mut needs_hold = false;
        for placement in &self.plan()[..=self.plan_index] {
            let falling = queue.next();
            needs_hold = falling != Some(placement.kind);
            if needs_hold {
                // An empty hold takes the piece from the queue instead.
                if held.is_none() {
                    queue.next();
                }
                held = falling;
            }
        }
        needs_hold
    }

    /// Shows the next placement of the plan, if there is one and the answer is not hidden.
    pub fn step_forward_in_plan(&mut self) {
        if self.has_later_placements() {
            self.plan_index = (self.plan_index + 1).min(self.plan().len() - 1);
        }
    }

    /// Shows the previous placement of the plan, if there is one and the answer is not hidden.
    pub fn step_back_in_plan(&mut self) {
        if self.has_later_placements() {
            self.plan_index = self.plan_index.saturating_sub(1);
        }
    }

    /// Does what [`SHOW_KEY`] does. It reveals a hidden answer, at the first move in which the player left
    /// it. Otherwise it shows the next placement of the plan, or the first again after the last.
    pub fn show_more_of_answer(&mut self) {
        if self.is_answer_hidden() {
            self.answer.reveal();
            let mut pairs = self.moves.iter().zip(self.plan());
            let first_difference = pairs.position(|(judged, &planned)| judged.verdict.played_move != planned);
            self.plan_index = first_difference.unwrap_or(self.plan_index);
        } else {
            self.plan_index = (self.plan_index + 1) % self.plan().len();
        }
    }

    /// Returns whether the plan is shown, and places more than the current piece.
    pub fn has_later_placements(&self) -> bool {
        !self.is_answer_hidden() && self.plan().len() > 1
    }

    /// Returns whether the player's first move is not the coach's, but has the best grade all the same.
    fn are_moves_different_but_equal(&self) -> bool {
        let JudgedMove { verdict, is_out_of_reach, .. } = self.first_move();
        let is_different = verdict.played_move != verdict.advice.recommended_placement();
        verdict.grade == Grade::Best && is_different && !is_out_of_reach
    }

    /// Draws the two boards in `area`, and under them a line with `grade_meaning` and the meaning of a hole's
    /// mark. Returns the part of the area beside the boards, which is for the caller's text.
    pub fn draw_boards(&self, canvas: &mut Canvas, area: Rect, grade_meaning: &str, app: &App) -> Rect {
        let game = &self.shown_move().game_before;
        let mut answer_board =
            if self.is_answer_hidden() { board_without_answer(game, app) } else { self.coach_board(app) };
        answer_board.click = Some(Click::Key(SHOW_KEY_NAME.to_owned()));
        let boards = [self.player_board(app), answer_board];

        let mut explanation = grade_meaning.to_owned();
        if boards.iter().any(marks_new_holes) {
            explanation = format!("{explanation} {HOLE_EXPLANATION}");
        }
        let has_room_to_explain = area.size().is_at_least(MIN_AREA_FOR_EXPLANATION);
        let (area, explanation_row) = area.split_bottom(if has_room_to_explain { 1 } else { 0 });
        let explanation_row = explanation_row.inset(1, 0);
        let explanation = truncate(explanation.trim_start(), explanation_row.width);
        canvas.draw_line(explanation_row, 0, &explanation, canvas.tone_style(Tone::Dim));

        let visible_pieces = if self.plan_index < self.moves.len() {
            queue_after(game, &[])
        } else {
            queue_after(&self.first_move().game_before, &self.plan()[..self.plan_index])
        };
        ComparisonView { game, visible_pieces, boards }.draw(canvas, area)
    }

    fn player_board(&self, app: &App) -> ComparedBoard {
        let JudgedMove { game_before, verdict, is_out_of_reach } = self.shown_move();
        let title = if self.moves.len() == 1 {
            "Your move".to_owned()
        } else {
            format!("Your move {}", self.shown_move_index() + 1)
        };
        let tone = if *is_out_of_reach { Tone::Warning } else { grade_tone(verdict.grade) };
        ShownMove::new(game_before, &[], verdict.played_move, app).into_board(title, "Yours", tone)
    }

    fn coach_board(&self, app: &App) -> ComparedBoard {
        let JudgedMove { game_before, verdict, .. } = self.first_move();
        let plan = self.plan();
        let (title, short_title) = if self.are_moves_different_but_equal() {
            ("Equally good", "Equal")
        } else if verdict.flaw.is_none() {
            ("Coach's move", "Coach")
        } else {
            ("Better move", "Better")
        };
        let title = if self.plan_index == 0 {
            title.to_owned()
        } else {
            format!("Move {} of {}", self.plan_index + 1, plan.len())
        };
        let earlier_placements = &plan[..self.plan_index];
        let shown_move = ShownMove::new(game_before, earlier_placements, plan[self.plan_index], app);
        let mut board = shown_move.into_board(title, short_title, Tone::Good);
        // The earlier moves of the plan have cancelled the garbage or let it rise.
        board.shows_garbage = earlier_placements.is_empty();
        board
    }

    /// Returns notes on the waiting garbage and the back-to-back chain when the piece spawned.
    pub fn notes_on_position(&self) -> Vec<Note> {
        notes_on_garbage_and_chain(&self.shown_move().game_before)
    }

    /// Returns a sentence that says what is wrong with the player's move or what excuses it, if anything.
    pub fn note_on_player_move(&self) -> Option<Note> {
        let JudgedMove { verdict, is_out_of_reach, .. } = self.shown_move();
        let kind = verdict.played_move.kind;
        if *is_out_of_reach {
            return Some(Note::new(
                format!("Your {kind} piece would land before it got there."),
                Tone::Warning,
            ));
        }
        let sentence = format!("Your {kind} piece {}.", verdict.reason()?);
        let tone = if verdict.flaw.is_none() { Tone::Plain } else { grade_tone(verdict.grade) };
        Some(Note::new(sentence, tone))
    }

    /// Returns notes that say what the coach's move is good for and which keys play it, or which later
    /// placement of the plan is shown. There are none while the answer is hidden.
    pub fn notes_on_coach_move(&self, app: &App) -> Vec<Note> {
        if self.is_answer_hidden() {
            return Vec::new();
        }
        if self.plan_index > 0 {
            let planned = self.plan()[self.plan_index];
            let played = self.moves.get(self.plan_index).map(|judged| judged.verdict.played_move);
            let sentence = if played == Some(planned) {
                "The coach plays this too.".to_owned()
            } else if self.does_planned_move_need_hold() {
                format!("Then the coach presses hold, and the {} piece goes here.", planned.kind)
            } else {
                format!("Then the coach's {} piece goes here.", planned.kind)
            };
            return vec![Note::new(sentence, Tone::Good)];
        }
        let verdict = &self.first_move().verdict;
        let advice = &verdict.advice;
        let coach_move = advice.recommended_placement();
        // The purpose is a phrase such as "makes the stack flatter".
        let purpose = &advice.purpose;
        let sentence = if coach_move == verdict.played_move {
            format!("The coach plays this too: it {purpose}.")
        } else if self.are_moves_different_but_equal() {
            format!("Both moves are equally good. The coach's {} piece {purpose}.", coach_move.kind)
        } else if verdict.flaw.is_none() {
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

/// Returns the board that stands in for the coach's while the answer is hidden.
fn board_without_answer(game: &Game, app: &App) -> ComparedBoard {
    ComparedBoard {
        title: "Answer hidden".to_owned(),
        short_title: "Hidden",
        tone: Tone::Accent,
        tiles: grey_tiles(&game.board, app),
        caption: Note::new(format!("{SHOW_KEY_NAME} shows it"), Tone::Dim),
        short_caption: format!("{SHOW_KEY_NAME} shows"),
        shows_garbage: true,
        click: None,
    }
}

/// Returns a note on the garbage that is waiting in `game` and one on its back-to-back chain, for those of
/// the two that it has. The coach's advice depends on both.
pub fn notes_on_garbage_and_chain(game: &Game) -> Vec<Note> {
    let mut notes = Vec::new();
    let garbage_rows = game.incoming_garbage.row_count();
    if garbage_rows > 0 {
        notes.push(Note::new(format!("Garbage waiting: {garbage_rows}"), Tone::Bad));
    }
    // A chain earns nothing in a race.
    let is_race = matches!(Objective::for_game(game), Objective::Sprint | Objective::Dig);
    if game.streak.was_last_clear_difficult() && !is_race {
        // The first clear of a chain is not itself back to back.
        let chain = match game.streak.difficult_clears - 1 {
            0 => "ready".to_owned(),
            count => format!("×{count}"),
        };
        notes.push(Note::new(format!("Back-to-back: {chain}"), Tone::Gold));
    }
    notes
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
