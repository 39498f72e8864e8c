//! What the coach's screens share: the wait for a verdict, and a move beside the better one.

use crate::app::context::App;
use crate::coach::Verdict;
use crate::engine::Shapes;
use crate::game::Game;
use crate::view::{self, Canvas, KeyHelp, ListRow, Note, Page, Size, Tile, Tiles, Tone, progress_bar};

pub fn draw_progress(canvas: &mut Canvas, app: &App, title: &'static str, percent: u32) {
    let area = canvas.area().centre(Size::new(canvas.size.width.min(50), 6));
    let bar = ListRow::new(progress_bar(percent, 100, area.width - 9), format!("{percent}%"));
    let rows = vec![ListRow::text("The coach is thinking.", Tone::Plain), ListRow::new("", ""), bar];
    Page { rows, ..Page::new(title, &["esc back"]) }.draw(canvas, &app.look(), area);
}

/// The board of a game twice: with the place that was played, and with the best.
pub struct Comparison<'a> {
    pub before: &'a Game,
    pub verdict: &'a Verdict,
    pub best_title: &'static str,
}

impl Comparison<'_> {
    pub fn draw(&self, canvas: &mut Canvas, app: &App, notes: &[Note], legend: &[KeyHelp]) {
        let (Game { rules, board, .. }, look) = (self.before, app.look());
        let boards =
            [("yours", self.verdict.played), (self.best_title, self.verdict.best)].map(|(title, place)| {
                let mut tiles = Tiles::of_board(board, &look).greyed();
                tiles.add(&Shapes::of(rules).piece(place), Tile::Falling);
                (title, tiles)
            });
        view::draw_pair(canvas, &look, rules, &boards, notes, legend);
    }
}
