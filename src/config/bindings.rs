//! The commands, and their keys in each preset.

use crate::game::{Action, Rules};
use crate::round::Side;
use crate::terminal::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    Play(Action),
    /// Whichever way the rule set turns.
    Turn,
    /// A key of one of two players at one keyboard.
    Seat(Side, Action),
    Pause,
    Restart,
    Quit,
    Undo,
    Redo,
    Edit,
    Watch,
    Hint,
    Review,
}

impl Command {
    /// Whose piece it plays, if any.
    pub fn side(self) -> Side {
        if let Command::Seat(side, _) = self { side } else { Side::First }
    }

    pub fn key_set(self) -> KeySet {
        if let Command::Seat(..) = self { KeySet::TwoPlayers } else { KeySet::OnePlayer }
    }

    /// What it does to a piece under these rules.
    pub fn action(self, rules: &Rules) -> Option<Action> {
        match self {
            Command::Play(action) | Command::Seat(_, action) => {
                Some(action).filter(|&action| rules.allows(action))
            }
            Command::Turn => Some(rules.main_turn),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    Arrows,
    Wasd,
    Vi,
    Guideline,
}

/// Within a set no key has two commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySet {
    OnePlayer,
    TwoPlayers,
}

impl KeySet {
    pub const BOTH: [KeySet; 2] = [KeySet::OnePlayer, KeySet::TwoPlayers];

    pub fn bindings(self) -> &'static [Binding] {
        if self == KeySet::OnePlayer { BINDINGS } else { SEAT_BINDINGS }
    }

    /// Its name in the settings file.
    pub fn table(self) -> &'static str {
        if self == KeySet::OnePlayer { "keys" } else { "two_players" }
    }
}

type Text = &'static str;

pub struct Binding {
    pub command: Command,
    /// Its name in the settings file.
    pub name: Text,
    pub meaning: Text,
    /// Its keys in each [`Preset`].
    keys: [Text; 4],
}

const fn binding(command: Command, name: Text, meaning: Text, keys: [Text; 4]) -> Binding {
    Binding { command, name, meaning, keys }
}

impl Binding {
    pub fn keys_in(&self, preset: Preset) -> impl Iterator<Item = Key> {
        self.keys[preset as usize].split(' ').map(|name| Key::named(name).expect("a test reads every preset"))
    }
}

pub const BINDINGS: &[Binding] = {
    use {Action::*, Command::*};
    &[
        binding(Play(Left), "left", "move left", ["left", "a", "h", "left"]),
        binding(Play(Right), "right", "move right", ["right", "d", "l", "right"]),
        binding(Play(Down), "down", "soft drop", ["down", "s", "j", "down"]),
        binding(Play(Drop), "drop", "hard drop", ["space"; 4]),
        binding(Turn, "turn", "turn", ["up", "w", "k", "up"]),
        binding(Play(Cw), "cw", "turn clockwise", ["x", "k", "x", "x"]),
        binding(Play(Ccw), "ccw", "turn back", ["z", "j", "z", "ctrl z"]),
        binding(Play(Half), "180", "turn 180", ["a", "l", "a", "a"]),
        binding(Play(Hold), "hold", "hold", ["c", "c", "c", "shift c"]),
        binding(Play(Leftmost), "leftmost", "to the left wall", ["shift+left", "z", "b", "shift+left"]),
        binding(Play(Rightmost), "rightmost", "to the right wall", ["shift+right", "x", "w", "shift+right"]),
        binding(Play(Floor), "floor", "to the floor", ["shift+down", "f", "g", "shift+down"]),
        binding(Pause, "pause", "pause and menu", ["p"; 4]),
        binding(Restart, "restart", "restart", ["r"; 4]),
        binding(Quit, "quit", "quit", ["q"; 4]),
        binding(Undo, "undo", "undo, in practice", ["u"; 4]),
        binding(Redo, "redo", "redo, in practice", ["i"; 4]),
        binding(Edit, "edit", "edit, in practice", ["e"; 4]),
        binding(Watch, "watch", "watch, at game over", ["w", "t", "t", "w"]),
        binding(Review, "review", "review, at game over", ["v"; 4]),
        binding(Hint, "hint", "hint; the game then does not rank", ["h", "h", "/", "h"]),
    ]
};

/// The same in every preset. None needs Shift, which would modify the other player's keys too.
const SEAT_BINDINGS: &[Binding] = {
    use {Action::*, Command::Seat, Side::*};
    &[
        binding(Seat(First, Left), "first_left", "left player: move left", ["a"; 4]),
        binding(Seat(First, Right), "first_right", "left player: move right", ["d"; 4]),
        binding(Seat(First, Down), "first_down", "left player: soft drop", ["s"; 4]),
        binding(Seat(First, Drop), "first_drop", "left player: hard drop", ["space"; 4]),
        binding(Seat(First, Cw), "first_cw", "left player: turn clockwise", ["w"; 4]),
        binding(Seat(First, Ccw), "first_ccw", "left player: turn back", ["e"; 4]),
        binding(Seat(First, Half), "first_180", "left player: turn 180", ["r"; 4]),
        binding(Seat(First, Hold), "first_hold", "left player: hold", ["c"; 4]),
        binding(Seat(First, Leftmost), "first_leftmost", "left player: to the left wall", ["z"; 4]),
        binding(Seat(First, Rightmost), "first_rightmost", "left player: to the right wall", ["x"; 4]),
        binding(Seat(First, Floor), "first_floor", "left player: to the floor", ["f"; 4]),
        binding(Seat(Second, Left), "second_left", "right player: move left", ["left"; 4]),
        binding(Seat(Second, Right), "second_right", "right player: move right", ["right"; 4]),
        binding(Seat(Second, Down), "second_down", "right player: soft drop", ["down"; 4]),
        binding(Seat(Second, Drop), "second_drop", "right player: hard drop", ["enter"; 4]),
        binding(Seat(Second, Cw), "second_cw", "right player: turn clockwise", ["up"; 4]),
        binding(Seat(Second, Ccw), "second_ccw", "right player: turn back", ["k"; 4]),
        binding(Seat(Second, Half), "second_180", "right player: turn 180", ["i"; 4]),
        binding(Seat(Second, Hold), "second_hold", "right player: hold", ["l"; 4]),
        binding(Seat(Second, Leftmost), "second_leftmost", "right player: to the left wall", [","; 4]),
        binding(Seat(Second, Rightmost), "second_rightmost", "right player: to the right wall", ["."; 4]),
        binding(Seat(Second, Floor), "second_floor", "right player: to the floor", ["m"; 4]),
    ]
};
