//! What a locked piece earns.

#[derive(Debug, PartialEq, Eq)]
pub struct Scoring {
    /// By the number of rows, before the level multiplies it.
    rows: [u32; 5],
}

impl Scoring {
    pub const SQUARES: Scoring = Scoring { rows: [0, 10, 40, 90, 160] };

    pub fn points(&self, rows: u32) -> u32 {
        self.rows[rows.min(4) as usize]
    }
}
