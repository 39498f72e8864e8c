//! A beam search through the previews and hold. All in whole numbers, so that a budget gives one answer everywhere.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::features::{FEATURES, WAITS, features};
use super::{Node, Placement, Position, Shapes, UNIT, Weights};
use crate::game::Kind;

pub const LOST: i32 = -60 * UNIT;
const WON: i32 = 1000 * UNIT;
/// Caution counts the rows above this.
const SAFE_HEIGHT: u32 = 7;
/// About how many places a piece and its reserve have.
const BRANCHES: usize = 50;
const DEEPEST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Positions kept after each piece.
    pub width: usize,
    /// Pieces to look at, if that many are known.
    pub depth: usize,
}

impl Budget {
    /// About this many positions are evaluated, with five previews.
    pub const fn nodes(nodes: usize) -> Budget {
        Budget { width: nodes.div_ceil(5 * BRANCHES), depth: DEEPEST }
    }
}

/// A first move, and the best that the search saw come of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub placement: Placement,
    /// How many pieces deep it was still among the best; 0 if it loses at once.
    pub depth: usize,
    pub value: i32,
}

pub struct Ranking {
    /// Best first.
    pub moves: Vec<Rated>,
    /// Where the best line ends.
    pub leaf: Option<Node>,
    /// The pieces still to look at when it was stopped.
    pub unseen: usize,
    pub nodes: u64,
}

#[derive(Clone, Copy)]
struct BeamLine {
    node: Node,
    earned: i32,
    first_move: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    value: Reverse<i32>,
    parent: u32,
    placement: Placement,
}

pub struct Search<'a> {
    pub shapes: &'a Shapes,
    pub weights: &'a Weights,
    pub position: &'a Position,
    pub budget: Budget,
}

/// One piece's worth of the search.
struct Layer {
    /// The piece that comes with it, besides each line's reserve.
    next: Kind,
    t_wait: u32,
    /// What a reward now, and the position after it, count for, of 1024.
    discounts: (i32, i32),
    width: usize,
    candidates: Vec<Candidate>,
    /// Nothing at or under this can be among the best any more.
    floor: i32,
    /// Positions met, with what had been earned on the way.
    seen: Vec<(u64, i32)>,
    nodes: u64,
}

/// Pieces before the next T once `used` have come. Past the previews it is guessed from the last T.
pub fn t_wait(pieces: &[Kind], used: usize) -> u32 {
    let (past, future) = pieces.split_at(used.min(pieces.len()));
    let since = past.iter().rev().position(|&kind| kind == Kind::T);
    let guess = since.map_or(1, |since| 6_usize.saturating_sub(since)).max(future.len() + 1);
    (future.iter().position(|&kind| kind == Kind::T).unwrap_or(guess) as u32).min(WAITS - 1)
}

