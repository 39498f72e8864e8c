//! Thinking off the game's thread, for as long as someone waits for the answer.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::support::sync::lock;
use crate::support::text::percent;

pub type Work = Box<dyn FnOnce() + Send>;

/// Where tasks run, and how they wake the loop.
#[derive(Clone)]
pub struct Workers {
    pub run: Arc<dyn Fn(Work) + Send + Sync>,
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Workers {
    pub fn on_threads(wake: impl Fn() + Send + Sync + 'static) -> Workers {
        let run = |job: Work| {
            thread::spawn(|| {
                // A key must find a free core. Only on Linux is this the thread's own priority.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::nice(19);
                job();
            });
        };
        Workers { run: Arc::new(run), wake: Arc::new(wake) }
    }

    pub fn start<T: Send + 'static>(&self, job: impl FnOnce(&Progress) -> T + Send + 'static) -> Task<T> {
        let progress = Progress { is_abandoned: false.into(), percent: 0.into(), workers: self.clone() };
        let task = Task { progress: Arc::new(progress), answer: Arc::default() };
        let (progress, slot) = (task.progress.clone(), task.answer.clone());
        (self.run)(Box::new(move || {
            let answer = job(&progress);
            *lock(&slot) = Some(answer);
            (progress.workers.wake)();
        }));
        task
    }
}

/// What a task shares with whoever waits for it.
pub struct Progress {
    is_abandoned: AtomicBool,
    percent: AtomicU32,
    workers: Workers,
}

impl Progress {
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// Tells how far the task has got, and says whether it should go on.
    pub fn report(&self, done: u32, total: u32) -> bool {
        let percent = percent(done, total);
        if self.percent.swap(percent, Relaxed) != percent {
            (self.workers.wake)();
        }
        !self.is_abandoned()
    }
}

/// Dropping it abandons the work.
pub struct Task<T> {
    progress: Arc<Progress>,
    answer: Arc<Mutex<Option<T>>>,
}

impl<T> Task<T> {
    /// Gives the answer when it has come, and only that one time.
    pub fn answer(&self) -> Option<T> {
        self.answer.lock().ok()?.take()
    }

    pub fn percent(&self) -> u32 {
        self.progress.percent.load(Relaxed)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.is_abandoned.store(true, Relaxed);
    }
}
