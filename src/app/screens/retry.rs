//! The retry screen, on which the player tries again to place a piece that they misplaced in a game.
//!
//! The player first sees the position with the piece waiting, and no gravity. Once they have placed it, the
//! screen compares their move with that of the coach (the built-in adviser), and says whether it is better
//! than the one in the game. The restart key offers another attempt.
//!
//! It is opened by Enter on a mistake in the review of a game. Esc goes back there, and so does Enter after
//! an attempt. A *drill* is a series of retries, and the drill screen embeds this one for each of its
//! positions.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. The coach compares an attempt only with the moves that such a player could reach.
//!
//! A [`Verdict`] is the coach's judgement of one move: its grade, what is wrong with it, and what the coach
//! advises instead.

use std::time::Instant;

use super::comparison::{AnswerVisibility, Comparison, SHOW_KEY, count_new_holes, draw_note_groups};
use super::{Screen, ScreenHelp, Transition, list, terms};
use crate::app::hud::keys;
use crate::app::live::{ClockStart, LiveRound, RoundOptions};
use crate::app::{App, KeyContext};
use crate::coach::{Mistake, Verdict};
use crate::config::Command;
use crate::replay::Recording;
use crate::support::text::wrap;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, MIN_COMPARISON_SIZE, Note, Page, Rect, Scene, Size, StatKind, TileGrid, Tone};

/// The least height of a page's body that has an empty row between the feedback and the boards.
const MIN_ROWS_FOR_GAP: i32 = 18;

/// How far a drill has got.
#[derive(Clone, Copy)]
pub struct DrillProgress {
    /// Whether every position has been shown once, and the failed ones are now being repeated.
    pub is_repeating: bool,
    /// The number of the current position, counted from 1. The repeated positions are counted afresh.
    pub position_number: usize,
    /// The number of positions in the drill, or of the failed ones while those are repeated.
    pub position_count: usize,
    pub has_more_positions: bool,
    /// Whether the current position has been failed, and comes again at the end of the drill.
    pub will_repeat_position: bool,
}

impl DrillProgress {
    /// Returns the counter, such as `3 of 10`.
    fn counter(self) -> String {
        format!("{} of {}", self.position_number, self.position_count)
    }
}

/// Whether an attempt corrected the mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttemptResult {
    Solved,
    Failed,
}

/// The stage of the current attempt.
enum Stage {
    /// The player is moving the piece.
    Placing,
    /// The piece has locked, and the move is shown beside the coach's.
    Judged(Box<Comparison>),
}

pub struct RetryScreen {
    /// The game just before the piece was misplaced, and the coach's verdict on that move.
    mistake: Mistake,
    /// The practice game in which the current attempt is played, with its clock.
    live_round: LiveRound,
    stage: Stage,
    /// Whether the review that opened this screen hides the answer. An attempt reveals it there.
    answer_in_review: AnswerVisibility,
    /// The result of the first attempt, or `None` until that has ended. It is the one that a drill counts.
    pub first_result: Option<AttemptResult>,
    /// The progress of the drill that this retry is part of, or `None` outside a drill.
    pub drill_progress: Option<DrillProgress>,
}

/// Starts a practice game at the position of the mistake. Its clock waits for the player's first key.
fn start_attempt(mistake: &Mistake, app: &mut App) -> LiveRound {
    let options =
        RoundOptions { clock_start: ClockStart::OnFirstKey, is_saved: false, ..RoundOptions::NORMAL_GAME };
    // Handling is the player's settings for how keys behave, such as DAS.
    let empty_replay = app.config.apply_handling(mistake.to_practice_setup());
    let mut live_round = LiveRound::new(Recording::new(empty_replay), options, app);
    live_round.start(Instant::now(), app);
    live_round
}

impl RetryScreen {
    pub fn new(mistake: Mistake, answer_in_review: AnswerVisibility, app: &mut App) -> RetryScreen {
        let live_round = start_attempt(&mistake, app);
        RetryScreen {
            mistake,
            live_round,
            stage: Stage::Placing,
            answer_in_review,
            first_result: None,
            drill_progress: None,
        }
    }

    fn is_placing(&self) -> bool {
        matches!(self.stage, Stage::Placing)
    }

    /// Returns whether `event` is the press of Enter with which the player moves on after an attempt.
    pub fn is_continue_key(&self, event: KeyEvent) -> bool {
        !self.is_placing() && event.is_press() && event.key.code == KeyCode::Enter
    }

    fn restart_attempt(&mut self, app: &mut App) {
        self.live_round = start_attempt(&self.mistake, app);
        self.stage = Stage::Placing;
    }

