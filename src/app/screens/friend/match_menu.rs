//! The small menu that Esc opens during a match between two humans. It is drawn over one of the boards.

use strum::{IntoStaticStr, VariantArray};

use crate::app::App;
use crate::app::screens::Transition;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::settings::SettingsScreen;
use crate::config::{Command, KeySet};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListPage, ListRow, Rect, Size};

/// The menu is as wide as a board with its walls, in terminal columns.
const WIDTH: i32 = 22;
/// The rows that the menu's top and bottom border take.
const BORDER_ROWS: i32 = 2;
/// The rows that are added for a note under the items.
const NOTE_ROWS: i32 = 4;

/// An item of the menu. Its string form is its label.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum MatchMenuItem {
    #[strum(serialize = "Go on")]
    Resume,
    /// Opens the settings screen, where the players can change their keys.
    Keys,
    #[strum(serialize = "Main menu")]
    MainMenu,
    Quit,
}

/// What the screen that owns the menu must do after a key.
pub enum MenuResponse {
    /// The menu is to be closed, and the match continues.
    Close,
    /// The match is to be left for the main menu.
    GoToMainMenu,
    /// The menu stays open. The transition, which says whether to open another screen or to quit, is passed
    /// on to the main loop.
    Forward(Transition),
}

pub struct MatchMenu {
    items: Vec<MatchMenuItem>,
    selected: MatchMenuItem,
}

impl MatchMenu {
    /// Creates the menu for a match that is played with `key_set`: the key bindings for one player, or those
    /// for two.
    ///
    /// Only two players at one keyboard can change their keys here. A network match does not pause, and the
    /// settings screen would hide it.
    pub fn new(key_set: KeySet, selected: MatchMenuItem) -> MatchMenu {
        let mut items = MatchMenuItem::VARIANTS.to_vec();
        if key_set != KeySet::TwoPlayers {
            items.retain(|&item| item != MatchMenuItem::Keys);
        }
        MatchMenu { items, selected }
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &App) -> MenuResponse {
        let action = list::navigate_items(event, &mut self.selected, &self.items);
        if action == ListAction::Enter {
            self.activate_selected_item(app)
        } else if action != ListAction::OtherKey {
            // The key has moved the selection, or is Left or Right, which do nothing here.
            MenuResponse::Forward(Transition::Stay)
        } else if app.command_for(event.key) == Some(Command::Pause) {
            // Esc always counts as the pause key, so it closes the menu and does not leave the match.
            MenuResponse::Close
        } else {
            MenuResponse::Forward(list::handle_back_or_quit(event, app))
        }
    }

    fn activate_selected_item(&self, app: &App) -> MenuResponse {
        match self.selected {
            MatchMenuItem::Resume => MenuResponse::Close,
            MatchMenuItem::Keys => {
                let match_rules = app.match_plan.game.rules;
                let settings = SettingsScreen::new(KeySet::TwoPlayers, match_rules);
                MenuResponse::Forward(Transition::push(settings))
            }
            MatchMenuItem::MainMenu => MenuResponse::GoToMainMenu,
            MatchMenuItem::Quit => MenuResponse::Forward(Transition::Quit),
        }
    }

    /// Draws the menu over the middle of `board`. The `note` says what leaving would do to the game in play.
    pub fn draw(&self, canvas: &mut Canvas, board: Rect, title: &'static str, note: Option<&str>) {
        let no_key_help = &[];
        let mut page = ListPage::new(title, no_key_help);
        for &item in &self.items {
            let label: &str = item.into();
            let is_selected = item == self.selected;
            let no_value = "";
            page.add(ListRow::new(label, no_value), is_selected);
        }
        let mut height = self.items.len() as i32 + BORDER_ROWS;
        if let Some(note) = note {
            page.footnotes.push(note.to_owned());
            height += NOTE_ROWS;
        }
        let mut area = board.centred(Size::new(WIDTH, height));
        // A board that is drawn at half size is narrower than the menu, so the centred menu could reach past
        // the right edge of the window.
        area.x = area.x.min(canvas.size.width - area.width);
        page.draw(canvas, area);
    }
}
