//! TETR.IO's gravity, which rises with the time in a match and with the level in Blitz.

use super::FRAMES_PER_SECOND;
use super::options::MovementOptions;

/// The lines that a level lasts for, before they are multiplied by its number and by the option's factor.
const LINES_PER_LEVEL: f64 = 5.0;

pub struct Gravity<'a> {
    options: &'a MovementOptions,
    pub rows_per_frame: f64,
    /// The level, which stays the same unless the game has levels.
    pub level: u16,
    /// The lines that have been cleared since the level began.
    lines_in_level: u32,
}

impl<'a> Gravity<'a> {
    pub fn new(options: &'a MovementOptions) -> Gravity<'a> {
        let level = options.first_level.max(1);
        let mut gravity = Gravity { options, rows_per_frame: options.gravity, level, lines_in_level: 0 };
        gravity.add_lines(0);
        gravity
    }

    /// Notes that a frame has ended, and that `frame_count` of them have passed.
    pub fn end_frame(&mut self, frame_count: u32) {
        if f64::from(frame_count) > self.options.gravity_margin {
            self.rows_per_frame += self.options.gravity_increase / FRAMES_PER_SECOND;
        }
    }

    pub fn add_lines(&mut self, lines: u32) {
        if !self.options.has_levels {
            return;
        }
        self.lines_in_level += lines;
        while self.lines_in_level >= self.level_length() {
            self.lines_in_level -= self.level_length();
            self.level = self.level.saturating_add(1);
        }
        let levels_gained = f64::from(self.level - 1);
        let base = self.options.level_gravity_base - self.options.level_gravity_step * levels_gained;
        let seconds_per_row = base.max(f64::MIN_POSITIVE).powf(levels_gained);
        self.rows_per_frame = 1.0 / (FRAMES_PER_SECOND * seconds_per_row);
    }

    /// Returns the number of lines that the current level lasts for.
    fn level_length(&self) -> u32 {
        let lines = if self.options.has_equal_levels {
            self.options.lines_per_equal_level
        } else {
            LINES_PER_LEVEL * f64::from(self.level) * self.options.level_length_factor
        };
        (lines.ceil() as u32).max(1)
    }

    /// Returns the time that a piece takes to fall one row, or the greatest number if there is no gravity.
    pub fn microseconds_per_row(&self) -> u32 {
        let microseconds = 1e6 / (FRAMES_PER_SECOND * self.rows_per_frame.max(0.0));
        (microseconds as u32).max(1)
    }
}
