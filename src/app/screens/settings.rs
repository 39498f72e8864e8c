//! The screen of settings and keys. Each change is saved at once.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::{App, KeyUse};
use crate::config::{BINDINGS, Keymap, SETTINGS};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page};

const NO_RELEASES: &str = "This terminal does not report key releases, so the three repeat settings do nothing here; \
    kitty, foot, Ghostty, Alacritty and Windows Terminal do.";

#[derive(Default)]
pub struct Settings {
    /// A setting, or past them a binding.
    selected: usize,
    awaits_key: bool,
    /// The meaning of the binding that the last change took a key from.
    swapped_with: Option<&'static str>,
}

impl Settings {
    fn about_selected(&self) -> String {
        match (self.swapped_with, SETTINGS.get(self.selected)) {
            (Some(other), _) => format!("That was the key of \"{other}\", which now has this one's old key."),
            (_, Some(setting)) => [setting.meaning, setting.in_menu].concat(),
            _ if self.awaits_key => "Press the new key, or Esc to keep the old one.".to_owned(),
            _ => "Enter, then the new key.".to_owned(),
        }
    }
}

impl Screen for Settings {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if event.is_fresh() {
            self.swapped_with = None;
        }
        if self.awaits_key {
            self.awaits_key = !event.is_fresh();
            if event.is_fresh() && !Keymap::is_reserved(event.key) {
                let command = BINDINGS[self.selected - SETTINGS.len()].command;
                let other = app.change_config(|config| config.keys.bind(command, event.key));
                self.swapped_with = other.map(|other| other.meaning);
            }
            return Next::Stay;
        }
        let nav = list::navigate(event, &mut self.selected, SETTINGS.len() + BINDINGS.len());
        match (nav, SETTINGS.get(self.selected)) {
            (Nav::Left | Nav::Right | Nav::Enter, Some(setting)) => {
                app.change_config(|config| config.change(setting, |value| value.step(nav != Nav::Left)));
            }
            (Nav::Enter, None) => self.awaits_key = true,
            (Nav::Other, _) => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn key_use(&self) -> KeyUse {
        if self.awaits_key { KeyUse::Rebinding } else { KeyUse::Menu }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = Page::new("SETTINGS", &["arrows choose and change", "esc back"]);
        for (row, setting) in SETTINGS.iter().enumerate() {
            let value = (setting.value)(&app.config).label();
            page.rows.push(list::choice_row(setting.label, &value, row == self.selected));
        }
        for (row, binding) in (SETTINGS.len()..).zip(BINDINGS) {
            let keys = app.config.keys.of(binding.command).iter().map(|key| key.label(app.look().unicode()));
            let keys = keys.collect::<Vec<String>>().join(" ");
            let value = if self.awaits_key && row == self.selected { "press a key" } else { &keys };
            page.rows.push(ListRow::new(format!("  {}", binding.meaning), format!("{value}  ")));
        }
        page.selected = Some(self.selected);
        page.notes.push(self.about_selected());
        if !app.keys.reports_releases {
            page.notes.push(NO_RELEASES.to_owned());
        }
        page.draw(canvas, Page::area(canvas));
    }
}
