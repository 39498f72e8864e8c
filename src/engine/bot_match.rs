//! Plays a versus match between two bots without a screen, for tests and for the command that measures the
//! bots, `modoki bench`.
//!
//! The game's clock is simulated. It stands still while the bots think, so a match takes only as long as the
//! thinking does.
//!
//! A match here is a single [`Round`], which holds the games of both players. For each piece a bot makes a
//! *plan*, a ranked list of placements. Its [`KeyScheduler`] then taps the keys for the best one that it can
//! reach, and spreads them over the bot's game time per piece.

use std::thread;
use std::time::{Duration, Instant};

use super::tbp::{BotConnection, BotError};
use super::{BuiltInBot, KeyScheduler, Placement, Position, ShapeTable, TimedSearch};
use crate::game::mode::VERSUS;
use crate::game::{Game, Input, Rules, Setup};
use crate::round::{Event, Round, Side};

/// The game time from a piece's spawn to its lock, for the bots that do not set their own. It is shorter than
/// the lock delay, so that no piece locks by itself, however fast it falls.
const DEFAULT_TIME_PER_PIECE: Duration = Duration::from_millis(400);
/// A match is a draw once the first player has placed this many pieces.
const MAX_PIECES: u32 = 3000;

/// One of the two players of a match.
pub enum Contender<'a> {
    /// One of the bots that a player can face in versus mode. It has its own time per piece, and a search of
    /// a fixed size, which ignores the thinking time.
    Opponent(&'a BuiltInBot),
    /// The engine at full strength, searching for the whole thinking time of each piece.
    FullStrength(&'a mut TimedSearch),
    /// Another program, which thinks in its own process and speaks TBP, the common protocol for such bots.
    External(&'a mut BotConnection),
}

pub struct MatchResult {
    /// Both games, as they stood at the end.
    pub round: Round,
    /// The reason why the loser forfeited, if it did.
    pub forfeit: Option<BotError>,
}

impl MatchResult {
    /// Returns the winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Side> {
        // A round that was stopped at `MAX_PIECES` has no outcome.
        self.round.outcome()?.winner()
    }
}

impl Contender<'_> {
    fn time_per_piece(&self) -> Duration {
        match self {
            Contender::Opponent(bot) => bot.time_per_piece,
            Contender::FullStrength(_) | Contender::External(_) => DEFAULT_TIME_PER_PIECE,
        }
    }

    /// Lets a bot that runs in another process begin to think about a new piece.
    fn start_thinking(&mut self, game: &Game) -> Result<(), BotError> {
        match self {
            Contender::Opponent(_) | Contender::FullStrength(_) => Ok(()),
            Contender::External(connection) => connection.send_game(game),
        }
    }

    /// Returns the bot's placements, best first. All but an `Opponent` think until the deadline.
    fn plan(&mut self, game: &Game, deadline: Instant) -> Result<Vec<Placement>, BotError> {
        let time_left = deadline.saturating_duration_since(Instant::now());
        match self {
            Contender::Opponent(bot) => {
                let never_stop = || false;
                Ok(bot.plan(game, &never_stop))
            }
            Contender::FullStrength(search) => {
                let position = Position::from_game(game).ok_or(BotError::NoPiece)?;
                let is_past_deadline = || Instant::now() >= deadline;
                let shapes = ShapeTable::for_rules(game.rules);
                Ok(search.run(shapes, &position, time_left, &is_past_deadline).placements())
            }
            Contender::External(connection) => {
                // The other process has been thinking since `start_thinking`, and goes on meanwhile.
                thread::sleep(time_left);
                connection.request_moves(game)
            }
        }
    }
}

/// Plays a match under rules that have an attack table. `thinking_time` is the real time that a bot gets for
/// each piece, unless it is a [`Contender::Opponent`].
pub fn play_match(
    rules: &'static Rules,
    contenders: [Contender; 2],
    seed: u64,
    thinking_time: Duration,
) -> MatchResult {
    let mut bot_match = BotMatch {
        round: Round::new(&Setup::new(rules, &VERSUS, seed)),
        contenders,
        schedulers: Default::default(),
    };
    // Moving first within a tick could be an advantage, so it alternates from one seed to the next.
    let first_to_move = Side::BOTH[seed as usize % 2];
    while !bot_match.round.is_over() && bot_match.round.first_player().game.pieces_locked < MAX_PIECES {
        if let Err(forfeit) = bot_match.plan_new_pieces(thinking_time) {
            bot_match.round.apply(forfeit.side, Event::Forfeit);
            return MatchResult { round: bot_match.round, forfeit: Some(forfeit.cause) };
        }
        let pieces_before = bot_match.locked_piece_counts();
        bot_match.tap_due_keys(first_to_move);
        bot_match.tap_due_keys(first_to_move.other());
        // After a lock, the next piece is planned on the same tick.
        if bot_match.locked_piece_counts() == pieces_before {
            bot_match.round.tick();
        }
    }
    MatchResult { round: bot_match.round, forfeit: None }
}

/// A match in progress. Its arrays are indexed by [`Side`].
struct BotMatch<'a> {
    round: Round,
    contenders: [Contender<'a>; 2],
    schedulers: [KeyScheduler; 2],
}

/// The failure of one of the bots, which loses it the match.
struct Forfeit {
    side: Side,
    cause: BotError,
}

impl BotMatch<'_> {
    /// Gets a plan from each bot that has a new piece.
    fn plan_new_pieces(&mut self, thinking_time: Duration) -> Result<(), Forfeit> {
        let mut sides_to_plan = Vec::new();
        for side in Side::BOTH {
            let has_new_piece = self.schedulers[side as usize].begin_piece_if_new(&self.round[side].game);
            if has_new_piece {
                sides_to_plan.push(side);
            }
        }
        // An external bot is started first, so that it thinks at the same time as a bot in this process.
        for &side in &sides_to_plan {
            let contender = &mut self.contenders[side as usize];
            contender.start_thinking(&self.round[side].game).map_err(|cause| Forfeit { side, cause })?;
        }
        let deadline = Instant::now() + thinking_time;
        for side in sides_to_plan {
            let contender = &mut self.contenders[side as usize];
            let plan =
                contender.plan(&self.round[side].game, deadline).map_err(|cause| Forfeit { side, cause })?;
            self.schedulers[side as usize].set_plan(plan);
        }
        Ok(())
    }

    /// Taps the keys that this side's scheduler has timed for the current tick.
    fn tap_due_keys(&mut self, side: Side) {
        let time_per_piece = self.contenders[side as usize].time_per_piece();
        while let Some(key) = self.schedulers[side as usize].next_key(&self.round[side].game, time_per_piece)
        {
            self.round.apply(side, Event::Key(Input::Tap(key)));
        }
    }

    fn locked_piece_counts(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.round[side].game.pieces_locked)
    }
}
