//! The screen of past games: all of them, or those that can be resumed.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::App;
use crate::store::{Ending, Record, UNFINISHED_KEPT};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page};

/// Rows are made only for the games this near to the selected one.
const NEAR: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    All,
    Unfinished,
}

pub struct Games {
    listed: Listed,
    /// The id of the game under the menu.
    current: String,
    /// Counted from the latest.
    selected: usize,
}

fn row(game: &Record) -> ListRow {
    let label = format!("{}  {}", game.local_date(), game.table().title());
    ListRow::new(label, format!("{}  {:10}", game.result(), game.ending))
}

/// The unfinished games but the one with the id `current`, the latest first.
pub fn resumable<'a>(current: &'a str, app: &'a App) -> impl Iterator<Item = &'a Record> {
    app.library.records().unfinished().take(UNFINISHED_KEPT).filter(move |game| game.id != current)
}

impl Games {
    pub fn new(listed: Listed, current: &str) -> Games {
        Games { listed, current: current.to_owned(), selected: 0 }
    }

    /// The latest first.
    fn games<'a>(&'a self, app: &'a App) -> Box<dyn Iterator<Item = &'a Record> + 'a> {
        match self.listed {
            Listed::All => Box::new(app.library.records().games.iter().rev()),
            Listed::Unfinished => Box::new(resumable(&self.current, app)),
        }
    }
}

impl Screen for Games {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let count = self.games(app).count();
        let nav = list::navigate(event, &mut self.selected, count);
        let selected = self.games(app).nth(self.selected);
        match (nav, selected) {
            (Nav::Enter, Some(game)) if self.listed == Listed::All => Next::Watch(game.id.clone()),
            (Nav::Right, Some(game)) if game.id == self.current => Next::Back,
            (Nav::Enter | Nav::Right, Some(game)) if game.ending == Ending::Quit => {
                Next::Resume(game.id.clone())
            }
            (Nav::Other, _) => list::leave(event, app),
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let first = self.selected.saturating_sub(NEAR);
        let mut page = match self.listed {
            Listed::All => Page::new("GAMES", &["enter watch", "right resume", "esc back"]),
            Listed::Unfinished => Page::new("UNFINISHED", &["enter resume", "esc back"]),
        };
        page.rows = self.games(app).skip(first).take(2 * NEAR).map(row).collect();
        if page.rows.is_empty() {
            return page.draw_empty(canvas, "No games yet.");
        }
        page.selected = Some(self.selected - first);
        page.draw(canvas, Page::area(canvas));
    }
}
