//! Draws what the menu's panel shows for the selected entry.

use super::destination::Destination;
use super::entry::Entry;
use super::form::FormKind;
use super::form_view::draw_form;
use super::{Focus, MenuList, PauseMenu};
use crate::app::hud::keys::key_label;
use crate::app::screens::help::HOW_TO_PLAY;
use crate::app::{App, GameChoice};
use crate::config::{Command, SettingValue};
use crate::game::Action;
use crate::support::text::{count_with_noun, wrap};
use crate::view::{
    Canvas, Click, Column, List, Note, PieceChart, Rect, Row, Tone, draw_legend_if_it_fits, draw_notes,
    legend, notes_height,
};

/// The columns of a list of destinations: the number, the label and a remark.
const DESTINATION_COLUMNS: [Column; 3] =
    [Column::left(""), Column::flexible(""), Column::right("").optional()];
/// The spaces that line a sentence up with the label above it.
const SENTENCE_INDENT: &str = "   ";
/// The columns of a list that a sentence cannot use: the indent, and the list's margins.
const SENTENCE_MARGIN_COLUMNS: i32 = SENTENCE_INDENT.len() as i32 + 2;
/// The least height of a panel that has the seven pieces along its bottom, under its destinations.
const MIN_ROWS_FOR_PIECES: i32 = 26;
/// The width of the labels in the preview of the settings.
const SETTING_LABEL_COLUMNS: i32 = 15;

impl PauseMenu {
    pub(super) fn panel_title(&self) -> String {
        let title = match &self.focus {
            Focus::Form(form) if form.kind == FormKind::Computer => Destination::Computer.label(),
            Focus::Entries if self.entry() == Entry::Resume => self.current_game.state(),
            Focus::Entries | Focus::Destinations(_) | Focus::Form(_) => {
                self.entry().label(self.current_game.is_over)
            }
        };
        title.to_uppercase()
    }

    pub(super) fn draw_panel_contents(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        if let Focus::Form(form) = &self.focus {
            let has_focus = true;
            draw_form(form, has_focus, canvas, area, app);
            return;
        }
        let text_area = area.inset(1, 0);
        match self.entry() {
            Entry::Resume | Entry::Restart | Entry::Quit => {
                self.current_game.draw_summary(canvas, text_area, &self.summary_notes(app));
            }
            Entry::NewGame => {
                let has_focus = false;
                draw_form(&self.new_form(FormKind::Solo, app), has_focus, canvas, area, app);
            }
            Entry::Versus | Entry::Learn | Entry::History => {
                let area = draw_pieces_if_large(canvas, area);
                self.draw_destinations(canvas, area, app);
            }
            Entry::Settings => draw_settings_preview(canvas, area, app),
            Entry::Help => self.draw_help_preview(canvas, text_area, app),
        }
        // These panels have nothing to choose from, so a click anywhere on them opens their screen.
        if matches!(self.entry(), Entry::Settings | Entry::Help) {
            canvas.add_click_target(area, Click::Key("enter".to_owned()));
        }
    }

    /// Returns the sentences under the summary of the current game.
    fn summary_notes(&self, app: &App) -> Vec<Note> {
        let mut notes = vec![Note::new(self.entry().sentence(self.current_game.is_over), Tone::Dim)];
        let unfinished_count = self.current_game.other_unfinished_game_count(app);
        if self.entry() == Entry::Resume && unfinished_count > 0 {
            let games = count_with_noun(unfinished_count as u64, "unfinished game");
            notes.push(Note::new(format!("You also have {games}, under History."), Tone::Gold));
        }
        notes
    }

