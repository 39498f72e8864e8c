//! The screen on which a match between two humans is set up, and from which it is started, hosted or joined.
//!
//! The rules, mode, start levels and players' names make up the [`MatchPlan`]. It is kept in
//! [`App::match_plan`], so it is still there when the screen is opened again. [`Side::First`] is the player
//! on the left at a shared keyboard, and the player at this machine in a network match.
//!
//! To join a match over a network, a guest needs the host's address and its *join code*, a short random
//! secret. Opening a port and joining each run as a [`Task`] on a worker thread, and `advance` collects the
//! result.

use std::time::Instant;

use super::network::NetworkMatchScreen;
use super::one_keyboard::KeyboardMatchScreen;
use super::setup_row::SetupRow;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::settings::SettingsScreen;
use crate::app::screens::text_field::TextField;
use crate::app::screens::{Screen, Transition};
use crate::app::{App, MatchPlan, Task};
use crate::config::{KeySet, SETTINGS};
use crate::net::{
    self, Address, AddressError, JoinCode, JoinCodeError, JoinError, JoinedHost, ListenError, Listener,
};
use crate::round::{InvalidName, PlayerName, Side};
use crate::support::text::to_sentence;
use crate::terminal::{KeyCode, KeyEvent, Paste};
use crate::view::{Canvas, ListPage, ListRow};

/// The columns of a row that a text field cannot use. They hold the border, the margins, and the space for
/// the arrows that other rows show around their value.
const FIELD_MARGIN_COLUMNS: usize = 8;

/// The reason why the text in a field cannot be used.
#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("give the address, a space and the code")]
    MissingJoinCode,
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error(transparent)]
    JoinCode(#[from] JoinCodeError),
    #[error(transparent)]
    Name(#[from] InvalidName),
}

type JoinTask = Task<Result<JoinedHost, JoinError>>;

/// The ways in which two people can meet for a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchKind {
    /// Both players share this keyboard.
    OneKeyboard,
    /// This player waits for a friend to join over a network.
    Host,
    /// This player joins a friend who is hosting.
    Join,
}

pub struct MatchSetupScreen {
    selected: SetupRow,
    /// The text of the selected row, while the player is editing it.
    text_field: Option<TextField>,
    /// The reason why the last action failed. It is shown until the next key.
    error_message: Option<String>,
    /// The address on which to wait for a guest when hosting. Its host name is empty if only a port was
    /// chosen.
    listen_address: Address,
    /// The attempt to join a host, while it is in progress.
    join_task: Option<JoinTask>,
    /// The attempt to open the port for hosting, while it is in progress. It may be slow, because it may have
    /// to look up a host name.
    opening_port: Option<Task<Result<Listener, ListenError>>>,
}

/// Sets a player's name, both for this match and in the config file.
fn set_name(side: Side, text: &str, app: &mut App) -> Result<(), InvalidName> {
    let config_key = if side == Side::First { "name" } else { "second_name" };
    let setting =
        SETTINGS.iter().find(|setting| setting.name == config_key).expect("both names are settings");
    let change = app.config.change_from_text(setting, text).ok_or(InvalidName)?;
    app.change_config(change);
    app.match_plan.names[side as usize] = PlayerName::new(text);
    Ok(())
}

/// Starts to join the host that `text` names. The text is an address and a join code, and may be the whole
/// `modoki join` command that the host's screen shows.
fn start_joining(text: &str, app: &App) -> Result<JoinTask, EntryError> {
    let arguments = text.split_once("modoki join").map_or(text, |(_, arguments)| arguments).trim();
    let (address, code) = arguments.split_once(' ').ok_or(EntryError::MissingJoinCode)?;
    let address = Address::parse_remote(address)?;
    let code: JoinCode = code.parse()?;
    let own_name = app.match_plan.name(Side::First);
    Ok(app.workers.start(move |_progress| net::join(&address, code, own_name)))
}

