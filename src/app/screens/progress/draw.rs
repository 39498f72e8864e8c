//! Draws the tabs of the progress screen, which shows how the player's results have changed over time.
//!
//! Each tab shows a [`Career`], which is a set of the player's games with the statistics that follow from them.
//! A [`Measure`] is one such statistic, such as speed or accuracy, that has a value for each game.

use super::backlog::BacklogProgress;
use crate::app::screens::tabs::Tabs;
use crate::coach::{Career, Measure, RECENT};
use crate::store::thinned;
use crate::view::{Canvas, ListRow, Page, Rect, SCALE_WIDTH, Tone, plot, progress_bar, width_of};

/// The least width of a page that has room for the earlier means beside the recent ones.
const MIN_WIDTH_FOR_EARLIER_COLUMN: i32 = 56;
/// The least height of a chart, including its caption.
const MIN_CHART_HEIGHT: i32 = 3;

/// Fills `page` with a row for each measure, and draws it with a chart of the selected measure. Each row has
/// the mean of the [`RECENT`] latest games, and that of as many games before them.
pub fn draw_games_tab(career: &Career, tabs: &Tabs, mut page: Page, canvas: &mut Canvas) {
    let area = Page::area(canvas);
    let format_columns = |recent: String, earlier: String| {
        if area.width >= MIN_WIDTH_FOR_EARLIER_COLUMN { format!("{recent:>10}{earlier:>11}") } else { recent }
    };

    page.heading = vec![tabs.title_row(&career.title())];
    page.heading.extend(ListRow::wrapped(&career.headline(), Tone::Plain, area));
    if Page::is_roomy(area) {
        page.heading.push(ListRow::text(career.share_finished(), Tone::Plain));
    }
    page.heading
        .push(column_titles_row(format_columns(format!("last {RECENT}"), format!("{RECENT} before"))));

    let measures = career.measures();
    let trends: Vec<_> = measures.iter().map(|&measure| career.trend(measure)).collect();
    for (&measure, trend) in measures.iter().zip(&trends) {
        let format_mean = |mean: Option<u64>| mean.map_or("-".to_owned(), |mean| career.spell(measure, mean));
        let means = format_columns(format_mean(trend.recent()), format_mean(trend.earlier()));
        page.rows.push(ListRow::new(career.name(measure), means));
    }
    page.selected = Some(tabs.selected_row);
    let area_below_rows = page.draw(canvas, area);

    let measure = measures[tabs.selected_row];
    let trend = &trends[tabs.selected_row];
    let chart_area = area_below_rows.below(1);
    // There is no caption if no game has a value for this measure.
    if chart_area.height >= MIN_CHART_HEIGHT
        && let Some(caption) = career.caption(measure, &trend.games)
    {
        canvas.line(chart_area, 0, &caption, canvas.tone(Tone::Quiet));
        draw_chart(career, measure, &trend.figures, chart_area.below(1), canvas);
    }
}

/// Draws a bar chart of the `values` of a measure, with the oldest game on the left. If there are more games
/// than columns, each bar stands for several games.
fn draw_chart(career: &Career, measure: Measure, values: &[u64], area: Rect, canvas: &mut Canvas) {
    let max_bars = (area.width - SCALE_WIDTH) as usize;
    let bar_values = thinned(values, max_bars);
    let chart_rows = plot(&bar_values, area.size(), |value| career.spell(measure, value));
    for (row, text) in (0..).zip(chart_rows) {
        canvas.line(area, row, &text, canvas.look.chart());
    }
}

/// Fills `page` with the numbers of rounds won and lost against each opponent, and draws it.
pub fn draw_opponents_tab(career: &Career, tabs: &Tabs, mut page: Page, canvas: &mut Canvas) {
    page.heading = tabs.heading("Rounds against");
    page.heading.push(column_titles_row(format!("{:>4}{:>6}", "won", "lost")));
    for (opponent, rounds) in career.rounds_against() {
        page.rows.push(ListRow::new(opponent.to_string(), format!("{:>4}{:>6}", rounds.wins, rounds.losses)));
    }
    page.selected = Some(tabs.selected_row);
    page.draw(canvas, Page::area(canvas));
}

fn column_titles_row(titles: String) -> ListRow {
    ListRow { tone: Tone::Quiet, ..ListRow::new("", titles) }
}

/// Returns a line of `width` columns with a progress bar for the games that the coach is still analysing.
pub fn backlog_note(progress: &BacklogProgress, width: i32) -> String {
    let label = format!("Reviewing game {} of {} ", progress.games_done + 1, progress.game_count);
    // Each game counts as 100 steps of the bar.
    let steps_done = 100 * progress.games_done + progress.current_game_percent;
    let bar = progress_bar(steps_done, 100 * progress.game_count, width - width_of(&label));
    label + &bar
}
