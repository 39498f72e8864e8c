//! The screen of progress over time, a table at a time.

use super::list::Sheets;
use super::{Next, Screen};
use crate::app::App;
use crate::store::{Summary, Table};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, SCALE_WIDTH, Tone, plot};

pub struct Stats(Sheets);

impl Stats {
    pub fn new(table: Table, app: &App) -> Stats {
        let all = Summary::all(app.library.records());
        Stats(Sheets::new(all.len(), all.iter().position(|summary| summary.table == table)))
    }
}

impl Screen for Stats {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        self.0.key(event, 0, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, summaries) = (Page::area(canvas), Summary::all(app.library.records()));
        let mut page = Page::new("STATS", &["arrows choose", "esc back"]);
        let Some(summary) = summaries.get(self.0.shown) else {
            return page.draw_empty(canvas, "No games yet.");
        };
        page.heading = self.0.heading(&summary.table.title());
        page.heading.extend(ListRow::wrapped(&summary.headline(), Tone::Plain, area));
        page.notes.extend(summary.caption());
        let free = page.draw(canvas, area).below(1);
        let figures = summary.progress((free.width - SCALE_WIDTH) as usize);
        if !figures.is_empty() && free.height > 1 {
            for (row, line) in (0..).zip(plot(&figures, free.size(), |figure| summary.table.spell(figure))) {
                canvas.line(free, row, &line, canvas.look.chart());
            }
        }
    }
}