    /// Ends the attempt if the piece has locked, or if the game has been lost before that.
    fn judge_if_finished(&mut self, app: &mut App) {
        let game = self.live_round.game();
        if let Some(locked) = game.last_locked {
            if game.hold.is_some() {
                // The coach considers moves that need hold only for a player who uses hold. This player
                // does, even if they never did in the real game.
                self.mistake.habits.uses_hold = true;
            }
            // There is always a verdict, unless the mistake's position has no falling piece.
            if let Some(verdict) = self.mistake.judge(&locked) {
                let is_solved = self.mistake.is_solved_by(&verdict);
                let result = if is_solved { AttemptResult::Solved } else { AttemptResult::Failed };
                self.first_result.get_or_insert(result);
                self.answer_in_review.reveal();
                self.stage = Stage::Judged(Box::new(Comparison::new(
                    self.mistake.game_before.clone(),
                    verdict,
                    self.answer_in_review.clone(),
                )));
            }
            self.live_round.stop(app);
        } else if game.board != self.mistake.game_before.board {
            // A practice game empties its board where a real game would be over. With no piece locked,
            // nothing else can have changed the board.
            app.notify("That ends the game: the piece has no room.", Tone::Bad);
            self.first_result.get_or_insert(AttemptResult::Failed);
            self.restart_attempt(app);
        }
    }

    /// Returns the sentence that tells the player how their attempt compares with their move in the game.
    fn feedback(&self, attempt: &Verdict) -> Note {
        let original = &self.mistake.verdict;
        if self.mistake.is_solved_by(attempt) {
            // A sound move is one in which the coach finds nothing to correct.
            return if attempt.played_move == attempt.advice.recommended_placement() {
                Note::new("★ Perfect! You found the coach's move. ★", Tone::Good)
            } else if attempt.is_sound() {
                Note::new("✓ Well done! That is as good as the coach's move.", Tone::Good)
            } else {
                Note::new("✓ Better than in the game! There is an even better move.", Tone::Good)
            };
        }
        // Grades are ordered from the best to the worst.
        let has_better_grade = attempt.grade < original.grade;
        // Moves of one grade can look very different, so the sentence also goes by the holes on the board.
        let holes_now = count_new_holes(&self.mistake.game_before, attempt.played_move);
        let holes_in_game = count_new_holes(&self.mistake.game_before, original.played_move);
        let sentence = if attempt.played_move == original.played_move {
            "The same placement as in the game."
        } else if self.mistake.is_out_of_reach(attempt) {
            "Out of reach: at that level the piece falls too fast."
        } else if attempt.ends_game {
            "That ends the game."
        } else if holes_now < holes_in_game {
            &format!("Fewer holes ({holes_now} instead of {holes_in_game}), but there is a better move.")
        } else if holes_now > holes_in_game {
            &format!("More holes than in the game ({holes_now} instead of {holes_in_game}).")
        } else if has_better_grade {
            "Less bad, but still a mistake."
        } else {
            "A different move, but it does not fix the mistake."
        };
        Note::new(format!("✗ {sentence}"), Tone::Warning)
    }

    fn title(&self) -> &'static str {
        if self.drill_progress.is_some() { "Drill" } else { "Retry" }
    }

    fn draw_placing(&self, canvas: &mut Canvas, app: &App) {
        let game = self.live_round.game();
        let mut scene = Scene::new(game, TileGrid::from_game(game, &app.appearance()));
        scene.title = self.title().to_owned();
        if let Some(drill) = self.drill_progress {
            let kind = if drill.is_repeating { StatKind::Repeat } else { StatKind::Position };
            scene.stats.push(kind.with_value(drill.counter()));
            if drill.is_repeating {
                scene.notes.push(Note::new("You missed this one earlier.", Tone::Dim));
            }
        }

        scene.notes.push(Note::new("Find a better placement for this piece.", Tone::Plain));
        // Under the NES rules, a move counts only if the player could have made it at the real game's speed.
        // Only those rules have an input context, which is the state of the keys when the piece spawned.
        let is_limited_by_gravity = self.mistake.habits.nes_input_context.is_some();
        if is_limited_by_gravity {
            scene.stats.push(StatKind::Level.with_value(self.mistake.game_before.level()));
            scene.notes.push(Note::new(
                "The piece waits, but your placement must be in reach at this level.",
                Tone::Dim,
            ));
        }
        let garbage_rows = self.mistake.game_before.incoming_garbage.row_count();
        if garbage_rows > 0 {
            scene.notes.push(Note::new(format!("Garbage waiting: {garbage_rows}"), Tone::Bad));
        }

        let restart_key = keys::key_label(&[Command::Restart], app);
        scene.legend = keys::piece_legend(game, app);
        scene.legend.extend(keys::screen_legend(&[(&restart_key, "restart")], app));
        scene.draw(canvas, canvas.area());
    }

    fn draw_judged(&self, comparison: &Comparison, canvas: &mut Canvas, app: &App) {
        let has_more_positions = self.drill_progress.is_some_and(|drill| drill.has_more_positions);
        let restart_key = keys::key_label(&[Command::Restart], app);
        let entries = [
            ("enter", if has_more_positions { "next position" } else { "done" }),
            (&restart_key, "try again"),
            (if comparison.has_later_placements() { "↑↓" } else { "" }, "what follows"),
        ];
        let mut page = Page::new(self.title(), keys::screen_legend(&entries, app));
        if let Some(drill) = self.drill_progress {
            let noun = if drill.is_repeating { "repeat" } else { "position" };
            page = page.with_context(format!("{noun} {}", drill.counter()));
        }
        let body = page.draw(canvas);

        let below_banner = draw_banner(canvas, body, &self.feedback(&comparison.verdict));
        let no_grade = "";
        let text_area = comparison.draw_boards(canvas, below_banner, no_grade, app);
        let mut paragraphs =
            vec![comparison.note_on_player_move().into_iter().collect(), comparison.notes_on_coach_move(app)];
        let original = &self.mistake.verdict;
        if original.played_move != comparison.verdict.played_move
            && let Some(reason) = original.reason()
        {
            paragraphs.push(vec![Note::new(format!("Your move in the game {reason}."), Tone::Dim)]);
        }
        if self.drill_progress.is_some_and(|drill| drill.will_repeat_position) {
            paragraphs.push(vec![Note::new("This position will come again at the end.", Tone::Dim)]);
        }
        // The text starts level with the frames of the boards.
        draw_note_groups(canvas, text_area.skip_rows(1).skip_columns(1), &paragraphs);
    }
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

