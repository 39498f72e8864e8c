//! Draws the tabs of the progress screen, which shows how the player's results have changed over time.
//!
//! Each tab shows a [`GameHistory`], which is a set of the player's games with the statistics that follow
//! from them. A [`Metric`] is one such statistic, such as speed or accuracy, that has a value for each game.
//!
//! Accuracy comes from a *review*, in which the program grades every move of a game. The *backlog* is the
//! games that have not been reviewed yet.

use super::backlog::BacklogProgress;
use crate::app::screens::tabs::Tabs;
use crate::coach::{GameHistory, Metric, RECENT_GAME_COUNT};
use crate::store::downsample;
use crate::view::{
    AXIS_WIDTH, Canvas, ListPage, ListRow, Rect, Tone, bar_chart_with_axis, progress_bar, text_width,
};

/// The least width of a page that has room for the earlier means beside the recent ones.
const MIN_WIDTH_FOR_EARLIER_COLUMN: i32 = 56;
/// The least height of a chart, including its caption.
const MIN_CHART_HEIGHT: i32 = 3;
/// The progress bar has one step for each per cent of each game's review.
const BAR_STEPS_PER_GAME: u32 = 100;

/// Fills `page` with a row for each metric, and draws it with a chart of the selected metric. Each row has
/// the mean of the [`RECENT_GAME_COUNT`] latest games, and that of as many games before them.
pub fn draw_games_tab(game_history: &GameHistory, tabs: &Tabs, mut page: ListPage, canvas: &mut Canvas) {
    let area = ListPage::default_area(canvas);
    let format_columns = |recent: String, earlier: String| {
        if area.width >= MIN_WIDTH_FOR_EARLIER_COLUMN { format!("{recent:>10}{earlier:>11}") } else { recent }
    };

    page.heading = vec![tabs.title_row(&game_history.title())];
    let summary_of_results = game_history.headline();
    page.heading.extend(ListRow::wrapped(&summary_of_results, Tone::Plain, area));
    let is_tall_page = ListPage::has_room_for_margins(area);
    if is_tall_page {
        // A run is any game that was started. This row says how many of them were played to their end.
        page.heading.push(ListRow::text(game_history.describe_finished_runs(), Tone::Plain));
    }
    page.heading.push(column_titles_row(format_columns(
        format!("last {RECENT_GAME_COUNT}"),
        format!("{RECENT_GAME_COUNT} before"),
    )));

    let metrics = game_history.metrics();
    // A trend lists the games that have a value for one metric, and those values.
    let trends: Vec<_> = metrics.iter().map(|&metric| game_history.trend(metric)).collect();
    for (&metric, trend) in metrics.iter().zip(&trends) {
        let format_mean =
            |mean: Option<u64>| mean.map_or("-".to_owned(), |mean| game_history.format_value(metric, mean));
        let means = format_columns(format_mean(trend.recent_mean()), format_mean(trend.earlier_mean()));
        page.rows.push(ListRow::new(game_history.metric_name(metric), means));
    }
    page.selected = Some(tabs.selected_row);
    let area_below_rows = page.draw(canvas, area);

    let selected_metric = metrics[tabs.selected_row];
    let selected_trend = &trends[tabs.selected_row];
    // One empty row separates the list from the chart.
    let chart_area = area_below_rows.skip_rows(1);
    // The caption names the metric and the range of dates. It is `None` if no game has a value to chart.
    if chart_area.height >= MIN_CHART_HEIGHT
        && let Some(caption) = game_history.caption(selected_metric, &selected_trend.games)
    {
        canvas.draw_line(chart_area, 0, &caption, canvas.tone_style(Tone::Dim));
        let area_below_caption = chart_area.skip_rows(1);
        draw_chart(game_history, selected_metric, &selected_trend.values, area_below_caption, canvas);
    }
}

/// Draws a bar chart of the `values` of a metric, with the oldest game on the left. If there are more games
/// than columns, each bar stands for several games.
fn draw_chart(game_history: &GameHistory, metric: Metric, values: &[u64], area: Rect, canvas: &mut Canvas) {
    let max_bars = (area.width - AXIS_WIDTH) as usize;
    let bar_values = downsample(values, max_bars);
    let chart_rows =
        bar_chart_with_axis(&bar_values, area.size(), |value| game_history.format_value(metric, value));
    for (row, text) in (0..).zip(chart_rows) {
        canvas.draw_line(area, row, &text, canvas.line_style(crate::view::Tone::Accent));
    }
}

/// Fills `page` with the numbers of rounds (single games of a match) won and lost against each opponent, and
/// draws it.
pub fn draw_opponents_tab(game_history: &GameHistory, tabs: &Tabs, mut page: ListPage, canvas: &mut Canvas) {
    page.heading = tabs.heading("Rounds against");
    page.heading.push(column_titles_row(format!("{:>4}{:>6}", "won", "lost")));
    for (opponent, rounds) in game_history.results_by_opponent() {
        page.rows.push(ListRow::new(opponent.to_string(), format!("{:>4}{:>6}", rounds.wins, rounds.losses)));
    }
    page.selected = Some(tabs.selected_row);
    page.draw(canvas, ListPage::default_area(canvas));
}

fn column_titles_row(titles: String) -> ListRow {
    ListRow { tone: Tone::Dim, ..ListRow::new("", titles) }
}

/// Returns a line of `width` columns with a progress bar for the games that are still being reviewed in the
/// background.
pub fn backlog_note(progress: &BacklogProgress, width: i32) -> String {
    let label = format!("Reviewing game {} of {} ", progress.games_done + 1, progress.game_count);
    let steps_done = BAR_STEPS_PER_GAME * progress.games_done + progress.current_game_percent;
    let step_count = BAR_STEPS_PER_GAME * progress.game_count;
    let bar = progress_bar(steps_done, step_count, width - text_width(&label));
    label + &bar
}
