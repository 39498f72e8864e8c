//! Chooses the placement to suggest for the falling piece when the player asks for a hint.
//!
//! If the known pieces can empty the board (a *perfect clear*), the hint leads there. Otherwise two opinions
//! are combined. The *engine* is the bot's search, which ranks the moves. The [`MoveJudge`] grades a player's
//! moves when a game is reviewed. The hint is the engine's favourite among the moves that the judge accepts,
//! so that a review does not criticise a player for following hints.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it, and is *clean* if it covers
//! none. The NES rules need extra care, because their keys are read once per frame. There a held left or
//! right key repeats after it has built up a *charge* over some frames (*DAS*, delayed auto shift), and the
//! charge can be carried over to the next piece. A *key to hold* is the left or right key that does that, and
//! has nothing to do with the hold piece. An [`InputStyle`] says whether the player uses DAS and how fast
//! they tap, and an *input context* adds the keys that are down. Both are `None` under other rules.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. They limit the placements that the player can reach.

use std::cell::LazyCell;

use super::advice::Advice;
use super::habits::{PlayerHabits, WINDOW_RADIUS_PIECES, tapping_style};
use super::judge::MoveJudge;
use super::lookahead::LookaheadSearch;
use super::perfect_clear::PerfectClearFinder;
use super::piece_inputs::PieceInputs;
use super::plans::Plan;
use crate::engine::{
    InputStyle, Placement, Position, Search, SearchBudget, VALUE_UNIT, find_keys, key_to_hold_after,
    rank_input_sequences,
};
use crate::game::{Action, Game};
use crate::replay::Replay;
use crate::round::Player;
use crate::store::Weakness;

/// The limit on each search by the engine, which is roughly the number of boards that it evaluates.
const SEARCH_BUDGET: SearchBudget = SearchBudget::from_nodes(100_000);
/// The number of the engine's favourite moves that are offered to the judge.
const CANDIDATE_COUNT: usize = 6;
/// The margin, in the engine's units, by which a move that covers cells must beat the best clean move.
/// `VALUE_UNIT` is what the engine gives for sending one row of garbage.
const MIN_GAIN_FROM_COVERING: i32 = VALUE_UNIT;
/// The most by which the judge may rate a move below its own best for that move to be a hint. On the judge's
/// scale, an enclosed hole costs about 300, and a loss of 100 is an inaccuracy, the mildest grade of error.
const MAX_HINT_LOSS: i32 = 25;

/// The coach's answer to a request for a hint.
#[derive(Default)]
pub struct Hint {
    /// The suggested placement, followed by all others in the engine's order of preference, each with its
    /// keys and the reason for it. Under the NES rules, the placements that the player is too slow to reach
    /// are left out.
    pub suggestions: Vec<Advice>,
    /// A perfect clear that the known pieces allow, if there is one. It is also the suggested placement,
    /// unless it starts with a hold that is not available to the requester.
    pub perfect_clear: Option<Advice>,
    /// The player's way of moving a piece sideways under the NES rules, or `None` under other rules.
    pub input_style: Option<InputStyle>,
    /// The key that a player who uses DAS should be holding when the next piece spawns, if they need to.
    key_for_next_piece: Option<Action>,
}

impl Hint {
    /// Returns the key to hold for the next piece, once this one has locked at `placement` with `charge`
    /// frames of DAS charge. Returns `None` if no key is needed, or if the player has departed from the hint
    /// by placing the piece elsewhere or by losing charge.
    pub fn key_to_hold_after(&self, placement: Placement, charge: u32) -> Option<Action> {
        let suggested = &self.suggestions.first()?.inputs;
        let has_followed_hint = placement == suggested.placement && charge >= suggested.das_charge;
        if has_followed_hint { self.key_for_next_piece } else { None }
    }
}

/// Who asks for a hint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HintRequester {
    /// A player who is able to hold keys down.
    Player,
    /// A player whose terminal does not report key releases, so that they cannot use DAS.
    PlayerWhoOnlyTaps,
    /// The command `modoki hint`, which lists the placements of the falling piece and not those of the held
    /// one.
    CommandLine,
}

