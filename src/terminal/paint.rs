//! The difference between two canvases in few bytes.
//!
//! Colours are spelled here because crossterm writes the basic ones in the 256-colour form, which the
//! Linux console lacks, and cannot join several attributes in one sequence.

use crate::view::{Canvas, Cell, Ink, Style};

pub const RESET: &str = "\x1b[m";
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
    changed: Vec<usize>,
    frame: String,
}

impl Painter {
    pub fn paint(&mut self, canvas: &Canvas) -> &str {
        let (cells, width) = (canvas.cells(), canvas.size.width as usize);
        let whole = (self.shown.len(), self.width) != (cells.len(), width);
        if whole {
            *self = Painter {
                shown: vec![Cell::BLANK; cells.len()],
                width,
                cursor_visible: true,
                ..Painter::default()
            };
        }
        self.frame.clear();
        let mut changed = std::mem::take(&mut self.changed);
        changed.clear();
        let differs = |&index: &usize| cells[index] != self.shown[index];
        match &canvas.touched {
            Some(touched) if !whole => changed.extend(touched.iter().copied().filter(differs)),
            _ => changed.extend((0..cells.len()).filter(differs)),
        }
        // A jump is shorter than a change of colour, so each style is visited once.
        changed.sort_unstable_by_key(|&index| (cells[index].style != self.style, cells[index].style, index));

        let synchronized = whole || changed.len() >= SYNCHRONIZE_FROM;
        if synchronized {
            self.frame += "\x1b[?2026h";
        }
        if self.cursor_visible && canvas.cursor.is_none() {
            self.frame += "\x1b[?25l";
        }
        if whole {
            self.frame += RESET;
            self.frame += "\x1b[2J";
        }
        for &index in &changed {
            self.put(index, cells[index]);
        }
        if let Some((x, y)) = canvas.cursor {
            self.go_to(y as usize * width + x as usize);
            self.set_style(Style::PLAIN);
            if whole || !self.cursor_visible {
                self.frame += "\x1b[?25h";
            }
        }
        if synchronized {
            self.frame += "\x1b[?2026l";
        }
        (self.changed, self.cursor_visible) = (changed, canvas.cursor.is_some());
        &self.frame
    }

    fn put(&mut self, index: usize, cell: Cell) {
        self.go_to(index);
        self.set_style(cell.style);
        self.frame.push(cell.glyph);
        self.shown[index] = cell;
        // Terminals disagree on where the cursor is after the last column.
        self.at = Some(index + 1).filter(|next| !next.is_multiple_of(self.width));
    }

    fn go_to(&mut self, index: usize) {
        let (x, y) = (index % self.width, index / self.width);
        match self
            .at
            .map(|at| (x as isize - (at % self.width) as isize, y as isize - (at / self.width) as isize))
        {
            Some((0, 0)) => {}
            Some((1, 0)) => self.frame += "\x1b[C",
            Some((right @ 2.., 0)) => self.push("\x1b[", right as usize, "C"),
            Some((left @ -3..=0, 1)) => self.frame += &"\x1b[B\x08\x08\x08"[..3 + left.unsigned_abs()],
            _ => {
                self.push("\x1b[", y + 1, ";");
                self.push("", x + 1, "H");
            }
        }
        self.at = Some(index);
    }

    fn push(&mut self, before: &str, number: usize, after: &str) {
        self.frame.extend([before, itoa::Buffer::new().format(number), after]);
    }

    fn set_style(&mut self, new: Style) {
        let mut old = std::mem::replace(&mut self.style, new);
        if new == old {
            return;
        }
        self.frame += "\x1b[";
        let loses_ink = |old: Ink, new: Ink| new == Ink::Default && old != new;
        if old.bold && !new.bold
            || old.reverse && !new.reverse
            || loses_ink(old.fg, new.fg)
            || loses_ink(old.bg, new.bg)
        {
            self.frame += "0;";
            old = Style::PLAIN;
        }
        for (wanted, code) in [(new.bold && !old.bold, "1;"), (new.reverse && !old.reverse, "7;")] {
            self.frame += if wanted { code } else { "" };
        }
        for (ink, was, base, indexed) in [(new.fg, old.fg, 30, "38;5;"), (new.bg, old.bg, 40, "48;5;")] {
            match ink {
                Ink::Basic(number) if ink != was => {
                    self.push("", (base + number % 8 + number / 8 * 60).into(), ";")
                }
                Ink::Indexed(number) if ink != was => self.push(indexed, number.into(), ";"),
                _ => {}
            }
        }
        self.frame.pop();
        self.frame.push('m');
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random::{Purpose, Stream};
    use crate::view::Size;

    #[test]
    fn a_terminal_shows_each_canvas_after_its_difference() {
        let mut random = Stream::new(1, Purpose::Pieces);
        let (mut painter, mut terminal) =
            (Painter::default(), vt100::Parser::new(6.try_into().unwrap(), 12.try_into().unwrap(), 0));
        let mut canvas = Canvas::new(Size { width: 12, height: 6 }, true);
        let inks = [
            (Ink::Default, vt100::Color::Default),
            (Ink::Basic(9), vt100::Color::Idx(9)),
            (Ink::Indexed(45), vt100::Color::Idx(45)),
        ];
        for round in 0..500 {
            canvas.touched = (round % 2 == 1).then(Vec::new);
            for _ in 0..random.below(9) {
                let [fg, bg] = [0; 2].map(|_| inks[random.below(3)].0);
                let style = Style { fg, bg, bold: random.below(4) == 0, reverse: random.below(4) == 0 };
                canvas.text(
                    random.below(12) as i32,
                    random.below(6) as i32,
                    ["a", "│·", "  "][random.below(3)],
                    style,
                );
            }
            terminal.process(painter.paint(&canvas).as_bytes());
            for (index, cell) in canvas.cells().iter().enumerate() {
                let shown = terminal.screen().cell(index as u16 / 12, index as u16 % 12).unwrap();
                assert_eq!(shown.contents().chars().next().unwrap_or(' '), cell.glyph);
                assert!(
                    inks.contains(&(cell.style.fg, shown.fgcolor()))
                        && inks.contains(&(cell.style.bg, shown.bgcolor()))
                );
                assert_eq!((shown.bold(), shown.inverse()), (cell.style.bold, cell.style.reverse));
            }
            assert_eq!(painter.paint(&canvas), "");
        }
    }
}
