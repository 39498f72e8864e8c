//! Which keys are down and whether releases are reported; and from that, the game's inputs.

use std::time::{Duration, Instant};

use super::meaning::{KeyUse, meant_key};
use crate::config::Keymap;
use crate::game::{Action, Input};
use crate::terminal::{Code, Key, KeyEvent, Keyboard, RawKey, Stroke};

/// Where releases are not reported, hard drops closer than this are one held key.
const HELD_DROP_GAP: Duration = Duration::from_millis(100);

/// More keys than anyone holds at once.
const MOST_DOWN: usize = 10;

struct DownKey {
    /// The bare key, because Shift may come or go before the release.
    code: Code,
    meant: Key,
    since: Instant,
    /// What it holds down in the game, if it has reached one.
    action: Option<Action>,
}

#[derive(Default)]
pub struct KeyTracker {
    pub keyboard: Keyboard,
    /// Oldest first. Taps are among them, in case their releases turn out to be reported.
    down: Vec<DownKey>,
    last_tracked: Option<Code>,
    /// What the key that came up last was holding down.
    released: Option<Action>,
    last_drop: Option<Instant>,
}

impl KeyTracker {
    pub fn new(keyboard: Keyboard) -> KeyTracker {
        KeyTracker { keyboard, ..KeyTracker::default() }
    }

    /// Takes note of every key from the terminal, and gives the key that is meant with its true stroke.
    pub fn track(&mut self, raw: RawKey, at: Instant, keys: &Keymap, key_use: KeyUse) -> KeyEvent {
        // Only a terminal that reports releases sends a modifier alone.
        self.keyboard.reports_releases |= raw.stroke != Stroke::Press || raw.code.modifier().is_some();
        self.last_tracked = Some(raw.code);
        let known = self.down.iter().position(|key| key.code == raw.code);
        let stroke = match raw.stroke {
            Stroke::Press if !self.keyboard.reports_releases => Stroke::Tap,
            Stroke::Press if self.keyboard.is_windows && known.is_some() => Stroke::Repeat,
            stroke => stroke,
        };
        let down: Vec<Code> = self.down.iter().map(|key| key.code).collect();
        let meant = meant_key(raw, &down, keys, key_use);
        if stroke != Stroke::Repeat || known.is_none() {
            self.released = known.and_then(|known| self.down.remove(known).action);
            if stroke != Stroke::Release {
                self.down.push(DownKey { code: raw.code, meant, since: at, action: None });
            }
        }
        if self.down.len() > MOST_DOWN
            && let Some(idle) = self.down.iter().position(|key| key.action.is_none())
        {
            self.down.remove(idle);
        }
        KeyEvent { key: meant, stroke, at }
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
            let is_repeat =
                self.last_drop.zip(last_drop).is_some_and(|(now, last)| now - last < HELD_DROP_GAP);
            return (!is_repeat).then_some(Input::Tap(action));
        }
        let key = self.down.iter_mut().find(|key| Some(key.code) == self.last_tracked)?;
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

    /// As [`KeyTracker::carry_over`], with a hold and then a turn before the moves, whenever they went down.
    pub fn give_to_first_piece(&mut self, action_of: impl Fn(Key) -> Option<Action>) -> Vec<Action> {
        let is_initial = |action: Action| action == Action::Hold || action.turn().is_some();
        let mut held = Vec::new();
        for key in self.down.iter_mut().filter(|_| self.keyboard.reports_releases) {
            key.action = action_of(key.meant).filter(|&action| is_steady(action) || is_initial(action));
            held.extend(key.action.filter(|action| !held.contains(action)));
        }
        held.sort_by_key(|&action| (is_steady(action), action != Action::Hold));
        held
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
