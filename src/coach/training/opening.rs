//! Training an opener: bags that can build it, and word as soon as a piece goes astray.

use super::clearing;
use super::trial::{Standing, TryState, outline_of, start_on};
use crate::coach::blueprint::{Blueprint, Built, MOST_PARTS, Technique, is_under_a_roof, without_played};
use crate::coach::book::Opener;
use crate::coach::effect::Effect;
use crate::engine::Node;
use crate::engine::clears::Field;
use crate::game::{Block, Game, Kind, Point, Row, Setup};
use crate::support::text::counted;

const TRIES: u64 = 3000;
/// Nobody tucks a piece of an opener that can be dropped.
const PLAINEST_FIRST: [Technique; 2] = [Technique::Drops, Technique::TucksAndSpins];
const CLEARED_ROWS: u32 = 4;
/// Enough for any blueprint, and for the perfect clear after one.
const PIECES_AHEAD: usize = MOST_PARTS + 1;

pub struct OpenerExercise {
    pub opener: Opener,
    /// The board that it is built on.
    pub rows: Vec<Row>,
}

/// Whether the pieces that are left after some moves can empty the board.
fn leaves_perfect_clear(queue: &[Kind], moves: &[Effect]) -> bool {
    let rest =
        moves.iter().try_fold(queue.to_vec(), |rest, effect| without_played(&rest, effect.placement.kind));
    let field = moves.last().and_then(|last| Field::new(&last.after.stack, CLEARED_ROWS).ok());
    field.zip(rest).is_some_and(|(field, rest)| clearing::PLAIN.clear(field, &rest, &|| false).is_some())
}

impl OpenerExercise {
    /// The kinds in an order that builds it without hold, and the technique that this takes. None if no order does.
    pub fn own_order(&self) -> Option<(Vec<Kind>, Technique)> {
        let node = Node::of(&Game::new(&start_on(&self.rows, 0)));
        PLAINEST_FIRST.into_iter().find_map(|technique| {
            let moves = self.ways_to_build(&node, None, technique).next()?;
            Some((moves.iter().map(|effect| effect.placement.kind).collect(), technique))
        })
    }

    fn ways_to_build(
        &self,
        node: &Node,
        queue: Option<&[Kind]>,
        technique: Technique,
    ) -> impl Iterator<Item = Vec<Effect>> {
        self.opener
            .blueprints
            .iter()
            .filter_map(move |it| it.finish(Built::default(), node, queue, technique))
    }

    /// The player chooses a way to build before the second bag shows, so each must leave the clear.
    fn suits(&self, setup: &Setup, technique: Technique) -> bool {
        let game = Game::new(setup);
        let (node, queue) = (Node::of(&game), game.pieces_to_come(PIECES_AHEAD));
        let ways = |technique: Technique| self.ways_to_build(&node, Some(&queue), technique);
        ways(technique).next().is_some()
            && (!self.opener.ends_in_perfect_clear
                || ways(Technique::TucksAndSpins).all(|moves| leaves_perfect_clear(&queue, &moves)))
    }

    /// A shape that no bags build gets its pieces in an order that does.
    pub fn deal(&self, seed: u64) -> Setup {
        let Some((order, technique)) = self.own_order() else { return start_on(&self.rows, seed) };
        let mut fresh = (0..TRIES).map(|number| start_on(&self.rows, seed.wrapping_add(number)));
        fresh
            .find(|setup| self.suits(setup, technique))
            .unwrap_or_else(|| Setup { queue: order.into(), ..start_on(&self.rows, seed) })
    }

    pub fn standing(&self, game: &Game, moves: &[Effect]) -> Standing {
        let (node, queue) = (Node::of(game), game.pieces_to_come(PIECES_AHEAD));
        let mut followed = Vec::new();
        for blueprint in &self.opener.blueprints {
            match blueprint.follow(Built::default(), moves) {
                (count, _) if count == blueprint.parts.len() => return self.after_the_shape(game, moves),
                (count, built) if count == moves.len() => followed.push((blueprint, built)),
                _ => {}
            }
        }
        for technique in PLAINEST_FIRST {
            for &(blueprint, built) in &followed {
                let Some(later) = blueprint.finish(built, &node, Some(&queue), technique) else { continue };
                let (next, to_go) = (&later[0], counted(later.len() as u32, "piece"));
                let words = match blueprint.part_of(built, next).map_or(0, |(_, part)| part.spin_rows) {
                    0 if is_under_a_roof(next.cells, &node.stack) => {
                        format!(
                            "{to_go} to go. The {} must now slide or spin into its place.",
                            next.placement.kind
                        )
                    }
                    0 => format!("{to_go} to go."),
                    _ => format!("Now for the T-{}.", next.clear.name()),
                };
                let (outline, way) = (outline(blueprint, built, &queue), vec![next.placement]);
                return Standing { outline, way, ..Standing::new(TryState::Open, words) };
            }
        }
        Standing::new(TryState::Failed, self.fault(moves, !followed.is_empty()))
    }

    fn after_the_shape(&self, game: &Game, moves: &[Effect]) -> Standing {
        match moves.iter().rfind(|effect| effect.is_spin()) {
            _ if self.opener.ends_in_perfect_clear => clearing::standing(game, CLEARED_ROWS),
            Some(spin) => {
                Standing::new(TryState::Solved, format!("Built, with its T-{}!", spin.clear.name()))
            }
            _ => Standing::new(TryState::Solved, "Built!"),
        }
    }

    /// What is wrong with the last move. `is_in_place` if it is a blueprint's own all the same.
    fn fault(&self, moves: &[Effect], is_in_place: bool) -> String {
        let Some((last, earlier)) = moves.split_last() else {
            return "These pieces cannot build it.".to_owned();
        };
        let fills_a_part = |blueprint: &Blueprint| {
            let (count, built) = blueprint.follow(Built::default(), earlier);
            count == earlier.len() && blueprint.part_of(built, last).is_some()
        };
        match last.placement.kind {
            kind if is_in_place => {
                format!("The {kind} has a place there, but not yet: the next pieces cannot finish the shape.")
            }
            kind if self.opener.blueprints.iter().any(fills_a_part) => {
                format!("The {kind} must wait until its rows are ready, and then spin in.")
            }
            kind => format!("The {kind} does not go there."),
        }
    }
}

/// The parts of the earliest bag, and of a later one once a piece of it is at hand to be built with.
fn outline(blueprint: &Blueprint, built: Built, queue: &[Kind]) -> Vec<(Point, Block)> {
    let left = Vec::from_iter(blueprint.left(built).map(|(_, part)| part));
    let at_hand = left.iter().filter(|part| queue[..2].contains(&part.kind) && part.spin_rows == 0);
    let latest = at_hand.map(|part| part.bag).fold(left[0].bag, usize::max);
    let shown = left.iter().filter(|part| part.bag <= latest);
    shown.flat_map(|part| outline_of(part.cells, Block::of(part.kind))).collect()
}
