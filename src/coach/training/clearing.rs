//! Training perfect clears: queues that can do it, and word as soon as none is left.

use std::cell::Cell;

use super::trial::{Standing, TryState, start_on};
use crate::engine::clears::{AllowedMoves, Field, FieldError, MOST_TILES};
use crate::engine::{Placement, Stack};
use crate::game::random::{Purpose, Stream};
use crate::game::rules::MODERN;
use crate::game::{Board, Game, Kind, Setup};
use crate::support::text::counted;

/// What is dealt can be cleared without the 180, though a player may use it.
pub const PLAIN: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, half_turns: false };
pub const ANY: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, half_turns: true };
pub const NO_CLEAR: &str = "No perfect clear is left with these pieces.";
/// Queues from bags are tried first. A board may need others, such as two of a kind in a row.
const BAG_TRIES: u64 = 300;
const TRIES: u64 = 5000;
/// How often the solver may ask whether to go on: while a player waits, and when a board is first opened.
const BRIEF: u32 = 5000;
const THOROUGH: u32 = 60_000;

/// The reason why a board cannot be used to practise perfect clears.
#[derive(Debug, thiserror::Error)]
pub enum ClearingError {
    #[error(transparent)]
    UnsuitableBoard(#[from] FieldError),
    #[error("no queue was found that clears this board in {}", counted(*.height, "row"))]
    NoQueue { height: u32 },
}

pub struct Clearing {
    /// Its queue is known to clear it, and is dealt when no fresh one is found in time.
    known: Setup,
    /// The piece that every try starts with in hold.
    hold: Option<Kind>,
    height: u32,
    /// The known queue came with the board.
    is_own: bool,
}

/// A limit on the solver's work that is the same on every machine.
struct Patience(Cell<u32>);

impl Patience {
    fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    fn clear(&self, game: &Game, field: Field, moves: AllowedMoves) -> Option<Vec<Placement>> {
        let spend_and_stop = || {
            self.0.set(self.0.get().saturating_sub(1));
            self.is_spent()
        };
        moves.clear(field, &game.pieces_to_come(field.pieces_needed() + 1), &spend_and_stop)
    }
}

fn solvable(board: &Setup, field: Field, seed: u64, patience: u32) -> Option<Setup> {
    let (patience, mut random) = (Patience(Cell::new(patience)), Stream::new(seed, Purpose::Pieces));
    let candidates = (0..TRIES).map(|number| {
        let length = if number < BAG_TRIES { 0 } else { field.pieces_needed() };
        let queue = (0..length).map(|_| Kind::ALL[random.below(Kind::ALL.len())]).collect();
        Setup { queue, seed: seed.wrapping_add(number), ..board.clone() }
    });
    candidates
        .take_while(|_| !patience.is_spent())
        .find(|setup| patience.clear(&Game::new(setup), field, PLAIN).is_some())
}

impl Clearing {
    /// For a board that some queue is sure to clear in four rows.
    pub fn of_four_rows(known: Setup) -> Clearing {
        Clearing { hold: known.hold, known, height: 4, is_own: false }
    }

    /// An error says why the board cannot be cleared.
    pub fn of(position: &Setup) -> Result<Clearing, ClearingError> {
        let rows = Board::new(&position.rows).unfilled_rows();
        let (board, field) = (start_on(&rows, 0), Field::usual(&Stack::of(&Board::new(&rows)))?);
        let own = Setup { queue: position.queue.clone(), hold: position.hold, ..board.clone() };
        let is_whole = own.pieces_given() >= field.pieces_needed();
        let is_own_solvable =
            is_whole && Patience(Cell::new(THOROUGH)).clear(&Game::new(&own), field, PLAIN).is_some();
        let known = if is_own_solvable { Some(own) } else { solvable(&board, field, 0, THOROUGH) };
        let known = known.ok_or(ClearingError::NoQueue { height: field.height })?;
        Ok(Clearing { known, hold: None, height: field.height, is_own: is_own_solvable })
    }

    /// Which cells are filled, whatever their colours.
    pub fn outline_as_text(&self) -> String {
        self.known.rows.as_flattened().iter().map(|cell| if cell.is_some() { 'X' } else { '.' }).collect()
    }

    pub fn own_deal(&self) -> Option<Setup> {
        self.is_own.then(|| self.known.clone())
    }

    pub fn deal(&self, seed: u64) -> Setup {
        let board = Setup { hold: self.hold, ..start_on(&self.known.rows, 0) };
        let field = Field::new(&Stack::of(&Board::new(&board.rows)), self.height).ok();
        field.and_then(|field| solvable(&board, field, seed, BRIEF)).unwrap_or_else(|| self.known.clone())
    }

    pub fn standing(&self, game: &Game) -> Standing {
        standing(game, self.height)
    }
}

/// For a game that is to be cleared in so many rows from its start. Fewer will do too.
pub fn standing(game: &Game, height: u32) -> Standing {
    let (stack, rows) = (Stack::of(&game.board), height.saturating_sub(game.lines));
    if game.last_locked.is_some_and(|locked| locked.clear.perfect) {
        return Standing::new(TryState::Solved, "Perfect clear!");
    }
    let Ok(whole) = Field::new(&stack, rows) else {
        return Standing::new(
            TryState::Failed,
            format!("That piece stands out above the {} to be cleared.", counted(rows, "row")),
        );
    };
    // A field that can be tiled whole is searched to its end in a few hundredths of a second.
    let patience = Patience(Cell::new(if whole.pieces_needed() <= MOST_TILES { u32::MAX } else { BRIEF }));
    let fields = || Field::all(&stack).take_while(|field| field.height <= rows);
    let way = [PLAIN, ANY]
        .into_iter()
        .find_map(|moves| fields().find_map(|field| patience.clear(game, field, moves)));
    if way.is_none() && !patience.is_spent() {
        return Standing::new(TryState::Failed, NO_CLEAR);
    }
    let words =
        format!("Clear {} with {}.", counted(rows, "row"), counted(whole.pieces_needed() as u32, "piece"));
    Standing { way: way.unwrap_or_default(), ..Standing::new(TryState::Open, words) }
}
