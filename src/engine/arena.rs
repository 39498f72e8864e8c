//! Matches between bots, as fast as they think.

use std::time::{Duration, Instant};

use super::tbp::{BotError, BotLink};
use super::{Pilot, Placement, Position, Shapes, Strength, TimedSearch};
use crate::game::mode::VERSUS;
use crate::game::rules::MODERN;
use crate::game::{Game, Input, Setup};
use crate::round::{Event, Round, Side};

/// Under the lock delay, so that no piece locks early however fast it falls.
const EQUAL_PACE: Duration = Duration::from_millis(400);
/// A match that is still open after so many pieces each is a draw.
const MOST_PIECES: u32 = 3000;

pub enum Contender<'a> {
    Opponent(&'a Strength),
    /// Our bot, with the same time as a guest.
    Timed(&'a mut TimedSearch),
    Guest(&'a mut BotLink),
}

pub struct MatchResult {
    pub round: Round,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<BotError>,
}

impl MatchResult {
    pub fn winner(&self) -> Option<Side> {
        self.round.outcome()?.winner()
    }
}

impl Contender<'_> {
    fn pace(&self) -> Duration {
        if let Contender::Opponent(strength) = self { strength.pace } else { EQUAL_PACE }
    }

    fn tell(&mut self, game: &Game) -> Result<(), BotError> {
        if let Contender::Guest(link) = self { link.tell(game) } else { Ok(()) }
    }

    fn plan(&mut self, game: &Game, deadline: Instant) -> Result<Vec<Placement>, BotError> {
        let left = deadline.saturating_duration_since(Instant::now());
        match self {
            Contender::Opponent(strength) => Ok(strength.plan(game, &|| false)),
            Contender::Timed(search) => {
                let position = Position::of(game).ok_or(BotError::NoPiece)?;
                let is_late = || Instant::now() >= deadline;
                Ok(search.think(Shapes::of(game.rules), &position, left, &is_late).placements())
            }
            Contender::Guest(link) => {
                std::thread::sleep(left);
                link.ask(game)
            }
        }
    }
}

fn forfeit(mut round: Round, side: Side, cause: BotError) -> MatchResult {
    round.apply(side, Event::Forfeit);
    MatchResult { round, forfeit: Some(cause) }
}

/// A guest is told first and thinks in its own process while the other thinks here, so both get `thinking` at once.
pub fn play_match(mut contenders: [Contender; 2], seed: u64, thinking: Duration) -> MatchResult {
    let mut round = Round::new(&Setup { rules: &MODERN, mode: &VERSUS, seed, ..Setup::default() });
    let mut pilots = [Pilot::default(), Pilot::default()];
    // Who moves first within a tick changes from match to match.
    let first = Side::BOTH[seed as usize % 2];
    while !round.is_over() && round.first().game.pieces < MOST_PIECES {
        let mut waiting = Side::BOTH.to_vec();
        waiting.retain(|&side| pilots[side as usize].notices_new_piece(&round[side].game));
        for &side in &waiting {
            if let Err(cause) = contenders[side as usize].tell(&round[side].game) {
                return forfeit(round, side, cause);
            }
        }
        let deadline = Instant::now() + thinking;
        for side in waiting {
            match contenders[side as usize].plan(&round[side].game, deadline) {
                Ok(plan) => pilots[side as usize].follow(plan),
                Err(cause) => return forfeit(round, side, cause),
            }
        }
        let pieces = |round: &Round| Side::BOTH.map(|side| round[side].game.pieces);
        let before = pieces(&round);
        for side in [first, first.other()] {
            let (pilot, pace) = (&mut pilots[side as usize], contenders[side as usize].pace());
            while let Some(key) = pilot.key(&round[side].game, pace) {
                round.apply(side, Event::Key(Input::Tap(key)));
            }
        }
        if pieces(&round) == before {
            round.tick();
        }
    }
    MatchResult { round, forfeit: None }
}
