//! `Roundhouse::Native`: the compiler's binding, and primitives that replace many allocations with one call.
//!
//! A primitive returns nil for any input that it is not certain of, before it has changed anything.
//! Only those in `json` call Ruby code, and they borrow no bytes across a call. So no string can move or change while it is borrowed.

mod assigns;
mod attributes;
mod choices;
mod compiler;
mod elements;
mod entries;
mod form_text;
mod html;
mod inspection;
mod json;
mod kinship;
mod mac;
mod markup;
mod memo;
mod objects;
mod options;
mod parameter_hashes;
mod parameter_text;
mod query;
mod query_shape;
mod receiver;
mod route_format;
mod route_table;
mod scalar;
mod sealing;
mod seconds;
mod signature;
mod tokens;
mod translation_tree;
mod untrusted;
mod verdicts;
mod witness;

use magnus::{Error, Module, Ruby};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Roundhouse")?.define_module("Native")?;
    compiler::define(ruby, native)?;
    scalar::define(native)?;
    signature::define(native)?;
    html::define(native)?;
    inspection::define(native)?;
    json::define(native)?;
    assigns::define(native)?;
    attributes::define(native)?;
    elements::define(native)?;
    choices::define(native)?;
    form_text::define(native)?;
    kinship::define(native)?;
    mac::define(native)?;
    sealing::define(native)?;
    seconds::define(native)?;
    tokens::define(native)?;
    translation_tree::define(native)?;
    objects::define(native)?;
    options::define(native)?;
    query::define(native)?;
    query_shape::define(native)?;
    memo::define(ruby, native)?;
    verdicts::define(ruby, native)?;
    witness::define(ruby, native)?;
    route_table::define(ruby, native)?;
    entries::define(native)?;
    parameter_hashes::define(native)?;
    parameter_text::define(native)?;
    markup::define(ruby, native)?;
    route_format::define(ruby, native)
}
