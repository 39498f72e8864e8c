//! The card that a finished drill shows.

use crate::app::screens::retry::AttemptResult;
use crate::support::text::count_with_noun;
use crate::view::{Card, CardLine, Note, Tone};

/// Returns how many of the positions were solved. `results` has the first attempt at each.
pub fn count_solved(results: &[AttemptResult]) -> usize {
    results.iter().filter(|&&result| result == AttemptResult::Solved).count()
}

/// Returns the card for a drill in which the first attempt at each position had these `results`.
pub fn result_card(results: &[AttemptResult]) -> Card {
    let solved_count = count_solved(results);
    let failed_count = results.len() - solved_count;
    let (title, tone) =
        if failed_count == 0 { ("★ ALL SOLVED ★", Tone::Gold) } else { ("DRILL FINISHED", Tone::Accent) };
    let mark_of = |result: &AttemptResult| match result {
        AttemptResult::Solved => "✓",
        AttemptResult::Failed => "✗",
    };
    let marks: Vec<&str> = results.iter().map(mark_of).collect();
    let advice = if failed_count == 0 {
        "Well done! A position returns until you have solved it three times in a row.".to_owned()
    } else {
        format!(
            "The {} that you missed will return in a later drill.",
            count_with_noun(failed_count as u64, "position")
        )
    };
    let lines = vec![
        CardLine::Gap,
        CardLine::Number(Note::new(format!("{}%", 100 * solved_count / results.len().max(1)), tone)),
        CardLine::Gap,
        CardLine::Text(Note::new(
            format!("You solved {solved_count} of {} at the first attempt.", results.len()),
            Tone::Strong,
        )),
        CardLine::Detail(Note::new(marks.join(" "), tone)),
        CardLine::Gap,
        CardLine::Detail(Note::new(advice, Tone::Dim)),
        CardLine::Gap,
    ];
    Card { title: title.to_owned(), tone, lines }
}
