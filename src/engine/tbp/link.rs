//! The talk with another program that is the bot. Every error here says why it forfeits.

use std::sync::mpsc::{Receiver, RecvTimeoutError::*, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use super::error::{BotError, ReplyError};
use super::error_output::ErrorOutput;
use super::messages::{FromBot, GARBAGE, Lenient::Valid, Reply, SevenBag, Start, TbpMove, ToBot};
use crate::engine::{Budget, Placement, Position, Search, Shapes, keys_to};
use crate::game::board::{EMPTY_ROW, SKY};
use crate::game::{Block, Game, HEIGHT, Kind};

const START_PATIENCE: Duration = Duration::from_secs(5);
const MOVE_PATIENCE: Duration = Duration::from_secs(3);
/// A bot that is asked very early may have nothing to say yet.
const RETRY: Duration = Duration::from_millis(5);
const MOST_MOVES_CHECKED: usize = 200;

/// Threads do the reading and writing, so that a bot that hangs blocks nobody.
pub struct BotLink {
    outbox: Sender<ToBot>,
    inbox: Receiver<FromBot>,
    error_output: ErrorOutput,
    is_ready: bool,
    /// It has been told of a game, and not yet to stop.
    is_thinking: bool,
    last_suggestion: Option<Suggestion>,
}

/// The legal moves that it offered for a game, most preferred first.
struct Suggestion {
    game: Game,
    moves: Vec<(TbpMove, Placement)>,
}

impl Suggestion {
    /// The move that has led to `now` with no garbage, and how many pieces it took from the queue.
    fn move_to(&self, now: &Start) -> Option<(TbpMove, usize)> {
        self.moves.iter().find_map(|&(played, placement)| {
            let mut after = self.game.clone();
            after.incoming = Default::default();
            for key in keys_to(&self.game, placement)? {
                after.act(key);
            }
            let pieces_dealt = 1 + usize::from(self.game.hold.is_none() && after.hold.is_some());
            (describe(&after) == *now).then_some((played, pieces_dealt))
        })
    }
}

fn describe(game: &Game) -> Start {
    let letter = |block: Block| Valid(block.kind.map_or(GARBAGE, Kind::letter));
    let rows = game.board.stack().iter().rev().chain(iter::repeat(&EMPTY_ROW)).take((HEIGHT + SKY) as usize);
    Start {
        hold: game.hold.map(Valid),
        queue: game.piece().iter().chain(game.dealer.previews()).map(|piece| piece.kind).collect(),
        combo: Some(Valid(game.streak.clears.into())),
        back_to_back: Some(Valid(game.streak.back_to_back)),
        board: rows.map(|row| row.map(|cell| cell.map(letter))).collect(),
        // A player who counts knows what is left in the bag.
        randomizer: SevenBag { bag_state: game.dealer.bag().to_vec() },
    }
}

impl BotLink {
    pub(super) fn new(outbox: Sender<ToBot>, inbox: Receiver<FromBot>, error_output: ErrorOutput) -> BotLink {
        BotLink { outbox, inbox, error_output, is_ready: false, is_thinking: false, last_suggestion: None }
    }

    /// A bot that has gone is found out when its answer is due.
    fn send(&self, message: ToBot) {
        let _ = self.outbox.send(message);
    }

    fn expect(&self, reply: Reply, since: Instant, patience: Duration) -> Result<FromBot, BotError> {
        let cause = loop {
            let left = patience.checked_sub(since.elapsed()).ok_or(Timeout);
            match left.and_then(|left| self.inbox.recv_timeout(left)) {
                Ok(message) if Reply::from(&message) == reply => return Ok(message),
                Ok(FromBot::Error { reason }) => {
                    break ReplyError::Reported { reason: reason.unwrap_or_default() };
                }
                Ok(_) => {}
                Err(Timeout) => break ReplyError::TimedOut { expected: reply, timeout: patience },
                Err(Disconnected) => break ReplyError::Exited { expected: reply },
            }
        };
        Err(BotError::NoReply { cause, error_output: self.error_output.last_words() })
    }

    /// Waits until it says that it is ready to play, if it has not yet.
    pub fn greet(&mut self) -> Result<(), BotError> {
        if !self.is_ready {
            self.expect(Reply::Info, Instant::now(), START_PATIENCE)?;
            self.send(ToBot::Rules { randomizer: Some(Valid("seven_bag".to_owned())) });
            self.expect(Reply::Ready, Instant::now(), START_PATIENCE)?;
            self.is_ready = true;
        }
        Ok(())
    }

    /// Sets it thinking about this game. Where that follows from a move of its own, it keeps what it has found.
    pub fn tell(&mut self, game: &Game) -> Result<(), BotError> {
        self.greet()?;
        let start = describe(game);
        if let Some((played, pieces_dealt)) =
            self.last_suggestion.take().and_then(|last| last.move_to(&start))
        {
            self.send(ToBot::Play { r#move: Valid(played) });
            for &piece in &start.queue[start.queue.len() - pieces_dealt..] {
                self.send(ToBot::NewPiece { piece: Valid(piece) });
            }
            return Ok(());
        }
        if std::mem::replace(&mut self.is_thinking, true) {
            self.send(ToBot::Stop);
        }
        self.send(ToBot::Start(Valid(start)));
        Ok(())
    }

    /// Its moves, most preferred first, without the malformed ones.
    fn suggestion(&self) -> Result<Vec<TbpMove>, BotError> {
        let asked = Instant::now();
        loop {
            self.send(ToBot::Suggest);
            let reply = self.expect(Reply::Suggestion, asked, MOVE_PATIENCE)?;
            let FromBot::Suggestion { moves: Some(moves), .. } = reply else {
                return Err(BotError::NoMoveList);
            };
            if !moves.is_empty() || asked.elapsed() >= MOVE_PATIENCE / 3 {
                return Ok(moves.into_iter().take(MOST_MOVES_CHECKED).filter_map(|to| to.valid()).collect());
            }
            thread::sleep(RETRY);
        }
    }

    /// The legal moves that it suggests for the game that it was told, most preferred first. Gravity may
    /// put any of them out of reach.
    pub fn ask(&mut self, game: &Game) -> Result<Vec<Placement>, BotError> {
        let (shapes, mut position) = (Shapes::of(game.rules), Position::of(game).ok_or(BotError::NoPiece)?);
        // The protocol cannot tell it that the piece has fallen or that hold is spent, so neither is held against it.
        position.piece = position.node.start(shapes, position.piece.kind).unwrap_or(position.piece);
        position.may_hold = true;
        let legal = Search::new(shapes, &position, Budget::nodes(0)).first_moves();
        let allowed = |mut played: TbpMove| {
            let wanted = played.placement(shapes)?;
            let found = *legal.iter().find(|legal| Placement { spin: legal.spin, ..wanted } == **legal)?;
            // A spin that it claims and cannot have is no spin.
            let placement = if wanted == found || keys_to(game, wanted).is_some() { wanted } else { found };
            played.spin = Some(Valid(placement.spin));
            Some((played, placement))
        };
        let moves: Vec<(TbpMove, Placement)> = self.suggestion()?.into_iter().filter_map(allowed).collect();
        let placements: Vec<Placement> = moves.iter().map(|&(_, placement)| placement).collect();
        self.last_suggestion = Some(Suggestion { game: game.clone(), moves });
        if placements.is_empty() { Err(BotError::NoLegalMove) } else { Ok(placements) }
    }
}
