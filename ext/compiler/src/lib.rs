//! Turns Ruby source and facts about a Rails app into lowered Ruby.
//!
//! The way through is [`Plan::new`] (parse each source, let every pass judge every call, infer types), then
//! [`Plan::samples`] (the calls that Ruby must run once, to record their markup), then
//! [`Plan::emit`]. Nothing here knows of the Ruby VM or the disk.

mod audit;
mod digest;
mod emit;
mod facts;
mod markup;
mod passes;
mod permits;
mod plan;
mod site;
mod syntax;
mod timings;
mod types;
mod workers;

#[cfg(test)]
mod tests;

pub use digest::{definition_digests, digest};
pub use emit::Output;
pub use facts::{Facts, InputError, from_json};
pub use plan::{Plan, Recordings};
pub use workers::{Cancellation, on_workers};
