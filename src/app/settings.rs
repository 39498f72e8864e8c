//! The screen of settings and keys. Each change is saved at once.

use super::list::{self, Nav};
use super::{App, Next, Screen};
use crate::config::{BINDINGS, Binding, Keymap, SETTINGS, Setting};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, Page, Row};

const NO_RELEASES: &str = "This terminal does not report key releases, so the three repeat settings do nothing here; \
    kitty, foot, Ghostty, Alacritty and Windows Terminal do.";

#[derive(Default)]
pub struct Settings {
    /// A setting, or past them a binding.
    selected: usize,
    awaits_key: bool,
    /// What the last change did besides.
    remark: Option<String>,
}

impl Settings {
    fn binding(&self) -> Option<&'static Binding> {
        BINDINGS.get(self.selected.checked_sub(SETTINGS.len())?)
    }

    fn take_key(&mut self, binding: &Binding, event: KeyEvent, app: &mut App) {
        self.awaits_key = false;
        if event.key.code != Code::Esc && !Keymap::is_reserved(event.key) {
            let swapped = app.change_config(|config| config.keys.bind(binding.command, event.key));
            self.remark = swapped.map(|other| {
                format!("That was the key of \"{}\", which now has this one's old key.", other.meaning)
            });
        }
    }
}

impl Screen for Settings {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if event.is_fresh() {
            self.remark = None;
        }
        if let Some(binding) = self.binding().filter(|_| self.awaits_key) {
            if event.is_fresh() {
                self.take_key(binding, event, app);
            }
            return Next::Stay;
        }
        let nav = list::navigate(event, &mut self.selected, SETTINGS.len() + BINDINGS.len());
        match (nav, SETTINGS.get(self.selected)) {
            (Nav::Side { .. } | Nav::Enter, Some(setting)) => {
                let forward = nav != Nav::Side { forward: false };
                app.change_config(|config| config.change(setting, |value| value.step(forward)));
            }
            (Nav::Enter, None) => self.awaits_key = true,
            _ => {}
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut rows: Vec<Row> = Vec::new();
        for setting in SETTINGS {
            rows.push(list::choice_row(
                setting.label,
                (setting.value)(&app.config).label(),
                rows.len() == self.selected,
            ));
        }
        for binding in BINDINGS {
            let keys = app.config.keys.of(binding.command);
            let labels: Vec<String> = keys.iter().map(|key| key.label(app.look.unicode())).collect();
            let value = if self.awaits_key && rows.len() == self.selected {
                "press a key".to_owned()
            } else {
                labels.join(" ")
            };
            rows.push(Row::new(format!("  {}", binding.meaning), value + "  "));
        }
        let about = match SETTINGS.get(self.selected) {
            Some(setting @ Setting { waits_for_next_game: true, .. }) => {
                format!("{} From the next game.", setting.meaning)
            }
            Some(setting) => setting.meaning.to_owned(),
            None if self.awaits_key => "Press the new key, or Esc to keep the old one.".to_owned(),
            None => "Enter, then the new key.".to_owned(),
        };
        let notes = [self.remark.clone().or(Some(about)), (!app.releases).then(|| NO_RELEASES.to_owned())];
        let page = Page {
            title: "SETTINGS".to_owned(),
            rows,
            selected: Some(self.selected),
            notes: notes.into_iter().flatten().collect(),
            keys: "arrows choose and change  esc back",
            ..Page::default()
        };
        page.draw(canvas, &app.look, Page::area(canvas));
    }
}
