//! The screen of high scores, a table at a time.

use super::list::{self, Nav};
use super::session::Choice;
use super::{App, Next, Screen};
use crate::keys::KeyEvent;
use crate::store::{TOP, score_heading, score_row};
use crate::view::{Canvas, Page, Row, Tone};

struct Sheet {
    title: String,
    heading: String,
    rows: Vec<Row>,
}

pub struct Scores {
    sheets: Vec<Sheet>,
    shown: usize,
    selected: usize,
}

impl Scores {
    pub fn new(choice: Choice, app: &App) -> Scores {
        let latest = app.records.games.last().map(|game| &game.id);
        let mut scores = Scores { sheets: Vec::new(), shown: 0, selected: 0 };
        for (table, games) in app.records.tables() {
            let mut rows = Vec::new();
            for (rank, game) in
                (1..).zip(games).filter(|(rank, game)| *rank <= TOP || Some(&game.id) == latest)
            {
                let is_latest = Some(&game.id) == latest;
                let row = Row::new(score_row(rank, game), if is_latest { "latest" } else { "" });
                rows.push(Row { tone: if is_latest { Tone::Good } else { Tone::Plain }, ..row });
            }
            if table == choice.table() {
                scores.shown = scores.sheets.len();
            }
            scores.sheets.push(Sheet { title: table.title(), heading: score_heading(table), rows });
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
        if let (Nav::Side { forward }, count @ 1..) = (nav, self.sheets.len()) {
            (self.shown, self.selected) = ((self.shown + if forward { 1 } else { count - 1 }) % count, 0);
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page =
            Page { title: "SCORES".to_owned(), keys: "arrows choose  esc back", ..Page::default() };
        match self.sheets.get(self.shown) {
            None => page.rows = vec![Row::text("No scores yet.", Tone::Plain)],
            Some(sheet) => {
                let title = Row {
                    tone: Tone::Strong,
                    ..Row::new(&sheet.title, format!("< {}/{} >", self.shown + 1, self.sheets.len()))
                };
                page.heading =
                    vec![title, Row::text("", Tone::Plain), Row::text(&sheet.heading, Tone::Quiet)];
                (page.rows, page.selected) = (sheet.rows.clone(), Some(self.selected));
            }
        }
        page.draw(canvas, &app.look, Page::area(canvas));
    }
}
