//! The list from which the player chooses an exercise on the training screen.
//!
//! The exercises are grouped in sections, with a tab for each. A row shows how often the exercise has been
//! solved. One row is marked as the *suggested* exercise, the one that those results show is most in need of
//! practice. The last section is for a *custom* exercise, which is made from the player's own file, or from
//! their *practice board*: the board of the game in practice mode from which they opened this screen.

use super::draw::instructions_text;
use crate::app::App;
use crate::app::screens::Transition;
use crate::app::screens::tabs::Tabs;
use crate::coach::training::{Exercise, ExerciseIndex, Section, SuccessRate, recommend, syllabus};
use crate::game::Setup;
use crate::store::TrainingLog;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListPage, ListRow, Rect, Style, Tone, text_width};

const CUSTOM_SECTION_TITLE: &str = "Your own";
/// The text of the custom section while it has no exercise. A fumen is a shareable encoding of boards.
const CUSTOM_SECTION_HELP: &str = "The command modoki train FILE trains a fumen of many pages as an opener, \
    a fumen of one page as a board to clear, and a lesson file as a lesson. \
    Opened from the menu of a practice game, Train offers that board here.";

pub struct ExerciseList {
    /// The built-in sections, followed by the custom section.
    sections: Vec<Section>,
    /// The current section, and the selected exercise in it.
    tabs: Tabs,
    /// A sentence that says why the player's practice board could not be made into an exercise.
    rejected_board_note: Option<String>,
}

impl ExerciseList {
    /// Creates the list with the suggested exercise selected. `log` has the results of all earlier attempts.
    pub fn new(log: &TrainingLog) -> ExerciseList {
        // The syllabus has all the built-in exercises.
        let mut sections = syllabus();
        sections.push(Section { title: CUSTOM_SECTION_TITLE, exercises: Vec::new() });
        let initial_tab = 0;
        let tabs = Tabs::new(sections.len(), initial_tab);
        let mut list = ExerciseList { sections, tabs, rejected_board_note: None };
        list.select_suggested(log);
        list
    }

    fn custom_section_index(&self) -> usize {
        self.sections.len() - 1
    }

    fn current_section(&self) -> &Section {
        &self.sections[self.tabs.current]
    }

    /// Returns `None` in the custom section while that is empty.
    pub fn selected_exercise(&self) -> Option<&Exercise> {
        self.current_section().exercises.get(self.tabs.selected_row)
    }

    /// Returns the first or the last board of the selected exercise. They differ only in a lesson of two.
    pub fn selected_board(&self, is_first: bool) -> Option<&Exercise> {
        let exercise = self.selected_exercise()?;
        Some(if is_first { exercise.first_board() } else { exercise })
    }

    /// Selects the exercise that is suggested next, given the results in `log`.
    pub fn select_suggested(&mut self, log: &TrainingLog) {
        let suggested = recommend(&self.sections, log);
        self.tabs.current = suggested.section;
        self.tabs.selected_row = suggested.exercise;
    }

    /// Shows the section with the index `section`, and selects its exercise that most needs practice.
    pub fn select_suggested_in(&mut self, section: usize, log: &TrainingLog) {
        self.tabs.current = section;
        self.tabs.selected_row = recommend(&self.sections[section..=section], log).exercise;
    }

    /// Selects the exercise after the selected one. Returns `false` if that was the last of its section.
    pub fn select_next_in_section(&mut self) -> bool {
        let has_next = self.tabs.selected_row + 1 < self.current_section().exercises.len();
        if has_next {
            self.tabs.selected_row += 1;
        }
        has_next
    }

    /// Puts an exercise in the custom section, and selects it.
    pub fn select_custom_exercise(&mut self, exercise: Exercise) {
        let section_index = self.custom_section_index();
        self.sections[section_index].exercises = vec![exercise];
        self.tabs.current = section_index;
        self.tabs.selected_row = 0;
    }

    /// Makes a custom exercise whose task is to clear the board of `position`, or notes why that cannot be
    /// done. This searches for pieces that can clear the board, so it must run on a worker thread.
    pub fn add_exercise_from_board(&mut self, position: &Setup) {
        match Exercise::from_board(position) {
            Ok(exercise) => self.select_custom_exercise(exercise),
            Err(cause) => {
                self.rejected_board_note = Some(format!("Your practice board is not here: {cause}."))
            }
        }
    }

    /// Handles the keys that move the selection or leave the screen.
    pub fn handle_key(&mut self, event: KeyEvent, app: &App) -> Transition {
        let exercise_count = self.current_section().exercises.len();
        self.tabs.handle_key(event, exercise_count, app)
    }

    pub fn draw(&self, log: &TrainingLog, canvas: &mut Canvas, app: &App) {
        let area = ListPage::default_area(canvas);
        let mut page = ListPage::new("TRAIN", &["arrows choose", "enter start", "esc back"]);

        let tab_labels: Vec<String> =
            self.sections.iter().map(|section| format!(" {} ", section.title)).collect();
        let has_room_for_tab_bar = text_width(&tab_labels.join(" ")) <= ListPage::inner_area(area).width;
        page.heading = if has_room_for_tab_bar {
            // The tab bar is drawn over the first of these rows.
            vec![ListRow::blank(), ListRow::blank()]
        } else {
            // A narrow page names only the current section.
            self.tabs.heading(self.current_section().title)
        };

        if let Some(exercise) = self.selected_exercise() {
            page.rows = self.exercise_rows(log);
            page.selected = Some(self.tabs.selected_row);
            page.footnotes.push(instructions_text(exercise.first_board(), app));
        } else {
            page.rows = ListRow::wrapped(CUSTOM_SECTION_HELP, Tone::Plain, area);
        }
        if self.tabs.current == self.custom_section_index()
            && let Some(note) = &self.rejected_board_note
        {
            page.footnotes.push(note.clone());
        }

        page.draw(canvas, area);
        if has_room_for_tab_bar {
            self.draw_tab_bar(&tab_labels, area, canvas);
        }
    }

    /// Returns a row for each exercise of the current section.
    fn exercise_rows(&self, log: &TrainingLog) -> Vec<ListRow> {
        let suggested = recommend(&self.sections, log);
        let mut rows = Vec::new();
        for (index, exercise) in self.current_section().exercises.iter().enumerate() {
            let results = SuccessRate::from_attempts(log.attempts(&exercise.id));
            let is_suggested = suggested == ExerciseIndex { section: self.tabs.current, exercise: index };
            let marker = if is_suggested { "next  " } else { "" };
            let right_column = format!("{marker}{} solved", results.recent_solved);

            // A lesson is done once it has been solved. The other exercises are meant to be repeated.
            let is_done = exercise.is_lesson() && exercise.was_ever_solved(log);
            let tone = if is_done { Tone::Good } else { Tone::Plain };
            rows.push(ListRow { tone, ..ListRow::new(&exercise.title, right_column.trim_end()) });
        }
        rows
    }

    /// Draws the titles of all sections in the first row of the page, with the current one highlighted.
    fn draw_tab_bar(&self, tab_labels: &[String], page_area: Rect, canvas: &mut Canvas) {
        let y = ListPage::inner_area(page_area).y;
        // The first label starts right after the page's frame.
        let mut x = page_area.x + 1;
        for (index, label) in tab_labels.iter().enumerate() {
            let style = if index == self.tabs.current {
                Style { reverse: true, ..Style::PLAIN.bold() }
            } else {
                canvas.tone_style(Tone::Dim)
            };
            canvas.draw_text(x, y, label, style);
            x += text_width(label) + 1;
        }
    }
}
