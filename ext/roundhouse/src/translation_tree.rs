//! Walks the nested hashes in which I18n keeps translations.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RArray, RModule, Value, function};
use rb_sys::{Qnil, Qundef, VALUE};

use crate::scalar::class_of;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("first_entry", function!(first_entry, 5))
}

/// What lies under `root` and the first of the paths that leads anywhere, or nil. A path that is nil gives `unknown`.
fn first_entry(
    tree: Value,
    root: RArray,
    paths: RArray,
    other_class: Value,
    unknown: Value,
) -> Option<Value> {
    let branch = descend(tree, root, other_class, unknown);
    let mut entries = (0..paths.len()).map(|index| {
        let path = paths
            .entry(index as isize)
            .ok()
            .and_then(RArray::from_value);
        path.map_or(unknown, |path| descend(branch, path, other_class, unknown))
    });
    entries.find(|entry| !entry.is_nil())
}

/// What lies under a path of symbols, or nil. Branches are of class Hash or `other_class`, and their defaults do not count.
/// Any other branch, or a symbol on the way, gives `unknown`.
fn descend(tree: Value, path: RArray, other_class: Value, unknown: Value) -> Value {
    let mut node = tree.as_raw();
    // SAFETY: every node is held by the tree, and is looked in only once it is known to be a hash.
    unsafe {
        for index in 0..path.len() {
            let class = class_of(Value::from_raw(node));
            if !rb_sys::RB_TYPE_P(node, rb_sys::RUBY_T_HASH)
                || (class != rb_sys::rb_cHash && class != other_class.as_raw())
            {
                let is_leaf = rb_sys::NIL_P(node) || rb_sys::RB_TYPE_P(node, rb_sys::RUBY_T_STRING);
                return if is_leaf {
                    Value::from_raw(Qnil as VALUE)
                } else {
                    unknown
                };
            }
            let step = rb_sys::rb_ary_entry(path.as_raw(), index as _);
            node = rb_sys::rb_hash_lookup2(node, step, Qundef as VALUE);
            if node == Qundef as VALUE {
                return Value::from_raw(Qnil as VALUE);
            }
            if rb_sys::RB_SYMBOL_P(node) {
                return unknown;
            }
        }
        Value::from_raw(node)
    }
}
