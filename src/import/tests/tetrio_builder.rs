//! Writes small TETR.IO files for tests.
//!
//! A [`TetrioGame`] is one player's game. It has a clock that starts at frame 0, and each call adds events at
//! that clock. The test states the totals itself, so that they are independent of the simulator.

use serde_json::{Value, json};

/// The two layouts of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Old,
    New,
}

impl Container {
    pub const BOTH: [Container; 2] = [Container::Old, Container::New];

    fn date(self) -> &'static str {
        match self {
            Container::Old => "2023-03-04T12:00:00.000Z",
            Container::New => "2026-05-06T12:00:00.000Z",
        }
    }
}

/// The frames from the arrival of an attack to its confirmation, in [`TetrioGame::attack_at`].
pub const CONFIRMATION_FRAMES: u32 = 5;

#[derive(Clone)]
pub struct TetrioGame {
    name: String,
    options: Value,
    handling: Value,
    /// The events, as the new layout has them.
    events: Vec<Value>,
    frame: u32,
    subframe: f64,
    frames_per_piece: u32,
    attack_count: u32,
    totals: Value,
    reason: &'static str,
    board: Option<Value>,
}

/// Copies the members of one JSON object into another.
pub fn merge(object: &mut Value, members: Value) {
    for (key, value) in members.as_object().unwrap() {
        object[key] = value.clone();
    }
}

impl TetrioGame {
    /// Creates a game with the default options, in which the player places no piece and tops out.
    pub fn new(seed: i64) -> TetrioGame {
        TetrioGame {
            name: "ann".to_owned(),
            options: json!({"seed": seed, "allow180": true}),
            handling: json!({"arr": 0, "das": 8, "dcd": 0, "sdf": 41, "safelock": false, "cancel": false}),
            events: Vec::new(),
            frame: 0,
            subframe: 0.0,
            frames_per_piece: 30,
            attack_count: 0,
            totals: json!({"piecesplaced": 0, "lines": 0, "garbage": {"attack": 0, "cleared": 0}}),
            reason: "topout",
            board: None,
        }
    }

    /// Creates a game with the options of Tetra League in 2026.
    pub fn league(seed: i64) -> TetrioGame {
        TetrioGame::new(seed).options(json!({
            "gmargin": 7200, "gincrease": 0.0035, "garbagemargin": 10800, "garbageincrease": 0.008,
            "openerphase": 14, "spinbonuses": "all-mini+", "b2bcharging": true, "b2bcharge_base": 3,
            "allclear_garbage": 5, "allclear_b2b": 1, "garbagespecialbonus": true,
        }))
    }

    pub fn named(mut self, name: &str) -> TetrioGame {
        self.name = name.to_owned();
        self
    }

    /// Adds or replaces the options that are members of this object.
    pub fn options(mut self, options: Value) -> TetrioGame {
        merge(&mut self.options, options);
        self
    }

    pub fn without_option(mut self, name: &str) -> TetrioGame {
        self.options.as_object_mut().unwrap().remove(name);
        self
    }

    /// Replaces the settings of the handling that are members of this object.
    pub fn handling(mut self, handling: Value) -> TetrioGame {
        merge(&mut self.handling, handling);
        self
    }

    /// Sets the clock. The fraction of `frames` is the subframe, to the nearest tenth.
    pub fn at(mut self, frames: f64) -> TetrioGame {
        self.frame = frames as u32;
        self.subframe = (frames.fract() * 10.0).round() / 10.0;
        self
    }

    /// Adds an event of any kind, without advancing the clock.
    pub fn event(mut self, kind: &str, data: Value) -> TetrioGame {
        self.events.push(json!({"frame": self.frame, "type": kind, "data": data}));
        self
    }

    /// Presses a key, such as `moveLeft`, without advancing the clock.
    pub fn press(self, key: &str) -> TetrioGame {
        let data = json!({"key": key, "subframe": self.subframe});
        self.event("keydown", data)
    }

    pub fn release(self, key: &str) -> TetrioGame {
        let data = json!({"key": key, "subframe": self.subframe});
        self.event("keyup", data)
    }

    /// Presses and releases a key, without advancing the clock.
    pub fn tap(self, key: &str) -> TetrioGame {
        self.press(key).release(key)
    }

    /// Sets the time that each later piece of [`TetrioGame::place`] takes. It starts as 30 frames.
    pub fn pace(mut self, frames_per_piece: u32) -> TetrioGame {
        self.frames_per_piece = frames_per_piece;
        self
    }

    /// Places one piece for each word, and adds it to the total of pieces. Each letter taps a key, two frames
    /// after the last, and the piece is hard-dropped when its time is up.
    ///
    /// `<` and `>` move, `c`, `a` and `f` rotate clockwise, counter-clockwise and by 180, `h` holds, and `.`
    /// does nothing.
    pub fn place(mut self, words: &str) -> TetrioGame {
        for word in words.split_whitespace() {
            let drop_frame = self.frame + self.frames_per_piece;
            for letter in word.chars().filter(|&letter| letter != '.') {
                self.frame += 2;
                self = self.tap(key_of(letter));
            }
            self.frame = drop_frame;
            self = self.tap("hardDrop");
            self.totals["piecesplaced"] = json!(self.totals["piecesplaced"].as_u64().unwrap() + 1);
        }
        self
    }

