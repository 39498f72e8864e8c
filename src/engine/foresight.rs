//! Chooses among routes, with a look at each piece that may follow the one preview.

use std::cmp::Reverse;

use super::aim::Aim;
use super::node::Position;
use super::routes::{Fingering, Route};
use super::search::{Budget, Search};
use super::shapes::{Placement, Shapes};
use crate::game::{Game, Kind};

/// With one preview this looks at every pair of places.
const BUDGET: Budget = Budget { width: 50, depth: 2 };
/// So many of the best are then tried against each kind of piece.
const CANDIDATES: usize = 5;
const GUESSING_BUDGET: Budget = Budget { width: 4, depth: 3 };
/// Looking so far, it can build for a quad up to this height, while no cell is covered.
const BOLD_QUAD_HEIGHT: usize = 7;
const BOLD_CAUTION: i32 = 32;

/// Their places, best first.
pub fn rank_routes(
    game: &Game,
    mut position: Position,
    fingering: Fingering,
    routes: &[Route],
) -> Vec<Placement> {
    let (shapes, stack) = (Shapes::of(game.rules), &position.node.stack);
    if Aim::of(game) == Aim::Plain {
        let is_safe = stack.height <= BOLD_QUAD_HEIGHT && stack.covered() == 0;
        (position.aim, position.caution) = (if is_safe { Aim::Plain } else { Aim::Sprint }, BOLD_CAUTION);
    }
    position.fall = game.fall_in(fingering.frames_to_a_wall());
    let places = Vec::from_iter(routes.iter().map(|route| route.placement));
    let mut ranked = Search::new(shapes, &position, BUDGET).among(&places, &|| false).placements();
    let followed_by =
        |kind: Kind| Position { queue: [&position.queue[..], &[kind]].concat(), ..position.clone() };
    let guesses = Kind::ALL.map(followed_by);
    ranked[..CANDIDATES.min(places.len())].sort_by_cached_key(|&place| {
        let value =
            |guess: &Position| Search::new(shapes, guess, GUESSING_BUDGET).among(&[place], &|| false).value();
        Reverse(guesses.iter().map(value).sum::<i32>())
    });
    ranked
}
