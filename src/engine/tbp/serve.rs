//! Runs the engine (this program's search for good moves) as a bot for another game, through TBP, the
//! community's bot protocol. This is `modoki bot`.
//!
//! The protocol calls that game the *frontend*. It never says how long the bot may think, but asks for a
//! suggestion whenever it likes. So the engine starts to search as soon as the position changes, expects to
//! get as much time as it got for the last move, and stops when the next message arrives.
//!
//! Many fields of a message are [`Lenient`]: either `Valid`, or malformed without making the whole message
//! unreadable. `valid()` turns such a field into an `Option`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::messages::Lenient::{self, Valid};
use super::messages::{
    self, BotInfo, FromBot, GARBAGE_LETTER, GameState, MAX_QUEUED_MESSAGES, Move, SearchStats, ToBot,
};
use crate::engine::position::VERSUS_HEIGHT_PENALTY;
use crate::engine::{Objective, Placement, Position, SearchNode, ShapeTable, Stack, TimedSearch};
use crate::game::rules::MODERN;
use crate::game::{ClearStreak, PieceKind};

/// The most moves in one suggestion.
const MAX_SUGGESTED_MOVES: usize = 5;
/// The time that the engine expects to get for its first move.
const INITIAL_THINKING_TIME: Duration = Duration::from_millis(30);
/// A longer combo from the frontend counts as this long, which keeps the scoring from overflowing.
const MAX_COMBO: u64 = 1000;

