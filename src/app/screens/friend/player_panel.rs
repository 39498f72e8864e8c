//! A frame in one player's colour, with their name, their keys and whether they are ready.
//!
//! ```text
//! ╭─────────── ann ────────────╮
//! │       a d  move            │
//! │         w  rotate right    │
//! │     space  hard drop       │
//! │                            │
//! │  Press space when ready    │
//! ╰────────────────────────────╯
//! ```

use crate::app::App;
use crate::app::hud::keys::key_label;
use crate::config::Command;
use crate::game::Action::{
    self, HardDrop, Hold, Left, Right, Rotate180, RotateCcw, RotateCw, SoftDrop, ToFloor, ToLeftWall,
    ToRightWall,
};
use crate::game::Rules;
use crate::round::Side;
use crate::support::text::wrap;
use crate::view::{
    Canvas, FRAME_ROWS, Note, PLAYER_TONES, Rect, Size, Tone, draw_panel, first_that_fits, text_width,
    truncate,
};

/// The rows that a spacious panel adds for its margins and its status.
const SPACIOUS_ROWS: i32 = 4;
/// The greatest size of one panel, at which it has an empty row between any two keys.
const MAX_PANEL_SIZE: Size = Size::new(48, 23);
/// The height of a panel that has a row for each kind of key.
const NORMAL_PANEL_ROWS: i32 = 15;
/// The least width of two panels that have a gap between them.
const MIN_COLUMNS_FOR_GAP: i32 = 70;

