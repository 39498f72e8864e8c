//! Thinking off the game's thread, for as long as someone waits for the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::App;

pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Work {
    is_abandoned: AtomicBool,
    percent: AtomicU32,
    wake: Waker,
}

impl Work {
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// Says whether to go on.
    pub fn report(&self, done: u32, total: u32) -> bool {
        let percent = (u64::from(done) * 100 / u64::from(total.max(1))) as u32;
        if self.percent.swap(percent, Relaxed) != percent {
            (self.wake)();
        }
        !self.is_abandoned()
    }
}

/// Dropping it abandons the work.
pub struct Task<T> {
    work: Arc<Work>,
    answer: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(app: &App, job: impl FnOnce(&Work) -> T + Send + 'static) -> Task<T> {
        let work = Arc::new(Work {
            is_abandoned: AtomicBool::new(false),
            percent: AtomicU32::new(0),
            wake: app.wake.clone(),
        });
        let ((sender, answer), shared) = (mpsc::channel(), work.clone());
        thread::spawn(move || {
            // A key must find a free core. Only on Linux is this the thread's own priority.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(19);
            if sender.send(job(&shared)).is_ok() {
                (shared.wake)();
            }
        });
        Task { work, answer }
    }

    /// Once.
    pub fn answer(&self) -> Option<T> {
        self.answer.try_recv().ok()
    }

    pub fn percent(&self) -> u32 {
        self.work.percent.load(Relaxed)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.work.is_abandoned.store(true, Relaxed);
    }
}
