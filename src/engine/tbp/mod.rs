//! TBP, the community's bot protocol: a JSON message on each line.

mod guest;
mod serve;

use std::io::{BufRead, Read};

use serde_json::{Value, json};

pub use guest::{Guest, Link};
pub use serve::serve;

use super::{Placement, Shapes};
use crate::game::location::Location;
use crate::game::{Kind, Spin};

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];
const SPINS: [(Spin, &str); 3] = [(Spin::None, "none"), (Spin::Mini, "mini"), (Spin::Full, "full")];
const LONGEST_LINE: u64 = 1 << 20;

/// Lines that are no message are passed over, as the protocol asks of unknown ones.
fn messages(mut source: impl BufRead) -> impl Iterator<Item = Value> {
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut source)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&length| length > 0)
            .map(|_| line)
    });
    lines.filter_map(|line| serde_json::from_slice(&line).ok())
}

fn read_kind(value: &Value) -> Option<Kind> {
    Kind::from_letter(value.as_str()?.parse().ok()?)
}

/// None if it is malformed or outside the board.
fn read_move(shapes: &Shapes, value: &Value) -> Option<Placement> {
    let at = &value["location"];
    let coordinate =
        |name: &str| at[name].as_i64().filter(|number| (0..40).contains(number)).map(|number| number as i32);
    let orientation = ORIENTATIONS.iter().position(|&name| at["orientation"] == name)? as u8;
    let location =
        Location { kind: read_kind(&at["type"])?, orientation, x: coordinate("x")?, y: coordinate("y")? };
    let spin = SPINS
        .iter()
        .find(|(_, name)| value["spin"] == *name && location.kind == Kind::T)
        .map_or(Spin::None, |&(spin, _)| spin);
    shapes.covering(location.kind, location.place(), spin)
}

fn write_move(shapes: &Shapes, placement: Placement) -> Value {
    let Location { kind, orientation, x, y } = Location::of(&shapes.piece(placement));
    let location =
        json!({"type": kind.letter(), "orientation": ORIENTATIONS[usize::from(orientation)], "x": x, "y": y});
    json!({"location": location, "spin": SPINS[placement.spin as usize].1})
}