impl MatchSetupScreen {
    pub fn new() -> MatchSetupScreen {
        MatchSetupScreen {
            selected: SetupRow::PlayAtKeyboard,
            text_field: None,
            error_message: None,
            listen_address: Address::default(),
            join_task: None,
            opening_port: None,
        }
    }

    /// Creates the screen for a match of the given kind. No port is opened until the player confirms.
    pub fn for_kind(kind: MatchKind) -> MatchSetupScreen {
        let selected = match kind {
            MatchKind::OneKeyboard => SetupRow::PlayAtKeyboard,
            MatchKind::Host => SetupRow::Host,
            MatchKind::Join => SetupRow::Join,
        };
        MatchSetupScreen { selected, ..MatchSetupScreen::new() }
    }

    /// Creates the screen as if the player had just entered `address_and_code` in the row "Join a match".
    /// This is for a guest who has lost the connection. The text has worked before, so no error is expected
    /// from parsing it.
    pub fn joining(address_and_code: &str, app: &App) -> MatchSetupScreen {
        MatchSetupScreen {
            selected: SetupRow::Join,
            text_field: Some(TextField { text: address_and_code.to_owned() }),
            join_task: start_joining(address_and_code, app).ok(),
            ..MatchSetupScreen::new()
        }
    }

    /// Handles Enter on a row that is not being edited.
    fn activate_selected_row(&mut self, app: &App) -> Transition {
        match self.selected {
            // `replace_all` closes every open screen, including the paused game, before it opens the new one.
            SetupRow::PlayAtKeyboard => return Transition::replace_all(KeyboardMatchScreen::new),
            SetupRow::Keys => {
                // This opens the key bindings for two players at one keyboard.
                return Transition::push(SettingsScreen::new(KeySet::TwoPlayers, app.match_plan.game.rules));
            }
            SetupRow::Host => {
                let address = self.listen_address.clone();
                let open_port = move || Listener::open(&address, JoinCode::generate());
                // The player is waiting for this, so it runs at normal priority and not in the background.
                self.opening_port = Some(app.workers.start_urgent(open_port));
            }
            SetupRow::Join | SetupRow::ListenAddress => {
                self.text_field = Some(TextField { text: String::new() })
            }
            SetupRow::Name(side) => {
                self.text_field = Some(TextField { text: app.match_plan.names[side as usize].to_string() });
            }
            // Enter accepts the value, and goes to the row on which a second Enter starts the match.
            SetupRow::GameOption(_) | SetupRow::SecondLevel => self.selected = SetupRow::PlayAtKeyboard,
        }
        Transition::Stay
    }

    /// Handles Enter on a row that is being edited. After an error, the text stays so that it can be
    /// corrected.
    fn submit_text(&mut self, text: &str, app: &mut App) -> Result<(), EntryError> {
        if self.selected == SetupRow::Join {
            self.join_task = Some(start_joining(text, app)?);
            return Ok(());
        }
        if let SetupRow::Name(side) = self.selected {
            set_name(side, text, app)?;
        } else {
            self.listen_address = text.trim().parse()?;
        }
        self.text_field = None;
        Ok(())
    }

    fn handle_enter(&mut self, app: &mut App) -> Transition {
        let Some(field) = &self.text_field else { return self.activate_selected_row(app) };
        if let Err(error) = self.submit_text(&field.text.clone(), app) {
            self.show_error(error);
        }
        Transition::Stay
    }

    fn show_error(&mut self, error: impl ToString) {
        self.error_message = Some(to_sentence(&error.to_string()));
    }

