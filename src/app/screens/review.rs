//! The screens of a review: the whole game, and each mistake beside the better place.

use super::list::{self, Nav};
use super::retry::{Retry, both_boards};
use super::{Next, Screen};
use crate::app::App;
use crate::app::hud::keys::arrows;
use crate::coach::Review;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, ListRow, Note, Page, Rect, Size, Tone, bars, legend};

const PLOT_ROWS: i32 = 7;

pub struct ReviewScreen {
    review: Review,
    selected: usize,
    /// The selected mistake shows instead of the whole game.
    is_open: bool,
}

impl ReviewScreen {
    pub fn new(review: Review) -> ReviewScreen {
        ReviewScreen { review, selected: 0, is_open: false }
    }

    fn draw_game(&self, canvas: &mut Canvas) {
        let (area, review) = (Page::area(canvas), &self.review);
        let mut page = Page::new("REVIEW", &["enter look", "esc back"]);
        page.heading = ListRow::wrapped(&review.headline(), Tone::Strong, area);
        let margin = i32::from(area.height > 16);
        if margin > 0 {
            page.heading
                .extend([ListRow::new("", ""), ListRow::text("How good the position was", Tone::Quiet)]);
        }
        let y = area.y + 1 + margin + page.heading.len() as i32;
        let plot = Rect { y, height: (area.height - 10).clamp(1, PLOT_ROWS), ..area.inset(2, 0) };
        page.heading.extend((0..plot.height + 1 + margin).map(|_| ListRow::new("", "")));
        for (rank, mistake) in (1..).zip(&review.mistakes) {
            page.rows.push(ListRow::new(format!("{rank}  {mistake}"), mistake.verdict.grade().to_string()));
        }
        if review.mistakes.is_empty() {
            page.rows.push(ListRow::text("No mistakes worth a look.", Tone::Good));
            page.keys = &["esc back"];
        } else {
            page.selected = Some(self.selected);
        }
        page.draw(canvas, area);

        for (row, line) in (0..).zip(bars(&review.course(plot.width as usize), 100, plot.size())) {
            canvas.line(plot, row, &line, canvas.look.chart());
        }
        // Each mistake's number stands under its place in the game.
        for (index, mistake) in review.mistakes.iter().enumerate().rev() {
            let x = plot.x
                + (2 * mistake.before.pieces as i32 + 1) * plot.width / (2 * review.worth.len() as i32);
            canvas.text(x, plot.bottom(), &(index + 1).to_string(), canvas.tone(Tone::Bad));
        }
    }

    fn draw_mistake(&self, canvas: &mut Canvas, app: &App) {
        let (mistake, count) = (&self.review.mistakes[self.selected], self.review.mistakes.len());
        let (before, verdict) = (&mistake.before, &mistake.verdict);
        let heading = format!("{} of {count}: a {}", self.selected + 1, verdict.grade());
        let mut notes = vec![Note::new(heading, Tone::Bad), Note::new(mistake.to_string(), Tone::Strong)];
        if verdict.best.kind != verdict.played.kind {
            notes.push(Note::new(format!("The {} was better here.", verdict.best.kind), Tone::Plain));
        }
        let next: String = before.dealer.previews().map(|piece| piece.kind.letter()).collect();
        notes.push(Note::new(format!("Next came {next}."), Tone::Quiet));
        let keys = legend(&[(arrows(app)[0], "others"), ("enter", "try it"), ("esc", "back")]);
        let [yours, best] = both_boards(before, verdict, app);
        view::draw_pair(canvas, before.rules, &[("yours", yours), ("better", best)], &notes, &keys);
    }
}

impl Screen for ReviewScreen {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let mistakes = &self.review.mistakes;
        match list::navigate(event, &mut self.selected, mistakes.len()) {
            Nav::Left => self.selected = neighbour(self.selected, mistakes.len(), false),
            Nav::Right => self.selected = neighbour(self.selected, mistakes.len(), true),
            Nav::Enter if self.is_open => {
                return Next::push(Retry::new(vec![mistakes[self.selected].clone()], app));
            }
            Nav::Enter => self.is_open = !mistakes.is_empty(),
            Nav::Other if self.is_open && event.key.code == Code::Esc => self.is_open = false,
            Nav::Other => return list::leave(event, app),
            Nav::Nothing => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        if self.is_open { self.draw_mistake(canvas, app) } else { self.draw_game(canvas) }
    }

    fn needs(&self) -> Size {
        if self.is_open { view::PAIR_SMALLEST } else { view::SMALLEST }
    }
}
