//! Training: the list of exercises, and the one that is being tried.

mod attempt;
mod draw;

use std::time::Instant;

use super::list::{self, Nav};
use super::wait::Wait;
use super::{Next, Screen};
use crate::app::{App, KeyUse, study};
use crate::coach::training::{Exercise, ExerciseIndex, Section, Subject, Success, next_up, syllabus};
use crate::game::Setup;
use crate::store::TrainingLog;
use crate::support::names::neighbour;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, DESK_SMALLEST, ListRow, Page, SMALLEST, Size, Style, Tone, width_of};
use attempt::{Attempt, Wish};

const OWN: &str = "Your own";
const HOW_TO_BRING_ONE: &str = "The command modoki train FILE trains a fumen of many pages as an opener, a fumen of one page as a board to clear, and a lesson file as a lesson. Opened from the menu of a practice game, Train offers that board here.";

/// What training opens on, besides its list.
pub enum Entrance {
    /// Whatever is next, in the list.
    List,
    /// The list, on this board as one to clear. If none can, as [`Entrance::List`].
    ListWith(Box<Setup>),
    Exercise(Box<Exercise>),
}

pub struct Train {
    sections: Vec<Section>,
    log: TrainingLog,
    section: usize,
    selected: usize,
    /// At the selected exercise.
    attempt: Option<Attempt>,
    /// Why the player's board is not offered.
    refusal: Option<String>,
}

pub fn start_training(entrance: Entrance, app: &App) -> Wait {
    let store = app.store.after_queued_writes();
    Wait::start("TRAIN", "Reading your results.", app, move |_| {
        let (log, warning) = study::training_log(store);
        let mut sections = syllabus();
        let ExerciseIndex { section, exercise: selected } = next_up(&sections, &log);
        sections.push(Section { title: OWN, exercises: Vec::new() });
        let mut train = Train { sections, log, section, selected, attempt: None, refusal: None };
        let starts_at_once = matches!(entrance, Entrance::Exercise(_));
        match entrance {
            Entrance::List => {}
            Entrance::Exercise(exercise) => train.select(*exercise),
            Entrance::ListWith(board) => match Exercise::of_board(&board) {
                Ok(exercise) => train.select(exercise),
                Err(cause) => train.refusal = Some(format!("Your practice board is not here: {cause}.")),
            },
        }
        Some(Box::new(move |app| {
            if let Some(warning) = warning {
                app.notify(warning, Tone::Bad);
            }
            if starts_at_once {
                train.begin(app);
            }
            Next::Replace(Box::new(train))
        }))
    })
}

impl Train {
    /// The last section is the player's own.
    fn select(&mut self, own: Exercise) {
        (self.section, self.selected) = (self.sections.len() - 1, 0);
        self.sections[self.section].exercises = vec![own];
    }

    fn exercise(&self) -> Option<&Exercise> {
        self.sections[self.section].exercises.get(self.selected)
    }

    fn begin(&mut self, app: &mut App) {
        self.attempt = self.exercise().map(|exercise| Attempt::first(exercise, &self.log, app));
    }

    /// After the last lesson, the list opens on whatever is next.
    fn go_to_next_lesson(&mut self, app: &mut App) {
        self.selected += 1;
        self.begin(app);
        if self.attempt.is_none() {
            let next = next_up(&self.sections, &self.log);
            self.section = next.section;
            self.selected = next.exercise;
        }
    }

    /// Lets the attempt react, if there is one.
    fn tell<T>(&mut self, react: impl FnOnce(&mut Attempt, &Exercise, &mut TrainingLog) -> T) -> Option<T> {
        let exercise = self.sections[self.section].exercises.get(self.selected)?;
        Some(react(self.attempt.as_mut()?, exercise, &mut self.log))
    }

