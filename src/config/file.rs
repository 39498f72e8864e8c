//! `config.toml`: reading it, and changing it without disturbing what the player wrote.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{Array, Document, DocumentMut, Item, TableLike, Value};

use super::settings::AUTO;
use super::{Allowed, BINDINGS, Config, Keymap, Setting};
use crate::support::files;
use crate::support::text::{decode, in_file, quoted};
use crate::terminal::key::Key;

const MAX_BYTES: u64 = 1 << 20;
const KEYS_TABLE: &str = "keys";
const KEY_NAMES: &str = r#"a key such as "x", "space", "left", "shift+left" or "ctrl+a", or a list of keys; not esc, ctrl+c or ctrl+z"#;

/// A line of the file, and what there is to say about it.
pub type Remark = (usize, String);

pub fn path() -> PathBuf {
    files::config_directory().join("config.toml")
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    match files::read_bytes(path, MAX_BYTES) {
        Err(error) if files::is_missing(&error) => Ok(Vec::new()),
        bytes => bytes,
    }
}

/// The settings, and a warning for each line that was passed over.
pub fn load(path: &Path) -> Result<(Config, Vec<String>), String> {
    let locate = |(line, cause): Remark| in_file(path, Some(line), cause);
    let bytes = read(path).map_err(|error| in_file(path, None, error))?;
    let (config, warnings) = parse(&decode(&bytes)).map_err(locate)?;
    Ok((config, warnings.into_iter().map(locate).collect()))
}

/// Letter case, and a hyphen for an underscore, make no other name.
fn is_named(written: &str, name: &str) -> bool {
    written.replace('-', "_").eq_ignore_ascii_case(name)
}

fn setting_named(written: &str) -> Option<Setting> {
    Setting::ALL.into_iter().find(|setting| is_named(written, setting.name()))
}

fn binding_named(written: &str) -> Option<usize> {
    BINDINGS.iter().position(|binding| is_named(written, binding.name))
}

/// A string without its quotes; anything else as it was written.
fn word<'a>(text: &'a str, item: &'a Item) -> &'a str {
    item.as_str().or_else(|| text.get(item.span()?)).unwrap_or_default()
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The entries of a table, with their lines.
fn entries<'a>(text: &str, table: &'a dyn TableLike) -> Result<Vec<(usize, &'a str, &'a Item)>, Remark> {
    let mut entries: Vec<(usize, &str, &Item)> = Vec::new();
    for (name, item) in table.iter() {
        let line = line_at(text, table.key(name).and_then(|key| key.span()).map_or(0, |span| span.start));
        if let Some((first, ..)) =
            entries.iter().find(|(_, other, _)| is_named(other, &name.replace('-', "_")))
        {
            return Err((line, format!("{} is already set on line {first}", quoted(name))));
        }
        entries.push((line, name, item));
    }
    Ok(entries)
}

pub fn parse(text: &str) -> Result<(Config, Vec<Remark>), Remark> {
    let document = Document::parse(text).map_err(|error| syntax_error(text, &error))?;
    let (mut config, mut warnings, mut keys) = (Config::default(), Vec::new(), Vec::new());
    for (line, name, item) in entries(text, document.as_table())? {
        if let Some(setting) = setting_named(name) {
            let (allowed, word) = (setting.allowed(), word(text, item));
            let refusal = || {
                (line, format!("`{}` must be {}, not {}", setting.name(), allowed.describe(), quoted(word)))
            };
            config.set(setting, allowed.read(word).ok_or_else(refusal)?);
        } else if is_named(name, KEYS_TABLE) {
            keys = entries(
                text,
                item.as_table_like().ok_or((line, "`keys` must be a table: write [keys]".to_owned()))?,
            )?;
        } else {
            warnings.push((line, format!("unknown setting {}; `modoki config` lists them", quoted(name))));
        }
    }
    read_keys(text, &keys, &mut config.keymap, &mut warnings)?;
    Ok((config, warnings))
}

/// Says what the setting on that line allows, which helps more than the grammar does.
fn syntax_error(text: &str, error: &toml_edit::TomlError) -> Remark {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let name =
        text.lines().nth(line - 1).and_then(|line| line.split(['=', ':']).next()).unwrap_or_default().trim();
    let allowed = setting_named(name)
        .map(|setting| setting.allowed().describe())
        .or(binding_named(name).map(|_| KEY_NAMES.to_owned()));
    let advice =
        allowed.map(|allowed| format!("; write `{name} = ` once, with {allowed}")).unwrap_or_default();
    (line, format!("{}{advice}", error.message().replace('\n', "; ")))
}

