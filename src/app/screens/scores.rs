//! The screen of high scores, a table at a time.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::context::App;
use crate::store::{TOP, Table, score_heading, score_row};
use crate::support::names::neighbour;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Tone};

struct Sheet {
    title: String,
    heading: String,
    rows: Vec<ListRow>,
    /// The game of each row.
    ids: Vec<String>,
}

pub struct Scores {
    sheets: Vec<Sheet>,
    shown: usize,
    selected: usize,
}

impl Scores {
    pub fn new(first: Table, app: &App) -> Scores {
        let latest = app.library.records().games.last().map(|game| &game.id);
        let mut scores = Scores { sheets: Vec::new(), shown: 0, selected: 0 };
        for (table, games) in app.library.records().tables() {
            let (mut rows, mut ids) = (Vec::new(), Vec::new());
            for (rank, game) in (1..).zip(games) {
                let (value, tone) = match Some(&game.id) == latest {
                    true => ("latest", Tone::Good),
                    false if rank <= TOP => ("", Tone::Plain),
                    false => continue,
                };
                rows.push(ListRow { tone, ..ListRow::new(score_row(rank, game), value) });
                ids.push(game.id.clone());
            }
            if table == first {
                scores.shown = scores.sheets.len();
            }
            scores.sheets.push(Sheet { title: table.title(), heading: score_heading(table), rows, ids });
        }
        scores
    }
}

impl Screen for Scores {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let ids = self.sheets.get(self.shown).map_or(&[][..], |sheet| &sheet.ids);
        match list::navigate(event, &mut self.selected, ids.len()) {
            Nav::Enter if !ids.is_empty() => return Next::Watch(ids[self.selected].clone()),
            Nav::Sideways { forward } => {
                (self.shown, self.selected) = (neighbour(self.shown, self.sheets.len(), forward), 0)
            }
            Nav::Other => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = Page::new("SCORES", &["arrows choose", "enter watch", "esc back"]);
        if let Some(sheet) = self.sheets.get(self.shown) {
            page.heading = list::sheet_heading(&sheet.title, self.shown, self.sheets.len());
            page.heading.push(ListRow::text(&sheet.heading, Tone::Quiet));
            (page.rows, page.selected) = (sheet.rows.clone(), Some(self.selected));
        } else {
            page.rows.push(ListRow::text("No scores yet.", Tone::Plain));
        }
        page.draw(canvas, &app.look(), Page::area(canvas));
    }
}
