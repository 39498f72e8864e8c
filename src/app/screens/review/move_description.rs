//! Describes a move in one row of a list, and leaves out whole clauses if the row is too short for all of
//! them.

use crate::coach::Verdict;
use crate::game::PieceKind;
use crate::store::Weakness;
use crate::view::text_width;

/// The words that start a part of the coach's reason without which the rest still makes sense.
const CLAUSE_STARTS: [&str; 9] =
    [", and ", ", but ", ", a ", " (", " that ", " instead of ", " while ", " where ", " under "];

/// The first clause of some reasons, which says nothing without the rest.
const EMPTY_CLAUSE: &str = "misses a move";

/// A width at which no description is shortened.
pub const UNLIMITED_WIDTH: i32 = i32::MAX;

/// Returns a description such as "I piece makes two holes" for a column that is `width` wide.
pub fn describe_move(verdict: &Verdict, width: i32) -> String {
    let kind = verdict.played_move.kind;
    let with_reason = verdict.reason().and_then(|reason| fit_reason(kind, &reason, width));
    let in_brief = || verdict.flaw.as_ref().map(|flaw| describe_in_brief(flaw.weakness).to_owned());
    with_reason.or_else(in_brief).unwrap_or_else(|| format!("{kind} piece"))
}

/// Returns the few words that stand for a flaw whose own reason does not fit.
fn describe_in_brief(weakness: Weakness) -> &'static str {
    match weakness {
        Weakness::Holes => "leads to holes",
        Weakness::Well => "blocks the well",
        Weakness::Digging => "holes stay buried",
        Weakness::Height => "stacks too high",
        Weakness::Surface => "stacks unevenly",
        Weakness::MissedClears => "misses a clear",
    }
}

/// Returns the piece's name with as many clauses of `reason` as fit in `width`. If the first clause does not
/// fit beside the name, the name is left out. Returns `None` if that clause does not fit alone either.
fn fit_reason(kind: PieceKind, reason: &str, width: i32) -> Option<String> {
    let mut ends: Vec<usize> = CLAUSE_STARTS.iter().filter_map(|start| reason.find(start)).collect();
    ends.push(reason.len());
    ends.sort_unstable();
    let longest_first =
        ends.iter().rev().map(|&end| &reason[..end]).filter(|&clauses| clauses != EMPTY_CLAUSE);
    let with_name = longest_first.clone().map(|clauses| format!("{kind} piece {clauses}"));
    let without_name = longest_first.map(str::to_owned);
    with_name.chain(without_name).find(|text| text_width(text) <= width)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Mistake;
    use crate::replay;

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
    fn a_flaw_whose_reason_does_not_fit_is_described_by_its_kind() {
        // The I piece is laid flat across the well in which it could clear four lines.
        let garbage = "0 rise 0\n".repeat(4);
        let text = format!(
            "modoki replay 6\nrules league\nmode endless\nsource tetrio-custom\npieces IOOOOOOO\n\
            milliseconds 1000\n{garbage}0 spawn 3 -3 0\n90 lock 0 14 0\n100 win\n"
        );
        let mut verdict = Mistake::in_replay(&replay::parse(&text).unwrap(), 1).unwrap().verdict;
        let flaw = verdict.flaw.as_mut().unwrap();
        flaw.weakness = Weakness::Height;
        flaw.explanation = "leaves no room for the next pieces".to_owned();
        assert_eq!(describe_move(&verdict, 17), "stacks too high");
    }

    #[test]
    fn a_reason_is_not_cut_down_to_a_clause_that_says_nothing() {
        assert_eq!(fit_reason(PieceKind::J, "misses a move that uncovers a hole", 25), None);
    }

    #[test]
    fn a_reason_is_not_cut_at_a_comma_inside_a_clause() {
        assert_eq!(fit_reason(PieceKind::J, "forces the next piece, the T, to make a hole", 40), None);
    }
}
