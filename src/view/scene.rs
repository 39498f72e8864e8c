//! A game with its panels.

use super::layout::{Layout, SMALLEST, Scale};
use super::look::Look;
use super::panels::Panels;
use super::well::{Tiles, draw_tiles, draw_wall};
use super::{Canvas, KeyHelp, Note, Rect, Size, Stat, Style, Tone, draw_key_row, plain, width_of};
use crate::game::{Action, Block, Game, Kind, Piece, rules::PanelSet};
use crate::round::Seat;
use crate::support::text::wrap;

/// Rows kept free for notes under the figures, so that a short one moves nothing.
const NOTE_ROWS: i32 = 4;

/// In the order that the console's players know.
const COUNTED: [Kind; 7] = [Kind::T, Kind::J, Kind::Z, Kind::O, Kind::S, Kind::L, Kind::I];

pub struct Scene<'a> {
    pub game: &'a Game,
    pub tiles: Tiles,
    /// A pause shows no piece, in the panels either.
    pub hidden: bool,
    /// It has the fixed look of the bare game, if the window holds that.
    pub is_bare: bool,
    pub title: String,
    /// It takes the title's place on a narrow wall.
    pub short_title: &'static str,
    pub stats: Vec<Stat>,
    /// How many of each kind have come, under rules that show that.
    pub dealt: Option<[u32; Kind::ALL.len()]>,
    pub legend: Vec<KeyHelp>,
    /// A player's own keys, at the foot of their panel.
    pub own_keys: Vec<KeyHelp>,
    pub notes: Vec<Note>,
    /// It is drawn over the board.
    pub banner: Option<Note>,
}