/// One row of the table of keys: the actions, what they do, and a shorter form of that for a narrow panel.
type KeyKind = (&'static [Action], &'static str, &'static str);

const KEY_KINDS: [KeyKind; 9] = [
    (&[Left, Right], "move", "move"),
    (&[RotateCw], "rotate right", "rotate right"),
    (&[RotateCcw], "rotate left", "rotate left"),
    (&[SoftDrop], "soft drop", "soft drop"),
    (&[HardDrop], "hard drop", "hard drop"),
    (&[Hold], "hold", "hold"),
    (&[ToLeftWall, ToRightWall], "move to wall", "to wall"),
    (&[ToFloor], "soft drop to floor", "to floor"),
    (&[Rotate180], "rotate 180", "rotate 180"),
];

/// Some of a player's keys, and what they do.
pub struct KeyRow {
    /// The names of the keys. It is empty if none is bound.
    pub keys: String,
    pub description: &'static str,
    short_description: &'static str,
    pub actions: &'static [Action],
}

/// Returns a row for each kind of key that `rules` have. `commands_for` gives the commands that perform an
/// action.
fn key_rows(rules: &Rules, commands_for: impl Fn(Action) -> Vec<Command>, app: &App) -> Vec<KeyRow> {
    let allowed_kinds = KEY_KINDS.into_iter().filter(|(actions, ..)| rules.allows(actions[0]));
    let to_row = |(actions, description, short_description): KeyKind| {
        let commands: Vec<Command> = actions.iter().flat_map(|&action| commands_for(action)).collect();
        KeyRow { keys: key_label(&commands, app), description, short_description, actions }
    };
    allowed_kinds.map(to_row).collect()
}

/// Returns the keys of one of two players who share a keyboard.
pub fn shared_keyboard_keys(side: Side, rules: &Rules, app: &App) -> Vec<KeyRow> {
    key_rows(rules, |action| vec![Command::SharedKeyboard(side, action)], app)
}

/// Returns the keys of a player who has the keyboard to themselves.
pub fn own_keyboard_keys(rules: &Rules, app: &App) -> Vec<KeyRow> {
    let commands_for = |action: Action| {
        let default_rotation =
            (action == rules.default_rotation).then_some(Command::RotateInDefaultDirection);
        default_rotation.into_iter().chain([Command::Piece(action)]).collect()
    };
    key_rows(rules, commands_for, app)
}

/// What a panel says about a player, at its bottom.
pub enum Status {
    Ready,
    /// The player has yet to press the key with this name.
    MustPress(String),
    Other(Note),
}

pub enum PanelContent {
    /// A table of keys. The row with the `highlighted` action stands out.
    Keys { rows: Vec<KeyRow>, highlighted: Option<Action> },
    /// Sentences, of which the last are left out if they do not fit.
    Notes(Vec<Note>),
}

pub struct PlayerPanel {
    pub side: Side,
    pub name: String,
    pub content: PanelContent,
    pub status: Option<Status>,
}

/// Returns the size that two panels take in `area`.
pub fn panels_size(area: Rect) -> Size {
    let rows = if area.height >= MAX_PANEL_SIZE.height { MAX_PANEL_SIZE.height } else { NORMAL_PANEL_ROWS };
    Size::new(area.width.min(2 * MAX_PANEL_SIZE.width), rows.min(area.height))
}

/// Draws two panels side by side, so that they fill `area`.
pub fn draw_panels(canvas: &mut Canvas, area: Rect, panels: &[PlayerPanel; 2]) {
    let gap_columns = if area.width >= MIN_COLUMNS_FOR_GAP { 2 } else { 0 };
    let (left, rest) = area.split_left((area.width - gap_columns) / 2);
    panels[0].draw(canvas, left);
    panels[1].draw(canvas, rest.skip_columns(gap_columns));
}

impl PlayerPanel {
    fn tone(&self) -> Tone {
        PLAYER_TONES[self.side as usize]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.height < FRAME_ROWS {
            return;
        }
        let mut inside = draw_panel(canvas, area, &self.name, self.tone());
        if let Some(status) = &self.status {
            // A short panel has its status in the bottom of its frame.
            let has_status_row = inside.height >= KEY_KINDS.len() as i32 + SPACIOUS_ROWS - 1;
            if has_status_row {
                let (above, status_rows) = inside.split_bottom(2);
                self.draw_status(canvas, status_rows.first_rows(1), status);
                inside = above;
            } else {
                self.draw_status(canvas, area.last_row().inset(1, 0), status);
            }
        }
        match &self.content {
            PanelContent::Keys { rows, highlighted } => self.draw_keys(canvas, inside, rows, *highlighted),
            PanelContent::Notes(notes) => draw_centred_notes(canvas, inside.inset(1, 0), notes),
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, row: Rect, status: &Status) {
        let text_columns = row.width - text_width("  ");
        let (text, style) = match status {
            Status::Ready => ("✓ READY".to_owned(), canvas.appearance.filled_style(Tone::Good)),
            Status::MustPress(key) => {
                let wordings = [&format!("Press {key} when ready")[..], &format!("Press {key}")];
                let text = first_that_fits(&wordings, text_columns).to_owned();
                (text, canvas.appearance.filled_style(self.tone()))
            }
            Status::Other(note) => (note.text.clone(), canvas.tone_style(note.tone)),
        };
        canvas.draw_centred(row, 0, &format!(" {} ", truncate(&text, text_columns)), style);
    }

    fn draw_keys(&self, canvas: &mut Canvas, area: Rect, rows: &[KeyRow], highlighted: Option<Action>) {
        let rows: Vec<&KeyRow> = rows.iter().filter(|row| !row.keys.is_empty()).collect();
        let keys_width = rows.iter().map(|row| text_width(&row.keys)).max().unwrap_or(0).min(area.width / 2);
        let long_width = rows.iter().map(|row| text_width(row.description)).max().unwrap_or(0);
        let short_width = rows.iter().map(|row| text_width(row.short_description)).max().unwrap_or(0);
        let is_wide = keys_width + 2 + long_width <= area.width;
        let gap_columns = if is_wide { 2 } else { 1 };
        let table_width = keys_width + gap_columns + if is_wide { long_width } else { short_width };

        let row_count = rows.len() as i32;
        let row_step = if 2 * row_count < area.height { 2 } else { 1 };
        let table_height = (row_count - 1) * row_step + 1;
        let mut free = area.centred(Size::new(table_width.min(area.width), table_height.min(area.height)));
        for row in rows {
            let is_highlighted = highlighted.is_some_and(|action| row.actions.contains(&action));
            let (keys_area, rest) = free.split_left(keys_width);
            let description_area = rest.skip_columns(gap_columns);
            let description = if is_wide { row.description } else { row.short_description };
            let description_style = if is_highlighted {
                canvas.appearance.filled_style(self.tone())
            } else {
                canvas.tone_style(Tone::Plain)
            };
            let key_style = canvas.tone_style(self.tone()).bold();
            canvas.draw_right_aligned(keys_area, 0, &truncate(&row.keys, keys_width), key_style);
            canvas.draw_line(
                description_area,
                0,
                &truncate(description, description_area.width),
                description_style,
            );
            free = free.skip_rows(row_step);
        }
    }
}

/// Draws as many whole notes as fit in the middle of `area`, with an empty row between any two.
pub fn draw_centred_notes(canvas: &mut Canvas, area: Rect, notes: &[Note]) {
    let mut lines: Vec<Note> = Vec::new();
    for note in notes {
        let wrapped = wrap(&note.text, area.width.max(1) as usize);
        if !lines.is_empty() {
            if (lines.len() + 1 + wrapped.len()) as i32 > area.height {
                break;
            }
            lines.push(Note::new("", Tone::Plain));
        }
        lines.extend(wrapped.into_iter().map(|line| Note::new(line, note.tone)));
    }
    let text_area = area.centred(Size::new(area.width, area.height.min(lines.len() as i32)));
    for (row, line) in (0..).zip(&lines) {
        canvas.draw_centred(text_area, row, &line.text, canvas.tone_style(line.tone));
    }
}

/// Draws two panels in the middle of `body`, with a `heading` above them and a `remark` under them if there
/// is room.
pub fn draw_panels_between_notes(
    canvas: &mut Canvas,
    body: Rect,
    heading: Note,
    panels: &[PlayerPanel; 2],
    remark: Note,
) {
    let width = panels_size(body).width;
    let rows_of = |note: &Note| wrap(&note.text, width as usize).len() as i32;
    let min_panel_rows = KEY_KINDS.len() as i32 + FRAME_ROWS;
    let rows_if_room = |rows: i32, free_rows: i32| if free_rows - rows >= min_panel_rows { rows } else { 0 };
    let heading_rows = rows_if_room(rows_of(&heading) + 1, body.height);
    let remark_rows = rows_if_room(rows_of(&remark) + 1, body.height - heading_rows);
    let panel_rows = panels_size(body.skip_rows(heading_rows + remark_rows)).height;

    let content = body.centred(Size::new(width, heading_rows + panel_rows + remark_rows));
    let (heading_area, rest) = content.split_top(heading_rows);
    let (panel_area, remark_area) = rest.split_top(panel_rows);
    draw_centred_notes(canvas, heading_area, &[heading]);
    draw_panels(canvas, panel_area, panels);
    draw_centred_notes(canvas, remark_area.skip_rows(1), &[remark]);
}
