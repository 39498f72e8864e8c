//! Where the two boards of a match and the scoreboard between them go, in a window of any size.

use super::layout::{Layout, SKY_SHOWN, SMALLEST, Scale};
use super::{Rect, Size};
use crate::game::Rules;

/// The scoreboard's width: the least at half size, the least otherwise, and the most.
const NARROWEST: i32 = 10;
const USUAL: i32 = 12;
const WIDEST: i32 = 18;

/// Who looks at the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// The first seat's player, whose panels come before the other's.
    One,
    /// Both players, who get the same.
    Both,
}

impl Seating {
    /// How many panels each board may have, the roomiest first.
    fn panel_counts(self) -> &'static [[i32; 2]] {
        match self {
            Seating::One => &[[2, 2], [2, 1], [2, 0], [1, 0]],
            Seating::Both => &[[2, 2], [1, 1]],
        }
    }

    pub fn smallest(self) -> Size {
        let second_panel = if self == Seating::Both { 0 } else { Scale::Half.panel() };
        Size::new(2 * SMALLEST.width + NARROWEST - second_panel, SMALLEST.height)
    }
}

pub struct Court {
    pub seats: [Layout; 2],
    pub scoreboard: Rect,
}

impl Court {
    pub fn fit(window: Rect, rules: &Rules, seating: Seating) -> Court {
        let counts = seating.panel_counts();
        let boards_width = |scale: Scale, [first, second]: [i32; 2]| {
            2 * scale.wall(rules).width + (first + second) * scale.panel()
        };
        let fitting = |scale: Scale| {
            let scoreboard = if scale == Scale::Half { NARROWEST } else { USUAL };
            let is_high_enough =
                window.height >= scale.wall(rules).height + i32::from(scale == Scale::Double);
            let fits =
                |count: &[i32; 2]| is_high_enough && boards_width(scale, *count) + scoreboard <= window.width;
            Some((scale, counts.iter().copied().find(fits)?))
        };
        let (scale, count) = [Scale::Double, Scale::Normal, Scale::Half]
            .into_iter()
            .find_map(fitting)
            .unwrap_or((Scale::Half, counts[counts.len() - 1]));

        let width = window.width.min(boards_width(scale, count) + WIDEST);
        let mut rest = window.centre(Size::new(width, scale.wall(rules).height));
        let first = seat(&mut rest, scale, rules, count[0]);
        let scoreboard = take(&mut rest, width - boards_width(scale, count));
        Court { seats: [first, seat(&mut rest, scale, rules, count[1])], scoreboard }
    }
}

/// Takes so many columns off the left of an area.
fn take(rest: &mut Rect, width: i32) -> Rect {
    rest.x += width;
    Rect { x: rest.x - width, width, ..*rest }
}

fn seat(rest: &mut Rect, scale: Scale, rules: &Rules, panels: i32) -> Layout {
    let left = (panels == 2).then(|| take(rest, scale.panel()));
    let wall = take(rest, scale.wall(rules).width);
    let right = take(rest, panels.min(1) * scale.panel());
    Layout { scale, wall, sky: rules.hidden_rows.min(SKY_SHOWN), left, right }
}
