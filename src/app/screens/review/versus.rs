//! Draws the Versus tab: both players' statistics, a chart of both stacks, and the cause of a defeat.

use super::bars::{Bar, draw_bars};
use super::dashboard::{Dashboard, Figures, split_off_side_panel};
use super::report::GameReport;
use crate::app::screens::comparison::grade_tone;
use crate::app::screens::selection::Selection;
use crate::coach::{FinalStack, Spike, VersusPlayer, VersusRound, format_moment};
use crate::game::HEIGHT;
use crate::round::Side;
use crate::support::text::{capitalise, count_with_noun};
use crate::view::{
    Canvas, Chart, ChartLine, ChartMarker, ChartPoint, ColourDepth, Column, List, Note, PLAYER_TONES, Rect,
    Row, Tone, text_width, truncate,
};

const GARBAGE_EXPLANATION: &str = "Received garbage is cancelled by attack, or rises and must be cleared.";
const MIN_ROWS_TO_EXPLAIN_GARBAGE: i32 = 24;
const CHART_TITLE: &str = "Stack height in rows";
/// The rows of the table of the final stack, including its title.
const FINAL_STACK_ROWS: i32 = 5;

const COLUMNS: [Column; 3] =
    [Column::left("Time"), Column::flexible("Key moment"), Column::right("Piece").optional()];

/// One row of the list: a spike that the player received, or one of their mistakes.
pub struct KeyMoment {
    /// The index of the piece that was falling, counted from 0.
    pub piece: usize,
    tick: u32,
    description: Note,
}

/// Returns the moments that mattered in a round, in order of time.
pub fn key_moments(report: &GameReport, round: &VersusRound) -> Vec<KeyMoment> {
    let player = &round[Side::First];
    let defeat = report.analysis.defeat.as_ref();
    let final_stack = defeat.and_then(|defeat| defeat.final_stack.as_ref());
    let mistake = |piece: usize, label: String| KeyMoment {
        piece,
        tick: player.boards[piece].tick,
        description: Note::new(
            format!("{label} with the {}", report.review.verdicts[piece].played_move.kind),
            grade_tone(report.review.verdicts[piece].grade),
        ),
    };

    let misdropped_pieces = final_stack.map_or(&[][..], |stack| &stack.misdropped_pieces);
    let mut moments: Vec<KeyMoment> =
        misdropped_pieces.iter().map(|&piece| mistake(piece, "misdrop".to_owned())).collect();
    if let Some(spike) = final_stack.and_then(|stack| stack.spike).or(player.largest_spike) {
        moments.push(spike_moment(report, player, spike));
    }
    let other_mistakes =
        report.review.listed_mistakes.iter().filter(|piece| !misdropped_pieces.contains(piece));
    moments
        .extend(other_mistakes.map(|&piece| mistake(piece, report.review.verdicts[piece].grade.to_string())));
    moments.sort_by_key(|moment| moment.tick);
    moments
}

fn spike_moment(report: &GameReport, player: &VersusPlayer, spike: Spike) -> KeyMoment {
    let lines = count_with_noun(spike.rows, "line");
    let description = match spike.last_tick - spike.first_tick {
        0 => format!("received {lines} at once"),
        ticks => format!("received {lines} in {}", report.format_ticks(ticks)),
    };
    KeyMoment {
        piece: player.first_piece_to_spawn_after(spike.first_tick),
        tick: spike.first_tick,
        description: Note::new(description, Tone::Bad),
    }
}

pub struct VersusTab<'a> {
    pub report: &'a GameReport,
    pub round: &'a VersusRound,
    /// The rows of the list.
    pub moments: &'a [KeyMoment],
    pub selection: &'a Selection,
}

