//! Draws the two stages of the retry screen: the board while the player is placing pieces, and the comparison
//! afterwards.

use super::RetryScreen;
use super::feedback::{aim_in_words, feedback};
use crate::app::App;
use crate::app::hud::keys;
use crate::app::screens::comparison::{
    Comparison, SHOW_KEY, SHOW_KEY_NAME, draw_note_groups, notes_on_garbage_and_chain,
};
use crate::coach::{Aim, RetryAttempt};
use crate::config::Command;
use crate::support::text::wrap;
use crate::terminal::Key;
use crate::view::{Canvas, Note, Page, Rect, Scene, Stat, StatKind, TileGrid, Tone};

/// The least height of a page's body that has an empty row between the feedback and the boards.
const MIN_ROWS_FOR_GAP: i32 = 18;

impl RetryScreen {
    pub(super) fn draw_placing(&self, canvas: &mut Canvas, app: &App) {
        let attempt = &self.board.attempt;
        // The practice game has no garbage of its own, so the meter is given that of the real game.
        let mut game = self.board.live_round.game().clone();
        game.incoming_garbage = attempt.position().incoming_garbage.clone();
        game.ticks = attempt.position().ticks;

        let mut scene = Scene::new(&game, TileGrid::from_game(&game, &app.appearance()));
        scene.title = self.title().to_owned();
        scene.stats = self.stats_while_placing();
        if self.drill_progress.is_some_and(|drill| drill.is_repeating) {
            scene.notes.push(Note::new("You missed this one earlier.", Tone::Dim));
        }
        scene.notes.extend(describe_task(attempt));
        scene.notes.extend(notes_on_garbage_and_chain(attempt.position()));
        if self.is_limited_by_gravity() {
            let warning = "The piece waits, but your placement must be in reach at this level.";
            scene.notes.push(Note::new(warning, Tone::Dim));
        }

        let restart_key = keys::key_label(&[Command::Restart], app);
        // A player who moves pieces with this key can ask only after an attempt.
        let can_ask = !self.board.live_round.is_piece_key(Key::from(SHOW_KEY), app);
        let entries =
            [(restart_key.as_str(), "restart"), (if can_ask { SHOW_KEY_NAME } else { "" }, "answer")];
        scene.legend = keys::piece_legend(&game, app);
        scene.legend.extend(keys::screen_legend(&entries, app));
        scene.draw(canvas, canvas.area());
    }

    /// Returns whether a move counts only if the player could have made it at the real game's speed.
    fn is_limited_by_gravity(&self) -> bool {
        // Only the NES rules have an input context, which is the state of the keys when the piece spawned.
        self.mistake.habits.nes_input_context.is_some()
    }

    fn stats_while_placing(&self) -> Vec<Stat> {
        let attempt = &self.board.attempt;
        let mut stats = Vec::new();
        if let Some(drill) = self.drill_progress {
            let kind = if drill.is_repeating { StatKind::Repeat } else { StatKind::Position };
            stats.push(kind.with_value(drill.counter()));
        }
        if attempt.piece_count > 1 {
            let placed_count = attempt.moves.len();
            let counter =
                StatKind::Piece.with_value(format!("{} of {}", placed_count + 1, attempt.piece_count));
            stats.push(counter.with_bar(placed_count as u32, attempt.piece_count as u32));
        }
        if attempt.aim == Some(Aim::Finish) {
            stats.extend(
                attempt.position().remaining_to_goal().map(|lines| StatKind::LinesLeft.with_value(lines)),
            );
        }
        if self.is_limited_by_gravity() {
            stats.push(StatKind::Level.with_value(attempt.position().level()));
        }
        stats
    }

    pub(super) fn draw_judged(&self, comparison: &Comparison, canvas: &mut Canvas, app: &App) {
        let has_more_positions = self.drill_progress.is_some_and(|drill| drill.has_more_positions);
        let restart_key = keys::key_label(&[Command::Restart], app);
        let entries = [
            ("enter", if has_more_positions { "next position" } else { "done" }),
            (&restart_key, "try again"),
            (if comparison.is_answer_hidden() { SHOW_KEY_NAME } else { "" }, "answer"),
            (if comparison.has_later_placements() { "↑↓" } else { "" }, "step through"),
        ];
        let mut page = Page::new(self.title(), keys::screen_legend(&entries, app));
        if let Some(drill) = self.drill_progress {
            let noun = if drill.is_repeating { "repeat" } else { "position" };
            page = page.with_context(format!("{noun} {}", drill.counter()));
        }
        let body = page.draw(canvas);

        let below_banner = draw_banner(canvas, body, &feedback(&self.board.attempt, &self.mistake));
        let no_grade = "";
        let text_area = comparison.draw_boards(canvas, below_banner, no_grade, app);
        // The text starts level with the frames of the boards.
        draw_note_groups(canvas, text_area.skip_rows(1).skip_columns(1), &self.paragraphs(comparison, app));
    }

    /// Returns the text beside the boards of the comparison.
    fn paragraphs(&self, comparison: &Comparison, app: &App) -> Vec<Vec<Note>> {
        let attempt = &self.board.attempt;
        let mut notes_on_player_move = comparison.notes_on_position();
        notes_on_player_move.extend(comparison.note_on_player_move());
        let mut paragraphs = vec![notes_on_player_move, comparison.notes_on_coach_move(app)];
        if comparison.is_answer_hidden() {
            let mut notes = vec![Note::new("Try again, or ask for the answer.", Tone::Accent)];
            notes.extend(describe_aim(attempt));
            paragraphs.push(notes);
        }

        let in_game = &self.mistake.verdict;
        let first_move = attempt.moves.first().map(|judged| judged.verdict.played_move);
        let shows_move_of_game = attempt.outcome.is_none() || first_move == Some(in_game.played_move);
        if !shows_move_of_game && let Some(reason) = in_game.reason() {
            paragraphs.push(vec![Note::new(format!("Your move in the game {reason}."), Tone::Dim)]);
        }
        if self.drill_progress.is_some_and(|drill| drill.will_repeat_position) {
            paragraphs.push(vec![Note::new("This position will come again at the end.", Tone::Dim)]);
        }
        paragraphs
    }
}

/// Says how many pieces the player is to place, and what for.
fn describe_task(attempt: &RetryAttempt) -> Vec<Note> {
    let task = match attempt.piece_count {
        1 => "Find a better placement for this piece.".to_owned(),
        count => format!("Find a better plan for {count} pieces."),
    };
    let mut notes = vec![Note::new(task, Tone::Plain)];
    notes.extend(describe_aim(attempt));
    notes
}

/// Says what the pieces are to achieve. Returns `None` for a single piece, whose aim would be the answer.
fn describe_aim(attempt: &RetryAttempt) -> Option<Note> {
    if attempt.piece_count == 1 {
        return None;
    }
    Some(Note::new(format!("Aim: {}.", aim_in_words(attempt)), Tone::Strong))
}

/// Draws a sentence on a coloured bar at the top of `area`, and returns the part of the area below it.
fn draw_banner(canvas: &mut Canvas, area: Rect, sentence: &Note) -> Rect {
    let lines = wrap(&sentence.text, area.width as usize);
    let (bar, below) = area.split_top(lines.len() as i32);
    let style = canvas.appearance.filled_style(sentence.tone);
    canvas.fill(bar, ' ', style);
    for (row, line) in (0..).zip(&lines) {
        canvas.draw_centred(bar, row, line, style);
    }
    below.skip_rows(if area.height >= MIN_ROWS_FOR_GAP { 1 } else { 0 })
}
