//! The sentence that tells the player how an attempt at a position went.

use crate::app::screens::comparison::count_new_holes;
use crate::coach::{Aim, AttemptOutcome, Failure, JudgedMove, Mistake, RetryAttempt, Solution};
use crate::view::{Note, Tone};

/// Returns the sentence for an attempt at `mistake`. An attempt that has not ended was given up by asking for
/// the answer.
pub fn feedback(attempt: &RetryAttempt, mistake: &Mistake) -> Note {
    match attempt.outcome {
        Some(AttemptOutcome::Solved(solution)) => Note::new(praise(solution, attempt), Tone::Good),
        Some(AttemptOutcome::Failed { failure, move_index }) => {
            let sentence = describe_failure(failure, move_index, attempt, mistake);
            Note::new(format!("✗ {sentence}"), Tone::Warning)
        }
        None => Note::new("The coach's answer, beside your move in the game.", Tone::Accent),
    }
}

/// Returns what an attempt of several pieces is to achieve, such as "score a quad".
pub fn aim_in_words(attempt: &RetryAttempt) -> String {
    attempt.aim.as_ref().map_or_else(|| "place them all without a mistake".to_owned(), Aim::describe)
}

fn praise(solution: Solution, attempt: &RetryAttempt) -> String {
    let noun = if attempt.piece_count > 1 { "plan" } else { "move" };
    match solution {
        Solution::CoachLine => format!("★ Perfect! You found the coach's {noun}. ★"),
        Solution::EquallyGood => format!("✓ Well done! That is as good as the coach's {noun}."),
        Solution::OtherPlan => "✓ Well done! Your plan differs from the coach's, but it is sound.".to_owned(),
        Solution::Improvement => format!("✓ Better than in the game! There is an even better {noun}."),
    }
}

fn describe_failure(
    failure: Failure,
    move_index: usize,
    attempt: &RetryAttempt,
    mistake: &Mistake,
) -> String {
    let blamed = &attempt.moves[move_index];
    let kind = blamed.verdict.played_move.kind;
    let subject = if attempt.piece_count > 1 {
        format!("Piece {} of {}, the {kind},", move_index + 1, attempt.piece_count)
    } else {
        "That".to_owned()
    };
    match failure {
        Failure::SameAsInGame => "The same placement as in the game.".to_owned(),
        Failure::OutOfReach => format!("{subject} is out of reach: at that level it falls too fast."),
        Failure::EndsGame => format!("{subject} ends the game."),
        Failure::MissesAim => format!("Not quite: the aim was to {}.", aim_in_words(attempt)),
        Failure::Mistake => {
            if attempt.piece_count > 1 {
                format!("{subject} is a mistake.")
            } else {
                compare_with_game(blamed, mistake)
            }
        }
        Failure::NoImprovement => compare_with_game(blamed, mistake),
    }
}

/// Says how a first move that has failed compares with the move in the game.
fn compare_with_game(attempted: &JudgedMove, mistake: &Mistake) -> String {
    // Moves of one grade can look very different, so the sentence also goes by the holes on the board.
    let holes_now = count_new_holes(&mistake.game_before, attempted.verdict.played_move);
    let holes_in_game = count_new_holes(&mistake.game_before, mistake.verdict.played_move);
    // Grades are ordered from the best to the worst.
    let has_better_grade = attempted.verdict.grade < mistake.verdict.grade;
    if holes_now < holes_in_game {
        format!("Fewer holes ({holes_now} instead of {holes_in_game}), but there is a better move.")
    } else if holes_now > holes_in_game {
        format!("More holes than in the game ({holes_now} instead of {holes_in_game}).")
    } else if has_better_grade {
        "Less bad, but still a mistake.".to_owned()
    } else {
        "A different move, but it does not fix the mistake.".to_owned()
    }
}
