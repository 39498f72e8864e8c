//! The handshake: the first line that each side sends on a new TCP connection of a network match.
//!
//! The guest, who made the connection, sends a [`Request`], and the host answers with a [`Reply`]:
//!
//! ```text
//! guest                          host
//! modoki 3 join CODE NAME   ->   modoki 3 welcome TOKEN TERMS    the guest joins the match
//! modoki 3 back TOKEN       ->   modoki 3 again                  the guest reconnects
//! either of those           ->   modoki 3 refused REASON
//! ```
//!
//! `modoki` is this program's name, and the `3` is the [`ProtocolVersion`]. `CODE` is the password that the
//! host's screen shows, `TOKEN` is a [`SessionToken`], and `TERMS` is what the host proposes to play: the
//! rules, the mode and so on.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use strum::EnumString;

use super::join_code::JoinCode;
use super::message::split_first_word;
use super::terms::{MatchTerms, TermsError};
use super::version::ProtocolVersion;
use crate::round::PlayerName;

/// A whole line of the handshake, whose `content` is a [`Request`] or a [`Reply`].
///
/// Every version of the protocol must begin its first line with `modoki` and its number, so that any two
/// versions can report that they differ.
#[derive(Clone, Debug, PartialEq)]
pub struct HandshakeLine<T> {
    pub version: ProtocolVersion,
    pub content: T,
}

/// The guest's first line.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A new guest asks to join, with the code that the host's screen shows.
    Join { code: JoinCode, name: PlayerName },
    /// The guest of a match in progress asks to replace a broken connection.
    Reconnect(SessionToken),
}

/// The host's first line.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The host accepts a [`Request::Join`], and says what will be played.
    Welcome { token: SessionToken, terms: Box<MatchTerms> },
    /// The host accepts a [`Request::Reconnect`].
    Reconnected,
    /// The host rejects the request, and closes the connection.
    Rejected(RejectReason),
}

/// The reason why the host rejected a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, strum::Display)]
pub enum RejectReason {
    #[strum(serialize = "code")]
    WrongCode,
    /// The host already has a guest.
    #[strum(serialize = "full")]
    MatchFull,
    /// The host does not speak the guest's version of the protocol.
    #[strum(serialize = "version")]
    VersionMismatch,
    /// The guest's token does not belong to a match that is still in progress.
    #[strum(serialize = "over")]
    MatchOver,
}

/// The reason why a line is not a valid [`Request`] or [`Reply`].
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum HandshakeError {
    #[error("the other player's modoki uses version {peer_version} of the network protocol")]
    VersionMismatch { peer_version: u32 },
    /// The host proposes a game that this program cannot play.
    #[error(transparent)]
    UnsupportedTerms(#[from] TermsError),
    #[error("the first message received is not from modoki")]
    Malformed,
}

/// A random secret that the host gives to the guest when it joins. The guest sends it back when it
/// reconnects, to prove that it is the same player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SessionToken(u128);

impl SessionToken {
    pub fn generate() -> SessionToken {
        SessionToken(rand::random())
    }

    /// Parses a token that is written in hexadecimal.
    pub fn parse(word: &str) -> Result<SessionToken, HandshakeError> {
        u128::from_str_radix(word, 16).map(SessionToken).map_err(|_| HandshakeError::Malformed)
    }
}

impl<T: FromStr<Err = HandshakeError>> HandshakeLine<T> {
    /// Parses a line without its line ending. It must start with `modoki` and a version that we speak.
    pub fn parse(line: &str) -> Result<HandshakeLine<T>, HandshakeError> {
        let after_program_name = line.strip_prefix("modoki ").ok_or(HandshakeError::Malformed)?;
        let (number, content) = split_first_word(after_program_name);
        let peer_version = number.parse().map_err(|_| HandshakeError::Malformed)?;
        let version = ProtocolVersion::from_repr(peer_version)
            .ok_or(HandshakeError::VersionMismatch { peer_version })?;
        Ok(HandshakeLine { version, content: content.parse()? })
    }
}

impl FromStr for Request {
    type Err = HandshakeError;

    /// Parses what follows the version. The guest's name is never an error: characters that a name may not
    /// contain are dropped.
    fn from_str(text: &str) -> Result<Request, HandshakeError> {
        let (keyword, arguments) = split_first_word(text);
        match keyword {
            "join" => {
                let (code, name) = split_first_word(arguments);
                let code = code.parse().map_err(|_| HandshakeError::Malformed)?;
                // The guest is the host's second player, so an empty name becomes that player's default,
                // "friend".
                Ok(Request::Join { code, name: PlayerName::for_second_player(name) })
            }
            "back" => Ok(Request::Reconnect(SessionToken::parse(arguments)?)),
            _ => Err(HandshakeError::Malformed),
        }
    }
}

impl FromStr for Reply {
    type Err = HandshakeError;

    /// Parses what follows the version.
    fn from_str(text: &str) -> Result<Reply, HandshakeError> {
        let (keyword, arguments) = split_first_word(text);
        match keyword {
            "welcome" => {
                let (token, terms) = split_first_word(arguments);
                let token = SessionToken::parse(token)?;
                let terms = MatchTerms::parse(terms)?;
                Ok(Reply::Welcome { token, terms: Box::new(terms) })
            }
            "again" if arguments.is_empty() => Ok(Reply::Reconnected),
            "refused" => {
                let reason = arguments.parse().map_err(|_| HandshakeError::Malformed)?;
                Ok(Reply::Rejected(reason))
            }
            _ => Err(HandshakeError::Malformed),
        }
    }
}

impl Display for SessionToken {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl<T: Display> Display for HandshakeLine<T> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "modoki {} {}", self.version, self.content)
    }
}

impl Display for Request {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Request::Join { code, name } => write!(formatter, "join {code} {name}"),
            Request::Reconnect(token) => write!(formatter, "back {token}"),
        }
    }
}

impl Display for Reply {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Reply::Welcome { token, terms } => write!(formatter, "welcome {token} {terms}"),
            Reply::Reconnected => write!(formatter, "again"),
            Reply::Rejected(reason) => write!(formatter, "refused {reason}"),
        }
    }
}
