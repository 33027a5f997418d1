//! Where the compiler's own time goes.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use serde::Serialize;

/// In seconds. A pass's are summed over threads, and lie within the first phase.
#[derive(Default, Serialize)]
pub(crate) struct Timings {
    phases: Mutex<Vec<(&'static str, f64)>>,
    passes: Mutex<BTreeMap<&'static str, f64>>,
}

impl Timings {
    pub fn measure<T>(&self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), work());
        let mut phases = self.phases.lock().unwrap_or_else(PoisonError::into_inner);
        phases.push((phase, start.elapsed().as_secs_f64()));
        result
    }

    pub fn measure_pass(&self, pass: &'static str, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        let seconds = start.elapsed().as_secs_f64();
        let mut passes = self.passes.lock().unwrap_or_else(PoisonError::into_inner);
        *passes.entry(pass).or_default() += seconds;
    }
}
