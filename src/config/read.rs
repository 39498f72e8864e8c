//! Reading `config.toml`.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{Document, Item, TableLike, TomlError};

use super::bindings::Preset;
use super::{Binding, Command, Config, KeySet, Keymap, SETTINGS, Setting};
use crate::support::text::{Remark, decode, in_file, quoted};
use crate::support::{directories, files};
use crate::terminal::Key;

const MAX_BYTES: u64 = 1 << 20;
pub const KEY_NAMES: &str = r#"a key such as "x", "space", "left", "shift+left", "ctrl+a", "shift" or "lctrl", or a list of keys; not esc, ctrl+c or ctrl+z"#;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub config: Config,
    /// One for each line that was passed over.
    pub warnings: Vec<Remark>,
}

/// A `name = item` of the file.
struct Assignment<'a> {
    line: usize,
    name: &'a str,
    item: &'a Item,
}

pub fn path() -> PathBuf {
    directories::config_file("config.toml")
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
    plain_name(written) == plain_name(name)
}

fn plain_name(written: &str) -> String {
    written.replace('-', "_").to_ascii_lowercase()
}

fn setting_named(written: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| is_named(written, setting.name))
}

fn binding_named(set: KeySet, written: &str) -> Option<&'static Binding> {
    set.bindings().iter().find(|binding| is_named(written, binding.name))
}

/// A string without its quotes, a whole number in plain digits, and anything else as it was written.
fn word(text: &str, item: &Item) -> String {
    let written = || item.as_str().or_else(|| text.get(item.span()?)).unwrap_or_default().to_owned();
    item.as_integer().map_or_else(written, |number| number.to_string())
}

/// Where each line of a text ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Lines {
        Lines(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

fn entries<'a>(lines: &Lines, table: &'a dyn TableLike) -> Result<Vec<Assignment<'a>>, Remark> {
    let (mut entries, mut seen) = (Vec::new(), HashMap::new());
    for (name, item) in table.iter() {
        let line = lines.at(table.key(name).and_then(|key| key.span()).map_or(0, |span| span.start));
        if let Some(first) = seen.insert(plain_name(name), line) {
            return Err(Remark::new(line, format!("{} is already set on line {first}", quoted(name))));
        }
        entries.push(Assignment { line, name, item });
    }
    Ok(entries)
}

pub fn parse(text: &str) -> Result<Loaded, Remark> {
    let document = Document::parse(text).map_err(|error| syntax_error(text, &error))?;
    let (mut loaded, mut keys) = (Loaded::default(), KeySet::BOTH.map(|_| Vec::new()));
    let lines = Lines::of(text);
    for Assignment { line, name, item } in entries(&lines, document.as_table())? {
        if let Some(setting) = setting_named(name) {
            let (allowed, word) = ((setting.value)(&loaded.config).allowed(), word(text, item));
            let refusal = format!("`{}` must be {allowed}, not {}", setting.name, quoted(&word));
            loaded.config.set(setting, &word).ok_or(Remark::new(line, refusal))?;
        } else if let Some(set) = KeySet::BOTH.into_iter().find(|set| is_named(name, set.table())) {
            let refusal = format!("`{0}` must be a table: write [{0}]", set.table());
            keys[set as usize] = entries(&lines, item.as_table_like().ok_or(Remark::new(line, refusal))?)?;
        } else {
            let warning = format!("unknown setting {}; `modoki config` lists them", quoted(name));
            loaded.warnings.push(Remark::new(line, warning));
        }
    }
    for set in KeySet::BOTH {
        read_keys(text, set, &keys[set as usize], &mut loaded)?;
    }
    Ok(loaded)
}

/// Says what the setting on that line allows, which helps more than the grammar does.
pub fn syntax_error(text: &str, error: &TomlError) -> Remark {
    let line = Lines::of(text).at(error.span().map_or(0, |span| span.start));
    let name =
        text.lines().nth(line - 1).and_then(|line| line.split(['=', ':']).next()).unwrap_or_default().trim();
    let cause = error.message().replace('\n', "; ");
    let allowed = match setting_named(name) {
        Some(setting) => (setting.value)(&Config::default()).allowed(),
        None if KeySet::BOTH.into_iter().any(|set| binding_named(set, name).is_some()) => {
            KEY_NAMES.to_owned()
        }
        None => return Remark::new(line, cause),
    };
    Remark::new(line, format!("{cause}; write `{name} = ` once, with {allowed}"))
}

fn read_keys(text: &str, set: KeySet, entries: &[Assignment], loaded: &mut Loaded) -> Result<(), Remark> {
    let (Loaded { config, warnings }, table) = (loaded, set.table());
    let mut own: HashMap<Command, Vec<Key>> = HashMap::new();
    let mut chosen: HashMap<Key, (usize, &Binding)> = HashMap::new();
    for &Assignment { line, name, item } in entries {
        let Some(binding) = binding_named(set, name) else {
            let advice = match setting_named(name) {
                Some(_) => format!("move it above [{table}]"),
                None => "`modoki config` lists them".to_owned(),
            };
            warnings
                .push(Remark::new(line, format!("unknown setting {} in [{table}]; {advice}", quoted(name))));
            continue;
        };
        let keys = own.entry(binding.command).or_default();
        let list = item.as_array().map(|list| list.iter().cloned().map(Item::Value).collect());
        for item in list.unwrap_or_else(|| vec![item.clone()]) {
            let Some(key) = item.as_str().and_then(Key::named).filter(|&key| !Keymap::is_reserved(key))
            else {
                let word = quoted(&word(text, &item));
                return Err(Remark::new(line, format!("`{name}` must be {KEY_NAMES}, not {word}")));
            };
            if let Some((_, other)) = chosen.insert(key, (line, binding)) {
                let (key, other) = (quoted(&key.name()), other.name);
                let cause =
                    format!("{key} is bound twice, to `{other}` and `{name}`; a key may have one action");
                return Err(Remark::new(line, cause));
            }
            keys.push(key);
        }
    }
    // The player's choice beats the preset, or a new default key could break an old file.
    let preset = if set == KeySet::OnePlayer { config.preset } else { Preset::Arrows };
    let keys = Keymap::new(set, preset, own);
    for other in set
        .bindings()
        .iter()
        .filter(|other| keys.own(other.command).is_none() && keys.of(other.command).is_empty())
    {
        if let Some((key, (line, taker))) = other.keys_in(preset).find_map(|key| chosen.get_key_value(&key)) {
            let (key, name, other) = (quoted(&key.name()), taker.name, other.name);
            let warning = format!("{key} is bound twice: `{name}` takes it, so give `{other}` another key");
            warnings.push(Remark::new(*line, warning));
        }
    }
    *config.keymap_mut(set) = keys;
    Ok(())
}
