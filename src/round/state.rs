//! Defines [`Round`], which runs the games of one or two players side by side.
//!
//! A round advances its games one tick (the fixed time step) at a time, hands each event to the player that
//! it is for, and decides who has won. In a match against a bot it also delivers garbage, the grey rows with
//! which the players attack each other.

use std::ops::Index;

use super::{Event, Outcome, Player, Side};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::{HandlingOptions, Phase, PlayerSetup, Setup, WIDTH};

/// The state of a round. Index it with a [`Side`] to get a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The one or two players, indexed by [`Side`].
    players: Vec<Player>,
    kind: RoundKind,
    /// The number of ticks that have run. Each game also counts its own, but stops counting when it is over.
    pub ticks: u32,
}

/// Who plays a round, which determines how garbage is delivered and how the winner is found.
#[derive(Clone, Debug, PartialEq, Eq)]
enum RoundKind {
    SinglePlayer,
    /// The round delivers garbage itself, and it ends as soon as one player loses.
    AgainstBot {
        /// The random numbers that choose the column of each attack's hole, for both players.
        garbage_holes: RandomStream,
    },
    /// The caller delivers garbage with [`Event::Garbage`], because over a network it arrives late. The
    /// round only ends in [`Round::finish_tick`], so that both players can finish in the same tick.
    BetweenHumans {
        /// The outcome, or `None` while the round is undecided.
        outcome: Option<Outcome>,
    },
    /// Each player's events say what garbage they received and how their game ended. The two games can end at
    /// slightly different times, and the round is over when both have.
    ImportedMatch,
}

impl Index<Side> for Round {
    type Output = Player;

    /// Returns a player. Panics for [`Side::Second`] in a single-player round.
    fn index(&self, side: Side) -> &Player {
        &self.players[side as usize]
    }
}

impl Round {
    /// Creates a single-player round or, in the versus mode, a round against a bot. The bot gets
    /// the same pieces as the human.
    pub fn new(setup: &Setup) -> Round {
        let human = Player::new(setup);
        if !setup.mode.is_versus() {
            return Round { players: vec![human], kind: RoundKind::SinglePlayer, ticks: 0 };
        }
        // The bot does not get the human's handling options. One of them ignores hard drops that look
        // accidental, which would spoil the bot's moves.
        let bot = Player::new(&Setup { handling_options: HandlingOptions::default(), ..setup.clone() });
        let garbage_holes = RandomStream::new(setup.seed, StreamPurpose::Garbage);
        Round { players: vec![human, bot], kind: RoundKind::AgainstBot { garbage_holes }, ticks: 0 }
    }

    /// Creates a round between two humans. Both play `setup`, but the second has their own start level and
    /// key handling.
    pub fn between_humans(setup: &Setup, second_player: PlayerSetup) -> Round {
        let players = vec![Player::new(setup), Player::new(&setup.with_player_setup(second_player))];
        Round { players, kind: RoundKind::BetweenHumans { outcome: None }, ticks: 0 }
    }

    /// Creates a round that was played in another program, by one or two players.
    pub fn imported(players: Vec<Player>) -> Round {
        let kind = if players.len() > 1 { RoundKind::ImportedMatch } else { RoundKind::SinglePlayer };
        Round { players, kind, ticks: 0 }
    }

    /// Starts one player's game afresh from another setup. Call it only before the round has begun.
    pub fn reset_player(&mut self, side: Side, setup: &Setup) {
        self.players[side as usize] = Player::new(setup);
    }

    /// Returns the first player, from whose point of view the round is recorded.
    pub fn first_player(&self) -> &Player {
        &self.players[Side::First as usize]
    }

