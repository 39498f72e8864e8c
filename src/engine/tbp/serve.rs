//! Our side as the bot.

use std::cell::RefCell;
use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{messages, read_kind, read_move, write_move};
use crate::engine::node::{Node, RIVAL_CAUTION};
use crate::engine::search::Ranking;
use crate::engine::stack::Stack;
use crate::engine::{Position, Shapes, Style, Thinker};
use crate::game::rules::MODERN;
use crate::game::{Kind, Streak};

const SUGGESTED: usize = 5;
const FIRST_WAIT: Duration = Duration::from_millis(30);

/// The frontend's game, as it has told it.
struct Told {
    node: Node,
    /// The current piece first.
    queue: Vec<Kind>,
    has_seen_garbage: bool,
}

impl Told {
    fn start(message: &Value) -> Option<Told> {
        let rows = message["board"]
            .as_array()?
            .iter()
            .map(|row| row.as_array().filter(|row| row.len() == 10))
            .collect::<Option<Vec<_>>>()?;
        let mut stack = Stack::from_rows(
            rows.iter()
                .map(|row| row.iter().rev().fold(0, |bits, cell| bits << 1 | u16::from(!cell.is_null()))),
        );
        stack.clear();
        let streak = Streak {
            clears: message["combo"].as_u64().unwrap_or(0).min(1000) as u32,
            back_to_back: message["back_to_back"] == true,
        };
        Some(Told {
            node: Node { reserve: read_kind(&message["hold"]), streak, ..Node::new(stack) },
            queue: message["queue"].as_array()?.iter().map(read_kind).collect::<Option<_>>()?,
            has_seen_garbage: rows.iter().copied().flatten().any(|cell| cell == "G"),
        })
    }

    fn play(mut self, shapes: &Shapes, message: &Value) -> Option<Told> {
        let placement = read_move(shapes, &message["move"])
            .filter(|&placement| self.node.stack.has_room(shapes, placement))?;
        let mut queue = self.queue.into_iter();
        let current = queue.next()?;
        if placement.kind != current
            && self.node.reserve.replace(current).or_else(|| queue.next()) != Some(placement.kind)
        {
            return None;
        }
        self.node.place(shapes, placement);
        Some(Told { queue: queue.collect(), ..self })
    }

    fn position(&self, shapes: &Shapes) -> Option<Position> {
        let (&current, queue) = self.queue.split_first()?;
        let (piece, caution) =
            (self.node.start(shapes, current)?, if self.has_seen_garbage { RIVAL_CAUTION } else { 0 });
        Some(Position {
            style: Style::Attack,
            node: self.node,
            piece,
            may_hold: true,
            uses_hold: true,
            queue: queue.to_vec(),
            caution,
            tidiness: 0,
        })
    }
}

/// Thinks from each change of the position until the next message.
pub fn serve(input: impl BufRead + Send + 'static, out: &mut dyn Write) -> io::Result<()> {
    let (sender, inbox) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || messages(input).try_for_each(|message| sender.send(message)))?;
    let mut send = |message: Value| writeln!(out, "{message}").and_then(|()| out.flush());
    send(
        json!({"type": "info", "name": "modoki", "version": env!("CARGO_PKG_VERSION"), "author": "modoki", "features": []}),
    )?;

    let (shapes, mut thinker) = (Shapes::new(&MODERN, false), Thinker::default());
    let (mut told, mut thought): (Option<Told>, Option<(Ranking, Duration)>) = (None, None);
    let (mut changed_at, mut last_wait) = (Instant::now(), FIRST_WAIT);
    let next: RefCell<Option<Value>> = RefCell::new(None);
    let has_message = || {
        let mut next = next.borrow_mut();
        *next = next.take().or_else(|| {
            inbox.try_recv().map_or_else(
                |error| (error == mpsc::TryRecvError::Disconnected).then(|| json!({"type": "quit"})),
                Some,
            )
        });
        next.is_some()
    };
    let mut think = |told: &Option<Told>, expected: Duration, stop: &dyn Fn() -> bool| {
        let (position, began) = (told.as_ref()?.position(&shapes)?, Instant::now());
        Some((thinker.think(&shapes, &position, expected, stop), began.elapsed()))
    };
    loop {
        if thought.is_none() && !has_message() {
            thought = think(&told, last_wait.saturating_sub(changed_at.elapsed()), &has_message);
        }
        let Some(message) = next.take().or_else(|| inbox.recv().ok()) else { return Ok(()) };
        match message["type"].as_str().unwrap_or_default() {
            "rules" => send(json!({"type": "ready"}))?,
            "suggest" => {
                last_wait = changed_at.elapsed();
                thought = thought.or_else(|| think(&told, Duration::ZERO, &|| true));
                let best = thought.iter().flat_map(|(ranking, _)| ranking.moves.iter().take(SUGGESTED));
                let moves: Vec<Value> = best.map(|rated| write_move(&shapes, rated.placement)).collect();
                let (nodes, seconds) = thought
                    .as_ref()
                    .map_or((0, 1.0), |(ranking, spent)| (ranking.nodes, spent.as_secs_f64()));
                send(
                    json!({"type": "suggestion", "moves": moves, "move_info": {"nodes": nodes, "nps": nodes as f64 / seconds}}),
                )?;
            }
            "quit" => return Ok(()),
            kind @ ("start" | "play" | "new_piece" | "stop") => {
                (thought, changed_at) = (None, Instant::now());
                told = match kind {
                    "start" => Told::start(&message),
                    "play" => told.and_then(|told| told.play(&shapes, &message)),
                    "new_piece" => told
                        .zip(read_kind(&message["piece"]))
                        .map(|(told, piece)| Told { queue: [told.queue, vec![piece]].concat(), ..told }),
                    _ => None,
                };
            }
            _ => {}
        }
    }
}
