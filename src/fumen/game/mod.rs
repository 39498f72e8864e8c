//! Reads the pages of a fumen as the moves of one game.
//!
//! A page shows a move in one of two ways. Its piece in play locks, or its board is the previous one with one
//! more piece drawn in. Between two moves, garbage may rise. Any other page, such as one that only has a
//! comment or shows a piece on its way down, must leave the board as it is. Colours are not compared, because
//! people turn earlier pieces grey.
//!
//! [`page_board`] finds out how a page's board follows from the one before, and [`known_pieces`] works out
//! the hold and the queue of each move.

mod known_pieces;
mod page_board;

use super::FumenError;
use super::comment::Comment;
use super::document::FumenDocument;
use super::read::RawPage;
use crate::game::setup::MAX_QUEUE_LENGTH;
use crate::game::srs_location::SrsLocation;
use crate::game::{Block, Board, HEIGHT, PieceKind, Point, Row, SPRITE_SIZE};
use crate::replay::MovePosition;
use page_board::{BoardChange, PageBoard};

/// The most moves that are read, which bounds the memory that a fumen can take.
const MAX_MOVES: usize = MAX_QUEUE_LENGTH;
/// The row numbers below this are the top rows, in which a piece spawns under any rule set.
const FIRST_ROW_BELOW_SPAWN: i32 = SPRITE_SIZE;

/// The reason why the pages of a fumen are not the moves of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAGame {
    #[error("the fumen is not a game: no move follows the board on page 1")]
    NoMoves,
    /// `page_number` is counted from 1.
    #[error("the fumen is not a game: on page {page_number}, {cause}")]
    Page { page_number: usize, cause: MoveError },
}

/// The reason why a page does not continue a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("the {kind} is partly outside the board")]
    OutsideBoard { kind: PieceKind },
    #[error("the {kind} overlaps other blocks")]
    Overlap { kind: PieceKind },
    #[error("the {kind} is in mid-air")]
    InMidAir { kind: PieceKind },
    #[error("{count} pieces are added at once, so their order is unknown")]
    SeveralPieces { count: usize },
    #[error("the new blocks are neither a piece nor grey rows of garbage")]
    StrayBlocks,
    #[error("blocks of the previous page are missing, or have moved")]
    MissingBlocks,
    #[error("the limit of {MAX_MOVES} pieces is exceeded")]
    TooManyMoves,
    #[error(transparent)]
    Quiz(FumenError),
}

/// The moves that the pages of a fumen show.
pub struct FumenGame {
    /// The moves in order. There is at least one.
    pub moves: Vec<FumenMove>,
    /// The board after the last move and any garbage that followed it.
    pub final_board: Board,
    /// Whether the game ended with a piece that spawned inside the stack. That piece is not among the moves.
    pub ends_with_overlap: bool,
    pub piece_source: PieceSource,
}

pub struct FumenMove {
    pub position: MovePosition,
    /// Where the piece locks on the position's board.
    pub piece: SrsLocation,
    /// The number of lines that the piece clears.
    pub lines: u32,
}

/// What the hold and the queue of the moves are taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceSource {
    /// The fumen's quizzes, for as long as they last.
    Quiz,
    /// The order in which the pieces were played, because the fumen has no quiz.
    OrderOfPlay,
    /// The order in which the pieces were played, because a quiz does not allow the piece on this page.
    QuizContradicted { page_number: usize },
}

/// A move as the pages show it, before its hold and its queue are known.
struct ShownMove {
    page_number: usize,
    rows: Vec<Row>,
    risen_rows: u32,
    piece: SrsLocation,
    lines: u32,
    /// The latest comment with a quiz that a page has set since the previous move, if there is one.
    new_quiz: Option<Comment>,
}

impl FumenDocument {
    /// Reads the pages as the moves of one game.
    pub fn read_game(&self) -> Result<FumenGame, NotAGame> {
        read_pages(self.raw_pages(), self.page_count)
    }
}

pub(super) fn read_pages(
    pages: impl Iterator<Item = RawPage>,
    page_count: usize,
) -> Result<FumenGame, NotAGame> {
    let mut reader = GameReader::new(page_count);
    for (page_number, page) in (1..).zip(pages) {
        reader.page_number = page_number;
        reader.read_page(page).map_err(|cause| NotAGame::Page { page_number, cause })?;
    }
    if reader.moves.is_empty() {
        return Err(NotAGame::NoMoves);
    }
    let (moves, piece_source) = known_pieces::add_to_moves(&reader.moves);
    Ok(FumenGame {
        moves,
        final_board: reader.board.blocks,
        ends_with_overlap: reader.has_overlap_at_spawn,
        piece_source,
    })
}

/// The state of a game after some of its pages.
struct GameReader {
    page_count: usize,
    /// The number of the page that is being read, counted from 1.
    page_number: usize,
    moves: Vec<ShownMove>,
    board: PageBoard,
    /// The rows of garbage that have risen since the last move.
    risen_rows: u32,
    /// The latest comment with a quiz that a page has set since the last move.
    new_quiz: Option<Comment>,
    /// The board and the piece of the latest page whose piece locked.
    last_locking_page: Option<(Vec<Row>, SrsLocation)>,
    /// Whether the latest piece spawned inside the stack.
    has_overlap_at_spawn: bool,
}

