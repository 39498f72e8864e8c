//! Parses the events of one player's game: their key presses, and the garbage that they were sent.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::game::garbage::MAX_WAITING_ROWS;
use crate::game::{Action, WIDTH};
use crate::import::ImportError;
use crate::import::json::{is_object, parse_part};
use crate::import::members::Members;
use crate::support::text::quoted;

/// Which of TETR.IO's two layouts a file has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Old,
    New,
}

/// An event whose data has not been parsed yet.
#[derive(Deserialize)]
pub struct RawEvent<'a> {
    pub frame: u32,
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

pub struct TimedEvent {
    /// The frame, of which there are 60 in a second.
    pub frame: u32,
    pub event: Event,
}

pub enum Event {
    Key(KeyEvent),
    /// An attack has arrived, and can be cancelled from now on.
    Attack(IncomingAttack),
    /// The server has confirmed the attack with this id. It can rise some time after that.
    Confirmation {
        id: u64,
    },
}

pub struct KeyEvent {
    /// What the key does, or `None` for one that does nothing in the game, such as the key for the chat.
    pub action: Option<Action>,
    pub is_down: bool,
    /// The fraction of the frame that had passed, from 0 to 1.
    pub subframe: f64,
    /// Whether the key was already down when the game began.
    pub was_held_at_start: bool,
}

#[derive(Clone, Copy)]
pub struct IncomingAttack {
    pub id: u64,
    pub rows: u32,
    /// The number of the last of this player's attacks that the opponent had received, if the file has it.
    pub acknowledged: Option<u64>,
    /// The column of the hole. Only old files have it, and in others it follows from the seed.
    pub hole_column: Option<usize>,
}

#[derive(Deserialize)]
struct KeyData<'a> {
    #[serde(borrow)]
    key: Cow<'a, str>,
    /// This is kept as text, because the JSON parser can be out by one bit for a number with many digits.
    #[serde(borrow)]
    subframe: Option<&'a RawValue>,
    hoisted: Option<bool>,
}

impl<'a> RawEvent<'a> {
    pub fn parse_data<T: Deserialize<'a>>(&self) -> Result<T, ImportError> {
        let data = self.data.ok_or_else(|| self.damaged("has no data"))?;
        // Naming the event takes time, so that is left until something is wrong with it.
        serde_json::from_str(data.get()).or_else(|_| parse_part(data, &self.name()))
    }

    pub fn has_data(&self) -> bool {
        self.data.is_some_and(is_object)
    }

    fn name(&self) -> String {
        format!("the {} event at frame {}", quoted(&self.kind), self.frame)
    }

    fn damaged(&self, fault: &str) -> ImportError {
        ImportError::damaged(format!("{} {fault}", self.name()))
    }

    fn to_key_event(&self, is_down: bool) -> Result<Event, ImportError> {
        let data: KeyData = self.parse_data()?;
        let subframe = data.subframe.map_or(Some(0.0), |text| text.get().parse().ok());
        let Some(subframe) = subframe.filter(|subframe| (0.0..=1.0).contains(subframe)) else {
            return Err(self.damaged("has a subframe that is not between 0 and 1"));
        };
        let action = match data.key.as_ref() {
            "moveLeft" => Some(Action::Left),
            "moveRight" => Some(Action::Right),
            "softDrop" => Some(Action::SoftDrop),
            "hardDrop" => Some(Action::HardDrop),
            "rotateCW" => Some(Action::RotateCw),
            "rotateCCW" => Some(Action::RotateCcw),
            "rotate180" => Some(Action::Rotate180),
            "hold" => Some(Action::Hold),
            key @ ("undo" | "redo" | "retry") if is_down => {
                return Err(ImportError::unsupported(format!("a game in which the {key} key was used")));
            }
            _ => None,
        };
        let was_held_at_start = data.hoisted == Some(true);
        Ok(Event::Key(KeyEvent { action, is_down, subframe, was_held_at_start }))
    }

    /// Returns the server's message in an `ige` event. In the old layout it is inside another one.
    fn message(&self, layout: Layout) -> Result<Option<Members<'a>>, ImportError> {
        let Some(data) = self.data.filter(|data| is_object(data)) else { return Ok(None) };
        let outer = Members::parse(data, "a message from the server")?;
        match layout {
            Layout::Old => outer.object("data"),
            Layout::New => Ok(Some(outer)),
        }
    }

    /// Returns `None` if the server's message is not about garbage.
    fn to_garbage_event(&self, layout: Layout) -> Result<Option<Event>, ImportError> {
        let Some(message) = self.message(layout)? else { return Ok(None) };
        let is_confirmation = match message.text("type").as_deref() {
            Some("interaction") => false,
            Some("interaction_confirm") => true,
            Some(_) | None => return Ok(None),
        };
        let Some(payload) = message.object("data")? else { return Ok(None) };
        if payload.text("type").as_deref() != Some("garbage") {
            return Ok(None);
        }

        // Files of 2022 have no `iid`.
        let id = match payload.whole("iid")? {
            Some(id) => id,
            None => message.whole("cid")?.ok_or_else(|| self.damaged("has no id"))?,
        };
        if is_confirmation {
            return Ok(Some(Event::Confirmation { id }));
        }
        let rows = payload.whole("amt")?.filter(|&rows| rows <= MAX_WAITING_ROWS);
        let rows = rows.ok_or_else(|| self.damaged("has no possible number of rows"))?;
        let hole_column = payload.whole("column")?;
        if hole_column.is_some_and(|column| column >= WIDTH as usize) {
            return Err(self.damaged("has a hole outside the board"));
        }
        let acknowledged = payload.whole("ackiid")?;
        Ok(Some(Event::Attack(IncomingAttack { id, rows, acknowledged, hole_column })))
    }
}

/// Returns the events that affect the game, up to its `end` event.
pub fn parse_events(raw_events: &[RawEvent], layout: Layout) -> Result<Vec<TimedEvent>, ImportError> {
    let mut events = Vec::new();
    for raw in raw_events {
        let event = match raw.kind.as_ref() {
            "keydown" => Some(raw.to_key_event(true)?),
            "keyup" => Some(raw.to_key_event(false)?),
            "ige" => raw.to_garbage_event(layout)?,
            "end" => break,
            _ => None,
        };
        events.extend(event.map(|event| TimedEvent { frame: raw.frame, event }));
    }
    Ok(events)
}
