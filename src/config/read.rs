//! Reading `config.toml`.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{Document, Item, TableLike, TomlError};

use super::{BINDINGS, Binding, Config, Keymap, SETTINGS, Setting};
use crate::support::files;
use crate::support::text::{Remark, decode, in_file, quoted};
use crate::terminal::Key;

const MAX_BYTES: u64 = 1 << 20;
pub const KEYS_TABLE: &str = "keys";
pub const KEY_NAMES: &str = r#"a key such as "x", "space", "left", "shift+left" or "ctrl+a", or a list of keys; not esc, ctrl+c or ctrl+z"#;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub config: Config,
    /// One for each line that was passed over.
    pub warnings: Vec<Remark>,
}

/// A `name = item` of the file.
struct Entry<'a> {
    line: usize,
    name: &'a str,
    item: &'a Item,
}

pub fn path() -> PathBuf {
    files::config_file("config.toml")
}

/// A missing file is an empty one.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    files::read_bytes(path, MAX_BYTES)
        .or_else(|error| if files::is_missing(&error) { Ok(vec![]) } else { Err(error) })
}

pub fn load() -> Result<Loaded, String> {
    let bytes = read_bytes(&path()).map_err(|error| in_file(&path(), error))?;
    parse(&decode(&bytes)).map_err(|mistake| mistake.in_file(&path()))
}

/// Letter case, and a hyphen for an underscore, make no other name.
pub fn is_named(written: &str, name: &str) -> bool {
    written.replace('-', "_").eq_ignore_ascii_case(&name.replace('-', "_"))
}

fn setting_named(written: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| is_named(written, setting.name))
}

fn binding_named(written: &str) -> Option<&'static Binding> {
    BINDINGS.iter().find(|binding| is_named(written, binding.name))
}

/// A string without its quotes; anything else as it was written.
fn word<'a>(text: &'a str, item: &'a Item) -> &'a str {
    item.as_str().or_else(|| text.get(item.span()?)).unwrap_or_default()
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn entries<'a>(text: &str, table: &'a dyn TableLike) -> Result<Vec<Entry<'a>>, Remark> {
    let mut entries: Vec<Entry> = Vec::new();
    for (name, item) in table.iter() {
        let line = line_at(text, table.key(name).and_then(|key| key.span()).map_or(0, |span| span.start));
        if let Some(first) = entries.iter().find(|other| is_named(other.name, name)) {
            return Err(Remark::new(line, format!("{} is already set on line {}", quoted(name), first.line)));
        }
        entries.push(Entry { line, name, item });
    }
    Ok(entries)
}

pub fn parse(text: &str) -> Result<Loaded, Remark> {
    let document = Document::parse(text).map_err(|error| syntax_error(text, &error))?;
    let (mut loaded, mut keys) = (Loaded::default(), Vec::new());
    for Entry { line, name, item } in entries(text, document.as_table())? {
        if let Some(setting) = setting_named(name) {
            let (allowed, word) = ((setting.value)(&loaded.config).allowed(), word(text, item));
            let refusal = format!("`{}` must be {allowed}, not {}", setting.name, quoted(word));
            let read = loaded.config.change(setting, |value| value.read(&word.trim().to_lowercase()));
            read.ok_or(Remark::new(line, refusal))?;
        } else if is_named(name, KEYS_TABLE) {
            let table =
                item.as_table_like().ok_or(Remark::new(line, "`keys` must be a table: write [keys]"))?;
            keys = entries(text, table)?;
        } else {
            let warning = format!("unknown setting {}; `modoki config` lists them", quoted(name));
            loaded.warnings.push(Remark::new(line, warning));
        }
    }
    read_keys(text, &keys, &mut loaded)?;
    Ok(loaded)
}

/// Says what the setting on that line allows, which helps more than the grammar does.
pub fn syntax_error(text: &str, error: &TomlError) -> Remark {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let name =
        text.lines().nth(line - 1).and_then(|line| line.split(['=', ':']).next()).unwrap_or_default().trim();
    let cause = error.message().replace('\n', "; ");
    let allowed = match setting_named(name) {
        Some(setting) => (setting.value)(&Config::default()).allowed(),
        None if binding_named(name).is_some() => KEY_NAMES.to_owned(),
        None => return Remark::new(line, cause),
    };
    Remark::new(line, format!("{cause}; write `{name} = ` once, with {allowed}"))
}

fn read_keys(text: &str, entries: &[Entry], Loaded { config, warnings }: &mut Loaded) -> Result<(), Remark> {
    let mut chosen: Vec<(usize, &Binding, Key)> = Vec::new();
    for &Entry { line, name, item } in entries {
        let Some(binding) = binding_named(name) else {
            let advice = setting_named(name).map_or("`modoki config` lists them", |_| "move it above [keys]");
            warnings.push(Remark::new(line, format!("unknown setting {} in [keys]; {advice}", quoted(name))));
            continue;
        };
        config.keys.of_mut(binding.command).clear();
        let list = item.as_array().map(|list| list.iter().cloned().map(Item::Value).collect());
        for item in list.unwrap_or_else(|| vec![item.clone()]) {
            let Some(key) = item.as_str().and_then(Key::named).filter(|&key| !Keymap::is_reserved(key))
            else {
                let word = quoted(word(text, &item));
                return Err(Remark::new(line, format!("`{name}` must be {KEY_NAMES}, not {word}")));
            };
            if let Some((_, other, _)) = chosen.iter().find(|(.., taken)| *taken == key) {
                let (key, other) = (quoted(&key.name()), other.name);
                let cause =
                    format!("{key} is bound twice, to `{other}` and `{name}`; a key may have one action");
                return Err(Remark::new(line, cause));
            }
            chosen.push((line, binding, key));
        }
    }
    // The player's choice beats the preset, or a new default key could break an old file.
    for (line, binding, key) in chosen {
        if let Some(other) = config.keys.owner(key) {
            config.keys.of_mut(other.command).clear();
            let (key, name, other) = (quoted(&key.name()), binding.name, other.name);
            let warning = format!("{key} is bound twice: `{name}` takes it, so give `{other}` another key");
            warnings.push(Remark::new(line, warning));
        }
        config.keys.of_mut(binding.command).push(key);
    }
    Ok(())
}
