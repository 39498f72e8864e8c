//! The view of one game: its board, and the side panels with its pieces, statistics, messages and keys.
//!
//! A screen creates a [`Scene`] for each frame, fills in the text that it wants to show, and draws it. This
//! file draws the board and what lies on top of it. The panels are drawn in `side_panels.rs`.

use super::board::{draw_border, draw_tiles};
use super::layout::Scale;
use super::{
    Appearance, Canvas, Layout, LegendEntry, MIN_WINDOW_SIZE, Note, Rect, Size, Stat, TileGrid, Tone, bare,
    text_width,
};
use crate::game::rules::PanelSet;
use crate::game::{Game, PieceKind};
use crate::round::Player;
use crate::support::text::wrap;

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
    /// The text in the border of the board.
    pub title: String,
    /// The text that replaces the title if that does not fit. If it is empty, the title is cut short instead.
    pub short_title: &'static str,
    /// The statistics, with the most important first, since a small window leaves out the last.
    pub stats: Vec<Stat>,
    /// How many pieces of each kind have spawned, indexed by [`PieceKind`], or `None` if that is not shown.
    pub spawn_counts: Option<[u32; PieceKind::ALL.len()]>,
    /// The list of keys that goes in the right panel, or in the last row of the window.
    pub legend: Vec<LegendEntry>,
    /// A list of keys that goes at the bottom of the panel with the statistics. Views with two boards use it
    /// for each player's own keys. They also use it in place of `legend` when the window's last row is taken,
    /// either by the yes-or-no prompt after a game or by the status line of a replay.
    pub panel_legend: Vec<LegendEntry>,
    /// The short messages below the statistics.
    pub notes: Vec<Note>,
    /// A message in a box in the middle of the board, such as a countdown.
    pub banner: Option<Note>,
}

impl<'a> Scene<'a> {
    /// Creates a scene that has no text except a title, which names the game's rules and mode.
    pub fn new(game: &'a Game, tiles: TileGrid) -> Scene<'a> {
        let mut scene = Scene {
            game,
            tiles,
            is_board_hidden: false,
            uses_bare_layout: game.rules.side_panels == PanelSet::Bare,
            title: game.rules.name.to_owned(),
            short_title: game.rules.name,
            stats: Vec::new(),
            spawn_counts: None,
            legend: Vec::new(),
            panel_legend: Vec::new(),
            notes: Vec::new(),
            banner: None,
        };
        // Endless is the default mode, so it is not named.
        if !game.mode.is_endless() {
            scene.title = format!("{} {}", game.rules.name, game.mode.name);
            scene.short_title = game.mode.name;
        }
        scene
    }

    /// Creates the scene of a player's game as it stands, with the piece counts if its rules show them.
    pub fn for_player(player: &'a Player, appearance: &Appearance) -> Scene<'a> {
        let mut scene = Scene::new(&player.game, TileGrid::from_game(&player.game, appearance));
        // Only the NES rules have a panel of piece counts.
        if player.game.rules.side_panels == PanelSet::Nes {
            scene.spawn_counts = Some(player.stats.spawn_counts);
        }
        scene
    }

    /// Returns the area for a menu that opens during a game. The menu covers just the board if that is large
    /// enough, and otherwise the whole window.
    pub fn menu_area(game: &Game, layout: &Layout, window: Rect) -> Rect {
        let is_bare = game.rules.side_panels == PanelSet::Bare && bare::fits_in(window);
        let board_area = if is_bare { bare::BOARD_AREA } else { layout.board_area };
        // A menu needs no more room than the smallest window that the game can be played in.
        if board_area.size().is_at_least(MIN_WINDOW_SIZE) { board_area } else { window }
    }

    /// Draws the scene as large as it fits in `area`. The exception is the bare layout, which has a fixed
    /// size and position.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.uses_bare_layout && bare::fits_in(area) {
            bare::draw(canvas, self.game, self.visible_tiles(), &self.stats, &self.notes);
            self.draw_banner(canvas, bare::playfield());
        } else {
            self.draw_in(canvas, &Layout::fit(area, self.game.rules));
        }
    }

    /// Draws the scene in a layout that the caller has chosen, such as one side of a match.
    pub fn draw_in(&self, canvas: &mut Canvas, layout: &Layout) {
        let titles_in_order_of_preference = [self.title.as_str(), self.short_title];
        draw_border(canvas, layout, &titles_in_order_of_preference);
        // In a narrow window, an opponent's board has no panels.
        if layout.right_panel.width > 0 {
            self.draw_side_panels(canvas, layout);
        }
        self.draw_garbage_meter(canvas, layout);
        draw_tiles(canvas, layout, self.visible_tiles());
        self.draw_banner(canvas, layout.playfield());
    }

    fn visible_tiles(&self) -> &TileGrid {
        if self.is_board_hidden { &TileGrid::BLANK } else { &self.tiles }
    }

    /// Draws a red bar over the left side of the border, as high as the garbage that is waiting to rise into
    /// the board.
    fn draw_garbage_meter(&self, canvas: &mut Canvas, layout: &Layout) {
        let garbage_rows = self.game.incoming_garbage.row_count() as i32;
        let terminal_rows = match layout.scale {
            // Two rows of the board share one row of the terminal. The height is rounded up, so that a single
            // row of garbage still shows.
            Scale::Half => (garbage_rows + 1) / 2,
            Scale::Normal | Scale::Double => layout.scale.rows(garbage_rows),
        };
        let left_border = Rect { x: layout.board_area.x, width: 1, ..layout.playfield() };
        canvas.fill(left_border.last_rows(terminal_rows), '█', canvas.tone_style(Tone::Bad));
    }

    /// Draws the banner, if there is one, in the middle of `playfield`, which is the inside of the border.
    fn draw_banner(&self, canvas: &mut Canvas, playfield: Rect) {
        // The columns for both sides of the box, or the rows for its top and bottom.
        const BOX_EDGES: i32 = 2;
        // The spaces before and after the text together, as far as the playfield has room for them.
        const PADDING_COLUMNS: i32 = 4;

        let Some(banner) = &self.banner else { return };
        let lines = wrap(&banner.text, (playfield.width - BOX_EDGES) as usize);
        let widest_line = lines.iter().map(|line| text_width(line)).max().unwrap_or(0);
        let width = (widest_line + PADDING_COLUMNS + BOX_EDGES).min(playfield.width);
        let area = playfield.centred(Size::new(width, lines.len() as i32 + BOX_EDGES));

        let style = canvas.tone_style(banner.tone);
        canvas.erase(area);
        canvas.draw_box(area, style);
        for (row, line) in (1..).zip(&lines) {
            canvas.draw_centred(area, row, line, style);
        }
    }
}
