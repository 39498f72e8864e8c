//! Settings as TOML, and changing `config.toml` without disturbing what the player wrote.

use std::path::Path;

use toml_edit::{Array, Decor, DocumentMut, Item, TableLike, Value};

use super::read::{KEY_NAMES, is_named, parse, read_bytes, syntax_error};
use super::{Binding, Change, Config, KeySet, SETTINGS, Setting};
use crate::support::files;
use crate::support::text::{Remark, decode, in_file};
use crate::terminal::Key;

fn toml_keys(keys: &[Key]) -> Value {
    match keys {
        [key] => key.name().into(),
        _ => keys.iter().map(|key| key.name()).collect::<Array>().into(),
    }
}

/// Every setting with its meaning, in the form of the file.
pub fn describe(config: &Config) -> String {
    let mut text = String::new();
    for Setting { name, meaning, value, .. } in SETTINGS {
        let value = value(config);
        text += &format!("\n# {meaning}\n# Allowed: {}.\n{name} = {}\n", value.allowed(), value.to_toml());
    }
    for set in KeySet::BOTH {
        text += &match set {
            KeySet::OnePlayer => format!("\n# Each is {KEY_NAMES}."),
            KeySet::TwoPlayers => "\n\n# The keys of two players at one keyboard.".to_owned(),
        };
        text += &format!("\n[{}]", set.table());
        for binding in set.bindings() {
            let entry = format!("{} = {} ", binding.name, toml_keys(config.keymap(set).of(binding.command)));
            text += &format!("\n{entry:<28}# {}", binding.meaning);
        }
    }
    text
}

fn written_name(table: &dyn TableLike, name: &str) -> String {
    table.iter().find(|(written, _)| is_named(written, name)).map_or(name, |(written, _)| written).to_owned()
}

/// Sets a value, and keeps the comment beside it.
fn put(table: &mut dyn TableLike, name: &str, mut value: Value) {
    if let Some(Item::Value(old)) = table.get_mut(&written_name(table, name)) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(name, Item::Value(value));
    }
}

/// The comments before and after an entry, a line each.
fn comments_in(decor: &Decor) -> String {
    let around = [decor.prefix(), decor.suffix()].into_iter().flatten().filter_map(|raw| raw.as_str());
    around
        .flat_map(str::lines)
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| format!("{line}\n"))
        .collect()
}

/// Gives the comments that went with the entry.
fn remove(table: &mut dyn TableLike, name: &str) -> String {
    let name = written_name(table, name);
    let above = table.key(&name).map(|key| comments_in(key.leaf_decor()));
    let beside = table.remove(&name).and_then(|item| Some(comments_in(item.as_value()?.decor())));
    above.into_iter().chain(beside).collect()
}

/// The text with one change written into it, and nothing else touched.
pub fn edit(text: &str, change: &Change) -> Result<String, Remark> {
    let old = parse(text)?.config;
    let mut new = old.clone();
    new.apply(change);
    let mut document: DocumentMut = text.parse().map_err(|error| syntax_error(text, &error))?;
    // A file of comments alone keeps them at its top.
    let heading = if document.is_empty() { std::mem::take(&mut document).to_string() } else { String::new() };
    if let Change::Set(Setting { name, value, .. }, _) = change {
        put(document.as_table_mut(), name, value(&new).to_toml());
    }
    let set = match change {
        Change::Bind(binding, _) | Change::Reset(binding) => binding.command.key_set(),
        _ => KeySet::OnePlayer,
    };
    let (old_keys, new_keys) = (old.keymap(set), new.keymap(set));
    let keys_name = written_name(document.as_table(), set.table());
    let mut comments = String::new();
    for Binding { command, name, .. } in set.bindings() {
        if old_keys.own(*command) != new_keys.own(*command)
            && let Some(table) = document.entry(&keys_name).or_insert(toml_edit::table()).as_table_like_mut()
        {
            match new_keys.own(*command) {
                Some(keys) => put(table, name, toml_keys(keys)),
                None => comments += &remove(table, name),
            }
        }
    }
    // An empty table at the end would swallow a setting that is typed below it.
    if matches!(change, Change::Reset(_) | Change::ResetCopies)
        && let Some(table) =
            document.get(&keys_name).and_then(Item::as_table).filter(|table| table.is_empty())
    {
        comments.insert_str(0, &comments_in(table.decor()));
        document.remove(&keys_name);
    }
    document.set_trailing(comments + document.trailing().as_str().unwrap_or_default());
    let gap = if heading.is_empty() || heading.ends_with('\n') { "" } else { "\n" };
    Ok(format!("{heading}{gap}{document}"))
}

/// Reads the file again first: an editor or another game may have changed it.
pub fn save(path: &Path, change: &Change) -> Result<(), String> {
    let bytes = read_bytes(path).map_err(|error| in_file(path, error))?;
    let mut text = edit(&decode(&bytes), change).map_err(|mistake| mistake.in_file(path))?;
    if bytes.contains(&b'\r') {
        text = text.replace('\n', "\r\n");
    }
    files::create_parent_dirs(path).and_then(|()| files::replace(path, &text)).map_err(|error| in_file(path, error))
}
