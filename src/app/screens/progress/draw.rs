//! Draws the tabs of the progress screen, which shows how the player's results have changed over time.
//!
//! Each tab shows a [`GameHistory`], which is a set of the player's games with the statistics that follow
//! from them. A [`Metric`] is one such statistic, such as speed or accuracy, that has a value for each game.

use super::backlog::BacklogProgress;
use crate::app::screens::tabs::Tabs;
use crate::coach::{GameHistory, Metric, RECENT_GAMES};
use crate::store::downsample;
use crate::view::{
    AXIS_WIDTH, Canvas, ListPage, ListRow, Rect, Tone, bar_chart_with_axis, progress_bar, text_width,
};

/// The least width of a page that has room for the earlier means beside the recent ones.
const MIN_WIDTH_FOR_EARLIER_COLUMN: i32 = 56;
/// The least height of a chart, including its caption.
const MIN_CHART_HEIGHT: i32 = 3;

/// Fills `page` with a row for each measure, and draws it with a chart of the selected measure. Each row has
/// the mean of the [`RECENT_GAMES`] latest games, and that of as many games before them.
pub fn draw_games_tab(game_history: &GameHistory, tabs: &Tabs, mut page: ListPage, canvas: &mut Canvas) {
    let area = ListPage::default_area(canvas);
    let format_columns = |recent: String, earlier: String| {
        if area.width >= MIN_WIDTH_FOR_EARLIER_COLUMN { format!("{recent:>10}{earlier:>11}") } else { recent }
    };

    page.heading = vec![tabs.title_row(&game_history.title())];
    page.heading.extend(ListRow::wrapped(&game_history.headline(), Tone::Plain, area));
    if ListPage::is_roomy(area) {
        page.heading.push(ListRow::text(game_history.describe_finished_runs(), Tone::Plain));
    }
    page.heading.push(column_titles_row(format_columns(
        format!("last {RECENT_GAMES}"),
        format!("{RECENT_GAMES} before"),
    )));

    let measures = game_history.metrics();
    let trends: Vec<_> = measures.iter().map(|&measure| game_history.trend(measure)).collect();
    for (&measure, trend) in measures.iter().zip(&trends) {
        let format_mean =
            |mean: Option<u64>| mean.map_or("-".to_owned(), |mean| game_history.format_value(measure, mean));
        let means = format_columns(format_mean(trend.recent_mean()), format_mean(trend.earlier_mean()));
        page.rows.push(ListRow::new(game_history.metric_name(measure), means));
    }
    page.selected = Some(tabs.selected_row);
    let area_below_rows = page.draw(canvas, area);

    let measure = measures[tabs.selected_row];
    let trend = &trends[tabs.selected_row];
    let chart_area = area_below_rows.skip_rows(1);
    // There is no caption if no game has a value for this measure.
    if chart_area.height >= MIN_CHART_HEIGHT
        && let Some(caption) = game_history.caption(measure, &trend.games)
    {
        canvas.draw_line(chart_area, 0, &caption, canvas.tone_style(Tone::Dim));
        draw_chart(game_history, measure, &trend.values, chart_area.skip_rows(1), canvas);
    }
}

/// Draws a bar chart of the `values` of a measure, with the oldest game on the left. If there are more games
/// than columns, each bar stands for several games.
fn draw_chart(game_history: &GameHistory, measure: Metric, values: &[u64], area: Rect, canvas: &mut Canvas) {
    let max_bars = (area.width - AXIS_WIDTH) as usize;
    let bar_values = downsample(values, max_bars);
    let chart_rows =
        bar_chart_with_axis(&bar_values, area.size(), |value| game_history.format_value(measure, value));
    for (row, text) in (0..).zip(chart_rows) {
        canvas.draw_line(area, row, &text, canvas.appearance.chart_style());
    }
}

/// Fills `page` with the numbers of rounds won and lost against each opponent, and draws it.
pub fn draw_opponents_tab(game_history: &GameHistory, tabs: &Tabs, mut page: ListPage, canvas: &mut Canvas) {
    page.heading = tabs.heading("Rounds against");
    page.heading.push(column_titles_row(format!("{:>4}{:>6}", "won", "lost")));
    for (opponent, rounds) in game_history.rounds_against() {
        page.rows.push(ListRow::new(opponent.to_string(), format!("{:>4}{:>6}", rounds.wins, rounds.losses)));
    }
    page.selected = Some(tabs.selected_row);
    page.draw(canvas, ListPage::default_area(canvas));
}

fn column_titles_row(titles: String) -> ListRow {
    ListRow { tone: Tone::Dim, ..ListRow::new("", titles) }
}

/// Returns a line of `width` columns with a progress bar for the games that the coach is still analysing.
pub fn backlog_note(progress: &BacklogProgress, width: i32) -> String {
    let label = format!("Reviewing game {} of {} ", progress.games_done + 1, progress.game_count);
    // Each game counts as 100 steps of the bar.
    let steps_done = 100 * progress.games_done + progress.current_game_percent;
    let bar = progress_bar(steps_done, 100 * progress.game_count, width - text_width(&label));
    label + &bar
}
