//! Training perfect clears: queues that can do it, and word as soon as none is left.

use std::cell::Cell;

use super::attempt::{AttemptOutcome, AttemptStatus, training_setup};
use crate::engine::perfect_clear::{AllowedMoves, Field, FieldError, MAX_TILED_PIECES};
use crate::engine::{Placement, Stack};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::rules::MODERN;
use crate::game::{Board, Game, PieceKind, Setup};
use crate::support::text::count_with_noun;

/// What is dealt can be cleared without the 180, though a player may use it.
pub const WITHOUT_180: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, rotate_180: false };
pub const WITH_180: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, rotate_180: true };
pub const NO_CLEAR_MESSAGE: &str = "No perfect clear is left with these pieces.";
/// Queues from bags are tried first. A board may need others, such as two of a kind in a row.
const BAG_TRIES: u64 = 300;
const TRIES: u64 = 5000;
/// How often the solver may ask whether to go on: while a player waits, and when a board is first opened.
const BRIEF: u32 = 5000;
const THOROUGH: u32 = 60_000;

/// The reason why a board cannot be used to practise perfect clears.
#[derive(Debug, thiserror::Error)]
pub enum UnclearableBoard {
    #[error(transparent)]
    UnsuitableBoard(#[from] FieldError),
    #[error("no queue was found that clears this board in {}", count_with_noun(*.height, "row"))]
    NoQueue { height: u32 },
}

pub struct PerfectClearExercise {
    /// Its queue is known to clear it, and is dealt when no fresh one is found in time.
    known: Setup,
    /// The piece that every try starts with in hold.
    hold: Option<PieceKind>,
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
        moves.solve_queue(field, &game.upcoming_pieces(field.pieces_needed() + 1), &spend_and_stop)
    }
}

fn solvable(board: &Setup, field: Field, seed: u64, patience: u32) -> Option<Setup> {
    let (patience, mut random) =
        (Patience(Cell::new(patience)), RandomStream::new(seed, StreamPurpose::Pieces));
    let candidates = (0..TRIES).map(|number| {
        let length = if number < BAG_TRIES { 0 } else { field.pieces_needed() };
        let queue = (0..length).map(|_| PieceKind::ALL[random.next_below(PieceKind::ALL.len())]).collect();
        Setup { queue, seed: seed.wrapping_add(number), ..board.clone() }
    });
    candidates
        .take_while(|_| !patience.is_spent())
        .find(|setup| patience.clear(&Game::new(setup), field, WITHOUT_180).is_some())
}

impl PerfectClearExercise {
    /// For a board that some queue is sure to clear in four rows.
    pub fn with_four_lines(known: Setup) -> PerfectClearExercise {
        PerfectClearExercise { hold: known.hold, known, height: 4, is_own: false }
    }

    /// An error says why the board cannot be cleared.
    pub fn from_position(position: &Setup) -> Result<PerfectClearExercise, UnclearableBoard> {
        let rows = Board::new(&position.rows).stack_without_full_rows();
        let (board, field) =
            (training_setup(&rows, 0), Field::at_default_height(&Stack::from_board(&Board::new(&rows)))?);
        let own = Setup { queue: position.queue.clone(), hold: position.hold, ..board.clone() };
        let is_whole = own.given_piece_count() >= field.pieces_needed();
        let is_own_solvable =
            is_whole && Patience(Cell::new(THOROUGH)).clear(&Game::new(&own), field, WITHOUT_180).is_some();
        let known = if is_own_solvable { Some(own) } else { solvable(&board, field, 0, THOROUGH) };
        let known = known.ok_or(UnclearableBoard::NoQueue { height: field.height })?;
        Ok(PerfectClearExercise { known, hold: None, height: field.height, is_own: is_own_solvable })
    }

    /// Which cells are filled, whatever their colours.
    pub fn outline_as_text(&self) -> String {
        self.known.rows.as_flattened().iter().map(|cell| if cell.is_some() { 'X' } else { '.' }).collect()
    }

    pub fn given_setup(&self) -> Option<Setup> {
        self.is_own.then(|| self.known.clone())
    }

    pub fn new_setup(&self, seed: u64) -> Setup {
        let board = Setup { hold: self.hold, ..training_setup(&self.known.rows, 0) };
        let field = Field::new(&Stack::from_board(&Board::new(&board.rows)), self.height).ok();
        field.and_then(|field| solvable(&board, field, seed, BRIEF)).unwrap_or_else(|| self.known.clone())
    }

    pub fn status(&self, game: &Game) -> AttemptStatus {
        attempt_status(game, self.height)
    }
}

/// For a game that is to be cleared in so many rows from its start. Fewer will do too.
pub fn attempt_status(game: &Game, height: u32) -> AttemptStatus {
    let (stack, rows) = (Stack::from_board(&game.board), height.saturating_sub(game.lines));
    if game.last_locked.is_some_and(|locked| locked.clear.is_perfect) {
        return AttemptStatus::new(AttemptOutcome::Solved, "Perfect clear!");
    }
    let Ok(whole) = Field::new(&stack, rows) else {
        return AttemptStatus::new(
            AttemptOutcome::Failed,
            format!("That piece stands out above the {} to be cleared.", count_with_noun(rows, "row")),
        );
    };
    // A field that can be tiled whole is searched to its end in a few hundredths of a second.
    let patience =
        Patience(Cell::new(if whole.pieces_needed() <= MAX_TILED_PIECES { u32::MAX } else { BRIEF }));
    let fields = || Field::at_every_height(&stack).take_while(|field| field.height <= rows);
    let way = [WITHOUT_180, WITH_180]
        .into_iter()
        .find_map(|moves| fields().find_map(|field| patience.clear(game, field, moves)));
    if way.is_none() && !patience.is_spent() {
        return AttemptStatus::new(AttemptOutcome::Failed, NO_CLEAR_MESSAGE);
    }
    let words = format!(
        "Clear {} with {}.",
        count_with_noun(rows, "row"),
        count_with_noun(whole.pieces_needed() as u32, "piece")
    );
    AttemptStatus {
        hint_placements: way.unwrap_or_default(),
        ..AttemptStatus::new(AttemptOutcome::InProgress, words)
    }
}
