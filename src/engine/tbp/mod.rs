//! TBP, the community's protocol between falling-block games and bots.
//!
//! The game, which the protocol calls the *frontend*, starts the bot as a separate program. They exchange one
//! JSON message per line over the bot's standard input and output:
//!
//! ```text
//! frontend                    bot
//!           <-- info          its name and version
//! rules -->                   asks whether the bot can play under the game's rules
//!           <-- ready
//! start -->                   the board and the queue; the bot begins to think
//! suggest -->
//!           <-- suggestion    its moves, best first
//! play, new_piece -->         the move that was made and the new preview; back to suggest
//! stop, quit -->              the bot stops thinking about this game, and then exits
//! ```
//!
//! This program can take either role. As the frontend, it runs an *external bot* in a [`BotProcess`] and
//! talks to it over a [`BotConnection`]. As the bot, it runs [`serve()`]. Both use the types in [`messages`].

mod connection;
mod error;
mod error_output; // Collects an external bot's standard error, to quote it if the bot fails.
mod messages;
mod process;
mod serve;

pub use connection::BotConnection;
pub use error::BotError;
pub use process::BotProcess;
pub use serve::serve;
