//! A pseudo-terminal with a program in it.

use std::io::{Read, Write};
use std::num::NonZero;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};

use crate::home::{Home, MODOKI};

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const SHIFT_LEFT: &str = "\x1b[1;2D";
pub const SHIFT_RIGHT: &str = "\x1b[1;2C";
pub const SHIFT_DOWN: &str = "\x1b[1;2B";
/// A release with no press, after which keys count as held.
pub const RELEASES: &str = "\x1b[13;1:3u";
/// With a key between, so that no drop is taken for the repeat of a held Space.
pub const DROP: &str = " .";
pub const PROMPT: &str = "GAME OVER. Try Again ? [y/n] ";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Window {
    pty: Option<Pty>,
    pts: Pts,
    settings: String,
    child: Child,
    parser: vt100::Parser,
    pub output: Vec<u8>,
    /// When the last of it came.
    pub drawn_at: Instant,
}

fn settings(pts: &Pts) -> String {
    format!("{:?} {:?}", rustix::termios::tcgetattr(pts).unwrap(), rustix::fs::fcntl_getfl(pts).unwrap())
}

impl Home {
    pub fn open(&self, args: &[&str]) -> Window {
        Window::open(self, MODOKI, args, &[], (80, 24))
    }

    /// A game that is on screen.
    pub fn play(&self, args: &[&str]) -> Window {
        let mut window = self.open(args);
        window.until_any(&["SCORE", "TIME", "PIECES"]);
        window
    }

    /// A shell script in which `$0` is the game.
    pub fn script(&self, script: &str) -> Window {
        Window::open(self, "sh", &["-c", script, MODOKI], &[], (80, 24))
    }
}

impl Window {
    pub fn open(
        home: &Home,
        program: &str,
        args: &[&str],
        env: &[(&str, &str)],
        (columns, rows): (u16, u16),
    ) -> Window {
        // A child that is being started holds copies of the terminals of other tests.
        static STARTING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _one_at_a_time = STARTING.lock();
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        let settings = settings(&pts);
        let command =
            Command::new(program).args(args).env_clear().envs(home.environment()).envs(env.iter().copied());
        let child = command.current_dir(home.path("")).spawn_borrowed(&pts).unwrap();
        let or = |size, default| NonZero::new(size).or(NonZero::new(default)).unwrap();
        let parser = vt100::Parser::new(or(rows, 24), or(columns, 80), 0);
        Window { pty: Some(pty), pts, settings, child, parser, output: Vec::new(), drawn_at: Instant::now() }
    }

    /// Whether anything came within 10 ms.
    pub fn read(&mut self) -> bool {
        let Some(pty) = &mut self.pty else {
            std::thread::sleep(Duration::from_millis(10));
            return false;
        };
        let ready =
            poll(&mut [PollFd::new(pty, PollFlags::IN)], Some(&Timespec { tv_sec: 0, tv_nsec: 10_000_000 }));
        if ready == Ok(1) {
            self.drawn_at = Instant::now();
        }
        let mut bytes = [0; 1 << 16];
        let length = if ready == Ok(1) { pty.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.output.extend(&bytes[..length]);
        self.parser.process(&bytes[..length]);
        length > 0
    }

    pub fn send(&mut self, keys: &str) -> &mut Window {
        self.pty.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Until the program has read all that was sent.
    pub fn until_read(&mut self) -> &mut Window {
        let at_once = Timespec { tv_sec: 0, tv_nsec: 0 };
        self.wait("a read", |window| {
            poll(&mut [PollFd::new(&window.pts, PollFlags::IN)], Some(&at_once)) == Ok(0)
        })
    }

    /// Until the game moves by itself. By then its loop has dealt with all that was waiting for it.
    pub fn until_a_fall(&mut self) -> &mut Window {
        let drawn = self.until_read().output.len();
        self.wait("a fall", |window| window.output.len() > drawn)
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, mut done: impl FnMut(&mut Window) -> bool) -> &mut Window {
        let start = Instant::now();
        while self.read() && start.elapsed() < PATIENCE || !done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.text());
        }
        self
    }

    #[track_caller]
    pub fn until(&mut self, words: &str) -> &mut Window {
        self.until_any(&[words])
    }

    #[track_caller]
    pub fn until_any(&mut self, words: &[&str]) -> &mut Window {
        self.wait(words[0], |window| words.iter().any(|words| window.text().contains(words)))
    }

    #[track_caller]
    pub fn until_gone(&mut self, words: &str) -> &mut Window {
        self.wait(&format!("the end of {words}"), |window| !window.text().contains(words))
    }

    #[track_caller]
    pub fn lose(&mut self) -> &mut Window {
        self.wait("the question", |window| {
            window.text().contains("? [y/n]") || window.send(DOWN).send(DROP).pty.is_none()
        })
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, self.screen().size().1.into()).collect::<Vec<_>>().join("\n")
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Window {
        self.parser.screen_mut().set_size(NonZero::new(rows).unwrap(), NonZero::new(columns).unwrap());
        self.pty.as_ref().unwrap().resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Window {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// A file of the process under `/proc`.
    pub fn proc(&self, name: &str) -> PathBuf {
        PathBuf::from(format!("/proc/{}/{name}", self.child.id()))
    }

    pub fn peak_kib(&self) -> u64 {
        let status = std::fs::read_to_string(self.proc("status")).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Makes the terminal stop taking output, or go on.
    pub fn flow(&mut self, action: rustix::termios::Action) -> &mut Window {
        rustix::termios::tcflow(&self.pts, action).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Window {
        self.pty = None;
        self
    }

    /// Waits for the exit status; the negated signal if one killed it.
    #[track_caller]
    pub fn status(&mut self) -> i32 {
        self.wait("the exit", |window| window.child.try_wait().unwrap().is_some());
        while self.read() {}
        let status = self.child.wait().unwrap();
        status.code().unwrap_or_else(|| -status.signal().unwrap())
    }

    #[track_caller]
    pub fn quit(&mut self) -> &mut Window {
        assert_eq!(self.send("\x03").status(), 0);
        self
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let output = String::from_utf8_lossy(&self.output);
        for (on, off) in [
            ("?1049h", "?1049l"),
            ("?25l", "?25h"),
            ("?7l", "?7h"),
            ("?1004h", "?1004l"),
            ("?2004h", "?2004l"),
            ("?2026h", "?2026l"),
        ] {
            assert!(output.rfind(on) <= output.rfind(off), "{on} was left on");
        }
        assert_eq!(output.matches("\x1b[>15u").count(), output.matches("\x1b[<1u").count());
        assert!(self.has_its_settings(), "{}", settings(&self.pts));
    }

    /// Those from before the program started.
    pub fn has_its_settings(&self) -> bool {
        settings(&self.pts) == self.settings
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