/// Answers the messages from `input` on `output`, until it receives `quit` or the input ends.
pub fn serve(input: impl BufRead + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let inbox = Inbox::start_reading(input)?;
    let info = BotInfo {
        name: "modoki".to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        author: "modoki".to_owned(),
        features: Vec::new(),
    };
    messages::write(output, &FromBot::Info(Valid(info)))?;

    let mut bot = Bot::new();
    loop {
        if bot.search_result.is_none() && !inbox.has_message() {
            let expected_time = bot.last_thinking_time.saturating_sub(bot.game_changed_at.elapsed());
            bot.think(expected_time, &|| inbox.has_message());
        }
        // A message that is malformed or impossible leaves the bot without a game until the next `start`.
        match inbox.wait_for_message() {
            // This message only names the randomiser, and the bot accepts any.
            ToBot::Rules { .. } => messages::write(output, &FromBot::Ready)?,
            ToBot::Start(state) => bot.set_game(state.valid().map(FrontendGame::new)),
            ToBot::Play { r#move } => {
                let game = bot.game.take().and_then(|game| game.after_move(&bot.shapes, r#move.valid()?));
                bot.set_game(game);
            }
            ToBot::NewPiece { piece } => {
                let game = bot.game.take().and_then(|game| Some(game.with_new_piece(piece.valid()?)));
                bot.set_game(game);
            }
            ToBot::Suggest => messages::write(output, &bot.suggest())?,
            ToBot::Stop => bot.set_game(None),
            ToBot::Quit => return Ok(()),
        }
    }
}

/// The frontend's messages, which a background thread reads.
struct Inbox {
    receiver: Receiver<ToBot>,
    /// A message that [`Inbox::has_message`] has taken from the channel, and that has not been handled yet.
    peeked: RefCell<Option<ToBot>>,
}

impl Inbox {
    fn start_reading(input: impl BufRead + Send + 'static) -> io::Result<Inbox> {
        let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED_MESSAGES);
        thread::Builder::new().spawn(move || {
            // The end of the input counts as a message too, so that it stops a search.
            messages::read(input).chain([ToBot::Quit]).try_for_each(|message| sender.send(message))
        })?;
        Ok(Inbox { receiver, peeked: RefCell::new(None) })
    }

    fn has_message(&self) -> bool {
        let mut peeked = self.peeked.borrow_mut();
        if peeked.is_none() {
            *peeked = self.receiver.try_recv().ok();
        }
        peeked.is_some()
    }

    fn wait_for_message(&self) -> ToBot {
        self.peeked.take().unwrap_or_else(|| self.receiver.recv().unwrap_or(ToBot::Quit))
    }
}

struct Bot {
    /// The shapes of the pieces and how they move, under the modern rules.
    shapes: ShapeTable,
    search: TimedSearch,
    /// The frontend's game, or `None` if none is in progress.
    game: Option<FrontendGame>,
    game_changed_at: Instant,
    /// The result of searching the game as it is now, if that has been done.
    search_result: Option<SearchResult>,
    /// The time that the frontend allowed for its latest suggestion, from the change of the game to the
    /// request.
    last_thinking_time: Duration,
}

#[derive(Clone, Default)]
struct SearchResult {
    /// The moves, best first.
    placements: Vec<Placement>,
    stats: SearchStats,
}

impl Bot {
    fn new() -> Bot {
        // The protocol's rules have no rotation by 180 degrees.
        let with_180 = false;
        Bot {
            shapes: ShapeTable::new(&MODERN, with_180),
            search: TimedSearch::default(),
            game: None,
            game_changed_at: Instant::now(),
            search_result: None,
            last_thinking_time: INITIAL_THINKING_TIME,
        }
    }

    fn set_game(&mut self, game: Option<FrontendGame>) {
        self.game = game;
        self.search_result = None;
        self.game_changed_at = Instant::now();
    }

    /// Searches the game and stores the result. Does nothing if there is no game, or no piece that can be
    /// played.
    fn think(&mut self, expected_time: Duration, should_stop: &dyn Fn() -> bool) {
        let Some(position) = self.game.as_ref().and_then(|game| game.position(&self.shapes)) else { return };
        let started_at = Instant::now();
        let ranked_moves = self.search.run(&self.shapes, &position, expected_time, should_stop);
        let nodes_per_second = ranked_moves.node_count as f64 / started_at.elapsed().as_secs_f64();
        let stats = SearchStats { nodes: ranked_moves.node_count, nps: nodes_per_second };
        self.search_result = Some(SearchResult { placements: ranked_moves.placements(), stats });
    }

    /// Returns the answer to `suggest`, which has no moves if there is nothing to play.
    fn suggest(&mut self) -> FromBot {
        self.last_thinking_time = self.game_changed_at.elapsed();
        if self.search_result.is_none() {
            // Even a search that is stopped at once gives a quick answer.
            let stop_at_once = || true;
            self.think(Duration::ZERO, &stop_at_once);
        }
        let result = self.search_result.clone().unwrap_or_default();
        let best_placements = result.placements.into_iter().take(MAX_SUGGESTED_MOVES);
        let moves = best_placements.map(|placement| Valid(Move::from_placement(&self.shapes, placement)));
        FromBot::Suggestion { moves: Some(moves.collect()), move_info: Some(Valid(result.stats)) }
    }
}

/// The frontend's game, as its messages have described it.
struct FrontendGame {
    /// The board, the combo and the piece in hold, which the engine calls the spare piece.
    node: SearchNode,
    /// The falling piece, followed by the previews.
    queue: VecDeque<PieceKind>,
    /// Whether the board had garbage when it was sent, which is the only sign that there is an opponent.
    has_garbage: bool,
}

impl FrontendGame {
    fn new(state: GameState) -> FrontendGame {
        let mut stack = Stack::from_cells(state.board.iter());
        // The engine does not expect a full row, but nothing keeps a frontend from sending one.
        stack.clear_full_rows();
        let mut node = SearchNode::new(stack);
        node.spare_piece = state.hold.and_then(Lenient::valid);
        let combo = state.combo.and_then(Lenient::valid).unwrap_or(0);
        node.streak = ClearStreak {
            consecutive_clears: combo.min(MAX_COMBO) as u32,
            difficult_clears: u32::from(state.back_to_back == Some(Valid(true))),
        };
        let has_garbage = state.board.as_flattened().contains(&Some(Valid(GARBAGE_LETTER)));
        FrontendGame { node, queue: state.queue.into(), has_garbage }
    }

    fn with_new_piece(mut self, kind: PieceKind) -> FrontendGame {
        self.queue.push_back(kind);
        self
    }

    /// Returns the game after a move, or `None` if its piece is not available or has no room.
    fn after_move(mut self, shapes: &ShapeTable, played: Move) -> Option<FrontendGame> {
        let placement = played.to_placement(shapes)?;
        if !self.node.stack.has_room(shapes, placement) {
            return None;
        }
        let mut piece = take_falling_piece(&mut self.queue, &mut self.node)?;
        // The protocol implies a hold when the move is for another kind than the falling piece.
        if piece != placement.kind {
            let previously_held = self.node.spare_piece.replace(piece);
            piece = previously_held.or_else(|| self.queue.pop_front())?;
        }
        if piece != placement.kind {
            return None;
        }
        self.node.place(shapes, placement);
        Some(self)
    }

    /// Returns the position to search, or `None` if there is no piece or it has no room to spawn.
    fn position(&self, shapes: &ShapeTable) -> Option<Position> {
        let mut node = self.node;
        let mut queue = self.queue.clone();
        let piece = take_falling_piece(&mut queue, &mut node)?;
        let spawn = node.spawn_placement(shapes, piece)?;
        // The protocol does not say what the game is played for, so the engine plays as in versus.
        let mut position = Position::new(Objective::Attack, node, spawn);
        position.queue = queue.into();
        // The penalty keeps the stack low, which is only needed if an opponent may send garbage.
        position.height_penalty = if self.has_garbage { VERSUS_HEIGHT_PENALTY } else { 0 };
        Some(position)
    }
}

/// Removes and returns the first piece of the queue. If the queue is empty, the piece in hold is all that is
/// left to play, so that is taken instead.
fn take_falling_piece(queue: &mut VecDeque<PieceKind>, node: &mut SearchNode) -> Option<PieceKind> {
    queue.pop_front().or_else(|| node.spare_piece.take())
}
