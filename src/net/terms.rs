//! What one side says that it plays. It travels as the heading of a replay, on one line.

use std::fmt::{self, Display, Formatter};

use crate::game::{Personal, Setup};
use crate::replay::{self, Replay};
use crate::round::{Name, People, Series, Side, Venue};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// With the sender's own level and handling, and an empty board.
    pub setup: Setup,
    pub name: Name,
    pub first_to: u32,
    /// The level at which the sender expects the other to start.
    pub rival_level: u32,
}

impl Terms {
    pub fn read(text: &str) -> Result<Terms, String> {
        let mut heading = String::new();
        for line in text.split(';') {
            heading += &match line.strip_prefix("name ") {
                Some(name) => format!("name {}\n", Name::of_friend(name)),
                None => format!("{line}\n"),
            };
        }
        let replay = replay::parse(&(heading + "end 0\n")).map_err(|remark| remark.cause)?;
        let people = replay.people.ok_or("it is not a round between people")?;
        // Whatever else a heading can hold, such as a board or a queue, is left behind.
        let Setup { rules, mode, goal, level, seed, tuning, aids, .. } = replay.setup;
        Ok(Terms {
            setup: Setup { rules, mode, goal, level, seed, tuning, aids, ..Setup::default() },
            name: people.name(Side::First).clone(),
            first_to: people.series.first_to,
            rival_level: people.second.level,
        })
    }

    pub fn is_same_game(&self, setup: &Setup) -> bool {
        (self.setup.rules, self.setup.mode, self.setup.goal) == (setup.rules, setup.mode, setup.goal)
    }
}

impl Display for Terms {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let people = People {
            venue: Venue::Network,
            host: Side::First,
            names: [self.name.clone(), Name::of_friend("")],
            second: Personal { level: self.rival_level, ..Setup::default().personal() },
            series: Series::first_to(self.first_to),
        };
        let replay = Replay { setup: self.setup.clone(), people: Some(people), ..Replay::default() };
        out.write_str(&replay.heading().trim_end().replace('\n', ";"))
    }
}
