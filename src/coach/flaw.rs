//! Explains why the move that was played is worse than a better one, in words that can be checked on the
//! board.
//!
//! [`find_flaw`] runs a list of checks, each of which looks for one kind of [`Flaw`], and reports the most
//! severe result.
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

use super::board_cost::{BoardCost, EXTRA_WELL_COST, MIN_WELL_DEPTH, count_wells, spawn_area_height};
use super::effect::{MoveEffect, is_big_clear};
use super::lookahead::{GAME_OVER_COST, LookaheadSearch, MoveSequence};
use super::wording::{count_in_words, describe_clear, describe_repair, with_article};
use crate::engine::Stack;
use crate::game::WIDTH;
use crate::store::Weakness;

/// The least severity at which a flaw is reported. A player could not see a smaller difference on the board.
const MIN_VISIBLE_SEVERITY: i32 = 45;
/// The severity of missing a big clear with the very piece that was played. Only losing the game, or failing
/// to win it, is worse.
const MISSED_BIG_CLEAR_SEVERITY: i32 = GAME_OVER_COST / 2;
/// The severity of missing a big clear that the other piece, by way of hold, would have made. It is less than
/// that of a hole.
const MISSED_BIG_CLEAR_WITH_HOLD_SEVERITY: i32 = 200;
/// If a move that covers cells also has at least this much more `top_out_risk` cost than the better move, the
/// explanation mentions the stack's height too.
const MIN_EXTRA_DANGER_TO_MENTION: i32 = 150;
/// If a move puts at least this many more blocks above holes than the better move, the explanation names
/// those blocks, and not a line clear that the move missed.
const MIN_EXTRA_PILED_BLOCKS_TO_MENTION: u32 = 3;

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
}

impl Flaw {
    fn new(weakness: Weakness, explanation: impl Into<String>, severity: i32) -> Flaw {
        Flaw { weakness, explanation: explanation.into(), severity }
    }

    /// Creates the flaw of a move that gives up a perfect clear. If the move has an `other_flaw` that is not
    /// just another missed chance, both are named.
    pub fn missed_perfect_clear(other_flaw: Option<Flaw>) -> Flaw {
        match other_flaw {
            Some(flaw) if flaw.weakness != Weakness::MissedClears => {
                let explanation = format!("{}, and misses a perfect clear", flaw.explanation);
                Flaw::new(flaw.weakness, explanation, flaw.severity)
            }
            Some(_) | None => {
                Flaw::new(Weakness::MissedClears, "misses a perfect clear", MIN_VISIBLE_SEVERITY)
            }
        }
    }
}

/// Returns the most severe flaw of the first move of `played`, compared with the first move of `better`.
/// Returns `None` if nothing that a player could see makes it worse.
pub fn find_flaw(lookahead: &LookaheadSearch, played: &MoveSequence, better: &MoveSequence) -> Option<Flaw> {
    let state_before = &lookahead.position.root_node;
    let comparison = Comparison {
        lookahead,
        stack_before: &state_before.stack,
        cost_before: lookahead.board_cost(state_before),
        played: Outcome::new(lookahead, played),
        better: Outcome::new(lookahead, better),
    };
    let flaws = [
        comparison.check_game_over(),
        comparison.check_missed_goal(),
        comparison.check_missed_big_clear(),
        comparison.check_covered_cells(),
        comparison.check_missed_repair(),
        comparison.check_buried_holes(),
        comparison.check_height(),
        comparison.check_forced_hole(),
        comparison.check_surface(),
    ];
    let visible_flaws = flaws.into_iter().flatten().filter(|flaw| flaw.severity >= MIN_VISIBLE_SEVERITY);
    // `max_by_key` returns the last of equal elements, so reversing lets the earlier check win a tie.
    visible_flaws.rev().max_by_key(|flaw| flaw.severity)
}

