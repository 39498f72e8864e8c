//! Where the board and its panels go in a window of any size.

use super::{Rect, Size};
use crate::game::{HEIGHT, Rules, WIDTH};

/// Rows above the top that show where pieces start there.
pub const SKY_SHOWN: i32 = 2;
pub const SMALLEST: Size = Size::new(22, 12);
/// Room for a name and its value in one row.
pub const WIDE_PANEL: i32 = 18;
const LEGEND: i32 = 23;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Two cells to a character, one above the other.
    Half,
    Normal,
    Double,
}

impl Scale {
    pub fn columns(self, cells: i32) -> i32 {
        cells << self as i32
    }

    pub fn rows(self, cells: i32) -> i32 {
        self.columns(cells) / 2
    }

    /// The field with its wall, and what shows above the top.
    pub fn wall(self, rules: &Rules) -> Size {
        let sky = self.rows(rules.hidden_rows.min(SKY_SHOWN));
        Size::new(self.columns(WIDTH) + 2, sky.max(1) + self.rows(HEIGHT) + 1)
    }

    /// The width of a panel that holds a preview.
    pub fn panel(self) -> i32 {
        if self == Scale::Half { 10 } else { self.columns(4) + 4 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub scale: Scale,
    /// The area of the field with its wall, and of what shows above the top.
    pub wall: Rect,
    /// The rows that show above the top.
    pub sky: i32,
    /// None in a narrow window, where the essentials share the right panel.
    pub left: Option<Rect>,
    pub right: Rect,
}

impl Layout {
    pub fn fit(area: Rect, rules: &Rules) -> Layout {
        let (sky, wall_size) = (rules.hidden_rows.min(SKY_SHOWN), |scale: Scale| scale.wall(rules));
        let fits = |scale: Scale, panels: i32, spare_rows: i32| {
            area.width >= wall_size(scale).width + panels * scale.panel()
                && area.height >= wall_size(scale).height + spare_rows
        };
        let smaller = if fits(Scale::Normal, 1, 0) { Scale::Normal } else { Scale::Half };
        let scale = if fits(Scale::Double, 2, 1) { Scale::Double } else { smaller };
        let mut wall = area.centre(wall_size(scale));
        let (spare, left_wants) = (area.width - wall.width, scale.panel().max(WIDE_PANEL) + 1);
        let left_width = if fits(scale, 2, 0) {
            // The keys go beside a tall frame of previews, even if that moves the board off centre.
            let right_wants =
                LEGEND + if scale == Scale::Normal && rules.previews > 1 { scale.panel() + 1 } else { 0 };
            (spare / 2).min((spare - right_wants).max(left_wants))
        } else {
            (spare - scale.panel()) / 2
        };
        wall.x = area.x + left_width;
        let gap = i32::from(left_width > scale.panel());
        let shown = left_width.min(left_wants);
        let left = fits(scale, 2, 0).then_some(Rect { x: wall.x - shown, width: shown - gap, ..wall });
        let gap = i32::from(area.right() - wall.right() > scale.panel());
        let right = Rect { x: wall.right() + gap, width: area.right() - wall.right() - gap, ..wall };
        Layout { scale, wall, sky, left, right }
    }

    /// The 10 by 20 cells.
    pub fn field(&self) -> Rect {
        let height = self.scale.rows(HEIGHT);
        Rect::new(self.wall.x + 1, self.wall.bottom() - 1 - height, self.wall.width - 2, height)
    }
}
