//! The screens of a review: the whole game, its mistakes, and every piece.

use super::comparison::Comparison;
use super::list::{self, Nav, PAGE};
use super::retry::Retry;
use super::thinking::start_review;
use super::{Next, Screen};
use crate::app::App;
use crate::app::hud::keys::arrows;
use crate::coach::{Grade, Mistake, Review, Verdict};
use crate::replay::Timeline;
use crate::round::People;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{self, Canvas, ListRow, Note, Page, Rect, Size, Tone, bars, legend};

const PLOT_ROWS: i32 = 7;
/// Of the 100 that a game's standing can have. Less would make much of nothing.
const LEAST_SPAN: u64 = 30;
/// A narrower list gives only the reasons.
const ROOM_FOR_GRADES: i32 = 64;

pub struct ReviewScreen {
    review: Review,
    timeline: Timeline,
    /// The listed mistakes, and a perfect clear that was missed.
    listed: Vec<usize>,
    /// One of those, or past them the row for every piece.
    selected: usize,
    /// The piece that shows instead of the whole game, counted from 0.
    open: Option<(usize, Comparison)>,
}

fn tone_of(grade: Grade) -> Tone {
    match grade {
        Grade::Best | Grade::Good | Grade::Book => Tone::Good,
        Grade::Inaccuracy => Tone::Strong,
        Grade::Mistake | Grade::Blunder => Tone::Bad,
    }
}

fn can_be_bettered(verdict: &Verdict) -> bool {
    verdict.grade >= Grade::Inaccuracy && !verdict.was_lost
}

impl ReviewScreen {
    pub fn new(review: Review, timeline: Timeline) -> ReviewScreen {
        let listed = review.worth_a_look();
        ReviewScreen { review, timeline, listed, selected: 0, open: None }
    }

    fn shows_every_piece(&self) -> bool {
        self.selected == self.listed.len()
    }

    fn open(&mut self, piece: usize) {
        let before = self.timeline.at_piece(piece as u32).game().clone();
        self.open =
            self.review.verdicts.get(piece).map(|verdict| (piece, Comparison::new(before, verdict.clone())));
    }

    /// Goes on among all pieces, from a mistake too.
    fn go_to(&mut self, piece: usize) {
        self.selected = self.listed.len();
        self.open(piece.min(self.review.verdicts.len() - 1));
    }

    fn mistake(&self) -> Option<Mistake> {
        let (piece, Comparison { before, verdict, .. }) = self.open.as_ref()?;
        let (seed, habits) = (self.timeline.replay.setup.seed, self.review.habits[*piece].clone());
        can_be_bettered(verdict).then(|| Mistake {
            before: before.clone(),
            seed,
            habits,
            verdict: verdict.clone(),
        })
    }

    fn key_on_piece(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let (is_every_piece, listed) = (self.shows_every_piece(), self.listed.len());
        let Some((piece, comparison)) = &mut self.open else { return Next::Stay };
        match (event.key.code, *piece) {
            _ if event.stroke == Stroke::Release => {}
            (Code::Up | Code::Down, _) => comparison.step(event.key.code == Code::Down),
            (Code::Left | Code::Right, _) if !is_every_piece => {
                self.selected = neighbour(self.selected, listed, event.key.code == Code::Right);
                self.open(self.listed[self.selected]);
            }
            (Code::Left | Code::Char(','), piece) => self.go_to(piece.saturating_sub(1)),
            (Code::Right | Code::Char('.'), piece) => self.go_to(piece + 1),
            (Code::PageUp, piece) => self.go_to(piece.saturating_sub(PAGE)),
            (Code::PageDown, piece) => self.go_to(piece + PAGE),
            (Code::Home, _) => self.go_to(0),
            (Code::End, _) => self.go_to(usize::MAX),
            _ if !event.is_fresh() => {}
            (Code::Enter, _) => {
                return self.mistake().map_or(Next::Stay, |it| Next::push(Retry::new(it, app)));
            }
            (Code::Esc, _) => self.open = None,
            _ => return list::leave(event, app),
        }
        Next::Stay
    }

