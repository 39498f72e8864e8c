//! The screen of high scores, a table at a time.

use super::list::Sheets;
use super::{Next, Screen, saved_game};
use crate::app::App;
use crate::store::{Record, Summary, TOP, Table, score_heading, score_row};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, ListRow, Page, Tone};

/// The games of a table that show, each with its rank: the best, and the latest however low it is.
type Shown = Vec<(usize, Record)>;

pub struct Scores {
    tables: Vec<Shown>,
    sheets: Sheets,
}

fn is_latest(game: &Record, app: &App) -> bool {
    app.store.records().games.last().is_some_and(|latest| latest.id == game.id)
}

impl Scores {
    pub fn new(first: Table, app: &App) -> Scores {
        let mut tables: Vec<Shown> = Vec::new();
        for games in Summary::all(app.store.records()).iter().map(Summary::best_first) {
            let shown = (1..).zip(games).filter(|(rank, game)| *rank <= TOP || is_latest(game, app));
            tables.push(shown.map(|(rank, game)| (rank, game.clone())).collect());
        }
        tables.retain(|shown| !shown.is_empty());
        let sheets = Sheets::new(tables.len(), tables.iter().position(|shown| shown[0].1.table() == first));
        Scores { tables, sheets }
    }
}

impl Screen for Scores {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let shown = self.tables.get(self.sheets.shown).map_or(&[][..], Vec::as_slice);
        let is_enter = event.is_fresh() && event.key.code == Code::Enter;
        match shown.get(self.sheets.selected) {
            Some((_, game)) if is_enter => saved_game::watch(&game.id, app),
            _ => self.sheets.key(event, shown.len(), app),
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = Page::new("SCORES", &["arrows choose", "enter watch", "esc back"]);
        let Some(shown) = self.tables.get(self.sheets.shown) else {
            return page.draw_empty(canvas, "No scores yet.");
        };
        let table = shown[0].1.table();
        (page.heading, page.selected) = (self.sheets.heading(&table.title()), Some(self.sheets.selected));
        page.heading.push(ListRow::text(score_heading(table), Tone::Quiet));
        for (rank, game) in shown {
            let (value, tone) = if is_latest(game, app) { ("latest", Tone::Good) } else { ("", Tone::Plain) };
            page.rows.push(ListRow { tone, ..ListRow::new(score_row(*rank, game), value) });
        }
        page.draw(canvas, Page::area(canvas));
    }
}
