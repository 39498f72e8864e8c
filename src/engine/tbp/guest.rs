//! Another program as the bot. Every error here says why it forfeits.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{messages, read_move, write_move};
use crate::engine::{Budget, Placement, Position, Search, Shapes, keys_to};
use crate::game::board::{EMPTY_ROW, SKY};
use crate::game::{Block, Game, HEIGHT, Kind, Row};
use crate::support::text::quoted;

const START_PATIENCE: Duration = Duration::from_secs(5);
const MOVE_PATIENCE: Duration = Duration::from_secs(3);
/// A bot that is asked very early may have nothing to say yet.
const RETRY: Duration = Duration::from_millis(5);
const MOST_MOVES_CHECKED: usize = 200;

/// The process. It ends, with all that it has started, when this is dropped.
pub struct Guest(Child);

impl Drop for Guest {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.id().to_string()]).output();
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The talk with it. Threads do the reading and writing, so that a bot that hangs blocks nobody.
pub struct Link {
    outbox: Sender<Value>,
    inbox: Receiver<Value>,
    is_ready: bool,
    /// Its last move, and the game as it was before that.
    last: Option<(Value, Placement, Game)>,
}

impl Guest {
    pub fn launch(command_line: &str) -> Result<(Guest, Link), String> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, command_line]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let failure = |error: std::io::Error| format!("it could not be started: {error}");
        let mut guest = Guest(command.spawn().map_err(failure)?);
        let (mut stdin, stdout) = guest.0.stdin.take().zip(guest.0.stdout.take()).ok_or("it has no pipes")?;
        let ((outbox, to_write), (read, inbox)) = (mpsc::channel::<Value>(), mpsc::sync_channel(64));
        thread::Builder::new()
            .spawn(move || {
                to_write.iter().try_for_each(|message| stdin.write_all(format!("{message}\n").as_bytes()))
            })
            .map_err(failure)?;
        thread::Builder::new()
            .spawn(move || messages(BufReader::new(stdout)).try_for_each(|message| read.send(message)))
            .map_err(failure)?;
        Ok((guest, Link { outbox, inbox, is_ready: false, last: None }))
    }
}

fn queue(game: &Game) -> Vec<char> {
    game.piece().iter().chain(game.dealer.previews()).map(|piece| piece.kind.letter()).collect()
}

fn start_message(game: &Game) -> Value {
    let letter = |block: Block| block.kind.map_or('G', Kind::letter);
    let rows =
        game.board.stack().iter().rev().chain(std::iter::repeat(&EMPTY_ROW)).take((HEIGHT + SKY) as usize);
    let board: Vec<_> = rows.map(|row: &Row| row.map(|cell| cell.map(letter))).collect();
    // A player who counts knows what is left in the bag.
    let bag: Vec<char> = game.dealer.bag().iter().map(|kind| kind.letter()).collect();
    json!({
        "type": "start",
        "hold": game.hold.map(Kind::letter),
        "queue": queue(game),
        "combo": game.streak.clears,
        "back_to_back": game.streak.back_to_back,
        "board": board,
        "randomizer": {"type": "seven_bag", "bag_state": bag},
    })
}

impl Link {
    fn send(&self, message: Value) {
        let _ = self.outbox.send(message);
    }

    fn expect(&self, kind: &str, since: Instant, patience: Duration) -> Result<Value, String> {
        loop {
            let left = patience.checked_sub(since.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.inbox.recv_timeout(left)) {
                Ok(message) if message["type"] == kind => return Ok(message),
                Ok(message) if message["type"] == "error" => {
                    return Err(format!(
                        "it reported the error {}",
                        quoted(message["reason"].as_str().unwrap_or_default())
                    ));
                }
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("it sent no `{kind}` within {} s", patience.as_secs()));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("it exited before sending `{kind}`"));
                }
            }
        }
    }

    /// Sets it thinking about this game. Where that follows from its last move, it keeps what it has found.
    pub fn tell(&mut self, game: &Game) -> Result<(), String> {
        if !self.is_ready {
            self.expect("info", Instant::now(), START_PATIENCE)?;
            self.send(json!({"type": "rules", "randomizer": "seven_bag"}));
            self.expect("ready", Instant::now(), START_PATIENCE)?;
        }
        let follows = |(_, placement, before): &(Value, Placement, Game)| {
            let mut expected = before.clone();
            expected.incoming = Default::default();
            keys_to(before, *placement).into_iter().flatten().for_each(|key| expected.act(key));
            start_message(&expected) == start_message(game)
        };
        match self.last.take().filter(follows) {
            Some((played, _, before)) => {
                self.send(json!({"type": "play", "move": played}));
                let (queue, dealt) =
                    (queue(game), 1 + usize::from(before.hold.is_none() && game.hold.is_some()));
                queue[queue.len() - dealt..]
                    .iter()
                    .for_each(|piece| self.send(json!({"type": "new_piece", "piece": piece})));
            }
            None => {
                if self.is_ready {
                    self.send(json!({"type": "stop"}));
                }
                self.send(start_message(game));
            }
        }
        self.is_ready = true;
        Ok(())
    }

    /// The first legal move that it suggests for the game that it was told.
    pub fn ask(&mut self, game: &Game) -> Result<Placement, String> {
        let (shapes, asked) = (Shapes::of(game.rules), Instant::now());
        let mut position = Position::of(game).ok_or("it has no piece")?;
        // The protocol cannot tell it that the piece has fallen or that hold is spent, so neither is held against it.
        (position.piece, position.may_hold) =
            (position.node.start(shapes, position.piece.kind).unwrap_or(position.piece), true);
        let legal = Search::new(shapes, &position, Budget::nodes(0)).first_moves();
        loop {
            self.send(json!({"type": "suggest"}));
            let suggestion = self.expect("suggestion", asked, MOVE_PATIENCE)?;
            let moves = suggestion["moves"].as_array().ok_or("its suggestion had no list of moves")?;
            if moves.is_empty() && asked.elapsed() < MOVE_PATIENCE / 3 {
                thread::sleep(RETRY);
                continue;
            }
            let allowed = |value: &Value| {
                let wanted = read_move(shapes, value)?;
                let found =
                    *legal.iter().find(|legal| Placement { spin: legal.spin, ..wanted } == **legal)?;
                // A spin that it claims and cannot have is no spin.
                Some(if keys_to(game, wanted).is_some() {
                    (value.clone(), wanted)
                } else {
                    (write_move(shapes, found), found)
                })
            };
            let (played, placement) =
                moves.iter().take(MOST_MOVES_CHECKED).find_map(allowed).ok_or("it offered no legal move")?;
            self.last = Some((played, placement, game.clone()));
            return Ok(placement);
        }
    }
}
