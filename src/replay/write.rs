//! A replay as text.

use std::fmt::{self, Display, Formatter};

use super::{Replay, TimedInput, VERSION};
use crate::game::Input;
use crate::game::board::row_to_text;
use crate::game::rules::REVISION;

impl Display for Replay {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let setup = &self.setup;
        writeln!(out, "modoki replay {VERSION}")?;
        writeln!(out, "rules {}/{REVISION}", setup.rules.name)?;
        writeln!(out, "mode {}", setup.mode.name)?;
        writeln!(out, "level {}", setup.level)?;
        writeln!(out, "seed {}", setup.seed)?;
        let numbers = [
            ("das", setup.tuning.move_delay),
            ("arr", setup.tuning.move_interval),
            ("soft-drop", setup.tuning.drop_interval),
            ("charged", Some(setup.charged).filter(|&ticks| ticks > 0)),
        ];
        for (name, number) in numbers {
            number.map(|number| writeln!(out, "{name} {number}")).transpose()?;
        }
        if !setup.queue.is_empty() {
            writeln!(out, "queue {}", setup.queue.iter().map(|kind| kind.letter()).collect::<String>())?;
        }
        for row in &setup.rows {
            writeln!(out, "row {}", row_to_text(row))?;
        }
        for input in &self.inputs {
            writeln!(out, "{input}")?;
        }
        writeln!(out, "end {}", self.end)
    }
}

impl Display for TimedInput {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let sign = match self.input {
            Input::Tap(_) => "",
            Input::Press(_) => "+",
            Input::Release(_) => "-",
        };
        write!(out, "{} {sign}{}", self.tick, self.input.action().name())
    }
}
