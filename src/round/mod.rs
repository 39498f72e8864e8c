//! A game, its rival if it has one, and the figures that are kept about its player.

pub mod finesse;
pub mod versus;

use crate::game::mode::RankedBy;
use crate::game::{Action, Clear, Game, Goal, Input, Phase, Setup};
use finesse::{JUDGED_KEYS, fewest_keys};
use versus::{Side, Versus};

/// A game against the clock notes its score this often.
const SPLIT_TIME: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub game: Game,
    pub versus: Option<Box<Versus>>,
    /// Taps and presses, up to the last lock.
    pub keys: u32,
    pub last_lock_tick: u32,
    /// Keys beyond the fewest.
    pub faults: u32,
    /// What would have done, if the last piece was a fault.
    pub shorter_keys: Option<&'static [Action]>,
    /// The last clear or spin, and its tick.
    pub last_clear: Option<(Clear, u32)>,
    /// For racing a best: the tick of each line towards the goal, or the score at regular ticks.
    pub splits: Vec<u64>,
    keys_so_far: u32,
    judged_keys: u32,
}

impl Round {
    pub fn new(setup: &Setup) -> Round {
        Round {
            game: Game::new(setup),
            versus: setup.mode.has_rival().then(|| Box::new(Versus::new(setup))),
            keys: 0,
            last_lock_tick: 0,
            faults: 0,
            shorter_keys: None,
            last_clear: None,
            splits: Vec::new(),
            keys_so_far: 0,
            judged_keys: 0,
        }
    }

    pub fn of(&self, side: Side) -> &Game {
        self.versus.as_ref().filter(|_| side == Side::Rival).map_or(&self.game, |versus| &versus.rival)
    }

    pub fn input_of(&mut self, side: Side, input: Input) {
        match side {
            Side::Player => self.input(input),
            Side::Rival => self.change_rival(|rival| rival.input(input)),
        }
    }

    /// The rival gives up.
    pub fn forfeit(&mut self) {
        self.change_rival(|rival| rival.phase = Phase::Lost);
    }

    fn change_rival(&mut self, change: impl FnOnce(&mut Game)) {
        if let Some(versus) = self.versus.as_mut().filter(|_| !self.game.is_over()) {
            change(&mut versus.rival);
            versus.settle(&mut self.game);
        }
    }

    pub fn input(&mut self, input: Input) {
        let (game, action) = (&self.game, input.action());
        if !matches!(input, Input::Release(_)) && game.rules.allows(action) {
            self.keys_so_far += 1;
            self.judged_keys += u32::from(JUDGED_KEYS.contains(&action) && game.piece().is_some());
            if action == Action::Hold && !game.has_held {
                self.judged_keys = 0;
            }
        }
        self.change(|game| game.input(input));
    }

    pub fn tick(&mut self) {
        self.change(Game::tick);
        self.change_rival(Game::tick);
        if matches!(self.game.mode.goal, Goal::Time(_))
            && self.splits.len() < (self.game.ticks / self.game.rules.ticks_in(SPLIT_TIME)) as usize
        {
            self.splits.push(self.game.score);
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Game)) {
        let pieces = self.game.pieces;
        change(&mut self.game);
        self.versus.iter_mut().for_each(|versus| versus.settle(&mut self.game));
        if self.game.pieces > pieces {
            self.count_piece();
        }
    }

    fn count_piece(&mut self) {
        let (game, Some(locked)) = (&self.game, self.game.last_locked) else { return };
        let used = std::mem::take(&mut self.judged_keys) as usize;
        self.shorter_keys = fewest_keys(game.rules, &locked).filter(|fewest| fewest.len() < used);
        self.faults += self.shorter_keys.map_or(0, |fewest| used - fewest.len()) as u32;
        (self.keys, self.last_lock_tick) = (self.keys_so_far, game.ticks);
        if locked.clear.points > 0 {
            self.last_clear = Some((locked.clear, game.ticks));
        }
        if let (RankedBy::Time, Goal::Lines(goal) | Goal::Garbage(goal)) =
            (game.mode.ranked_by, game.mode.goal)
        {
            self.splits.resize((goal - game.to_go().unwrap_or(goal)) as usize, game.ticks.into());
        }
    }

    /// How many ticks or points ahead of a game with these splits, at the last split.
    pub fn lead_over(&self, splits: &[u64]) -> Option<i64> {
        let (ours, theirs) = (*self.splits.last()?, *splits.get(self.splits.len() - 1)?);
        let lead = (ours as i64).saturating_sub(theirs as i64);
        Some(if self.game.mode.ranked_by == RankedBy::Time { -lead } else { lead })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mode::SPRINT;
    use crate::game::rules::MODERN;
    use crate::game::tests::setup;
    use Action::*;

    fn played(setup: Setup, taps: &[Action]) -> Round {
        let mut round = Round::new(&setup);
        taps.iter().for_each(|&action| round.input(Input::Tap(action)));
        round
    }

    #[test]
    fn faults_are_the_keys_beyond_the_fewest() {
        let cases = [
            ("T", &[Left, Left, Left, Drop][..], 2, Some(&[Leftmost][..])),
            ("T", &[Cw, Cw, Cw, Drop], 2, Some(&[Ccw])),
            ("S", &[Cw, Left, Drop], 1, Some(&[Ccw])),
            ("O", &[Cw, Drop], 1, Some(&[])),
            ("I", &[Leftmost, Right, Down, Down, Drop], 0, None),
            ("TO", &[Left, Right, Hold, Drop], 0, None),
        ];
        for (queue, taps, faults, shorter) in cases {
            let round = played(setup(&MODERN, queue, &[]), taps);
            assert_eq!(
                (round.faults, round.shorter_keys, round.keys),
                (faults, shorter, taps.len() as u32),
                "{taps:?}"
            );
        }
    }

    #[test]
    fn a_key_held_to_the_wall_is_one_key() {
        let mut round = Round::new(&setup(&MODERN, "T", &[]));
        round.input(Input::Press(Left));
        (0..30).for_each(|_| round.tick());
        round.input(Input::Release(Left));
        round.input(Input::Tap(Drop));
        assert_eq!((round.keys, round.faults, round.game.rows()[1].as_str()), (2, 0, "TTT......."));
    }

    #[test]
    fn a_tuck_is_not_judged() {
        let round = played(
            setup(&MODERN, "I", &["XX........", ".........X"]),
            &[Right, Left, Floor, Left, Left, Left, Drop],
        );
        assert_eq!((round.faults, round.game.rows()[1].as_str()), (0, "IIII.....X"));
    }

    #[test]
    fn the_lead_compares_the_same_line() {
        let round = played(Setup { mode: &SPRINT, ..setup(&MODERN, "O", &["XXXX..XXXX"; 2]) }, &[Drop]);
        assert_eq!((round.lead_over(&[50, 70, 90]), round.lead_over(&[])), (Some(70), None));
    }
}
