//! Parses the instructions of a training exercise, which can refer to the player's own keys.
//!
//! In `Hold the T with {hold}.`, the part in braces is the name of a key binding in the settings. The screen
//! replaces it with whichever key the player has bound to that command.

use crate::config::{Command, ONE_PLAYER_BINDINGS};
use crate::support::text::quoted;

/// A stretch of an exercise's instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InstructionPart {
    /// Text that is shown as it is.
    Text(String),
    /// A placeholder for the key that is bound to this command.
    Key(Command),
}

impl InstructionPart {
    /// Returns the command whose key this part stands for, or `None` if it is text.
    pub fn command(&self) -> Option<Command> {
        match self {
            InstructionPart::Text(_) => None,
            InstructionPart::Key(command) => Some(*command),
        }
    }
}

/// A mistake in a `{key}` placeholder.
#[derive(Debug, thiserror::Error)]
pub enum PlaceholderError {
    #[error("a `{{` is not closed")]
    Unclosed,
    #[error("unknown key {}: use one of {}", quoted(.name), binding_names())]
    UnknownKey { name: String },
}

fn binding_names() -> String {
    let names: Vec<&str> = ONE_PLAYER_BINDINGS.iter().map(|binding| binding.name).collect();
    names.join(", ")
}

/// Splits instructions into text and placeholders for keys.
pub fn parse_instructions(text: &str) -> Result<Vec<InstructionPart>, PlaceholderError> {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some((before, after_brace)) = rest.split_once('{') {
        let (name, after) = after_brace.split_once('}').ok_or(PlaceholderError::Unclosed)?;
        parts.push(InstructionPart::Text(before.to_owned()));
        parts.push(InstructionPart::Key(find_command(name)?));
        rest = after;
    }
    parts.push(InstructionPart::Text(rest.to_owned()));
    Ok(parts)
}

/// Looks a command up by the name of its key binding, ignoring letter case and surrounding spaces. Two
/// players who share a keyboard have separate bindings, which are not searched.
fn find_command(name: &str) -> Result<Command, PlaceholderError> {
    match ONE_PLAYER_BINDINGS.iter().find(|binding| binding.name.eq_ignore_ascii_case(name.trim())) {
        Some(binding) => Ok(binding.command),
        None => Err(PlaceholderError::UnknownKey { name: name.to_owned() }),
    }
}
