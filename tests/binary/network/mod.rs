//! Tests of matches over a network. All connections stay on this machine's loopback interface.
//!
//! In every test the host is called ann, and her guest is called bo.
//!
//! In [`matches`] both sides are real processes of the program, which [`players`] starts and drives. A
//! [`proxy`] between them imitates a poor network. [`random_matches`] does the same with random timing and
//! cut connections. In [`misbehaving_peer`] one side is a mock from [`mock_peer`] that breaks the protocol.
//! [`benchmarks`] measures the delay from a key to each screen, and the traffic.

mod benchmarks;
mod matches;
mod misbehaving_peer;
mod mock_peer;
mod players;
mod proxy;
mod random_matches;
