//! The keys in force: a preset, with the player's own lying over it.

use std::collections::{HashMap, HashSet};

use strum::VariantArray;

use super::bindings::{Binding, Command, KeySet, Preset};
use crate::game::Action;
use crate::terminal::{Code, Key, Keyboard};

/// No key has two commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    set: KeySet,
    preset: Preset,
    /// They outlive a change of the preset.
    own: HashMap<Command, Vec<Key>>,
    /// Worked out from the other two, for every command.
    in_force: HashMap<Command, Vec<Key>>,
}

impl Keymap {
    /// An own key is taken from the command that has it in the preset.
    pub fn new(set: KeySet, preset: Preset, own: HashMap<Command, Vec<Key>>) -> Keymap {
        let taken: HashSet<&Key> = own.values().flatten().collect();
        let mut in_force = own.clone();
        for binding in set.bindings() {
            let from_preset = || binding.keys_in(preset).filter(|key| !taken.contains(key)).collect();
            in_force.entry(binding.command).or_insert_with(from_preset);
        }
        Keymap { set, preset, own, in_force }
    }

    pub(super) fn set_preset(&mut self, preset: Preset) {
        *self = Keymap::new(self.set, preset, self.own.clone());
    }

    /// These always lead to the menu or out, whatever the settings say.
    pub fn is_reserved(key: Key) -> bool {
        key.code == Code::Esc || key == Key::INTERRUPT || key == Key::SUSPEND
    }

    pub fn of(&self, command: Command) -> &[Key] {
        &self.in_force[&command]
    }

    /// None if the command has the preset's keys.
    pub fn own(&self, command: Command) -> Option<&[Key]> {
        self.own.get(&command).map(Vec::as_slice)
    }

    pub fn owner(&self, key: Key) -> Option<&'static Binding> {
        self.set.bindings().iter().find(|binding| self.of(binding.command).contains(&key))
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        // Left Shift is Shift too, and Shift with an arrow that arrow.
        let wider = Key { code: key.code.modifier().unwrap_or(key.code), shift: false, ..key };
        let owner = self.owner(key).or_else(|| self.owner(wider));
        if key.code == Code::Esc { Some(Command::Pause) } else { owner.map(|owner| owner.command) }
    }

    /// If another binding is left with no key, it gets this one's old keys and is returned.
    pub fn bind(&mut self, command: Command, key: Key) -> Option<&'static Binding> {
        let owner = self.owner(key).filter(|owner| owner.command != command);
        let emptied = owner.filter(|owner| self.of(owner.command) == [key]);
        let mut own = self.own.clone();
        for keys in own.values_mut() {
            keys.retain(|&kept| kept != key);
        }
        own.extend(emptied.map(|other| (other.command, self.of(command).to_vec())));
        own.insert(command, vec![key]);
        *self = Keymap::new(self.set, self.preset, own);
        emptied
    }

    /// Gives a command the preset's keys again. If another has taken them all, as after a swap, that one
    /// gives one up, and is returned.
    pub fn reset(&mut self, binding: &Binding) -> Option<&'static Binding> {
        self.own.remove(&binding.command);
        self.set_preset(self.preset);
        let key = binding.keys_in(self.preset).next().filter(|_| self.of(binding.command).is_empty())?;
        let taker = self.owner(key)?;
        let keys = self.own.get_mut(&taker.command)?;
        keys.retain(|&kept| kept != key);
        if keys.is_empty() {
            self.reset(taker);
        }
        self.set_preset(self.preset);
        Some(taker)
    }

    /// The commands whose own keys only repeat a preset's, as in a file that `modoki config` printed.
    pub fn copies(&self) -> Vec<Command> {
        let is_copy = |binding: &&Binding| {
            let is_as_in = |own: &[Key], preset: Preset| binding.keys_in(preset).eq(own.iter().copied());
            self.own(binding.command)
                .is_some_and(|own| Preset::VARIANTS.iter().any(|&preset| is_as_in(own, preset)))
        };
        self.set.bindings().iter().filter(is_copy).map(|binding| binding.command).collect()
    }

    pub fn reset_copies(&mut self) {
        for command in self.copies() {
            self.own.remove(&command);
        }
        self.set_preset(self.preset);
    }

    /// Both are bound and work on this keyboard, so a player will hold them together.
    pub fn plays_with_ctrl_and_shift(&self, keyboard: Keyboard) -> bool {
        let is_bound = |sides: [Code; 2]| sides.iter().any(|&side| self.command(side.into()).is_some());
        keyboard.sends_modifiers_alone()
            && is_bound([Code::LeftCtrl, Code::RightCtrl])
            && is_bound([Code::LeftShift, Code::RightShift])
    }

    /// Why a key does not work in play on this keyboard, if it does not.
    pub fn obstacle(&self, key: Key, keyboard: Keyboard) -> Option<&'static str> {
        let only_play = |sides: [Code; 2]| {
            keyboard.sends_modifiers_alone() && sides.iter().all(|&side| self.command(side.into()).is_some())
        };
        if key.shift && only_play([Code::LeftShift, Code::RightShift]) {
            Some("Shift is bound, so it modifies no key")
        } else if key.ctrl && only_play([Code::LeftCtrl, Code::RightCtrl]) {
            Some("Ctrl is bound, so it modifies no key")
        } else {
            keyboard.obstacle(key)
        }
    }

    /// A free key for a command none of whose keys this terminal can send.
    pub fn stand_in(&self, binding: &Binding, keyboard: Keyboard) -> Option<Key> {
        let keys = self.of(binding.command);
        if keys.is_empty() || keys.iter().any(|&key| keyboard.obstacle(key).is_none()) {
            return None;
        }
        let spare = match binding.command {
            Command::Play(Action::Leftmost) => Key::named("s"),
            Command::Play(Action::Rightmost) => Key::named("d"),
            Command::Play(Action::Floor) => Key::named("f"),
            _ => None,
        };
        let mut candidates = binding.keys_in(self.preset).chain(spare);
        candidates.find(|&key| keyboard.obstacle(key).is_none() && self.owner(key).is_none())
    }

    /// As [`Keymap::command`], with the stand-ins.
    pub fn command_on(&self, key: Key, keyboard: Keyboard) -> Option<Command> {
        let stood_in_for =
            || self.set.bindings().iter().find(|binding| self.stand_in(binding, keyboard) == Some(key));
        self.command(key).or_else(|| Some(stood_in_for()?.command))
    }

    /// The key to tell the player of: the first that works here.
    pub fn first_on(&self, command: Command, keyboard: Keyboard) -> Option<Key> {
        let stand_in = || {
            self.stand_in(self.set.bindings().iter().find(|binding| binding.command == command)?, keyboard)
        };
        self.of(command).iter().copied().find(|&key| self.obstacle(key, keyboard).is_none()).or_else(stand_in)
    }
}
