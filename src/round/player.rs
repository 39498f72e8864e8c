//! Defines [`Player`], the state of one player in a round, which is one game played alone or against an
//! opponent's game.
//!
//! A player's state depends only on the setup (the rules, mode and seed), on that player's own events and on
//! the ticks (fixed time steps) that have run. Even an attack by the opponent can be given as an event of the
//! player who receives it, so each machine in a network match can simulate either player separately.
//!
//! An attack consists of garbage: grey rows with one hole, which wait in a queue and then rise from the
//! bottom of the board.

use super::Event;
use super::stats::PlayerStats;
use crate::game::garbage::MAX_WAITING_ROWS;
use crate::game::imported::{ImportedRules, Step};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::{Game, Gates, NesController, Phase, Setup, WIDTH};
use crate::support::text::percent;

/// One player of a round: their game, the state of their keys and their statistics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub game: Game,
    pub stats: PlayerStats,
    /// The held keys and the *gates*, which are the timers that decide on which ticks those keys and gravity
    /// move the piece. All keys and ticks reach the game through this field. An imported game has no gates,
    /// since only [`Event::Step`] changes it.
    gates: Option<Gates>,
    /// The random numbers that choose the column of the hole for each [`Event::Garbage`].
    garbage_holes: RandomStream,
    /// The total number of garbage rows that the player has received, whether or not they have risen.
    pub garbage_received: u32,
    pub has_forfeited: bool,
    /// Whether [`Event::Disconnected`] has been applied, which stops the game where it is.
    pub is_disconnected: bool,
}

impl Player {
    pub fn new(setup: &Setup) -> Player {
        Player::with_game(Game::new(setup), Some(Gates::new(setup)), setup.seed)
    }

    /// Creates the player of a game that was played in another program.
    pub fn new_imported(setup: &Setup, rules: ImportedRules) -> Player {
        Player::with_game(Game::new_imported(setup, rules), None, setup.seed)
    }

    fn with_game(game: Game, gates: Option<Gates>, seed: u64) -> Player {
        let mut stats = PlayerStats::default();
        // The first piece may already have spawned, and must be counted.
        stats.update(&game);
        Player {
            game,
            stats,
            gates,
            garbage_holes: RandomStream::new(seed, StreamPurpose::Garbage),
            garbage_received: 0,
            has_forfeited: false,
            is_disconnected: false,
        }
    }

    /// Returns the state of the emulated NES gamepad. It is `None` unless the game has the `nes` rules.
    pub fn nes_controller(&self) -> Option<&NesController> {
        self.gates.as_ref()?.controller()
    }

    /// Returns the percentage of the player's lines that were cleared in quads (four lines at once).
    pub fn quad_rate_percent(&self) -> u32 {
        percent(self.stats.quad_lines, self.game.lines)
    }

    /// Returns whether the event can have any effect on this player. [`Player::apply`] ignores it otherwise.
    pub fn accepts(&self, event: Event) -> bool {
        if self.is_disconnected || self.has_forfeited {
            return false;
        }
        match event {
            Event::Key(input) => !self.game.is_over() && self.game.rules.allows(input.action()),
            Event::Garbage(_) => !self.game.is_over(),
            Event::Step(_) => self.game.is_imported() && !self.game.is_over(),
            // When two players compete for score, one plays on after the other's game is over. The player who
            // has finished can still leave during that time.
            Event::Forfeit | Event::Disconnected => true,
        }
    }

    /// Applies an event to this player, between two ticks.
    pub fn apply(&mut self, event: Event) {
        if !self.accepts(event) {
            return;
        }
        match event {
            Event::Key(input) => {
                self.stats.count_key(&self.game, input);
                if let Some(gates) = &mut self.gates {
                    gates.handle_input(&mut self.game, input);
                }
                self.stats.update(&self.game);
            }
            Event::Step(step) => self.take_step(step),
            Event::Garbage(rows) => self.receive_garbage(rows.into()),
            Event::Forfeit => {
                self.game.phase = Phase::Lost;
                self.has_forfeited = true;
            }
            Event::Disconnected => self.is_disconnected = true,
        }
    }

