//! Draws an attempt at a training exercise: the board, and beside it the instructions, the status and the
//! keys.
//!
//! An attempt's `status` is the exercise's judgement after the latest piece. While the attempt is in progress
//! or has failed, that is shown under the instructions. Once it is solved, a card of praise replaces the
//! text.

use super::advice::advice;
use super::attempt::Attempt;
use super::board_tiles::board_tiles;
use super::exercise_list::ExerciseList;
use super::{attempt_keys, praise, wording};
use crate::app::App;
use crate::app::hud::input_advice;
use crate::coach::training::{AttemptOutcome, AttemptStatus, Exercise, LessonBoard, PiecesLeft};
use crate::config::Command;
use crate::game::{Action, PieceKind};
use crate::store::TrainingLog;
use crate::view::{Canvas, Importance, Note, Paragraph, Sentence, Tone, TrainingView};

/// An attempt, with everything else that decides what is shown about it.
pub struct AttemptContext<'a> {
    pub attempt: &'a Attempt,
    /// The exercise that is being attempted. In a lesson of two boards, it is one of them.
    pub exercise: &'a Exercise,
    /// The list, in which that exercise is selected.
    pub list: &'a ExerciseList,
    /// The results of all attempts, including this one if it has ended.
    pub log: &'a TrainingLog,
    /// Whether Tab leads to the lesson's other board.
    pub can_switch_board: bool,
    pub app: &'a App,
}

impl AttemptContext<'_> {
    /// Returns whether the player can be expected to know a command. In the course, it must have been taught.
    pub fn knows(&self, command: Command) -> bool {
        self.exercise.course.as_ref().is_none_or(|details| details.taught_commands.contains(&command))
    }
}

/// Draws the attempt over the whole window.
pub fn draw(context: &AttemptContext, canvas: &mut Canvas) {
    let AttemptContext { attempt, exercise, app, .. } = *context;
    let (board_title, board_tone) = match attempt.status.outcome {
        AttemptOutcome::InProgress => {
            let piece = attempt.live_round.game().piece();
            (piece.map(|piece| format!("{} piece", piece.kind)).unwrap_or_default(), Tone::Accent)
        }
        AttemptOutcome::Solved => ("solved".to_owned(), Tone::Gold),
        AttemptOutcome::Failed => ("not yet".to_owned(), Tone::Warning),
    };
    let is_solved = attempt.status.outcome == AttemptOutcome::Solved;
    let view = TrainingView {
        tiles: board_tiles(attempt, app),
        board_title,
        board_tone,
        held: held_piece(context),
        next: next_pieces(context, canvas.appearance.max_previews),
        title: &exercise.title,
        paragraphs: paragraphs(context),
        card: is_solved.then(|| praise::success_card(context)),
        play_keys: attempt_keys::movement_legend(context),
        other_keys: attempt_keys::command_legend(context),
    };
    view.draw(canvas);
}

/// Returns the contents of the hold box, or `None` if the box is hidden. An empty one is shown only if hold
/// has been taught and can be used.
fn held_piece(context: &AttemptContext) -> Option<Vec<PieceKind>> {
    let live_round = &context.attempt.live_round;
    // Once a fixed queue has run out, a random piece spawns. If a lesson's last piece was in hold, the two
    // have been swapped automatically, so the random piece must be hidden in hold.
    let is_past_queue = context.exercise.pieces_left(&live_round.recording) == PiecesLeft::PastEndOfQueue;
    let held = live_round.game().hold.filter(|_| !is_past_queue);
    let can_hold = context.attempt.is_in_progress() && context.attempt.can_hold(context.exercise);
    let is_useful = can_hold && context.knows(Command::Piece(Action::Hold));
    (held.is_some() || is_useful).then(|| Vec::from_iter(held))
}

/// Returns the pieces that come next. The random pieces that follow an exercise's fixed queue are hidden.
fn next_pieces(context: &AttemptContext, max_previews: usize) -> Vec<PieceKind> {
    let live_round = &context.attempt.live_round;
    let count = match context.exercise.pieces_left(&live_round.recording) {
        PiecesLeft::Unlimited => max_previews,
        PiecesLeft::Remaining(unspawned_count) => unspawned_count,
        PiecesLeft::PastEndOfQueue => 0,
    };
    live_round.game().queue.previews().take(count).map(|piece| piece.kind).collect()
}