    /// Returns the second player, or `None` in a single-player round.
    pub fn second_player(&self) -> Option<&Player> {
        self.players.get(Side::Second as usize)
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Returns how a two-player round has ended. Returns `None` while it is undecided, and always for a
    /// single-player round.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.kind {
            RoundKind::SinglePlayer => None,
            RoundKind::AgainstBot { .. } => {
                let winner = Side::BOTH.into_iter().find(|&side| self[side].game.phase == Phase::Won);
                winner.map(Outcome::Won)
            }
            RoundKind::BetweenHumans { outcome } => outcome,
            RoundKind::ImportedMatch => {
                let [first, second] = Side::BOTH.map(|side| &self[side].game);
                self.is_over().then(|| Outcome::from_endings(first, second))
            }
        }
    }

    /// Returns how a round of any kind has ended, or `None` while it is undecided. With two players this is
    /// [`Round::outcome`]. In a single-player round, reaching the goal counts as a win for [`Side::First`],
    /// and losing as a win for the absent [`Side::Second`].
    pub fn outcome_including_single_player(&self) -> Option<Outcome> {
        if self.kind != RoundKind::SinglePlayer {
            return self.outcome();
        }
        match self.first_player().game.phase {
            Phase::Won => Some(Outcome::Won(Side::First)),
            Phase::Lost => Some(Outcome::Won(Side::Second)),
            Phase::Falling(_) | Phase::BetweenPieces { .. } => None,
        }
    }

    pub fn is_over(&self) -> bool {
        match self.kind {
            RoundKind::SinglePlayer | RoundKind::AgainstBot { .. } | RoundKind::ImportedMatch => {
                self.players.iter().all(|player| player.game.is_over())
            }
            RoundKind::BetweenHumans { outcome } => outcome.is_some(),
        }
    }

    /// Returns whether a human has placed at least one piece. A bot's pieces do not count.
    pub fn has_human_placed_piece(&self) -> bool {
        let has_placed_piece = |player: &Player| player.game.pieces_locked > 0;
        match self.kind {
            RoundKind::SinglePlayer | RoundKind::AgainstBot { .. } => has_placed_piece(self.first_player()),
            RoundKind::BetweenHumans { .. } | RoundKind::ImportedMatch => {
                self.players.iter().any(has_placed_piece)
            }
        }
    }

    /// Applies an event to one player. It does nothing once the round is over.
    pub fn apply(&mut self, side: Side, event: Event) {
        if self.is_over() {
            return;
        }
        self.players[side as usize].apply(event);
        self.update_opponent_in_bot_match(side);
    }

    /// Advances every player's game by one tick. It does nothing once the round is over.
    pub fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        self.ticks += 1;
        for side in Side::BOTH.into_iter().take(self.players.len()) {
            self.players[side as usize].tick();
            self.update_opponent_in_bot_match(side);
        }
    }

    /// Declares that all the events of the current tick have been applied. A round between humans ends here
    /// if it has been decided. Other rounds are not affected.
    pub fn finish_tick(&mut self) {
        if let Some(outcome) = self.pending_outcome() {
            self.kind = RoundKind::BetweenHumans { outcome: Some(outcome) };
        }
    }

    /// Returns the outcome with which [`Round::finish_tick`] would end the round, if it would.
    fn pending_outcome(&self) -> Option<Outcome> {
        let is_undecided_between_humans = matches!(self.kind, RoundKind::BetweenHumans { outcome: None });
        if !is_undecided_between_humans {
            return None;
        }
        Outcome::decide(&self[Side::First], &self[Side::Second])
    }

    /// Returns after how many ticks a game will look different or the round will end if no event comes, or
    /// `max_ticks` if that is sooner. The main loop can sleep for that long.
    pub fn ticks_until_change(&self, max_ticks: u32) -> u32 {
        let ends_with_this_tick = self.pending_outcome().is_some();
        let mut ticks = if ends_with_this_tick { 1 } else { max_ticks };
        for player in &self.players {
            ticks = player.ticks_until_change(ticks);
        }
        ticks
    }

    /// Passes the effects of one player's game on to the other: new attack becomes their garbage, and a loss
    /// becomes their win. It does nothing unless the round is against a bot.
    fn update_opponent_in_bot_match(&mut self, side: Side) {
        let RoundKind::AgainstBot { garbage_holes } = &mut self.kind else { return };
        let indices = [side as usize, side.other() as usize];
        let Ok([player, opponent]) = self.players.get_disjoint_mut(indices) else { return };
        while opponent.garbage_received < player.game.garbage_sent {
            let undelivered_rows = player.game.garbage_sent - opponent.garbage_received;
            let rows = player.game.next_undelivered_attack_rows(undelivered_rows);
            opponent.game.receive_attack(rows, garbage_holes.next_below(WIDTH as usize));
            opponent.garbage_received += rows;
        }
        if player.game.phase == Phase::Lost && !opponent.game.is_over() {
            opponent.game.phase = Phase::Won;
        }
    }
}
