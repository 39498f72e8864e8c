//! Another program as the bot. Every error here says why it forfeits.

use std::io::{self, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError::*, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use super::messages::{self, FromBot, GARBAGE, Lenient::Valid, Reply, SevenBag, Start, TbpMove, ToBot};
use crate::engine::{Budget, Placement, Position, Search, Shapes, keys_to};
use crate::game::board::{EMPTY_ROW, SKY};
use crate::game::{Block, Game, HEIGHT, Kind};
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
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.id().to_string()]).output();
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The talk with it. Threads do the reading and writing, so that a bot that hangs blocks nobody.
pub struct Link {
    outbox: Sender<ToBot>,
    inbox: Receiver<FromBot>,
    is_ready: bool,
    last_move: Option<LastMove>,
}

struct LastMove {
    played: TbpMove,
    /// What it would be told next, if that move is made and no garbage comes.
    leads_to: Start,
    /// How many pieces that move takes from the queue.
    pieces_dealt: usize,
}

impl Guest {
    pub fn launch(command_line: &str) -> Result<(Guest, Link), String> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, command_line]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let failure = |error: io::Error| format!("it could not be started: {error}");
        let mut guest = Guest(command.spawn().map_err(failure)?);
        let (mut stdin, stdout) = guest.0.stdin.take().zip(guest.0.stdout.take()).ok_or("it has no pipes")?;
        let ((outbox, to_write), (read, inbox)) = (mpsc::channel(), mpsc::sync_channel(64));
        let writer = move || to_write.iter().try_for_each(|message| messages::write(&mut stdin, &message));
        let reader = move || messages::read(BufReader::new(stdout)).try_for_each(|heard| read.send(heard));
        thread::Builder::new().spawn(writer).map_err(failure)?;
        thread::Builder::new().spawn(reader).map_err(failure)?;
        Ok((guest, Link { outbox, inbox, is_ready: false, last_move: None }))
    }
}

fn describe(game: &Game) -> Start {
    let letter = |block: Block| Valid(block.kind.map_or(GARBAGE, Kind::letter));
    let rows = game.board.stack().iter().rev().chain(iter::repeat(&EMPTY_ROW)).take((HEIGHT + SKY) as usize);
    Start {
        hold: game.hold.map(Valid),
        queue: game.piece().iter().chain(game.dealer.previews()).map(|piece| piece.kind).collect(),
        combo: Some(Valid(game.streak.clears.into())),
        back_to_back: Some(Valid(game.streak.back_to_back)),
        board: rows.map(|row| row.map(|cell| cell.map(letter))).collect(),
        // A player who counts knows what is left in the bag.
        randomizer: SevenBag { bag_state: game.dealer.bag().to_vec() },
    }
}

impl Link {
    /// A bot that has gone is found out when its answer is due.
    fn send(&self, message: ToBot) {
        let _ = self.outbox.send(message);
    }

    fn expect(&self, reply: Reply, since: Instant, patience: Duration) -> Result<FromBot, String> {
        loop {
            let left = patience.checked_sub(since.elapsed()).ok_or(Timeout);
            match left.and_then(|left| self.inbox.recv_timeout(left)) {
                Ok(message) if Reply::from(&message) == reply => return Ok(message),
                Ok(FromBot::Error { reason }) => {
                    return Err(format!("it reported the error {}", quoted(&reason.unwrap_or_default())));
                }
                Ok(_) => {}
                Err(Timeout) => return Err(format!("it sent no `{reply}` within {} s", patience.as_secs())),
                Err(Disconnected) => return Err(format!("it exited before sending `{reply}`")),
            }
        }
    }

    /// Sets it thinking about this game. Where that follows from its last move, it keeps what it has found.
    pub fn tell(&mut self, game: &Game) -> Result<(), String> {
        let start = describe(game);
        if let Some(last) = self.last_move.take().filter(|last| last.leads_to == start) {
            self.send(ToBot::Play { r#move: Valid(last.played) });
            for &piece in &start.queue[start.queue.len() - last.pieces_dealt..] {
                self.send(ToBot::NewPiece { piece: Valid(piece) });
            }
            return Ok(());
        }
        if self.is_ready {
            self.send(ToBot::Stop);
        } else {
            self.expect(Reply::Info, Instant::now(), START_PATIENCE)?;
            self.send(ToBot::Rules { randomizer: Some(Valid("seven_bag".to_owned())) });
            self.expect(Reply::Ready, Instant::now(), START_PATIENCE)?;
            self.is_ready = true;
        }
        self.send(ToBot::Start(Valid(start)));
        Ok(())
    }

    /// Its moves, most preferred first, without the malformed ones.
    fn suggestion(&self) -> Result<Vec<TbpMove>, String> {
        let asked = Instant::now();
        loop {
            self.send(ToBot::Suggest);
            let reply = self.expect(Reply::Suggestion, asked, MOVE_PATIENCE)?;
            let FromBot::Suggestion { moves: Some(moves), .. } = reply else {
                return Err("its suggestion had no list of moves".to_owned());
            };
            if !moves.is_empty() || asked.elapsed() >= MOVE_PATIENCE / 3 {
                return Ok(moves.into_iter().take(MOST_MOVES_CHECKED).filter_map(|to| to.valid()).collect());
            }
            thread::sleep(RETRY);
        }
    }

    /// The first legal move that it suggests for the game that it was told.
    pub fn ask(&mut self, game: &Game) -> Result<Placement, String> {
        let (shapes, mut position) = (Shapes::of(game.rules), Position::of(game).ok_or("it has no piece")?);
        // The protocol cannot tell it that the piece has fallen or that hold is spent, so neither is held against it.
        position.piece = position.node.start(shapes, position.piece.kind).unwrap_or(position.piece);
        position.may_hold = true;
        let legal = Search::new(shapes, &position, Budget::nodes(0)).first_moves();
        let allowed = |played: TbpMove| {
            let wanted = played.placement(shapes)?;
            let found = *legal.iter().find(|legal| Placement { spin: legal.spin, ..wanted } == **legal)?;
            // A spin that it claims and cannot have is no spin.
            Some((played, if keys_to(game, wanted).is_some() { wanted } else { found }))
        };
        let (mut played, placement) =
            self.suggestion()?.into_iter().find_map(allowed).ok_or("it offered no legal move")?;
        played.spin = Some(Valid(placement.spin));
        let mut after = game.clone();
        after.incoming = Default::default();
        for key in keys_to(game, placement).unwrap_or_default() {
            after.act(key);
        }
        let pieces_dealt = 1 + usize::from(game.hold.is_none() && after.hold.is_some());
        self.last_move = Some(LastMove { played, leads_to: describe(&after), pieces_dealt });
        Ok(placement)
    }
}
