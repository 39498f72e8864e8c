//! A progress bar made of block characters, for places that need it as plain text within a line.

/// Returns a horizontal bar of `width` columns, of which the fraction `done / total` is filled, rounded down.
pub fn progress_bar(done: u32, total: u32, width: i32) -> String {
    let columns = width.max(0) as u64;
    let filled_columns = u64::from(done) * columns / u64::from(total.max(1));
    (0..columns).map(|column| if column < filled_columns { '█' } else { '─' }).collect()
}
