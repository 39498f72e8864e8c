//! The pane that a large window shows beside a list of games. It has the selected game's statistics and a
//! picture of its last board.
//!
//! The board comes from playing the game's replay on a worker thread. Drawing the pane asks for the board, so
//! no replay is read in a window that is too small for the pane.

use std::cell::RefCell;

use super::dates::format_day_and_time;
use super::is_being_played;
use super::layout::PANE_GAP_COLUMNS;
use crate::app::{App, Task};
use crate::game::{Game, HEIGHT, RankedBy};
use crate::replay::{Playback, Source};
use crate::store::{Ending, Record};
use crate::support::text::{count_with_noun, format_clock, per_minute, per_second, printable, with_commas};
use crate::view::{BoardPicture, Canvas, List, Note, Rect, Row, TileGrid, Tone, draw_notes, draw_panel};

const PANE_COLUMNS: i32 = 32;
/// The least width of a page's body that has room for the pane beside the list.
const MIN_COLUMNS_FOR_PANE: i32 = 106;

/// The last position of one saved game.
struct LastPosition {
    game_id: String,
    /// This is `None` if the replay cannot be read.
    game: Option<Game>,
}

#[derive(Default)]
pub struct DetailsPane {
    /// The id of a game that was drawn without its board, until the board is asked for.
    wanted_game_id: RefCell<Option<String>>,
    /// The replay that is being played, if any, with the id of its game. Dropping the task cancels it.
    loading: Option<(String, Task<Option<Game>>)>,
    loaded: Option<LastPosition>,
}

impl DetailsPane {
    /// Collects a board that is ready, and starts to work out the one that is wanted.
    pub fn advance(&mut self, app: &App) {
        if let Some(game_id) = self.wanted_game_id.take() {
            self.loading = Some((game_id.clone(), start_playing_to_end(game_id, app)));
        }
        if let Some((game_id, task)) = &self.loading
            && let Some(game) = task.take_result()
        {
            self.loaded = Some(LastPosition { game_id: game_id.clone(), game });
            self.loading = None;
        }
    }

    pub fn has_work_to_start(&self) -> bool {
        self.wanted_game_id.borrow().is_some()
    }

    /// Returns the part of `area` that is left for the list, and the part for the pane if there is room for
    /// it.
    pub fn split(area: Rect) -> (Rect, Option<Rect>) {
        if area.width < MIN_COLUMNS_FOR_PANE {
            return (area, None);
        }
        let (rest, pane) = area.split_right(PANE_COLUMNS);
        (Rect { width: rest.width - PANE_GAP_COLUMNS, ..rest }, Some(pane))
    }

    pub fn draw(&self, canvas: &mut Canvas, pane: Rect, record: &Record, open_game_id: &str, app: &App) {
        let date = format_day_and_time(record.date, &(app.local_time)());
        let inside = draw_panel(canvas, pane, &date, Tone::Faint);
        let mut heading = vec![Note::new(record.score_table().title(), Tone::Strong)];
        if let Some((round, opponent)) = record.round.zip(record.human_opponent.as_deref()) {
            heading.push(Note::new(format!("round {round} vs {}", printable(opponent)), Tone::Plain));
        }
        heading.push(describe_ending(record));
        let heading_rows = draw_notes(canvas, inside.inset(1, 0), &heading).y - inside.y;
        let below_statistics =
            List::new(statistic_rows(record)).draw(canvas, inside.skip_rows(heading_rows + 1));
        let board_area = below_statistics.skip_rows(1);
        if is_being_played(record, open_game_id) {
            let note = Note::new("The board is hidden while this game is paused.", Tone::Dim);
            draw_notes(canvas, board_area.inset(1, 0), &[note]);
        } else {
            self.draw_board(canvas, board_area, record, app);
        }
    }

