//! Key strokes as the game's inputs.

use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::game::{Action, Input};
use crate::terminal::{Code, KeyEvent, Stroke};

/// Where releases are not reported, hard drops closer than this are one held key.
const DROP_GUARD: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Hands {
    /// By the bare key, because Shift may come or go before the release.
    held: Vec<(Code, Action)>,
    last_move_press: Option<Instant>,
    last_drop: Option<Instant>,
}

impl Hands {
    /// `action` is what the key is bound to, if it moves a piece.
    pub fn input(&mut self, event: KeyEvent, action: Option<Action>) -> Option<Input> {
        let held = self.held.iter().position(|&(code, _)| code == event.key.code);
        if event.stroke == Stroke::Release {
            let (_, action) = self.held.remove(held?);
            return self.held.iter().all(|&(_, other)| other != action).then_some(Input::Release(action));
        }
        let last_drop = self.last_drop.take();
        let action = action?;
        match event.stroke {
            Stroke::Tap if action == Action::Drop => {
                self.last_drop = Some(event.at);
                last_drop.is_none_or(|last| event.at - last >= DROP_GUARD).then_some(Input::Tap(action))
            }
            Stroke::Tap => Some(Input::Tap(action)),
            // A repeat shows that a key is down whose press was taken as a tap, or came in a pause.
            Stroke::Repeat if held.is_some() || action.step().is_none() || action.goes_all_the_way() => None,
            _ => {
                self.held.retain(|&(code, _)| code != event.key.code);
                self.held.push((event.key.code, action));
                if matches!(action, Action::Left | Action::Right) {
                    self.last_move_press = Some(event.at);
                }
                Some(Input::Press(action))
            }
        }
    }

    /// For a game that starts now: the presses of the moves that are held, and the ticks since the last.
    pub fn carry_over(&mut self, rules: &crate::game::Rules, now: Instant) -> (Vec<Input>, u32) {
        self.held.retain(|(_, action)| matches!(action, Action::Left | Action::Right | Action::Down));
        let since =
            self.last_move_press.filter(|_| self.held.iter().any(|&(_, action)| action != Action::Down));
        let ticks = since.map_or(0, |since| {
            Clock::start(rules, since).take_due(now).min(rules.ticks_in(Duration::from_secs(1)))
        });
        (self.held.iter().map(|&(_, action)| Input::Press(action)).collect(), ticks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action::*;
    use crate::terminal::Key;
    use Stroke::*;

    fn inputs(strokes: &[(u64, Stroke, Action)]) -> Vec<Input> {
        let (mut hands, start) = (Hands::default(), Instant::now());
        let input = |&(millis, stroke, action): &(u64, Stroke, Action)| {
            let key = Key::new(Code::Function(action as u8), false, false);
            hands.input(KeyEvent { key, stroke, at: start + Duration::from_millis(millis) }, Some(action))
        };
        strokes.iter().filter_map(input).collect()
    }

    #[test]
    fn a_lone_release_and_a_held_keys_repeats_do_nothing() {
        let strokes =
            [(0, Release, Left), (1, Press, Left), (2, Repeat, Left), (3, Release, Left), (4, Repeat, Drop)];
        assert_eq!(inputs(&strokes), [Input::Press(Left), Input::Release(Left)]);
    }

    #[test]
    fn a_held_space_without_releases_drops_two_pieces() {
        let strokes: Vec<_> =
            [0].into_iter().chain((250..1000).step_by(33)).map(|at| (at, Tap, Drop)).collect();
        assert_eq!(inputs(&strokes).len(), 2);
    }

    #[test]
    fn another_key_between_two_drops_lets_both_through() {
        assert_eq!(inputs(&[(0, Tap, Drop), (1, Tap, Left), (2, Tap, Drop)]).len(), 3);
    }
}