impl VersusTab<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let analysis = &self.report.analysis;
        let final_stack = analysis.defeat.as_ref().and_then(|defeat| defeat.final_stack.as_ref());
        let list_rows = self.moments.len() as i32 + 1;
        let essential_list_rows =
            if final_stack.is_some() { FINAL_STACK_ROWS } else { list_rows.min(FINAL_STACK_ROWS) };
        let dashboard = Dashboard {
            headline: analysis.summary.clone(),
            explanation: self
                .round
                .caveat()
                .or((area.height >= MIN_ROWS_TO_EXPLAIN_GARBAGE).then(|| GARBAGE_EXPLANATION.to_owned())),
            figures: Figures::Players(self.round),
            list_rows: list_rows.max(essential_list_rows),
            essential_list_rows,
        };
        let areas = dashboard.draw(canvas, area);
        if let Some(chart_area) = areas.chart {
            self.draw_chart(canvas, chart_area.inset(1, 0));
        }

        let mut list_area = areas.list;
        if let Some(final_stack) = final_stack
            && let (left, Some(side_panel)) = split_off_side_panel(list_area)
        {
            draw_final_stack(canvas, side_panel, final_stack);
            list_area = left;
        }
        if self.moments.is_empty() {
            let note = Note::new("There is no attack or mistake to look at.", Tone::Dim);
            List::new(vec![Row::Text(note)]).draw(canvas, list_area);
        } else {
            let rows = self.moments.iter().map(|moment| self.row(moment)).collect();
            self.selection.list(rows).with_columns(&COLUMNS).draw(canvas, list_area);
        }
    }

    fn row(&self, moment: &KeyMoment) -> Row {
        Row::Item(vec![
            Note::new(format_moment(self.report.rules().duration_of(moment.tick)), Tone::Plain),
            moment.description.clone(),
            Note::new((moment.piece + 1).to_string(), Tone::Plain),
        ])
    }

    fn draw_chart(&self, canvas: &mut Canvas, area: Rect) {
        let (title_row, plot_area) = area.split_top(1);
        canvas.draw_line(title_row, 0, &truncate(CHART_TITLE, area.width), canvas.tone_style(Tone::Dim));

        let to_marker = |(index, moment): (usize, &KeyMoment)| ChartMarker {
            x: moment.tick.into(),
            tone: moment.description.tone,
            is_selected: index == self.selection.index,
        };
        // Of two markers in one column the later is shown, so the selected one goes last.
        let mut markers: Vec<ChartMarker> = self.moments.iter().enumerate().rev().map(to_marker).collect();
        markers.sort_by_key(|marker| marker.is_selected);
        let [own_line, other_line] = Side::BOTH.map(|side| ChartLine {
            points: heights_over_time(&self.round[side], self.round.end_tick, plot_area.width.max(1) as u32),
            tone: PLAYER_TONES[side as usize],
            // The two lines must differ without colour too.
            is_dotted: side == Side::Second
                && canvas.appearance.capabilities.colour_depth == ColourDepth::Mono,
        });
        ChartLine::draw_key(
            canvas,
            title_row.skip_columns(text_width(CHART_TITLE)),
            &[(&own_line, &self.round[Side::First].name), (&other_line, &self.round[Side::Second].name)],
        );
        let end = format_moment(self.report.rules().duration_of(self.round.end_tick));
        let chart = Chart {
            lines: vec![other_line, own_line],
            points: Vec::new(),
            markers,
            unit: 1.0,
            can_start_at_half_step: false,
            min_range: HEIGHT.into(),
            format_value: &|value| format!("{value:.0}"),
            end_labels: ["0:00".to_owned(), end],
            caption: None,
        };
        chart.draw(canvas, plot_area);
    }
}

/// Returns the height of a player's stack at the start of the round, and at the end of each of `step_count`
/// equal parts of it. Any part of the stack above the visible board is left out, and so is the time after a
/// disconnected player's last piece.
fn heights_over_time(player: &VersusPlayer, end_tick: u32, step_count: u32) -> Vec<ChartPoint> {
    let point = |tick: u32, height: u32| ChartPoint { x: tick.into(), y: height.min(HEIGHT as u32).into() };
    let mut points = vec![point(0, player.initial_height)];
    let mut boards = player.boards.iter().peekable();
    let mut height = player.initial_height;
    for step in 1..=step_count {
        let tick = (u64::from(end_tick) * u64::from(step) / u64::from(step_count)) as u32;
        // A long round has several pieces in each part. The highest stack among them is the one that matters.
        let mut peak = None;
        while let Some(board) = boards.next_if(|board| board.tick <= tick) {
            height = board.height;
            peak = peak.max(Some(height));
        }
        points.push(point(tick, peak.unwrap_or(height)));
        if player.is_disconnected && boards.peek().is_none() {
            break;
        }
    }
    points
}

/// Draws a bar for each source of the rows that topped the player out.
fn draw_final_stack(canvas: &mut Canvas, area: Rect, stack: &FinalStack) {
    let parts = stack.parts();
    let most_rows = parts.iter().map(|&(_, rows)| rows).max();
    let bars = parts.map(|(name, rows)| Bar {
        label: capitalise(name),
        amount: rows,
        value: rows.to_string(),
        tone: if most_rows == Some(rows) { Tone::Bad } else { Tone::Accent },
    });
    draw_bars(canvas, area, "Rows that topped you out", &bars, stack.height);
}
