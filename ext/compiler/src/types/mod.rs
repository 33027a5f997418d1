//! Whole-app inference. Types flow from the facts through methods, instance variables, partials' locals and blocks, to a fixpoint.
//!
//! A type is a prediction, made from the calls that can be seen. No emitted code trusts one.

mod calls;
mod core_methods;
mod eval;
mod hints;
mod lattice;
mod notes;
mod program;
mod queries;
mod records;
mod rendering;
mod roda;
mod routes;
mod sequel;
mod signatures;
mod solver;

pub(crate) use notes::{Finding, Notes, Query};
pub(crate) use program::{Owner, Program};
pub(crate) use solver::solve;
