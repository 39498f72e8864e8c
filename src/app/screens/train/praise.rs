//! What the player is told when an attempt ends: a card that praises a success and says what comes next, or a
//! kind word after a failure.

use super::attempt_keys::next_step;
use super::draw_attempt::AttemptContext;
use super::wording;
use crate::coach::training::{ExerciseKind, Guidance, LessonBoard};
use crate::view::{Card, CardLine, Note, Tone, legend};

const COMPLIMENTS: [&str; 7] =
    ["Nicely done!", "Excellent!", "That's it!", "Beautiful!", "Spot on!", "Great work!", "Brilliant!"];
const CONSOLATIONS: [&str; 3] = ["Not quite.", "Good try.", "Not this time."];

pub fn compliment(context: &AttemptContext) -> &'static str {
    COMPLIMENTS[variety(context) % COMPLIMENTS.len()]
}

pub fn consolation(context: &AttemptContext) -> &'static str {
    CONSOLATIONS[variety(context) % CONSOLATIONS.len()]
}

/// Returns a number that changes from one attempt, board or lesson to the next, so that the wording does too.
fn variety(context: &AttemptContext) -> usize {
    let boards_before = 2 * context.list.selection.index;
    let is_second_board = context.exercise.lesson_board() == Some(LessonBoard::Unaided);
    boards_before + usize::from(is_second_board) + context.log.attempts(&context.exercise.id).len()
}

/// Returns the card for an attempt that has been solved.
pub fn success_card(context: &AttemptContext) -> Card {
    let mut card = if context.attempt.has_used_help() {
        solved_with_help(context)
    } else {
        match context.exercise.lesson_board() {
            Some(LessonBoard::Guided) => first_board_done(context),
            Some(LessonBoard::Only | LessonBoard::Unaided) => lesson_done(context),
            None => exercise_solved(context),
        }
    };
    card.lines.extend([
        CardLine::Gap,
        CardLine::Keys(legend(&[("enter", next_step(context))])),
        CardLine::Gap,
    ]);
    card
}

/// Returns a card that starts with a compliment and with what the player has achieved.
fn new_card(title: &str, tone: Tone, achievement: &str, context: &AttemptContext) -> Card {
    let lines = vec![
        CardLine::Gap,
        CardLine::Text(Note::new(format!("★ {} ★", compliment(context)), Tone::Gold)),
        CardLine::Text(Note::new(achievement, Tone::Plain)),
        CardLine::Gap,
    ];
    Card { title: title.to_owned(), tone, lines }
}

/// Returns a card without a compliment, so that it cannot be taken for a success that counts.
fn solved_with_help(context: &AttemptContext) -> Card {
    let has_check_mark = context.exercise.was_ever_solved(context.log);
    let reward = if has_check_mark { "for it to count" } else { "to earn its check mark" };
    let advice = format!("Do it without a hint or undo {reward}.");
    let lines = vec![
        CardLine::Gap,
        CardLine::Text(Note::new(&context.attempt.status.message, Tone::Plain)),
        CardLine::Gap,
        CardLine::Text(Note::new(advice, Tone::Strong)),
    ];
    Card { title: "SOLVED WITH HELP".to_owned(), tone: Tone::Accent, lines }
}

fn first_board_done(context: &AttemptContext) -> Card {
    let mut card = new_card("BOARD 1 OF 2 DONE", Tone::Good, &context.attempt.status.message, context);
    card.lines
        .push(CardLine::Detail(Note::new("Now try the same idea on a new board, on your own.", Tone::Dim)));
    card
}

fn lesson_done(context: &AttemptContext) -> Card {
    let progress = context.list.course_progress(context.log);
    let title = if progress.is_complete() { "COURSE COMPLETE" } else { "LESSON COMPLETE" };
    let praise = context.exercise.course.as_ref().map_or("", |details| details.praise);
    let mut card = new_card(title, Tone::Gold, praise, context);

    let what_is_next = if let Some(lesson) = context.list.following_exercise() {
        format!("Next: {}", lesson.title)
    } else if progress.is_complete() {
        "Next: learn to start a game well".to_owned()
    } else {
        "Next: the lessons that you skipped".to_owned()
    };
    card.lines.extend([
        CardLine::Number(Note::new(progress.lessons_done.to_string(), Tone::Gold)),
        CardLine::Text(Note::new(format!("of {} lessons done", progress.lesson_count), Tone::Dim)),
        CardLine::Gap,
        CardLine::Detail(Note::new(what_is_next, Tone::Strong)),
    ]);
    card
}

fn exercise_solved(context: &AttemptContext) -> Card {
    let AttemptContext { attempt, exercise, log, .. } = *context;
    let mut card = new_card("SOLVED", Tone::Gold, &attempt.status.message, context);
    if let Some(combo) = attempt.status.combo {
        card.lines.push(CardLine::Number(Note::new(combo.to_string(), Tone::Gold)));
    }
    card.lines.push(CardLine::Detail(Note::new(wording::recent_results(exercise, log), Tone::Dim)));

    let next_guidance = Guidance::for_next_attempt(log.attempts(&exercise.id));
    if matches!(exercise.kind, ExerciseKind::Opener(_)) && next_guidance != attempt.guidance {
        let next_challenge = match next_guidance {
            Guidance::Colours => return card,
            Guidance::Silhouette => "Next time you get only its outline.",
            Guidance::Nothing => "Next time you build it from memory.",
        };
        card.lines.push(CardLine::Detail(Note::new(next_challenge, Tone::Strong)));
    }
    card
}