/// What one of the two compared moves leads to.
struct Outcome<'a> {
    /// The move and the best moves that can follow it.
    sequence: &'a MoveSequence,
    /// The effect of the move itself.
    effect: MoveEffect,
    /// The effect of the second move of the sequence, if it has one.
    next_effect: Option<MoveEffect>,
    /// The cost of the board straight after the move.
    cost: BoardCost,
}

impl<'a> Outcome<'a> {
    fn new(lookahead: &LookaheadSearch, sequence: &'a MoveSequence) -> Outcome<'a> {
        let effects = lookahead.effects(sequence);
        let effect = effects[0];
        let cost = lookahead.board_cost(&effect.node_after);
        Outcome { sequence, effect, next_effect: effects.get(1).copied(), cost }
    }

    /// Returns the stack straight after the move.
    fn stack(&self) -> &Stack {
        &self.effect.node_after.stack
    }
}

/// Two moves from the same position. Each `check_*` method looks for one kind of flaw in the played move.
struct Comparison<'a> {
    lookahead: &'a LookaheadSearch,
    stack_before: &'a Stack,
    cost_before: BoardCost,
    played: Outcome<'a>,
    better: Outcome<'a>,
}

impl Comparison<'_> {
    /// Returns whether the played move covers more cells than the better one. The played move gets the
    /// benefit of the doubt: only its count is reduced by the covered cells that it fills or uncovers.
    fn covers_more_cells(&self) -> bool {
        self.played.effect.net_covered_count() > self.better.effect.newly_covered_cells.count()
    }

    fn clears_fewer_lines(&self) -> bool {
        self.played.effect.clear.lines < self.better.effect.clear.lines
    }

    /// Finds a move that loses the game, either at once or unavoidably within the next pieces.
    fn check_game_over(&self) -> Option<Flaw> {
        let explanation = if self.lookahead.ends_game(&self.played.effect) {
            "ends the game"
        } else if self.played.sequence.is_loss_unavoidable && !self.better.sequence.is_loss_unavoidable {
            "leaves no room for the next pieces"
        } else {
            return None;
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

    /// Finds a move that passes up a big clear and scores less than it.
    fn check_missed_big_clear(&self) -> Option<Flaw> {
        let played = &self.played.effect;
        let better = &self.better.effect;
        if !is_big_clear(&better.clear) || better.clear.points <= played.clear.points {
            return None;
        }
        let severity = if played.placement.kind == better.placement.kind {
            MISSED_BIG_CLEAR_SEVERITY
        } else {
            MISSED_BIG_CLEAR_WITH_HOLD_SEVERITY
        };
        Some(Flaw::new(Weakness::MissedClears, format!("misses {}", describe_clear(&better.clear)), severity))
    }

    /// Finds a move that covers more cells than necessary. This flaw is always severe enough to be reported.
    fn check_covered_cells(&self) -> Option<Flaw> {
        if !self.covers_more_cells() {
            return None;
        }
        let unavoidable_hole_cost = self.better.cost.holes.max(self.cost_before.holes);
        let severity = (self.played.cost.holes - unavoidable_hole_cost).max(MIN_VISIBLE_SEVERITY);
        let mut flaw = if blocks_well(&self.played.effect) {
            Flaw::new(Weakness::Well, "blocks the well (the column left open for an I)", severity)
        } else {
            let holes = count_in_words(self.played.effect.newly_covered_cells.count(), "hole");
            Flaw::new(Weakness::Holes, format!("makes {holes}"), severity)
        };

        let height = self.played.stack().height;
        let extra_danger = self.played.cost.top_out_risk - self.better.cost.top_out_risk;
        if height > self.stack_before.height && extra_danger >= MIN_EXTRA_DANGER_TO_MENTION {
            flaw.explanation += &format!(", and raises the stack to {height} rows");
        }
        Some(flaw)
    }

    /// Finds a move that passes up the chance to uncover a hole, open the well or fill an overhang.
    fn check_missed_repair(&self) -> Option<Flaw> {
        let repair = describe_repair(&self.better.effect)?;
        if describe_repair(&self.played.effect) == Some(repair) {
            return None;
        }
        // Holes that the played move adds are a different flaw, so they are left out here.
        let unrepaired_hole_cost = self.played.cost.holes.min(self.cost_before.holes);
        let severity = unrepaired_hole_cost - self.better.cost.holes;
        Some(Flaw::new(Weakness::Digging, format!("misses a move that {repair}"), severity))
    }

    /// Finds a move that leaves existing holes buried more deeply than necessary, either by passing up a
    /// line clear above them or by piling blocks on top of them.
    fn check_buried_holes(&self) -> Option<Flaw> {
        // A move that covers more cells is explained by `check_covered_cells` instead.
        if self.covers_more_cells() {
            return None;
        }
        let played = &self.played;
        let better = &self.better;
        let piled_blocks = played.effect.blocks_above_holes();
        let piles_far_more =
            piled_blocks >= better.effect.blocks_above_holes() + MIN_EXTRA_PILED_BLOCKS_TO_MENTION;

        if self.clears_fewer_lines() && self.cost_before.holes > 0 && !piles_far_more {
            // A line clear that makes a new hole does not count as digging.
            if better.effect.newly_covered_cells.count() > 0 {
                return None;
            }
            let cost_besides_holes = |cost: BoardCost| cost.total() - cost.holes;
            let severity = cost_besides_holes(played.cost) - cost_besides_holes(better.cost);
            let explanation =
                format!("misses {} that digs towards a hole", with_article(&better.effect.clear.title()));
            Some(Flaw::new(Weakness::Digging, explanation, severity))
        } else if piled_blocks > better.effect.blocks_above_holes() {
            let explanation = format!("stacks {} on top of a hole", count_in_words(piled_blocks, "block"));
            Some(Flaw::new(Weakness::Digging, explanation, played.cost.burial - better.cost.burial))
        } else {
            None
        }
    }

    /// Finds a move that leaves the stack, or the part of it where pieces spawn, dangerously high.
    fn check_height(&self) -> Option<Flaw> {
        let played = self.played.stack();
        let better = self.better.stack();
        let raises_stack = played.height > self.stack_before.height;
        let acceptable_spawn_height = spawn_area_height(better).max(spawn_area_height(self.stack_before));
        let is_clearly_higher = played.height > better.height + 1;
        let explanation = if raises_stack && is_clearly_higher {
            format!("raises the stack to {} rows instead of {}", played.height, better.height)
        } else if self.clears_fewer_lines() {
            format!("misses {} while the stack is high", with_article(&self.better.effect.clear.title()))
        } else if spawn_area_height(played) > acceptable_spawn_height {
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

    /// Finds a move that covers no cell itself but forces the next piece to, where the better move does not.
    fn check_forced_hole(&self) -> Option<Flaw> {
        let played_next = self.played.next_effect.as_ref()?;
        let better_next = self.better.next_effect.as_ref()?;
        let is_clean = |effect: &MoveEffect| effect.newly_covered_cells.count() == 0;
        let only_next_piece_covers = is_clean(&self.played.effect) && !is_clean(played_next);
        let better_stays_clean = is_clean(&self.better.effect) && is_clean(better_next);
        // The hole is not forced if the next piece, or the one that hold would bring, has any placement that
        // covers nothing.
        let is_forced = only_next_piece_covers
            && better_stays_clean
            && !self.lookahead.has_clean_follow_up(&self.played.effect);
        if !is_forced {
            return None;
        }
        let severity = self.lookahead.board_cost(&played_next.node_after).holes - self.played.cost.holes;
        let explanation =
            format!("forces the next piece, the {}, to make a hole", played_next.placement.kind);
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
        let acceptable_wells = count_wells(self.stack_before).max(count_wells(self.better.stack())).max(1);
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
