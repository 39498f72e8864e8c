//! The screen on which a match between two humans is set up, and from which it is started, hosted or joined.
//!
//! The rules, mode, start levels and players' names make up the [`MatchPlan`](crate::app::MatchPlan). It is
//! kept in [`App::match_plan`], so it is still there when the screen is opened again. [`Side::First`] is the
//! player on the left at a shared keyboard, and the player at this machine in a network match.
//!
//! To join a match over a network, a guest needs the host's address and its *join code*, a short random
//! secret. Opening a port and joining each run as a [`Task`] on a worker thread, and `advance` collects the
//! result.

use std::time::Instant;

use super::match_help::{ADDRESS, CODE, HOST, RACE, ROUND};
use super::network::NetworkMatchScreen;
use super::one_keyboard::KeyboardMatchScreen;
use super::setup_row::SetupRow;
use super::setup_view;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::screen_help::{ScreenHelp, terms};
use crate::app::screens::settings::SettingsScreen;
use crate::app::screens::text_field::TextField;
use crate::app::screens::{Screen, Transition};
use crate::app::{App, Task};
use crate::config::{KeySet, SETTINGS};
use crate::net::{
    self, Address, AddressError, JoinCode, JoinCodeError, JoinError, JoinedHost, ListenError, Listener,
};
use crate::round::{InvalidName, PlayerName, Side};
use crate::support::text::to_sentence;
use crate::terminal::{KeyCode, KeyEvent, Paste};
use crate::view::{Canvas, Click, ScrollPosition};

/// The number by which a [`Click::Row`] names the field for the host's address and code. The list has 0.
pub(super) const JOIN_FIELD_ID: usize = 1;

/// The reason why the text in a field cannot be used.
#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("enter the address and then the code, with a space between them")]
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

impl MatchKind {
    pub(super) fn title(self) -> &'static str {
        match self {
            MatchKind::OneKeyboard => "Two players at this keyboard",
            MatchKind::Host => "Host a match",
            MatchKind::Join => "Join a match",
        }
    }
}

pub struct MatchSetupScreen {
    pub(super) kind: MatchKind,
    pub(super) selected: SetupRow,
    pub(super) scroll_position: ScrollPosition,
    /// The name or the address in the selected row, while the player is editing it.
    pub(super) edited_text: Option<TextField>,
    /// The host's address and code. This field takes what is typed whenever its row is selected.
    pub(super) join_field: TextField,
    /// The reason why the last action failed. It is shown until the next key.
    pub(super) error_message: Option<String>,
    /// The address on which to wait for a guest when hosting. Its host name is empty if only a port was
    /// chosen.
    pub(super) listen_address: Address,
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
    /// Creates the screen for a match of the given kind. No port is opened until the player confirms.
    pub fn for_kind(kind: MatchKind) -> MatchSetupScreen {
        MatchSetupScreen {
            kind,
            selected: SetupRow::start_of(kind),
            scroll_position: ScrollPosition::default(),
            edited_text: None,
            join_field: TextField { text: String::new() },
            error_message: None,
            listen_address: Address::default(),
            join_task: None,
            opening_port: None,
        }
    }

    /// Creates the screen as if the player had just entered `address_and_code` in order to join a match.
    /// This is for a guest who has lost the connection. The text has worked before, so no error is expected
    /// from parsing it.
    pub fn joining(address_and_code: &str, app: &App) -> MatchSetupScreen {
        MatchSetupScreen {
            join_field: TextField { text: address_and_code.to_owned() },
            join_task: start_joining(address_and_code, app).ok(),
            ..MatchSetupScreen::for_kind(MatchKind::Join)
        }
    }

    pub(super) fn is_joining(&self) -> bool {
        self.join_task.is_some()
    }

    /// Returns the rows that are in the list. The field for joining has a frame of its own above it.
    pub(super) fn listed_rows(&self, app: &App) -> Vec<SetupRow> {
        let mut rows = SetupRow::all_for(self.kind, &app.match_plan);
        rows.retain(|&row| row != SetupRow::Join);
        rows
    }

