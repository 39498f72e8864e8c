//! Which keys are down and whether releases are reported; and from that, the game's inputs.

use std::time::{Duration, Instant};

use super::meaning::{KeyUse, meant_key};
use crate::config::Keymap;
use crate::game::{Action, Input};
use crate::round::Side;
use crate::terminal::{Code, Key, KeyEvent, Keyboard, RawKey, Stroke};

/// Where releases are not reported, hard drops closer than this are one held key.
const HELD_DROP_GAP: Duration = Duration::from_millis(100);

/// More keys than anyone holds at once.
const MOST_DOWN: usize = 10;

/// What a key does, and to whose piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Control {
    pub side: Side,
    pub action: Action,
}

struct DownKey {
    /// The bare key, because Shift may come or go before the release.
    code: Code,
    meant: Key,
    since: Instant,
    /// What it holds down in the game, if it has reached one.
    control: Option<Control>,
}

#[derive(Default)]
pub struct KeyTracker {
    pub keyboard: Keyboard,
    /// Oldest first. Taps are among them, in case their releases turn out to be reported.
    down: Vec<DownKey>,
    last_tracked: Option<Code>,
    /// What the key that came up last was holding down.
    released: Option<Control>,
    last_drop: Option<(Side, Instant)>,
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
            self.released = known.and_then(|known| self.down.remove(known).control);
            if stroke != Stroke::Release {
                self.down.push(DownKey { code: raw.code, meant, since: at, control: None });
            }
        }
        if self.down.len() > MOST_DOWN
            && let Some(idle) = self.down.iter().position(|key| key.control.is_none())
        {
            self.down.remove(idle);
        }
        let typed = match (raw.code, meant) {
            (Code::Char(plain), Key { code: Code::Char(_), ctrl: false, .. }) => raw.shifted.or(Some(plain)),
            _ => None,
        };
        KeyEvent { key: meant, typed, stroke, at }
    }

    /// What the key last tracked does in a game. `control` is what it is bound to, if it moves a piece.
    pub fn input(&mut self, event: KeyEvent, control: Option<Control>) -> Option<(Side, Input)> {
        if event.stroke == Stroke::Release {
            let released = self.released.take()?;
            let is_up = self.down.iter().all(|key| key.control != Some(released));
            return is_up.then_some((released.side, Input::Release(released.action)));
        }
        let last_drop = self.last_drop.take();
        let Control { side, action } = control?;
        if event.stroke == Stroke::Tap {
            self.last_drop = (action == Action::Drop).then_some((side, event.at));
            let is_repeat = action == Action::Drop
                && last_drop
                    .is_some_and(|(dropper, then)| dropper == side && event.at - then < HELD_DROP_GAP);
            return (!is_repeat).then_some((side, Input::Tap(action)));
        }
        let key = self.down.iter_mut().find(|key| Some(key.code) == self.last_tracked)?;
        // A repeat shows that a key is down whose press was taken as a tap, or came in a pause.
        if event.stroke == Stroke::Repeat && (key.control.is_some() || !is_steady(action)) {
            return None;
        }
        (key.control, key.since) = (control, event.at);
        Some((side, Input::Press(action)))
    }

    /// The keys that are down no longer act on a game, until they repeat.
    pub fn detach(&mut self) {
        self.last_drop = None;
        for key in &mut self.down {
            key.control = None;
        }
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// The moves and the soft drops that are held, for a game that starts now. Other keys are detached.
    pub fn carry_over(&mut self) -> Vec<Control> {
        for key in &mut self.down {
            key.control = key.control.filter(|control| is_steady(control.action));
        }
        self.down.iter().filter_map(|key| key.control).collect()
    }

    /// As [`KeyTracker::carry_over`], with a hold and then a turn before the moves, whenever they went down.
    pub fn give_to_first_piece(&mut self, control_of: impl Fn(Key) -> Option<Control>) -> Vec<Control> {
        let is_given =
            |action: Action| is_steady(action) || action == Action::Hold || action.turn().is_some();
        let mut held = Vec::new();
        for key in self.down.iter_mut().filter(|_| self.keyboard.reports_releases) {
            key.control = control_of(key.meant).filter(|control| is_given(control.action));
            held.extend(key.control.filter(|control| !held.contains(control)));
        }
        held.sort_by_key(|control| (is_steady(control.action), control.action != Action::Hold));
        held
    }

    /// When the latest of the sideways moves that a player holds went down.
    pub fn moving_since(&self, side: Side) -> Option<Instant> {
        let moves = [Action::Left, Action::Right].map(|action| Some(Control { side, action }));
        self.down.iter().filter(|key| moves.contains(&key.control)).map(|key| key.since).max()
    }
}

/// It moves the piece a step at a time for as long as it is held.
fn is_steady(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right | Action::Down)
}
