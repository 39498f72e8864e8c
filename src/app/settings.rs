//! The screen of settings and keys. Each change is saved at once.

use super::list::{self, Nav};
use super::{App, Next, Screen};
use crate::config::{BINDINGS, Keymap, Setting};
use crate::terminal::key::{Code, KeyEvent};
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
    fn binding(&self) -> Option<usize> {
        self.selected.checked_sub(Setting::ALL.len())
    }

    fn take_key(&mut self, binding: usize, event: KeyEvent, app: &mut App) {
        self.awaits_key = false;
        if event.key.code != Code::Esc && !Keymap::is_reserved(event.key) {
            let swapped = app.change_config(|config| config.keymap.bind(binding, event.key));
            self.remark = swapped.map(|other| {
                format!(
                    "That was the key of \"{}\", which now has this one's old key.",
                    BINDINGS[other].meaning
                )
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
        let nav = list::navigate(event, &mut self.selected, Setting::ALL.len() + BINDINGS.len());
        match (nav, Setting::ALL.get(self.selected)) {
            (Nav::Side { .. } | Nav::Enter, Some(&setting)) => {
                let value =
                    setting.allowed().step(app.config.get(setting), nav != Nav::Side { forward: false });
                app.change_config(|config| config.set(setting, value));
            }
            (Nav::Enter, None) => self.awaits_key = true,
            _ => {}
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut rows: Vec<Row> = Vec::new();
        for setting in Setting::ALL {
            rows.push(list::choice_row(
                setting.words().1,
                setting.allowed().label(app.config.get(setting)),
                rows.len() == self.selected,
            ));
        }
        for (binding, keys) in BINDINGS.iter().zip(&app.config.keymap.0) {
            let labels: Vec<String> = keys.iter().map(|key| key.label(app.look.unicode())).collect();
            let value = if self.awaits_key && rows.len() == self.selected {
                "press a key".to_owned()
            } else {
                labels.join(" ")
            };
            rows.push(Row::new(format!("  {}", binding.meaning), value + "  "));
        }
        let about = match Setting::ALL.get(self.selected) {
            Some(setting @ (Setting::Das | Setting::Arr | Setting::SoftDrop)) => {
                format!("{} From the next game.", setting.words().2)
            }
            Some(setting) => setting.words().2.to_owned(),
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
