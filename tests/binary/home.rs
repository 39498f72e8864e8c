//! A temporary home directory for one test, and a way to run `modoki` in it without a terminal.
//!
//! The directory is also the program's working directory, so a test passes plain relative file names as
//! arguments and reads the same names back. The program saves each game twice: as a *record*, which is
//! one line of JSON with its result, and as a *replay*, which is a text file of its setup and inputs.

// Much of this module is used only by the tests on a pseudo-terminal, which run on Linux alone.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The absolute path of the program under test, which Cargo builds before it runs these tests.
pub const MODOKI: &str = env!("CARGO_BIN_EXE_modoki");

/// The settings file, relative to the home directory.
pub const CONFIG_FILE: &str = ".config/modoki/config.toml";

/// The file with one record for each game, relative to the home directory.
pub const RECORDS_FILE: &str = if cfg!(target_os = "macos") {
    "Library/Application Support/modoki/records.jsonl"
} else {
    ".local/share/modoki/records.jsonl"
};

/// The directory of saved games on Linux, relative to the home directory.
pub const DATA_DIR: &str = ".local/share/modoki";

/// The exit code with which the program rejects its arguments, its settings or an input file.
pub const EXIT_BAD_INPUT: i32 = 2;

/// Returns where the replay of the game with this id is saved, relative to the home directory.
pub fn saved_replay_file(id: &str) -> String {
    format!("{DATA_DIR}/replays/{id}.replay")
}

/// A home directory that starts empty and is deleted when this value is dropped.
///
/// Every `name` that its methods take is a path relative to the directory.
pub struct TestHome {
    directory: TempDir,
}

impl TestHome {
    pub fn new() -> TestHome {
        TestHome { directory: TempDir::new().unwrap() }
    }

    /// Returns the absolute path of the directory itself.
    pub fn root(&self) -> PathBuf {
        self.path("")
    }

    /// Returns the absolute path of a file in this home.
    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Creates or replaces a file, and creates any missing parent directories.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &TestHome {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Returns the text of a file, which must exist.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the names and values of all the environment variables that the program runs with.
    pub fn environment(&self) -> Vec<(&'static str, String)> {
        let home = self.directory.path().display().to_string();
        let variables = [
            ("PATH", "/usr/bin:/bin"),
            ("LANG", "C.UTF-8"),
            ("TERM", "xterm-256color"),
            ("TZ", "UTC"),
            ("HOME", &home),
            ("TMPDIR", &home),
            // This puts the saved games in the same place on Windows as on Linux.
            ("APPDATA", &format!("{home}/.local/share")),
        ];
        variables.map(|(name, value)| (name, value.to_owned())).into()
    }

    /// Runs `modoki` with no terminal and an empty standard input, and waits for it to exit.
    pub fn run(&self, args: &[&str]) -> CommandOutput {
        self.run_with_stdin(args, "")
    }

    /// Runs `modoki` with no terminal and `input` as its standard input, and waits for it to exit.
    pub fn run_with_stdin(&self, args: &[&str], input: &str) -> CommandOutput {
        let mut child = Command::new(MODOKI)
            .args(args)
            .env_clear()
            .envs(self.environment())
            .current_dir(self.root())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();

        let mut stdin = child.stdin.take().unwrap();
        // The write fails if the program exits without reading its input, which it is free to do.
        let _ = stdin.write_all(input.as_bytes());
        drop(stdin);

        let output = child.wait_with_output().unwrap();
        CommandOutput {
            exit_code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs `modoki` with `--json` appended, asserts that it succeeds, and parses what it prints.
    #[track_caller]
    pub fn run_json(&self, args: &[&str]) -> Value {
        let output = self.run(&[args, &["--json"]].concat());
        assert_eq!(output.exit_code, 0, "{output:?}");
        serde_json::from_str(&output.stdout).unwrap()
    }

    /// Returns the records that `modoki scores` lists: the best games of each high-score table, best
    /// first. Unranked games, such as practice games and games with a hint, are not among them.
    pub fn high_scores(&self) -> Vec<Value> {
        self.run_json(&["scores"])["scores"].as_array().unwrap().clone()
    }

    /// Returns the inputs in a replay file, in order and without their times.
    ///
    /// An input line is a tick number and an action, such as `12 left`. A plain action is a key tap,
    /// `+left` is a key press and `-left` is its release.
    pub fn replay_actions(&self, name: &str) -> Vec<String> {
        let mut actions = Vec::new();
        for line in self.read(name).lines() {
            if let Some((first_word, action)) = line.split_once(' ')
                && first_word.parse::<u32>().is_ok()
            {
                actions.push(action.to_owned());
            }
        }
        actions
    }

    /// Asserts that `modoki resume` finds no unfinished game.
    #[track_caller]
    pub fn assert_nothing_to_resume(&self) {
        // The exit code alone would prove nothing: with a game to resume, the command fails in the same
        // way for lack of a terminal.
        self.run(&["resume"]).assert_rejected("no unfinished game");
    }

    /// Returns whether the program has saved anything besides its settings.
    pub fn has_saved_data(&self) -> bool {
        self.path(".local").exists()
    }

    /// Returns the paths of the files in a subdirectory of [`DATA_DIR`], or none if it does not exist.
    pub fn data_files(&self, subdirectory: &str) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.path(DATA_DIR).join(subdirectory)) else {
            return Vec::new();
        };
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Returns the paths of the journals. A journal is the file to which a game in progress is appended
    /// every few seconds, so that it can be recovered after a crash.
    pub fn journal_files(&self) -> Vec<PathBuf> {
        self.data_files("playing")
    }

    /// Returns the text of all [journals](TestHome::journal_files), which is empty if there are none.
    pub fn journal_text(&self) -> String {
        // A running game may delete its journal between the listing and the read.
        self.journal_files().iter().filter_map(|path| fs::read_to_string(path).ok()).collect()
    }
}

/// The result of a run of `modoki` without a terminal.
#[derive(Debug)]
pub struct CommandOutput {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Asserts that the program exited with [`EXIT_BAD_INPUT`] and an error that contains `message`.
    #[track_caller]
    pub fn assert_rejected(&self, message: &str) {
        assert_eq!(self.exit_code, EXIT_BAD_INPUT, "{self:?}");
        assert!(self.stderr.contains(message), "expected the error {message:?} in {self:?}");
    }
}
