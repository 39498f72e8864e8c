//! Turns a [`Canvas`], the grid of characters that makes up a frame, into escape sequences for the terminal.
//!
//! The [`Painter`] remembers what the terminal shows, where its cursor is and which style it is writing in.
//! For each frame it sends only the cells that differ, with as few cursor movements and style changes as it
//! can.

use crossterm::cursor::{Hide, MoveRight, MoveTo, Show};
use crossterm::style::{Attribute, Color, Colors, ResetColor, SetAttribute, SetColors, force_color_output};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};

use crate::view::{Canvas, Cell, PackedCell, Style, TerminalColour};

/// A frame that changes this many cells or more asks the terminal to show them all at once. A smaller frame
/// normally reaches the terminal in a single read, so it is not seen half drawn.
const MIN_CELLS_TO_SYNCHRONISE: usize = 64;

#[derive(Default)]
pub struct Painter {
    /// The cells that the terminal shows, row by row. Cell indices in this file refer to this order. Each
    /// cell is packed into one integer, which is fast to compare.
    shown_cells: Vec<PackedCell>,
    /// The number of cells in a row.
    width: usize,
    /// The style that the terminal applies to the next character.
    current_style: Style,
    /// The index of the cell under the terminal's cursor, or `None` if that is not known.
    cursor_index: Option<usize>,
    is_cursor_visible: bool,
    /// The output for the current frame. It is a field so that its memory is reused.
    output: String,
}

impl Painter {
    /// Returns the text that changes the terminal from the previous canvas to this one. The caller must send
    /// it. The first frame, and the first after a change of size, clears the screen and draws everything.
    pub fn paint(&mut self, canvas: &Canvas) -> &str {
        let cells = canvas.packed_cells();
        let width = canvas.size.width as usize;
        let is_full_redraw = self.shown_cells.len() != cells.len() || self.width != width;
        if is_full_redraw {
            self.reset(cells.len(), width);
        }
        let changed_indices = self.changed_indices(cells);

        self.output.clear();
        let is_synchronised = is_full_redraw || changed_indices.len() >= MIN_CELLS_TO_SYNCHRONISE;
        if is_synchronised {
            self.append_command(BeginSynchronizedUpdate);
        }
        if self.is_cursor_visible && canvas.cursor.is_none() {
            self.append_command(Hide);
        }
        if is_full_redraw {
            self.append_command(ResetColor);
            self.append_command(Clear(ClearType::All));
        }
        for index in changed_indices {
            self.shown_cells[index] = cells[index];
            self.draw_cell(index, Cell::unpack(cells[index]));
        }
        if let Some(cursor) = canvas.cursor {
            let cursor_index = cursor.y as usize * width + cursor.x as usize;
            self.move_cursor_to(cursor_index);
            self.set_style(Style::PLAIN);
            // On a full redraw `is_cursor_visible` is only an assumption, so the command is sent anyway.
            if is_full_redraw || !self.is_cursor_visible {
                self.append_command(Show);
            }
        }
        if is_synchronised {
            self.append_command(EndSynchronizedUpdate);
        }
        self.is_cursor_visible = canvas.cursor.is_some();
        &self.output
    }

    /// Forgets the previous frame, and assumes a blank screen. It also assumes a visible cursor, so that the
    /// next frame hides the cursor unless the canvas has one.
    fn reset(&mut self, cell_count: usize, width: usize) {
        // The canvas already has no colours if `NO_COLOR` is set. crossterm's own handling of that variable
        // would turn each colour command into a reset of all attributes.
        force_color_output(true);
        let shown_cells = vec![Cell::BLANK.pack(); cell_count];
        *self = Painter { shown_cells, width, is_cursor_visible: true, ..Painter::default() };
    }

