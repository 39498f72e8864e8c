//! The game's side of the conversation with an external bot: another program that plays through TBP, the
//! community's bot protocol.
//!
//! For each piece, the caller describes the game with [`BotConnection::send_game`], lets the bot think for a
//! while, and then gets its moves with [`BotConnection::request_moves`]. The bot is not trusted: every wait
//! has a timeout, and every move is checked against the rules. Any error from here means that the bot
//! forfeits its game.
//!
//! Most fields of a message are wrapped in [`Lenient`], which is either a [`Valid`] value or a malformed one.
//! That way one bad field does not make the whole message unreadable. What is sent is always [`Valid`].

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use super::error::{BotError, ReplyError};
use super::error_output::ErrorOutput;
use super::messages::Lenient::{self, Valid};
use super::messages::{BOARD_ROWS, FromBot, GARBAGE_LETTER, GameState, Move, ReplyKind, SevenBag, ToBot};
use crate::engine::{Placement, Position, Search, SearchBudget, ShapeTable, find_keys};
use crate::game::board::EMPTY_ROW;
use crate::game::{Block, Game, PieceKind, Spin};

/// The time that a bot has for each of its messages of the handshake: `info`, which introduces it, and
/// `ready`, which accepts the rules.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// The time that a bot has to suggest a move.
const SUGGESTION_TIMEOUT: Duration = Duration::from_secs(3);
/// A bot that is asked very early may have no move yet. It is asked again at this interval.
const RETRY_INTERVAL: Duration = Duration::from_millis(5);
/// The time after which a bot that still has no move is not asked again.
const RETRY_TIMEOUT: Duration = Duration::from_secs(1);
/// Any moves of a suggestion past this number are ignored.
const MAX_CHECKED_MOVES: usize = 200;

/// The channels to an external bot, and the state of the conversation. Other threads do the reading and
/// writing, so that a bot that hangs cannot block the caller for longer than a timeout.
pub struct BotConnection {
    outbox: Sender<ToBot>,
    inbox: Receiver<FromBot>,
    /// What the bot has written to its standard error, which is quoted if it fails to reply.
    error_output: ErrorOutput,
    is_handshake_done: bool,
    /// Whether the bot has been sent a `start` message, and so needs a `stop` before it is sent another.
    has_sent_start: bool,
    last_suggestion: Option<Suggestion>,
}

/// The legal moves that the bot suggested for a game, best first.
struct Suggestion {
    game: Game,
    moves: Vec<LegalMove>,
}

/// A move that has been checked, in the protocol's form and in the engine's.
struct LegalMove {
    tbp_move: Move,
    placement: Placement,
}

/// A suggested move that has been made.
struct PlayedMove {
    tbp_move: Move,
    /// The number of pieces that it took from the queue: two if it put a piece into an empty hold, or else
    /// one.
    pieces_taken: usize,
}

impl BotConnection {
    pub(super) fn new(
        outbox: Sender<ToBot>,
        inbox: Receiver<FromBot>,
        error_output: ErrorOutput,
    ) -> BotConnection {
        BotConnection {
            outbox,
            inbox,
            error_output,
            is_handshake_done: false,
            has_sent_start: false,
            last_suggestion: None,
        }
    }

    /// Sends the rules and waits until the bot is ready to play. Does nothing if that has been done already.
    pub fn handshake(&mut self) -> Result<(), BotError> {
        if !self.is_handshake_done {
            self.wait_for(ReplyKind::Info, Instant::now(), HANDSHAKE_TIMEOUT)?;
            self.send(ToBot::Rules { randomizer: Some(Valid("seven_bag".to_owned())) });
            self.wait_for(ReplyKind::Ready, Instant::now(), HANDSHAKE_TIMEOUT)?;
            self.is_handshake_done = true;
        }
        Ok(())
    }