    fn draw_board(&self, canvas: &mut Canvas, area: Rect, record: &Record, app: &App) {
        let Some(position) = self.loaded.as_ref().filter(|position| position.game_id == record.id) else {
            let is_loading = self.loading.as_ref().is_some_and(|(game_id, _)| *game_id == record.id);
            if !is_loading {
                self.wanted_game_id.replace(Some(record.id.clone()));
            }
            draw_tiles(canvas, area, &TileGrid::BLANK);
            return;
        };
        match &position.game {
            Some(game) => {
                draw_tiles(
                    canvas,
                    area,
                    &TileGrid::from_board_recoloured(game, &game.board, &app.appearance()),
                );
            }
            None => {
                let note = Note::new("The replay of this game is missing or cannot be read.", Tone::Dim);
                draw_notes(canvas, area.inset(1, 0), &[note]);
            }
        }
    }
}

fn draw_tiles(canvas: &mut Canvas, area: Rect, tiles: &TileGrid) {
    BoardPicture { tiles, row_count: HEIGHT, title: "", tone: Tone::Faint }.draw(canvas, area);
}

fn start_playing_to_end(game_id: String, app: &App) -> Task<Option<Game>> {
    // The game may have only just ended, so the worker waits until it has been saved.
    let pending_store = app.store.after_queued_writes();
    app.workers.start(move |progress| {
        let replay = pending_store.wait().load_replay(&game_id).ok()?;
        let end = Playback::new(&replay).run_until(&replay, |_| progress.is_cancelled());
        Some(end.game().clone())
    })
}

/// Returns a word or two on how a game ended. One that can be resumed is marked with an arrow.
pub fn describe_ending(game: &Record) -> Note {
    let has_opponent = game.opponent.is_some() || game.human_opponent.is_some();
    let (text, tone) = match game.ending {
        Ending::Won if has_opponent => ("won", Tone::Good),
        Ending::Won => ("completed", Tone::Plain),
        Ending::Lost if has_opponent => ("lost", Tone::Dim),
        Ending::Lost => ("game over", Tone::Dim),
        Ending::Drawn => ("drawn", Tone::Dim),
        Ending::Restarted => ("given up", Tone::Dim),
        Ending::Quit if !game.can_resume() => ("left early", Tone::Dim),
        // A long game that the player restarts is saved as unfinished, in case that was an accident.
        Ending::Quit if game.restarted => ("▸ restarted", Tone::Warning),
        Ending::Quit => ("▸ unfinished", Tone::Warning),
    };
    Note::new(text, tone)
}

/// Returns a game's score, or its time in a race. The time of a race that was not won would look like a good
/// one, so that has the number of lines instead. A round of an imported match has its number.
pub fn describe_result(game: &Record) -> Note {
    if let Some(round) = game.round {
        return Note::new(format!("round {round}"), Tone::Plain);
    }
    let is_race = game.score_table().ranked_by() == RankedBy::Time;
    if is_race && game.ending != Ending::Won {
        Note::new(count_with_noun(game.lines, "line"), Tone::Dim)
    } else {
        Note::new(format_result(game), Tone::Strong)
    }
}

/// Formats a game's score, or its time in a race.
pub fn format_result(game: &Record) -> String {
    game.score_table().format_result_with_commas(game.result_value())
}

fn statistic_rows(game: &Record) -> Vec<Row> {
    let mut statistics = Vec::from_iter(score_label(game).map(|label| (label, with_commas(game.score))));
    statistics.extend([("Time", format_clock(game.time())), ("Lines", game.lines.to_string())]);
    if game.source.is_none_or(Source::has_levels) {
        statistics.push(("Level", game.level.to_string()));
    }
    statistics.push(("Pieces", game.pieces.to_string()));
    statistics.push(("Pieces per second", per_second(game.pieces, game.time())));
    if game.source.is_some_and(Source::is_match) {
        let attack_rate = game.attack.map(|attack| per_minute(attack, game.time()));
        statistics.push(("Attack per minute", attack_rate.unwrap_or_default()));
    }
    statistics.push(("Key presses", game.keys.to_string()));
    let to_row = |(label, value)| Row::Item(vec![Note::new(label, Tone::Dim), Note::new(value, Tone::Plain)]);
    statistics.into_iter().map(to_row).collect()
}

/// Returns the label of a game's score, or `None` for an imported game that was not played for points.
fn score_label(game: &Record) -> Option<&'static str> {
    let Some(source) = game.source else { return Some("Score") };
    let label = if source.has_own_score() { "Score" } else { "Score by modoki" };
    (game.score_table().ranked_by() == RankedBy::Score).then_some(label)
}