    /// Draws each destination with its sentence. If that does not fit, only the selected one has a sentence.
    fn draw_destinations(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let destinations = self.entry().destinations();
        let selection = match &self.focus {
            Focus::Destinations(selection) => Some(selection),
            Focus::Entries | Focus::Form(_) => None,
        };
        let sentence_width = (area.width - SENTENCE_MARGIN_COLUMNS).max(1) as usize;
        let build_rows = |has_gaps: bool, has_every_sentence: bool| {
            let mut rows = Vec::new();
            for (index, destination) in destinations.iter().enumerate() {
                if has_gaps && index > 0 {
                    rows.push(Row::blank());
                }
                let number = Note::new((index + 1).to_string(), Tone::Accent);
                let label = Note::new(destination.label(), Tone::Strong);
                rows.push(Row::Item(vec![number, label, destination.remark(&self.current_game, app)]));
                if has_every_sentence || selection.is_some_and(|selection| selection.index == index) {
                    let lines = wrap(&destination.sentence(self.solo_choice()), sentence_width);
                    rows.extend(lines.iter().map(|line| Row::heading(format!("{SENTENCE_INDENT}{line}"))));
                }
            }
            rows
        };

        let footnote: Vec<Note> =
            footnote(self.entry()).map(|text| Note::new(text, Tone::Plain)).into_iter().collect();
        let text_area = area.inset(1, 0);
        let footnote_rows = notes_height(&footnote, text_area.width) + 1;
        let fits = |rows: &Vec<Row>| rows.len() as i32 + footnote_rows <= area.height;
        let roomy_rows = [build_rows(true, true), build_rows(false, true)].into_iter().find(fits);
        let rows = roomy_rows.unwrap_or_else(|| build_rows(false, false));

        let list = match selection {
            Some(selection) => selection.list(rows),
            None => List::new(rows),
        };
        let list = list.with_columns(&DESTINATION_COLUMNS).with_id(MenuList::Destinations.id());
        let below = list.draw(canvas, area);
        if below.height >= footnote_rows {
            draw_notes(canvas, below.inset(1, 0).skip_rows(1), &footnote);
        }
    }

    /// Draws the aim of the game, the pieces, and the few keys that are enough to play.
    fn draw_help_preview(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let mut free = draw_notes(canvas, area, &[Note::new(HOW_TO_PLAY, Tone::Plain)]).skip_rows(1);
        free = PieceChart::WITH_LETTERS.draw(canvas, free).skip_rows(1);
        let rules = self.current_game.choice.rules;
        let drop_action = if rules.allows(Action::HardDrop) { Action::HardDrop } else { Action::SoftDrop };
        let keys = legend(&[
            (&key_label(&[Command::Piece(Action::Left), Command::Piece(Action::Right)], app), "move"),
            (&key_label(&[Command::RotateInDefaultDirection], app), "rotate"),
            (&key_label(&[Command::Piece(drop_action)], app), "drop"),
        ]);
        if draw_legend_if_it_fits(canvas, free, &keys) {
            free = free.skip_rows(keys.len() as i32 + 1);
        }
        let sentence = [Note::new(Entry::Help.sentence(self.current_game.is_over), Tone::Dim)];
        if notes_height(&sentence, free.width) <= free.height {
            draw_notes(canvas, free, &sentence);
        }
    }
}

/// Returns the sentence under the destinations of `entry`, if it has one.
fn footnote(entry: Entry) -> Option<&'static str> {
    match entry {
        Entry::Versus => {
            Some("In a match, the lines that you clear push grey rows onto your opponent's board.")
        }
        Entry::Learn => {
            Some("To play freely, with undo and a board editor, choose the Practice mode under New game.")
        }
        Entry::History => Some("Your games are saved, even if you quit halfway."),
        Entry::Resume | Entry::Restart | Entry::NewGame | Entry::Settings | Entry::Help | Entry::Quit => None,
    }
}

/// Decorates the bottom of a large panel with the seven pieces, and returns the part of `area` above them.
fn draw_pieces_if_large(canvas: &mut Canvas, area: Rect) -> Rect {
    if area.height < MIN_ROWS_FOR_PIECES {
        return area;
    }
    let chart = PieceChart::WITHOUT_LETTERS;
    let (above, bottom) = area.split_bottom(chart.height(area.width) + 1);
    chart.draw(canvas, bottom);
    above
}

/// Draws the pieces in the current theme, and the settings that players change most often.
fn draw_settings_preview(canvas: &mut Canvas, area: Rect, app: &App) {
    let is_game_over = false;
    let sentence = [Note::new(Entry::Settings.sentence(is_game_over), Tone::Plain)];
    let mut free = draw_notes(canvas, area.inset(1, 0), &sentence).skip_rows(1);
    free = PieceChart::WITHOUT_LETTERS.draw(canvas, free).skip_rows(1);

    let config = &app.config;
    let values = [
        ("Theme", config.theme.label()),
        ("Keys", config.preset.label()),
        ("Ghost piece", config.ghost.label()),
        ("Effects", config.effects.label()),
        ("Default game", GameChoice::from(config).with_compatible_rules().title()),
    ];
    for (label, value) in values {
        canvas.draw_line(free, 0, label, canvas.tone_style(Tone::Dim));
        let value_area = free.skip_columns(SETTING_LABEL_COLUMNS);
        canvas.draw_line(value_area, 0, &value, canvas.tone_style(Tone::Strong));
        free = free.skip_rows(1);
    }
}
