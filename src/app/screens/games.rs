//! The screen of past games.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::App;
use crate::store::{Ending, Record};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page};

/// Rows are made only for the games this near to the selected one.
const NEAR: usize = 40;

#[derive(Default)]
pub struct Games {
    /// Counted from the latest.
    selected: usize,
}

fn row(game: &Record) -> ListRow {
    let label = format!("{}  {}", game.local_date(), game.table().title());
    ListRow::new(label, format!("{}  {:10}", game.result(), game.ending))
}

impl Screen for Games {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let games = &app.library.records().games;
        match (list::navigate(event, &mut self.selected, games.len()), games.iter().nth_back(self.selected)) {
            (Nav::Enter, Some(game)) => Next::Watch(game.id.clone()),
            (Nav::Right, Some(game)) if game.ending == Ending::Quit => Next::Resume(game.id.clone()),
            (Nav::Other, _) => list::leave(event, app),
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let first = self.selected.saturating_sub(NEAR);
        let mut page = Page::new("GAMES", &["enter watch", "right resume", "esc back"]);
        page.rows = app.library.records().games.iter().rev().skip(first).take(2 * NEAR).map(row).collect();
        if page.rows.is_empty() {
            return page.draw_empty(canvas, "No games yet.");
        }
        page.selected = Some(self.selected - first);
        page.draw(canvas, Page::area(canvas));
    }
}
