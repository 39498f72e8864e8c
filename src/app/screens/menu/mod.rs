//! The main menu, which is also the pause menu.
//!
//! It opens over the game when the player presses the pause key or Esc, or when the game pauses by itself, as
//! on a loss of focus. The screens that it leads to come back to it when they close.
//!
//! A short list of *entries* is at the left, and a *panel* at the right shows what the selected entry offers.
//! That is a summary of the [`CurrentGame`], a [`GameForm`] that sets up a new game, or a list of
//! *destinations*. Enter or Right moves the [`Focus`] into the panel, and Esc or Left moves it back. A
//! destination also opens at once with its number. This file handles the keys and the clicks, and [`draw`]
//! lays the menu out.

mod current_game;
mod destination;
mod draw;
mod entry;
mod form;
mod form_view;
mod help;
mod panels;
mod remembered_choice;

use crate::app::screens::Transition;
use crate::app::screens::help::HelpScreen;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::selection::Selection;
use crate::app::screens::settings::SettingsScreen;
use crate::app::{App, GameChoice};
use crate::config::{Command, KeySet};
use crate::replay::Recording;
use crate::round::MatchScore;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Click, Tone};
use current_game::CurrentGame;
use entry::Entry;
use form::{FormAction, FormColumn, FormKind, GameForm, MAKE_DEFAULT_KEY};

/// What the play screen is to do after the menu has handled a key.
pub enum MenuAction {
    /// Close the menu and continue the game.
    Resume,
    /// Close the menu and play the current kind of game again, which is the next round in a match.
    Restart,
    /// Close the menu and start a new game or match.
    StartGame(GameChoice),
    /// Follow the [`Transition`]: stay on the menu, open another screen over it, go back, or quit.
    Navigate(Transition),
}

const STAY: MenuAction = MenuAction::Navigate(Transition::Stay);

/// The part of the menu that the arrow keys act on.
enum Focus {
    Entries,
    /// The destinations of the selected entry.
    Destinations(Selection),
    Form(GameForm),
}

/// One of the lists that the menu draws.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuList {
    Entries,
    Destinations,
    FormColumn(FormColumn),
}

impl MenuList {
    const ALL: [MenuList; 5] = [
        MenuList::Entries,
        MenuList::Destinations,
        MenuList::FormColumn(FormColumn::Rules),
        MenuList::FormColumn(FormColumn::Mode),
        MenuList::FormColumn(FormColumn::Options),
    ];

    /// Returns the number by which a [`Click::Row`] names this list.
    fn id(self) -> usize {
        MenuList::ALL.iter().position(|&list| list == self).unwrap_or(0)
    }
}

pub struct PauseMenu {
    current_game: CurrentGame,
    /// The selected one of [`Entry::ALL`].
    selected_entry: Selection,
    focus: Focus,
    /// The game that the form for a new game was left with, or `None` if it has not been opened.
    solo_draft: Option<GameChoice>,
    /// The same for the form for a match against the computer.
    computer_draft: Option<GameChoice>,
}

impl PauseMenu {
    /// Creates the menu over the game in `recording`, which `app.game_choice` describes. `match_score` does
    /// not count that game, and matters only if it is a round of a match.
    pub fn new(recording: &Recording, match_score: MatchScore, app: &App) -> PauseMenu {
        PauseMenu {
            current_game: CurrentGame::new(recording, match_score, app),
            selected_entry: Selection::default(),
            focus: Focus::Entries,
            solo_draft: None,
            computer_draft: None,
        }
    }

    fn entry(&self) -> Entry {
        Entry::ALL[self.selected_entry.index]
    }

    /// Returns a form as it is when the focus enters it. The last choice is looked up each time, because the
    /// saved games may still have been loading when the menu opened.
    fn new_form(&self, kind: FormKind, app: &App) -> GameForm {
        let draft = match kind {
            FormKind::Solo => self.solo_draft,
            FormKind::Computer => self.computer_draft,
        };
        let choice =
            draft.unwrap_or_else(|| remembered_choice::last_choice(kind, self.current_game.choice, app));
        GameForm::new(kind, choice)
    }

    /// Returns the game that the demo plays, and whose rules a match between two people starts with.
    fn solo_choice(&self) -> GameChoice {
        self.solo_draft.unwrap_or(self.current_game.choice)
    }

    fn move_focus(&mut self, focus: Focus) {
        if let Focus::Form(form) = std::mem::replace(&mut self.focus, focus) {
            match form.kind {
                FormKind::Solo => self.solo_draft = Some(form.choice),
                FormKind::Computer => self.computer_draft = Some(form.choice),
            }
        }
    }

