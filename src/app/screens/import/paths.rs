//! Works out which files the player means by the text that they have typed, pasted or dropped.
//!
//! A terminal types the path of a file that is dropped on it, and each has its own way of doing so:
//!
//! ```text
//! '/home/ann/my games/a.ttrm'            in quotes, often with a space at the end
//! /home/ann/my\ games/a.ttrm b.ttr       with backslashes before spaces, and several on one line
//! /home/ann/my games/a.ttrm              as it is, with a line for each file
//! file:///home/ann/my%20games/a.ttrm     as a URL
//! "C:\Users\Ann\my games\a.ttrm"         on Windows, where a backslash escapes nothing
//! ```

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// How paths are written on one system.
pub struct PathSyntax {
    pub is_windows: bool,
    /// The folder that `~` stands for, or `None` if that is not known.
    pub home: Option<PathBuf>,
}

impl PathSyntax {
    pub fn of_this_system() -> PathSyntax {
        PathSyntax { is_windows: cfg!(windows), home: std::env::home_dir() }
    }

    /// Returns the paths in `text`, which need not exist. A space may separate two paths or be part of one,
    /// and `exists` is asked to decide which.
    pub fn paths_in(&self, text: &str, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.flat_map(|line| self.paths_in_line(line, &exists)).collect()
    }

    fn paths_in_line(&self, line: &str, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let whole_line = self.expand(line);
        if exists(&whole_line) {
            return vec![whole_line];
        }
        let words = self.split_words(line).unwrap_or_default();
        let paths: Vec<PathBuf> = words.iter().map(|word| self.expand(word)).collect();
        // A mistyped path with spaces in it is reported whole, and not as several that are missing.
        let is_split_right = paths.len() == 1 || paths.iter().any(|path| exists(path));
        if is_split_right { paths } else { vec![whole_line] }
    }

    /// Splits a line as a shell would. Returns `None` if a quote is not closed.
    fn split_words(&self, line: &str) -> Option<Vec<String>> {
        if !self.is_windows {
            return shlex::split(line);
        }
        // Neither a backslash nor an apostrophe is special in a path that Windows drops. A file name there
        // cannot hold a double quote, so every other part is between two of them.
        let mut words = Vec::new();
        for (index, part) in line.split('"').enumerate() {
            let is_quoted = index % 2 == 1;
            if is_quoted {
                words.push(part.to_owned());
            } else {
                words.extend(part.split_whitespace().map(str::to_owned));
            }
        }
        Some(words)
    }

    /// Converts one word into a path, with a `file://` URL decoded and `~` replaced.
    fn expand(&self, word: &str) -> PathBuf {
        if let Some(host_and_path) = word.strip_prefix("file://") {
            return self.path_of_url(host_and_path);
        }
        let is_separator = |character: char| character == '/' || (self.is_windows && character == '\\');
        let within_home = if word == "~" {
            Some("")
        } else {
            word.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator))
        };
        match self.home.as_ref().zip(within_home) {
            Some((home, rest)) => home.join(rest),
            None => PathBuf::from(word),
        }
    }

    /// Returns the path of a `file://` URL. Its host is ignored, since a terminal names only this machine.
    fn path_of_url(&self, host_and_path: &str) -> PathBuf {
        let encoded = &host_and_path[host_and_path.find('/').unwrap_or(0)..];
        let path = percent_decode_str(encoded).decode_utf8_lossy();
        // On Windows the drive follows a slash, as in `/C:/Users`.
        PathBuf::from(if self.is_windows { path.trim_start_matches('/') } else { &path })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "/home/ann/my games/Ann's é.ttrm";
    const SECOND: &str = "/home/ann/b.ttr";

    #[track_caller]
    fn assert_means(is_windows: bool, text: &str, expected: &[&str]) {
        let syntax = PathSyntax { is_windows, home: Some("/home/ann".into()) };
        let expected: Vec<PathBuf> = expected.iter().map(PathBuf::from).collect();
        assert_eq!(
            syntax.paths_in(text, |path| expected.iter().any(|file| file == path)),
            expected,
            "{text}"
        );
    }

    #[test]
    fn a_path_is_understood_however_a_terminal_writes_it() {
        for text in [
            FIRST,
            "  /home/ann/my games/Ann's é.ttrm \n",
            r"'/home/ann/my games/Ann'\''s é.ttrm' ",
            r#""/home/ann/my games/Ann's é.ttrm""#,
            r"/home/ann/my\ games/Ann\'s\ é.ttrm ",
            "file:///home/ann/my%20games/Ann's%20%C3%A9.ttrm\r\n",
            "file://localhost/home/ann/my%20games/Ann%27s%20%C3%A9.ttrm",
            "~/my games/Ann's é.ttrm",
            r"~/my\ games/Ann\'s\ é.ttrm",
        ] {
            assert_means(false, text, &[FIRST]);
        }
        assert_means(false, "~", &["/home/ann"]);
    }

    #[test]
    fn several_paths_can_share_a_line_or_have_one_each() {
        for text in [
            r#""/home/ann/my games/Ann's é.ttrm" '/home/ann/b.ttr' "#,
            r"/home/ann/my\ games/Ann\'s\ é.ttrm ~/b.ttr",
            "/home/ann/my games/Ann's é.ttrm\n/home/ann/b.ttr\n",
            "file:///home/ann/my%20games/Ann%27s%20%C3%A9.ttrm file:///home/ann/b.ttr",
        ] {
            assert_means(false, text, &[FIRST, SECOND]);
        }
    }

    #[test]
    fn a_backslash_escapes_nothing_on_windows() {
        let spaced = r"C:\Users\Ann\my games\a.ttrm";
        assert_means(true, spaced, &[spaced]);
        assert_means(true, &format!(r#""{spaced}" D:\Ann's\b.ttr"#), &[spaced, r"D:\Ann's\b.ttr"]);
        assert_means(true, r#""\\server\games\" "#, &[r"\\server\games\"]);
        assert_means(true, "file:///C:/my%20games/a.ttrm", &["C:/my games/a.ttrm"]);
        assert_means(true, r"~\b.ttr", &[SECOND]);
    }

    #[test]
    fn a_missing_path_is_returned_whole_and_without_its_quotes() {
        let syntax = PathSyntax { is_windows: false, home: None };
        for text in ["/my gmaes/a b.ttr", "'/my gmaes/a b.ttr' "] {
            assert_eq!(syntax.paths_in(text, |_| false), [PathBuf::from("/my gmaes/a b.ttr")]);
        }
    }
}