fn paragraphs(context: &AttemptContext) -> Vec<Paragraph> {
    let AttemptContext { attempt, exercise, app, .. } = *context;
    let mut paragraphs = vec![subtitle(context)];
    if attempt.is_in_progress() {
        // The list has explained the terms of the other exercises, and the first board those of a second.
        let is_new = matches!(exercise.lesson_board(), Some(LessonBoard::Only | LessonBoard::Guided));
        let importance = if is_new { Importance::Useful } else { Importance::Optional };
        let is_tried = !context.log.attempts(&exercise.id).is_empty();
        if exercise.course.is_some() || !is_tried {
            paragraphs.push(wording::definitions(exercise.terms, importance));
        }
    }
    paragraphs.push(Paragraph::new(vec![wording::instructions(exercise, app)], Importance::Important));

    let mut status = goal_checklist(&attempt.status);
    if attempt.is_in_progress() {
        status.extend(progress(context));
        status.extend(advice(attempt, exercise, app));
        paragraphs.push(Paragraph::new(status, Importance::Essential));
        paragraphs
            .extend(help_warning(context).map(|warning| Paragraph::new(vec![warning], Importance::Useful)));
        paragraphs.extend(wording::rules_note(exercise, Importance::Optional));
    } else {
        paragraphs.push(Paragraph::new(status, Importance::Useful));
        paragraphs.push(Paragraph::new(failure(&attempt.status, context), Importance::Essential));
        paragraphs.push(Paragraph::new(ways_to_go_on(context), Importance::Optional));
    }
    paragraphs
}

/// Returns the row under the title, which says which board of a lesson this is, or how the player has done.
fn subtitle(context: &AttemptContext) -> Paragraph {
    let note = match context.exercise.lesson_board() {
        Some(LessonBoard::Guided) => Note::new("● ○ Board 1 of 2: guided", Tone::Accent),
        Some(LessonBoard::Unaided) => Note::new("● ● Board 2 of 2: on your own", Tone::Accent),
        Some(LessonBoard::Only) => Note::new("The piece waits for you.", Tone::Dim),
        None => Note::new(wording::recent_results(context.exercise, context.log), Tone::Dim),
    };
    Paragraph::new(vec![vec![note]], Importance::Useful)
}

fn goal_checklist(status: &AttemptStatus) -> Vec<Sentence> {
    let mut checklist = Vec::new();
    for goal in &status.goals {
        let (mark, tone) = if goal.is_achieved { ("✓", Tone::Good) } else { ("○", Tone::Strong) };
        checklist.push(vec![Note::new(format!("{mark} Goal: {}", goal.description), tone)]);
    }
    checklist
}

/// Returns how an attempt that is in progress stands.
fn progress(context: &AttemptContext) -> Vec<Sentence> {
    let attempt = context.attempt;
    // Only finesse has a previous result. Its next attempt starts at once, and shows how the last one ended.
    match &attempt.previous_result {
        Some(result) if result.outcome == AttemptOutcome::Failed => failure(result, context),
        Some(result) => {
            let compliment = format!("✓ {} ", praise::compliment(context));
            vec![vec![Note::new(compliment, Tone::Gold), Note::new(&result.message, Tone::Plain)]]
        }
        None if attempt.status.message.is_empty() => Vec::new(),
        None => {
            let tone = if attempt.status.goals.is_empty() { Tone::Strong } else { Tone::Dim };
            vec![vec![Note::new(&attempt.status.message, tone)]]
        }
    }
}

/// Returns a kind word, what went wrong, and the keys that would have been shorter if there are any.
fn failure(status: &AttemptStatus, context: &AttemptContext) -> Vec<Sentence> {
    let consolation = Note::new(format!("{} ", praise::consolation(context)), Tone::Warning);
    let mut sentences = vec![vec![consolation, Note::new(&status.message, Tone::Strong)]];
    if !status.suggested_keys.is_empty() {
        let shorter_keys = input_advice::describe_actions(&status.suggested_keys, context.app);
        sentences.push(vec![Note::new(shorter_keys, Tone::Accent)]);
    }
    sentences
}

/// Returns the sentence that says what a hint or undo would cost, or has cost. Returns `None` if they are
/// free, or if the check mark has been earned and neither has been used.
fn help_warning(context: &AttemptContext) -> Option<Sentence> {
    let AttemptContext { attempt, exercise, log, .. } = *context;
    let note = if attempt.has_used_help() {
        Note::new("With help, this try stops counting.", Tone::Warning)
    } else if exercise.allows_help() || exercise.was_ever_solved(log) {
        return None;
    } else {
        Note::new("To earn the ✓, use no hint or undo.", Tone::Dim)
    };
    Some(vec![note])
}

/// Returns what the player can do after a failure.
fn ways_to_go_on(context: &AttemptContext) -> Vec<Sentence> {
    let choices = vec![
        Note::new("Try again with ", Tone::Plain),
        Note::new("[enter]", Tone::Accent),
        Note::new(", or let ", Tone::Plain),
        wording::key_in_sentence(Command::ShowHint, context.app),
        Note::new(" take that piece back and give you a hint.", Tone::Plain),
    ];
    [choices].into_iter().chain(help_warning(context)).collect()
}
