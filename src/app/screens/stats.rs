//! The screen of progress over time, a table at a time.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::context::App;
use crate::store::{Summary, Table};
use crate::support::names::neighbour;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, SCALE_WIDTH, Tone, plot};

pub struct Stats {
    shown: usize,
    tables: usize,
}

impl Stats {
    pub fn new(table: Table, app: &App) -> Stats {
        let all = Summary::all(app.library.records());
        Stats { shown: all.iter().position(|summary| summary.table == table).unwrap_or(0), tables: all.len() }
    }
}

impl Screen for Stats {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        match list::navigate(event, &mut 0, 0) {
            Nav::Sideways { forward } => self.shown = neighbour(self.shown, self.tables, forward),
            Nav::Other => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, look, summaries) = (Page::area(canvas), app.look(), Summary::all(app.library.records()));
        let mut page = Page::new("STATS", &["arrows choose", "esc back"]);
        let Some(summary) = summaries.get(self.shown) else {
            page.rows.push(ListRow::text("No games yet.", Tone::Plain));
            page.draw(canvas, &look, area);
            return;
        };
        page.heading = list::sheet_heading(&summary.table.title(), self.shown, self.tables);
        page.heading.extend(ListRow::wrapped(&summary.headline(), Tone::Plain, area));
        page.notes.extend(summary.caption());
        let free = page.draw(canvas, &look, area).below(1);
        let figures = summary.progress((free.width - SCALE_WIDTH) as usize);
        if !figures.is_empty() && free.height > 1 {
            for (row, line) in (0..).zip(plot(&figures, free.size(), |figure| summary.table.spell(figure))) {
                canvas.line(free, row, &line, look.chart());
            }
        }
    }
}
