//! Checks that the top-level modules form layers, as `docs/code.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// The top-level modules, from the highest to the lowest. A module may only import from itself and from those
/// after it.
const LAYERS: [&str; 15] = [
    "cli", "app", "coach", "net", "config", "store", "engine", "import", "fumen", "replay", "terminal",
    "view", "round", "game", "support",
];

/// A source file of the program.
struct SourceFile {
    path: PathBuf,
    /// The top-level module that the file belongs to.
    layer: String,
    /// The text of the file without its comments and unit tests.
    code: String,
}

/// Reads the files of every top-level module. Unit tests are left out, since they may import any layer.
fn source_files() -> Vec<SourceFile> {
    let mut files = Vec::new();
    for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        if path.is_dir() {
            let layer = path.file_name().unwrap().to_str().unwrap();
            read_directory(&path, layer, &mut files);
        }
    }
    files
}

fn entries(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path())
}

fn read_directory(directory: &Path, layer: &str, files: &mut Vec<SourceFile>) {
    for path in entries(directory) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            read_directory(&path, layer, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = without_comments_and_tests(&fs::read_to_string(&path).unwrap());
            files.push(SourceFile { path, layer: layer.to_owned(), code });
        }
    }
}

fn without_comments_and_tests(text: &str) -> String {
    let before_tests = text.split("mod tests {").next().unwrap();
    let lines: Vec<&str> = before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Returns the top-level modules that the code names in paths which start with `crate::`.
fn imported_layers(code: &str) -> Vec<&str> {
    let mut layers = Vec::new();
    for path in code.split("crate::").skip(1) {
        if path.starts_with('{') {
            // This is a group such as `{store::Store, view};`.
            let group = path.split(';').next().unwrap();
            layers.extend(words(group).filter(|word| LAYERS.contains(word)));
        } else {
            layers.extend(words(path).next());
        }
    }
    layers
}

/// Returns the number of layers above this one.
fn depth(layer: &str) -> usize {
    LAYERS.iter().position(|known| *known == layer).unwrap_or_else(|| panic!("{layer} is not in LAYERS"))
}

#[test]
fn imports_are_found_in_single_paths_and_in_groups() {
    let code = "use crate::game::Board;\nuse crate::{store::Store, view};\nlet app = crate::app::run();";
    assert_eq!(imported_layers(code), ["game", "store", "view", "app"]);
}

#[test]
fn a_module_imports_only_lower_layers() {
    let mut imports_checked = 0;
    for file in source_files() {
        for imported in imported_layers(&file.code) {
            assert!(depth(imported) >= depth(&file.layer), "{:?} imports {imported}", file.path);
            imports_checked += 1;
        }
    }
    // The test must not pass merely because the search has stopped finding imports.
    assert!(imports_checked > 100, "only {imports_checked} imports were found");
}

#[test]
fn only_the_handlers_for_windows_allow_unsafe_code() {
    let files = source_files();
    let allowing: Vec<&SourceFile> = files.iter().filter(|file| file.code.contains("unsafe_code")).collect();
    assert_eq!(allowing.len(), 1);
    assert!(allowing[0].path.ends_with("terminal/signals_windows.rs"), "{:?}", allowing[0].path);
}

#[test]
fn only_the_terminal_module_uses_crossterm() {
    let files = source_files();
    let users: Vec<&SourceFile> = files.iter().filter(|file| file.code.contains("crossterm")).collect();
    assert!(!users.is_empty());
    for file in users {
        assert_eq!(file.layer, "terminal", "{:?} uses crossterm", file.path);
    }
}
