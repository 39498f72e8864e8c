//! Explains why the move that was played is worse than a better one, in words that can be checked on the
//! board.
//!
//! [`find_flaw`] runs a list of checks, each of which looks for one kind of [`Flaw`], and reports the most
//! severe result. A chance that the player took a few pieces later does not count as missed.
//!
//! A move *covers* a cell if it leaves that cell empty with a block above it. A *well* is a deep gap of one
//! column, left open for an I piece. A *big clear* is a quad (four lines), a T-spin or a perfect clear. A
//! *race* is a mode that ends after a number of lines.
//!
//! A [`BoardCost`] rates a board in four parts: its covered cells (`holes`), the blocks piled above those
//! (`burial`), the unevenness of its `surface`, and its height (`top_out_risk`). Costs and severities are in
//! hundredths of a point, the coach's own unit. The `points` of a clear are the game's score instead.
//!
//! The *lookahead* is the coach's search over the next few pieces. It holds the position, and works out what
//! a placement does to the board.

use std::cmp::Reverse;

use super::beam_search::{GAME_OVER_COST, MoveSequence};
use super::board_cost::{BoardCost, garbage_rows, spawn_area_height};
use super::cell_set::CellSet;
use super::effect::{MoveEffect, is_big_clear};
use super::later_moves::LaterMoves;
use super::lookahead::LookaheadSearch;
use super::next_hole::NextHole;
use super::played_move::index_of_repair;
use super::surface_cost::{EXTRA_WELL_COST, MIN_WELL_DEPTH, count_wells};
use super::wording::{count_in_words, describe_clear, describe_repair, with_article};
use crate::engine::{SearchNode, Stack};
use crate::game::WIDTH;
use crate::store::Weakness;

/// The least severity at which a flaw is reported. A player could not see a smaller difference on the board.
const MIN_VISIBLE_SEVERITY: i32 = 45;
/// The least severity at which a second flaw is named after the first.
const MIN_SECOND_FLAW_SEVERITY: i32 = 150;
/// The severity of covering cells, on top of their cost. It is the flaw that is easiest to see.
const COVERING_SEVERITY: i32 = 200;
/// The severity of missing a big clear with the very piece that was played. Only losing the game, or failing
/// to win it, is worse.
const MISSED_BIG_CLEAR_SEVERITY: i32 = GAME_OVER_COST / 4;
/// The severity of missing a big clear that hold or the next pieces would have made. It is less than that of
/// a hole.
const MISSED_LATER_BIG_CLEAR_SEVERITY: i32 = 200;
/// The fewest rows of garbage that are worth mentioning when a move lets them in.
const MIN_ROWS_LET_IN: u32 = 2;
/// The severity of each such row.
const SEVERITY_PER_ROW_LET_IN: i32 = 90;
/// The number of rows by which a stack, with its waiting garbage, must exceed the safe height to be called
/// high.
const MIN_EXCESS_ROWS_TO_MENTION: u32 = 3;
/// The number of rows by which the columns where pieces spawn must exceed the safe height to be called too
/// high.
const MIN_EXCESS_ROWS_IN_SPAWN_AREA: u32 = 5;
/// The most pieces by which the player may put off a repair without being told that they missed it.
const MAX_REPAIR_DELAY_PIECES: usize = 2;

/// One way in which a move is worse than another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The category under which the flaw is counted and practised. [`Weakness::MissedClears`] is that of
    /// missed opportunities, such as a big clear.
    pub weakness: Weakness,
    /// The explanation for the player, such as "makes two holes".
    pub explanation: String,
    /// Roughly the cost that the flaw accounts for. It is only used to choose among the flaws of one move.
    severity: i32,
    /// Whether the explanation goes on to name a second flaw.
    names_second_flaw: bool,
}

impl Flaw {
    fn new(weakness: Weakness, explanation: impl Into<String>, severity: i32) -> Flaw {
        Flaw { weakness, explanation: explanation.into(), severity, names_second_flaw: false }
    }

    /// Creates the flaw of a move that gives up a perfect clear. If the move has an `other_flaw`, that is
    /// named first, or alone if it has two parts already.
    pub fn missed_perfect_clear(other_flaw: Option<Flaw>) -> Flaw {
        let missed = Flaw::new(Weakness::MissedClears, "misses a perfect clear", MIN_VISIBLE_SEVERITY);
        match other_flaw {
            Some(flaw) if flaw.names_second_flaw => flaw,
            Some(flaw) if flaw.weakness != Weakness::MissedClears => flaw.followed_by(&missed),
            Some(_) | None => missed,
        }
    }

