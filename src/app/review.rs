//! The screens of a review: the wait for it, the whole game, and each mistake beside the better place.

use std::time::Instant;

use super::list::{self, Nav};
use super::retry::Retry;
use super::task::Task;
use super::{App, Next, Screen};
use crate::coach::review::{Mistake, Review, review};
use crate::engine::{Placement, Shapes};
use crate::game::Phase;
use crate::replay::Replay;
use crate::support::text::wrap;
use crate::terminal::KeyEvent;
use crate::view::{
    self, Canvas, Look, PAIR_SMALLEST, Page, Rect, Row, SMALLEST, Size, Tile, Tiles, Tone, bars, legend,
    progress_bar,
};

const PLOT_ROWS: i32 = 7;

pub fn draw_progress(canvas: &mut Canvas, app: &App, title: &str, percent: u32) {
    let area = canvas.area().centre(Size::new(canvas.size.width.min(50), 6));
    let rows = vec![
        Row::text("The coach is thinking.", Tone::Plain),
        Row::new("", ""),
        Row::new(progress_bar(percent, 100, area.width - 9), format!("{percent}%")),
    ];
    Page { title: title.to_owned(), rows, keys: "esc back", ..Page::default() }.draw(canvas, &app.look, area);
}

/// The board of a mistake with one place on it.
pub fn tiles_with(mistake: &Mistake, placement: Placement, look: &Look) -> Tiles {
    let mut game = mistake.before.clone();
    game.phase = Phase::Lost;
    let mut tiles = Tiles::of(&game, look).greyed();
    tiles.add(&Shapes::of(game.rules).piece(placement), Tile::Falling);
    tiles
}

pub struct ReviewScreen {
    task: Task<Option<Review>>,
    review: Option<Review>,
    selected: usize,
    /// The selected mistake shows instead of the whole game.
    is_open: bool,
}

impl ReviewScreen {
    pub fn new(replay: Replay, app: &App) -> ReviewScreen {
        let task = Task::start(app, move |work| review(&replay, &|done, total| work.report(done, total)));
        ReviewScreen { task, review: None, selected: 0, is_open: false }
    }

    fn draw_game(&self, review: &Review, canvas: &mut Canvas, app: &App) {
        let area = Page::area(canvas);
        let mut heading: Vec<Row> = wrap(&review.headline(), area.width as usize - 4)
            .into_iter()
            .map(|line| Row::text(line, Tone::Strong))
            .collect();
        let plot = Rect {
            height: if area.height > 20 { PLOT_ROWS } else { (area.height - 10).clamp(1, PLOT_ROWS) },
            ..area.inset(2, 0)
        };
        let is_roomy = area.height > 16;
        heading.extend(
            is_roomy
                .then(|| [Row::new("", ""), Row::text("How good the position was", Tone::Quiet)])
                .into_iter()
                .flatten(),
        );
        let plot = Rect { y: area.y + 1 + i32::from(is_roomy) + heading.len() as i32, ..plot };
        heading.extend((0..plot.height + 1 + i32::from(is_roomy)).map(|_| Row::new("", "")));
        let rows = review
            .mistakes
            .iter()
            .zip(1..)
            .map(|(mistake, rank)| Row::new(format!("{rank}  {mistake}"), mistake.verdict.grade()));
        let mut page = Page {
            title: "REVIEW".to_owned(),
            heading,
            rows: rows.collect(),
            selected: Some(self.selected),
            keys: "enter look  esc back",
            ..Page::default()
        };
        if review.mistakes.is_empty() {
            (page.rows, page.selected, page.keys) =
                (vec![Row::text("No mistakes worth a look.", Tone::Good)], None, "esc back");
        }
        page.draw(canvas, &app.look, area);

        let lines = bars(&review.course(plot.width as usize), 100, plot.size());
        (0..).zip(&lines).for_each(|(row, line)| canvas.line(plot, row, line, app.look.chart()));
        // Each mistake's number stands under its place in the game.
        for (index, mistake) in review.mistakes.iter().enumerate().rev() {
            let column =
                (2 * mistake.before.pieces as usize + 1) * plot.width as usize / (2 * review.worth.len());
            canvas.text(
                plot.x + column as i32,
                plot.bottom(),
                &(index + 1).to_string(),
                app.look.tone(Tone::Bad),
            );
        }
    }

    fn draw_mistake(&self, mistake: &Mistake, count: usize, canvas: &mut Canvas, app: &App) {
        let verdict = &mistake.verdict;
        let boards = [("yours", verdict.played), ("better", verdict.best)]
            .map(|(title, place)| (title, tiles_with(mistake, place, &app.look)));
        let mut notes = vec![
            (format!("{} of {count}: a {}", self.selected + 1, verdict.grade()), Tone::Bad),
            (mistake.to_string(), Tone::Strong),
        ];
        notes.extend(
            (verdict.best.kind != verdict.played.kind)
                .then(|| (format!("The {} was better here.", verdict.best.kind.letter()), Tone::Plain)),
        );
        let next: String = mistake.before.dealer.previews().map(|piece| piece.kind.letter()).collect();
        notes.push((format!("Next came {next}."), Tone::Quiet));
        let keys = legend(&[(list::arrows(app).0, "others"), ("enter", "try it"), ("esc", "back")]);
        view::draw_pair(canvas, &app.look, mistake.before.rules, &boards, &notes, &keys);
    }
}

impl Screen for ReviewScreen {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let mistakes = self.review.as_ref().map_or(&[][..], |review| &review.mistakes);
        match list::navigate(event, &mut self.selected, mistakes.len()) {
            Nav::Side { forward } => self.selected = list::neighbour(self.selected, mistakes.len(), forward),
            Nav::Enter if self.is_open => {
                return Next::Push(Box::new(Retry::new(vec![mistakes[self.selected].clone()], app)));
            }
            Nav::Enter => self.is_open = !mistakes.is_empty(),
            Nav::Back if self.is_open => self.is_open = false,
            nav => return list::leave(nav, event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.review {
            None => draw_progress(canvas, app, "REVIEW", self.task.percent()),
            Some(review) if self.is_open => {
                self.draw_mistake(&review.mistakes[self.selected], review.mistakes.len(), canvas, app)
            }
            Some(review) => self.draw_game(review, canvas, app),
        }
    }

    fn needs(&self) -> Size {
        if self.is_open { PAIR_SMALLEST } else { SMALLEST }
    }

    fn advance(&mut self, _: Instant, _: &mut App) -> Next {
        self.review = self.review.take().or_else(|| self.task.answer().flatten());
        Next::Stay
    }
}
