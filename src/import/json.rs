//! Parses JSON within bounded memory, and turns the parser's errors into ours.
//!
//! A file is never parsed into a tree of values, which can take many times its size. Each part is parsed into
//! a struct of the few fields that matter, or is kept as a slice of the text until it is needed.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::ImportError;
use crate::support::text::{clusters, printable};

/// The parser's message can quote a value from the file. It is cut to this many characters.
const MAX_CAUSE_LENGTH: usize = 120;

/// The most members in a [`MemberList`]. TETR.IO's full list of options has about 200.
pub const MAX_MEMBERS: usize = 1000;

/// Parses a whole file.
pub fn parse_file<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ImportError> {
    serde_json::from_str(text).map_err(|error| {
        let ends_inside_number = describe(&error) == "invalid number" && text.ends_with(['.', '-', '+', 'e']);
        if error.is_eof() || ends_inside_number {
            return ImportError::Truncated;
        }
        ImportError::InvalidJson { line: error.line(), column: error.column(), cause: describe(&error) }
    })
}

/// Parses a part of a file. `name` is what an error calls that part, such as "the options".
pub fn parse_part<'a, T: Deserialize<'a>>(part: &'a RawValue, name: &str) -> Result<T, ImportError> {
    serde_json::from_str(part.get())
        .map_err(|error| ImportError::damaged(format!("in {name}, {}", describe(&error))))
}

pub fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// Returns the parser's message without the position that it ends with.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _position)| cause);
    let shortened: String = clusters(cause).take(MAX_CAUSE_LENGTH).collect();
    printable(&shortened)
}

/// The first `MAX` items of a JSON array. Any others are skipped, and only counted.
pub struct BoundedList<T, const MAX: usize> {
    pub items: Vec<T>,
    /// The length of the whole array.
    pub length: usize,
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for BoundedList<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T, const MAX: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for ListVisitor<T, MAX> {
    type Value = BoundedList<T, MAX>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while items.len() < MAX {
            match array.next_element()? {
                Some(item) => items.push(item),
                None => return Ok(BoundedList { length: items.len(), items }),
            }
        }
        let mut length = MAX;
        while array.next_element::<IgnoredAny>()?.is_some() {
            length += 1;
        }
        Ok(BoundedList { items, length })
    }
}

/// The members of a JSON object in the order of the file, with their values left as text.
pub struct MemberList<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

/// A key, which is copied from the text only if it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for MemberList<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MemberVisitor)
    }
}

struct MemberVisitor;

impl<'de> Visitor<'de> for MemberVisitor {
    type Value = MemberList<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((Key(key), value)) = object.next_entry()? {
            if members.len() == MAX_MEMBERS {
                return Err(de::Error::custom("there are far too many values"));
            }
            members.push((key, value));
        }
        Ok(MemberList(members))
    }
}
