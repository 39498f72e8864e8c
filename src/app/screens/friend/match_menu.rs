//! The menu of a match.

use strum::{IntoStaticStr, VariantArray};

use crate::app::App;
use crate::app::screens::list::{self, Nav};
use crate::app::screens::{Next, Play, settings::Settings};
use crate::config::{Command, KeySet};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Rect, Size};

/// That of a board with its walls.
const WIDTH: i32 = 22;
const FRAME_ROWS: i32 = 2;
const NOTE_ROWS: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum MatchItem {
    #[strum(serialize = "Go on")]
    GoOn,
    Keys,
    #[strum(serialize = "Main menu")]
    MainMenu,
    Quit,
}

pub struct MatchMenu {
    items: Vec<MatchItem>,
    selected: MatchItem,
}

impl MatchMenu {
    /// The keys of one player are left out: their screen would hide a game that goes on.
    pub fn new(set: KeySet, first: MatchItem) -> MatchMenu {
        let mut items = MatchItem::VARIANTS.to_vec();
        items.retain(|&item| item != MatchItem::Keys || set == KeySet::TwoPlayers);
        MatchMenu { selected: first, items }
    }

    /// None if it is closed.
    pub fn key(&mut self, event: KeyEvent, app: &App) -> Option<Next> {
        Some(match (list::navigate_among(event, &mut self.selected, &self.items), self.selected) {
            (Nav::Enter, MatchItem::GoOn) => return None,
            (Nav::Enter, MatchItem::Keys) => {
                Next::push(Settings::new(KeySet::TwoPlayers, app.match_plan.choice.rules))
            }
            (Nav::Enter, MatchItem::MainMenu) => Play::go_to_main_menu(),
            (Nav::Enter, MatchItem::Quit) => Next::Quit,
            (Nav::Other, _) if app.command(event.key) == Some(Command::Pause) => return None,
            (Nav::Other, _) => list::leave(event, app),
            _ => Next::Stay,
        })
    }

    /// `about_leaving` says what becomes of the round.
    pub fn draw(&self, canvas: &mut Canvas, over: Rect, title: &'static str, about_leaving: &str) {
        let notes = Vec::from_iter((!about_leaving.is_empty()).then(|| about_leaving.to_owned()));
        let height = self.items.len() as i32 + FRAME_ROWS + NOTE_ROWS * notes.len() as i32;
        let mut area = over.centre(Size::new(WIDTH, height));
        area.x = area.x.min(canvas.size.width - area.width);
        let mut page = Page { notes, ..Page::new(title, &[]) };
        for &item in &self.items {
            page.add(ListRow::new(<&str>::from(item), ""), item == self.selected);
        }
        page.draw(canvas, area);
    }
}
