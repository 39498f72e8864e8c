//! A helper for state that is shared between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex, even if another thread panicked while holding it.
///
/// After a panic the program still has to save the game and restore the terminal, so a poisoned mutex must
/// not cause a second panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
