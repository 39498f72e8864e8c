//! What the player sees, and what becomes of it when a piece is placed.

use super::moves::find_places;
use super::{Aim, Placement, Shapes, Stack, UNIT};
use crate::game::garbage::MOST_RISING;
use crate::game::rules::Randomizer;
use crate::game::{Action, Clear, Game, HEIGHT, Kind, RankedBy, Spin, Streak};

/// The board between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub stack: Stack,
    /// What can be played instead of the next piece: the one in hold, or with an empty hold the one before it.
    pub reserve: Option<Kind>,
    pub streak: Streak,
    /// Garbage that waits, and garbage that has risen since. Its holes are not known, so it is only a height.
    pub incoming: u32,
    pub risen: u32,
    /// The lowest rows, which are to be dug out.
    pub garbage: u32,
    /// Rows to the goal of a race.
    pub to_go: Option<u32>,
}

impl Node {
    pub fn new(stack: Stack) -> Node {
        let streak = Streak::default();
        Node { stack, reserve: None, streak, incoming: 0, risen: 0, garbage: 0, to_go: None }
    }

    pub fn of(game: &Game) -> Node {
        Node {
            reserve: game.hold,
            streak: game.streak,
            incoming: game.incoming.rows(),
            garbage: game.dig.showing,
            to_go: game.to_go().filter(|_| game.mode.ranked_by == RankedBy::Time),
            ..Node::new(Stack::of(&game.board))
        }
    }

    /// Gives the clear, and how many of its rows were dug.
    #[inline(always)]
    pub fn place(&mut self, shapes: &Shapes, placement: Placement) -> (Clear, u32) {
        let rows = self.stack.place(shapes, placement);
        let is_empty = self.stack.height == 0 && self.risen == 0;
        let clear = shapes.rules.score_lock(&mut self.streak, rows.count_ones(), placement.spin, is_empty);
        let dug = (rows & ((1 << self.garbage) - 1)).count_ones();
        self.to_go =
            self.to_go.map(|rows| rows.saturating_sub(if self.garbage > 0 { dug } else { clear.rows }));
        self.garbage -= dug;
        let rising = if rows == 0 { self.incoming.min(MOST_RISING) } else { 0 };
        self.incoming = self.incoming.saturating_sub(clear.attack + rising);
        self.risen += rising;
        (clear, dug)
    }

    /// Where a piece is when the player gets it. None if it has no room.
    #[inline(always)]
    pub fn start(&self, shapes: &Shapes, kind: Kind) -> Option<Placement> {
        let start = shapes.starts[kind as usize];
        let start = Placement { y: start.y.checked_sub(self.risen.min(99) as u8)?, ..start };
        let lower = Placement { y: start.y.saturating_sub(shapes.rules.drops_at_start.into()), ..start };
        let has_room = |placement: Placement| self.stack.has_room(shapes, placement);
        has_room(start).then(|| if has_room(lower) { lower } else { start })
    }

    /// Where a piece is after falling so many rows, or fewer if it lands.
    #[inline(always)]
    fn fallen(&self, shapes: &Shapes, mut piece: Placement, rows: u8) -> Placement {
        for y in (piece.y.saturating_sub(rows)..piece.y).rev() {
            if !self.stack.has_room(shapes, Placement { y, ..piece }) {
                break;
            }
            (piece.y, piece.spin) = (y, Spin::None);
        }
        piece
    }

    /// Lists the places of a piece that is steered once it has fallen so many rows from `start`.
    #[inline(always)]
    pub fn list_places(&self, shapes: &Shapes, start: Placement, fall: u8, list: &mut Vec<Placement>) {
        find_places(
            shapes,
            &self.stack.field(),
            self.stack.height,
            self.fallen(shapes, start, fall),
            Some(list),
        );
    }

    /// Lists the places of the next piece and of the reserve. There are none if the next has no room.
    #[inline(always)]
    pub fn list_choices(&self, shapes: &Shapes, next: Kind, fall: u8, list: &mut Vec<Placement>) {
        let Some(start) = self.start(shapes, next) else { return };
        let other = self.reserve.filter(|&kind| kind != next).and_then(|kind| self.start(shapes, kind));
        for start in [Some(start), other].into_iter().flatten() {
            self.list_places(shapes, start, fall, list);
        }
    }

