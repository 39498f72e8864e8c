//! General helpers that know nothing about the game. This is the lowest layer, so every other module may
//! use it.
//!
//! Three modules deal with the file system. [`directories`] says where the settings and the saved games
//! live on each platform. [`files`] reads a file with a size limit, and replaces one so that a crash cannot
//! leave it half written. [`error`] wraps any module's error with the path and the line at which it occurred.
//!
//! Two modules deal with text. [`text`] decodes the bytes of a file, escapes untrusted text before it
//! reaches the terminal, and formats numbers and times. [`names`] looks up the values, such as modes and
//! themes, that a user chooses by name.
//!
//! [`sync`] locks a mutex even if a panic has poisoned it. The modules are small and can be read in any
//! order.

pub mod directories;
pub mod error;
pub mod files;
pub mod names;
pub mod sync;
pub mod text;
