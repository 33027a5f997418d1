//! The compiler's entry points. Facts and results cross as JSON.

use magnus::{Error, Object, RModule, RString, Ruby, function};
use roundhouse_compiler::{Facts, Plan, Recordings, from_json};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("samples", function!(samples, 1))?;
    native.define_singleton_method("emit", function!(emit, 2))?;
    native.define_singleton_method("digest", function!(digest, 1))?;
    native.define_singleton_method("definition_digests", function!(definition_digests, 1))
}

fn samples(ruby: &Ruby, facts: String) -> Result<String, Error> {
    let facts: Facts = from_json(facts.as_bytes()).map_err(|error| failure(ruby, error))?;
    serde_json::to_string(&Plan::new(&facts).samples()).map_err(|error| failure(ruby, error))
}

fn emit(ruby: &Ruby, facts: String, recordings: String) -> Result<String, Error> {
    let facts: Facts = from_json(facts.as_bytes()).map_err(|error| failure(ruby, error))?;
    let recordings: Recordings =
        from_json(recordings.as_bytes()).map_err(|error| failure(ruby, error))?;
    serde_json::to_string(&Plan::new(&facts).emit(&recordings)).map_err(|e| failure(ruby, e))
}

fn digest(bytes: RString) -> String {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    roundhouse_compiler::digest(unsafe { bytes.as_slice() })
}

fn definition_digests(source: RString) -> Vec<(usize, usize, String)> {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    roundhouse_compiler::definition_digests(unsafe { source.as_slice() })
}

fn failure(ruby: &Ruby, error: impl std::error::Error) -> Error {
    Error::new(ruby.exception_arg_error(), error.to_string())
}