    fn draw_game(&self, canvas: &mut Canvas) {
        let (area, review) = (Page::area(canvas), &self.review);
        let mut page = Page::new("REVIEW", &["arrows choose", "enter look", "esc back"]);
        if let Some(People { names: [own, other], .. }) = &self.timeline.replay.people {
            page.heading.push(ListRow::new(format!("The play of {own}"), format!("tab: {other}")));
        }
        if review.verdicts.is_empty() {
            return Page { keys: &["esc back"], ..page }.draw_empty(canvas, &review.headline());
        }
        page.heading.extend(ListRow::wrapped(&review.headline(), Tone::Strong, area));
        let course = review.course(Page::inside(area).width as usize);
        let (lowest, top) = (course.iter().min().copied(), course.iter().max().copied().unwrap_or(0));
        let span = lowest.unwrap_or(0).min(top.saturating_sub(LEAST_SPAN))..=top;
        let margin = i32::from(Page::is_roomy(area));
        if margin > 0 {
            let caption = ListRow::text(
                format!("How the game went, from {} up to {top} of 100", span.start()),
                Tone::Quiet,
            );
            page.heading.extend([ListRow::blank(), caption]);
        }
        let y = Page::inside(area).y + page.heading.len() as i32;
        let plot =
            Rect { y, height: (area.height - 14 - 2 * margin).clamp(1, PLOT_ROWS), ..Page::inside(area) };
        page.heading.extend((0..plot.height + 1 + margin).map(|_| ListRow::blank()));
        if review.listed.is_empty() {
            page.heading.push(ListRow::text("No mistakes worth a look.", Tone::Good));
        }
        for (rank, &piece) in (1..).zip(&self.listed) {
            page.rows.push(match area.width {
                ROOM_FOR_GRADES.. => {
                    ListRow::new(format!("{rank}  {}", review.spell(piece)), review.label(piece))
                }
                _ => ListRow::new(
                    format!("{rank}  {}", review.verdicts[piece].reason().unwrap_or_default()),
                    "",
                ),
            });
        }
        page.rows.push(ListRow::new("   Every piece, step by step", ""));
        page.selected = Some(self.selected);
        page.draw(canvas, area);

        for (row, line) in (0..).zip(bars(&course, span, plot.size())) {
            canvas.line(plot, row, &line, canvas.look.chart());
        }
        // Each mistake's number stands under its place in the game.
        for (index, &piece) in self.listed.iter().enumerate().rev() {
            let x = plot.x + ((2 * piece + 1) * plot.width as usize / (2 * review.worth.len())) as i32;
            canvas.text(x, plot.bottom(), &(index + 1).to_string(), canvas.tone(Tone::Bad));
        }
    }

    fn draw_piece(&self, piece: usize, comparison: &Comparison, canvas: &mut Canvas, app: &App) {
        let (review, [sideways, upright]) = (&self.review, arrows(app));
        let (number, count, others, pieces) = match self.shows_every_piece() {
            true => (piece, review.verdicts.len(), "pieces", ""),
            false => (self.selected, self.listed.len(), "mistakes", ", ."),
        };
        let heading = format!("{} of {count}: {}", number + 1, review.label(piece));
        let notes = vec![
            Note::new(heading, tone_of(comparison.verdict.grade)),
            Note::new(review.spell(piece), Tone::Strong),
        ];
        let enter = if can_be_bettered(&comparison.verdict) { "enter" } else { "" };
        let keys = [
            (sideways, others),
            (upright, "what follows"),
            (pieces, "pieces"),
            (enter, "try it"),
            ("esc", "back"),
        ];
        comparison.draw(canvas, notes, legend(&keys), app);
    }
}

impl Screen for ReviewScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if self.open.is_some() {
            return self.key_on_piece(event, app);
        }
        match list::navigate(event, &mut self.selected, self.listed.len() + 1) {
            Nav::Enter => self.open(self.listed.get(self.selected).copied().unwrap_or(0)),
            Nav::Other if event.key.code == Code::Tab => {
                let other = self.timeline.replay.for_other_seat();
                return other.map_or(Next::Stay, |replay| Next::replace(start_review(replay, app)));
            }
            Nav::Other => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.open {
            Some((piece, comparison)) => self.draw_piece(*piece, comparison, canvas, app),
            None => self.draw_game(canvas),
        }
    }

    fn min_size(&self) -> Size {
        if self.open.is_some() { view::PAIR_SMALLEST } else { view::SMALLEST }
    }
}
