//! Which keys are down and whether releases are reported; and from that, the game's inputs.

use std::time::{Duration, Instant};

use crate::game::{Action, Input};
use crate::terminal::{Code, KeyEvent, Stroke};

/// Where releases are not reported, hard drops closer than this are one held key.
const DROP_GUARD: Duration = Duration::from_millis(100);

struct DownKey {
    /// The bare key, because Shift may come or go before the release.
    code: Code,
    since: Instant,
    /// What it holds down in the game, if it has reached one.
    action: Option<Action>,
}

#[derive(Default)]
pub struct KeyTracker {
    /// Known once a release or a repeat has come; until then keys are taps.
    pub reports_releases: bool,
    /// Windows sends a repeat as one more press.
    repeats_as_presses: bool,
    down: Vec<DownKey>,
    /// What the key that came up last was holding down.
    released: Option<Action>,
    last_drop: Option<Instant>,
}

impl KeyTracker {
    pub fn new(windows: bool) -> KeyTracker {
        KeyTracker { reports_releases: windows, repeats_as_presses: windows, ..KeyTracker::default() }
    }

    /// Takes note of every key from the terminal, and gives it with its true stroke.
    pub fn track(&mut self, raw: KeyEvent) -> KeyEvent {
        self.reports_releases |= raw.stroke != Stroke::Press;
        let known = self.down.iter().position(|key| key.code == raw.key.code);
        let stroke = match raw.stroke {
            Stroke::Press if !self.reports_releases => return KeyEvent { stroke: Stroke::Tap, ..raw },
            Stroke::Press if self.repeats_as_presses && known.is_some() => Stroke::Repeat,
            stroke => stroke,
        };
        if stroke != Stroke::Repeat || known.is_none() {
            self.released = known.and_then(|known| self.down.remove(known).action);
            if stroke != Stroke::Release {
                self.down.push(DownKey { code: raw.key.code, since: raw.at, action: None });
            }
        }
        KeyEvent { stroke, ..raw }
    }

    /// What the key last tracked does in a game. `action` is what it is bound to, if it moves a piece.
    pub fn input(&mut self, event: KeyEvent, action: Option<Action>) -> Option<Input> {
        if event.stroke == Stroke::Release {
            let released = self.released.take()?;
            return self
                .down
                .iter()
                .all(|key| key.action != Some(released))
                .then_some(Input::Release(released));
        }
        let last_drop = self.last_drop.take();
        let action = action?;
        if event.stroke == Stroke::Tap {
            self.last_drop = (action == Action::Drop).then_some(event.at);
            let is_repeat = self.last_drop.zip(last_drop).is_some_and(|(now, last)| now - last < DROP_GUARD);
            return (!is_repeat).then_some(Input::Tap(action));
        }
        let key = self.down.iter_mut().find(|key| key.code == event.key.code)?;
        // A repeat shows that a key is down whose press was taken as a tap, or came in a pause.
        if event.stroke == Stroke::Repeat && (key.action.is_some() || !is_steady(action)) {
            return None;
        }
        (key.action, key.since) = (Some(action), event.at);
        Some(Input::Press(action))
    }

    /// The keys that are down no longer act on a game, until they repeat.
    pub fn detach(&mut self) {
        self.last_drop = None;
        for key in &mut self.down {
            key.action = None;
        }
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// The moves and the soft drop that are held, for a game that starts now. Other keys are detached.
    pub fn carry_over(&mut self) -> Vec<Action> {
        for key in &mut self.down {
            key.action = key.action.filter(|&action| is_steady(action));
        }
        self.down.iter().filter_map(|key| key.action).collect()
    }

    /// When the latest of the sideways moves that are held went down.
    pub fn moving_since(&self) -> Option<Instant> {
        let moves = self.down.iter().filter(|key| matches!(key.action, Some(Action::Left | Action::Right)));
        moves.map(|key| key.since).max()
    }
}

/// It moves the piece a step at a time for as long as it is held.
fn is_steady(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right | Action::Down)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action::*;
    use crate::terminal::Key;
    use Stroke::{Press, Release, Repeat};

    /// The strokes come 33 ms apart, as a terminal repeats them.
    fn inputs(windows: bool, strokes: &[(Stroke, Action)]) -> Vec<Input> {
        let (mut keys, start) = (KeyTracker::new(windows), Instant::now());
        let input = |(number, &(stroke, action)): (u32, &(Stroke, Action))| {
            let key = Key::new(Code::Function(action as u8), false, false);
            let event = keys.track(KeyEvent { key, stroke, at: start + Duration::from_millis(33) * number });
            keys.input(event, Some(action))
        };
        (0..).zip(strokes).filter_map(input).collect()
    }

    #[test]
    fn keys_are_taps_until_a_release_has_come_and_a_held_keys_repeats_do_nothing() {
        let strokes = [Press, Release, Press, Repeat, Release].map(|stroke| (stroke, Left));
        assert_eq!(inputs(false, &strokes), [Input::Tap(Left), Input::Press(Left), Input::Release(Left)]);
        assert_eq!(inputs(false, &[(Repeat, Drop), (Repeat, Left)]), [Input::Press(Left)]);
    }

    #[test]
    fn a_second_press_on_windows_is_a_repeat() {
        let strokes = [Press, Press, Release].map(|stroke| (stroke, Cw));
        assert_eq!(inputs(true, &strokes), [Input::Press(Cw), Input::Release(Cw)]);
    }

    #[test]
    fn a_held_space_without_releases_is_one_drop_unless_another_key_comes_between() {
        assert_eq!(inputs(false, &[(Press, Drop); 20]).len(), 1);
        assert_eq!(inputs(false, &[(Press, Drop), (Press, Left), (Press, Drop)]).len(), 3);
    }
}