fn read_keys(
    text: &str,
    entries: &[(usize, &str, &Item)],
    keymap: &mut Keymap,
    warnings: &mut Vec<Remark>,
) -> Result<(), Remark> {
    let mut chosen: Vec<(usize, usize, Key)> = Vec::new();
    for &(line, name, item) in entries {
        let Some(binding) = binding_named(name) else {
            let advice = if setting_named(name).is_some() {
                "move it above [keys]"
            } else {
                "`modoki config` lists them"
            };
            warnings.push((line, format!("unknown setting {} in [keys]; {advice}", quoted(name))));
            continue;
        };
        keymap.0[binding].clear();
        let list: Vec<Item> = item
            .as_array()
            .map_or_else(|| vec![item.clone()], |list| list.iter().cloned().map(Item::Value).collect());
        for item in &list {
            let key = item.as_str().and_then(Key::named).filter(|&key| !Keymap::is_reserved(key));
            let key = key.ok_or_else(|| {
                (line, format!("`{name}` must be {KEY_NAMES}, not {}", quoted(word(text, item))))
            })?;
            if let Some(&(_, other, _)) = chosen.iter().find(|(.., taken)| *taken == key) {
                let (key, other) = (quoted(&key.name()), BINDINGS[other].name);
                return Err((
                    line,
                    format!("{key} is bound twice, to `{other}` and `{name}`; a key may have one action"),
                ));
            }
            chosen.push((line, binding, key));
        }
    }
    // The player's choice beats the preset, or a new default key could break an old file.
    for (line, binding, key) in chosen {
        if let Some(other) = keymap.owner(key) {
            keymap.0[other].clear();
            let (key, name, other) = (quoted(&key.name()), BINDINGS[binding].name, BINDINGS[other].name);
            warnings.push((
                line,
                format!("{key} is bound twice: `{name}` takes it, so give `{other}` another key"),
            ));
        }
        keymap.0[binding].push(key);
    }
    Ok(())
}

fn toml_value(setting: Setting, value: u32) -> Value {
    match setting.allowed() {
        Allowed::Switch => (value == 1).into(),
        Allowed::Number { .. } | Allowed::Milliseconds if value != AUTO => i64::from(value).into(),
        allowed => allowed.label(value).into(),
    }
}

fn toml_keys(keys: &[Key]) -> Value {
    match keys {
        [key] => key.name().into(),
        _ => keys.iter().map(|key| key.name()).collect::<Array>().into(),
    }
}

/// Every setting with its meaning, in the form of the file.
pub fn describe(config: &Config) -> String {
    let mut text = String::new();
    for setting in Setting::ALL {
        let (name, _, meaning) = setting.words();
        text += &format!(
            "\n# {meaning}\n# Allowed: {}.\n{name} = {}\n",
            setting.allowed().describe(),
            toml_value(setting, config.get(setting))
        );
    }
    text += &format!("\n# Each is {KEY_NAMES}.\n[{KEYS_TABLE}]");
    for (binding, keys) in BINDINGS.iter().zip(&config.keymap.0) {
        text += &format!("\n{:<28}# {}", format!("{} = {} ", binding.name, toml_keys(keys)), binding.meaning);
    }
    text
}

fn written_name(table: &dyn TableLike, name: &str) -> String {
    table
        .iter()
        .map(|(written, _)| written)
        .find(|written| is_named(written, name))
        .unwrap_or(name)
        .to_owned()
}

/// Sets a value, and keeps the comment beside it.
fn put(table: &mut dyn TableLike, name: &str, mut value: Value) {
    match table.get_mut(&written_name(table, name)) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => _ = table.insert(name, Item::Value(value)),
    }
}

/// The text with what differs between two configs written into it, and nothing else touched.
pub fn edit(text: &str, old: &Config, new: &Config) -> Result<String, Remark> {
    parse(text)?;
    let mut document: DocumentMut = text.parse().map_err(|error| syntax_error(text, &error))?;
    // A file of comments alone keeps them at its top.
    let heading = if document.is_empty() { std::mem::take(&mut document).to_string() } else { String::new() };
    for setting in Setting::ALL.into_iter().filter(|&setting| old.get(setting) != new.get(setting)) {
        put(document.as_table_mut(), setting.name(), toml_value(setting, new.get(setting)));
    }
    if old.keymap != new.keymap {
        let preset = Keymap::preset(new.get(Setting::Preset) as usize);
        let name = written_name(document.as_table(), KEYS_TABLE);
        if let Some(table) = document.entry(&name).or_insert(toml_edit::table()).as_table_like_mut() {
            for ((binding, keys), preset_keys) in BINDINGS.iter().zip(&new.keymap.0).zip(&preset.0) {
                if keys != preset_keys || table.contains_key(&written_name(table, binding.name)) {
                    put(table, binding.name, toml_keys(keys));
                }
            }
        }
        // An empty table at the end would swallow a setting that is typed below it.
        document.retain(|written, item| {
            written != name || text.contains(&name) || item.as_table().is_none_or(|table| !table.is_empty())
        });
    }
    let gap = if heading.is_empty() || heading.ends_with('\n') { "" } else { "\n" };
    Ok(format!("{heading}{gap}{document}"))
}

/// Reads the file again first: an editor or another game may have changed it.
pub fn save(path: &Path, old: &Config, new: &Config) -> Result<(), String> {
    let failure = |line: Option<usize>, cause: String| {
        format!("The setting was not saved: {}", in_file(path, line, cause))
    };
    let bytes = read(path).map_err(|error| failure(None, error.to_string()))?;
    let mut text = edit(&decode(&bytes), old, new).map_err(|(line, cause)| failure(Some(line), cause))?;
    if bytes.contains(&b'\r') {
        text = text.replace('\n', "\r\n");
    }
    files::make_room(path)
        .and_then(|()| files::replace(path, &text))
        .map_err(|error| failure(None, error.to_string()))
}
