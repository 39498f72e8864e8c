//! [`GameForm`], in which the player chooses a new game or a match against the computer.
//!
//! ```text
//! RULES        MODE          OPTIONS
//! ○ Classic    ○ Endless     Start level  ‹ 1 ›
//! ● Modern     ● Sprint      Lines         40
//! ○ NES        ○ Ultra
//!                            Start
//!                            Make default
//! ```
//!
//! Up and Down choose within a column, and Enter starts the game. Left and Right change the column, except on
//! an option, whose value they change. A value can also be typed. [`form_view`](super::form_view) draws the
//! form.

use crate::app::GameChoice;
use crate::app::screens::game_option::GameOption;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::selection::tab_after_key;
use crate::game::{Mode, Rules};
use crate::terminal::{KeyCode, KeyEvent};

/// The key that makes the chosen game the default, in any column.
pub const MAKE_DEFAULT_KEY: &str = "d";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormKind {
    /// A game for one player, in any mode but versus.
    Solo,
    /// A match against a bot.
    Computer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormColumn {
    Rules,
    Mode,
    Options,
}

/// A row of the last column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OptionRow {
    Value(GameOption),
    Start,
    MakeDefault,
}

/// What the menu is to do after the form has handled a key or a click.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormAction {
    Stay,
    /// Move the focus out of the form.
    Leave,
    Start,
    MakeDefault,
    /// Say that the rules that were clicked cannot be chosen.
    RefuseRules(&'static Rules),
    /// The key means nothing to the form.
    OtherKey,
}

#[derive(Clone, Copy)]
pub struct GameForm {
    pub kind: FormKind,
    /// The chosen game. Its mode can always be played under its rules.
    pub choice: GameChoice,
    /// The column that the arrow keys act on.
    pub column: FormColumn,
    /// The selected row of the last column.
    pub option_row: OptionRow,
    /// The digits that have been typed for the selected option, as a number. It is 0 if there are none.
    typed_number: u32,
}

/// Returns the modes that one player can choose.
pub fn solo_modes() -> Vec<&'static Mode> {
    Mode::ALL.into_iter().filter(|mode| !mode.is_versus()).collect()
}

impl GameForm {
    pub fn new(kind: FormKind, choice: GameChoice) -> GameForm {
        let choice = choice.with_compatible_rules();
        match kind {
            FormKind::Solo => GameForm {
                kind,
                choice,
                column: FormColumn::Rules,
                option_row: OptionRow::Start,
                typed_number: 0,
            },
            FormKind::Computer => GameForm {
                kind,
                choice,
                column: FormColumn::Options,
                option_row: OptionRow::Value(GameOption::Opponent),
                typed_number: 0,
            },
        }
    }