impl Layer {
    fn trim(&mut self) {
        if self.candidates.len() > self.width {
            self.floor = self.candidates.select_nth_unstable(self.width).1.value.0;
            self.candidates.truncate(self.width);
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(shapes: &'a Shapes, position: &'a Position, budget: Budget) -> Search<'a> {
        Search { shapes, weights: Weights::of(position.aim), position, budget }
    }

    /// Every place of the piece, and of the one that hold would bring.
    pub fn first_moves(&self) -> Vec<Placement> {
        let Position { node, piece, may_hold, fall, .. } = self.position;
        let other = self.position.other().0.filter(|&kind| *may_hold && kind != piece.kind);
        let starts = [Some(*piece), other.and_then(|kind| node.start(self.shapes, kind))];
        let mut moves = Vec::new();
        for start in starts.into_iter().flatten() {
            node.list_places(self.shapes, start, *fall, &mut moves);
        }
        moves
    }

    pub fn run(&self, stop: &dyn Fn() -> bool) -> Ranking {
        self.among(&self.first_moves(), stop)
    }

    /// Stops early, with what it has, once `stop` says so.
    pub fn among(&self, first_moves: &[Placement], stop: &dyn Fn() -> bool) -> Ranking {
        let (reserve, rest) = self.position.other();
        let pieces = [&[self.position.piece.kind], rest].concat();
        let depth = pieces.len().min(self.budget.depth);
        let moves = first_moves.iter().map(|&placement| Rated { placement, depth: 0, value: LOST }).collect();
        let mut ranking = Ranking { moves, leaf: None, unseen: depth, nodes: 0 };
        let mut lines =
            vec![BeamLine { node: Node { reserve, ..self.position.node }, earned: 0, first_move: 0 }];
        let mut discount = 1024;
        for (ply, &next) in pieces[..depth].iter().enumerate() {
            // The first layer keeps all, so that each move gets a value.
            let width = match ply {
                0 => first_moves.len(),
                _ if ply + 1 == depth => self.budget.width.min(BRANCHES),
                _ => self.budget.width,
            };
            let (t_wait, seen) = (t_wait(&pieces, ply + 1), vec![(0, 0); (8 * width).next_power_of_two()]);
            let (discounts, floor) = ((discount, discount * self.position.aim.patience() / 1024), i32::MIN);
            let mut layer =
                Layer { next, t_wait, discounts, width, candidates: vec![], floor, seen, nodes: 0 };
            for (parent, line) in (0..).zip(&lines) {
                if ply > 0 && parent % 16 == 0 && stop() {
                    return ranking.sorted();
                }
                expand(self, &mut layer, line, parent, (ply == 0).then_some(first_moves));
            }
            layer.trim();
            layer.candidates.sort_unstable();
            let parents = std::mem::take(&mut lines);
            for &Candidate { value, parent, placement } in &layer.candidates {
                let Some(mut line) = self.child(&layer, &parents[parent as usize], placement) else {
                    continue;
                };
                if ply == 0 {
                    line.first_move = first_moves.iter().position(|&first| first == placement).unwrap_or(0);
                }
                let rated = &mut ranking.moves[line.first_move];
                if rated.depth <= ply {
                    (rated.depth, rated.value) = (ply + 1, value.0);
                }
                lines.push(line);
            }
            lines.truncate(self.budget.width);
            (ranking.leaf, ranking.unseen, discount) =
                (lines.first().map(|line| line.node), depth - ply - 1, discounts.1);
            ranking.nodes += layer.nodes;
            if ranking.leaf.is_none_or(|leaf| leaf.to_go == Some(0)) {
                ranking.unseen = 0;
                break;
            }
        }
        ranking.sorted()
    }

    /// The line after one more placement. None if that loses.
    #[inline(always)]
    fn child(&self, layer: &Layer, parent: &BeamLine, placement: Placement) -> Option<BeamLine> {
        let mut line = *parent;
        if placement.kind != layer.next {
            line.node.reserve = Some(layer.next);
        }
        let (clear, dug) = line.node.place(self.shapes, placement);
        line.earned += self.position.aim.reward(&clear, dug) * layer.discounts.0 / 1024;
        (!line.node.is_locked_out(self.shapes, placement, &clear)).then_some(line)
    }

    #[inline(always)]
    pub fn evaluate(&self, node: &Node, t_wait: u32) -> i32 {
        let mut worth = 0;
        features(
            node,
            t_wait,
            #[inline(always)]
            |feature| worth += i32::from(self.weights.0[feature % FEATURES]),
        );
        let Position { caution, tidiness, .. } = *self.position;
        let height = node.stack.height as u32 + node.risen + node.incoming;
        let excess = height.saturating_sub(SAFE_HEIGHT).min(40) as i32;
        let untidiness = if tidiness == 0 {
            0
        } else {
            tidiness * (node.stack.covered() + 2 * node.stack.stranded()) as i32
        };
        worth - caution * excess * excess - untidiness
    }

    #[inline(always)]
    fn offer(&self, layer: &mut Layer, line: &BeamLine, parent: u32, placement: Placement) {
        let Some(BeamLine { node, earned, .. }) = &self.child(layer, line, placement) else { return };
        let value = match node.to_go {
            Some(0) => WON,
            _ => earned + self.evaluate(node, layer.t_wait) * layer.discounts.1 / 1024,
        };
        layer.nodes += 1;
        if value <= layer.floor {
            return;
        }
        let extras = node.reserve.map_or(7, |kind| kind as u64)
            | u64::from(node.streak.back_to_back) << 3
            | u64::from(node.streak.clears) << 4;
        let key = node.stack.hash() ^ extras << 32 | 1;
        let slot = (key >> 32) as usize & (layer.seen.len() - 1);
        if layer.seen[slot].0 != key || layer.seen[slot].1 < *earned {
            layer.seen[slot] = (key, *earned);
            layer.candidates.push(Candidate { value: Reverse(value), parent, placement });
            if layer.candidates.len() >= 2 * layer.width {
                layer.trim();
            }
        }
    }
}

/// Offers each of `moves`, or else every move that the line has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand(search: &Search<'_>, layer: &mut Layer, line: &BeamLine, parent: u32, moves: Option<&[Placement]>) {
    let mut found = Vec::with_capacity(128);
    match moves {
        Some(moves) => found.extend(moves),
        None => line.node.list_choices(search.shapes, layer.next, search.position.fall, &mut found),
    }
    for placement in found {
        search.offer(layer, line, parent, placement);
    }
}

impl Ranking {
    pub fn placements(&self) -> Vec<Placement> {
        self.moves.iter().map(|rated| rated.placement).collect()
    }

    fn sorted(mut self) -> Ranking {
        self.moves.sort_by_key(|rated| Reverse((rated.depth, rated.value)));
        self
    }

    /// What the best line comes to.
    pub fn value(&self) -> i32 {
        self.moves.first().filter(|_| self.leaf.is_some()).map_or(LOST, |best| best.value)
    }
}
