//! The *openers* that the program recognises in reviews and teaches in training. An opener is a well-known
//! shape for a game's first pieces, which leads to a valuable clear.
//!
//! Pieces come in *bags* of seven different ones, and this file has one or more drawings for each bag of an
//! opener. A *family* is a list of bags in which any drawing of one bag can follow any drawing of the bag
//! before. A *variation* is one exact way to build an opener: a choice of one drawing for each bag of a
//! family.

use std::sync::LazyLock;

use super::cell_set::CellSet;
use super::effect::MoveEffect;
use super::opener_variation::OpenerVariation;
use crate::engine::Stack;
use crate::game::{HEIGHT, PieceKind, Point};

/// An opener is only recognised from this many pieces on, because fewer can match by chance.
const MIN_MATCHING_PIECES: usize = 4;

/// The number of pieces that fill four rows exactly, and so empty the board.
const PIECES_IN_PERFECT_CLEAR: usize = 10;

/// The alternative ways to place one bag. Each is drawn as a board, from the top row down, and the boards
/// stand side by side with a space between them. A drawing shows only its own bag's pieces, so a `.` may be
/// a cell that an earlier bag has filled. Rows that have been cleared are drawn as if they were still there,
/// which can split a piece.
type BagDrawings = &'static [&'static str];

/// TKI makes a T-spin double with the first bag.
#[rustfmt::skip]
const TKI: &[BagDrawings] = &[&[
    ".......... .......... .......... .........J",
    "...JJJ.... .......J.. ...SZZ.... .........J",
    "L..ZZJS... L..ZZ.SJJJ L..SSZZ... L..ZZ.S.JJ",
    "LTTTZZSSOO LTTTZZSSOO LTTTSJJJOO LTTTZZSSOO",
    "LLTIIIISOO LLTIIIISOO LLTIIIIJOO LLTIIIISOO",
]];

/// The third bag of the DT cannon needs only its T, which makes a T-spin triple.
#[rustfmt::skip]
const DT_TRIPLE: BagDrawings = &[
    "..T.......",
    ".TT.......",
    "..........",
    "..........",
    "..T.......",
];

/// The DT cannon makes a T-spin double and then a triple. In this family the first T goes on top of an L or a
/// J.
#[rustfmt::skip]
const DT_WITH_T_ON_TOP: &[BagDrawings] = &[&[
    "....T..... ....T.....",
    "...TTTI... ...TTTI...",
    "....SSIZZ. ....ZJILS.",
    "OO.SSLIJZZ OO.ZZJILSS",
    "OO.LLLIJJJ OO.ZJJILLS",
], &[
    ".......... .....S.... ..........",
    "..LL....SS ..LL.SS... ..LLS..Z..",
    "...LZZ.SSI ...LZZS..I ...LSSZZ.I",
    "JJ.L.ZZOOI JJ.L.ZZOOI JJ.L.SZOOI",
    "J......OOI J......OOI J......OOI",
    "JTTT.....I JTTT.....I JTTT.....I",
    "..T....... ..T....... ..T.......",
    ".......... .......... ..........",
], DT_TRIPLE];

/// The other family of the DT cannon, in which the first J stands upright on top, in the middle.
#[rustfmt::skip]
const DT_WITH_J_ON_TOP: &[BagDrawings] = &[&[
    "....J..... ....J.....",
    "....J..... ....J.....",
    "...JJ....I ...JJ....I",
    "....Z.SLLI ....Z.TTTI",
    "OO.ZZTSSLI OO.ZZSSTLI",
    "OO.ZTTTSLI OO.ZSSLLLI",
], &[
    ".......... ...S......",
    ".......... ...SS.....",
    "..LL....SS ..LLS.....",
    "...L.I.SSZ ...L.I...Z",
    "JJ.L.IOOZZ JJ.L.IOOZZ",
    "J....IOOZ. J....IOOZ.",
    "JTTT.I.... JTTT.I....",
    "..T....... ..T.......",
    ".......... ..........",
], DT_TRIPLE];

/// MKO makes a T-spin double early in the second bag.
#[rustfmt::skip]
const MKO: &[BagDrawings] = &[&[
    "S.....Z..I S.....ZI..",
    "SS...ZZ..I SS...ZZI..",
    "JS...ZLOOI JS...ZLIOO",
    "JJJ.LLLOOI JJJ.LLLIOO",
], &[
    ".....Z.... .S........",
    "....ZZ.... .SS.......",
    "....Z..... ..S.......",
    "..TTT..... ..TTT.....",
    "...T...... ...T......",
]];