    /// Whether `placement` locked above the top, where it ends the game or loses its cells.
    #[inline(always)]
    pub fn is_locked_out(&self, shapes: &Shapes, placement: Placement, clear: &Clear) -> bool {
        let top_row = placement.y + shapes.shape(placement).height - 1;
        let lost_row = if shapes.rules.hidden_rows > 0 { placement.y } else { top_row };
        clear.rows == 0 && u32::from(lost_row) + self.risen >= HEIGHT as u32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub aim: Aim,
    /// Its reserve is the piece in hold.
    pub node: Node,
    /// The falling piece, where it is now.
    pub piece: Placement,
    /// Hold is still to be had for this piece.
    pub may_hold: bool,
    /// Without it the search plans as if there were no hold.
    pub uses_hold: bool,
    /// The pieces that the previews show.
    pub queue: Vec<Kind>,
    /// The rows that each piece falls before it is steered.
    pub fall: u8,
    /// How much a high stack costs beyond what the weights say: they know nothing of gravity or a rival.
    pub caution: i32,
    /// What a covered cell costs beyond the weights, and half of what a stranded one does. They look too few
    /// pieces ahead to mind a hole that is buried deep, or the wait for a second I.
    pub tidiness: i32,
}

/// In parts of a unit, for the square of the rows above a safe height.
pub const RIVAL_CAUTION: i32 = 12;
const GRAVITY_CAUTION: i32 = 6;
const ONE_PREVIEW_CAUTION: i32 = 16;

const TIDINESS: i32 = UNIT / 4;

/// With one preview, building for a quad is safe up to these heights, by how long an I can take to
/// come, and with so many covered cells. Past that, only rows are played for.
const QUAD_HEIGHT_IN_BAGS: usize = 9;
const QUAD_HEIGHT: usize = 4;
const QUAD_COVERED: u32 = 2;

impl Position {
    /// With hold, and with no previews, no gravity and no cost beyond the weights.
    pub fn new(aim: Aim, node: Node, piece: Placement) -> Position {
        let (may_hold, uses_hold, queue) = (true, true, Vec::new());
        Position { aim, node, piece, may_hold, uses_hold, queue, fall: 0, caution: 0, tidiness: 0 }
    }

    /// None while no piece is falling.
    pub fn of(game: &Game) -> Option<Position> {
        let (aim, node) = (Aim::of(game), Node::of(game));
        let quad_height =
            if game.rules.randomizer == Randomizer::Bags { QUAD_HEIGHT_IN_BAGS } else { QUAD_HEIGHT };
        let is_in_trouble = node.stack.height > quad_height || node.stack.covered() > QUAD_COVERED;
        Some(Position {
            aim: if aim == Aim::Plain && is_in_trouble { Aim::Sprint } else { aim },
            node,
            piece: Placement::of(&game.piece()?, game.spin),
            may_hold: !game.has_held,
            uses_hold: game.rules.allows(Action::Hold),
            queue: game.dealer.previews().map(|piece| piece.kind).collect(),
            fall: 0,
            tidiness: if matches!(aim, Aim::Plain | Aim::Sprint) { TIDINESS } else { 0 },
            caution: match aim {
                Aim::Attack => RIVAL_CAUTION,
                Aim::Score => GRAVITY_CAUTION,
                // A drought of Is can last any length of time.
                Aim::Plain if game.rules.randomizer != Randomizer::Bags => 4 * ONE_PREVIEW_CAUTION,
                Aim::Plain => ONE_PREVIEW_CAUTION,
                Aim::Sprint | Aim::Dig => 0,
            },
        })
    }

    /// The piece that hold would bring, and those after it.
    pub fn other(&self) -> (Option<Kind>, &[Kind]) {
        match (self.node.reserve, self.queue.split_first()) {
            (None, Some((&first, rest))) if self.uses_hold => (Some(first), rest),
            _ => (self.node.reserve, &self.queue),
        }
    }
}
