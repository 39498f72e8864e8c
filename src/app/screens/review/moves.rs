//! Draws the Mistakes tab and the Every piece tab. Each has a list of pieces, and shows the player's move
//! with the selected one beside the coach's move, unless that is hidden.

use super::incidents::{incident_mark, note_on_incident};
use super::move_description::{UNLIMITED_WIDTH, describe_move};
use super::report::GameReport;
use crate::app::screens::comparison::{Comparison, draw_note_groups, grade_tone};
use crate::app::screens::selection::Selection;
use crate::app::{App, hud};
use crate::coach::{DefeatCause, Grade};
use crate::support::text::count_with_noun;
use crate::view::{Canvas, Card, CardLine, Column, List, Note, Rect, Row, Tone};

/// The rows beside the boards that the list leaves to the text about the selected move.
const TEXT_ROWS: i32 = 12;
/// The rows that the list has however short the window is.
const MIN_LIST_ROWS: i32 = 3;
/// The least width of a list that has room to name the turning point. A narrower one gives its grade.
const MIN_COLUMNS_FOR_TURNING_POINT: i32 = 24;
/// The least width of a list whose rows have the word "Piece", and of one that also says what is wrong.
const MIN_COLUMNS_FOR_FULL_NAMES: i32 = 28;
const MIN_COLUMNS_FOR_REASONS: i32 = 44;

const HOW_TO_BROWSE: &str = "Press a to see all answers.";

const COLUMNS: [Column; 3] = [Column::left(""), Column::flexible(""), Column::right("")];

/// A tab that lists moves.
pub struct MoveList<'a> {
    pub report: &'a GameReport,
    /// The index of the piece in each row.
    pub pieces: &'a [usize],
    pub selection: &'a Selection,
    /// The boards of the selected piece.
    pub comparison: &'a Comparison,
}

impl MoveList<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let piece = self.pieces[self.selection.index];
        let side = self.comparison.draw_boards(canvas, area, self.explain_grade(piece), app);

        let list_rows = (side.height - TEXT_ROWS).max(MIN_LIST_ROWS);
        let rows_for = |description_width: i32| {
            self.pieces.iter().map(|&piece| self.row(piece, side.width, description_width)).collect()
        };
        let unshortened_list = List::new(rows_for(UNLIMITED_WIDTH)).with_columns(&COLUMNS);
        let rows = rows_for(unshortened_list.flexible_column_width(side.width));
        let below_list =
            self.selection.list(rows).with_columns(&COLUMNS).draw(canvas, side.first_rows(list_rows));
        let gap_rows = if side.height > TEXT_ROWS { 1 } else { 0 };
        let text_area = side.skip_rows(below_list.y - side.y + gap_rows).skip_columns(1);
        let mut notes_on_player_move = self.comparison.notes_on_position();
        notes_on_player_move.extend(self.comparison.note_on_player_move());
        notes_on_player_move.extend(note_on_incident(&self.report.review, piece));
        let notes_on_answer = if self.comparison.is_answer_hidden() {
            vec![Note::new("Can you find a better move?", Tone::Accent), Note::new(HOW_TO_BROWSE, Tone::Dim)]
        } else {
            self.comparison.notes_on_coach_move(app)
        };
        let paragraphs =
            [notes_on_player_move, notes_on_answer, Vec::from_iter(self.note_on_speed(piece, app))];
        draw_note_groups(canvas, text_area, &paragraphs);
    }

    /// Returns a piece's row in a list that is `width` wide, of which the description has
    /// `description_width`.
    fn row(&self, piece: usize, width: i32, description_width: i32) -> Row {
        let review = &self.report.review;
        let verdict = &review.verdicts[piece];
        let number = piece + 1;
        let mark = incident_mark(review, piece);
        if width < MIN_COLUMNS_FOR_TURNING_POINT {
            let name = Note::new(format!("{mark}{number} {}", verdict.played_move.kind), Tone::Plain);
            let no_description = Note::new("", Tone::Dim);
            let grade = Note::new(verdict.grade.to_string(), grade_tone(verdict.grade));
            return Row::Item(vec![name, no_description, grade]);
        }
        let noun = if width >= MIN_COLUMNS_FOR_FULL_NAMES { "Piece " } else { "" };
        let name = format!("{mark}{noun}{number}");
        let description = if width >= MIN_COLUMNS_FOR_REASONS {
            describe_move(verdict, description_width)
        } else {
            verdict.played_move.kind.to_string()
        };
        let grade = Note::new(review.grade_label(piece), grade_tone(verdict.grade));
        Row::Item(vec![Note::new(name, Tone::Plain), Note::new(description, Tone::Dim), grade])
    }

    /// Returns what the grade of a piece means, in few enough words to share a row with the mark of a hole.
    fn explain_grade(&self, piece: usize) -> &'static str {
        // A round of versus has its own cause, which is often not a move.
        let has_other_cause = (self.report.analysis.defeat.as_ref())
            .is_some_and(|defeat| defeat.cause != DefeatCause::Misdrop { piece });
        if self.report.review.turning_point == Some(piece) && !has_other_cause {
            return "Turning point: it cost the game.";
        }
        match self.report.review.verdicts[piece].grade {
            Grade::Best => "Best: no move was better.",
            Grade::Good => "Good: close to the best move.",
            Grade::Book => "Opener: a well-known start.",
            Grade::Inaccuracy => "Inaccuracy: a small error.",
            Grade::Mistake => "Mistake: a costly error.",
            Grade::Blunder => "Blunder: a very costly error.",
        }
    }

    /// Says how long the player took over a piece, and which keys would have been enough. Returns `None` if
    /// the replay has no timing.
    fn note_on_speed(&self, piece: usize, app: &App) -> Option<Note> {
        let timing = self.report.timing_of(piece)?;
        let time = self.report.format_ticks(timing.total_ticks());
        let mut text = format!("You took {time} and {}.", count_with_noun(timing.key_presses, "key"));
        match timing.fault.as_ref().map(|fault| fault.shorter) {
            Some([]) => text += " It needed no move or rotation.",
            Some(actions) => {
                text += &format!(" Fewer keys: {}", hud::input_advice::describe_actions(actions, app))
            }
            None => {}
        }
        Some(Note::new(text, Tone::Dim))
    }
}

/// Draws the Mistakes tab of a game that has none.
pub fn draw_no_mistakes(canvas: &mut Canvas, area: Rect) {
    let lines = vec![
        CardLine::Gap,
        CardLine::Text(Note::new("✓ The coach found no mistakes in this game.", Tone::Good)),
        CardLine::Detail(Note::new("The Every piece tab shows smaller improvements.", Tone::Dim)),
        CardLine::Gap,
    ];
    Card { title: "WELL PLAYED".to_owned(), tone: Tone::Good, lines }.draw(canvas, area);
}
