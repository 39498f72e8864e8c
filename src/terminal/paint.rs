//! The difference between two canvases, as few of crossterm's commands.

use crossterm::cursor::{Hide, MoveRight, MoveTo, Show};
use crossterm::style::{Attribute, Color, Colors, ResetColor, SetAttribute, SetColors, force_color_output};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};

use crate::view::{Canvas, Cell, Ink, Style};

/// A frame of fewer cells fits one read of the terminal, and cannot tear.
const SYNCHRONIZE_FROM: usize = 64;

#[derive(Default)]
pub struct Painter {
    shown: Vec<Cell>,
    width: usize,
    style: Style,
    /// The index of the cell under the cursor, if that is known.
    at: Option<usize>,
    cursor_visible: bool,
    frame: String,
}

impl Painter {
    pub fn paint(&mut self, canvas: &Canvas) -> &str {
        let (cells, width) = (canvas.cells(), canvas.size.width as usize);
        let is_whole = (self.shown.len(), self.width) != (cells.len(), width);
        if is_whole {
            // The view leaves colours out where they are not wanted; crossterm would turn each into a reset.
            force_color_output(true);
            let shown = vec![Cell::BLANK; cells.len()];
            *self = Painter { shown, width, cursor_visible: true, ..Painter::default() };
        }
        let differs = |&index: &usize| cells[index] != self.shown[index];
        let mut changed: Vec<usize> = (0..cells.len()).filter(differs).collect();
        // A jump is shorter than a change of colour, so each style is visited once.
        changed.sort_unstable_by_key(|&index| (cells[index].style != self.style, cells[index].style, index));

        self.frame.clear();
        let is_synchronized = is_whole || changed.len() >= SYNCHRONIZE_FROM;
        if is_synchronized {
            self.queue(BeginSynchronizedUpdate);
        }
        if self.cursor_visible && canvas.cursor.is_none() {
            self.queue(Hide);
        }
        if is_whole {
            self.queue(ResetColor).queue(Clear(ClearType::All));
        }
        for index in changed {
            self.put(index, cells[index]);
        }
        if let Some(cursor) = canvas.cursor {
            self.go_to(cursor.y as usize * width + cursor.x as usize);
            self.set_style(Style::PLAIN);
            if is_whole || !self.cursor_visible {
                self.queue(Show);
            }
        }
        if is_synchronized {
            self.queue(EndSynchronizedUpdate);
        }
        self.cursor_visible = canvas.cursor.is_some();
        &self.frame
    }

    fn queue(&mut self, command: impl crossterm::Command) -> &mut Painter {
        // Writing to a string cannot fail.
        let _ = command.write_ansi(&mut self.frame);
        self
    }

    fn put(&mut self, index: usize, cell: Cell) {
        self.shown[index] = cell;
        if cell.glyph == Cell::COVERED {
            return;
        }
        self.go_to(index);
        self.set_style(cell.style);
        self.frame.push(cell.glyph);
        // Terminals disagree on where the cursor is after the last column, and after some wide characters.
        self.at = Some(index + 1).filter(|next| !next.is_multiple_of(self.width) && !cell.is_wide());
    }

    fn go_to(&mut self, index: usize) {
        let (x, y) = (index % self.width, index / self.width);
        match self.at.replace(index) {
            Some(at) if at == index => self,
            Some(at) if at < index && at / self.width == y => self.queue(MoveRight((index - at) as u16)),
            _ => self.queue(MoveTo(x as u16, y as u16)),
        };
    }

    fn set_style(&mut self, new: Style) {
        let mut old = std::mem::replace(&mut self.style, new);
        let loses_ink = |old: Ink, new: Ink| new == Ink::Default && old != new;
        let loses_attribute = old.bold && !new.bold || old.reverse && !new.reverse;
        if loses_attribute || loses_ink(old.fg, new.fg) || loses_ink(old.bg, new.bg) {
            self.queue(ResetColor);
            old = Style::PLAIN;
        }
        let changed = |old: Ink, new: Ink| match new {
            Ink::Indexed(number) if new != old => Some(Color::AnsiValue(number)),
            _ => None,
        };
        let colours = Colors { foreground: changed(old.fg, new.fg), background: changed(old.bg, new.bg) };
        self.queue(SetColors(colours));
        // On the Linux console a foreground sets the intensity too, so bold comes after it.
        if new.bold && (!old.bold || colours.foreground.is_some()) {
            self.queue(SetAttribute(Attribute::Bold));
        }
        if new.reverse && !old.reverse {
            self.queue(SetAttribute(Attribute::Reverse));
        }
    }
}

#[cfg(test)]
mod tests {
    use vt100::Color::Idx;

    use super::*;
    use crate::game::random::{Purpose, Stream};
    use crate::view::{Size, tests::usual};

    #[test]
    fn a_terminal_shows_each_canvas_after_its_difference() {
        let mut random = Stream::new(1, Purpose::Pieces);
        let mut painter = Painter::default();
        let mut terminal = vt100::Parser::new(6.try_into().unwrap(), 12.try_into().unwrap(), 0);
        let mut canvas = Canvas::new(Size::new(12, 6), usual());
        let inks = [Ink::Default, Ink::Indexed(9), Ink::Indexed(45)];
        let colour = |ink| if let Ink::Indexed(n) = ink { Idx(n) } else { Default::default() };
        for _ in 0..500 {
            for _ in 0..random.below(9) {
                let [fg, bg] = [0; 2].map(|_| inks[random.below(3)]);
                let style = Style { fg, bg, bold: random.below(4) == 0, reverse: random.below(4) == 0 };
                let [x, y] = [12, 6].map(|bound| random.below(bound) as i32);
                canvas.text(x, y, ["a", "│·", "  ", "日本", "語"][random.below(5)], style);
            }
            terminal.process(painter.paint(&canvas).as_bytes());
            for (index, cell) in
                canvas.cells().iter().enumerate().filter(|(_, cell)| cell.glyph != Cell::COVERED)
            {
                let shown = terminal.screen().cell(index as u16 / 12, index as u16 % 12).unwrap();
                assert_eq!(shown.contents().chars().next().unwrap_or(' '), cell.glyph);
                assert_eq!([shown.fgcolor(), shown.bgcolor()], [cell.style.fg, cell.style.bg].map(colour));
                assert_eq!((shown.bold(), shown.inverse()), (cell.style.bold, cell.style.reverse));
            }
            assert_eq!(painter.paint(&canvas), "");
        }
    }
}
