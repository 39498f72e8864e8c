//! Says how a piece relates to an *incident*, which is a mistake together with the pieces that were played
//! before its damage was repaired.

use crate::coach::{Damage, Review};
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

/// Says how long the damage or the trouble of a blamed piece lasted, or which piece is blamed for a later
/// one. Returns `None` if the piece belongs to no incident, or nothing followed from it.
pub fn note_on_incident(review: &Review, piece: usize) -> Option<Note> {
    let incident = review.incident_of(piece)?;
    let pieces_until = |last_piece: usize| count_with_noun((last_piece - piece) as u64, "piece");
    let last_piece = *incident.pieces.end();
    let sentence = if piece != incident.blamed_piece {
        format!("This follows the mistake at piece {}.", incident.blamed_piece + 1)
    } else {
        match incident.damage {
            Damage::RepairedBy(repair) => {
                format!("It took {} to fix, until piece {}.", pieces_until(repair), repair + 1)
            }
            Damage::NeverRepaired if piece + 1 < review.verdicts.len() => "It was never fixed.".to_owned(),
            Damage::None if piece < last_piece => {
                format!(
                    "The trouble went on for {}, until piece {}.",
                    pieces_until(last_piece),
                    last_piece + 1
                )
            }
            Damage::NeverRepaired | Damage::None => return None,
        }
    };
    Some(Note::new(sentence, Tone::Plain))
}
