//! The small menu that Esc opens during a match between two humans. It is drawn over one of the boards.

use strum::{IntoStaticStr, VariantArray};

use crate::app::App;
use crate::app::screens::Next;
use crate::app::screens::list::{self, Nav};
use crate::app::screens::settings::Settings;
use crate::config::{Command, KeySet};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Rect, Size};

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
    /// The menu stays open, and this transition is passed on to the main loop.
    Forward(Next),
}

pub struct MatchMenu {
    items: Vec<MatchMenuItem>,
    selected: MatchMenuItem,
}

impl MatchMenu {
    /// Creates the menu for a match that is played with `key_set`.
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
        let action = list::navigate_among(event, &mut self.selected, &self.items);
        if action == Nav::Enter {
            self.activate_selected_item(app)
        } else if action != Nav::Other {
            MenuResponse::Forward(Next::Stay)
        } else if app.command(event.key) == Some(Command::Pause) {
            MenuResponse::Close
        } else {
            MenuResponse::Forward(list::leave(event, app))
        }
    }

    fn activate_selected_item(&self, app: &App) -> MenuResponse {
        match self.selected {
            MatchMenuItem::Resume => MenuResponse::Close,
            MatchMenuItem::Keys => {
                let settings = Settings::new(KeySet::TwoPlayers, app.match_plan.choice.rules);
                MenuResponse::Forward(Next::push(settings))
            }
            MatchMenuItem::MainMenu => MenuResponse::GoToMainMenu,
            MatchMenuItem::Quit => MenuResponse::Forward(Next::Quit),
        }
    }

    /// Draws the menu over the middle of `board`. The `note` says what leaving would do to the round.
    pub fn draw(&self, canvas: &mut Canvas, board: Rect, title: &'static str, note: Option<&str>) {
        let mut page = Page::new(title, &[]);
        for &item in &self.items {
            page.add(ListRow::new(<&str>::from(item), ""), item == self.selected);
        }
        let mut height = self.items.len() as i32 + BORDER_ROWS;
        if let Some(note) = note {
            page.notes.push(note.to_owned());
            height += NOTE_ROWS;
        }
        let mut area = board.centre(Size::new(WIDTH, height));
        // A board that is drawn at half size is narrower than the menu, which must not go past the right edge.
        area.x = area.x.min(canvas.size.width - area.width);
        page.draw(canvas, area);
    }
}