/// PCO (the perfect clear opener) leaves a gap that the second bag can often fill to empty the board. The
/// first two drawings keep the I in hold, which makes that possible with more queues.
#[rustfmt::skip]
const PCO: &[BagDrawings] = &[&[
    "LLL.....SS JJJ.....SS LLLI....SS JJJI....SS IIII....SS JJLL....SS IJJJ....SS ILLL....SS",
    "LOO....SST OOJ....SST LOOI...SST OOJI...SST JJLL...SST JOOL...SST IOOJ...SST ILOO...SST",
    "JOO...ZZTT OOL...ZZTT JOOI..ZZTT OOLI..ZZTT JOOL..ZZTT JOOL..ZZTT IOOL..ZZTT IJOO..ZZTT",
    "JJJ....ZZT LLL....ZZT JJJI...ZZT LLLI...ZZT JOOL...ZZT IIII...ZZT ILLL...ZZT IJJJ...ZZT",
]];

#[derive(Clone)]
pub struct Opener {
    pub name: &'static str,
    /// The ways to build the opener, any one of which counts.
    pub variations: Vec<OpenerVariation>,
    /// Whether the player must go on to empty the board, in whatever way, after the shape has been built.
    pub ends_in_perfect_clear: bool,
}

pub static OPENERS: LazyLock<[Opener; 4]> = LazyLock::new(|| {
    [
        Opener::from_drawings("TKI", &[TKI]),
        Opener::from_drawings("DT cannon", &[DT_WITH_T_ON_TOP, DT_WITH_J_ON_TOP]),
        Opener::from_drawings("MKO", &[MKO]),
        Opener { ends_in_perfect_clear: true, ..Opener::from_drawings("PCO", &[PCO]) },
    ]
});

/// Returns the cells of each piece in one of the drawings of a bag.
fn pieces_in_drawing(bag: BagDrawings, drawing_index: usize) -> Vec<(PieceKind, CellSet)> {
    let mut cells_by_kind = [CellSet::default(); PieceKind::ALL.len()];
    let top_row = HEIGHT - bag.len() as i32;
    for (y, row_of_all_drawings) in (top_row..).zip(bag) {
        let row = row_of_all_drawings.split(' ').nth(drawing_index).unwrap_or_default();
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(kind) = PieceKind::from_letter(letter) {
                let cells = &mut cells_by_kind[kind as usize];
                *cells = cells.union(CellSet::from_points([Point::new(x, y)]));
            }
        }
    }
    PieceKind::ALL.into_iter().zip(cells_by_kind).filter(|(_, cells)| !cells.is_empty()).collect()
}

/// Returns a variation for every combination of one drawing from each bag.
fn all_variations(bags: &[BagDrawings]) -> Vec<OpenerVariation> {
    let initial_stack = Stack::from_rows([]);
    let mut variations = vec![OpenerVariation::default()];
    for (bag_number, &bag) in bags.iter().enumerate() {
        let drawing_count = bag[0].split(' ').count();
        let mut extended_variations = Vec::new();
        for variation in &variations {
            for drawing_index in 0..drawing_count {
                let mut extended = variation.clone();
                extended.add_bag(&initial_stack, &pieces_in_drawing(bag, drawing_index), bag_number);
                extended_variations.push(extended);
            }
        }
        variations = extended_variations;
    }
    variations
}

impl Opener {
    /// Creates an opener that has every variation of each of `families`.
    fn from_drawings(name: &'static str, families: &[&[BagDrawings]]) -> Opener {
        let variations = families.iter().flat_map(|bags| all_variations(bags)).collect();
        Opener { name, variations, ends_in_perfect_clear: false }
    }

    pub fn mirrored(&self) -> Opener {
        Opener { variations: self.variations.iter().map(OpenerVariation::mirrored).collect(), ..*self }
    }

    /// Counts how many of `moves`, from the first on, belong to this opener.
    fn count_matching_moves(&self, moves: &[MoveEffect]) -> usize {
        let has_perfect_clear =
            moves.get(PIECES_IN_PERFECT_CLEAR - 1).is_some_and(|last| last.clear.is_perfect_clear);
        let count_for_variation = |variation: &OpenerVariation| {
            // The pieces of the first bag may be arranged in any way, as long as together they fill the same
            // cells as in the drawing. Those cells are the outline.
            let count = variation.count_moves_matching_outline(moves);
            let is_complete = count == variation.pieces.len();
            // The moves that go on to empty the board are part of such an opener too.
            if is_complete && self.ends_in_perfect_clear && has_perfect_clear {
                PIECES_IN_PERFECT_CLEAR
            } else {
                count
            }
        };
        self.variations.iter().map(count_for_variation).max().unwrap_or(0)
    }
}

/// An opener that a player has built, completely or in part.
pub struct RecognisedOpener {
    pub name: &'static str,
    /// The number of moves, from the first on, that belong to it.
    pub move_count: usize,
}

/// Returns the opener, or its mirror image, that `moves` from an empty board follow for the longest.
pub fn recognise_opener(moves: &[MoveEffect]) -> Option<RecognisedOpener> {
    let matches = OPENERS.iter().map(|opener| {
        let move_count =
            opener.count_matching_moves(moves).max(opener.mirrored().count_matching_moves(moves));
        RecognisedOpener { name: opener.name, move_count }
    });
    let longest = matches.max_by_key(|recognised| recognised.move_count)?;
    (longest.move_count >= MIN_MATCHING_PIECES).then_some(longest)
}
