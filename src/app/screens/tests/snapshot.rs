//! Checks how a screen looks: against a snapshot at 80 by 24, and for overlapping text at many other sizes.
//!
//! The snapshots are in `snapshots/`. After changing a screen on purpose, run the tests with
//! `INSTA_UPDATE=always`, and read the difference before committing it.

use super::session::{DEFAULT_WINDOW_SIZE, Session};
use crate::view::tests::lines_on;
use crate::view::{Canvas, Cell, ColourDepth, Size, Tone};

/// The widths and heights that are tried in every combination. Those below a screen's minimum are replaced by
/// that minimum.
const WIDTHS: [i32; 13] = [22, 30, 36, 44, 50, 59, 66, 72, 79, 80, 100, 120, 170];
const HEIGHTS: [i32; 9] = [12, 15, 19, 22, 23, 24, 31, 44, 50];
/// The sizes that are also tried on terminals that can display less.
const SIZES_FOR_OTHER_TERMINALS: [Size; 3] = [Size::new(44, 12), DEFAULT_WINDOW_SIZE, Size::new(170, 50)];
const NOTICE: &str = "A notice.";

impl Session {
    /// Compares the top screen with the snapshot called `name`. Then draws it at many sizes and on several
    /// kinds of terminal, with and without a notice, and fails if text is covered anywhere, or is cut off in
    /// a window of the default size or larger.
    ///
    /// Any notice that the screen was showing is gone afterwards.
    #[track_caller]
    pub fn check_screen(&mut self, name: &str) {
        let size_of_test = std::mem::replace(&mut self.size, DEFAULT_WINDOW_SIZE);
        let picture = describe(self.canvas());
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, picture);
        });

        self.check_every_size(name);
        self.app().notify(NOTICE, Tone::Plain);
        self.check_every_size(name);
        self.size = DEFAULT_WINDOW_SIZE;
        self.assert_shows(NOTICE);
        self.app().clear_notice();

        self.check_other_terminals(name);
        self.size = size_of_test;
    }

    #[track_caller]
    fn check_every_size(&mut self, name: &str) {
        for width in WIDTHS {
            for height in HEIGHTS {
                self.check_size(name, Size::new(width, height));
            }
        }
    }

    #[track_caller]
    fn check_other_terminals(&mut self, name: &str) {
        let capabilities_of_test = self.app().display_capabilities;
        for (colour_depth, unicode) in
            [(ColourDepth::Basic, true), (ColourDepth::Mono, true), (ColourDepth::Full, false)]
        {
            self.app().display_capabilities.colour_depth = colour_depth;
            self.app().display_capabilities.unicode = unicode;
            for size in SIZES_FOR_OTHER_TERMINALS {
                self.check_size(name, size);
            }
        }
        self.app().display_capabilities = capabilities_of_test;
    }

    #[track_caller]
    fn check_size(&mut self, name: &str, size: Size) {
        let min_size = self.screens.top().expect("the program has exited").min_size();
        self.size = Size::new(size.width.max(min_size.width), size.height.max(min_size.height));
        let canvas = self.canvas();
        let log = &canvas.overlap_log;
        let is_cut_off = self.size.is_at_least(DEFAULT_WINDOW_SIZE) && !log.cut_off_texts.is_empty();
        assert!(
            log.overlaps.is_empty() && !is_cut_off,
            "{name} at {:?}: first overlap {:?}, cut off {:?}\n{}",
            self.size,
            log.overlaps.first(),
            log.cut_off_texts,
            lines_on(&canvas).join("\n"),
        );
    }
}

/// Returns a frame as text. A block is written as `[]` and the tint of a lesson's target as `:`, because
/// their colours would be lost. For the same reason, the text on each bar of the accent colour, which marks a
/// selection, is listed at the end.
fn describe(mut canvas: Canvas) -> String {
    let width = canvas.size.width;
    let outline_tint = canvas.appearance.outline_tint();
    for (index, cell) in (0..).zip(canvas.cells().to_vec()) {
        if Some(cell.style.bg) == outline_tint && matches!(cell.glyph, ' ' | '·') {
            canvas.draw_char(index % width, index / width, ':', cell.style);
        }
    }
    let mut lines: Vec<String> = lines_on(&canvas).iter().map(|line| line.replace(" ▕", "[]")).collect();
    let bar_style = canvas.appearance.filled_style(Tone::Accent);
    for row in canvas.cells().chunks(canvas.size.width as usize) {
        let is_on_bar = |cell: &&Cell| cell.style == bar_style && cell.glyph != Cell::WIDE_CONTINUATION;
        let selected: String = row.iter().filter(is_on_bar).map(|cell| cell.glyph).collect();
        if !selected.is_empty() {
            let words: Vec<&str> = selected.split_whitespace().collect();
            lines.push(format!("(selected: {})", words.join(" ")));
        }
    }
    lines.join("\n")
}
