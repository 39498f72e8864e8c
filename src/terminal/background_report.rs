//! Parses the terminal's answer to the question of what colour its background is.
//!
//! The answer is `ESC ] 11;rgb:RRRR/GGGG/BBBB`, ended by BEL or by `ESC \`. Each channel has one to four
//! hexadecimal digits. Some terminals write `rgba:` and add a fourth channel.

use super::TerminalEvent;
use crate::view::Background;

/// Parses the text between `ESC ]` and the end of the answer. Returns `None` if it is about something else.
pub fn parse(report: &[u8]) -> Option<TerminalEvent> {
    let colour = str::from_utf8(report).ok()?.strip_prefix("11;")?;
    let channels = colour.strip_prefix("rgb:").or(colour.strip_prefix("rgba:"))?;
    let mut intensities = channels.split('/').map(parse_channel);
    let red = intensities.next()??;
    let green = intensities.next()??;
    let blue = intensities.next()??;
    Some(TerminalEvent::Background(Background::from_rgb([red, green, blue])))
}

/// Returns the intensity of a channel from 0 to 255, which is its first two digits. A single digit counts
/// twice, so that `f` is the same as `ff`.
fn parse_channel(digits: &str) -> Option<u8> {
    u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok()
}
