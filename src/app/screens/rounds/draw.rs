//! Draws the list of a match's rounds. Every number is from the side of the player whose tab is open.
//!
//! ```text
//!  Ann    Bo
//! ━━━━━──────────────────────────────────────────────────────────
//! ╭────── MATCH ──────╮╭─────── PPS ───────╮╭─────── APM ───────╮
//! │       3 : 1       ││       1.62        ││       54.0        │
//! │        won        ││     Bo: 1.40      ││     Bo: 35.2      │
//! ╰───────────────────╯╰─ pieces per second╯╰─ attack per minute╯
//!  ROUND  RESULT  SCORE   LENGTH   PPS   APM  THEIR PPS  THEIR APM
//!      1  ✓ won   1 : 0  1:02.40  1.58  49.1       1.41       30.0
//! ```
//!
//! A large window also shows how both boards of the selected round ended.

use std::cmp::Ordering;

use super::summary::{RoundSummary, Totals};
use super::{OpenAs, RoundsScreen, TITLE};
use crate::app::App;
use crate::app::hud::keys::screen_legend;
use crate::app::screens::history::dates::format_day;
use crate::app::screens::import::own_name::REMEMBER_NAME_HINT;
use crate::game::HEIGHT;
use crate::import::GameError;
use crate::round::Side;
use crate::support::text::{format_clock, to_sentence};
use crate::view::{
    BoardPicture, Canvas, Column, LegendEntry, Note, PLAYER_TONES, Page, Rect, Row, StatTile, TabBar,
    TileGrid, Tone, draw_notes, draw_stat_tiles, notes_height,
};

const COLUMNS: [Column; 8] = [
    Column::right("ROUND"),
    Column::flexible("RESULT"),
    Column::right("SCORE").optional(),
    Column::right("LENGTH").optional(),
    Column::right("PPS").optional(),
    Column::right("APM").optional(),
    Column::right("THEIR PPS").optional(),
    Column::right("THEIR APM").optional(),
];
/// The least size of a page's body that has tiles above the list.
const MIN_ROWS_FOR_TILES: i32 = 13;
const MIN_COLUMNS_FOR_TILES: i32 = 48;
/// The width of the pictures of both boards, and the least width of a page's body that has them.
const BOARDS_COLUMNS: i32 = 48;
const MIN_COLUMNS_FOR_BOARDS: i32 = 124;
/// The rows that the reason for a refusal must leave for the list.
const MIN_LIST_ROWS: i32 = 3;

pub fn draw(screen: &RoundsScreen, canvas: &mut Canvas, app: &App) {
    let tabs = TabBar::new(screen.names.iter().map(ToString::to_string), screen.side as usize);
    let page = Page::new(TITLE, legend(screen, app)).with_context(context(screen, app)).with_tabs(tabs);
    let mut free = page.draw(canvas);
    if free.height >= MIN_ROWS_FOR_TILES && free.width >= MIN_COLUMNS_FOR_TILES {
        free = draw_stat_tiles(canvas, free, &tiles(screen), None).skip_rows(1);
    }

    let selected_round = &screen.summary.rounds[screen.selection.index];
    if free.width >= MIN_COLUMNS_FOR_BOARDS {
        let (rest, boards_area) = free.split_right(BOARDS_COLUMNS);
        if let Ok(round) = selected_round {
            draw_final_boards(screen, round, canvas, boards_area.skip_columns(1), app);
        }
        free = rest;
    }
    if let Err(error) = selected_round {
        free = draw_refusal(error, canvas, free);
    }
    let rows = (1..).zip(&screen.summary.rounds).map(|(number, round)| row(number, round, screen.side));
    screen.selection.list(rows.collect()).with_columns(&COLUMNS).draw(canvas, free);
}

fn legend(screen: &RoundsScreen, app: &App) -> Vec<LegendEntry> {
    let mut keys = Vec::new();
    if screen.summary.rounds[screen.selection.index].is_ok() {
        keys.extend(match screen.default_action {
            OpenAs::Watch => [("enter", "watch"), ("v", "review")],
            OpenAs::Review => [("enter", "review"), ("w", "watch")],
        });
    }
    keys.push(("←→", "player"));
    keys.push(if screen.adder.can_remember_name() { REMEMBER_NAME_HINT } else { ("i", "add to History") });
    screen_legend(&keys, app)
}

