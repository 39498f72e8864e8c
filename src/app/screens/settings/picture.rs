//! Chooses and fills in the picture beside the list, which shows what the settings of a tab do.

use super::entry::Entry;
use super::no_effect;
use crate::app::{App, GameChoice};
use crate::config::{Binding, Command, KeySet, Requirement, Section};
use crate::game::rules::{Gating, MODERN};
use crate::game::{Action, BlockColour, Rules};
use crate::round::Side;
use crate::terminal::Key;
use crate::view::settings_pictures::{
    KeyGroup, KeyboardPicture, MIN_PICTURE_COLUMNS, MIN_PREVIEW_COLUMNS, RepeatChart, draw_look_preview,
};
use crate::view::{Canvas, Note, Rect, Tone, draw_notes, draw_panel, notes_height};

/// Returns the least width in which a tab's picture can be drawn.
pub fn min_columns(section: Section) -> i32 {
    if section == Section::Look { MIN_PREVIEW_COLUMNS } else { MIN_PICTURE_COLUMNS }
}

/// Draws the picture for a tab on which `selected` is selected. `rules` are those that the player is about to
/// play.
pub fn draw(canvas: &mut Canvas, area: Rect, section: Section, selected: Entry, rules: &Rules, app: &App) {
    match (section, selected) {
        (Section::Look, _) => draw_look_preview(canvas, area, rules),
        (Section::Keys, _) => draw_keyboard(canvas, area, KeySet::OnePlayer, selected, app),
        (Section::Handling, _) => draw_repeat_chart(canvas, area, Side::First, rules, app),
        (Section::Game, _) => draw_first_game(canvas, area, app),
        (Section::TwoPlayers, Entry::Setting(_)) => draw_repeat_chart(canvas, area, Side::Second, rules, app),
        (Section::TwoPlayers, Entry::Binding(_)) => {
            draw_keyboard(canvas, area, KeySet::TwoPlayers, selected, app)
        }
    }
}

fn draw_keyboard(canvas: &mut Canvas, area: Rect, key_set: KeySet, selected: Entry, app: &App) {
    let keymap = app.config.keymap(key_set);
    let keys_of = |binding: &Binding| {
        let fallback_key = keymap.fallback_key(binding, app.key_tracker.keyboard_support);
        keymap.keys_for(binding.command).iter().copied().chain(fallback_key)
    };

    // A key that has a command by itself and another with Shift takes the colour of the one that is listed
    // first.
    let mut groups: Vec<KeyGroup> = Vec::new();
    for binding in key_set.bindings() {
        let (title, colour) = group_of(binding.command);
        let key_names = keys_of(binding).flat_map(names_on_keyboard);
        match groups.iter_mut().find(|group| group.title == title) {
            Some(group) => group.key_names.extend(key_names),
            None => {
                groups.push(KeyGroup { title, tone: Tone::Block(colour), key_names: key_names.collect() })
            }
        }
    }
    let selected_key_names: Vec<String> = match selected {
        Entry::Binding(binding) => keys_of(binding).flat_map(names_on_keyboard).collect(),
        Entry::Setting(_) => Vec::new(),
    };
    KeyboardPicture { title: "keys in use", groups: &groups, selected_key_names: &selected_key_names }
        .draw(canvas, area);
}

/// Returns the names of the keys that must be pressed together for `key`.
fn names_on_keyboard(key: Key) -> Vec<String> {
    let main_key = Key::from(key.code.as_modifier().unwrap_or(key.code));
    let mut names = vec![main_key.name()];
    if key.shift {
        names.push("shift".to_owned());
    }
    if key.ctrl {
        names.push("ctrl".to_owned());
    }
    names
}

/// Returns the title and the colour of the group that a command's keys belong to on the keyboard.
fn group_of(command: Command) -> (&'static str, BlockColour) {
    use Action::*;
    match command {
        Command::Piece(Left | Right | ToLeftWall | ToRightWall) => ("move", BlockColour::Cyan),
        Command::Piece(SoftDrop | HardDrop | ToFloor) => ("drop", BlockColour::Yellow),
        Command::Piece(RotateCw | RotateCcw | Rotate180) | Command::RotateInDefaultDirection => {
            ("rotate", BlockColour::Purple)
        }
        Command::SharedKeyboard(Side::First, _) => ("left player", BlockColour::Cyan),
        Command::SharedKeyboard(Side::Second, _) => ("right player", BlockColour::Orange),
        Command::Piece(Hold)
        | Command::Pause
        | Command::Restart
        | Command::Quit
        | Command::Undo
        | Command::Redo
        | Command::EditBoard
        | Command::WatchReplay
        | Command::ShowHint
        | Command::ReviewGame => ("other", BlockColour::Green),
    }
}

fn draw_repeat_chart(canvas: &mut Canvas, area: Rect, side: Side, rules: &Rules, app: &App) {
    let requirements = [Requirement::AdjustableTiming, Requirement::KeyReleases];
    let is_in_effect = requirements.iter().all(|&needed| no_effect::why_unmet(needed, rules, app).is_none());
    // Under rules with fixed timing, the chart shows what the settings would do under the modern ones.
    let shown_rules = if rules.applies_keys_on_arrival() { rules } else { &MODERN };
    let Gating::Immediate(usual_timing) = shown_rules.gating else { return };
    let timing = usual_timing.with_overrides(app.config.repeat_timing_overrides(side, shown_rules));

    let title = if is_in_effect { "holding a move key" } else { "holding a key (no effect now)" };
    let delay = shown_rules.duration_of(timing.move_delay_ticks);
    RepeatChart { title, delay, interval: timing.move_interval, is_in_effect }.draw(canvas, area);
}

/// Describes the game that starts when modoki is opened.
fn draw_first_game(canvas: &mut Canvas, area: Rect, app: &App) {
    const MAX_COLUMNS: i32 = 68;
    /// The columns on each side of the text, and the rows above and below it, including the frame.
    const MARGIN: i32 = 2;

    let GameChoice { rules, mode, level, .. } = GameChoice::from(&app.config).with_compatible_rules();
    let mut notes = vec![
        Note::new(format!("{} rules", rules.title), Tone::Block(BlockColour::Cyan)),
        Note::new(rules.summary, Tone::Plain),
        Note::new(" ", Tone::Plain),
        Note::new(format!("{} mode", mode.title), Tone::Block(BlockColour::Purple)),
        Note::new(mode.summary, Tone::Plain),
    ];
    if rules.lines_per_level.is_some() {
        notes.push(Note::new(" ", Tone::Plain));
        notes.push(Note::new(format!("Start level {level}"), Tone::Block(BlockColour::Green)));
    }

    let width = area.width.min(MAX_COLUMNS);
    let height = notes_height(&notes, width - 2 * MARGIN) + 2 * MARGIN;
    if height <= area.height {
        let frame = Rect::new(area.x + (area.width - width) / 2, area.y, width, height);
        draw_panel(canvas, frame, "when you next open modoki", Tone::Faint);
        draw_notes(canvas, frame.inset(MARGIN, MARGIN), &notes);
    }
}
