//! A player's home directory, and commands run in it.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const CONFIG: &str = ".config/modoki/config.toml";
pub const MODOKI: &str = env!("CARGO_BIN_EXE_modoki");
pub const RECORDS: &str = match cfg!(target_os = "macos") {
    true => "Library/Application Support/modoki/records.jsonl",
    false => ".local/share/modoki/records.jsonl",
};

pub struct Home(TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Home {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn environment(&self) -> Vec<(&'static str, String)> {
        let home = self.0.path().display().to_string();
        let fixed = [
            ("PATH", "/usr/bin:/bin"),
            ("LANG", "C.UTF-8"),
            ("TERM", "xterm-256color"),
            ("TZ", "UTC"),
            ("HOME", &home),
            ("TMPDIR", &home),
            ("APPDATA", &format!("{home}/.local/share")),
        ];
        fixed.map(|(name, value)| (name, value.to_owned())).into()
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &[&str], input: &str) -> Output {
        let mut command = Command::new(MODOKI);
        command.args(args).env_clear().envs(self.environment()).current_dir(self.path(""));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn json(&self, args: &[&str]) -> Value {
        let output = self.run(&[args, &["--json"]].concat());
        assert_eq!(output.status, 0, "{output:?}");
        serde_json::from_str(&output.out).unwrap()
    }

    pub fn scores(&self) -> Vec<Value> {
        self.json(&["scores"])["scores"].as_array().unwrap().clone()
    }

    /// The actions of a replay, without their ticks.
    pub fn actions(&self, name: &str) -> Vec<String> {
        let action = |line: &str| {
            line.split_once(' ')
                .filter(|(tick, _)| tick.parse::<u32>().is_ok())
                .map(|(_, action)| action.to_owned())
        };
        self.read(name).lines().filter_map(action).collect()
    }
}