/// Returns the text for the header, which says where and when the match was played.
fn context(screen: &RoundsScreen, app: &App) -> String {
    let Some(source) = screen.summary.source else { return String::new() };
    match screen.summary.date {
        Some(date) => format!("{}, {}", source.title(), format_day(date, &(app.local_time)())),
        None => source.title().to_owned(),
    }
}

fn format_score(rounds_won: [u32; 2], side: Side) -> String {
    format!("{} : {}", rounds_won[side as usize], rounds_won[side.other() as usize])
}

fn tiles(screen: &RoundsScreen) -> [StatTile; 3] {
    let summary = &screen.summary;
    let own_index = screen.side as usize;
    let opponent_index = screen.side.other() as usize;
    let result = if summary.has_final_score() {
        match summary.rounds_won[own_index].cmp(&summary.rounds_won[opponent_index]) {
            Ordering::Greater => Note::new("won", Tone::Good),
            Ordering::Less => Note::new("lost", Tone::Bad),
            Ordering::Equal => Note::new("drawn", Tone::Dim),
        }
    } else {
        Note::new("not the final score", Tone::Warning)
    };
    let rate_tile = |label: &str, unit, rate: fn(Totals) -> String| {
        let opponent_rate =
            format!("{}: {}", screen.names[opponent_index], rate(summary.totals[opponent_index]));
        let remark = Note::new(opponent_rate, Tone::Dim);
        StatTile { label: label.to_owned(), value: rate(summary.totals[own_index]), unit, remark }
    };
    let score = format_score(summary.rounds_won, screen.side);
    [
        StatTile { label: "MATCH".to_owned(), value: score, unit: "", remark: result },
        rate_tile("PPS", "pieces per second", Totals::pieces_per_second),
        rate_tile("APM", "attack per minute", Totals::attack_per_minute),
    ]
}

fn row(number: u32, round: &Result<RoundSummary, GameError>, side: Side) -> Row {
    let number = Note::new(number.to_string(), Tone::Plain);
    let round = match round {
        Ok(round) => round,
        Err(error) => {
            return Row::Item(vec![number, Note::new(format!("refused: {}", error.cause), Tone::Warning)]);
        }
    };
    let result = match round.winner {
        Some(winner) if winner == side => Note::new("✓ won", Tone::Good),
        Some(_) => Note::new("✗ lost", Tone::Bad),
        None => Note::new("  drawn", Tone::Dim),
    };
    let own = round.totals[side as usize];
    let opponent = round.totals[side.other() as usize];
    Row::Item(vec![
        number,
        result,
        Note::new(format_score(round.rounds_won, side), Tone::Plain),
        Note::new(format_clock(own.length), Tone::Plain),
        Note::new(own.pieces_per_second(), Tone::Strong),
        Note::new(own.attack_per_minute(), Tone::Strong),
        Note::new(opponent.pieces_per_second(), Tone::Dim),
        Note::new(opponent.attack_per_minute(), Tone::Dim),
    ])
}

/// Draws the whole reason why a round is refused at the bottom of `area`, if there is room for it. Returns
/// the rest of the area.
fn draw_refusal(error: &GameError, canvas: &mut Canvas, area: Rect) -> Rect {
    let reason = [Note::new(to_sentence(&error.to_string()), Tone::Warning)];
    let row_count = notes_height(&reason, area.inset(1, 0).width);
    if area.height - row_count < MIN_LIST_ROWS {
        return area;
    }
    let (rest, reason_area) = area.split_bottom(row_count);
    draw_notes(canvas, reason_area.inset(1, 0), &reason);
    rest
}

/// Draws both boards as they were at the end of a round, with the chosen player's on the left.
fn draw_final_boards(
    screen: &RoundsScreen,
    round: &RoundSummary,
    canvas: &mut Canvas,
    area: Rect,
    app: &App,
) {
    let sides = [screen.side, screen.side.other()];
    for ((side, tone), slot) in sides.into_iter().zip(PLAYER_TONES).zip(area.split_evenly(sides.len())) {
        let game = &round.final_games[side as usize];
        let tiles = TileGrid::from_board_recoloured(game, &game.board, &app.appearance());
        BoardPicture { tiles: &tiles, row_count: HEIGHT, title: screen.name(side).as_str(), tone }
            .draw(canvas, slot);
    }
}