impl<'a> Scene<'a> {
    /// A game under the names of its rules and mode, with no other words yet.
    pub fn new(game: &'a Game, tiles: Tiles) -> Scene<'a> {
        let (rules, mode) = (game.rules.name, game.mode.name);
        let (title, short_title) =
            if game.mode.has_purpose() { (format!("{rules} {mode}"), mode) } else { (rules.into(), rules) };
        let (stats, legend, own_keys, notes) = Default::default();
        let is_bare = game.rules.panels == PanelSet::Bare;
        Scene {
            game,
            tiles,
            hidden: false,
            is_bare,
            title,
            short_title,
            stats,
            legend,
            own_keys,
            notes,
            banner: None,
            dealt: None,
        }
    }

    pub fn of_seat(seat: &'a Seat, look: &Look) -> Scene<'a> {
        let dealt = (seat.game.rules.panels == PanelSet::Counts).then_some(seat.tally.dealt);
        Scene { dealt, ..Scene::new(&seat.game, Tiles::of(&seat.game, look)) }
    }

    /// Where a menu goes: in place of the board, if that is large enough.
    pub fn menu_area(game: &Game, layout: &Layout, area: Rect) -> Rect {
        let is_plain = game.rules.panels == PanelSet::Bare && area.size().holds(plain::SIZE);
        let wall = if is_plain { plain::WALL } else { layout.wall };
        if wall.size().holds(SMALLEST) { wall } else { area }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.is_bare && area.size().holds(plain::SIZE) {
            let field = plain::draw(canvas, self.game, self.shown_tiles(), &self.stats, &self.notes);
            self.draw_banner(canvas, field);
        } else {
            self.draw_in(canvas, &Layout::fit(area, self.game.rules));
        }
    }

    pub fn draw_in(&self, canvas: &mut Canvas, layout: &Layout) {
        draw_wall(canvas, layout, &[&self.title, self.short_title]);
        if layout.right.width > 0 {
            self.draw_panels(Panels { canvas, scale: layout.scale }, layout);
        }
        let (field, round_up) = (layout.field(), i32::from(layout.scale == Scale::Half));
        let waiting = layout.scale.rows(self.game.incoming.rows() as i32 + round_up);
        // The meter of waiting garbage is the left wall itself.
        let meter = Rect { x: layout.wall.x, width: 1, ..field.below((field.height - waiting).max(0)) };
        canvas.fill(meter, '█', canvas.tone(Tone::Bad));
        draw_tiles(canvas, layout, self.shown_tiles(), Tiles::cells());
        self.draw_banner(canvas, field);
    }

    fn shown_tiles(&self) -> &Tiles {
        if self.hidden { &Tiles::BLANK } else { &self.tiles }
    }

    fn draw_banner(&self, canvas: &mut Canvas, field: Rect) {
        let Some(Note { text, tone }) = &self.banner else { return };
        let lines = wrap(text, field.width as usize - 2);
        let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0);
        let banner = field.centre(Size::new((width + 6).min(field.width), lines.len() as i32 + 2));
        canvas.fill(banner, ' ', Style::PLAIN);
        canvas.frame(banner, canvas.tone(*tone));
        for (row, line) in (1..).zip(&lines) {
            canvas.centred(banner, row, line, canvas.tone(*tone));
        }
    }

    fn draw_panels(&self, mut panels: Panels, layout: &Layout) {
        let (game, scale) = (self.game, layout.scale);
        let shown = |pieces: Vec<Piece>| if self.hidden { Vec::new() } else { pieces };
        let held = shown(game.hold.map(|kind| game.rules.new_piece(kind)).into_iter().collect());
        let has_hold = game.rules.allows(Action::Hold);
        let previews = game.rules.previews.min(panels.canvas.look.previews);
        let look = panels.canvas.look;
        let next =
            shown(game.dealer.previews().take(previews).map(|&piece| look.piece_in(game, piece)).collect());

        let mut right = layout.right;
        let mut rest = layout.left.unwrap_or(Rect { width: scale.panel(), ..right });
        if has_hold {
            let x = if scale == Scale::Half { rest.x } else { rest.right() - scale.panel() };
            rest = Rect { x: rest.x, ..panels.pieces(Rect { x, ..rest }, "HOLD", 1, &held) };
        }
        match layout.left {
            _ if previews == 0 => {}
            Some(_) => right = panels.pieces(right, "NEXT", previews, &next),
            None => rest = panels.pieces(rest, "NEXT", previews.min(3), &next),
        }
        rest = panels.own_keys(rest, &self.own_keys);
        let gap = i32::from(scale != Scale::Half);
        // A pause hides the falling piece, which the counts would give away.
        if let Some(dealt) = self.dealt.filter(|_| !self.hidden) {
            let counts = COUNTED.map(|kind| (look.block_in(game, Block::of(kind)), dealt[kind as usize]));
            if layout.left.is_some() {
                right = panels.counts(right.below(gap), &counts);
            } else if rest.height as usize > counts.len() + 3 * self.stats.len() + self.notes.len() {
                rest = panels.counts(rest.below(gap), &counts).below(gap);
            }
        }
        let is_roomy = layout.left.is_some() && scale != Scale::Half;
        let needed: usize = self.notes.iter().map(|note| wrap(&note.text, rest.width as usize).len()).sum();
        let note_rows = (needed as i32).max(if is_roomy { NOTE_ROWS } else { 2 });
        rest = panels.stats(rest.below(i32::from(is_roomy)), &self.stats, note_rows);
        panels.notes(rest, &self.notes);

        let beside =
            Rect { x: right.x + scale.panel() + 1, width: right.width - scale.panel() - 1, ..layout.right };
        let mut spots = [right.below(gap), beside.below(gap)];
        if scale != Scale::Half && spots[0].height < self.legend.len() as i32 {
            spots.reverse();
        }
        for spot in spots.into_iter().filter(|_| layout.left.is_some()) {
            if panels.legend(spot, &self.legend) {
                return;
            }
        }
        if layout.wall.bottom() < panels.canvas.size.height {
            draw_key_row(panels.canvas, &self.legend);
        }
    }
}