    /// Returns the field that takes what the player types or pastes, if any.
    fn active_field(&mut self) -> Option<&mut TextField> {
        if self.selected == SetupRow::Join { Some(&mut self.join_field) } else { self.edited_text.as_mut() }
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
            SetupRow::Join => match start_joining(&self.join_field.text, app) {
                Ok(task) => self.join_task = Some(task),
                Err(error) => self.show_error(error),
            },
            SetupRow::ListenAddress => self.edited_text = Some(TextField { text: String::new() }),
            SetupRow::Name(side) => {
                self.edited_text = Some(TextField { text: app.match_plan.names[side as usize].to_string() });
            }
            // Enter accepts the value, and goes to the row on which a second Enter starts the match.
            SetupRow::Rules
            | SetupRow::Mode
            | SetupRow::Goal
            | SetupRow::RoundsToWin
            | SetupRow::SharedLevel
            | SetupRow::Level(_) => self.selected = SetupRow::start_of(self.kind),
        }
        Transition::Stay
    }

    /// Handles Enter on a row that is being edited. After an error, the text stays so that it can be
    /// corrected.
    fn submit_text(&mut self, text: &str, app: &mut App) -> Result<(), EntryError> {
        if let SetupRow::Name(side) = self.selected {
            set_name(side, text, app)?;
        } else {
            self.listen_address = text.trim().parse()?;
        }
        self.edited_text = None;
        Ok(())
    }

    fn handle_enter(&mut self, app: &mut App) -> Transition {
        let Some(field) = &self.edited_text else { return self.activate_selected_row(app) };
        if let Err(error) = self.submit_text(&field.text.clone(), app) {
            self.show_error(error);
        }
        Transition::Stay
    }

    fn show_error(&mut self, error: impl ToString) {
        self.error_message = Some(to_sentence(&error.to_string()));
    }
}

impl Screen for MatchSetupScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.is_joining() {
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
        if self.active_field().is_some_and(|field| field.handle_key(event)) {
            return Transition::Stay;
        }
        if self.edited_text.is_some() {
            if event.key.code == KeyCode::Esc {
                self.edited_text = None;
            }
            return Transition::Stay;
        }
        let rows = SetupRow::all_for(self.kind, &app.match_plan);
        let action = list::navigate_items(event, &mut self.selected, &rows);
        if action == ListAction::OtherKey {
            return list::handle_back_or_quit(event, app);
        }
        if action == ListAction::Left || action == ListAction::Right {
            let forward = action == ListAction::Right;
            self.selected.step_value(&mut app.match_plan, forward);
        }
        Transition::Stay
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        let &Click::Row { list, index } = click else { return Transition::Stay };
        let clicked_row = if list == JOIN_FIELD_ID {
            Some(SetupRow::Join)
        } else {
            self.listed_rows(app).get(index).copied()
        };
        let Some(row) = clicked_row else { return Transition::Stay };
        self.error_message = None;
        if row == self.selected {
            return self.activate_selected_row(app);
        }
        self.selected = row;
        Transition::Stay
    }

    /// While a field takes text, the mouse is left to the terminal, so that the player can paste with it.
    fn wants_mouse(&self) -> bool {
        self.edited_text.is_none() && self.selected != SetupRow::Join
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        // No address or code contains the help key, so that key also works in the field for joining. A
        // join in progress has no help, because a covered screen would leave the host's answer unread.
        if self.edited_text.is_some() || self.is_joining() {
            return None;
        }
        let game_keys =
            [("↑↓", "choose a row"), ("←→", "change its value"), ("enter", "start, or edit the row")];
        let title = self.kind.title();
        Some(match self.kind {
            MatchKind::OneKeyboard => {
                let summary =
                    "Two people play side by side, each with a board and a set of keys of their own.";
                ScreenHelp::new(title, summary, &game_keys).with_terms(&[
                    ROUND,
                    terms::GARBAGE,
                    RACE,
                    terms::LEVEL,
                ])
            }
            MatchKind::Host => {
                let summary = "You choose the game, and a friend joins it from another computer. Nobody can \
                               connect until you start hosting.";
                let terms = [HOST, ADDRESS, ROUND, terms::GARBAGE, RACE, terms::LEVEL];
                ScreenHelp::new(title, summary, &game_keys).with_terms(&terms)
            }
            MatchKind::Join => {
                let summary = "Connects to a friend who is hosting a match. Their screen shows the address \
                               and the code, and they choose the game.";
                let keys = [
                    ("↑↓", "choose a row"),
                    ("enter", "join, or edit your name"),
                    ("delete", "clear the text"),
                ];
                ScreenHelp::new(title, summary, &keys).with_terms(&[HOST, ADDRESS, CODE])
            }
        })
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
        if !self.is_joining()
            && let Some(field) = self.active_field()
        {
            field.paste(pasted);
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        setup_view::draw(self, canvas, app);
    }
}