    fn key_in_list(&mut self, event: KeyEvent, app: &mut App) -> Next {
        match list::navigate(event, &mut self.selected, self.sections[self.section].exercises.len()) {
            side @ (Nav::Left | Nav::Right) => {
                (self.section, self.selected) =
                    (neighbour(self.section, self.sections.len(), side == Nav::Right), 0)
            }
            Nav::Enter => self.begin(app),
            Nav::Other => return list::leave(event, app),
            Nav::Nothing => {}
        }
        Next::Stay
    }

    fn draw_list(&self, canvas: &mut Canvas, app: &App) {
        let (area, section) = (Page::area(canvas), &self.sections[self.section]);
        let mut page = Page::new("TRAIN", &["arrows choose", "enter start", "esc back"]);
        let tabs = Vec::from_iter(self.sections.iter().map(|section| format!(" {} ", section.title)));
        let has_tabs = width_of(&tabs.join(" ")) <= Page::inside(area).width;
        let sheets = list::Sheets::new(self.sections.len(), Some(self.section));
        page.heading = if has_tabs { vec![ListRow::blank(); 2] } else { sheets.heading(section.title) };
        let next = next_up(&self.sections, &self.log);
        for (number, exercise) in section.exercises.iter().enumerate() {
            let success = Success::of(self.log.tries(&exercise.id));
            let is_next = next == ExerciseIndex { section: self.section, exercise: number };
            let mark = if is_next { "next  " } else { "" };
            let row = ListRow::new(
                &exercise.title,
                format!("{mark}{}", success.words().unwrap_or_default()).trim_end(),
            );
            let is_done = success.was_ever_solved && matches!(exercise.subject, Subject::Lesson(_));
            page.rows.push(ListRow { tone: if is_done { Tone::Good } else { Tone::Plain }, ..row });
        }
        match self.exercise() {
            Some(exercise) => {
                (page.selected, page.notes) = (Some(self.selected), vec![draw::sentences(exercise, app)])
            }
            None => page.rows = ListRow::wrapped(HOW_TO_BRING_ONE, Tone::Plain, area),
        }
        page.notes.extend(self.refusal.clone().filter(|_| section.title == OWN));
        page.draw(canvas, area);
        let mut x = area.x + 1;
        for (number, tab) in tabs.iter().enumerate().filter(|_| has_tabs) {
            let style = if number == self.section {
                Style { reverse: true, ..Style::PLAIN.bold() }
            } else {
                canvas.tone(Tone::Quiet)
            };
            canvas.text(x, Page::inside(area).y, tab, style);
            x += width_of(tab) + 1;
        }
    }
}

impl Screen for Train {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        match self.tell(|attempt, exercise, log| attempt.key(event, exercise, log, app)) {
            None => return self.key_in_list(event, app),
            Some(Wish::Stay) => {}
            Some(Wish::NextLesson) => self.go_to_next_lesson(app),
            Some(Wish::Back) => self.close(app),
            Some(Wish::Quit) => return Next::Quit,
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match self.attempt.as_ref().zip(self.exercise()) {
            Some((attempt, exercise)) => {
                draw::attempt(attempt, exercise, self.log.tries(&exercise.id), canvas, app)
            }
            None => self.draw_list(canvas, app),
        }
    }

    fn key_use(&self) -> KeyUse {
        if self.attempt.as_ref().is_some_and(Attempt::is_open) { KeyUse::Play } else { KeyUse::Menu }
    }

    fn min_size(&self) -> Size {
        if self.attempt.is_some() { DESK_SMALLEST } else { SMALLEST }
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        self.tell(|attempt, _, _| attempt.live.advance(now, app));
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.attempt.as_ref()?.live.wake_at(None)
    }

    fn interrupt(&mut self, app: &mut App) {
        self.tell(|attempt, _, _| attempt.live.interrupt(app));
    }

    /// Also leads back to the list.
    fn close(&mut self, app: &mut App) {
        self.tell(|attempt, exercise, log| attempt.leave(exercise, log, app));
        self.attempt = None;
    }
}
