//! Tests of matches over a network. All connections stay on this machine's loopback interface.
//!
//! In every test the host is called ann, and her guest is called bo. In [`matches`] and [`random_matches`]
//! both are real games, which a [`proxy`] connects. In [`misbehaving_peer`] one side is a mock that breaks
//! the protocol.

mod benchmarks;
mod matches;
mod misbehaving_peer;
mod mock_peer;
mod players;
mod proxy;
mod random_matches;