    fn followed_by(self, second: &Flaw) -> Flaw {
        let explanation = format!("{}, and {}", self.explanation, second.explanation);
        Flaw { explanation, names_second_flaw: true, ..self }
    }
}

/// Returns the most severe flaw of the first move of `played`, compared with the first move of `better`. Its
/// explanation also names a second flaw of another category, if that is serious too. `later` has the moves
/// that followed the played one. Returns `None` if nothing that a player could see makes the move worse.
pub fn find_flaw(
    lookahead: &LookaheadSearch,
    played: &MoveSequence,
    better: &MoveSequence,
    later: LaterMoves,
) -> Option<Flaw> {
    let before = &lookahead.position.root_node;
    let comparison = Comparison {
        lookahead,
        before,
        cost_before: lookahead.board_cost(before),
        played: Outcome::new(lookahead, played),
        better: Outcome::new(lookahead, better),
        later,
    };
    if let Some(flaw) = comparison.check_game_over() {
        return Some(flaw);
    }
    let checks = [
        comparison.check_missed_goal(),
        comparison.check_missed_big_clear(),
        comparison.check_covered_cells(),
        // A move that seals a gap has also failed to fill it, which need not be said.
        comparison.check_sealed_cells().or_else(|| comparison.check_missed_repair()),
        // If the move let garbage in, that is named instead of the height that it caused.
        comparison.check_garbage_let_in().or_else(|| comparison.check_height()),
        comparison.check_buried_hole(),
        comparison.check_missed_dig(),
        comparison.check_forced_hole(),
        comparison.check_surface(),
    ];
    let mut flaws: Vec<Flaw> =
        checks.into_iter().flatten().filter(|flaw| flaw.severity >= MIN_VISIBLE_SEVERITY).collect();
    // The sort is stable, so the earlier check wins a tie.
    flaws.sort_by_key(|flaw| Reverse(flaw.severity));
    let worst = flaws.first()?.clone();
    let is_miss = |flaw: &Flaw| ["misses", "puts off"].iter().any(|verb| flaw.explanation.starts_with(verb));
    let second = flaws.iter().find(|flaw| {
        // Two misses are usually the same missed clear.
        let is_different = flaw.weakness != worst.weakness && !(is_miss(flaw) && is_miss(&worst));
        is_different && flaw.severity >= MIN_SECOND_FLAW_SEVERITY
    });
    Some(match second {
        // New damage is named before a failure to repair the old.
        Some(second) if worst.weakness == Weakness::Digging && second.weakness == Weakness::Holes => {
            second.clone().followed_by(&worst)
        }
        Some(second) => worst.followed_by(second),
        None => worst,
    })
}

/// What one of the two compared moves leads to.
struct Outcome<'a> {
    /// The move and the best moves that can follow it.
    sequence: &'a MoveSequence,
    /// The effect of each move of the sequence.
    effects: Vec<MoveEffect>,
    /// The cost of the board straight after the move.
    cost: BoardCost,
}

impl<'a> Outcome<'a> {
    fn new(lookahead: &LookaheadSearch, sequence: &'a MoveSequence) -> Outcome<'a> {
        let effects = lookahead.effects(&sequence.placements);
        let cost = lookahead.board_cost(&effects[0].node_after);
        Outcome { sequence, effects, cost }
    }

    /// Returns the effect of the move itself.
    fn effect(&self) -> &MoveEffect {
        &self.effects[0]
    }

    /// Returns the stack straight after the move.
    fn stack(&self) -> &Stack {
        &self.effect().node_after.stack
    }
}

/// Two moves from the same position. Each `check_*` method looks for one kind of flaw in the played move.
struct Comparison<'a> {
    lookahead: &'a LookaheadSearch,
    before: &'a SearchNode,
    cost_before: BoardCost,
    played: Outcome<'a>,
    better: Outcome<'a>,
    later: LaterMoves<'a>,
}