    /// Moves the focus one step back towards the entries. A notice about the panel does not follow it.
    fn go_back(&mut self, app: &mut App) {
        app.clear_notice();
        let is_in_computer_form =
            matches!(self.focus, Focus::Form(GameForm { kind: FormKind::Computer, .. }));
        self.move_focus(if is_in_computer_form {
            Focus::Destinations(Selection::default())
        } else {
            Focus::Entries
        });
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> MenuAction {
        let destination_count = self.entry().destinations().len();
        match &mut self.focus {
            Focus::Entries => match self.selected_entry.handle_key(event, Entry::ALL.len()) {
                ListAction::Enter => return self.activate_entry(app),
                ListAction::Right => self.focus_panel(app),
                ListAction::OtherKey => return self.handle_shortcut(event, app),
                ListAction::Left | ListAction::NothingToDo => {}
            },
            Focus::Destinations(selection) => match selection.handle_key(event, destination_count) {
                ListAction::Enter => {
                    let index = selection.index;
                    return self.open_destination(index, app);
                }
                ListAction::Left => self.go_back(app),
                ListAction::OtherKey if event.key.code == KeyCode::Esc => self.go_back(app),
                ListAction::OtherKey => return self.handle_shortcut(event, app),
                ListAction::Right | ListAction::NothingToDo => {}
            },
            Focus::Form(form) => {
                let action = form.handle_key(event);
                let form = *form;
                if action == FormAction::OtherKey {
                    return self.handle_shortcut(event, app);
                }
                return self.follow_form(form, action, app);
            }
        }
        STAY
    }

    /// Handles a key that does not act on the selected row. The player's own bindings come first.
    fn handle_shortcut(&mut self, event: KeyEvent, app: &mut App) -> MenuAction {
        let command = app.command_for(event.key);
        if command == Some(Command::Pause) {
            return MenuAction::Resume;
        }
        if command == Some(Command::Restart) {
            return MenuAction::Restart;
        }
        if command == Some(Command::Quit) {
            return MenuAction::Navigate(list::handle_back_or_quit(event, app));
        }

        let key_name = event.key.name();
        if let Focus::Form(form) = &mut self.focus {
            form.type_number(event);
            let form = *form;
            let action =
                if key_name == MAKE_DEFAULT_KEY { FormAction::MakeDefault } else { FormAction::Stay };
            return self.follow_form(form, action, app);
        }
        // On some keyboard layouts a digit is typed with Shift, so the typed character counts and not the
        // key.
        let number = event.typed_character.and_then(|character| character.to_digit(10));
        match number {
            Some(number @ 1..) => self.open_destination(number as usize - 1, app),
            Some(0) | None => STAY,
        }
    }

    pub fn handle_click(&mut self, click: &Click, app: &mut App) -> MenuAction {
        match *click {
            Click::Row { list, index } => match MenuList::ALL[list] {
                MenuList::Entries => {
                    let had_focus = matches!(self.focus, Focus::Entries);
                    self.move_focus(Focus::Entries);
                    let was_selected = self.selected_entry.handle_click(index) == ListAction::Enter;
                    if had_focus && was_selected { self.activate_entry(app) } else { STAY }
                }
                MenuList::Destinations => self.open_destination(index, app),
                MenuList::FormColumn(column) => {
                    let Some(form) = self.focus_form(app) else { return STAY };
                    let action = form.handle_click(column, index);
                    let form = *form;
                    self.follow_form(form, action, app)
                }
            },
            Click::Tab(index) => {
                if let Some(form) = self.focus_form(app) {
                    form.focus_column(index.min(form.columns().len() - 1));
                }
                STAY
            }
            Click::Key(_) | Click::StatTile(_) => STAY,
        }
    }

    /// Gives the focus to the form that the panel shows, and returns it. Returns `None` if it shows none.
    fn focus_form(&mut self, app: &App) -> Option<&mut GameForm> {
        if matches!(self.focus, Focus::Entries) {
            self.focus_panel(app);
        }
        match &mut self.focus {
            Focus::Form(form) => Some(form),
            Focus::Entries | Focus::Destinations(_) => None,
        }
    }

    /// Moves the focus into the panel, if there is something to choose in it.
    fn focus_panel(&mut self, app: &App) {
        if self.entry() == Entry::NewGame {
            self.move_focus(Focus::Form(self.new_form(FormKind::Solo, app)));
        } else if !self.entry().destinations().is_empty() {
            self.move_focus(Focus::Destinations(Selection::default()));
        }
    }

    fn activate_entry(&mut self, app: &App) -> MenuAction {
        let choice = self.current_game.choice;
        let transition = match self.entry() {
            Entry::Resume => return MenuAction::Resume,
            Entry::Restart => return MenuAction::Restart,
            Entry::NewGame | Entry::Versus | Entry::Learn | Entry::History => {
                self.focus_panel(app);
                Transition::Stay
            }
            Entry::Settings => Transition::push(SettingsScreen::new(KeySet::OnePlayer, choice.rules)),
            Entry::Help => Transition::push(HelpScreen::new(choice.rules)),
            Entry::Quit => Transition::Quit,
        };
        MenuAction::Navigate(transition)
    }

    /// Selects and opens the selected entry's destination with this index, if it has one.
    fn open_destination(&mut self, index: usize, app: &mut App) -> MenuAction {
        let Some(destination) = self.entry().destinations().get(index) else { return STAY };
        self.move_focus(Focus::Destinations(Selection::at(index)));
        match destination.open(&self.current_game, self.solo_choice(), app) {
            Some(transition) => MenuAction::Navigate(transition),
            None => {
                self.move_focus(Focus::Form(self.new_form(FormKind::Computer, app)));
                STAY
            }
        }
    }

    /// Does what `form`, which has the focus, has asked for.
    fn follow_form(&mut self, form: GameForm, action: FormAction, app: &mut App) -> MenuAction {
        match action {
            FormAction::Start => {
                app.last_menu_choice = Some(form.choice);
                return MenuAction::StartGame(form.choice);
            }
            FormAction::MakeDefault => {
                remembered_choice::make_default(form.choice, app);
                app.notify(format!("{} now starts when you open modoki.", form.choice.title()), Tone::Good);
            }
            FormAction::RefuseRules(rules) => {
                app.notify(
                    format!("You cannot play the computer under {} rules.", rules.title),
                    Tone::Warning,
                );
            }
            FormAction::Leave => self.go_back(app),
            FormAction::Stay | FormAction::OtherKey => {}
        }
        STAY
    }
}