    /// Returns `row` as it is drawn. The text that is being edited may take up to `field_width` columns.
    fn list_row(&self, row: SetupRow, match_plan: &MatchPlan, field_width: usize) -> ListRow {
        let label = row.label();
        let is_selected = row == self.selected;
        // A value that the arrow keys change has arrows around it while it is selected. Text never has them.
        let stepped_value_row = |value: &str| list::value_row(label, value, is_selected);
        let text_row = |text: &str| {
            let shows_arrows = false;
            list::value_row(label, text, shows_arrows)
        };

        if is_selected && let Some(field) = &self.text_field {
            return text_row(&field.visible_text(field_width));
        }
        match row {
            SetupRow::GameOption(option) => stepped_value_row(&option.value_text(match_plan.game)),
            SetupRow::SecondLevel => {
                let second_players_start_level = match_plan.effective_second_level();
                stepped_value_row(&second_players_start_level.to_string())
            }
            SetupRow::Name(side) => text_row(match_plan.name(side).as_str()),
            SetupRow::ListenAddress => {
                let address = &self.listen_address;
                if address.host.is_empty() {
                    text_row(&format!("port {}", address.port))
                } else {
                    text_row(&address.to_string())
                }
            }
            SetupRow::PlayAtKeyboard | SetupRow::Host | SetupRow::Join | SetupRow::Keys => {
                ListRow::new(label, "")
            }
        }
    }

    /// Returns the text to show under the list.
    fn status_text(&self, match_plan: &MatchPlan) -> String {
        if self.join_task.is_some() {
            "Calling your friend. Esc cancels.".to_owned()
        } else if let Some(message) = &self.error_message {
            message.clone()
        } else {
            self.selected.help_text(match_plan)
        }
    }
}

impl Screen for MatchSetupScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.join_task.is_some() {
            if event.is_press() && event.key.code == KeyCode::Esc {
                self.join_task = None;
            }
            return Transition::Stay;
        }
        if event.is_press() {
            self.error_message = None;
            if event.key.code == KeyCode::Enter {
                return self.handle_enter(app);
            }
        }
        if let Some(field) = &mut self.text_field {
            let was_taken_by_field = field.handle_key(event);
            if !was_taken_by_field && event.key.code == KeyCode::Esc {
                self.text_field = None;
            }
            return Transition::Stay;
        }
        let action = list::navigate_items(event, &mut self.selected, &SetupRow::all_for(&app.match_plan));
        if action == ListAction::OtherKey {
            return list::handle_back_or_quit(event, app);
        }
        if action == ListAction::Left || action == ListAction::Right {
            let forward = action == ListAction::Right;
            self.selected.step_value(&mut app.match_plan, forward);
        }
        Transition::Stay
    }

    fn is_busy(&self) -> bool {
        // The main loop queues keys while a screen is busy. Those that are pressed while the port opens
        // therefore go to the screen that follows.
        self.opening_port.is_some()
    }

    fn advance(&mut self, _now: Instant, _app: &mut App) -> Transition {
        if let Some(result) = self.opening_port.as_ref().and_then(Task::take_result) {
            self.opening_port = None;
            match result {
                Ok(listener) => {
                    return Transition::replace_all(|app| NetworkMatchScreen::host(listener, app));
                }
                Err(error) => self.show_error(error),
            }
        }
        if let Some(result) = self.join_task.as_ref().and_then(Task::take_result) {
            self.join_task = None;
            match result {
                Ok(joined) => {
                    // Only `modoki join` on the command line can ask for a start level.
                    let requested_level = None;
                    return Transition::replace_all(move |app| {
                        NetworkMatchScreen::guest(joined, requested_level, app)
                    });
                }
                Err(error) => self.show_error(error),
            }
        }
        Transition::Stay
    }

    fn handle_paste(&mut self, pasted: Paste, _app: &mut App) {
        if let Some(field) = &mut self.text_field {
            field.paste(pasted);
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let match_plan = &app.match_plan;
        let area = ListPage::default_area(canvas);
        let key_hints: &[&str] = if self.text_field.is_some() {
            &["enter done", "esc cancel"]
        } else {
            &["arrows choose and change", "enter select", "esc back"]
        };
        let mut page = ListPage::new("PLAY A FRIEND", key_hints);
        let field_width = area.width as usize - FIELD_MARGIN_COLUMNS;
        for row in SetupRow::all_for(match_plan) {
            if row.starts_group() {
                page.rows.push(ListRow::blank());
            }
            page.add(self.list_row(row, match_plan, field_width), row == self.selected);
        }
        page.footnotes.push(self.status_text(match_plan));
        page.draw(canvas, area);
    }
}
