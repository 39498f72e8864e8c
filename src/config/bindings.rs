//! The table of key bindings: each command's name in `config.toml`, its description and its default keys.
//!
//! The default keys come in four presets. The player picks one and may override single bindings, and
//! [`Keymap`](super::Keymap) works out the result.

use strum::VariantArray;

use super::Command;
use crate::game::Action;
use crate::round::Side;
use crate::terminal::Key;

/// A built-in choice of default keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    Arrows,
    Wasd,
    /// Moves with `h`, `j` and `l`, like the vi editor.
    Vi,
    /// The layout of most modern games of this genre, in which Shift holds and Ctrl rotates.
    Guideline,
}

const PRESET_COUNT: usize = Preset::VARIANTS.len();

/// A group of bindings that are active together. Within one set a key has at most one command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeySet {
    /// The keys of a player who has the keyboard to themselves.
    OnePlayer,
    /// The keys of two players who share a keyboard.
    TwoPlayers,
}

impl KeySet {
    pub const ALL: [KeySet; 2] = [KeySet::OnePlayer, KeySet::TwoPlayers];

    /// Returns the set's bindings, in the order in which they are shown to the player.
    pub fn bindings(self) -> &'static [Binding] {
        match self {
            KeySet::OnePlayer => ONE_PLAYER_BINDINGS,
            KeySet::TwoPlayers => TWO_PLAYER_BINDINGS,
        }
    }

    /// Returns the name of the TOML table that holds the set's keys in `config.toml`.
    pub fn table_name(self) -> &'static str {
        match self {
            KeySet::OnePlayer => "keys",
            KeySet::TwoPlayers => "two_players",
        }
    }
}

