//! What a retry of several pieces asks the player to achieve.
//!
//! The aim is whatever the coach's own line achieves with those pieces, so any other line that does as much
//! meets it too. A cell is *covered*, and is called a *hole*, if it is empty and has a block above it.

use std::cmp::Reverse;

use super::cell_set::CellSet;
use super::wording::{count_in_words, describe_clear};
use crate::engine::{Placement, ShapeTable, Stack};
use crate::game::{Clear, Game, Phase, QUAD_LINES, Spin};
use crate::store::Weakness;

/// The position that some moves have led to, and what they scored on the way.
#[derive(Clone)]
pub struct PlayedLine {
    /// The game after the last move. It keeps the mode, the speed and the waiting garbage of the real game.
    pub game: Game,
    /// What each move scored.
    clears: Vec<Clear>,
}

impl PlayedLine {
    pub fn starting_from(game: &Game) -> PlayedLine {
        PlayedLine { game: game.clone(), clears: Vec::new() }
    }

    /// Returns whether a move needs hold, because it is made with another kind of piece than the falling one.
    pub fn needs_hold(&self, placement: Placement) -> bool {
        self.game.piece().is_some_and(|falling| falling.kind != placement.kind)
    }

    /// Adds a move, unless the game is over.
    pub fn play(&mut self, placement: Placement, uses_hold: bool) {
        if self.game.is_over() {
            return;
        }
        let piece = ShapeTable::for_rules(self.game.rules).to_piece(placement);
        self.game.place_without_rising_garbage(piece, placement.spin, uses_hold);
        self.clears.extend(self.game.last_locked.map(|locked| locked.clear));
    }
}

/// The result that a line must reach to be as good as the coach's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Clear the last lines of a race.
    Finish,
    /// Match each of these quads, spins and perfect clears, and leave at most `max_holes`.
    Score { clears: Vec<Clear>, max_holes: u32 },
    /// Bring the number of holes down from `holes_at_start` to `max_holes`.
    Repair { holes_at_start: u32, max_holes: u32 },
}

impl Aim {
    /// Returns what `placements` achieve when they are played from `start`, or `None` if they only build a
    /// good stack.
    pub fn achieved_by(start: &Game, placements: &[Placement]) -> Option<Aim> {
        let mut line = PlayedLine::starting_from(start);
        for &placement in placements {
            line.play(placement, line.needs_hold(placement));
        }
        let holes_at_start = count_holes(start);
        let max_holes = count_holes(&line.game);
        let clears: Vec<Clear> = line.clears.into_iter().filter(is_worth_aiming_for).collect();
        if line.game.phase == Phase::Won {
            Some(Aim::Finish)
        } else if !clears.is_empty() {
            Some(Aim::Score { clears, max_holes })
        } else if max_holes < holes_at_start {
            Some(Aim::Repair { holes_at_start, max_holes })
        } else {
            None
        }
    }

    pub(super) fn is_met_by(&self, line: &PlayedLine) -> bool {
        if line.game.phase == Phase::Won {
            return true;
        }
        let holes = count_holes(&line.game);
        match self {
            Aim::Finish => false,
            Aim::Score { clears, max_holes } => holes <= *max_holes && matches_every_clear(line, clears),
            Aim::Repair { max_holes, .. } => holes <= *max_holes,
        }
    }

    /// Returns whether the aim includes emptying the board.
    pub(super) fn is_perfect_clear(&self) -> bool {
        match self {
            Aim::Score { clears, .. } => clears.iter().any(|clear| clear.is_perfect_clear),
            Aim::Finish | Aim::Repair { .. } => false,
        }
    }

    /// Returns the category of flaw that a move has if it passes up an aim of this kind.
    pub(super) fn weakness_if_missed(&self) -> Weakness {
        match self {
            Aim::Finish | Aim::Score { .. } => Weakness::MissedClears,
            Aim::Repair { .. } => Weakness::Digging,
        }
    }

    /// Returns the aim as an instruction, such as "score a T-spin double".
    pub fn describe(&self) -> String {
        match self {
            Aim::Finish => "reach the goal".to_owned(),
            Aim::Score { clears, .. } => {
                let names: Vec<String> = clears.iter().map(describe_clear).collect();
                format!("score {}", names.join(" and "))
            }
            Aim::Repair { max_holes: 0, .. } => "leave no holes".to_owned(),
            Aim::Repair { holes_at_start, max_holes } => {
                format!("remove {}", count_in_words(holes_at_start - max_holes, "hole"))
            }
        }
    }
}

fn count_holes(game: &Game) -> u32 {
    CellSet::covered_in(&Stack::from_board(&game.board)).count()
}

fn is_worth_aiming_for(clear: &Clear) -> bool {
    let is_spin_clear = clear.lines > 0 && clear.spin != Spin::None;
    clear.is_perfect_clear || clear.lines >= QUAD_LINES || is_spin_clear
}

/// Returns whether `line` has a separate clear that is as good as each of the `wanted` ones.
fn matches_every_clear(line: &PlayedLine, wanted: &[Clear]) -> bool {
    let counts_attack = line.game.mode.is_versus();
    // The most valuable of the wanted clears chooses first, and takes the least valuable clear that will do.
    let mut wanted = wanted.to_vec();
    wanted.sort_by_key(|clear| Reverse(clear.points));
    let mut unused = line.clears.clone();
    unused.sort_by_key(|clear| clear.points);
    for wanted_clear in &wanted {
        let is_good_enough = |clear: &Clear| is_as_good_as(clear, wanted_clear, counts_attack);
        let Some(index) = unused.iter().position(is_good_enough) else { return false };
        unused.remove(index);
    }
    true
}

/// Returns whether `clear` is of the same kind as `wanted`, or is worth as much: in attack if `counts_attack`
/// is set, and otherwise in points.
fn is_as_good_as(clear: &Clear, wanted: &Clear, counts_attack: bool) -> bool {
    if wanted.is_perfect_clear {
        return clear.is_perfect_clear;
    }
    // A bonus for a combo or a chain can make two clears of one kind differ in worth.
    if clear.lines == wanted.lines && clear.spin == wanted.spin {
        return true;
    }
    if counts_attack {
        // A small spin may send nothing, and is then made to keep the back-to-back chain.
        is_worth_aiming_for(clear) && clear.attack >= wanted.attack
    } else {
        clear.lines > 0 && clear.points >= wanted.points
    }
}
