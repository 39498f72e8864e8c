//! State that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Also after a panic on another thread: a game is still worth saving, and the terminal putting back.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
