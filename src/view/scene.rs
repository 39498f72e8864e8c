//! The view of one game: its board, and the side panels with its pieces, statistics, messages and keys.
//!
//! A screen creates a [`Scene`] for each frame, fills in the text that it wants to show, and draws it. This
//! file draws the board and what lies on top of it. The panels are drawn in `side_panels.rs`, the row under
//! the board in `footer.rs`, and the two scenes of a match in `match_view.rs`.

use super::achievement::level_tone;
use super::board::{Border, draw_styled_border, draw_tiles};
use super::confetti::draw_confetti;
use super::footer::draw_notice_beside_card;
use super::garbage_meter::draw_garbage_meter;
use super::piece_redraw::DrawnBoard;
use super::side_panels::draw_logo_beside_card;
use super::{
    Appearance, Callout, Canvas, Card, CardLine, Effects, FooterMessage, Layout, LegendEntry, Note, Rect,
    Stat, TileGrid, Tone, bare,
};
use crate::game::rules::PanelSet;
use crate::game::{Game, HEIGHT, MAX_RISING_ROWS, Phase, PieceKind};
use crate::round::Player;

/// The height of the stack, in rows, from which the player is warned.
const DANGEROUS_HEIGHT: u32 = HEIGHT as u32 - 4;

/// The card that announces the result of a game or a round, and asks what to do next.
pub struct ResultCard {
    pub card: Card,
    /// The step that the confetti has reached, or `None` if there is none.
    pub confetti_step: Option<u32>,
}

impl ResultCard {
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let card_area = self.card.draw(canvas, area);
        if let Some(step) = self.confetti_step {
            draw_confetti(canvas, step, card_area);
        }
    }
}

/// Everything that is shown of one game in one frame.
pub struct Scene<'a> {
    pub game: &'a Game,
    /// What each cell of the board shows.
    pub tiles: TileGrid,
    /// Whether the board and all pieces are hidden, so that the player cannot plan ahead during a pause.
    pub is_board_hidden: bool,
    /// Whether to use the *bare* layout, provided that the window is large enough for it. That is the minimal
    /// look of the rule set called `console`: a board and a score at a fixed size and position.
    pub uses_bare_layout: bool,
    /// The usual colour of the border.
    pub border_tone: Tone,
    /// The colour in which the border lights up for an effect or a warning, if it does.
    pub border_highlight: Option<Tone>,
    /// The text in the border of the board.
    pub title: String,
    /// The text that replaces the title if that does not fit. If it is empty, the title is cut short instead.
    pub short_title: &'static str,
    /// The statistics, with the most important first, since a small window leaves out the last.
    pub stats: Vec<Stat>,
    /// How many pieces of each kind have spawned, indexed by [`PieceKind`], or `None` if that is not shown.
    pub spawn_counts: Option<[u32; PieceKind::ALL.len()]>,
    /// The list of keys, which goes in the right panel or else in the row under the board.
    pub legend: Vec<LegendEntry>,
    /// What the player has just achieved, below the statistics.
    pub callouts: Vec<Callout>,
    /// The sentences below the call-outs.
    pub notes: Vec<Note>,
    /// A message for the row under the board, which it takes from the legend.
    pub footer_message: Option<FooterMessage>,
    /// A message in a box in the middle of the board, such as a countdown.
    pub banner: Option<Note>,
    /// The card over the board of a game that has ended. The panels are then left out.
    pub result: Option<ResultCard>,
}

impl<'a> Scene<'a> {
    /// Creates a scene that has no text except a title, which names the game's rules and mode.
    pub fn new(game: &'a Game, tiles: TileGrid) -> Scene<'a> {
        let mut scene = Scene {
            game,
            tiles,
            is_board_hidden: false,
            uses_bare_layout: game.rules.side_panels == PanelSet::Bare,
            border_tone: level_tone(game.level()),
            border_highlight: None,
            title: game.rules.name.to_owned(),
            short_title: game.rules.name,
            stats: Vec::new(),
            spawn_counts: None,
            legend: Vec::new(),
            callouts: Vec::new(),
            notes: Vec::new(),
            footer_message: None,
            banner: None,
            result: None,
        };
        // Endless is the default mode, so it is not named.
        if !game.mode.is_endless() {
            scene.title = format!("{} {}", game.rules.name, game.mode.name);
            scene.short_title = game.mode.name;
        }
        scene
    }

    /// Creates the scene of a player's game as it stands, with its effects and its warning of a high stack.
    /// `passed_best_tick` is the tick at which the player passed their best score, if they have.
    pub fn for_player(
        player: &'a Player,
        passed_best_tick: Option<u32>,
        appearance: &Appearance,
    ) -> Scene<'a> {
        let game = &player.game;
        let mut scene = Scene::new(game, TileGrid::from_game(game, appearance));
        // Only the NES rules have a panel of piece counts.
        if game.rules.side_panels == PanelSet::Nes {
            scene.spawn_counts = Some(player.stats.spawn_counts);
        }
        if appearance.shows_effects && !scene.uses_bare_layout {
            let effects = Effects::new(player, passed_best_tick);
            effects.add_to(&mut scene.tiles);
            scene.border_highlight = effects.frame_tone();
        }
        if is_in_danger(game) {
            scene.border_highlight = Some(Tone::Bad);
        }
        scene
    }

