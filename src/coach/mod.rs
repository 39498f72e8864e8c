//! What the engine has to say to a player: hints, and reviews with their reasons.

mod reason;
mod review;
#[cfg(test)]
mod tests;

pub use review::{Mistake, Review, Verdict, review};

use crate::engine::{Budget, Placement, Position, Search, Shapes};
use crate::game::{Game, Rules};

const HINT: Budget = Budget::nodes(100_000);

/// The engine's keys must act at once.
pub fn check(rules: &Rules) -> Result<(), String> {
    if rules.has_instant_keys() { Ok(()) } else { Err(refusal(rules)) }
}

pub fn refusal(rules: &Rules) -> String {
    format!("Sorry, there is no coach for {} rules, whose keys wait for their ticks.", rules.name)
}

/// Every place, best first. Without `offers_hold` only the current piece's, and a player who has never held is not counted on to.
pub fn hints(game: &Game, offers_hold: bool, stop: &dyn Fn() -> bool) -> Vec<Placement> {
    let Some(mut position) = Position::of(game) else { return Vec::new() };
    position.may_hold &= offers_hold;
    position.uses_hold &= offers_hold || game.hold.is_some();
    Search::new(Shapes::of(game.rules), &position, HINT).run(stop).placements()
}
