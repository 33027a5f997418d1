//! Looks at an object without calling it. Ruby searches for a method each time at a site that meets many classes, as with models.

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::value::Id;
use magnus::{Error, Object, RArray, RHash, RModule, Symbol, Value, function};

use crate::scalar::{class_of, each_pair};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("class_of", function!(lookup_class, 1))?;
    native.define_singleton_method("has_method?", function!(has_method, 2))?;
    native.define_singleton_method("variable", function!(variable, 2))?;
    native.define_singleton_method("has_public_method?", function!(has_public_method, 2))?;
    native.define_singleton_method("same?", function!(same, 2))?;
    native.define_singleton_method("same_values?", function!(same_values, 2))?;
    native.define_singleton_method("of_one_class?", function!(of_one_class, 1))
}

/// Where method lookup starts: the singleton class if there is one, without creating it.
fn lookup_class(object: Value) -> Value {
    // SAFETY: a class of a live object is a live object.
    unsafe { Value::from_raw(class_of(object)) }
}

/// Of any visibility. Nothing is asked of the object, so it may be a BasicObject.
fn has_method(object: Value, name: Symbol) -> bool {
    // SAFETY: the class is live, and looking a method up runs no Ruby.
    unsafe { rb_sys::rb_method_boundp(class_of(object), Id::from(name).as_raw(), 0) != 0 }
}

/// An instance variable. Nil if the object has none of that name.
fn variable(object: Value, name: Value) -> Option<Value> {
    let name = Symbol::from_value(name)?;
    // SAFETY: the name is a symbol, and in the main Ractor reading a variable runs no Ruby and cannot raise.
    unsafe {
        let id = rb_sys::rb_sym2id(name.as_raw());
        Some(Value::from_raw(rb_sys::rb_attr_get(object.as_raw(), id)))
    }
}

/// What Ruby's own `respond_to?` finds before it asks `respond_to_missing?`.
fn has_public_method(object: Value, name: Symbol) -> bool {
    /// Ruby's flags for leaving out private methods, and protected ones too.
    const PUBLIC_ONLY: i32 = 0x01 | 0x02;
    // SAFETY: the class is live, and looking a method up runs no Ruby.
    unsafe {
        rb_sys::rb_method_boundp(
            class_of(object),
            rb_sys::rb_sym2id(name.as_raw()),
            PUBLIC_ONLY,
        ) == 1
    }
}

fn same(left: Value, right: Value) -> bool {
    left.as_raw() == right.as_raw()
}

/// Whether the hashes' values, one hash after another, are these very objects.
fn same_values(tables: RArray, values: RArray) -> bool {
    // SAFETY: nothing here runs Ruby or allocates, so the arrays cannot change.
    let (tables, mut values) = unsafe { (tables.as_slice(), values.as_slice().iter()) };
    let matched = tables.iter().try_for_each(|&table| {
        each_pair(RHash::from_value(table)?, |_, value| {
            same(value, *values.next()?).then_some(())
        })
    });
    matched.is_some() && values.next().is_none()
}

/// False for an empty array, and for anything else. An object's singleton class counts as its class.
fn of_one_class(objects: Value) -> bool {
    let Some(objects) = RArray::from_value(objects) else {
        return false;
    };
    // SAFETY: nothing here runs Ruby or allocates, so the array cannot change.
    let objects = unsafe { objects.as_slice() };
    objects.split_first().is_some_and(|(&first, rest)| {
        let class = class_of(first);
        rest.iter().all(|&object| class_of(object) == class)
    })
}
