//! The screen of past games.

use super::list::{self, Nav};
use super::watch::Watch;
use super::{App, Next, Play, Screen};
use crate::store::{Ending, Record, Store};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Page, Row, Tone};

/// Rows are made only for the games this near to the selected one.
const NEAR: usize = 40;

#[derive(Default)]
pub struct Games {
    /// Counted from the latest.
    selected: usize,
}

fn row(game: &Record) -> Row {
    let ending = ["lost", "won", "unfinished", "given up"][game.ending as usize];
    Row::new(
        format!("{}  {}", game.local_date(), game.table().title()),
        format!("{}  {ending:10}", game.result()),
    )
}

impl Screen for Games {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let nav = list::navigate(event, &mut self.selected, app.records.games.len());
        match (nav, app.records.games.iter().nth_back(self.selected).cloned()) {
            (Nav::Enter, Some(game)) => Watch::open(&game.id, app),
            (Nav::Side { forward: true }, Some(game))
                if game.ending == Ending::Quit && Store::open().replay(&game.id).is_ok() =>
            {
                Next::Replace(Box::new(move |app| {
                    // Read only now, when the game under this screen is saved: it may be the same one.
                    let (done, waiting) = std::sync::mpsc::channel();
                    let _ = app.keeper.send(crate::store::Job::Read(Box::new(move |_| _ = done.send(()))));
                    let _ = waiting.recv();
                    Ok(Box::new(Play::resume(Store::open().replay(&game.id)?, app)))
                }))
            }
            _ => list::leave(nav, event, app),
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let first = self.selected.saturating_sub(NEAR);
        let rows: Vec<Row> = app.records.games.iter().rev().skip(first).take(2 * NEAR).map(row).collect();
        let mut page = Page {
            title: "GAMES".to_owned(),
            keys: "enter watch  right resume  esc back",
            ..Page::default()
        };
        if rows.is_empty() {
            page.rows = vec![Row::text("No games yet.", Tone::Plain)];
        } else {
            (page.rows, page.selected) = (rows, Some(self.selected - first));
        }
        page.draw(canvas, &app.look, Page::area(canvas));
    }
}
