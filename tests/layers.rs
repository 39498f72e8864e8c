//! Imports go down the list in `docs/code.md`, and no file imports one that leads back to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "cli app coach net config store engine fumen replay terminal view round game support";
const ITEMS: [&str; 7] = ["struct", "enum", "trait", "type", "const", "static", "fn"];

struct Source {
    /// The directory under `src` that it is in.
    layer: String,
    /// Without comments and tests.
    code: String,
}

/// Imports within a function and structs within a macro count as those of the file. Methods do not.
fn unindent(line: &str) -> &str {
    Some(line.trim_start())
        .filter(|line| line.starts_with("use ") || line.starts_with("pub struct "))
        .unwrap_or(line)
}

fn read_sources(directory: &Path, layer: Option<&str>, sources: &mut BTreeMap<PathBuf, Source>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if path.is_dir() && name != "tests" {
            read_sources(&path, layer.or(Some(name)), sources);
        } else if let Some(layer) =
            layer.filter(|_| path.extension() == Some("rs".as_ref()) && name != "tests")
        {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let lines = text.split("mod tests {").next().unwrap().lines().map(unindent);
            let code =
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            sources.insert(path.clone(), Source { layer: layer.to_owned(), code });
        }
    }
}

fn sources() -> BTreeMap<PathBuf, Source> {
    let mut sources = BTreeMap::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), None, &mut sources);
    sources
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Source {
    /// The `use` lines, and any other path that starts with `crate` or `super`.
    fn paths(&self) -> Vec<&str> {
        let uses = self
            .code
            .split(';')
            .filter_map(|statement| statement.split_once("\nuse ").or(statement.split_once("\npub use ")))
            .map(|(_, path)| path);
        let others = self
            .code
            .split([' ', '(', '&'])
            .filter(|word| word.starts_with("crate::") || word.starts_with("super::"));
        uses.chain(others.filter(|path| !path.contains('{'))).collect()
    }

    fn defines(&self, name: &str) -> bool {
        let items = self.code.lines().filter(|line| line.starts_with("pub") && !line.starts_with("pub use"));
        items.map(|line| line.replace("'static", "")).any(|line| {
            words(&line).zip(words(&line).skip(1)).any(|(item, named)| ITEMS.contains(&item) && named == name)
        })
    }
}

#[test]
fn imports_go_down_the_list() {
    let rank = |layer: &str| words(LAYERS).position(|known| known == layer);
    for (file, source) in sources() {
        for path in source.paths().into_iter().filter_map(|path| path.strip_prefix("crate::")) {
            let layers = words(path).take(if path.starts_with('{') { usize::MAX } else { 1 });
            for layer in layers {
                assert!(rank(layer) >= Some(rank(&source.layer).unwrap()), "{file:?} imports {layer}");
            }
        }
        assert!(source.layer == "terminal" || !source.code.contains("crossterm"), "{file:?}");
    }
}

#[test]
fn no_two_types_share_a_name() {
    let (sources, mut homes) = (sources(), BTreeMap::new());
    for (file, source) in &sources {
        for line in source.code.lines().filter(|line| line.starts_with(char::is_alphabetic)) {
            let mut words = words(line).skip_while(|word| ["pub", "super"].contains(word));
            if let (Some("struct" | "enum" | "trait" | "type"), Some(name)) = (words.next(), words.next()) {
                assert_eq!(homes.insert(name, file), None, "{name} is in {file:?} too");
            }
        }
    }
    assert!(homes.len() > 300, "no types were found");
}

#[test]
fn no_import_leads_back_to_its_file() {
    let sources = sources();
    let imported_by = |file: &PathBuf| {
        let (source, mut imported) = (&sources[file], BTreeSet::new());
        let own_layer = format!("crate::{}::", source.layer);
        let is_foreign = |path: &str| {
            ["crate::", "std::", "clap", "serde", "crossterm"].iter().any(|start| path.starts_with(start))
        };
        for path in
            source.paths().into_iter().filter(|path| path.starts_with(&own_layer) || !is_foreign(path))
        {
            for (other, theirs) in
                sources.iter().filter(|(other, theirs)| *other != file && theirs.layer == source.layer)
            {
                let is_module = |word: &str| other.file_stem().unwrap() == word;
                if words(path).any(|word| theirs.defines(word) || is_module(word)) {
                    imported.insert(other);
                }
            }
        }
        imported
    };
    // Files that import nothing which is left are taken away, until only circles could remain.
    let mut left: BTreeMap<&PathBuf, BTreeSet<&PathBuf>> =
        sources.keys().map(|file| (file, imported_by(file))).collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > sources.len(), "no imports were found");
    while let Some(&leaf) = left.keys().find(|file| left[*file].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(leaf);
    }
    assert!(left.is_empty(), "a circle among {left:#?}");
}