    /// Returns the indices of the cells that differ from those shown, in the order in which to draw them.
    fn changed_indices(&self, cells: &[PackedCell]) -> Vec<usize> {
        let mut indices = Vec::new();
        // `step_by` would panic on a width of 0.
        for row_start in (0..cells.len()).step_by(self.width.max(1)) {
            let row = row_start..row_start + self.width;
            // Most rows are unchanged, and comparing a whole row at once is much faster.
            if cells[row.clone()] != self.shown_cells[row.clone()] {
                indices.extend(row.filter(|&index| cells[index] != self.shown_cells[index]));
            }
        }
        self.add_neighbours_of_erased_blocks(&mut indices, cells);
        // Moving the cursor takes fewer bytes than changing the style. So the cells are grouped by style,
        // starting with the one that is set already.
        indices.sort_unstable_by_key(|&index| {
            let style = Cell::unpack(cells[index]).style;
            (style != self.current_style, style, index)
        });
        indices
    }

    /// Adds to `indices` the blank cells on either side of each block character that is about to be replaced.
    /// Some fonts draw those characters slightly wider than their cell, and xterm then leaves a hairline
    /// beside it.
    fn add_neighbours_of_erased_blocks(&self, indices: &mut Vec<usize>, cells: &[PackedCell]) {
        let blank = Cell::BLANK.pack();
        let mut neighbours = Vec::new();
        for &index in indices.iter() {
            if !matches!(Cell::unpack(self.shown_cells[index]).glyph, '▀' | '▄' | '█') {
                continue;
            }
            let row_start = index - index % self.width;
            let beside = index.saturating_sub(1).max(row_start)..(index + 2).min(row_start + self.width);
            neighbours
                .extend(beside.filter(|&other| cells[other] == blank && self.shown_cells[other] == blank));
        }
        neighbours.dedup();
        indices.append(&mut neighbours);
    }

    fn append_command(&mut self, command: impl crossterm::Command) {
        // Writing to a string cannot fail.
        let _ = command.write_ansi(&mut self.output);
    }

    fn draw_cell(&mut self, index: usize, cell: Cell) {
        // The second cell of a double-width character is drawn along with the first.
        if cell.glyph == Cell::WIDE_CONTINUATION {
            return;
        }
        self.move_cursor_to(index);
        self.set_style(cell.style);
        self.output.push(cell.glyph);

        // Terminals disagree on where the cursor is after the last column, and after some wide characters.
        let next_index = index + 1;
        let is_last_column = next_index.is_multiple_of(self.width);
        self.cursor_index = if is_last_column || cell.is_wide() { None } else { Some(next_index) };
    }

    fn move_cursor_to(&mut self, index: usize) {
        let column = index % self.width;
        let row = index / self.width;
        let previous_index = self.cursor_index.replace(index);
        if previous_index == Some(index) {
            return;
        }
        if let Some(previous_index) = previous_index
            && previous_index < index
            && previous_index / self.width == row
        {
            self.append_command(MoveRight((index - previous_index) as u16));
        } else {
            self.append_command(MoveTo(column as u16, row as u16));
        }
    }

    fn set_style(&mut self, new: Style) {
        let mut old = std::mem::replace(&mut self.current_style, new);
        if needs_reset(old, new) {
            // Despite its name, this command also switches off bold, underline and reverse.
            self.append_command(ResetColor);
            old = Style::PLAIN;
        }
        let foreground = colour_to_set(old.fg, new.fg);
        let background = colour_to_set(old.bg, new.bg);
        self.append_command(SetColors(Colors { foreground, background }));
        // On the Linux console, setting the foreground also cancels bold, so bold has to be set again.
        if new.bold && (!old.bold || foreground.is_some()) {
            self.append_command(SetAttribute(Attribute::Bold));
        }
        if new.underline && !old.underline {
            self.append_command(SetAttribute(Attribute::Underlined));
        }
        if new.reverse && !old.reverse {
            self.append_command(SetAttribute(Attribute::Reverse));
        }
    }
}

/// Returns whether the change of style removes an attribute or a colour, which is done by resetting them all.
fn needs_reset(old: Style, new: Style) -> bool {
    let removes_bold = old.bold && !new.bold;
    let removes_underline = old.underline && !new.underline;
    let removes_reverse = old.reverse && !new.reverse;
    let removes_foreground = old.fg != TerminalColour::Default && new.fg == TerminalColour::Default;
    let removes_background = old.bg != TerminalColour::Default && new.bg == TerminalColour::Default;
    removes_bold || removes_underline || removes_reverse || removes_foreground || removes_background
}