/// Computes a hint for the falling piece of `player`, whose game so far is recorded in `replay`.
///
/// The engine polls `should_stop`, and cuts its search short once that returns `true`. Returns `None` if no
/// piece is falling or the player cannot reach any placement.
pub fn hint(
    replay: &Replay,
    player: &Player,
    requester: HintRequester,
    should_stop: &dyn Fn() -> bool,
) -> Option<Hint> {
    let mut habits = current_habits(replay, player, requester);
    let input_style = habits.nes_input_context.as_ref().map(|context| context.input_style);
    let perfect_clear = find_perfect_clear(&player.game, &habits);

    let mut game = player.game.clone();
    if requester == HintRequester::CommandLine {
        // Hold works once for each piece, so marking it as used rules it out for this one. The search may use
        // it for later pieces only if the player has used it before, so that a piece is in hold.
        game.has_used_hold = true;
        habits.uses_hold = game.hold.is_some();
    }
    let judge = MoveJudge::new(&game, &habits)?;
    // A stuck piece has spawned overlapping the stack, and the player is too slow to steer it clear.
    if judge.is_piece_stuck {
        return None;
    }

    // The judge's lookahead, its search over the next pieces, holds the position in the engine's form. Under
    // the NES rules the engine ranks only the placements that the judge has found to be in reach. Under the
    // others it ranks them all, as if there were no gravity, and those out of reach are skipped below.
    let position = Position { rows_fallen_before_input: 0, ..judge.lookahead.position.clone() };
    let search = Search::new(judge.lookahead.shapes, &position, SEARCH_BUDGET);
    let ranked = match input_style {
        Some(input_style) => rank_input_sequences(&game, position.clone(), input_style, &judge.reachable),
        None => search.run(should_stop).placements(),
    };

    let suggestion = match &perfect_clear {
        Some(advice) if ranked.contains(&advice.recommended_placement()) => advice.clone(),
        Some(_) | None => {
            let reachable: Vec<Placement> =
                ranked.iter().copied().filter(|&placement| judge.can_reach(placement)).collect();
            let has_holes = judge.lookahead.board_cost(&position.root_node).holes > 0;
            let approved = match input_style {
                Some(_) => first_without_mistake_on_nes(&judge, &reachable),
                None if has_holes => first_without_mistake(&judge, &reachable),
                None => first_with_negligible_loss(&judge, &reachable, &search, should_stop),
            };
            let chosen = approved.unwrap_or(judge.best_move());
            judge.advice_for(with_spin_from_ranking(chosen, &ranked))
        }
    };

    let can_use_das = requester == HintRequester::Player && input_style.is_some_and(|style| style.uses_das);
    let key_for_next_piece = if can_use_das { key_to_hold_after(player, &suggestion.inputs) } else { None };

    let suggested_move = suggestion.recommended_placement();
    let alternatives = ranked.into_iter().filter(|&placement| placement != suggested_move);
    let mut suggestions = vec![suggestion];
    suggestions.extend(alternatives.map(|placement| judge.advice_for(placement)));
    Some(Hint { suggestions, perfect_clear, input_style, key_for_next_piece })
}

/// Measures the player's habits over their latest pieces. Hold is allowed even if they have never used it.
fn current_habits(replay: &Replay, player: &Player, requester: HintRequester) -> PlayerHabits {
    // The inputs of every piece of a long game would take a lot of memory.
    let earlier_piece_count = (player.game.pieces_locked as usize).saturating_sub(WINDOW_RADIUS_PIECES);
    let latest_pieces = replay.played_pieces().skip(earlier_piece_count);
    let inputs: Vec<PieceInputs> = latest_pieces.map(|played| PieceInputs::new(&played, replay)).collect();
    let uses_hold = true;
    let mut habits = PlayerHabits::estimate_near_piece(
        inputs.len(),
        &inputs,
        &replay.setup,
        player.nes_controller(),
        uses_hold,
    );
    if requester == HintRequester::PlayerWhoOnlyTaps
        && let Some(context) = &mut habits.nes_input_context
    {
        context.input_style = tapping_style(context.input_style.tap_interval_frames, player.game.rules);
    }
    habits
}

