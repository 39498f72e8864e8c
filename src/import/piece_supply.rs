//! Defines [`PieceSupply`], from which a simulator takes its pieces.

use crate::game::PieceKind;

/// The number of pieces that are listed beyond the last one that was taken. They fill the previews, and let a
/// player who takes over from a late position go on with the same pieces.
const SPARE_PIECES: usize = 21;

/// A bag holds each kind of piece once.
type Bag = [PieceKind; 7];

/// The queue and the hold of one game, with a list of all the pieces that have been dealt.
pub struct PieceSupply {
    bags: Box<dyn Iterator<Item = Bag>>,
    dealt: Vec<PieceKind>,
    taken_count: usize,
    held: Option<PieceKind>,
    /// Whether hold has been used since the last piece was taken for a new move.
    has_used_hold: bool,
}

impl PieceSupply {
    /// Creates a supply from an endless series of bags.
    pub fn new(bags: impl Iterator<Item = Bag> + 'static) -> PieceSupply {
        PieceSupply {
            bags: Box::new(bags),
            dealt: Vec::new(),
            taken_count: 0,
            held: None,
            has_used_hold: false,
        }
    }

    /// Returns the piece for a new move.
    pub fn take_next(&mut self) -> PieceKind {
        self.has_used_hold = false;
        self.taken_count += 1;
        self.deal_at_least(self.taken_count);
        self.dealt[self.taken_count - 1]
    }

    /// Puts a piece into hold, and returns the one to play instead. Returns `None`, and changes nothing, if
    /// hold has already been used in this move.
    pub fn swap_with_hold(&mut self, kind: PieceKind) -> Option<PieceKind> {
        if self.has_used_hold {
            return None;
        }
        let other_kind = self.held.replace(kind).unwrap_or_else(|| self.take_next());
        self.has_used_hold = true;
        Some(other_kind)
    }

    /// Returns all the pieces of the game in order, and some more, in whole bags.
    pub fn into_pieces(mut self) -> Vec<PieceKind> {
        self.deal_at_least(self.taken_count + SPARE_PIECES);
        self.dealt
    }

    fn deal_at_least(&mut self, count: usize) {
        while self.dealt.len() < count {
            self.dealt.extend(self.bags.next().expect("the series of bags is endless"));
        }
    }
}