    pub fn columns(&self) -> &'static [FormColumn] {
        match self.kind {
            FormKind::Solo => &[FormColumn::Rules, FormColumn::Mode, FormColumn::Options],
            FormKind::Computer => &[FormColumn::Rules, FormColumn::Options],
        }
    }

    pub fn column_index(&self) -> usize {
        self.columns().iter().position(|&column| column == self.column).unwrap_or(0)
    }

    pub fn option_rows(&self) -> Vec<OptionRow> {
        let mut options = match self.kind {
            FormKind::Solo => vec![GameOption::Level],
            FormKind::Computer => vec![GameOption::Opponent, GameOption::FirstTo, GameOption::Level],
        };
        if self.choice.mode.default_goal_size().is_some() {
            options.push(GameOption::Goal);
        }
        options.into_iter().map(OptionRow::Value).chain([OptionRow::Start, OptionRow::MakeDefault]).collect()
    }

    /// Returns the row of the last column that has the focus, or `None` if another column has it.
    pub fn focused_row(&self) -> Option<OptionRow> {
        (self.column == FormColumn::Options).then_some(self.option_row)
    }

    /// Returns whether the chosen mode can be played under `rules`.
    pub fn can_play_under(&self, rules: &Rules) -> bool {
        self.choice.mode.check_rules_for_one_human(rules).is_ok()
    }

    /// Returns the rules in a row if they cannot be chosen, or `None` for any other row.
    fn unplayable_rules_at(&self, column: FormColumn, index: usize) -> Option<&'static Rules> {
        match column {
            FormColumn::Rules => Some(Rules::ALL[index]).filter(|rules| !self.can_play_under(rules)),
            FormColumn::Mode | FormColumn::Options => None,
        }
    }

    /// Returns whether an option makes a difference under the chosen rules.
    pub fn has_effect(&self, option: GameOption) -> bool {
        option != GameOption::Level || self.choice.rules.lines_per_level.is_some()
    }

    /// Returns the number of rows in `column`, and the index of the selected one.
    pub fn row_count_and_selection(&self, column: FormColumn) -> (usize, usize) {
        fn count_and_index<T: PartialEq>(rows: &[T], is_selected: impl Fn(&T) -> bool) -> (usize, usize) {
            (rows.len(), rows.iter().position(is_selected).unwrap_or(0))
        }
        match column {
            // A resumed game may have an older revision of its rules, so they are compared by name.
            FormColumn::Rules => count_and_index(&Rules::ALL, |rules| rules.name == self.choice.rules.name),
            FormColumn::Mode => count_and_index(&solo_modes(), |&mode| mode == self.choice.mode),
            FormColumn::Options => count_and_index(&self.option_rows(), |&row| row == self.option_row),
        }
    }

    pub fn handle_key(&mut self, event: KeyEvent) -> FormAction {
        if let Some(index) = tab_after_key(event, self.column_index(), self.columns().len()) {
            self.focus_column(index);
            return FormAction::Stay;
        }
        let (row_count, selected_before) = self.row_count_and_selection(self.column);
        let selectable_rows: Vec<usize> =
            (0..row_count).filter(|&index| self.unplayable_rules_at(self.column, index).is_none()).collect();
        let mut selected = selected_before;
        let action = list::navigate_items(event, &mut selected, &selectable_rows);
        if selected != selected_before {
            self.select_row(selected);
        }
        match action {
            ListAction::NothingToDo => FormAction::Stay,
            ListAction::Left | ListAction::Right => self.move_sideways(action == ListAction::Right),
            ListAction::Enter => self.action_of_enter(),
            ListAction::OtherKey if event.key.code == KeyCode::Esc => FormAction::Leave,
            ListAction::OtherKey => FormAction::OtherKey,
        }
    }

    /// Applies a digit or Backspace to the selected option, and ignores any other key. The option takes the
    /// number at once, and a digit that would make the number too large starts a new one.
    pub fn type_number(&mut self, event: KeyEvent) {
        let Some(OptionRow::Value(option)) = self.focused_row() else { return };
        let Some(range) = option.number_range(self.choice).filter(|_| self.has_effect(option)) else {
            return;
        };
        if let Some(digit) = event.typed_character.and_then(|character| character.to_digit(10)) {
            let extended = 10 * self.typed_number + digit;
            self.typed_number = if extended <= *range.end() { extended } else { digit };
        } else if event.key.code == KeyCode::Backspace && self.typed_number > 0 {
            self.typed_number /= 10;
        } else {
            return;
        }
        option.set_number(&mut self.choice, self.typed_number.clamp(*range.start(), *range.end()));
    }

    /// Handles a click on a row. Start and Make default act at once, rules that cannot be played are refused,
    /// and any other row is selected.
    pub fn handle_click(&mut self, column: FormColumn, index: usize) -> FormAction {
        if let Some(rules) = self.unplayable_rules_at(column, index) {
            return FormAction::RefuseRules(rules);
        }
        self.column = column;
        self.select_row(index);
        match self.focused_row() {
            Some(OptionRow::Start | OptionRow::MakeDefault) => self.action_of_enter(),
            Some(OptionRow::Value(_)) | None => FormAction::Stay,
        }
    }

    pub fn focus_column(&mut self, index: usize) {
        self.column = self.columns()[index];
        // The last column is entered on a row without a value, so that Left leads out of it again.
        self.option_row = OptionRow::Start;
    }

    fn action_of_enter(&self) -> FormAction {
        if self.focused_row() == Some(OptionRow::MakeDefault) {
            FormAction::MakeDefault
        } else {
            FormAction::Start
        }
    }

    fn select_row(&mut self, index: usize) {
        self.typed_number = 0;
        match self.column {
            FormColumn::Rules => self.choice = self.choice.with_rules(Rules::ALL[index]),
            FormColumn::Mode => {
                let mode = solo_modes()[index];
                if mode != self.choice.mode {
                    // The new mode starts with its own default goal.
                    self.choice = GameChoice { mode, goal: None, ..self.choice };
                }
            }
            // A click may name a row of an earlier frame, which has gone since.
            FormColumn::Options => {
                self.option_row = self.option_rows().get(index).copied().unwrap_or(self.option_row);
            }
        }
    }

    fn move_sideways(&mut self, forward: bool) -> FormAction {
        self.typed_number = 0;
        if let Some(OptionRow::Value(option)) = self.focused_row() {
            if self.has_effect(option) {
                option.step(&mut self.choice, forward);
            }
            return FormAction::Stay;
        }
        let index = self.column_index();
        if !forward && index == 0 {
            return FormAction::Leave;
        }
        let next_index = if forward { index + 1 } else { index - 1 };
        if next_index < self.columns().len() {
            self.focus_column(next_index);
        }
        FormAction::Stay
    }
}
