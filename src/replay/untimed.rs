//! Builds the replay of a game of which only the moves are known, such as one that was read from a fumen.
//!
//! Such a replay is *untimed*. It has no keys, and all of its [steps](Step) happen at tick 0. It is only made
//! in order to be reviewed, and has no text form.
//!
//! Steps alone cannot describe it. Garbage of any shape may have risen between two moves, and the queue is
//! only known as far as the source gives it. So the replay also has the [`MovePosition`] of each move, which
//! a [`Playback`](super::Playback) sets up before the move's piece spawns.

use super::{Replay, TimedEvent};
use crate::game::imported::{ImportedRules, LockStep, PiecePosition, Step};
use crate::game::random::PieceQueue;
use crate::game::rules::MODERN;
use crate::game::{BUFFER_ROWS, Board, Goal, Piece, PieceKind, Point, Row, Rules, Setup, Spin};
use crate::round::{Event, Player, Round, Side};

/// The rule sets for a [`PieceQueue`] that shows as many previews as the index. A queue fills the previews of
/// its own rule set with random pieces, which must not be taken for pieces that the player saw.
static RULES_BY_PREVIEW_COUNT: [Rules; MODERN.previews + 1] = [
    Rules { previews: 0, ..MODERN },
    Rules { previews: 1, ..MODERN },
    Rules { previews: 2, ..MODERN },
    Rules { previews: 3, ..MODERN },
    Rules { previews: 4, ..MODERN },
    Rules { previews: 5, ..MODERN },
];

/// What is known of an untimed game at the start of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovePosition {
    /// The stack, from its top row down.
    pub rows: Vec<Row>,
    /// The number of its rows that have risen as garbage since the previous move.
    pub risen_rows: u32,
    pub hold: Option<PieceKind>,
    /// The piece that spawns.
    pub current: PieceKind,
    /// The pieces that are known to follow it.
    pub next: Vec<PieceKind>,
    /// Whether the player is known to have had the choice of using hold.
    pub allows_hold: bool,
}

/// One move of an untimed game.
pub struct UntimedMove {
    pub position: MovePosition,
    /// The piece where it locks. If it is not the position's current piece, it is the one that hold brings.
    pub piece: Piece,
    pub spin: Spin,
}

/// How an untimed game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UntimedEnding {
    Won,
    Lost,
    Unfinished,
}

impl Replay {
    /// Creates an untimed replay. Of `setup`, only the rules, the mode and the goal are used.
    pub fn untimed(setup: Setup, moves: Vec<UntimedMove>, ending: UntimedEnding) -> Replay {
        let mut steps = Vec::new();
        for played in &moves {
            let board = Board::new(&played.position.rows);
            steps.push(Step::Spawn(spawn_position(setup.rules, &board, played.position.current)));
            if played.piece.kind != played.position.current {
                steps.push(Step::Hold(spawn_position(setup.rules, &board, played.piece.kind)));
            }
            let position = PiecePosition::from_piece(&played.piece);
            steps.push(Step::Lock(LockStep { position, spin: played.spin, attack: None, cancelled_rows: 0 }));
        }
        match ending {
            UntimedEnding::Won => steps.push(Step::Win),
            UntimedEnding::Lost => steps.push(Step::Lose),
            UntimedEnding::Unfinished => {}
        }
        let to_event = |step| TimedEvent { tick: 0, side: Side::First, event: Event::Step(step) };
        Replay {
            setup,
            events: steps.into_iter().map(to_event).collect(),
            move_positions: Some(moves.into_iter().map(|played| played.position).collect()),
            ..Replay::default()
        }
    }

    /// Returns whether the replay says when its moves were made, and with which keys. If it does not, every
    /// time and every count of keys is 0, and must not be shown.
    pub fn has_timing(&self) -> bool {
        self.move_positions.is_none()
    }

    /// Returns the position of the move with this index, counted from 0, or `None` unless the replay is
    /// untimed and has such a move.
    pub fn move_position(&self, move_index: u32) -> Option<&MovePosition> {
        self.move_positions.as_ref()?.get(move_index as usize)
    }

    pub(super) fn initial_untimed_round(&self) -> Round {
        let rules = ImportedRules { hidden_rows: BUFFER_ROWS, has_surge: false };
        Round::imported(vec![Player::new_imported(&self.setup, rules)])
    }

    /// Sets up the position of the next move in `round`, if the replay is untimed and `event` starts a move.
    pub(super) fn set_up_move_before(&self, event: Event, round: &mut Round) {
        if matches!(event, Event::Step(Step::Spawn(_)))
            && let Some(position) = self.move_position(round.first_player().game.pieces_locked)
        {
            let mut player = round.first_player().clone();
            position.apply_to(&mut player);
            *round = Round::imported(vec![player]);
        }
    }
}

impl MovePosition {
    fn apply_to(&self, player: &mut Player) {
        let game = &mut player.game;
        game.board = Board::new(&self.rows);
        game.hold = self.hold;
        game.queue = self.queue(game.rules);
        match game.goal {
            Goal::Garbage(_) => {
                // The board may have been emptied without its garbage being cleared.
                let dig = &mut game.dig_garbage;
                dig.rows_on_board = (dig.rows_on_board + self.risen_rows).min(self.rows.len() as u32);
            }
            Goal::OutlastOpponent => player.garbage_received += self.risen_rows,
            Goal::None | Goal::Lines(_) | Goal::Time(_) => {}
        }
    }

    /// Returns a queue that deals the current piece, and then has no previews but the known pieces.
    fn queue(&self, rules: &Rules) -> PieceQueue {
        let preview_count = self.next.len().min(rules.previews).min(MODERN.previews);
        PieceQueue::new(&Setup {
            rules: &RULES_BY_PREVIEW_COUNT[preview_count],
            queue: [self.current].into_iter().chain(self.next.iter().copied()).collect(),
            ..Setup::default()
        })
    }
}

/// Returns where a piece appears. The game is known to have gone on, so if the piece has no room in the usual
/// place, it appears above the blocks that are in its way.
fn spawn_position(rules: &Rules, board: &Board, kind: PieceKind) -> PiecePosition {
    let usual = rules.spawn_piece(kind);
    let lowest = if rules.drops_on_spawn { usual.moved_by(Point::DOWN) } else { usual };
    let mut raised = (0..BUFFER_ROWS).map(|rows| lowest.moved_by(Point::new(0, -rows)));
    PiecePosition::from_piece(&raised.find(|piece| board.fits(piece)).unwrap_or(usual))
}
