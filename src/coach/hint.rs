//! The place for the falling piece: a perfect clear, or else the engine's choice among those that a review would find no fault with.

use std::cell::LazyCell;

use super::outlook::Outlook;
use super::pace::{Habits, Steering, tapping};
use super::perfect::Chance;
use super::plans::Plan;
use super::verdict::{Advice, Judge};
use crate::engine::{
    Budget, Fingering, Placement, Position, Search, UNIT, key_to_hold_after, keys_to, rank_routes,
};
use crate::game::{Action, Game};
use crate::replay::Replay;
use crate::round::Seat;

const BUDGET: Budget = Budget::nodes(100_000);
/// So many of the engine's best are looked at.
const CANDIDATES: usize = 6;
/// To the engine, a clean move within this of one that covers cells is nearly as good.
const NEARLY_AS_GOOD: i32 = UNIT;
/// A hint gives up no more than this of what the review counts, in parts of a point.
const LEEWAY: i32 = 25;

#[derive(Default)]
pub struct Hint {
    /// The hint, then the other places by the engine's liking. Only where keys are sampled are those left
    /// out that the player's pace does not reach.
    pub places: Vec<Advice>,
    /// One that the pieces in sight allow. It is the first of the places too, unless it starts with a hold that is not offered.
    pub perfect_clear: Option<Advice>,
    /// How the player moves a piece, where keys are sampled.
    pub fingering: Option<Fingering>,
    /// For a player who uses DAS: the key to have down when the piece after the first place comes.
    key_for_next_piece: Option<Action>,
}

impl Hint {
    /// The key to hold once the piece has locked in a place with a charge. The player may have left the hint's route.
    pub fn key_after(&self, place: Placement, charge: u32) -> Option<Action> {
        let planned = &self.places.first()?.route;
        self.key_for_next_piece.filter(|_| place == planned.placement && charge >= planned.charge)
    }
}

/// Who wants a hint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Player,
    /// Their terminal reports no releases.
    PlayerWhoOnlyTaps,
    /// It is given the places of this piece, and none of the piece in hold.
    Program,
}

/// For the game at the end of a replay. A player who has never held is not counted on to do so later.
pub fn hint(replay: &Replay, seat: &Seat, asker: Asker, stop: &dyn Fn() -> bool) -> Option<Hint> {
    let (steering, game, offers_hold) = (Steering::all(replay), &seat.game, asker != Asker::Program);
    let mut habits = Habits::at(steering.len(), &steering, &replay.setup, seat.pad(), true);
    if let Some(reach) = habits.reach.as_mut().filter(|_| asker == Asker::PlayerWhoOnlyTaps) {
        reach.fingering = tapping(reach.fingering.tap_gap, game.rules);
    }
    let (perfect_clear, fingering) =
        (perfect_clear(game, &habits), habits.reach.as_ref().map(|reach| reach.fingering));
    let mut game = game.clone();
    game.has_held |= !offers_hold;
    let judge = Judge::new(&game, &Habits { uses_hold: offers_hold || game.hold.is_some(), ..habits })?;
    if judge.has_no_way {
        return None;
    }
    let (outlook, position) = (&judge.outlook, Position { fall: 0, ..judge.outlook.position.clone() });
    let search = Search::new(outlook.shapes, &position, BUDGET);
    let ranked = match fingering {
        Some(fingering) => rank_routes(&game, position.clone(), fingering, &judge.ways),
        None => search.run(stop).placements(),
    };
    let mut in_reach = ranked.clone();
    in_reach.retain(|&place| judge.ways.iter().any(|way| way.placement == place));
    let is_clean = |place: &Placement| outlook.effect(*place).covered.count() == 0;
    let clean = Vec::from_iter(in_reach.iter().copied().filter(is_clean));
    let best_clean = LazyCell::new(|| search.among(&clean, stop).value());
    let is_worth_covering =
        |place: Placement| search.among(&[place], stop).value() > *best_clean + NEARLY_AS_GOOD;
    let is_advisable = |&place: &Placement| {
        let verdict = judge.verdict_alone(place);
        let sets_up_spin = matches!(verdict.plan, Some(Plan::Spin | Plan::PerfectClear));
        match fingering {
            // There the engine has looked further than the review does, and is overruled only for a mistake.
            Some(_) => !verdict.is_mistake(),
            None => verdict.loss <= LEEWAY && (is_clean(&place) || sets_up_spin && is_worth_covering(place)),
        }
    };
    let chosen = in_reach.iter().copied().take(CANDIDATES).find(is_advisable).unwrap_or(judge.best());
    // Where the player's pace allows no spin, the cells are still listed with their best.
    let has_its_cells = |place: &Placement| Placement { spin: chosen.spin, ..*place } == chosen;
    let chosen = ranked.iter().copied().find(has_its_cells).unwrap_or(chosen);
    let clearing = perfect_clear.clone().filter(|advice| ranked.contains(&advice.line[0]));
    let mut places = vec![clearing.unwrap_or_else(|| judge.advice(chosen))];
    let first = places[0].line[0];
    places.extend(ranked.into_iter().filter(|&place| place != first).map(|place| judge.advice(place)));
    let holds_keys = asker == Asker::Player && fingering.is_some_and(|fingering| fingering.uses_das);
    let key_for_next_piece = if holds_keys { key_to_hold_after(seat, &places[0].route) } else { None };
    Some(Hint { places, perfect_clear, fingering, key_for_next_piece })
}

/// It may take any key that the rules have, since the hint shows them.
fn perfect_clear(game: &Game, habits: &Habits) -> Option<Advice> {
    let outlook = Outlook::of(game, habits)?;
    let chance = Chance::of(game, &outlook.position, game.rules.allows(Action::Half))?;
    let mut first_moves = Search::new(outlook.shapes, &outlook.position, BUDGET).first_moves();
    first_moves.sort_by_cached_key(|&place| keys_to(game, place).map_or(usize::MAX, |keys| keys.len()));
    let line = chance.line(&first_moves)?;
    Some(Advice::to_clear(&outlook, keys_to(game, line[0])?, line))
}
