//! Draws the Speed tab while one of its delays is open: the list, what happened, and two boards.
//!
//! A pause or a finesse fault shows the position and the move that was made in it. A misdrop shows the move,
//! and the board at the end of its repair.

use super::delays::{Delay, DelayKind};
use super::report::GameReport;
use super::speed::SpeedTab;
use crate::app::App;
use crate::app::hud::input_advice::describe_actions;
use crate::app::screens::comparison::{ShownMove, draw_note_groups, grey_tiles};
use crate::coach::Repair;
use crate::game::{Action, Game};
use crate::support::text::count_with_noun;
use crate::view::{Canvas, Column, ComparedBoard, ComparisonView, Note, Rect, Row, Tone, VisiblePieces};

/// The rows beside the boards that the list leaves to the text about the selected delay.
const TEXT_ROWS: i32 = 12;
/// The rows that the list has however short the window is.
const MIN_LIST_ROWS: i32 = 2;
/// The least width of a list whose rows have the word "Piece", and of one that describes each delay.
const MIN_COLUMNS_FOR_FULL_NAMES: i32 = 30;
const MIN_COLUMNS_FOR_DESCRIPTIONS: i32 = 44;

const COLUMNS: [Column; 3] = [Column::left(""), Column::flexible(""), Column::right("").optional()];

/// The games from which the boards of one delay are drawn.
pub struct DelayBoards {
    /// The game when the delay's piece spawned.
    before: Game,
    /// The game after the repair of a misdrop. It is `None` for any other delay, and if the repair took no
    /// further piece.
    after_repair: Option<Game>,
}

impl DelayBoards {
    pub fn new(report: &GameReport, delay: &Delay) -> DelayBoards {
        let after_repair = match &delay.kind {
            DelayKind::Misdrop(repair) => {
                (repair.later_piece_count() > 0).then(|| report.game_before(repair.pieces.end() + 1))
            }
            DelayKind::Pause { .. } | DelayKind::FinesseFault { .. } | DelayKind::Slow => None,
        };
        DelayBoards { before: report.game_before(delay.piece), after_repair }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, tab: &SpeedTab, app: &App) {
        let delay = &tab.delays[tab.selection.index];
        let game = &self.before;
        let visible_pieces = VisiblePieces {
            current: game.piece().map(|piece| piece.kind),
            hold: game.hold,
            next: game.queue.previews().map(|piece| piece.kind).collect(),
        };
        let view = ComparisonView { game, visible_pieces, boards: self.boards(tab.report, delay, app) };
        let side = view.draw(canvas, area);

        let rows = tab.delays.iter().map(|delay| list_row(tab, delay, side.width)).collect();
        let list_area = side.first_rows((side.height - TEXT_ROWS).max(MIN_LIST_ROWS));
        let below_list = tab.selection.list(rows).with_columns(&COLUMNS).draw(canvas, list_area);
        let gap_rows = if side.height > TEXT_ROWS { 1 } else { 0 };
        let text_area = side.skip_rows(below_list.y - side.y + gap_rows).skip_columns(1);
        let method = vec![Note::new(delay.explain(tab.report, tab.speed), Tone::Dim)];
        draw_note_groups(canvas, text_area, &[describe(tab, delay, app), method]);
    }

    fn boards(&self, report: &GameReport, delay: &Delay, app: &App) -> [ComparedBoard; 2] {
        let played_move = report.review.verdicts[delay.piece].played_move;
        let move_board = ShownMove::new(&self.before, &[], played_move, app).into_board(
            "Your move".to_owned(),
            "Yours",
            delay.tone(),
        );
        let plain_board = |game: &Game, title: &'static str, piece_number: usize| ComparedBoard {
            title: title.to_owned(),
            short_title: title,
            tone: Tone::Dim,
            tiles: grey_tiles(&game.board_after_clear(), app),
            caption: Note::new(format!("at piece {piece_number}"), Tone::Dim),
            short_caption: piece_number.to_string(),
            shows_garbage: false,
            click: None,
        };
        if let (DelayKind::Misdrop(repair), Some(game)) = (&delay.kind, &self.after_repair) {
            let title = if repair.is_complete { "Fixed" } else { "End" };
            return [move_board, plain_board(game, title, repair.pieces.end() + 1)];
        }
        [plain_board(&self.before, "Position", delay.piece + 1), move_board]
    }
}

fn list_row(tab: &SpeedTab, delay: &Delay, width: i32) -> Row {
    let noun = if width >= MIN_COLUMNS_FOR_FULL_NAMES { "Piece " } else { "" };
    let description = if width >= MIN_COLUMNS_FOR_DESCRIPTIONS {
        delay.describe(tab.report, tab.speed)
    } else {
        delay.name().to_owned()
    };
    Row::Item(vec![
        Note::new(format!("{noun}{}", delay.piece + 1), Tone::Plain),
        Note::new(description, delay.tone()),
        Note::new(delay.format_cost(tab.report), Tone::Strong),
    ])
}

/// Returns the sentences that say what happened.
fn describe(tab: &SpeedTab, delay: &Delay, app: &App) -> Vec<Note> {
    let report = tab.report;
    let timing = &tab.speed.timing.pieces[delay.piece];
    let kind = report.review.verdicts[delay.piece].played_move.kind;
    let note = |text: String| Note::new(text, delay.tone());
    match &delay.kind {
        DelayKind::Pause { .. } => {
            let wait = report.format_ticks(timing.hesitation_ticks);
            let when = if timing.deciding_ticks >= timing.hesitation_ticks {
                "before your first key"
            } else {
                "between two keys"
            };
            vec![note(format!("You waited {wait} {when}."))]
        }
        DelayKind::FinesseFault { .. } => {
            let Some(fault) = &timing.fault else { return Vec::new() };
            let list_keys = |keys: &[Action]| {
                if keys.is_empty() { "only drop it".to_owned() } else { describe_actions(keys, app) }
            };
            vec![
                Note::new(format!("Fewer keys: {}", list_keys(fault.shorter)), Tone::Good),
                Note::new(format!("Your keys: {}", list_keys(&fault.pressed)), Tone::Warning),
            ]
        }
        DelayKind::Misdrop(repair) => {
            let reason = report.review.verdicts[delay.piece].reason();
            let mut notes = Vec::from_iter(reason.map(|reason| note(format!("Your {kind} piece {reason}."))));
            notes.extend(describe_repair(report, repair).map(|text| Note::new(text, Tone::Plain)));
            notes
        }
        DelayKind::Slow => {
            let keys = count_with_noun(timing.key_presses, "key");
            vec![note(format!(
                "The {kind} piece took {} and {keys}.",
                report.format_ticks(timing.total_ticks())
            ))]
        }
    }
}

/// Says how long a repair took, or returns `None` if it took no further piece.
fn describe_repair(report: &GameReport, repair: &Repair) -> Option<String> {
    if repair.later_piece_count() == 0 {
        return None;
    }
    let effort = format!(
        "{} and {}",
        count_with_noun(repair.later_piece_count(), "piece"),
        report.format_ticks(repair.ticks)
    );
    let later_misdrops = count_with_noun(repair.later_misdrop_count, "later misdrop");
    Some(match (repair.later_misdrop_count, repair.is_complete) {
        (0, true) => format!("It took {effort} to fix."),
        (0, false) => format!("It was not fixed in the last {effort}."),
        (_, true) => format!("It and {later_misdrops} took {effort} to fix."),
        (_, false) => format!("It and {later_misdrops} were not all fixed in the last {effort}."),
    })
}