/// A command, with its name in the settings file, its description and its default keys.
pub struct Binding {
    pub command: Command,
    /// The command's name in `config.toml`.
    pub name: &'static str,
    /// A few words for the player about what the command does.
    pub description: &'static str,
    /// The names of the default keys in each [`Preset`], in the order of its variants. Several keys for one
    /// preset are separated by spaces.
    preset_keys: [&'static str; PRESET_COUNT],
}

impl Binding {
    /// Returns the keys that the command has by default in a preset.
    pub fn keys_in(&self, preset: Preset) -> impl Iterator<Item = Key> {
        let key_names = self.preset_keys[preset as usize].split(' ');
        key_names.map(|name| Key::from_name(name).expect("a unit test checks the key names of every preset"))
    }
}

/// Creates a [`Binding`], so that each row of the tables below fits on one line.
const fn binding(
    command: Command,
    name: &'static str,
    description: &'static str,
    preset_keys: [&'static str; PRESET_COUNT],
) -> Binding {
    Binding { command, name, description, preset_keys }
}

/// The bindings for one player. The columns are the command, its name in the file, its description, and its
/// keys in the presets `arrows`, `wasd`, `vi` and `guideline`.
///
/// [`Command::Piece`] wraps an action on the falling piece. [`Command::RotateInDefaultDirection`] rotates in
/// whichever direction the rule set uses by default. `Edit` opens the board editor. After a game, `Watch`
/// plays its replay and `Review` opens an analysis of its mistakes.
pub const ONE_PLAYER_BINDINGS: &[Binding] = {
    use {Action::*, Command::*};
    &[
        binding(Piece(Left), "left", "move left", ["left", "a", "h", "left"]),
        binding(Piece(Right), "right", "move right", ["right", "d", "l", "right"]),
        binding(Piece(SoftDrop), "down", "soft drop", ["down", "s", "j", "down"]),
        binding(Piece(HardDrop), "drop", "hard drop", ["space"; 4]),
        binding(RotateInDefaultDirection, "turn", "rotate", ["up", "w", "k", "up"]),
        binding(Piece(RotateCw), "cw", "rotate right", ["x", "k", "x", "x"]),
        binding(Piece(RotateCcw), "ccw", "rotate left", ["z", "j", "z", "ctrl z"]),
        binding(Piece(Rotate180), "180", "rotate 180", ["a", "l", "a", "a"]),
        binding(Piece(Hold), "hold", "hold", ["c", "c", "c", "shift c"]),
        binding(Piece(ToLeftWall), "leftmost", "move to left wall", ["shift+left", "z", "b", "shift+left"]),
        binding(
            Piece(ToRightWall),
            "rightmost",
            "move to right wall",
            ["shift+right", "x", "w", "shift+right"],
        ),
        binding(Piece(ToFloor), "floor", "soft drop to floor", ["shift+down", "f", "g", "shift+down"]),
        binding(Pause, "pause", "pause and menu", ["p"; 4]),
        binding(Restart, "restart", "restart", ["r"; 4]),
        binding(Quit, "quit", "quit", ["q"; 4]),
        binding(Undo, "undo", "undo (in practice)", ["u"; 4]),
        binding(Redo, "redo", "redo (in practice)", ["i"; 4]),
        binding(EditBoard, "edit", "edit board (in practice)", ["e"; 4]),
        binding(WatchReplay, "watch", "watch the finished game", ["w", "t", "t", "w"]),
        binding(ReviewGame, "review", "review the finished game", ["v"; 4]),
        binding(ShowHint, "hint", "hint (no high score)", ["h", "h", "/", "h"]),
    ]
};

/// The bindings for two players who share a keyboard. The columns are as in [`ONE_PLAYER_BINDINGS`].
///
/// The keys are the same in every preset. None of them needs Shift, because holding it would also modify
/// the other player's keys.
const TWO_PLAYER_BINDINGS: &[Binding] = {
    use {Action::*, Command::SharedKeyboard, Side::*};
    &[
        binding(SharedKeyboard(First, Left), "first_left", "left player: move left", ["a"; 4]),
        binding(SharedKeyboard(First, Right), "first_right", "left player: move right", ["d"; 4]),
        binding(SharedKeyboard(First, SoftDrop), "first_down", "left player: soft drop", ["s"; 4]),
        binding(SharedKeyboard(First, HardDrop), "first_drop", "left player: hard drop", ["space"; 4]),
        binding(SharedKeyboard(First, RotateCw), "first_cw", "left player: rotate right", ["w"; 4]),
        binding(SharedKeyboard(First, RotateCcw), "first_ccw", "left player: rotate left", ["e"; 4]),
        binding(SharedKeyboard(First, Rotate180), "first_180", "left player: rotate 180", ["r"; 4]),
        binding(SharedKeyboard(First, Hold), "first_hold", "left player: hold", ["c"; 4]),
        binding(
            SharedKeyboard(First, ToLeftWall),
            "first_leftmost",
            "left player: move to left wall",
            ["z"; 4],
        ),
        binding(
            SharedKeyboard(First, ToRightWall),
            "first_rightmost",
            "left player: move to right wall",
            ["x"; 4],
        ),
        binding(SharedKeyboard(First, ToFloor), "first_floor", "left player: soft drop to floor", ["f"; 4]),
        binding(SharedKeyboard(Second, Left), "second_left", "right player: move left", ["left"; 4]),
        binding(SharedKeyboard(Second, Right), "second_right", "right player: move right", ["right"; 4]),
        binding(SharedKeyboard(Second, SoftDrop), "second_down", "right player: soft drop", ["down"; 4]),
        binding(SharedKeyboard(Second, HardDrop), "second_drop", "right player: hard drop", ["enter"; 4]),
        binding(SharedKeyboard(Second, RotateCw), "second_cw", "right player: rotate right", ["up"; 4]),
        binding(SharedKeyboard(Second, RotateCcw), "second_ccw", "right player: rotate left", ["k"; 4]),
        binding(SharedKeyboard(Second, Rotate180), "second_180", "right player: rotate 180", ["i"; 4]),
        binding(SharedKeyboard(Second, Hold), "second_hold", "right player: hold", ["l"; 4]),
        binding(
            SharedKeyboard(Second, ToLeftWall),
            "second_leftmost",
            "right player: move to left wall",
            [","; 4],
        ),
        binding(
            SharedKeyboard(Second, ToRightWall),
            "second_rightmost",
            "right player: move to right wall",
            ["."; 4],
        ),
        binding(
            SharedKeyboard(Second, ToFloor),
            "second_floor",
            "right player: soft drop to floor",
            ["m"; 4],
        ),
    ]
};