impl Comparison<'_> {
    /// Returns whether the played move covers more cells than the better one. The played move gets the
    /// benefit of the doubt: only its count is reduced by the covered cells that it fills or uncovers.
    fn covers_more_cells(&self) -> bool {
        self.played.effect().net_covered_count() > self.better.effect().newly_covered_cells.count()
    }

    fn clears_fewer_lines(&self) -> bool {
        self.played.effect().clear.lines < self.better.effect().clear.lines
    }

    /// Returns the name of the better move's clear, such as "a double".
    fn better_clear_name(&self) -> String {
        with_article(&self.better.effect().clear.title())
    }

    /// Finds a move that loses the game, either at once or unavoidably within the next pieces.
    fn check_game_over(&self) -> Option<Flaw> {
        if !self.played.sequence.is_loss_unavoidable {
            return None;
        }
        // Garbage may have risen later than expected, so the game can have gone on after all.
        let has_gone_on = self.later.moves.len() > 1;
        let explanation = if self.lookahead.ends_game(self.played.effect()) && !has_gone_on {
            "ends the game"
        } else {
            "leaves no room for the next pieces"
        };
        Some(Flaw::new(Weakness::Height, explanation, GAME_OVER_COST))
    }

    /// Finds a move that takes more pieces than necessary to clear the last lines of a race.
    fn check_missed_goal(&self) -> Option<Flaw> {
        let better = self.better.sequence;
        if !better.reaches_goal || self.played.sequence.cost <= better.cost {
            return None;
        }
        let pieces = better.placements.len() as u32;
        // Missing a win with this very piece matters as much as losing. A win that is several pieces away is
        // easy to overlook, so missing that is only a slight flaw.
        let severity = if pieces == 1 { GAME_OVER_COST } else { MIN_VISIBLE_SEVERITY };
        let explanation = format!("misses a chance to finish in {}", count_in_words(pieces, "piece"));
        Some(Flaw::new(Weakness::MissedClears, explanation, severity))
    }

    /// Finds a move that passes up a big clear, or after which the next pieces can no longer make one.
    fn check_missed_big_clear(&self) -> Option<Flaw> {
        let index = self.better.effects.iter().position(|effect| is_big_clear(&effect.clear))?;
        let missed = &self.better.effects[index];
        if self.later.includes_clear(&missed.clear, self.lookahead)
            || missed.clear.points <= self.played.effect().clear.points
        {
            return None;
        }
        let name = describe_clear(&missed.clear);
        if index == 0 {
            let is_same_piece = self.played.effect().placement.kind == missed.placement.kind;
            let severity =
                if is_same_piece { MISSED_BIG_CLEAR_SEVERITY } else { MISSED_LATER_BIG_CLEAR_SEVERITY };
            return Some(Flaw::new(Weakness::MissedClears, format!("misses {name}"), severity));
        }
        if self.played.effects.iter().any(|effect| is_big_clear(&effect.clear)) {
            return None;
        }
        let has_slot =
            |node: &SearchNode| MoveEffect::available_t_spin(self.lookahead.shapes, node).is_some();
        if missed.is_t_spin_clear() && has_slot(self.before) {
            let spoils_slot = !has_slot(&self.played.effect().node_after);
            let explanation = format!("spoils the slot for {name}");
            spoils_slot.then(|| Flaw::new(Weakness::MissedClears, explanation, MISSED_BIG_CLEAR_SEVERITY))
        } else {
            let explanation = format!("misses a chance to set up {name}");
            Some(Flaw::new(Weakness::MissedClears, explanation, MISSED_LATER_BIG_CLEAR_SEVERITY / 2))
        }
    }

    /// Finds a move that covers more cells than necessary.
    fn check_covered_cells(&self) -> Option<Flaw> {
        if !self.covers_more_cells() {
            return None;
        }
        let effect = self.played.effect();
        let covered = effect.newly_covered_cells;
        let unavoidable_hole_cost = self.better.cost.holes.max(self.cost_before.holes);
        let severity = COVERING_SEVERITY + (self.played.cost.holes - unavoidable_hole_cost).max(0);

        let garbage_rows = garbage_rows(&effect.node_after);
        let garbage_column = covered.columns.iter().position(|cells| cells & garbage_rows != 0);
        let is_sealed = covered.overlaps(CellSet::sealed_in(self.played.stack()));
        let flaw = if blocks_well(effect) {
            Flaw::new(Weakness::Well, "blocks the well (the column left open for an I)", severity)
        } else if let Some(column) = garbage_column {
            Flaw::new(Weakness::Holes, format!("covers the garbage hole in column {}", column + 1), severity)
        } else if is_sealed || !self.later.shows_tucks(self.lookahead) {
            Flaw::new(Weakness::Holes, format!("makes {}", count_in_words(covered.count(), "hole")), severity)
        } else {
            let cells = count_in_words(covered.count(), "empty cell");
            Flaw::new(Weakness::Holes, format!("leaves an overhang over {cells}"), severity)
        };
        Some(flaw)
    }

    /// Finds a move that closes the way under an overhang, and so turns the gap there into a hole.
    fn check_sealed_cells(&self) -> Option<Flaw> {
        let sealed_count =
            |outcome: &Outcome| outcome.effect().newly_sealed_cells(&self.before.stack).count();
        (sealed_count(&self.played) > sealed_count(&self.better))
            .then(|| Flaw::new(Weakness::Holes, "seals the gap under an overhang", COVERING_SEVERITY))
    }

    /// Finds a move that lets waiting garbage rise, which a line clear would have cancelled or held back.
    fn check_garbage_let_in(&self) -> Option<Flaw> {
        let row_count = self.later.rows_let_in(self.before, &self.better.effects);
        if row_count < MIN_ROWS_LET_IN || !self.clears_fewer_lines() {
            return None;
        }
        let explanation = format!(
            "misses {} and so lets in {} of garbage",
            self.better_clear_name(),
            count_in_words(row_count, "row")
        );
        Some(Flaw::new(Weakness::Height, explanation, SEVERITY_PER_ROW_LET_IN * row_count as i32))
    }

    /// Finds a move that passes up the chance to uncover a hole, open the well or fill an overhang.
    fn check_missed_repair(&self) -> Option<Flaw> {
        let repair = describe_repair(self.better.effect())?;
        let mut next_moves = self.later.moves.iter().take(MAX_REPAIR_DELAY_PIECES + 1);
        if next_moves.any(|played| describe_repair(&played.effect) == Some(repair)) {
            return None;
        }
        // Whatever the played move adds is a different flaw, so it is left out here.
        let hole_cost = |cost: BoardCost| cost.holes + cost.burial;
        let unrepaired_cost = hole_cost(self.played.cost).min(hole_cost(self.cost_before));
        let severity = unrepaired_cost - hole_cost(self.better.cost);
        Some(Flaw::new(Weakness::Digging, format!("misses a move that {repair}"), severity))
    }

    /// Finds a move that piles blocks on top of the next hole, which the better move keeps clear.
    fn check_buried_hole(&self) -> Option<Flaw> {
        let hole = NextHole::find(self.before).filter(NextHole::is_near_surface)?;
        let block_count = hole.count_blocks_added_by(self.played.effect());
        if block_count <= hole.count_blocks_added_by(self.better.effect()) {
            return None;
        }
        let explanation =
            format!("stacks {} on top of {}", count_in_words(block_count, "block"), hole.describe());
        Some(Flaw::new(Weakness::Digging, explanation, self.played.cost.burial - self.better.cost.burial))
    }

    /// Finds a move that leaves the next hole covered, when the better line digs it out or digs towards it.
    fn check_missed_dig(&self) -> Option<Flaw> {
        let hole = NextHole::find(self.before)?;
        let digs_sooner = match hole.index_of_opening(&self.better.effects) {
            Some(index) => {
                let move_count = index + 1 + MAX_REPAIR_DELAY_PIECES;
                let next_moves = &self.later.moves[1..self.later.moves.len().min(move_count)];
                let still_covered = self.played.effect().still_covered(hole.cell);
                let stays_covered =
                    !still_covered.is_empty() && index_of_repair(still_covered, next_moves).is_none();
                (index > 0 && stays_covered).then(|| {
                    let pieces = count_in_words(index as u32 + 1, "piece");
                    format!(
                        "misses a way to {} in {pieces}",
                        hole.describe_opening(&self.better.effects[index], "")
                    )
                })
            }
            None => None,
        };
        let explanation = digs_sooner.or_else(|| {
            let is_dig = self.clears_fewer_lines()
                && !self.was_cleared_next()
                && self.better.effect().newly_covered_cells.is_empty();
            is_dig
                .then(|| format!("misses {} that digs towards {}", self.better_clear_name(), hole.describe()))
        })?;
        // The gain of digging shows at the end of the better line. It is halved because it takes a plan.
        let final_burial = |outcome: &Outcome| {
            let last = &outcome.effects[outcome.effects.len() - 1];
            self.lookahead.board_cost(&last.node_after).burial
        };
        let gain = final_burial(&self.played).min(self.cost_before.burial) - final_burial(&self.better);
        Some(Flaw::new(Weakness::Digging, explanation, gain / 2))
    }

    /// Finds a move that leaves the stack, or the part of it where pieces spawn, dangerously high.
    fn check_height(&self) -> Option<Flaw> {
        let played = self.played.stack();
        let better = self.better.stack();
        let height_with_garbage = played.height as u32 + self.before.incoming_garbage;
        let is_high = height_with_garbage >= self.lookahead.safe_height + MIN_EXCESS_ROWS_TO_MENTION;
        let raises_stack = played.height > self.before.stack.height && played.height > better.height + 1;
        let acceptable_spawn_height = spawn_area_height(better).max(spawn_area_height(&self.before.stack));
        let is_spawn_cramped = spawn_area_height(played) + self.before.incoming_garbage
            >= self.lookahead.safe_height + MIN_EXCESS_ROWS_IN_SPAWN_AREA;
        let explanation = if is_high && self.clears_fewer_lines() {
            let verb = if self.was_cleared_next() { "puts off" } else { "misses" };
            format!("{verb} {} while the stack is high", self.better_clear_name())
        } else if is_high && raises_stack {
            format!("raises the stack to {} rows instead of {}", played.height, better.height)
        } else if is_spawn_cramped && spawn_area_height(played) > acceptable_spawn_height {
            "stacks too high where new pieces spawn".to_owned()
        } else {
            return None;
        };
        // Height is temporary and a covered cell is not, so height counts for less if the move has both
        // flaws.
        let extra_danger = self.played.cost.top_out_risk - self.better.cost.top_out_risk;
        let severity = if self.covers_more_cells() { extra_danger / 2 } else { extra_danger };
        Some(Flaw::new(Weakness::Height, explanation, severity))
    }

    /// Returns whether the player's next piece cleared as many lines as the better move would have.
    fn was_cleared_next(&self) -> bool {
        let missed_lines = self.better.effect().clear.lines;
        self.later.moves.get(1).is_some_and(|next| next.effect.clear.lines >= missed_lines)
    }

    /// Finds a move that covers no cell itself but forces the next piece to, where the better move does not.
    fn check_forced_hole(&self) -> Option<Flaw> {
        let played_next = self.played.effects.get(1)?;
        let better_next = self.better.effects.get(1)?;
        let is_clean = |effect: &MoveEffect| effect.newly_covered_cells.is_empty();
        let only_next_piece_covers = is_clean(self.played.effect()) && !is_clean(played_next);
        let better_stays_clean = is_clean(self.better.effect()) && is_clean(better_next);
        // The hole is not forced if the next piece, or the one that hold would bring, has any placement that
        // covers nothing.
        let is_forced = only_next_piece_covers
            && better_stays_clean
            && !self.lookahead.has_clean_follow_up(self.played.effect());
        if !is_forced {
            return None;
        }
        let severity = self.lookahead.board_cost(&played_next.node_after).holes - self.played.cost.holes;
        let next_kind = self.lookahead.piece_spawned_after(self.played.effect())?;
        let explanation = format!("forces the next piece, the {next_kind}, to make a hole");
        Some(Flaw::new(Weakness::Surface, explanation, severity))
    }

    /// Finds a move that adds a needless second well, or that makes the surface visibly rougher.
    fn check_surface(&self) -> Option<Flaw> {
        // A move that covers more cells is explained by `check_covered_cells` instead.
        if self.covers_more_cells() {
            return None;
        }
        let extra_surface_cost = self.played.cost.surface - self.better.cost.surface;
        // One well is always acceptable.
        let acceptable_wells = count_wells(&self.before.stack).max(count_wells(self.better.stack())).max(1);
        if count_wells(self.played.stack()) > acceptable_wells {
            let severity = extra_surface_cost.max(EXTRA_WELL_COST);
            Some(Flaw::new(Weakness::Surface, "leaves another gap that only an I can fill", severity))
        } else if self.played.cost.surface - self.cost_before.surface >= MIN_VISIBLE_SEVERITY {
            Some(Flaw::new(Weakness::Surface, "makes the top of the stack uneven", extra_surface_cost))
        } else {
            None
        }
    }
}

/// Returns whether a move covers a well: a column in which several rows each lack only that one cell.
fn blocks_well(effect: &MoveEffect) -> bool {
    let rows = &effect.node_after.stack.rows;
    let lacks_one_cell = |y: usize| rows[y].count_ones() == WIDTH as u32 - 1;
    // Each column of the newly covered cells is a bit mask, with bit `y` set for a covered cell in row `y`.
    effect.newly_covered_cells.columns.into_iter().any(|covered_in_column| {
        let covered_rows = (0..rows.len()).filter(|&y| covered_in_column & (1 << y) != 0);
        covered_rows.filter(|&y| lacks_one_cell(y)).count() >= MIN_WELL_DEPTH as usize
    })
}
