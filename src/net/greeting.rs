//! The first line that each side sends on a connection.

use std::fmt::{self, Display, Formatter};

use strum::{EnumString, IntoStaticStr};

use super::code::{JoinCode, Token};
use super::terms::Terms;
use crate::round::Name;

/// Every version begins its first line with `modoki` and its number, so that any two tell each other apart.
pub const PROTOCOL: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum Greeting {
    Join { code: JoinCode, name: Name },
    Back(Token),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Welcome { token: Token, terms: Box<Terms> },
    Again,
    Refused(Denial),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Denial {
    Code,
    Full,
    Version,
    /// The token is of no match that goes on.
    Over,
}

/// Why a first line cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Foreign {
    Version(u32),
    /// A game that this build does not know.
    Game(String),
    Nonsense,
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn after_version(line: &str) -> Result<&str, Foreign> {
    let (version, rest) = first_word(line.strip_prefix("modoki ").ok_or(Foreign::Nonsense)?);
    match version.parse() {
        Ok(PROTOCOL) => Ok(rest),
        Ok(other) => Err(Foreign::Version(other)),
        Err(_) => Err(Foreign::Nonsense),
    }
}

impl Greeting {
    pub fn read(line: &str) -> Result<Greeting, Foreign> {
        let greeting = match first_word(after_version(line)?) {
            ("join", rest) => {
                let (code, name) = first_word(rest);
                code.parse().ok().map(|code| Greeting::Join { code, name: Name::of_friend(name) })
            }
            ("back", token) => Token::read(token).map(Greeting::Back),
            _ => None,
        };
        greeting.ok_or(Foreign::Nonsense)
    }
}

impl Reply {
    pub fn read(line: &str) -> Result<Reply, Foreign> {
        match first_word(after_version(line)?) {
            ("welcome", rest) => {
                let (token, terms) = first_word(rest);
                let token = Token::read(token).ok_or(Foreign::Nonsense)?;
                Ok(Reply::Welcome { token, terms: Box::new(Terms::read(terms).map_err(Foreign::Game)?) })
            }
            ("again", "") => Ok(Reply::Again),
            ("refused", why) => why.parse().map(Reply::Refused).map_err(|_| Foreign::Nonsense),
            _ => Err(Foreign::Nonsense),
        }
    }
}

impl Display for Greeting {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Greeting::Join { code, name } => write!(out, "modoki {PROTOCOL} join {code} {name}"),
            Greeting::Back(token) => write!(out, "modoki {PROTOCOL} back {token}"),
        }
    }
}

impl Display for Reply {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Reply::Welcome { token, terms } => write!(out, "modoki {PROTOCOL} welcome {token} {terms}"),
            Reply::Again => write!(out, "modoki {PROTOCOL} again"),
            Reply::Refused(why) => write!(out, "modoki {PROTOCOL} refused {}", <&str>::from(why)),
        }
    }
}