impl Screen for RetryScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.is_continue_key(event) {
            return Transition::Back;
        }
        match &mut self.stage {
            Stage::Placing => {
                let was_piece_key = self.live_round.handle_key(event, app);
                if was_piece_key {
                    self.judge_if_finished(app);
                    return Transition::Stay;
                }
            }
            Stage::Judged(comparison) => {
                // Up and Down step through the coach's plan, which places this piece and the next few.
                let is_press_or_repeat = event.kind != KeyEventKind::Release;
                if is_press_or_repeat && event.key.code == KeyCode::Up {
                    comparison.step_back_in_plan();
                    return Transition::Stay;
                }
                if is_press_or_repeat && event.key.code == KeyCode::Down {
                    comparison.step_forward_in_plan();
                    return Transition::Stay;
                }
            }
        }
        if event.is_press() && app.command_for(event.key) == Some(Command::Restart) {
            self.restart_attempt(app);
            return Transition::Stay;
        }
        // The review's key for the next move of the plan works here too.
        if let Stage::Judged(comparison) = &mut self.stage
            && event.is_press()
            && event.key.code == SHOW_KEY
        {
            comparison.show_more_of_answer();
        }
        list::handle_back_or_quit(event, app)
    }

    fn help(&self, app: &App) -> Option<ScreenHelp> {
        let summary = "You made a mistake in this position. Place the piece again, and take as long as you \
            like. The coach then shows your move beside its own.";
        let restart_key = keys::key_label(&[Command::Restart], app);
        let keys = [
            (restart_key.as_str(), "start the position again"),
            ("↑↓", "after an attempt, step through the coach's next moves"),
            ("enter", "after an attempt, continue"),
            ("esc", "back"),
        ];
        let help = ScreenHelp::new(self.title(), summary, &keys).with_terms(&[
            terms::HOLE,
            terms::STACK,
            terms::WELL,
        ]);
        Some(help.with_piece_keys(self.mistake.game_before.rules))
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.stage {
            Stage::Placing => self.draw_placing(canvas, app),
            Stage::Judged(comparison) => self.draw_judged(comparison, canvas, app),
        }
    }

    /// Returns whether keys are to be read as those of a game or as those of a menu.
    fn key_context(&self) -> KeyContext {
        if self.is_placing() { KeyContext::Play } else { KeyContext::Menu }
    }

    fn min_size(&self) -> Size {
        MIN_COMPARISON_SIZE
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        if self.is_placing() {
            self.live_round.advance(now, app);
            self.judge_if_finished(app);
        }
        Transition::Stay
    }

    fn wake_at(&self, _app: &App) -> Option<Instant> {
        // This screen has no timer or animation of its own to redraw.
        let ticks_until_redraw = None;
        self.live_round.wake_at(ticks_until_redraw)
    }

    /// Stops the clock when, for example, the terminal loses the focus.
    fn pause_for_interruption(&mut self, app: &mut App) {
        self.live_round.pause_for_interruption(app);
    }
}
