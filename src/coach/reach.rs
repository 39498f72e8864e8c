//! The places that a person can steer a piece to, against gravity and at their own pace.

use std::collections::{HashSet, VecDeque};

use super::pace::Pace;
use crate::engine::{InputSequence, Placement, Position, Shapes};
use crate::game::{Action, Game, LockRule, Piece, Point, Spin};

/// Of equally short ways, the one whose keys come first here is found.
const KEYS: [Action; 8] = {
    use Action::*;
    [RotateCw, RotateCcw, Rotate180, Left, Right, ToLeftWall, ToRightWall, ToFloor]
};
/// Fewer than the restarts of a lock delay.
const MOST_KEYS: usize = 12;
/// The keys that may follow the way down: the moves of a tuck, and whatever turns a T into its slot.
const TUCK_KEYS: usize = 2;
const SPIN_KEYS: usize = 4;

/// A piece on its way, and what it would lock as where it is.
#[derive(Clone, Copy)]
struct Falling {
    piece: Piece,
    spin: Spin,
    /// Towards the next row.
    nanos: u64,
}

impl Falling {
    /// None if it locks meanwhile.
    fn wait(self, game: &Game, ticks: u32) -> Option<Falling> {
        let (tick, row) =
            (u64::from(game.rules.tick_nanos), u64::from(game.rules.fall_interval_nanos(game.level())));
        let nanos = if game.mode.is_sandbox { 0 } else { self.nanos + u64::from(ticks) * tick };
        let room = (game.board.slide(self.piece, Point::DOWN).position.y - self.piece.position.y) as u64;
        let locks = match game.rules.lock_rule {
            LockRule::WhenBlocked => nanos / row > room,
            LockRule::Delay { ticks: delay, .. } if room == 0 => ticks >= delay,
            LockRule::Delay { ticks: delay, .. } => nanos >= room * row + u64::from(delay - 1) * tick,
        };
        let rows = room.min(nanos / row) as i32;
        let spin = if rows > 0 { Spin::None } else { self.spin };
        (!locks).then_some(Falling {
            piece: self.piece.moved_by(Point::new(0, rows)),
            spin,
            nanos: nanos % row,
        })
    }

    /// None if the key does nothing.
    fn act(self, game: &Game, action: Action) -> Option<Falling> {
        let (piece, spin) = game.rules.apply_action(&game.board, self.piece, action)?;
        Some(Falling { piece, spin, nanos: if action == Action::ToFloor { 0 } else { self.nanos } })
    }

    /// As [`Falling::act`], but a move to the wall takes its time.
    fn steer(self, game: &Game, action: Action, pace: &Pace) -> Option<Falling> {
        let step = match action {
            Action::ToLeftWall => Action::Left,
            Action::ToRightWall => Action::Right,
            // Gravity may have done it already.
            Action::ToFloor => return self.act(game, action).or(Some(self)),
            _ => return self.act(game, action),
        };
        let slide = pace.wall_move?;
        let mut falling = self.act(game, step)?.wait(game, slide.delay_ticks)?;
        while let Some(moved) = falling.act(game, step) {
            falling = moved.wait(game, slide.interval_ticks)?;
        }
        Some(falling)
    }

    fn dropped(self, game: &Game) -> Placement {
        let landed = game.board.slide(self.piece, Point::DOWN);
        Shapes::for_rules(game.rules)
            .canonical(&landed, if landed == self.piece { self.spin } else { Spin::None })
    }
}

/// Some keys, and where they have led at the player's pace and all at once.
struct Trial {
    keys: Vec<Action>,
    paced: Falling,
    at_once: Falling,
}

impl Trial {
    fn keys_since_floor(&self) -> Option<usize> {
        self.keys.iter().position(|&key| key == Action::ToFloor).map(|floor| self.keys.len() - 1 - floor)
    }

    /// More than a tuck is asked of nobody, but for a spin that clears rows.
    fn is_worth_the_keys(&self, game: &Game, placement: Placement) -> bool {
        let after_floor = &self.keys[self.keys.len() - self.keys_since_floor().unwrap_or(0)..];
        let is_tuck =
            after_floor.len() <= TUCK_KEYS && after_floor.iter().all(|key| key.rotation().is_none());
        let clears =
            |mut position: Position| position.node.place(Shapes::for_rules(game.rules), placement).lines > 0;
        is_tuck || placement.spin != Spin::None && Position::from_game(game).is_some_and(clears)
    }

    fn may_go_on_with(&self, action: Action, game: &Game, pace: &Pace) -> bool {
        let can_spin = game.rules.spin_rule.can_spin(self.paced.piece.kind);
        let is_plain = match self.keys_since_floor() {
            None => self.keys.len() + SPIN_KEYS < MOST_KEYS,
            Some(since) if can_spin => since < SPIN_KEYS,
            Some(since) => since < TUCK_KEYS && matches!(action, Action::Left | Action::Right),
        };
        let is_habit = match action {
            Action::Rotate180 => pace.uses_180,
            Action::ToFloor => pace.allows_tucks(game),
            _ => true,
        };
        is_plain && is_habit && game.rules.allows(action)
    }
}

/// The shortest way to each place, for the falling piece and for the one that hold would bring. Its keys
/// lead there at the player's pace as well as all at once.
pub fn reachable_placements(game: &Game, pace: &Pace, with_hold: bool) -> Vec<InputSequence> {
    let mut ways = Vec::new();
    let Some(piece) = game.piece() else { return ways };
    let start = Falling { piece, spin: game.spin, nanos: 0 };
    search(game, pace, start, Vec::new(), &mut ways);
    if with_hold && start.wait(game, pace.reaction_ticks).is_some() {
        let mut held = game.clone();
        held.perform(Action::Hold);
        if let Some(other) = held.piece().filter(|other| other.kind != piece.kind) {
            let start = Falling { piece: other, spin: Spin::None, nanos: 0 };
            search(&held, pace, start, vec![Action::Hold], &mut ways);
        }
    }
    ways
}

fn search(game: &Game, pace: &Pace, start: Falling, keys: Vec<Action>, ways: &mut Vec<InputSequence>) {
    let (mut seen, mut open) =
        (HashSet::new(), VecDeque::from([Trial { keys, paced: start, at_once: start }]));
    while let Some(trial) = open.pop_front() {
        let (placement, at_once) = (trial.paced.dropped(game), trial.at_once.dropped(game));
        let state =
            (placement, at_once, trial.paced.piece.orientation, trial.keys.contains(&Action::ToFloor));
        if !seen.insert(state) {
            continue;
        }
        let is_new = ways.iter().all(|way| way.placement != placement);
        if placement == at_once && is_new && trial.is_worth_the_keys(game, placement) {
            ways.push(InputSequence::untimed(placement, [&trial.keys[..], &[Action::HardDrop]].concat()));
        }
        let wait = if trial.keys.is_empty() { pace.reaction_ticks } else { pace.key_gap_ticks };
        let Some(fallen) = trial.paced.wait(game, wait) else { continue };
        for action in KEYS.into_iter().filter(|&action| trial.may_go_on_with(action, game, pace)) {
            if let Some((paced, at_once)) =
                fallen.steer(game, action, pace).zip(trial.at_once.act(game, action))
            {
                open.push_back(Trial { keys: [&trial.keys[..], &[action]].concat(), paced, at_once });
            }
        }
    }
}
