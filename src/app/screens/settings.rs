//! The screen of settings and keys. Each change is saved at once.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::{App, KeyUse};
use crate::config::{Binding, Change, Config, KeySet, Keymap, SETTINGS, Setting, Topic};
use crate::game::Rules;
use crate::terminal::{Code, Key, KeyEvent, Stroke};
use crate::view::{Canvas, ListRow, Page};

const NO_RELEASES: &str = "This terminal does not report key releases, so this does nothing here; \
    kitty, foot, Ghostty, Alacritty and Windows Terminal do.";
const KITTY_SHORTCUTS: &str = "kitty keeps keys for itself while Ctrl and Shift are both down. To free them, put `kitty_mod super` in kitty.conf.";

pub struct Settings {
    set: KeySet,
    /// Those that the player is about to play.
    rules: &'static Rules,
    settings: Vec<&'static Setting>,
    /// A setting, or past them a binding.
    selected: usize,
    awaits_key: bool,
    /// A modifier that went down meanwhile. It is the new key if it comes up before another goes down.
    lone_modifier: Option<Key>,
    /// What became of the last key.
    answer: Option<String>,
}

impl Settings {
    /// Those of one player, or those that only two at one keyboard have.
    pub fn new(set: KeySet, rules: &'static Rules) -> Settings {
        let is_listed = |setting: &&Setting| match setting.topic {
            Some(Topic::Name) => false,
            topic => (topic == Some(Topic::SecondPlayer)) == (set == KeySet::TwoPlayers),
        };
        let settings = Vec::from_iter(SETTINGS.iter().filter(is_listed));
        // Two players come for their keys.
        let selected = if set == KeySet::TwoPlayers { settings.len() } else { 0 };
        Settings { set, rules, settings, selected, awaits_key: false, lone_modifier: None, answer: None }
    }

    fn binding(&self) -> Option<&'static Binding> {
        self.set.bindings().get(self.selected.checked_sub(self.settings.len())?)
    }

    fn take_new_key(&mut self, binding: &'static Binding, event: KeyEvent, app: &mut App) {
        let key = event.key;
        if event.is_fresh() {
            self.lone_modifier = key.code.modifier().map(|_| key);
        }
        let is_lone_modifier = self.lone_modifier == Some(key);
        let is_chosen = if is_lone_modifier { event.stroke == Stroke::Release } else { event.is_fresh() };
        if !is_chosen {
            return;
        }
        if Keymap::is_reserved(key) {
            self.awaits_key = false;
        } else if Key::named(&key.name()) != Some(key) {
            self.answer = Some("That cannot be bound: no key with Alt or Super can, nor one such as Caps Lock. Press another, or Esc.".to_owned());
        } else {
            (self.awaits_key, self.lone_modifier) = (false, None);
            self.answer = app.change_config(Change::Bind(binding, key)).map(|other| {
                format!("That was the key of \"{}\", which now has this one's old key.", other.meaning)
            });
        }
    }

    fn about_binding(&self, binding: &Binding, app: &App) -> Vec<String> {
        let (keys, keyboard) = (app.config.keymap(self.set), app.keys.keyboard);
        if self.awaits_key {
            let limits = ["shift", "shift+left"].into_iter().filter_map(Key::named);
            let limits = limits.filter_map(|key| Some(cannot_come(key, keyboard.obstacle(key)?, app)));
            return ["Press the new key, or Esc to keep the old one.".to_owned()]
                .into_iter()
                .chain(limits)
                .collect();
        }
        let mut notes = vec![match keys.own(binding.command) {
            Some(_) if self.set == KeySet::TwoPlayers => "Enter changes it; Backspace resets it.".to_owned(),
            Some(_) => {
                "Your own, in every preset. Enter changes it; Backspace goes back to the preset's.".to_owned()
            }
            None => "Enter, then the new key.".to_owned(),
        }];
        for &key in keys.of(binding.command) {
            notes.extend(keys.obstacle(key, keyboard).map(|obstacle| cannot_come(key, obstacle, app)));
        }
        let has_modifier = keys.of(binding.command).iter().any(|key| key.code.modifier().is_some());
        if has_modifier && keys.plays_with_ctrl_and_shift(keyboard) {
            notes.push(KITTY_SHORTCUTS.to_owned());
        }
        notes.extend(keys.stand_in(binding, keyboard).map(|key| format!("Here {} stands in.", key.name())));
        notes
    }

    fn binding_row(&self, binding: &Binding, app: &App) -> ListRow {
        let keys = app.config.keymap(self.set);
        let labels =
            Vec::from_iter(keys.of(binding.command).iter().map(|key| key.label(app.appearance().unicode())));
        let value = match labels.join(", ") {
            _ if self.awaits_key && self.binding().is_some_and(|it| it.command == binding.command) => {
                "press a key".into()
            }
            none if none.is_empty() => "no key".into(),
            all => all,
        };
        let own_mark = if keys.own(binding.command).is_some() { '*' } else { ' ' };
        ListRow::new(format!("  {}", binding.meaning), format!("{value} {own_mark}"))
    }
}

