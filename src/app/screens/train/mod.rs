//! The training screen, on which the player chooses an exercise from a list and makes attempts at it.
//!
//! The exercises are *lessons* (reaching a goal from a fixed board and queue), *openers* (known shapes to
//! build from the first pieces of a game), *perfect clears* (emptying the board), *finesse* (placing a piece
//! with the fewest keys) and combos. The list has a *section* for each kind. Pieces do not fall here, so the
//! player can take their time. The results are saved, and decide which exercise is suggested next.
//!
//! The screen is opened by `modoki train`, or from the menu. Enter starts the selected exercise. Esc leads
//! from an attempt back to the list, and from there to the previous screen.

mod advice;
mod attempt;
mod attempt_keys;
// This works out what each cell of the board shows during an attempt, such as a hint or the shape to build.
mod board_tiles;
mod draw_attempt;
mod draw_list;
mod exercise_list;
mod introduction;
mod praise;
mod preview;
mod wording;

use std::time::Instant;

use super::list::{ListAction, handle_back_or_quit};
use super::loading::LoadingScreen;
use super::{Screen, ScreenHelp, Transition};
use crate::app::{App, KeyContext};
use crate::coach::training::{COURSE_SECTION, Exercise};
use crate::game::Setup;
use crate::store::TrainingLog;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Click, MIN_TRAINING_SIZE, MIN_WINDOW_SIZE, Size, Tone};
use attempt::{Attempt, AttemptAction};
use draw_attempt::AttemptContext;
use exercise_list::ExerciseList;

/// What the training screen shows first.
pub enum TrainingStart {
    /// The list, with the suggested exercise selected.
    List,
    /// The list, on the tab of the course, with the first unsolved lesson selected.
    Course,
    /// The list, on the first tab after the course.
    Skills,
    /// The list, with an extra exercise selected: a perfect clear of this board, which comes from the
    /// player's practice game. If the board is not suitable for that, the list opens as for `Skills`, and
    /// its last tab says why.
    ListWithBoard(Box<Setup>),
    /// An attempt at an exercise that the player has supplied.
    Exercise(Box<Exercise>),
}

struct TrainingScreen {
    list: ExerciseList,
    /// The results of all attempts, including those made since the screen was opened.
    log: TrainingLog,
    /// The attempt at the selected exercise, or `None` while the list or the introduction is shown.
    attempt: Option<Attempt>,
    /// Whether the attempt is at the first board of the selected exercise. Only lessons have a second.
    is_on_first_board: bool,
    /// Whether the introduction to the course is shown in place of the list.
    is_introduction_open: bool,
}

/// Reads the player's results on a worker thread, and then opens the training screen.
pub fn start_training(start: TrainingStart, app: &App) -> LoadingScreen {
    // The *store* is the player's saved data. The result of an earlier attempt may still be queued for
    // writing, so the worker waits until it has been saved.
    let pending_store = app.store.after_queued_writes();
    let title = draw_list::page_title(matches!(start, TrainingStart::Course));
    LoadingScreen::start(title, "Reading your results.", app, move |_progress| {
        let store = pending_store.wait();
        let loaded_log = store.training_log();
        // Reading the log warns of any damaged lines, but the player is told of each only once.
        let new_warning = store.take_unseen_warnings(&loaded_log.warnings).pop();

        let mut list = ExerciseList::new(&loaded_log.value);
        let starts_with_attempt = matches!(start, TrainingStart::Exercise(_));
        match start {
            TrainingStart::List => {}
            TrainingStart::Course => list.show_tab(COURSE_SECTION, &loaded_log.value),
            TrainingStart::Skills => list.show_tab(COURSE_SECTION + 1, &loaded_log.value),
            TrainingStart::ListWithBoard(position) => {
                list.show_tab(COURSE_SECTION + 1, &loaded_log.value);
                list.add_exercise_from_board(&position);
            }
            TrainingStart::Exercise(exercise) => list.select_custom_exercise(*exercise),
        }
        let mut screen = TrainingScreen {
            list,
            log: loaded_log.value,
            attempt: None,
            is_on_first_board: true,
            is_introduction_open: false,
        };

        // The loading screen runs this closure on the main loop. `None` would mean that the work was
        // cancelled.
        Some(Box::new(move |app| {
            if let Some(warning) = new_warning {
                app.notify(warning, Tone::Bad);
            }
            if starts_with_attempt {
                screen.start_selected_exercise(app);
            }
            Transition::replace(screen)
        }))
    })
}

impl TrainingScreen {
    /// Starts an attempt at the selected exercise, or shows the list if no exercise is selected.
    fn start_selected_exercise(&mut self, app: &mut App) {
        let is_half_done = self.list.selected_exercise().is_some_and(|lesson| lesson.is_half_done(&self.log));
        self.is_on_first_board = !is_half_done;
        self.start_attempt(app);
    }

    fn start_attempt(&mut self, app: &mut App) {
        let board = self.list.selected_board(self.is_on_first_board);
        self.attempt = board.map(|board| Attempt::first(board, &self.log, app));
    }