    /// Adds a message about garbage at `frame`. `kind` is `interaction` or `interaction_confirm`.
    pub fn garbage_message(mut self, frame: u32, kind: &str, mut payload: Value) -> TetrioGame {
        payload["type"] = json!("garbage");
        self.events.push(json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": payload}}));
        self
    }

    /// Adds an attack that arrives at `frame`, and its confirmation. `acknowledged` is the number of this
    /// player's attacks that the opponent had received when they made it.
    pub fn attack_at(mut self, frame: u32, rows: u32, acknowledged: u32) -> TetrioGame {
        self.attack_count += 1;
        let payload = json!({"amt": rows, "iid": self.attack_count, "ackiid": acknowledged});
        self.garbage_message(frame, "interaction", payload.clone()).garbage_message(
            frame + CONFIRMATION_FRAMES,
            "interaction_confirm",
            payload,
        )
    }

    /// Replaces the totals that are members of this object, such as `piecesplaced`, `lines` or `score`.
    pub fn totals(mut self, totals: Value) -> TetrioGame {
        merge(&mut self.totals, totals);
        self
    }

    /// Sets the totals of lines, of attack, and of the rows of garbage that were cleared.
    pub fn cleared(self, lines: u32, attack: u32, garbage_rows: u32) -> TetrioGame {
        self.totals(json!({"lines": lines, "garbage": {"attack": attack, "cleared": garbage_rows}}))
    }

    /// Sets why the game ended: `winner`, `clear`, `topout` or `garbagesmash`. It ends at the clock.
    pub fn ends_with(mut self, reason: &'static str) -> TetrioGame {
        self.reason = reason;
        self
    }

    /// Records a final board, given its lowest rows from the top down. `.` is empty, and `#` is garbage.
    pub fn final_board(mut self, rows: &[&str]) -> TetrioGame {
        let to_cell = |letter: char| match letter {
            '.' => Value::Null,
            '#' => json!("gb"),
            _ => json!(letter),
        };
        let all_rows = std::iter::repeat_n(&"..........", 40 - rows.len()).chain(rows);
        self.board = Some(all_rows.map(|row| row.chars().map(to_cell).collect::<Value>()).collect());
        self
    }

    fn milliseconds(&self) -> f64 {
        f64::from(self.frame) * 1000.0 / 60.0
    }

    /// Returns the object that holds the game's events.
    fn to_json(&self, container: Container) -> Value {
        let mut options = self.options.clone();
        merge(&mut options, json!({"username": self.name, "handling": self.handling}));
        let mut events = self.events.clone();
        events.sort_by_key(|event| event["frame"].as_u64());
        events.insert(0, json!({"frame": 0, "type": "start", "data": {}}));
        let end_event = |data: Value| json!({"frame": self.frame, "type": "end", "data": data});
        let final_state = self.board.as_ref().map_or(json!({}), |board| json!({"board": board}));
        match container {
            Container::Old => {
                options["version"] = json!(15);
                for event in events.iter_mut().filter(|event| event["type"] == "ige") {
                    event["data"] = json!({"type": "ige", "data": event["data"]});
                }
                let start_state = json!({"options": options, "game": {"handling": self.handling}});
                events.insert(0, json!({"frame": 0, "type": "full", "data": start_state}));
                let export = json!({"stats": self.totals, "game": final_state});
                events.push(end_event(json!({"reason": self.reason, "export": export})));
                json!({"frames": self.frame, "events": events})
            }
            Container::New => {
                options["version"] = json!(19);
                events.push(end_event(json!({"game": final_state})));
                let mut totals = json!({"finaltime": self.milliseconds()});
                merge(&mut totals, self.totals.clone());
                let results = json!({"stats": totals, "gameoverreason": self.reason});
                json!({"frames": self.frame, "events": events, "options": options, "results": results})
            }
        }
    }

    /// Returns a `.ttr` file of this game in a mode such as `40l`, `blitz` or `custom`.
    pub fn to_solo_file(&self, container: Container, mode: &str) -> Value {
        let game = self.to_json(container);
        let date = container.date();
        match container {
            Container::Old => {
                let end_context = json!({"finalTime": self.milliseconds()});
                json!({"gametype": mode, "ts": date, "endcontext": end_context, "data": game})
            }
            Container::New => {
                let users = json!([{"username": self.name}]);
                json!({"version": 1, "gamemode": mode, "ts": date, "users": users, "replay": game})
            }
        }
    }
}

fn key_of(letter: char) -> &'static str {
    match letter {
        '<' => "moveLeft",
        '>' => "moveRight",
        'c' => "rotateCW",
        'a' => "rotateCCW",
        'f' => "rotate180",
        'h' => "hold",
        _ => panic!("{letter} does not stand for a key"),
    }
}

/// Returns a `.ttrm` file of a Tetra League match with these rounds.
pub fn match_file(container: Container, rounds: &[[TetrioGame; 2]]) -> Value {
    let date = container.date();
    match container {
        Container::Old => {
            let to_round = |games: &[TetrioGame; 2]| {
                let replays = games.each_ref().map(|game| game.to_json(container));
                json!({"replays": replays})
            };
            let rounds: Value = rounds.iter().map(to_round).collect();
            json!({"gametype": "league", "ts": date, "endcontext": [], "data": rounds})
        }
        Container::New => {
            let to_entry =
                |game: &TetrioGame| json!({"username": game.name, "replay": game.to_json(container)});
            let rounds: Value = rounds.iter().map(|games| json!(games.each_ref().map(to_entry))).collect();
            json!({"version": 1, "gamemode": "league", "ts": date, "users": [], "replay": {"rounds": rounds}})
        }
    }
}
