//! The engine. It knows only what the player sees, and it presses ordinary keys.

pub mod arena;
mod bits;
mod features;
mod keys;
mod level;
mod moves;
mod node;
mod perft;
mod pilot;
mod reason;
pub mod review;
mod search;
mod shapes;
mod stack;
mod style;
pub mod tbp;
#[cfg(test)]
mod tests;
mod timed;
pub mod tune;

pub use keys::keys_to;
pub use level::{LEVELS, Level};
pub use node::Position;
pub use perft::perft;
pub use pilot::Pilot;
pub use search::{Budget, Search};
pub use shapes::{Placement, Shapes};
pub use style::{Style, Weights};
pub use timed::Thinker;

use crate::game::rules::Gates;
use crate::game::{Game, Rules};

const HINT: Budget = Budget::nodes(100_000);

/// The engine's keys must act at once.
pub fn check(rules: &Rules) -> Result<(), String> {
    match rules.gates {
        Gates::Open(_) => Ok(()),
        Gates::Timed { .. } => Err(format!(
            "Sorry, there is no coach for {} rules, whose keys wait for their ticks.",
            rules.name
        )),
    }
}

/// Every place, best first. Without `offers_hold` only the current piece's, and a player who has never held is not counted on to.
pub fn hints(game: &Game, offers_hold: bool, stop: &dyn Fn() -> bool) -> Vec<Placement> {
    let Some(mut position) = Position::of(game) else { return Vec::new() };
    position.may_hold &= offers_hold;
    position.uses_hold &= offers_hold || game.hold.is_some();
    let search = Search::new(Shapes::of(game.rules), &position, HINT);
    search.among(&search.first_moves(), stop).moves.iter().map(|rated| rated.placement).collect()
}