impl GameReader {
    fn new(page_count: usize) -> GameReader {
        GameReader {
            page_count,
            page_number: 0,
            moves: Vec::new(),
            board: PageBoard::new(&[]),
            risen_rows: 0,
            new_quiz: None,
            last_locking_page: None,
            has_overlap_at_spawn: false,
        }
    }

    fn read_page(&mut self, page: RawPage) -> Result<(), MoveError> {
        if self.repeats_last_locking_page(&page) || self.is_blank_last_page(&page) {
            return Ok(());
        }
        let locking_piece = page.piece.filter(|_| page.locks_piece);
        let is_start = self.moves.is_empty() && self.board.blocks.stack().is_empty();
        if is_start {
            // A quiz on the first board is written for the whole game, including a piece that is drawn there.
            self.read_comment(&page)?;
            self.read_first_board(&page)?;
        } else {
            self.read_later_board(&page.rows)?;
            self.read_comment(&page)?;
        }
        if let Some(piece) = locking_piece {
            self.play(page_board::after_clearing_full_rows(piece, &page.rows)?)?;
            self.last_locking_page = Some((page.rows, piece));
        }
        Ok(())
    }

    /// Returns whether a page shows the last move again, as people do in order to give it another comment.
    fn repeats_last_locking_page(&self, page: &RawPage) -> bool {
        let Some((rows, piece)) = &self.last_locking_page else { return false };
        // After a perfect clear, an equal page can be a new move. It is one if the board is as it shows.
        page.rows == *rows && page.piece == Some(*piece) && !self.board.has_same_blocks_as(rows)
    }

    fn is_blank_last_page(&self, page: &RawPage) -> bool {
        self.page_number == self.page_count && page.rows.is_empty() && page.piece.is_none()
    }

    fn read_comment(&mut self, page: &RawPage) -> Result<(), MoveError> {
        let Some(text) = &page.new_comment else { return Ok(()) };
        let comment = Comment::parse(text);
        if comment.quiz().map_err(MoveError::Quiz)?.is_some() {
            self.new_quiz = Some(comment);
        }
        Ok(())
    }

    /// Takes a page's board as the start of the game. If all that it has in colour is one piece, and no piece
    /// is in play, that piece is the first move.
    fn read_first_board(&mut self, page: &RawPage) -> Result<(), MoveError> {
        let keep_grey = |row: &Row| row.map(|cell| cell.filter(|&block| block == Block::GREY));
        let grey_rows: Vec<Row> = page.rows.iter().map(keep_grey).collect();
        self.board = PageBoard::new(&grey_rows);
        let may_show_move = page.piece.is_none() && self.page_count > 1;
        if may_show_move && let Some(piece) = self.board.find_drawn_piece(&page.rows) {
            self.play(piece)?;
        }
        self.board = PageBoard::new(&page.rows);
        Ok(())
    }

    fn read_later_board(&mut self, rows: &[Row]) -> Result<(), MoveError> {
        match self.board.change_to(rows)? {
            BoardChange::Garbage { row_count } => self.risen_rows += row_count,
            BoardChange::PieceThenGarbage { piece, row_count } => {
                self.play(piece)?;
                self.risen_rows = row_count;
            }
            BoardChange::GarbageThenPiece { board, row_count, piece } => {
                self.board = *board;
                self.risen_rows += row_count;
                self.play(piece)?;
            }
            BoardChange::Emptied => self.has_overlap_at_spawn = false,
        }
        // The page has the colours, and any blocks that were too high to be followed.
        self.board = PageBoard::new(rows);
        Ok(())
    }

    /// Locks a piece on the board, and adds its move.
    fn play(&mut self, piece: SrsLocation) -> Result<(), MoveError> {
        let kind = piece.kind;
        let cells = piece.sorted_cells();
        let is_free = |cell: Point| self.board.blocks.is_free(cell);
        if !cells.into_iter().all(is_free) {
            // Under the NES rules, a game ends when a piece locks where it has spawned inside the stack.
            self.has_overlap_at_spawn = cells.iter().all(|cell| (0..FIRST_ROW_BELOW_SPAWN).contains(&cell.y));
            if !self.has_overlap_at_spawn {
                return Err(MoveError::Overlap { kind });
            }
            self.board.lock(piece);
            return Ok(());
        }
        if !self.board.supports(piece) {
            return Err(MoveError::InMidAir { kind });
        }
        if self.moves.len() == MAX_MOVES {
            return Err(MoveError::TooManyMoves);
        }
        let rows = self.board.blocks.stack().to_vec();
        let lines = self.board.lock(piece);
        self.moves.push(ShownMove {
            page_number: self.page_number,
            rows,
            risen_rows: std::mem::take(&mut self.risen_rows),
            piece,
            lines,
            new_quiz: self.new_quiz.take(),
        });
        Ok(())
    }
}

/// Returns whether a stack of this many rows reaches into the rows in which pieces spawn.
fn reaches_spawn_rows(stack_height: usize) -> bool {
    stack_height as i32 > HEIGHT - FIRST_ROW_BELOW_SPAWN
}
