//! The screen of progress over time, a table at a time.

use super::list::{self, Nav};
use super::{App, Next, Screen};
use crate::store::{Summary, Table};
use crate::support::text::wrap;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Page, Row, SCALE_WIDTH, Size, Tone, plot};

pub struct Stats {
    shown: usize,
    tables: usize,
}

impl Stats {
    pub fn new(table: Table, app: &App) -> Stats {
        let summaries = Summary::all(&app.records);
        Stats {
            shown: summaries.iter().position(|summary| summary.table == table).unwrap_or(0),
            tables: summaries.len(),
        }
    }
}

impl Screen for Stats {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let nav = list::navigate(event, &mut 0, 0);
        if let Nav::Side { forward } = nav {
            self.shown = list::neighbour(self.shown, self.tables, forward);
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, summaries) = (Page::area(canvas), Summary::all(&app.records));
        let mut page = Page { title: "STATS".to_owned(), keys: "arrows choose  esc back", ..Page::default() };
        let Some(summary) = summaries.get(self.shown) else {
            page.rows = vec![Row::text("No games yet.", Tone::Plain)];
            page.draw(canvas, &app.look, area);
            return;
        };
        page.heading = list::sheet_heading(&summary.table.title(), self.shown, self.tables);
        page.heading.extend(
            wrap(&summary.headline(), area.width as usize - 4)
                .into_iter()
                .map(|line| Row::text(line, Tone::Plain)),
        );
        page.notes.extend(summary.caption());
        let free = page.draw(canvas, &app.look, area).below(1);
        let figures = summary.progress((free.width - SCALE_WIDTH) as usize);
        if !figures.is_empty() && free.height > 1 {
            for (row, line) in (0..)
                .zip(plot(&figures, Size::new(free.width, free.height), |figure| summary.table.spell(figure)))
            {
                canvas.line(free, row, &line, app.look.chart());
            }
        }
    }
}
