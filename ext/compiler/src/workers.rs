//! The threads that the compiler runs on, and how to stop it.

use std::sync::atomic::{AtomicBool, Ordering};

/// Prism's tree for the largest source can be over 100,000 deep, and is walked by recursion. Only the pages that are touched are used.
const STACK: usize = 1 << 28;
const MOST_THREADS: usize = 8;

#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Runs the work on threads that end with it, so that none is left to be lost in a `fork`.
pub fn on_workers<T: Send>(
    work: impl FnOnce() -> T + Send,
) -> Result<T, rayon::ThreadPoolBuildError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(cores.min(MOST_THREADS))
        .stack_size(STACK);
    builder.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
}
