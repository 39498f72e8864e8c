//! Describes a move in one row of a list, and leaves out whole clauses if the row is too short for all of
//! them.

use crate::coach::Verdict;
use crate::game::PieceKind;
use crate::view::text_width;

/// The words that start a part of the coach's reason without which the rest still makes sense.
const CLAUSE_STARTS: [&str; 9] =
    [", and ", ", but ", ", a ", " (", " that ", " instead of ", " while ", " where ", " under "];

/// A width at which no description is shortened.
pub const UNLIMITED_WIDTH: i32 = i32::MAX;

/// Returns a description such as "I piece makes two holes" for a column that is `width` wide.
pub fn describe_move(verdict: &Verdict, width: i32) -> String {
    let kind = verdict.played_move.kind;
    let with_reason = verdict.reason().and_then(|reason| fit_reason(kind, &reason, width));
    with_reason.unwrap_or_else(|| format!("{kind} piece"))
}

/// Returns the piece's name with as many clauses of `reason` as fit in `width`. If the first clause does not
/// fit beside the name, the name is left out. Returns `None` if that clause does not fit alone either.
fn fit_reason(kind: PieceKind, reason: &str, width: i32) -> Option<String> {
    let mut ends: Vec<usize> = CLAUSE_STARTS.iter().filter_map(|start| reason.find(start)).collect();
    ends.push(reason.len());
    ends.sort_unstable();
    let longest_first = ends.iter().rev().map(|&end| &reason[..end]);
    let with_name = longest_first.clone().map(|clauses| format!("{kind} piece {clauses}"));
    let without_name = longest_first.map(str::to_owned);
    with_name.chain(without_name).find(|text| text_width(text) <= width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_loses_its_last_clauses_and_then_the_name_of_the_piece() {
        let reason = "makes two holes, and raises the stack to 14 rows";
        let fit = |width| fit_reason(PieceKind::J, reason, width);
        assert_eq!(fit(56).unwrap(), format!("J piece {reason}"));
        assert_eq!(fit(55).unwrap(), "J piece makes two holes");
        assert_eq!(fit(22).unwrap(), "makes two holes");
        assert_eq!(fit(14), None);
    }

    #[test]
    fn a_reason_is_not_cut_at_a_comma_inside_a_clause() {
        assert_eq!(fit_reason(PieceKind::J, "forces the next piece, the T, to make a hole", 40), None);
    }
}