    /// Returns whether the selected exercise has two boards, and the player has earned the second.
    fn can_switch_board(&self) -> bool {
        let Some(lesson) = self.list.selected_exercise() else { return false };
        lesson.guided_board.is_some() && (lesson.was_ever_solved(&self.log) || lesson.is_half_done(&self.log))
    }

    fn switch_board(&mut self, app: &mut App) {
        if self.can_switch_board() {
            self.is_on_first_board = !self.is_on_first_board;
            self.start_attempt(app);
        }
    }

    /// Goes on from a solved board, to the second board of its lesson or else to the next lesson.
    fn start_next_board(&mut self, app: &mut App) {
        if self.is_on_first_board && self.can_switch_board() {
            self.switch_board(app);
        } else {
            self.start_next_lesson(app);
        }
    }

    /// Starts the lesson after the selected row. After the last, it shows the list with the suggested
    /// exercise.
    fn start_next_lesson(&mut self, app: &mut App) {
        let has_next_lesson = self.list.select_following_exercise();
        if has_next_lesson {
            self.start_selected_exercise(app);
        } else {
            self.list.select_suggested(&self.log);
            self.attempt = None;
        }
    }

    /// Ends the attempt, if there is one, and shows the list.
    fn leave_attempt(&mut self, app: &App) {
        if let Some(mut attempt) = self.attempt.take()
            && let Some(exercise) = self.list.selected_board(self.is_on_first_board)
        {
            // Leaving is not a failure, but a combo that has reached its goal and is still going must be
            // saved.
            attempt.save_result_if_solved(exercise, &mut self.log, app);
        }
    }

    fn act_on_list(&mut self, action: ListAction, app: &mut App) {
        if action != ListAction::Enter {
            return;
        }
        if self.list.is_introduction_selected() {
            self.is_introduction_open = true;
        } else {
            self.start_selected_exercise(app);
        }
    }

    fn handle_list_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let action = self.list.handle_key(event, &self.log);
        self.act_on_list(action, app);
        if action == ListAction::OtherKey { handle_back_or_quit(event, app) } else { Transition::Stay }
    }

    fn handle_introduction_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if !event.is_press() {
            return Transition::Stay;
        }
        match event.key.code {
            KeyCode::Enter => {
                self.is_introduction_open = false;
                self.start_next_lesson(app);
            }
            KeyCode::Esc => self.is_introduction_open = false,
            _ => return handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    /// Returns the attempt with all that is needed to show it, or `None` if there is no attempt.
    fn attempt_context<'a>(&'a self, app: &'a App) -> Option<AttemptContext<'a>> {
        Some(AttemptContext {
            attempt: self.attempt.as_ref()?,
            exercise: self.list.selected_board(self.is_on_first_board)?,
            list: &self.list,
            log: &self.log,
            can_switch_board: self.can_switch_board(),
            app,
        })
    }
}

impl Screen for TrainingScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(attempt) = &mut self.attempt
            && let Some(exercise) = self.list.selected_board(self.is_on_first_board)
        {
            match attempt.handle_key(event, exercise, &mut self.log, app) {
                AttemptAction::Stay => {}
                AttemptAction::NextBoard => self.start_next_board(app),
                AttemptAction::SwitchBoard => self.switch_board(app),
                AttemptAction::BackToList => self.leave_attempt(app),
                AttemptAction::Quit => return Transition::Quit,
            }
            Transition::Stay
        } else if self.is_introduction_open {
            self.handle_introduction_key(event, app)
        } else {
            self.handle_list_key(event, app)
        }
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        // Only the list draws tabs and rows, so every such click is on it.
        let action = self.list.handle_click(click, &self.log);
        self.act_on_list(action, app);
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        if let Some(context) = self.attempt_context(app) {
            draw_attempt::draw(&context, canvas);
        } else if self.is_introduction_open {
            introduction::draw(canvas, app);
        } else {
            draw_list::draw(&self.list, &self.log, canvas, app);
        }
    }

    fn help(&self, app: &App) -> Option<ScreenHelp> {
        let help = if let Some(context) = self.attempt_context(app) {
            attempt_keys::help(&context)
        } else if self.is_introduction_open {
            introduction::help()
        } else {
            draw_list::help(&self.list, app)
        };
        Some(help)
    }

    fn key_context(&self) -> KeyContext {
        let is_playing = self.attempt.as_ref().is_some_and(Attempt::is_in_progress);
        if is_playing { KeyContext::Play } else { KeyContext::Menu }
    }

    fn min_size(&self) -> Size {
        if self.attempt.is_some() { MIN_TRAINING_SIZE } else { MIN_WINDOW_SIZE }
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        if let Some(attempt) = &mut self.attempt {
            attempt.live_round.advance(now, app);
        }
        Transition::Stay
    }

    fn wake_at(&self, _app: &App) -> Option<Instant> {
        // Only the attempt's game needs waking, since this screen has no timer or animation of its own.
        let ticks_until_redraw = None;
        self.attempt.as_ref()?.live_round.wake_at(ticks_until_redraw)
    }

    fn pause_for_interruption(&mut self, app: &mut App) {
        if let Some(attempt) = &mut self.attempt {
            attempt.live_round.pause_for_interruption(app);
        }
    }

    fn close(&mut self, app: &mut App) {
        self.leave_attempt(app);
    }
}
