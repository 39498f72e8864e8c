//! Says how a piece relates to an *incident*, which is a mistake together with the pieces that were played
//! before its damage was repaired.

use crate::coach::Review;
use crate::support::text::count_with_noun;
use crate::view::{Note, Tone};

/// Returns the mark that joins a later piece of an incident to the blamed piece above it in the list of every
/// piece. It is empty for any other piece.
pub fn incident_mark(review: &Review, piece: usize) -> &'static str {
    let Some(incident) = review.incident_of(piece) else { return "" };
    if piece == incident.blamed_piece {
        ""
    } else if piece == *incident.pieces.end() {
        "╰ "
    } else {
        "├ "
    }
}

/// Says which pieces the incident of a blamed piece covers, or which piece is blamed for a later one. Returns
/// `None` unless the piece belongs to an incident of several pieces.
pub fn note_on_incident(review: &Review, piece: usize) -> Option<Note> {
    let incident = review.incident_of(piece)?;
    let blamed_number = incident.blamed_piece + 1;
    if piece != incident.blamed_piece {
        return Some(Note::new(
            format!("The mistake at piece {blamed_number} is not fixed yet."),
            Tone::Plain,
        ));
    }
    let last_number = incident.pieces.end() + 1;
    let later_piece_count = last_number - blamed_number;
    if later_piece_count == 0 {
        return None;
    }
    let later_pieces = count_with_noun(later_piece_count as u64, "piece");
    let sentence = if last_number == review.verdicts.len() {
        format!("It affected the last {later_pieces} of the game.")
    } else {
        format!("It took {later_pieces} to fix, until piece {last_number}.")
    };
    Some(Note::new(sentence, Tone::Plain))
}