fn reset(setting: &'static Setting) -> Change {
    if setting.topic == Some(Topic::Keys) {
        Change::ResetCopies
    } else {
        Change::Set(setting, Config::default().into())
    }
}

fn cannot_come(key: Key, obstacle: &str, app: &App) -> String {
    format!("{} does not work here: {obstacle}.", key.label(app.appearance().unicode()))
}

fn about_setting(setting: &Setting, rules: &Rules, app: &App) -> Vec<String> {
    let (keys, keyboard) = (&app.config.keys, app.keys.keyboard);
    let mut notes = vec![setting.meaning.to_owned()];
    match setting.topic {
        Some(Topic::HeldKeys | Topic::SecondPlayer | Topic::Handling) if !rules.has_instant_keys() => notes
            .insert(0, format!("Handling does not apply to {} rules, whose timing is fixed.", rules.name)),
        Some(Topic::HeldKeys | Topic::SecondPlayer) if !keyboard.reports_releases => {
            notes.push(NO_RELEASES.to_owned())
        }
        Some(Topic::HeldKeys | Topic::SecondPlayer | Topic::Handling) => notes[0] += " From the next game.",
        Some(Topic::Keys) => {
            if let copies @ 1.. = keys.copies().len() {
                notes.push(format!("Backspace resets those (*) that only repeat a preset: {copies} here."));
            }
            if keys.plays_with_ctrl_and_shift(keyboard) {
                notes.push(KITTY_SHORTCUTS.to_owned());
            }
        }
        Some(Topic::Ghost) if !rules.ghost => notes.push(format!("The {} rules have none.", rules.name)),
        Some(Topic::Ghost | Topic::Name) | None => {}
    }
    notes
}

impl Screen for Settings {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if event.is_fresh() {
            self.answer = None;
        }
        if let Some(binding) = self.binding().filter(|_| self.awaits_key) {
            self.take_new_key(binding, event, app);
            return Next::Stay;
        }
        let nav = list::navigate(event, &mut self.selected, self.settings.len() + self.set.bindings().len());
        match (nav, self.binding()) {
            (Nav::Left | Nav::Right | Nav::Enter, None) => {
                app.change_config(app.config.step(self.settings[self.selected], nav != Nav::Left));
            }
            (Nav::Enter, Some(_)) => self.awaits_key = true,
            (Nav::Other, binding) if matches!(event.key.code, Code::Backspace | Code::Delete) => {
                let other = app.change_config(
                    binding.map_or_else(|| reset(self.settings[self.selected]), Change::Reset),
                );
                self.answer = other.map(|other| format!("It took its key back from \"{}\".", other.meaning));
            }
            (Nav::Other, _) => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        if self.awaits_key { KeyUse::Rebinding } else { KeyUse::Menu }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let title = if self.set == KeySet::OnePlayer { "SETTINGS" } else { "KEYS FOR TWO" };
        let mut page = Page::new(title, &["arrows choose and change", "backspace reset", "esc back"]);
        for (row, setting) in self.settings.iter().enumerate() {
            let value = setting.value(&app.config).label();
            page.rows.push(list::choice_row(setting.label, &value, row == self.selected));
        }
        page.rows.extend(self.set.bindings().iter().map(|binding| self.binding_row(binding, app)));
        page.selected = Some(self.selected);
        page.notes = match (&self.answer, self.binding()) {
            (Some(answer), _) => vec![answer.clone()],
            (None, Some(binding)) => self.about_binding(binding, app),
            (None, None) => about_setting(self.settings[self.selected], self.rules, app),
        };
        page.draw(canvas, Page::area(canvas));
    }
}
