//! The screens of a review: the wait for it, the whole game, and each mistake beside the better place.

use std::time::Instant;

use super::list::{self, Nav};
use super::retry::Retry;
use super::verdict::{Comparison, draw_progress};
use super::{Next, Screen};
use crate::app::context::App;
use crate::app::hud::keys::arrows;
use crate::app::task::Task;
use crate::coach::{Review, review};
use crate::replay::Replay;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, ListRow, Note, Page, Rect, Size, Tone, bars, legend};

const PLOT_ROWS: i32 = 7;

pub struct ReviewScreen {
    task: Task<Option<Review>>,
    review: Option<Review>,
    selected: usize,
    /// The selected mistake shows instead of the whole game.
    is_open: bool,
}

impl ReviewScreen {
    pub fn new(replay: Replay, app: &App) -> ReviewScreen {
        let task =
            Task::start(&app.workers, move |task| review(&replay, &|done, all| task.report(done, all)));
        ReviewScreen { task, review: None, selected: 0, is_open: false }
    }

    fn draw_game(&self, review: &Review, canvas: &mut Canvas, app: &App) {
        let (area, look) = (Page::area(canvas), app.look());
        let mut page = Page::new("REVIEW", &["enter look", "esc back"]);
        page.heading = ListRow::wrapped(&review.headline(), Tone::Strong, area);
        let margin = i32::from(area.height > 16);
        if margin > 0 {
            page.heading
                .extend([ListRow::new("", ""), ListRow::text("How good the position was", Tone::Quiet)]);
        }
        let (y, height) =
            (area.y + 1 + margin + page.heading.len() as i32, (area.height - 10).clamp(1, PLOT_ROWS));
        let plot = Rect { y, height, ..area.inset(2, 0) };
        page.heading.extend((0..plot.height + 1 + margin).map(|_| ListRow::new("", "")));
        for (rank, mistake) in (1..).zip(&review.mistakes) {
            page.rows.push(ListRow::new(format!("{rank}  {mistake}"), mistake.verdict.grade().to_string()));
        }
        if review.mistakes.is_empty() {
            (page.rows, page.keys) =
                (vec![ListRow::text("No mistakes worth a look.", Tone::Good)], &["esc back"]);
        } else {
            page.selected = Some(self.selected);
        }
        page.draw(canvas, &look, area);

        for (row, line) in (0..).zip(bars(&review.course(plot.width as usize), 100, plot.size())) {
            canvas.line(plot, row, &line, look.chart());
        }
        // Each mistake's number stands under its place in the game.
        for (index, mistake) in review.mistakes.iter().enumerate().rev() {
            let column =
                (2 * mistake.before.pieces as usize + 1) * plot.width as usize / (2 * review.worth.len());
            canvas.text(
                plot.x + column as i32,
                plot.bottom(),
                &(index + 1).to_string(),
                look.tone(Tone::Bad),
            );
        }
    }

    fn draw_mistake(&self, review: &Review, canvas: &mut Canvas, app: &App) {
        let mistake = &review.mistakes[self.selected];
        let (before, verdict) = (&mistake.before, &mistake.verdict);
        let heading = format!("{} of {}: a {}", self.selected + 1, review.mistakes.len(), verdict.grade());
        let mut notes = vec![Note::new(heading, Tone::Bad), Note::new(mistake.to_string(), Tone::Strong)];
        if verdict.best.kind != verdict.played.kind {
            notes
                .push(Note::new(format!("The {} was better here.", verdict.best.kind.letter()), Tone::Plain));
        }
        let next: String = before.dealer.previews().map(|piece| piece.kind.letter()).collect();
        notes.push(Note::new(format!("Next came {next}."), Tone::Quiet));
        let keys = legend(&[(arrows(app)[0], "others"), ("enter", "try it"), ("esc", "back")]);
        Comparison { before, verdict, best_title: "better" }.draw(canvas, app, &notes, &keys);
    }
}

impl Screen for ReviewScreen {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let mistakes = self.review.as_ref().map_or(&[][..], |review| &review.mistakes);
        match list::navigate(event, &mut self.selected, mistakes.len()) {
            Nav::Sideways { forward } => self.selected = neighbour(self.selected, mistakes.len(), forward),
            Nav::Enter if self.is_open => {
                return Next::Push(Box::new(Retry::new(vec![mistakes[self.selected].clone()], app)));
            }
            Nav::Enter => self.is_open = !mistakes.is_empty(),
            Nav::Other if self.is_open && event.key.code == Code::Esc => self.is_open = false,
            Nav::Other => return list::leave(event, app),
            Nav::Nothing => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.review {
            None => draw_progress(canvas, app, "REVIEW", self.task.percent()),
            Some(review) if self.is_open => self.draw_mistake(review, canvas, app),
            Some(review) => self.draw_game(review, canvas, app),
        }
    }

    fn needs(&self) -> Size {
        if self.is_open { view::PAIR_SMALLEST } else { view::SMALLEST }
    }

    fn advance(&mut self, _: Instant, _: &mut App) -> Next {
        if let Some(review) = self.task.answer() {
            self.review = review;
        }
        Next::Stay
    }
}
