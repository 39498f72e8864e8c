//! Tests that open screens on a temporary store of saved games, press keys, and read what is drawn.
//!
//! They need no terminal, so they run on every platform. [`harness`] has what a new test needs.

mod games;
mod harness;
mod menu;
mod scores;
