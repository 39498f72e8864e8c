//! A picture of a keyboard, on which each key that is in use has the colour of its job.
//!
//! It has the letters of a US keyboard, the arrows and the large keys. Keys are named as in the settings
//! file.

use crate::view::{Canvas, ColourDepth, Rect, Size, Style, Tone, draw_panel, text_width, truncate};

/// The rows of keys that type a character. Each starts one column further right than the one above it.
const CHARACTER_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./"];
/// The width of one such key at normal size, including its sides.
const KEY_COLUMNS: i32 = 3;
const OTHER_KEYS: [KeyCap; 8] = [
    KeyCap { name: "shift", label: "shift", column: 0, row: 3, width: 7 },
    KeyCap { name: "enter", label: "enter", column: 14, row: 3, width: 7 },
    KeyCap { name: "up", label: "↑", column: 26, row: 3, width: KEY_COLUMNS },
    KeyCap { name: "ctrl", label: "ctrl", column: 0, row: 4, width: 6 },
    KeyCap { name: "space", label: "space", column: 6, row: 4, width: 15 },
    KeyCap { name: "left", label: "←", column: 23, row: 4, width: KEY_COLUMNS },
    KeyCap { name: "down", label: "↓", column: 26, row: 4, width: KEY_COLUMNS },
    KeyCap { name: "right", label: "→", column: 29, row: 4, width: KEY_COLUMNS },
];
/// The width of the keyboard at normal size, and its number of rows of keys.
const KEYBOARD_SIZE: Size = Size::new(32, 5);
/// The columns that the frame and the space inside it take.
const FRAME_COLUMNS: i32 = 4;
/// The rows that the frame and the names of the groups take.
const FRAME_AND_LEGEND_ROWS: i32 = 3;

/// One key of the picture. Its column and width are those at normal size, and its row counts rows of keys.
struct KeyCap<'a> {
    name: &'a str,
    label: &'a str,
    column: i32,
    row: i32,
    width: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeySize {
    Normal,
    /// Twice as wide, with half a row of colour above and below the label.
    Large,
}

impl KeySize {
    fn columns(self, normal_columns: i32) -> i32 {
        match self {
            KeySize::Normal => normal_columns,
            KeySize::Large => 2 * normal_columns,
        }
    }

    /// Returns the height of a key, including the row under it that is for the mark of a selected key.
    fn rows(self) -> i32 {
        match self {
            KeySize::Normal => 2,
            KeySize::Large => 4,
        }
    }

    fn frame_size(self) -> Size {
        Size::new(
            self.columns(KEYBOARD_SIZE.width) + FRAME_COLUMNS,
            self.rows() * KEYBOARD_SIZE.height + FRAME_AND_LEGEND_ROWS,
        )
    }
}

/// Keys that have a similar job, and share a colour.
pub struct KeyGroup {
    pub title: &'static str,
    pub tone: Tone,
    pub key_names: Vec<String>,
}

pub struct KeyboardPicture<'a> {
    pub title: &'a str,
    pub groups: &'a [KeyGroup],
    /// The names of the keys that stand out, and have a mark under them.
    pub selected_key_names: &'a [String],
}

impl KeyboardPicture<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let fits = |size: &KeySize| {
            let can_be_drawn = *size == KeySize::Normal || canvas.appearance.has_full_colour_and_unicode();
            can_be_drawn && area.size().is_at_least(size.frame_size())
        };
        let Some(size) = [KeySize::Large, KeySize::Normal].into_iter().find(fits) else { return };
        let frame = Rect { y: area.y, ..area.centred(size.frame_size()) };
        let inside = draw_panel(canvas, frame, self.title, Tone::Faint).inset(1, 0);

        for (row, characters) in (0..).zip(CHARACTER_ROWS) {
            for (index, character) in (0..).zip(characters.chars()) {
                let name = character.to_string();
                let column = row + index * KEY_COLUMNS;
                let cap = KeyCap { name: &name, label: &name, column, row, width: KEY_COLUMNS };
                self.draw_key(canvas, inside, &cap, size);
            }
        }
        for cap in &OTHER_KEYS {
            self.draw_key(canvas, inside, cap, size);
        }
        if canvas.appearance.capabilities.colour_depth != ColourDepth::Mono {
            self.draw_group_titles(canvas, inside.last_row());
        }
    }

    fn draw_key(&self, canvas: &mut Canvas, keyboard: Rect, cap: &KeyCap, size: KeySize) {
        let x = keyboard.x + size.columns(cap.column);
        let y = keyboard.y + size.rows() * cap.row;
        let area = match size {
            KeySize::Normal => Rect::new(x, y, cap.width, size.rows()),
            // The last column stays empty, to keep the key apart from the next.
            KeySize::Large => Rect::new(x, y, size.columns(cap.width) - 1, size.rows()),
        };
        let (cap_area, mark_row) = area.split_bottom(1);
        let is_this_key = |name: &String| name == cap.name;
        let group = self.groups.iter().find(|group| group.key_names.iter().any(is_this_key));
        let is_selected = self.selected_key_names.iter().any(is_this_key);
        let tone = if is_selected { Some(Tone::Strong) } else { group.map(|group| group.tone) };
        draw_cap(canvas, cap_area, cap.label, tone, size);
        if is_selected {
            canvas.draw_centred(mark_row, 0, "▲", canvas.tone_style(Tone::Strong));
        }
    }

    fn draw_group_titles(&self, canvas: &mut Canvas, row: Rect) {
        let texts: Vec<String> = self.groups.iter().map(|group| format!("●{}  ", group.title)).collect();
        let total_width = text_width(texts.concat().trim_end());
        let mut free = row.skip_columns(((row.width - total_width) / 2).max(0));
        for (group, text) in self.groups.iter().zip(&texts) {
            canvas.draw_line(free, 0, &truncate(text.trim_end(), free.width), canvas.line_style(group.tone));
            free = free.skip_columns(text_width(text));
        }
    }
}

/// Draws one key in the colour of `tone`, which is `None` for a key that is not in use.
fn draw_cap(canvas: &mut Canvas, area: Rect, label: &str, tone: Option<Tone>, size: KeySize) {
    let appearance = canvas.appearance;
    if tone.is_none() && !appearance.has_full_colour_and_unicode() {
        canvas.draw_centred(area, 0, label, canvas.tone_style(Tone::Dim));
        return;
    }
    let cap_tone = tone.unwrap_or(Tone::Faint);
    let edge_style = canvas.line_style(cap_tone);
    // Bold text on a colour is kept for the selected row of the list.
    let face_style = Style { bold: false, ..appearance.filled_style(cap_tone) };

    let face = match size {
        KeySize::Normal => {
            let (left_side, right_side) =
                if appearance.allows_unicode() { ('▐', '▌') } else { ('[', ']') };
            canvas.draw_char(area.x, area.y, left_side, edge_style);
            canvas.draw_char(area.right() - 1, area.y, right_side, edge_style);
            area.inset(1, 0)
        }
        KeySize::Large => {
            canvas.fill(area.first_rows(1), '▄', edge_style);
            canvas.fill(area.last_row(), '▀', edge_style);
            area.inset(0, 1)
        }
    };
    canvas.fill(face, ' ', face_style);
    canvas.draw_centred(face, 0, label, face_style);
}