/// Returns the colour to send to the terminal, or `None` if it is unchanged or is the default.
fn colour_to_set(old: TerminalColour, new: TerminalColour) -> Option<Color> {
    match new {
        TerminalColour::Indexed(palette_index) => (new != old).then_some(Color::AnsiValue(palette_index)),
        TerminalColour::Default => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random::RandomStream;
    use crate::game::tests::seeded_rng;
    use crate::view::Size;
    use crate::view::tests::default_appearance;

    const COLUMNS: u16 = 12;
    const ROWS: u16 = 6;

    fn draw_random_text(canvas: &mut Canvas, random: &mut RandomStream) {
        // The first palette index is among the 16 basic colours, and the second is beyond them.
        let colours = [TerminalColour::Default, TerminalColour::Indexed(9), TerminalColour::Indexed(45)];
        let texts = ["a", "│·", "  ", "日本", "語"];
        // Each attribute is set one time in four.
        let style = Style {
            fg: colours[random.next_below(colours.len())],
            bg: colours[random.next_below(colours.len())],
            bold: random.next_below(4) == 0,
            underline: random.next_below(4) == 0,
            reverse: random.next_below(4) == 0,
        };
        let x = random.next_below(COLUMNS.into()) as i32;
        let y = random.next_below(ROWS.into()) as i32;
        canvas.draw_text(x, y, texts[random.next_below(texts.len())], style);
    }

    fn emulator_colour(colour: TerminalColour) -> vt100::Color {
        match colour {
            TerminalColour::Indexed(palette_index) => vt100::Color::Idx(palette_index),
            TerminalColour::Default => vt100::Color::Default,
        }
    }

    fn assert_shows(emulator: &vt100::Parser, canvas: &Canvas) {
        for (index, cell) in (0..).zip(canvas.cells()) {
            if cell.glyph == Cell::WIDE_CONTINUATION {
                continue;
            }
            let shown = emulator.screen().cell(index / COLUMNS, index % COLUMNS).unwrap();
            assert_eq!(shown.contents().chars().next().unwrap_or(' '), cell.glyph);
            assert_eq!(shown.fgcolor(), emulator_colour(cell.style.fg));
            assert_eq!(shown.bgcolor(), emulator_colour(cell.style.bg));
            assert_eq!(shown.bold(), cell.style.bold);
            assert_eq!(shown.underline(), cell.style.underline);
            assert_eq!(shown.inverse(), cell.style.reverse);
        }
    }

    #[test]
    fn erasing_a_block_character_also_erases_the_blanks_beside_it() {
        let spaces_to_erase = |glyph: &str| {
            let mut painter = Painter::default();
            let mut canvas = Canvas::new(Size::new(COLUMNS.into(), 1), default_appearance());
            canvas.draw_text(4, 0, glyph, Style::PLAIN);
            painter.paint(&canvas);
            canvas.clear(default_appearance());
            painter.paint(&canvas).matches(' ').count()
        };
        assert_eq!(spaces_to_erase("█"), 3);
        assert_eq!(spaces_to_erase("x"), 1);
    }

    #[test]
    fn a_terminal_emulator_shows_each_canvas_after_receiving_only_the_changes() {
        const SEED: u64 = 1;
        const FRAME_COUNT: usize = 500;
        const MAX_TEXTS_PER_FRAME: usize = 8;
        const SCROLLBACK_ROWS: usize = 0;
        let mut random = seeded_rng(SEED);
        let mut painter = Painter::default();
        let emulator_rows = ROWS.try_into().unwrap();
        let emulator_columns = COLUMNS.try_into().unwrap();
        let mut emulator = vt100::Parser::new(emulator_rows, emulator_columns, SCROLLBACK_ROWS);
        let mut canvas = Canvas::new(Size::new(COLUMNS.into(), ROWS.into()), default_appearance());
        for _ in 0..FRAME_COUNT {
            for _ in 0..random.next_below(MAX_TEXTS_PER_FRAME + 1) {
                draw_random_text(&mut canvas, &mut random);
            }
            emulator.process(painter.paint(&canvas).as_bytes());
            assert_shows(&emulator, &canvas);
            assert_eq!(painter.paint(&canvas), "", "an unchanged canvas needs no output");
        }
    }
}
