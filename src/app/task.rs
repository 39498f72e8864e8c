//! Runs slow work, such as a bot's search or the reading of a file, outside the main loop.
//!
//! [`Workers::start`] runs a closure on a new thread and returns a [`Task`]. The thread wakes the main loop
//! when the closure finishes, and the task's owner then collects the value with [`Task::take_result`].
//! Dropping the task cancels it: the closure can see that through its [`Progress`], and stop early.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::support::sync::lock;
use crate::support::text::percent;

/// A task's closure, wrapped so that it stores its own result and wakes the main loop.
pub type Work = Box<dyn FnOnce() + Send>;

/// How a task's thread competes with other threads for the processor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// The thread gives way to all others, so that a long search never delays the response to a key.
    Background,
    /// The thread has the same priority as the main loop.
    Normal,
}

/// Starts tasks. Both fields are closures so that a test can collect the work and run it on its own thread.
#[derive(Clone)]
pub struct Workers {
    /// Arranges for the work to be run, and returns without waiting for it.
    pub spawn: Arc<dyn Fn(Work, Priority) + Send + Sync>,
    /// Wakes the main loop. It can be called from any thread.
    pub wake_loop: Arc<dyn Fn() + Send + Sync>,
}

impl Workers {
    /// Returns workers that run each task on a thread of its own.
    pub fn on_threads(wake_loop: impl Fn() + Send + Sync + 'static) -> Workers {
        Workers { spawn: Arc::new(spawn_thread), wake_loop: Arc::new(wake_loop) }
    }

    /// Starts a task at background priority.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Task<T> {
        self.start_with_priority(Priority::Background, work)
    }

    /// Starts a task at normal priority. It is for short work that the player has to wait for, such as
    /// loading a saved game.
    pub fn start_urgent<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        self.start_with_priority(Priority::Normal, |_| work())
    }

    fn start_with_priority<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        let progress = Arc::new(Progress {
            is_cancelled: AtomicBool::new(false),
            percent: AtomicU32::new(0),
            wake_loop: self.wake_loop.clone(),
        });
        let result = Arc::new(Mutex::new(None));
        let task = Task { progress: progress.clone(), result: result.clone() };
        let work_and_deliver = move || {
            let value = work(&progress);
            *lock(&result) = Some(value);
            (progress.wake_loop)();
        };
        (self.spawn)(Box::new(work_and_deliver), priority);
        task
    }
}

fn spawn_thread(work: Work, priority: Priority) {
    thread::spawn(move || {
        if priority == Priority::Background {
            lower_thread_priority();
        }
        work();
    });
}

#[cfg(target_os = "linux")]
fn lower_thread_priority() {
    const HIGHEST_NICENESS: i32 = 19;
    let _ = rustix::process::nice(HIGHEST_NICENESS);
}

/// Does nothing, because outside Linux `nice` would lower the priority of the whole process.
#[cfg(not(target_os = "linux"))]
fn lower_thread_priority() {}

/// The running closure's side of a task: it reports how far it has got, and learns of a cancellation.
pub struct Progress {
    is_cancelled: AtomicBool,
    percent: AtomicU32,
    wake_loop: Arc<dyn Fn() + Send + Sync>,
}

impl Progress {
    /// Returns whether the [`Task`] has been dropped, so that nobody will collect the result.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Reports that `done` of `total` steps are finished, and wakes the main loop to redraw if that changes
    /// the percentage. Returns `false` if the task has been cancelled and the work should stop.
    pub fn report(&self, done: u32, total: u32) -> bool {
        let percent = percent(done, total);
        let previous_percent = self.percent.swap(percent, Relaxed);
        if percent != previous_percent {
            (self.wake_loop)();
        }
        !self.is_cancelled()
    }
}

/// The owner's side of work that runs on another thread. Dropping it cancels the work.
pub struct Task<T> {
    progress: Arc<Progress>,
    result: Arc<Mutex<Option<T>>>,
}

impl<T> Task<T> {
    /// Takes the result. Returns `None` while the work is running, and after the result has been taken.
    pub fn take_result(&self) -> Option<T> {
        lock(&self.result).take()
    }

    /// Returns the progress that the work last reported, from 0 to 100.
    pub fn percent(&self) -> u32 {
        self.progress.percent.load(Relaxed)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }
}