    /// Makes the bot start thinking about this game.
    ///
    /// If the game follows from one of the bot's last suggestions, only that move and the new previews are
    /// sent, so that the bot can keep its search tree. Otherwise, as after garbage has risen, it starts
    /// afresh.
    pub fn send_game(&mut self, game: &Game) -> Result<(), BotError> {
        self.handshake()?;
        let state = game_state(game);
        let played = self.last_suggestion.take().and_then(|suggestion| suggestion.move_leading_to(&state));
        if let Some(played) = played {
            self.send(ToBot::Play { r#move: Valid(played.tbp_move) });
            let new_previews = &state.queue[state.queue.len() - played.pieces_taken..];
            for &piece in new_previews {
                self.send(ToBot::NewPiece { piece: Valid(piece) });
            }
        } else {
            if self.has_sent_start {
                self.send(ToBot::Stop);
            }
            self.send(ToBot::Start(Valid(state)));
            self.has_sent_start = true;
        }
        Ok(())
    }

    /// Returns the legal moves that the bot suggests for the game that it was last sent, best first. Gravity
    /// may have put any of them out of reach.
    pub fn request_moves(&mut self, game: &Game) -> Result<Vec<Placement>, BotError> {
        let legal_placements = legal_placements(game)?;
        let suggested = self.request_suggestion()?.into_iter();
        let moves: Vec<LegalMove> =
            suggested.filter_map(|tbp_move| check_move(tbp_move, game, &legal_placements)).collect();
        let placements: Vec<Placement> = moves.iter().map(|legal_move| legal_move.placement).collect();
        self.last_suggestion = Some(Suggestion { game: game.clone(), moves });
        if placements.is_empty() { Err(BotError::NoLegalMove) } else { Ok(placements) }
    }

    /// Returns the bot's moves, best first, without the malformed ones.
    fn request_suggestion(&self) -> Result<Vec<Move>, BotError> {
        let first_asked_at = Instant::now();
        loop {
            self.send(ToBot::Suggest);
            let reply = self.wait_for(ReplyKind::Suggestion, first_asked_at, SUGGESTION_TIMEOUT)?;
            let FromBot::Suggestion { moves: Some(moves), .. } = reply else {
                return Err(BotError::NoMoveList);
            };
            if !moves.is_empty() || first_asked_at.elapsed() >= RETRY_TIMEOUT {
                return Ok(moves.into_iter().take(MAX_CHECKED_MOVES).filter_map(Lenient::valid).collect());
            }
            thread::sleep(RETRY_INTERVAL);
        }
    }

    fn send(&self, message: ToBot) {
        // If the bot has exited, that is noticed when its next reply is due.
        let _ = self.outbox.send(message);
    }

    /// Returns the next message of the expected kind, and skips any others. It must come within `timeout`
    /// of the moment `since`.
    fn wait_for(&self, expected: ReplyKind, since: Instant, timeout: Duration) -> Result<FromBot, BotError> {
        let cause = loop {
            let Some(time_left) = timeout.checked_sub(since.elapsed()) else {
                break ReplyError::TimedOut { expected, timeout };
            };
            let message = match self.inbox.recv_timeout(time_left) {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) => break ReplyError::TimedOut { expected, timeout },
                Err(RecvTimeoutError::Disconnected) => break ReplyError::Exited { expected },
            };
            if ReplyKind::from(&message) == expected {
                return Ok(message);
            }
            if let FromBot::Error { reason } = message {
                break ReplyError::Reported { reason: reason.unwrap_or_default() };
            }
        };
        Err(BotError::NoReply { cause, error_output: self.error_output.last_lines() })
    }
}

impl Suggestion {
    /// Works out which of the suggested moves was played, by trying each in a copy of the game and comparing
    /// the result with `state`. Returns `None` if none of them leads there.
    fn move_leading_to(&self, state: &GameState) -> Option<PlayedMove> {
        for legal_move in &self.moves {
            // A bot may not know that pieces other than the T can spin, and would then count the back-to-back
            // chain wrongly. Such a move is never matched, so that the bot is sent the whole state again.
            let placement = legal_move.placement;
            if placement.kind != PieceKind::T && placement.spin != Spin::None {
                continue;
            }
            let Some(keys) = find_keys(&self.game, placement) else { continue };
            let mut game_after = self.game.clone();
            // This copy must match what the bot expects, and the bot is never told about incoming garbage.
            game_after.incoming_garbage = Default::default();
            for key in keys {
                game_after.perform(key);
            }
            if game_state(&game_after) == *state {
                let has_filled_hold = self.game.hold.is_none() && game_after.hold.is_some();
                let pieces_taken = if has_filled_hold { 2 } else { 1 };
                return Some(PlayedMove { tbp_move: legal_move.tbp_move, pieces_taken });
            }
        }
        None
    }
}

/// Describes a game for a `start` message.
fn game_state(game: &Game) -> GameState {
    // A block that did not come from a piece has no kind.
    let block_letter = |block: Block| Valid(block.kind.map_or(GARBAGE_LETTER, PieceKind::letter));
    let rows_from_floor = game.board.stack().iter().rev().chain(iter::repeat(&EMPTY_ROW)).take(BOARD_ROWS);
    GameState {
        hold: game.hold.map(Valid),
        queue: game.piece().iter().chain(game.queue.previews()).map(|piece| piece.kind).collect(),
        combo: Some(Valid(game.streak.consecutive_clears.into())),
        back_to_back: Some(Valid(game.streak.was_last_clear_difficult())),
        board: rows_from_floor.map(|row| row.map(|cell| cell.map(block_letter))).collect(),
        // The bot is told which pieces are left in the bag. That is fair, since a player can count them too.
        randomizer: SevenBag { bag_state: game.queue.remaining_bag().to_vec() },
    }
}

/// Lists the placements that a bot may suggest. One that can be reached in several ways has the best `spin`
/// of those: a full spin, a mini or none.
fn legal_placements(game: &Game) -> Result<Vec<Placement>, BotError> {
    let shapes = ShapeTable::for_rules(game.rules);
    let mut position = Position::from_game(game).ok_or(BotError::NoPiece)?;
    // The protocol cannot say that the piece has fallen or that hold has been used, so a move is legal if it
    // would be so for a piece that had just spawned.
    let board_state = &position.root_node;
    if let Some(spawn) = board_state.spawn_placement(shapes, position.falling_piece.kind) {
        position.falling_piece = spawn;
    }
    position.can_hold_now = true;
    // The search is never run. It only lists the moves that it would start from.
    let empty_budget = SearchBudget::from_nodes(0);
    Ok(Search::new(shapes, &position, empty_budget).first_placements())
}

/// Returns the move if it fills the cells of a legal placement. A move also says whether it is a T-spin. If
/// no sequence of keys gives the spin that it claims, it gets the spin of the legal placement instead.
fn check_move(mut tbp_move: Move, game: &Game, legal_placements: &[Placement]) -> Option<LegalMove> {
    let claimed = tbp_move.to_placement(ShapeTable::for_rules(game.rules))?;
    let has_same_cells = |legal: &Placement| Placement { spin: legal.spin, ..claimed } == *legal;
    let with_best_spin = legal_placements.iter().copied().find(has_same_cells)?;
    let is_claimed_spin_possible = claimed == with_best_spin || find_keys(game, claimed).is_some();
    let placement = if is_claimed_spin_possible { claimed } else { with_best_spin };
    tbp_move.spin = Some(Valid(placement.spin));
    Some(LegalMove { tbp_move, placement })
}
