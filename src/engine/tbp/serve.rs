//! Our side as the bot.

use std::cell::RefCell;
use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::messages::Lenient::{self, Valid};
use super::messages::{self, FromBot, GARBAGE, Info, MoveInfo, Start, TbpMove, ToBot};
use crate::engine::node::RIVAL_CAUTION;
use crate::engine::{Aim, Node, Position, Shapes, Stack, TimedSearch};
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
    fn new(Start { hold, queue, combo, back_to_back, board, .. }: Start) -> Told {
        let mut stack = Stack::of_cells(board.iter());
        stack.clear();
        let clears = combo.and_then(Lenient::valid).unwrap_or(0).min(1000) as u32;
        let streak = Streak { clears, back_to_back: back_to_back == Some(Valid(true)) };
        let has_seen_garbage = board.as_flattened().contains(&Some(Valid(GARBAGE)));
        let reserve = hold.and_then(Lenient::valid);
        Told { node: Node { reserve, streak, ..Node::new(stack) }, queue, has_seen_garbage }
    }

    /// None if the move cannot be made.
    fn after(mut self, shapes: &Shapes, played: TbpMove) -> Option<Told> {
        let placement = played.placement(shapes).filter(|&place| self.node.stack.has_room(shapes, place))?;
        let mut queue = self.queue.into_iter();
        let mut piece = queue.next().or_else(|| self.node.reserve.take())?;
        if placement.kind != piece {
            piece = self.node.reserve.replace(piece).or_else(|| queue.next())?;
        }
        self.node.place(shapes, placement);
        (placement.kind == piece).then(|| Told { queue: queue.collect(), ..self })
    }

    fn position(&self, shapes: &Shapes) -> Option<Position> {
        let (mut node, mut queue) = (self.node, self.queue.iter().copied());
        // With an empty queue, the piece in hold is all that there is to play.
        let current = queue.next().or_else(|| node.reserve.take())?;
        let position = Position::new(Aim::Attack, node, node.start(shapes, current)?);
        let caution = if self.has_seen_garbage { RIVAL_CAUTION } else { 0 };
        Some(Position { queue: queue.collect(), caution, ..position })
    }
}

/// What a message makes of the game. One that cannot be followed leaves none.
fn follow(told: Option<Told>, message: ToBot, shapes: &Shapes) -> Option<Told> {
    match message {
        ToBot::Start(start) => start.valid().map(Told::new),
        ToBot::Play { r#move } => told?.after(shapes, r#move.valid()?),
        ToBot::NewPiece { piece: Valid(piece) } => {
            told.map(|told| Told { queue: [told.queue, vec![piece]].concat(), ..told })
        }
        _ => None,
    }
}

/// Thinks from each change of the position until the next message.
pub fn serve(input: impl BufRead + Send + 'static, out: &mut dyn Write) -> io::Result<()> {
    let (sender, inbox) = mpsc::sync_channel(64);
    let reader = move || messages::read(input).chain([ToBot::Quit]).try_for_each(|heard| sender.send(heard));
    thread::Builder::new().spawn(reader)?;
    let [name, version, author] = ["modoki", env!("CARGO_PKG_VERSION"), "modoki"].map(str::to_owned);
    messages::write(out, &FromBot::Info(Valid(Info { name, version, author, features: Vec::new() })))?;

    // The search looks for a message again and again, and the loop then takes it from here.
    let waiting: RefCell<Option<ToBot>> = RefCell::new(None);
    let has_message = || {
        waiting.replace_with(|waiting| waiting.take().or_else(|| inbox.try_recv().ok()));
        waiting.borrow().is_some()
    };
    let (shapes, mut search) = (Shapes::new(&MODERN, false), TimedSearch::default());
    let mut think = |told: &Option<Told>, expected: Duration, stop: &dyn Fn() -> bool| {
        let (position, began) = (told.as_ref()?.position(&shapes)?, Instant::now());
        let ranking = search.think(&shapes, &position, expected, stop);
        let nps = ranking.nodes as f64 / began.elapsed().as_secs_f64();
        Some((ranking.placements(), MoveInfo { nodes: ranking.nodes, nps }))
    };
    let (mut told, mut thought, mut changed_at, mut last_wait) = (None, None, Instant::now(), FIRST_WAIT);
    loop {
        if thought.is_none() && !has_message() {
            thought = think(&told, last_wait.saturating_sub(changed_at.elapsed()), &has_message);
        }
        match waiting.take().or_else(|| inbox.recv().ok()).unwrap_or(ToBot::Quit) {
            ToBot::Quit => return Ok(()),
            ToBot::Rules { .. } => messages::write(out, &FromBot::Ready)?,
            ToBot::Suggest => {
                last_wait = changed_at.elapsed();
                thought = thought.or_else(|| think(&told, Duration::ZERO, &|| true));
                let (best, info) = thought.clone().unwrap_or((Vec::new(), MoveInfo { nodes: 0, nps: 0.0 }));
                let move_info = Some(Valid(info));
                let moves = best.into_iter().take(SUGGESTED).map(|place| Valid(TbpMove::of(&shapes, place)));
                messages::write(out, &FromBot::Suggestion { moves: Some(moves.collect()), move_info })?;
            }
            change => (told, thought, changed_at) = (follow(told, change, &shapes), None, Instant::now()),
        }
    }
}
