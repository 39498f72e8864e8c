//! The screen of high scores, a table at a time.

use super::list::{self, Nav};
use super::watch::Watch;
use super::{App, Next, Screen};
use crate::store::{TOP, Table, score_heading, score_row};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Page, Row, Tone};

struct Sheet {
    title: String,
    heading: String,
    rows: Vec<Row>,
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
        let latest = app.records.games.last().map(|game| &game.id);
        let mut scores = Scores { sheets: Vec::new(), shown: 0, selected: 0 };
        for (table, games) in app.records.tables() {
            let (mut rows, mut ids) = (Vec::new(), Vec::new());
            for (rank, game) in
                (1..).zip(games).filter(|(rank, game)| *rank <= TOP || Some(&game.id) == latest)
            {
                let is_latest = Some(&game.id) == latest;
                let row = Row::new(score_row(rank, game), if is_latest { "latest" } else { "" });
                rows.push(Row { tone: if is_latest { Tone::Good } else { Tone::Plain }, ..row });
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
        let nav = list::navigate(
            event,
            &mut self.selected,
            self.sheets.get(self.shown).map_or(0, |sheet| sheet.rows.len()),
        );
        match (nav, self.sheets.get(self.shown)) {
            (Nav::Enter, Some(sheet)) => return Watch::open(&sheet.ids[self.selected], app),
            (Nav::Side { forward }, _) => {
                (self.shown, self.selected) = (list::neighbour(self.shown, self.sheets.len(), forward), 0)
            }
            _ => {}
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = Page {
            title: "SCORES".to_owned(),
            keys: "arrows choose  enter watch  esc back",
            ..Page::default()
        };
        match self.sheets.get(self.shown) {
            None => page.rows = vec![Row::text("No scores yet.", Tone::Plain)],
            Some(sheet) => {
                page.heading = list::sheet_heading(&sheet.title, self.shown, self.sheets.len());
                page.heading.push(Row::text(&sheet.heading, Tone::Quiet));
                (page.rows, page.selected) = (sheet.rows.clone(), Some(self.selected));
            }
        }
        page.draw(canvas, &app.look, Page::area(canvas));
    }
}
