//! The list from which the player chooses an exercise on the training screen, and what is selected in it.
//!
//! The exercises are grouped in sections, with a tab for each. The course has one more row than it has
//! lessons, because its first row opens the introduction. The *suggested* exercise is the one that the
//! player's results show is most in need of practice. The last section is for a *custom* exercise, which is
//! made from the player's own file, or from their *practice board*: the board of the game in practice mode
//! from which they opened this screen.

use crate::app::screens::list::ListAction;
use crate::app::screens::selection::{Selection, tab_after_key_or_arrow};
use crate::coach::training::{COURSE_SECTION, Exercise, ExerciseIndex, Section, recommend, syllabus};
use crate::game::Setup;
use crate::store::TrainingLog;
use crate::terminal::KeyEvent;
use crate::view::Click;

const CUSTOM_SECTION_TITLE: &str = "Your own";

/// How much of the course the player has completed.
#[derive(Clone, Copy)]
pub struct CourseProgress {
    pub lessons_done: usize,
    pub lesson_count: usize,
}

impl CourseProgress {
    pub fn is_complete(self) -> bool {
        self.lessons_done == self.lesson_count
    }
}

pub struct ExerciseList {
    /// The built-in sections, followed by the custom section.
    pub sections: Vec<Section>,
    /// The index of the section that is shown.
    pub current_tab: usize,
    /// The selected row of that section.
    pub selection: Selection,
    /// A sentence that says why the player's practice board could not be made into an exercise.
    pub rejected_board_note: Option<String>,
}

impl ExerciseList {
    /// Creates the list with the suggested exercise selected. `log` has the results of all earlier attempts.
    pub fn new(log: &TrainingLog) -> ExerciseList {
        // The syllabus has all the built-in exercises.
        let mut sections = syllabus();
        sections.push(Section { title: CUSTOM_SECTION_TITLE, exercises: Vec::new() });
        let mut list = ExerciseList {
            sections,
            current_tab: COURSE_SECTION,
            selection: Selection::default(),
            rejected_board_note: None,
        };
        list.select_suggested(log);
        list
    }

    fn custom_section_index(&self) -> usize {
        self.sections.len() - 1
    }

    pub fn is_on_course_tab(&self) -> bool {
        self.current_tab == COURSE_SECTION
    }

    pub fn is_on_custom_tab(&self) -> bool {
        self.current_tab == self.custom_section_index()
    }

    /// Returns the exercises of the section that is shown.
    pub fn exercises(&self) -> &[Exercise] {
        &self.sections[self.current_tab].exercises
    }

    /// Returns the number of rows above the first exercise, which is 1 for the course's introduction.
    fn rows_before_exercises(&self) -> usize {
        usize::from(self.is_on_course_tab())
    }

    pub fn is_introduction_selected(&self) -> bool {
        self.selection.index < self.rows_before_exercises()
    }

    /// Returns the index of the selected exercise in its section, or `None` if the introduction is selected.
    pub fn selected_index(&self) -> Option<usize> {
        self.selection.index.checked_sub(self.rows_before_exercises())
    }

    /// Returns `None` if the introduction is selected, and in the custom section while that is empty.
    pub fn selected_exercise(&self) -> Option<&Exercise> {
        self.exercises().get(self.selected_index()?)
    }

    /// Returns the first or the last board of the selected exercise. They differ only in a lesson of two.
    pub fn selected_board(&self, is_first: bool) -> Option<&Exercise> {
        let exercise = self.selected_exercise()?;
        Some(if is_first { exercise.first_board() } else { exercise })
    }

    /// Returns the exercise after the selected row, or `None` if that is the last of its section.
    pub fn following_exercise(&self) -> Option<&Exercise> {
        self.exercises().get(self.selected_index().map_or(0, |index| index + 1))
    }

    pub fn course_progress(&self, log: &TrainingLog) -> CourseProgress {
        let lessons = &self.sections[COURSE_SECTION].exercises;
        let lessons_done = lessons.iter().filter(|lesson| lesson.was_ever_solved(log)).count();
        CourseProgress { lessons_done, lesson_count: lessons.len() }
    }

    /// Selects the exercise that is suggested next, given the results in `log`.
    pub fn select_suggested(&mut self, log: &TrainingLog) {
        self.show_tab(recommend(&self.sections, log).section, log);
    }

    /// Shows the section with the index `section`, and selects its exercise that most needs practice. A
    /// player who has not begun the course starts at its introduction.
    pub fn show_tab(&mut self, section: usize, log: &TrainingLog) {
        self.current_tab = section;
        let ExerciseIndex { exercise, .. } = recommend(&self.sections[section..=section], log);
        let has_begun =
            self.exercises().iter().any(|other| !log.attempts(&other.first_board().id).is_empty());
        let row = if has_begun { self.rows_before_exercises() + exercise } else { 0 };
        self.selection = Selection::at(row);
    }

    /// Selects the exercise after the selected row. Returns `false` if that was the last of its section.
    pub fn select_following_exercise(&mut self) -> bool {
        let has_next = self.following_exercise().is_some();
        if has_next {
            self.selection.index += 1;
        }
        has_next
    }

    /// Puts an exercise in the custom section, and selects it.
    pub fn select_custom_exercise(&mut self, exercise: Exercise) {
        self.current_tab = self.custom_section_index();
        self.sections[self.current_tab].exercises = vec![exercise];
        self.selection = Selection::default();
    }

    /// Makes a custom exercise whose task is to clear the board of `position`, or notes why that cannot be
    /// done. This searches for pieces that can clear the board, so it must run on a worker thread.
    pub fn add_exercise_from_board(&mut self, position: &Setup) {
        match Exercise::from_board(position) {
            Ok(exercise) => self.select_custom_exercise(exercise),
            Err(cause) => {
                self.rejected_board_note = Some(format!("Your practice board cannot be used here: {cause}."))
            }
        }
    }

    /// Applies a key that moves the selection or changes the tab, and returns what is left to do about it.
    pub fn handle_key(&mut self, event: KeyEvent, log: &TrainingLog) -> ListAction {
        if let Some(tab) = tab_after_key_or_arrow(event, self.current_tab, self.sections.len()) {
            self.show_tab(tab, log);
            return ListAction::NothingToDo;
        }
        let row_count = self.rows_before_exercises() + self.exercises().len();
        self.selection.handle_key(event, row_count)
    }

    pub fn handle_click(&mut self, click: &Click, log: &TrainingLog) -> ListAction {
        match *click {
            Click::Tab(tab) => {
                self.show_tab(tab, log);
                ListAction::NothingToDo
            }
            Click::Row { index, .. } => self.selection.handle_click(index),
            Click::Key(_) | Click::StatTile(_) => ListAction::NothingToDo,
        }
    }
}
