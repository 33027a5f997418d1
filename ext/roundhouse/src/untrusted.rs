//! What the parsers of a request's text have in common.

use std::panic::{AssertUnwindSafe, catch_unwind};

use magnus::Value;

use crate::scalar::Scalar;

#[cfg(panic = "abort")]
compile_error!("a panic in a parser must unwind, so that the server lives");

/// Should the parser ever panic, that counts as a refusal, and Rails' own code serves the request.
pub fn parse<T>(parser: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(parser)).ok().flatten()
}

/// The bytes of a plain string that is all ASCII. They are good until the next Ruby allocation.
pub fn ascii<'a>(text: Value) -> Option<&'a [u8]> {
    match Scalar::of(text)? {
        Scalar::String(bytes) if bytes.is_ascii() => Some(bytes),
        _ => None,
    }
}
