//! Defines [`Members`], which reads the values of a small JSON object as loosely as the two sites write them.
//!
//! Both are written in JavaScript, where a value has no fixed type. TETR.IO writes `false` for an option of 0
//! in some versions, and a number that was typed into a form can arrive as a string.

use serde_json::value::RawValue;

use super::ImportError;
use super::json::{MemberList, is_object, parse_part};
use crate::support::text::quoted;

/// The size of the largest object. TETR.IO's full list of options has about 4 KiB.
pub const MAX_OBJECT_BYTES: usize = 256 * 1024;

/// JavaScript has no exact whole numbers beyond this one.
const MAX_WHOLE_NUMBER: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// The members of a JSON object. Each getter returns `None` for a member that is absent or null.
pub struct Members<'a> {
    list: MemberList<'a>,
    /// What an error calls the object, such as "the options".
    name: &'static str,
}

impl<'a> Members<'a> {
    pub fn parse(object: &'a RawValue, name: &'static str) -> Result<Members<'a>, ImportError> {
        if object.get().len() > MAX_OBJECT_BYTES {
            return Err(ImportError::damaged(format!("there is far too much text in {name}")));
        }
        Ok(Members { list: parse_part(object, name)?, name })
    }

    pub fn raw(&self, key: &str) -> Option<&'a RawValue> {
        // As in JavaScript, the last of several members with the same key counts.
        let &(_, value) = self.list.0.iter().rfind(|(member_key, _)| member_key == key)?;
        (value.get() != "null").then_some(value)
    }

    /// Returns a member that is an object itself, or `None` if it is anything else.
    pub fn object(&self, key: &str) -> Result<Option<Members<'a>>, ImportError> {
        let object = self.raw(key).filter(|value| is_object(value));
        object.map(|object| Members::parse(object, self.name)).transpose()
    }

    /// Returns a string, or any other value as the file writes it. `false` and an empty string give `None`.
    pub fn text(&self, key: &str) -> Option<String> {
        let json = self.raw(key)?.get();
        let text = serde_json::from_str(json).unwrap_or_else(|_| json.to_owned());
        (json != "false" && !text.is_empty()).then_some(text)
    }

    /// Returns a finite number, which may be in a string. `false` is 0 and `true` is 1.
    pub fn number(&self, key: &str) -> Result<Option<f64>, ImportError> {
        let Some(value) = self.raw(key) else { return Ok(None) };
        let number = match value.get() {
            "false" => Some(0.0),
            "true" => Some(1.0),
            json => json.trim_matches('"').parse().ok().filter(|number: &f64| number.is_finite()),
        };
        number.map(Some).ok_or_else(|| self.invalid(key, "a number"))
    }

    /// Returns a number that is not negative.
    pub fn amount(&self, key: &str) -> Result<Option<f64>, ImportError> {
        match self.number(key)? {
            Some(number) if number < 0.0 => Err(self.invalid(key, "0 or more")),
            number => Ok(number),
        }
    }

    /// Returns a whole number in the range of `T`.
    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>, ImportError> {
        let Some(number) = self.number(key)? else { return Ok(None) };
        let is_whole = number.fract() == 0.0 && number.abs() <= MAX_WHOLE_NUMBER;
        let whole = T::try_from(number as i64).ok().filter(|_| is_whole);
        whole.map(Some).ok_or_else(|| self.invalid(key, "a whole number in the allowed range"))
    }

    /// Returns a flag, which may be written as a number.
    pub fn flag(&self, key: &str) -> Result<Option<bool>, ImportError> {
        let number = self.number(key).map_err(|_| self.invalid(key, "true or false"))?;
        Ok(number.map(|number| number != 0.0))
    }

    /// Reads a member that must be present, with a getter such as [`Members::number`].
    pub fn required<T>(
        &self,
        key: &str,
        getter: fn(&Self, &str) -> Result<Option<T>, ImportError>,
    ) -> Result<T, ImportError> {
        getter(self, key)?.ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> ImportError {
        ImportError::damaged(format!("`{key}` is missing from {}", self.name))
    }

    fn invalid(&self, key: &str, expected: &str) -> ImportError {
        let value = quoted(self.raw(key).map_or("", RawValue::get));
        ImportError::damaged(format!("in {}, `{key}` is {value}, which is not {expected}", self.name))
    }
}