    /// Draws the scene as large as it fits in `area`, and finds room for the canvas's notice. The exception
    /// is the bare layout, which has a fixed size and position.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.is_bare_in(area) {
            bare::draw(canvas, area, self);
            return;
        }
        self.draw_in(canvas, area, Layout::fit(area, self.game.rules));
    }

    /// Draws the scene in `area`, with a layout that the caller has adjusted.
    pub fn draw_in(&self, canvas: &mut Canvas, area: Rect, layout: Layout) {
        let below_board = area.skip_rows(layout.board_area.bottom() - area.y);
        if let Some(result) = &self.result {
            let card_area = result.card.area_in(area, canvas);
            self.draw_board_behind_card(canvas, &layout, card_area);
            draw_logo_beside_card(canvas, &layout, card_area);
            draw_notice_beside_card(canvas, below_board, card_area);
            result.draw(canvas, area);
            return;
        }
        self.draw_board(canvas, &layout);
        let left_border = Rect { x: layout.board_area.x, width: 1, ..layout.playfield() };
        draw_garbage_meter(canvas, left_border, self.game, layout.scale);
        self.draw_panels_and_footer(canvas, &layout, below_board);
    }

    /// Returns whether the scene has the bare layout when it is drawn in `area`.
    pub fn is_bare_in(&self, area: Rect) -> bool {
        self.uses_bare_layout && bare::fits_in(area)
    }

    /// Draws the border, the tiles and the banner.
    pub(super) fn draw_board(&self, canvas: &mut Canvas, layout: &Layout) {
        let border = self.border_highlight.map_or(Border::thin(self.border_tone), Border::heavy);
        draw_styled_border(canvas, layout, &[&self.title, self.short_title], border);
        draw_tiles(canvas, layout, self.visible_tiles());
        self.draw_banner(canvas, layout.playfield());

        let is_in_full_view = !self.is_board_hidden && self.banner.is_none();
        let drawn_board = is_in_full_view.then(|| DrawnBoard::new(*layout, self.game, &canvas.appearance));
        canvas.drawn_boards.push(drawn_board);
    }

    /// Draws the board as the background of a card that will cover `card_area`. The stack of a lost game is
    /// grey.
    pub(super) fn draw_board_behind_card(&self, canvas: &mut Canvas, layout: &Layout, card_area: Rect) {
        let is_lost = self.game.phase == Phase::Lost;
        let border = Border::thin(if is_lost { Tone::Dim } else { self.border_tone });
        let is_title_covered = card_area.overlaps(layout.title_row());
        let titles: &[&str] = if is_title_covered { &[] } else { &[&self.title, self.short_title] };
        draw_styled_border(canvas, layout, titles, border);

        let mut tiles = self.visible_tiles().clone();
        if is_lost {
            tiles.grey_out();
        }
        draw_tiles(canvas, layout, &tiles);
    }

    pub(super) fn visible_tiles(&self) -> &TileGrid {
        if self.is_board_hidden { &TileGrid::BLANK } else { &self.tiles }
    }

    /// Draws the banner, if there is one, in the middle of `playfield`, which is the inside of the border.
    pub(super) fn draw_banner(&self, canvas: &mut Canvas, playfield: Rect) {
        let Some(banner) = &self.banner else { return };
        // A banner that is a number, as in a countdown, gets large digits.
        let lines = vec![CardLine::Number(banner.clone())];
        Card { title: String::new(), tone: banner.tone, lines }.draw(canvas, playfield);
    }
}

/// Returns whether the stack is near the top, or will be once the waiting garbage has risen.
pub fn is_in_danger(game: &Game) -> bool {
    let rising_rows = game.incoming_garbage.row_count().min(MAX_RISING_ROWS);
    let height = game.board.stack().len() as u32 + rising_rows;
    // A practice game cannot be lost.
    height >= DANGEROUS_HEIGHT && !game.is_over() && !game.mode.is_practice
}
