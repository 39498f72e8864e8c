//! The other game of a match, and the garbage between the two.

use crate::game::random::{Purpose, Stream};
use crate::game::{Game, Phase, Setup, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Rival,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versus {
    pub rival: Game,
    holes: Stream,
}

impl Versus {
    /// The rival has the same pieces.
    pub fn new(setup: &Setup) -> Versus {
        Versus { rival: Game::new(setup), holes: Stream::new(setup.seed, Purpose::Garbage) }
    }

    /// After any change to either game: attacks cross over, and when one game is lost the other is won.
    pub fn settle(&mut self, player: &mut Game) {
        Versus::pass(player, &mut self.rival, &mut self.holes);
        Versus::pass(&mut self.rival, player, &mut self.holes);
    }

    fn pass(from: &mut Game, to: &mut Game, holes: &mut Stream) {
        if let rows @ 1.. = std::mem::take(&mut from.outgoing) {
            to.incoming.add(rows, holes.below(WIDTH as usize));
        }
        if from.phase == Phase::Lost && !to.is_over() {
            to.phase = Phase::Won;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action::{self, *};
    use crate::game::Input;
    use crate::game::mode::VERSUS;
    use crate::game::rules::MODERN;
    use crate::game::tests::setup;
    use crate::round::Round;

    const QUAD: [Action; 3] = [Cw, Rightmost, Drop];

    fn round(queue: &str, rows: usize) -> Round {
        Round::new(&Setup { mode: &VERSUS, ..setup(&MODERN, queue, &vec!["XXXXXXXXX."; rows]) })
    }

    fn tap(round: &mut Round, side: Side, keys: &[Action]) -> [u32; 2] {
        keys.iter().for_each(|&key| round.input_of(side, Input::Tap(key)));
        [Side::Player, Side::Rival].map(|side| round.of(side).incoming.rows())
    }

    #[test]
    fn an_attack_cancels_first_and_the_rest_waits_at_the_other_board() {
        let mut round = round("II", 9);
        assert_eq!(tap(&mut round, Side::Player, &QUAD), [0, 4]);
        assert_eq!(tap(&mut round, Side::Rival, &QUAD), [0, 0]);
        assert_eq!(tap(&mut round, Side::Rival, &QUAD), [5, 0]);
    }

    #[test]
    fn eight_rows_rise_after_a_piece_that_clears_nothing_and_an_attack_shares_its_hole() {
        let mut round = round("II", 9);
        tap(&mut round, Side::Player, &QUAD.repeat(2));
        assert_eq!(tap(&mut round, Side::Rival, &[Drop]), [0, 1]);
        let rows = round.of(Side::Rival).rows();
        assert!(
            rows.len() == 18
                && rows[10..].chunks(4).all(|attack| attack
                    .iter()
                    .all(|row| *row == attack[0] && row.matches('.').count() == 1))
        );
    }

    #[test]
    fn a_block_pushed_past_the_hidden_rows_loses_and_the_other_wins() {
        let mut round = Round::new(&Setup { mode: &VERSUS, ..setup(&MODERN, "O", &["X........."; 38]) });
        round.versus.as_mut().unwrap().rival.incoming.add(3, 5);
        tap(&mut round, Side::Rival, &[Drop]);
        assert_eq!((round.game.phase, round.of(Side::Rival).phase), (Phase::Won, Phase::Lost));
    }
}
