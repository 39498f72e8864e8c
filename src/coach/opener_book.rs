//! The openers that the coach knows, and teaches.

use std::sync::LazyLock;

use super::effect::{CellSet, MoveEffect};
use super::opener_variation::OpenerVariation;
use crate::engine::Stack;
use crate::game::{HEIGHT, PieceKind, Point};

/// Fewer pieces may match an opener by chance.
const FEWEST_PIECES: usize = 4;
/// A perfect clear of four rows.
const CLEARING_PIECES: usize = 10;

/// The ways to place one bag, side by side, top first. Rows that go on the way are drawn as if they stayed.
type Bag = &'static [&'static str];

#[rustfmt::skip]
const TKI: &[Bag] = &[&[
    ".......... .......... .......... .........J",
    "...JJJ.... .......J.. ...SZZ.... .........J",
    "L..ZZJS... L..ZZ.SJJJ L..SSZZ... L..ZZ.S.JJ",
    "LTTTZZSSOO LTTTZZSSOO LTTTSJJJOO LTTTZZSSOO",
    "LLTIIIISOO LLTIIIISOO LLTIIIIJOO LLTIIIISOO",
]];

#[rustfmt::skip]
const DT_TRIPLE: Bag = &[
    "..T.......",
    ".TT.......",
    "..........",
    "..........",
    "..T.......",
];

#[rustfmt::skip]
const DT_ON_L_OR_J: &[Bag] = &[&[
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

#[rustfmt::skip]
const DT_ON_T: &[Bag] = &[&[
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

#[rustfmt::skip]
const MKO: &[Bag] = &[&[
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

/// The first two keep the I in hold, which leaves more second bags a clear.
#[rustfmt::skip]
const PCO: &[Bag] = &[&[
    "LLL.....SS JJJ.....SS LLLI....SS JJJI....SS IIII....SS JJLL....SS IJJJ....SS ILLL....SS",
    "LOO....SST OOJ....SST LOOI...SST OOJI...SST JJLL...SST JOOL...SST IOOJ...SST ILOO...SST",
    "JOO...ZZTT OOL...ZZTT JOOI..ZZTT OOLI..ZZTT JOOL..ZZTT JOOL..ZZTT IOOL..ZZTT IJOO..ZZTT",
    "JJJ....ZZT LLL....ZZT JJJI...ZZT LLLI...ZZT JOOL...ZZT IIII...ZZT ILLL...ZZT IJJJ...ZZT",
]];

#[derive(Clone)]
pub struct Opener {
    pub name: &'static str,
    /// Each may stand in for another.
    pub variations: Vec<OpenerVariation>,
    /// Its pay-off is a perfect clear, by any way.
    pub ends_in_perfect_clear: bool,
}

pub static OPENERS: LazyLock<[Opener; 4]> = LazyLock::new(|| {
    let opener = |name: &'static str, families: &[&[Bag]]| Opener {
        name,
        variations: families.iter().flat_map(|bags| blueprints(bags)).collect(),
        ends_in_perfect_clear: false,
    };
    let pco = Opener { ends_in_perfect_clear: true, ..opener("PCO", &[PCO]) };
    [opener("TKI", &[TKI]), opener("DT cannon", &[DT_ON_L_OR_J, DT_ON_T]), opener("MKO", &[MKO]), pco]
});

/// The pieces of one of a bag's drawings.
fn pieces_of(bag: Bag, drawing: usize) -> Vec<(PieceKind, CellSet)> {
    let mut pieces = PieceKind::ALL.map(|kind| (kind, CellSet::default())).to_vec();
    for (y, row) in (HEIGHT - bag.len() as i32..).zip(bag) {
        for (x, letter) in (0..).zip(row.split(' ').nth(drawing).unwrap_or_default().chars()) {
            if let Some((_, cells)) = PieceKind::from_letter(letter).map(|kind| &mut pieces[kind as usize]) {
                *cells = cells.union(CellSet::from_points([Point::new(x, y)]));
            }
        }
    }
    pieces.retain(|(_, cells)| cells.count() > 0);
    pieces
}

/// Each way to place a bag, after each way to place those before it.
fn blueprints(bags: &[Bag]) -> Vec<OpenerVariation> {
    let mut all = vec![OpenerVariation::default()];
    for (number, &bag) in bags.iter().enumerate() {
        for earlier in std::mem::take(&mut all) {
            for drawing in 0..bag[0].split(' ').count() {
                let mut blueprint = earlier.clone();
                blueprint.add_bag(&Stack::from_rows([]), &pieces_of(bag, drawing), number);
                all.push(blueprint);
            }
        }
    }
    all
}

impl Opener {
    pub fn mirrored(&self) -> Opener {
        Opener { variations: self.variations.iter().map(OpenerVariation::mirrored).collect(), ..*self }
    }

    /// How many of some moves, from the first, belong to it.
    fn followed_by(&self, moves: &[MoveEffect]) -> usize {
        let cleared = moves.get(CLEARING_PIECES - 1).is_some_and(|last| last.clear.is_perfect);
        let count = |blueprint: &OpenerVariation| match blueprint.count_moves_matching_outline(moves) {
            all if all == blueprint.pieces.len() && self.ends_in_perfect_clear && cleared => CLEARING_PIECES,
            count => count,
        };
        self.variations.iter().map(count).fold(0, usize::max)
    }
}

/// The opener that some moves from an empty board begin with, and how many of them belong to it.
pub fn recognise_opener(moves: &[MoveEffect]) -> Option<(&'static str, usize)> {
    let followed =
        OPENERS.iter().map(|it| (it.name, it.followed_by(moves).max(it.mirrored().followed_by(moves))));
    followed.max_by_key(|&(_, count)| count).filter(|&(_, count)| count >= FEWEST_PIECES)
}