    /// Takes a step of an imported game. A replay with an impossible step is refused when it is read, and
    /// such a step changes nothing here.
    fn take_step(&mut self, step: Step) {
        if self.game.take_step(step).is_err() {
            return;
        }
        if let Step::Incoming(rows) = step {
            self.garbage_received = self.garbage_received.saturating_add(rows.into());
        }
        self.stats.update(&self.game);
    }

    fn receive_garbage(&mut self, rows: u32) {
        let hole_column = self.garbage_holes.next_below(WIDTH as usize);
        let room_in_queue = MAX_WAITING_ROWS.saturating_sub(self.game.incoming_garbage.row_count());
        self.game.receive_attack(rows.min(room_in_queue), hole_column);
        self.garbage_received = self.garbage_received.saturating_add(rows);
    }

    /// Returns the rows of garbage that `opponent` has sent, and that this player has still to receive. It is
    /// 0 outside versus, the only mode in which players attack each other.
    ///
    /// Where crossing attacks cancel, the rows that are on their way in both directions at once are never
    /// delivered. They stay in both players' counts of undelivered rows, so only the difference between those
    /// counts is due:
    ///
    /// ```text
    ///             sent   received by the other   undelivered   due to the other
    ///   ann        14              2                 12               0
    ///   bo         15              0                 15               3
    /// ```
    ///
    /// The counts follow from the two players' events. So two machines agree on what was cancelled without a
    /// message about it, whichever attack each of them learns of first.
    pub fn garbage_rows_due_from(&self, opponent: &Player) -> u32 {
        if !self.game.mode.is_versus() {
            return 0;
        }
        let undelivered_incoming = opponent.game.garbage_sent.saturating_sub(self.garbage_received);
        if !self.game.versus_revision.cancels_crossing_attacks() {
            return undelivered_incoming;
        }
        let undelivered_outgoing = self.game.garbage_sent.saturating_sub(opponent.garbage_received);
        undelivered_incoming.saturating_sub(undelivered_outgoing)
    }

    /// Returns the event that delivers the garbage which is due from `opponent`, or `None` if there is none.
    /// One event holds one attack of at most 255 rows, so more may be due after it.
    pub fn garbage_from(&self, opponent: &Player) -> Option<Event> {
        let due_rows = self.garbage_rows_due_from(opponent);
        let rows = opponent.game.next_undelivered_attack_rows(due_rows);
        (rows > 0).then(|| Event::Garbage(u8::try_from(rows).unwrap_or(u8::MAX)))
    }

    /// Advances the game by one tick, unless it is over or the player has disconnected.
    pub fn tick(&mut self) {
        if !self.game.is_over() && !self.is_disconnected {
            match &mut self.gates {
                Some(gates) => gates.tick(&mut self.game),
                None => self.game.ticks += 1,
            }
            self.stats.update(&self.game);
        }
    }

    /// Returns after how many ticks the game will next look different if no event comes, or `max_ticks` if
    /// that is sooner. It finds out by running a copy of the game.
    pub(super) fn ticks_until_change(&self, max_ticks: u32) -> u32 {
        let mut future = self.clone();
        for ticks in 1..max_ticks {
            future.tick();
            if !future.looks_same_as(self) {
                return ticks;
            }
        }
        max_ticks
    }

    /// Returns whether two states of the same game are drawn alike, apart from the clock.
    fn looks_same_as(&self, other: &Player) -> bool {
        // Under the `nes` rules, the screen shows how far a held key has charged DAS, the delay before it
        // starts to repeat.
        let das_charge = |player: &Player| player.nes_controller().map(|controller| controller.das_charge);
        let is_same_apart_from_board = self.game.piece() == other.game.piece()
            && self.game.pieces_locked == other.game.pieces_locked
            && self.game.score == other.game.score
            && self.game.ready_garbage_rows() == other.game.ready_garbage_rows()
            && self.game.stored_surge_rows() == other.game.stored_surge_rows()
            && das_charge(self) == das_charge(other);
        if !is_same_apart_from_board {
            return false;
        }
        // The board cannot change while a piece is falling, so the slow comparison of boards is skipped then.
        // Speed matters, because the game looks ahead with this function after every key press.
        let is_piece_falling = self.game.piece().is_some();
        is_piece_falling || self.game.board == other.game.board
    }
}
