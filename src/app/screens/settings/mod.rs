//! The settings screen, which lists the settings and then the key that is bound to each command.
//!
//! Left, Right and Enter change a setting. Enter on a binding waits for the new key. Backspace resets either
//! to its default, except that the key preset is kept. Every change takes effect and is saved at once.
//!
//! It is opened by Settings in the pause menu. The menus of a match open it in a second form, titled "Keys
//! for two", which has the settings and the keys of two players who share a keyboard. Esc goes back to the
//! menu.
//!
//! A *preset* is a complete built-in set of keys, such as `wasd`. *Custom keys* are those that the player has
//! chosen for a command, and override the preset's. [`notes`] writes the explanations and warnings that are
//! shown under the list.

mod notes;

use super::list::{self, ListAction};
use super::{Screen, Transition};
use crate::app::{App, KeyContext};
use crate::config::{Binding, Config, ConfigChange, KeySet, Keymap, SETTINGS, Setting, SettingGroup};
use crate::game::Rules;
use crate::terminal::{Key, KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, ListPage, ListRow};

const UNBINDABLE_KEY_MESSAGE: &str =
    "That cannot be bound: no key with Alt or Super can, nor one such as Caps Lock. Press another, or Esc.";

/// One row of the list.
#[derive(Clone, Copy)]
enum Row {
    Setting(&'static Setting),
    Binding(&'static Binding),
}

/// What the next key is for.
enum InputState {
    /// Keys move through the list and change settings.
    Browsing,
    /// The next key is to be bound to the command in the selected row.
    AwaitingNewKey(KeyCapture),
}

/// Works out which key the player has chosen for a binding.
///
/// An ordinary key is chosen as soon as it is pressed. A modifier such as Shift may be the start of a
/// combination, so it is chosen only if it is released before any other key is pressed.
#[derive(Default)]
struct KeyCapture {
    /// The last key that was pressed, if that was a modifier.
    pressed_modifier: Option<Key>,
}

impl KeyCapture {
    /// Returns the chosen key, or `None` if `event` does not complete a choice.
    fn handle_key(&mut self, event: KeyEvent) -> Option<Key> {
        if event.is_press() {
            let is_modifier = event.key.code.as_modifier().is_some();
            self.pressed_modifier = if is_modifier { Some(event.key) } else { None };
        }
        let is_chosen = if self.pressed_modifier == Some(event.key) {
            event.kind == KeyEventKind::Release
        } else {
            event.is_press()
        };
        is_chosen.then_some(event.key)
    }
}

pub struct SettingsScreen {
    /// Whether the screen is for one player, or for two who share a keyboard.
    key_set: KeySet,
    /// The rules that the player is about to play. The screen says so if a setting has no effect under them.
    rules: &'static Rules,
    /// The settings, followed by the bindings.
    rows: Vec<Row>,
    selected_row: usize,
    input_state: InputState,
    /// A message about the effect of the last key. It replaces the usual notes until the next key is pressed.
    feedback: Option<String>,
}

/// Returns whether a setting belongs on the screen for `key_set`.
fn is_listed(setting: &Setting, key_set: KeySet) -> bool {
    // Only a setting that this screen treats specially, for example with an extra note, has a group.
    match setting.group {
        // The players' names are typed on the screen that sets up a match.
        Some(SettingGroup::Name) => false,
        Some(SettingGroup::SecondPlayer) => key_set == KeySet::TwoPlayers,
        // These time the keys (`Handling` and `HeldKeys`), choose the preset and show the ghost piece.
        Some(
            SettingGroup::Handling | SettingGroup::HeldKeys | SettingGroup::KeyPreset | SettingGroup::Ghost,
        )
        | None => key_set == KeySet::OnePlayer,
    }
}

/// Returns whether a key has a name under which it can be written to the config file and read back.
fn can_be_saved(key: Key) -> bool {
    Key::from_name(&key.name()) == Some(key)
}

impl SettingsScreen {
    pub fn new(key_set: KeySet, rules: &'static Rules) -> SettingsScreen {
        let listed_settings = SETTINGS.iter().filter(|setting| is_listed(setting, key_set));
        let mut rows: Vec<Row> = listed_settings.map(Row::Setting).collect();
        let first_binding_row = rows.len();
        rows.extend(key_set.bindings().iter().map(Row::Binding));

        let selected_row = match key_set {
            KeySet::OnePlayer => 0,
            // Two players mostly open this screen to change their keys.
            KeySet::TwoPlayers => first_binding_row,
        };
        SettingsScreen {
            key_set,
            rules,
            rows,
            selected_row,
            input_state: InputState::Browsing,
            feedback: None,
        }
    }

    fn selected(&self) -> Row {
        self.rows[self.selected_row]
    }

    fn is_awaiting_new_key(&self) -> bool {
        matches!(self.input_state, InputState::AwaitingNewKey(_))
    }

    fn handle_browsing_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let action = list::navigate(event, &mut self.selected_row, self.rows.len());
        match action {
            ListAction::Left | ListAction::Right | ListAction::Enter => match self.selected() {
                Row::Setting(setting) => {
                    let forward = action != ListAction::Left;
                    let change_to_adjacent_value = app.config.stepped_change(setting, forward);
                    app.change_config(change_to_adjacent_value);
                }
                Row::Binding(_) => {
                    if action == ListAction::Enter {
                        self.input_state = InputState::AwaitingNewKey(KeyCapture::default());
                    }
                }
            },
            ListAction::OtherKey => match event.key.code {
                KeyCode::Backspace | KeyCode::Delete => self.reset_selected(app),
                _ => return list::handle_back_or_quit(event, app),
            },
            ListAction::NothingToDo => {}
        }
        Transition::Stay
    }

    fn reset_selected(&mut self, app: &mut App) {
        let change = match self.selected() {
            Row::Binding(binding) => ConfigChange::Reset(binding),
            // This row chooses the preset. Resetting it keeps the preset, but removes any custom keys that
            // are only copies of some preset's keys, because they keep a change of preset from taking effect.
            Row::Setting(setting) if setting.group == Some(SettingGroup::KeyPreset) => {
                ConfigChange::ResetPresetDuplicates
            }
            // `Set` copies this one setting's value from the given config, which here has all the defaults.
            Row::Setting(setting) => ConfigChange::Set(setting, Box::<Config>::default()),
        };
        // If other bindings have taken all the default keys of a binding that is reset, one of them has to
        // give its key up. That binding is returned.
        if let Some(displaced) = app.change_config(change) {
            self.feedback = Some(format!("It took its key back from \"{}\".", displaced.description));
        }
    }

    /// Binds the key that the player has chosen to the command in the selected row, if it can be bound.
    fn bind_selected(&mut self, key: Key, app: &mut App) {
        let Row::Binding(binding) = self.selected() else { return };
        if Keymap::is_reserved(key) {
            // Esc, Ctrl-C and Ctrl-Z are reserved and cannot be bound, so Esc cancels the change here.
            self.input_state = InputState::Browsing;
        } else if can_be_saved(key) {
            self.input_state = InputState::Browsing;
            // If this was another binding's only key, the two swap keys and the other is returned.
            let displaced = app.change_config(ConfigChange::Bind(binding, key));
            self.feedback = displaced.map(|displaced| {
                format!(
                    "That was the key of \"{}\", which now has this one's old key.",
                    displaced.description
                )
            });
        } else {
            self.feedback = Some(UNBINDABLE_KEY_MESSAGE.to_owned());
        }
    }

    fn binding_row(&self, binding: &Binding, is_selected: bool, app: &App) -> ListRow {
        let keymap = app.config.keymap(self.key_set);
        let keys = keymap.keys_for(binding.command);
        let value = if is_selected && self.is_awaiting_new_key() {
            "press a key".to_owned()
        } else if keys.is_empty() {
            "no key".to_owned()
        } else {
            let has_unicode = app.appearance().allows_unicode();
            let labels: Vec<String> = keys.iter().map(|key| key.label(has_unicode)).collect();
            labels.join(", ")
        };
        let has_custom_keys = keymap.custom_keys(binding.command).is_some();
        let custom_marker = if has_custom_keys { '*' } else { ' ' };
        ListRow::new(format!("  {}", binding.description), format!("{value} {custom_marker}"))
    }

    /// Returns the sentences that go under the list.
    fn notes(&self, app: &App) -> Vec<String> {
        if let Some(feedback) = &self.feedback {
            return vec![feedback.clone()];
        }
        if self.is_awaiting_new_key() {
            return notes::while_awaiting_new_key(app);
        }
        match self.selected() {
            Row::Setting(setting) => notes::for_setting(setting, self.rules, app),
            Row::Binding(binding) => notes::for_binding(binding, self.key_set, app),
        }
    }
}

impl Screen for SettingsScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.is_press() {
            self.feedback = None;
        }
        match &mut self.input_state {
            InputState::Browsing => self.handle_browsing_key(event, app),
            InputState::AwaitingNewKey(capture) => {
                if let Some(key) = capture.handle_key(event) {
                    self.bind_selected(key, app);
                }
                Transition::Stay
            }
        }
    }

    fn key_context(&self) -> KeyContext {
        match self.input_state {
            InputState::Browsing => KeyContext::Menu,
            // In this context, combinations with Ctrl reach the screen even if they are not bound yet.
            InputState::AwaitingNewKey(_) => KeyContext::Rebinding,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let title = match self.key_set {
            KeySet::OnePlayer => "SETTINGS",
            KeySet::TwoPlayers => "KEYS FOR TWO",
        };
        let mut page = ListPage::new(title, &["arrows choose and change", "backspace reset", "esc back"]);
        for (index, row) in self.rows.iter().enumerate() {
            let is_selected = index == self.selected_row;
            let list_row = match row {
                Row::Setting(setting) => {
                    list::value_row(setting.label, &setting.value(&app.config).label(), is_selected)
                }
                Row::Binding(binding) => self.binding_row(binding, is_selected, app),
            };
            page.add(list_row, is_selected);
        }
        page.footnotes = self.notes(app);
        page.draw(canvas, ListPage::default_area(canvas));
    }
}
