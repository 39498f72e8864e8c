//! The position that the board editor is working on: a board, the piece in hold, and the queue of next
//! pieces.
//!
//! A [`Setup`] is all that a game starts from, including its rules and its position. A [`Draft`] is made from
//! the setup of a practice game, and returns a copy of it with the player's changes.

use crate::game::{Action, Block, Board, PieceKind, Point, Row, Rules, Setup, WIDTH};

const MAX_TYPED_PIECES: usize = 100;

pub struct Draft {
    /// The position before any change.
    original: Setup,
    pub board: Board,
    pub hold: Option<PieceKind>,
    /// The queue before `typed_pieces` are laid over it, starting with the piece that spawns first.
    base_queue: Vec<PieceKind>,
    /// The pieces whose letters the player has typed. Each takes the place of one piece at the front of
    /// `base_queue`. Removing a typed piece brings back the piece that it replaced.
    typed_pieces: Vec<PieceKind>,
}

impl Draft {
    pub fn new(original: Setup) -> Draft {
        Draft {
            board: Board::new(&original.rows),
            hold: original.hold,
            base_queue: original.queue.to_vec(),
            typed_pieces: Vec::new(),
            original,
        }
    }

    pub fn rules(&self) -> &'static Rules {
        self.original.rules
    }

    /// Returns whether the rules let the player hold a piece.
    pub fn allows_hold(&self) -> bool {
        self.rules().allows(Action::Hold)
    }

    /// Returns the position with the changes made so far.
    pub fn position(&self) -> Setup {
        let rest_of_queue = self.base_queue.iter().skip(self.typed_pieces.len());
        Setup {
            rows: self.board.stack().to_vec(),
            hold: self.hold,
            queue: self.typed_pieces.iter().chain(rest_of_queue).copied().collect(),
            ..self.original.clone()
        }
    }

    pub fn has_changed(&self) -> bool {
        self.position() != self.original
    }

    /// Returns the letters of the pieces that the player has typed, such as `TIO`.
    pub fn typed_letters(&self) -> String {
        PieceKind::letters(&self.typed_pieces)
    }

    /// Adds the piece with this letter after those typed so far. A letter that names no piece is ignored.
    pub fn type_piece(&mut self, letter: char) {
        if self.typed_pieces.len() < MAX_TYPED_PIECES
            && let Some(kind) = PieceKind::from_letter(letter)
        {
            self.typed_pieces.push(kind);
        }
    }

    pub fn remove_last_typed_piece(&mut self) {
        self.typed_pieces.pop();
    }

    /// Replaces the whole queue, including any typed pieces.
    pub fn replace_queue(&mut self, queue: &[PieceKind]) {
        self.base_queue = queue.to_vec();
        self.typed_pieces.clear();
    }

    /// Fills the row of the cell `gap` with `block`, and leaves just that cell empty.
    pub fn fill_row_except(&mut self, gap: Point, block: Block) {
        for x in 0..WIDTH {
            self.board.set_block(Point::new(x, gap.y), Some(block));
        }
        self.board.set_block(gap, None);
    }

    /// Empties the row `y`. The rows above it do not move.
    pub fn empty_row(&mut self, y: i32) {
        for x in 0..WIDTH {
            self.board.set_block(Point::new(x, y), None);
        }
    }

    pub fn empty_board(&mut self) {
        self.board = Board::new(&[]);
    }

    /// Changes the held piece to the next of [`PieceKind::ALL`]. After the last, hold is empty again.
    pub fn cycle_held_piece(&mut self) {
        if !self.allows_hold() {
            return;
        }
        let held_index = PieceKind::ALL.iter().position(|&kind| Some(kind) == self.hold);
        let next_index = held_index.map_or(0, |index| index + 1);
        self.hold = PieceKind::ALL.get(next_index).copied();
    }

    /// Flips the board from left to right, and swaps S with Z and J with L everywhere.
    pub fn mirror(&mut self) {
        let rows: Vec<Row> = self.board.stack().iter().copied().map(mirror_row).collect();
        self.board = Board::new(&rows);
        self.hold = self.hold.map(PieceKind::mirrored);
        for kind in self.base_queue.iter_mut().chain(&mut self.typed_pieces) {
            *kind = kind.mirrored();
        }
    }
}

fn mirror_row(mut row: Row) -> Row {
    row.reverse();
    for block in row.iter_mut().flatten() {
        // A grey block came from no piece, so it has no kind.
        block.kind = block.kind.map(PieceKind::mirrored);
        // The colours of S and Z are swapped, and those of J and L. The new colour cannot be derived from
        // `block.kind`, because some rules give each block the colour of a random piece.
        if let Some(kind_with_this_colour) =
            PieceKind::ALL.into_iter().find(|kind| kind.colour() == block.colour)
        {
            block.colour = kind_with_this_colour.mirrored().colour();
        }
    }
    row
}
