//! `Roundhouse::Native`: the compiler's binding, and primitives that replace many allocations with one call.
//!
//! A primitive returns nil for any input that it is not certain of, before it has changed anything.
//! Only those in `json` call Ruby code, and they borrow no bytes across a call. So no string can move or change while it is borrowed.

mod attributes;
mod choices;
mod compiler;
mod elements;
mod entries;
mod form_text;
mod html;
mod json;
mod kinship;
mod mac;
mod markup;
mod memo;
mod objects;
mod options;
mod parameter_text;
mod query;
mod query_shape;
mod receiver;
mod route_format;
mod route_table;
mod scalar;
mod sealing;
mod signature;
mod tokens;
mod translation_tree;
mod verdicts;
mod witness;

use magnus::rb_sys::{AsRawId, FromRawValue};
use magnus::value::Id;
use magnus::{Error, Module, Object, Ruby, Symbol, Value, function};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Roundhouse")?.define_module("Native")?;
    native.define_singleton_method("class_of", function!(class_of, 1))?;
    native.define_singleton_method("has_method?", function!(has_method, 2))?;
    compiler::define(ruby, native)?;
    scalar::define(native)?;
    signature::define(native)?;
    html::define(native)?;
    json::define(native)?;
    attributes::define(native)?;
    elements::define(native)?;
    choices::define(native)?;
    form_text::define(native)?;
    kinship::define(native)?;
    mac::define(native)?;
    sealing::define(native)?;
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
    parameter_text::define(native)?;
    markup::define(ruby, native)?;
    route_format::define(ruby, native)
}

/// Where method lookup starts: the singleton class if there is one, without creating it.
fn class_of(object: Value) -> Value {
    // SAFETY: a class of a live object is a live object.
    unsafe { Value::from_raw(scalar::class_of(object)) }
}

/// Of any visibility. Nothing is asked of the object, so it may be a BasicObject.
fn has_method(object: Value, name: Symbol) -> bool {
    // SAFETY: the class is live, and looking a method up runs no Ruby.
    unsafe { rb_sys::rb_method_boundp(scalar::class_of(object), Id::from(name).as_raw(), 0) != 0 }
}