/// Returns the first of the leading moves in `ranked` that the judge does not call a mistake.
///
/// This lenient test is for a board with holes. The engine looks further ahead than the judge, and digs
/// better because it sees when covering a cell is the quickest way down.
fn first_without_mistake(judge: &MoveJudge, ranked: &[Placement]) -> Option<Placement> {
    let mut candidates = ranked.iter().copied().take(CANDIDATE_COUNT);
    candidates.find(|&placement| !judge.verdict_without_later_moves(placement).is_mistake())
}

/// Returns the first of the leading moves in `ranked` that does not lose the game, and that the judge does
/// not call a mistake for covering cells or for missing a clear.
///
/// This lenient test is for the NES rules, under which the engine looks further ahead than the judge does,
/// and so knows better how high and in what shape to stack.
fn first_without_mistake_on_nes(judge: &MoveJudge, ranked: &[Placement]) -> Option<Placement> {
    ranked.iter().copied().take(CANDIDATE_COUNT).find(|&placement| {
        let verdict = judge.verdict_without_later_moves(placement);
        match verdict.flaw.as_ref().filter(|_| verdict.is_mistake()).map(|flaw| flaw.weakness) {
            None => true,
            Some(Weakness::Holes | Weakness::Well | Weakness::MissedClears) => false,
            Some(Weakness::Digging | Weakness::Height | Weakness::Surface) => {
                !judge.leads_to_top_out(placement)
            }
        }
    })
}

/// Returns the first of the leading moves in `ranked` that the judge rates at most [`MAX_HINT_LOSS`] below
/// its own best move. A move that covers cells must also set up a T-spin or a perfect clear, and clearly beat
/// every clean move in `search`.
fn first_with_negligible_loss(
    judge: &MoveJudge,
    ranked: &[Placement],
    search: &Search,
    should_stop: &dyn Fn() -> bool,
) -> Option<Placement> {
    let is_clean = |placement: Placement| judge.lookahead.effect(placement).newly_covered_cells.count() == 0;
    let clean_moves: Vec<Placement> =
        ranked.iter().copied().filter(|&placement| is_clean(placement)).collect();
    // This takes a whole search, and is rarely needed.
    let best_clean_value = LazyCell::new(|| search.rank_moves(&clean_moves, should_stop).best_value());

    ranked.iter().copied().take(CANDIDATE_COUNT).find(|&placement| {
        let verdict = judge.verdict_without_later_moves(placement);
        if verdict.loss > MAX_HINT_LOSS {
            return false;
        }
        if is_clean(placement) {
            return true;
        }
        matches!(verdict.plan, Some(Plan::Spin | Plan::PerfectClear))
            && search.rank_moves(&[placement], should_stop).best_value()
                > *best_clean_value + MIN_GAIN_FROM_COVERING
    })
}

/// Returns the entry of `ranked` that fills the same cells as `placement`, or `placement` if there is none.
///
/// The two can differ: the engine lists each set of cells once, with the best spin that it allows, while the
/// judge may have reached those cells without a spin.
fn with_spin_from_ranking(placement: Placement, ranked: &[Placement]) -> Placement {
    let has_same_cells = |other: &Placement| Placement { spin: placement.spin, ..*other } == placement;
    ranked.iter().copied().find(has_same_cells).unwrap_or(placement)
}

/// Returns the shortest perfect clear that the known pieces allow, if there is one.
///
/// A review only expects a rotation by 180 degrees of a player who has been using that key. This may use it
/// regardless, because a hint shows which keys to press.
fn find_perfect_clear(game: &Game, habits: &PlayerHabits) -> Option<Advice> {
    let lookahead = LookaheadSearch::new(game, habits)?;
    let may_rotate_180 = game.rules.allows(Action::Rotate180);
    let finder = PerfectClearFinder::new(game, &lookahead.position, may_rotate_180)?;

    // Among equally short perfect clears, prefer the one whose first move takes the fewest keys.
    let mut first_placements =
        Search::new(lookahead.shapes, &lookahead.position, SEARCH_BUDGET).first_placements();
    let key_count = |&placement: &Placement| find_keys(game, placement).map_or(usize::MAX, |keys| keys.len());
    first_placements.sort_by_cached_key(key_count);
    let placements = finder.shortest_sequence(&first_placements)?;
    let keys = find_keys(game, placements[0])?;
    Some(Advice::for_perfect_clear(&lookahead, keys, placements))
}
